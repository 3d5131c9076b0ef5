// flags: --target-env=vulkan1.1
// flags: --target-env=vulkan1.1 -DFOLDED
// input: 1 0 0
// expect: 1 0 1
// The mathematical functions, and those on bits.
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_integer_dot_product : require
#include "checks.h"
layout(local_size_x = 1) in;
layout(binding = 0) buffer Words { uint words[]; };

void common_functions() {
    CHECK(min(I(ivec2(-3, 5)), 2) == ivec2(-3, 2) && max(U(uvec2(1, 0x80000000u)), 2u) == uvec2(2, 0x80000000u));
    CHECK(clamp(F(vec3(-1, 0.5, 3)), 0, 1) == vec3(0, 0.5, 1) && clamp(I(-7), -2, 2) == -2);
    CHECK(abs(I(-4)) == 4 && sign(F(vec2(-2, 0))) == vec2(-1, 0));
    CHECK(mod(F(vec2(-1, 7)), 3.0) == vec2(2, 1) && fract(F(-0.25)) == 0.75);
    CHECK(roundEven(F(vec2(2.5, 3.5))) == vec2(2, 4) && trunc(F(-1.5)) == -1 && ceil(F(-1.5)) == -1);
    CHECK(mix(F(vec2(0, 4)), vec2(8), 0.25) == vec2(2, 5));
    CHECK(mix(I(ivec2(1, 2)), ivec2(3, 4), bvec2(true, false)) == ivec2(3, 2));
    CHECK(step(F(1), vec2(0.5, 1)) == vec2(0, 1) && smoothstep(F(0), 2, vec2(1, 3)) == vec2(0.5, 1));
    CHECK(fma(F(2), 3, 4) == 10 && ldexp(F(vec2(3, 8)), ivec2(2, -1)) == vec2(12, 4));
    NEAR(atan(F(1), -1), radians(135));
    NEAR(vec3(pow(F(2), 5), inversesqrt(F(4)), log2(F(8))), vec3(32, 0.5, 3));

    vec3 whole = vec3(9);
    CHECK(modf(F(vec2(2.25, -3.5)), whole.zx) == vec2(0.25, -0.5) && whole == vec3(-3, 9, 2));
    float exponent; // An output converts too.
    CHECK(frexp(F(48), exponent) == 0.75 && exponent == 6);
}

void geometry() {
    CHECK(dot(F(vec3(1, 2, 3)), vec3(4, 5, 6)) == 32 && dot(F(2), 3.0) == 6);
    CHECK(cross(F(vec3(1, 0, 0)), ivec3(0, 1, 0)) == vec3(0, 0, 1));
    CHECK(reflect(F(vec2(1, -1)), vec2(0, 1)) == vec2(1, 1));
    CHECK(faceforward(F(vec2(0, 1)), vec2(1), vec2(1)) == vec2(0, -1));
    NEAR(normalize(F(vec2(3, 4))), vec2(0.6, 0.8));
    NEAR(refract(F(vec2(0.6, -0.8)), vec2(0, 1), 0.5), vec2(0.3, -sqrt(0.91)));

    mat2 square = F(mat2(1, 2, 3, 4));
    CHECK(determinant(square) == -2 && matrixCompMult(square, square) == mat2(1, 4, 9, 16));
    NEAR(inverse(square)[0], vec2(-2, 1));
    CHECK(outerProduct(F(vec3(1, 2, 3)), vec2(1, 10)) == mat2x3(1, 2, 3, 10, 20, 30));
    CHECK(transpose(F(mat2x3(1, 2, 3, 4, 5, 6))) == mat3x2(1, 4, 2, 5, 3, 6));
    CHECK(lessThan(I(ivec2(-1, 1)), ivec2(0)) == bvec2(true, false));
    CHECK(all(greaterThan(U(uvec2(0x80000000u, 2)), uvec2(1))) && !any(not(equal(F(vec2(1)), vec2(1)))));
}

void bits() {
    CHECK(floatBitsToUint(F(1)) == 0x3F800000u && intBitsToFloat(I(0x40000000)) == 2);
    CHECK(packHalf2x16(F(vec2(1, -2))) == 0xC0003C00u && unpackUnorm4x8(U(0xFF00u)) == vec4(0, 1, 0, 0));
    CHECK(bitfieldExtract(I(0xF0), 4, 4) == -1 && bitfieldExtract(U(0xF0u), 4, 4) == 15u);
    CHECK(bitfieldInsert(U(0xFFu), 2u, 4, 4) == 0x2Fu && bitfieldReverse(U(1u)) == 0x80000000u);
    CHECK(findMSB(I(-2)) == 0 && findMSB(U(0xFFFFFFFEu)) == 31 && findLSB(U(0u)) == -1 && bitCount(U(7u)) == 3);
    CHECK(unpack8(U(0x04030201u)) == u8vec4(1, 2, 3, 4) && pack32(u16vec2(U(1u), 2)) == 0x20001u);

    CHECK(bitCount(int8_t(I(-1))) == 8 && findMSB(int16_t(I(-3))) == 1 && findLSB(uint64_t(U(0u))) == -1);
    CHECK(bitfieldReverse(uint8_t(U(3u))) == 0xC0 && bitfieldExtract(int8_t(I(0x70)), 4, 3) == -1);
    CHECK(bitfieldExtract(uint16_t(U(3u)), 0, 2) == -1 && bitfieldExtract(uint16_t(U(3u)), 0s, 2s) == 3);
    CHECK(findMSB(uint64_t(U(5u)) << 40) == 42);

    uint carry, high, low;
    CHECK(uaddCarry(U(0xFFFFFFFFu), 3u, carry) == 2u && carry == 1u);
    CHECK(usubBorrow(U(5u), 3u, carry) == 2u && carry == 0u);
    umulExtended(U(0x80000001u), 6u, high, low);
    CHECK(high == 3u && low == 6u);

    CHECK(dotEXT(U(uvec2(2, 3)), ivec2(-1, 5)) == 13);
    CHECK(dotPacked4x8EXT(U(0xFFu), 0xFF) == -255 && dotPacked4x8EXT(I(0xFF), 0xFF) == 1);
    CHECK(dotPacked4x8AccSatEXT(U(0xFFu), 2u, 0xFFFFFFF0u) == 0xFFFFFFFFu);
}

void main() {
    common_functions();
    geometry();
    bits();
    FINISH;
}
