// flags: -fshader-stage=comp
// input: 1 2 3
// expect: 1 2 3 0 12
// Matrices by rows: indexes, swizzles, products, and those of one row or of integers.
#include "check.hlsli"

[numthreads(1, 1, 1)]
void main()
{
    float2x3 m = { ONE, TWO, THREE, 4, 5, 6 };
    CHECK(m[1] == float3(4, 5, 6), m[0][TWO] == 3, m._m12_m00 == float2(6, 1), m._21_13 == float2(4, 3));
    CHECK(mul(m, float3(1, 10, 100)) == float2(321, 654), mul(float2(1, 10), m) == float3(41, 52, 63));
    CHECK(mul(m, transpose(m)) == float2x2(14, 32, 32, 77));
    CHECK(m * m == float2x3(1, 4, 9, 16, 25, 36), 12 / m == float2x3(12, 6, 4, 3, 12.0 / m._22, 2));
    CHECK((float2x2)m == float2x2(1, 2, 4, 5));
    CHECK((float4)(float2x2)m == float4(1, 2, 4, 5), (float)m == 1);
    CHECK((m > 2 ? m : 0) == float2x3(0, 0, 3, 4, 5, 6));
    m._m00_m11 = float2(7, 8);
    m[ONE].z++;
    CHECK(m == float2x3(7, 2, 3, 4, 8, 7));

    int2x2 whole = (int2x2)m;
    CHECK(mul(whole, int2(1, 2)) == int2(11, 20), (whole % 3)[ONE] == int2(1, 2));
    float1x3 row = m[0];
    float3x1 column = m[1];
    CHECK(row[0][ONE] == 2, column[TWO][0] == 7, mul(row, column)._11 == 65);
    CHECK(mul(column, row)[1] == float3(56, 16, 24));
    matrix<bool, 2, 2> signs = whole - 2;
    CHECK(!signs[0][1], signs._22);
}
