// flags: -fshader-stage=comp --target-env=vulkan1.1
// flags: -fshader-stage=comp --target-env=vulkan1.1 -DFOLDED
// input: 1 0 0
// expect: 1 0 1
// HLSL's mathematical intrinsics, its linear algebra, and its functions on bits.
#include "checks.h"
#define SAME(a, b) CHECK(all((a) == (b)))
[[vk::binding(0)]] RWStructuredBuffer<uint> words;

void common_functions() {
    SAME(max(I(int2(-3, 5)), 2), int2(2, 5));
    SAME(min(I(1), 0.5), 0.5);
    SAME(saturate(F(float2x2(-1, 0.5, 2, 1))), float2x2(0, 0.5, 1, 1));
    SAME(abs(I(int2x2(-1, 2, -3, 4))), int2x2(1, 2, 3, 4));
    SAME(sign(F(float2(-2, 0))), int2(-1, 0));
    SAME(sign(U(0x80000000u)), 1);
    SAME(fmod(F(float2(-1, 7)), 3), float2(-1, 1));
    SAME(round(F(2.5)), 2);
    SAME(mad(I(int2(2, 3)), 4, 5), int2(13, 17));
    SAME(lerp(F(float2(0, 4)), 8, 0.25), float2(2, 5));
    SAME(rcp(F(4)), 0.25);
    SAME(select(I(int2(1, 0)), 3, float2(4, 5)), float2(3, 5));
    SAME(dst(F(float4(2, 3, 4, 5)), float4(6, 7, 8, 9)), float4(1, 21, 4, 9));
    SAME(D3DCOLORtoUBYTE4(F(float4(1, 0.5, 0, 1))), int4(0, 127, 255, 255));
    SAME(isnormal(asfloat(U(uint3(0, 0x00800000, 0x7F800000)))), bool3(false, true, false));
    CHECK(any(F(float2x2(0, 0, 0, 2))) && !all(F(float2x2(1, 1, 0, 1))) && !isfinite(asfloat(U(0x7F800000u))));
    NEAR(float3(log10(F(1000)), ldexp(F(3), 2), sqrt(I(16))), float3(3, 12, 4));
    NEAR(lit(F(0.5), 0.5, 3), float4(1, 0.5, 0.125, 1));

    float2 sine, cosine;
    sincos(F(float2(0, radians(90))), sine, cosine);
    NEAR(float4(sine, cosine), float4(0, 1, 1, 0));
    float2x2 exponents;
    SAME(frexp(F(float2x2(1, 3, 48, 0.25)), exponents), float2x2(0.5, 0.75, 0.75, 0.5));
    SAME(exponents, float2x2(1, 2, 6, -1));
}

void linear_algebra() {
    float2x3 wide = F(float2x3(1, 2, 3, 4, 5, 6));
    int2x3 whole = (int2x3)wide;
    SAME(mul(wide, float3(1, 10, 100)), float2(321, 654));
    SAME(mul(float2(1, 10), wide), float3(41, 52, 63));
    SAME(mul(wide, transpose(wide)), float2x2(14, 32, 32, 77));
    SAME(mul(whole, int3(1, 10, 100)), int2(321, 654));
    SAME(mul(int2(1, 10), whole), int3(41, 52, 63));
    SAME(mul(transpose(whole), whole)[2], int3(27, 36, 45));
    SAME(mul(float2x1(1, 2), F(float1x3(1, 2, 3))), float2x3(1, 2, 3, 2, 4, 6));
    SAME(mul(F(float1x2(1, 10)), wide), float1x3(41, 52, 63));
    SAME(mul(I(int2(1, 2)), int2(3, 4)), 11);
    SAME(dot(F(float2x1(1, 2)), float2(3, 4)), 11);
    SAME(mul(2, wide)[1], float3(8, 10, 12));
    SAME(determinant((float2x2)wide), -3);
}

void bits() {
    uint64_t wide = (uint64_t)U(6u) << 39;
    SAME(uint3(countbits(wide), firstbitlow(wide), firstbithigh(wide)), uint3(2, 40, 41));
    SAME(uint3(firstbitlow(wide + 8), firstbithigh(-(int64_t)U(3u)), firstbithigh(wide - wide)), uint3(3, 1, ~0u));
    SAME(reversebits(wide + 1), ((uint64_t)1 << 63) + (3 << 22));
    SAME(f32tof16(F(float2(1, -2))), uint2(0x3C00, 0xC000));
    SAME(f16tof32(U(0x4000u)), 2);
    uint low, high;
    asuint(asdouble(U(5u), 0x40000000), low, high);
    SAME(uint2(low, high), uint2(5, 0x40000000));

    SAME(unpack_s8s32(U(0x80FF0201u)), int4(1, 2, -1, -128));
    SAME(unpack_u8u32(U(0x80FF0201u)), uint4(1, 2, 255, 128));
    SAME((uint)pack_u8(U(uint4(0x101, 2, 3, 4))), 0x04030201);
    SAME((uint)pack_clamp_s8(I(int4(300, -300, -1, 4))), 0x04FF807F);
    SAME(dot4add_i8packed(U(0x02FFu), 0x0303, 10), 13);
    SAME(msad4(U(0x0A000005u), uint2(0x04030201, 0x08070605), 100), uint4(110, 108, 106, 104));
    SAME(AddUint64(U(uint4(~0u, 1, 5, 2)), uint4(2, 1, 5, 2)), uint4(1, 3, 10, 4));
}

[numthreads(1, 1, 1)]
void main() {
    common_functions();
    linear_algebra();
    bits();
    FINISH;
}
