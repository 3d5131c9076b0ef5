// -O inlines every call; -Os keeps a large function that has two.
// golden-check speed: -O
// golden-check size: -Os
// CHECK speed: OpEntryPoint
// CHECK-NOT speed: OpFunctionCall
// CHECK size: OpFunctionCall
// CHECK size: OpFunctionCall
// CHECK-NOT size: OpFunctionCall
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint v[]; };
uint twice(uint x)
{
    return x + x;
}

uint scramble(uint x)
{
    for (uint i = 0u; i < v[1]; i++)
        x = (twice(x) ^ v[i]) * 31u + (x >> 3);
    for (uint i = 0u; i < v[2]; i++)
        x = (x ^ v[i + 4u]) * 17u + (x >> 5);
    return x;
}

void main()
{
    v[0] = scramble(v[2]) + twice(scramble(v[3]));
}
