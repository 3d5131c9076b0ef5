// A store stays if a load that may alias it, or a barrier, comes before the next.
// golden-check: --redundancy-elimination --eliminate-dead-stores
// CHECK: OpLabel
// CHECK-NOT: OpStore [[]] %uint_11
// CHECK: OpStore [[]] %uint_12
// CHECK: OpStore [[]] %uint_13
// CHECK: OpStore [[]] %uint_14
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint v[]; };
layout(binding = 1) buffer Other { uint other; };

void main()
{
    v[0] = 11u;
    v[0] = 12u;
    uint seen = other;
    v[0] = 13u;
    memoryBarrier();
    v[0] = 14u;
    v[1] = seen;
}
