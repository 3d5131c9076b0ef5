// The product leaves both loops. The division may be by zero if they never run, so it stays.
// golden-check: --ssa-rewrite --loop-invariant-code-motion
// CHECK: OpIMul
// CHECK: OpLoopMerge
// CHECK: OpLoopMerge
// CHECK: OpUDiv
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint v[]; };
void main()
{
    uint x = v[0], y = v[1];
    for (uint i = 0u; i < y; i++) {
        for (uint j = 0u; j < y; j++)
            v[i + j] = x * y + x / y;
    }
}
