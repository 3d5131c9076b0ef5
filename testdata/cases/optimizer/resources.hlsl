// flags: -fshader-stage=frag
// Resources that reach their uses through arrays, structs, loops, results and choices that are constant.
Texture2D textures[2];
RWTexture2D<uint> counts[2];
[[vk::image_format("rgba8")]] RWTexture2D<float4> formatted;
RWStructuredBuffer<uint> list;
SamplerState nearest;
static Texture2D current;

struct Material {
    Texture2D layers[2];
    RWTexture2D<float4> target;
};

Texture2D pick(bool first)
{
    if (first)
        return textures[0];
    return textures[1];
}

float4 blend(Material material, uint layer)
{
    return material.layers[1].Sample(nearest, 0) + material.layers[layer].Sample(nearest, 0) + material.target[uint2(0, 0)];
}

void count(RWTexture2D<uint> image, RWStructuredBuffer<uint> buffer)
{
    InterlockedAdd(image[uint2(0, 0)], buffer[0]);
}

float4 main(nointerpolation uint layer : LAYER, float4 place : PLACE) : SV_Target
{
    Material material;
    material.layers = textures;
    material.target = formatted;
    float4 sum = blend(material, layer);

    Texture2D swapped[2] = { pick(false), pick(true) };
    for (int i = 0; i < 2; i++)
        sum += swapped[i].Sample(nearest, 0, int2(i, 0));

    if (layer > 0)
        current = textures[1];
    else
        current = textures[1];
    count(counts[layer], list);
    float2 corner = place.yx;
    return sum + current.Sample(nearest, EvaluateAttributeCentroid(corner));
}
