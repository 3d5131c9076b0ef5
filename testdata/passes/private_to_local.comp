// A variable that a called function uses stays global: its value must outlive the call.
// golden-check: --private-to-local
// CHECK: %calls = OpVariable [[]] Private
// CHECK-NOT: Private
// CHECK: %main_pair = OpVariable [[]] Function
// CHECK: OpAccessChain %_ptr_Function_uint %main_pair
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint v[]; };
uvec2 pair;
uint calls;

void count()
{
    calls++;
}

void main()
{
    calls = 0u;
    count();
    pair[v[1]] = calls;
    v[0] = pair.x;
}
