// flags: -fshader-stage=comp -fhlsl-16bit-types --target-env=vulkan1.2
// input: 1 2 3
// expect: 1 2 3 0 2
// Real 16-bit types, also in byte-address buffers.
#include "check.hlsli"

[[vk::binding(0)]] RWByteAddressBuffer bytes;

[numthreads(1, 1, 1)]
void main()
{
    half small = 2048 * ONE;
    uint16_t wrapping = 65535 * ONE;
    CHECK(sizeof(small * 2.0) == 2, sizeof(small * 2.0f) == 4, sizeof(min16int) == 2, wrapping + 2 == 1);
    bytes.Store2(64, uint2(0x11112222, 0x33334444));
    bytes.Store(66, half2(1, -2));
    CHECK(bytes.Load2(64) == uint2(0x3C002222, 0x3333C000), bytes.Load<uint16_t3>(66) == uint3(0x3C00, 0xC000, 0x3333));
}
