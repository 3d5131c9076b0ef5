// A table of constants becomes an initializer, and a copy of a uniform array is not made.
// golden-check: --target-env=vulkan1.2 --ssa-rewrite --copy-propagate-arrays
// CHECK: %main_weights = OpVariable [[]] Function [[]]
// CHECK-NOT: %main_copy
// CHECK-NOT: OpStore
// CHECK: OpAccessChain %_ptr_Uniform_uint
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint v[]; };
layout(binding = 1) uniform Table { uint table[8]; };

void main()
{
    uint weights[2];
    weights[0] = 3u;
    weights[1] = 4u;
    uint copy[8] = table;
    v[0] = copy[v[1]] * weights[v[2]];
}
