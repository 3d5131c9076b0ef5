// A return in a loop breaks twice, and the function has one return left.
// golden-check: --merge-return
// CHECK: OpSwitch %uint_0
// CHECK: OpLoopMerge [[after_loop]]
// CHECK-NOT: OpReturnValue
// CHECK: [[after_loop]] = OpLabel
// CHECK: [[returning]] = OpPhi %bool
// CHECK: OpBranchConditional [[returning]]
// CHECK-NOT: OpReturnValue
// CHECK: [[result]] = OpPhi %uint
// CHECK-NEXT: OpReturnValue [[result]]
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint v[]; };
uint find(uint wanted)
{
    for (uint i = 1u; i < v[0]; i++) {
        if (v[i] == wanted)
            return i;
    }
    return 0u;
}

void main()
{
    v[0] = find(7u);
}
