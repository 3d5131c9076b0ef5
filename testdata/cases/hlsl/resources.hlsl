// flags: -fshader-stage=frag --target-env=vulkan1.2
// Resources in locals, structs, parameters and results, which legalization must resolve at every level.
struct Material { Texture2D colour; SamplerState filter; float4 tint; };
struct Light { float4 direction; };

Material material;
Texture2D textures[] : register(t0, space1);
Texture2D few[2];
RWStructuredBuffer<float4> lists[4];
ConstantBuffer<Light> lights[2];
struct Frame { float time; };
ConstantBuffer<Frame> Frame;
[[vk::combinedImageSampler]] Texture2D combined : register(t9);
[[vk::combinedImageSampler]] SamplerState combined_filter : register(s9);
[[vk::push_constant]] struct { uint index; } pushed;
[[vk::constant_id(3)]] const int taps = 2;
[[vk::input_attachment_index(0)]] SubpassInput previous;
RasterizerOrderedTexture2D<uint> ordered;
static Texture2D chosen = few[1];

[[vk::ext_instruction(13, "GLSL.std.450")]] float sine(float x);

float4 shade(Material m, float2 uv) { return m.colour.Sample(m.filter, uv) * m.tint; }
Texture2D pick(Texture2D from[], uint i) { return from[NonUniformResourceIndex(i)]; }
float4 lit(ConstantBuffer<Light> light) { return light.direction; }

float4 main(float2 uv : UV, nointerpolation float3 corner : CORNER, uniform float gain) : SV_Target
{
    Material local = material;
    local.colour = pick(textures, uv.x);
    RWStructuredBuffer<float4> list = lists[pushed.index];
    list[list.IncrementCounter()] = lit(lights[1]) + sine(gain * Frame.time) + GetAttributeAtVertex(corner, 2).x;
    Texture2D<float4> from_heap = ResourceDescriptorHeap[pushed.index];
    SamplerState heap_filter = SamplerDescriptorHeap[taps];
    ordered[uv] += 1;
    return shade(local, uv) + shade(material, uv) + chosen[uv] + from_heap.Sample(heap_filter, uv) +
           combined.Sample(combined_filter, uv) + previous.SubpassLoad() +
           vk::RawBufferLoad<float4>(pushed.index, 16);
}
