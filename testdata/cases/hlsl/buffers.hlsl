// flags: -fshader-stage=comp
// input: 1 2 3
// expect: 1 2 3 0 8
// Each kind of buffer, all at one binding so that one shows the bytes that another wrote.
#include "check.hlsli"

struct Packed { float a; float3 b; row_major float2x2 rows; float2x2 columns; bool flag; };
struct Record { uint3 id; double weight; float2x3 grid; };

[[vk::binding(0)]] globallycoherent RWByteAddressBuffer bytes;
[[vk::binding(0)]] globallycoherent RWStructuredBuffer<Packed> packed;
[[vk::binding(0)]] ByteAddressBuffer read_only;
[[vk::binding(0)]] StructuredBuffer<uint2> pairs;
[[vk::binding(0)]] tbuffer Table { uint first; uint2 others; };

struct Holder { RWByteAddressBuffer buffer; uint base; };
uint load_through(Holder holder) { return holder.buffer.Load(holder.base); }
StructuredBuffer<uint2> choose() { return pairs; }

[numthreads(1, 1, 1)]
void main()
{
    CHECK(read_only.Load3(0) == uint3(1, 2, 3), choose()[0] == uint2(1, 2), first == 1, others == uint2(2, 3));
    uint count, stride, size;
    packed.GetDimensions(count, stride);
    bytes.GetDimensions(size);
    CHECK(stride == 64, count == size / 64);

    Packed value = { 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, true };
    packed[ONE] = value;
    DeviceMemoryBarrier();
    CHECK(asfloat(bytes.Load4(64)) == float4(1, 2, 3, 4), bytes.Load(112) == 1);
    CHECK(bytes.Load<float4>(80) == float4(5, 6, 7, 8), bytes.Load<float4>(96) == float4(9, 11, 10, 12));
    CHECK(bytes.Load<float2x2>(96) == value.columns, packed.Load(1).rows[1] == float2(7, 8));

    Record record = { 1, 2, 3, 0.5, 1, 2, 3, 4, 5, 6 };
    bytes.Store(128, record);
    CHECK(bytes.Load2(144) == uint2(0, 0x3FE00000), bytes.Load<float3>(152) == float3(1, 4, 2));
    CHECK(bytes.Load<Record>(128).grid == record.grid, bytes.Load<Record>(128).weight == 0.5);

    uint old;
    bytes.InterlockedAdd(128, 4, old);
    bytes.InterlockedMin(132, -THREE);
    Holder holder = { bytes, 128 };
    CHECK(old == 1, load_through(holder) == 5, bytes.Load<int>(132) == -3);
}
