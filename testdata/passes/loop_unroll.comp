// Any counter will do. A loop that forbids unrolling, or whose bound may be specialized, stays.
// golden-check: -O
// CHECK: OpLabel
// CHECK-NOT: OpLoopMerge
// CHECK: OpStore [[]] %uint_64
// CHECK: OpStore [[]] %uint_16
// CHECK: OpStore [[]] %uint_4
// CHECK: OpLoopMerge [[]] [[]] DontUnroll
// CHECK: OpLoopMerge [[]] [[]] Unroll
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint v[]; };
layout(constant_id = 0) const uint COUNT = 2u;

void main()
{
    [[unroll]] for (uint step = 64u; step > 1u; step >>= 2)
        v[step] = step;
    [[dont_unroll]] for (uint i = 0u; i < 2u; i++)
        v[i]++;
    [[unroll]] for (uint i = 0u; i < COUNT; i++)
        v[i]++;
}
