// An array that is passed in and out is not copied.
// golden-check: -O
// CHECK: OpVariable [[]] Function
// CHECK-NOT: OpVariable
// CHECK-NOT: OpLoad %_arr_uint_uint_8
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint v[]; };
void count(inout uint counts[8], uint value)
{
    counts[value & 7u]++;
}

void main()
{
    uint counts[8] = uint[8](0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u);
    for (uint i = 0u; i < v[0]; i++)
        count(counts, v[i]);
    v[0] = counts[v[1]];
}
