// NonUniform follows the index through a parameter and a local to the sampled image.
// golden-check: -fshader-stage=frag
// CHECK: OpDecorate [[]] NonUniform
// CHECK-NEXT: OpDecorate [[]] NonUniform
// CHECK-NEXT: OpDecorate [[image]] NonUniform
// CHECK-NEXT: OpDecorate [[sampled]] NonUniform
// CHECK: [[sampled]] = OpSampledImage [[]] [[image]]
Texture2D textures[8];
SamplerState nearest;

float4 fetch(Texture2D chosen)
{
    return chosen.Sample(nearest, 0);
}

float4 main(nointerpolation uint index : INDEX) : SV_Target
{
    Texture2D chosen = textures[NonUniformResourceIndex(index)];
    return fetch(chosen);
}
