// flags: -fshader-stage=frag --target-env=vulkan1.1
// golden-check: -fshader-stage=frag --target-env=vulkan1.1
// Each kind of texture method, with its operands in SPIR-V's order.
Texture2D<float2> plain;
TextureCubeArray<float> cubes;
Texture2DMS<uint4> samples;
RWTexture2D<uint> counts;
RWBuffer<float4> colours;
SamplerState filter;
SamplerComparisonState comparison;

float4 main(float4 at : AT, nointerpolation int3 texel : TEXEL) : SV_Target {
    uint status, count;
    float width, height;
    float4 colour = plain.SampleBias(filter, at.xy, 2, int2(1, 1), 3, status).xyxy;
    // CHECK: OpImageSparseSampleImplicitLod ... Bias|ConstOffset|MinLod %float_2 [[]] %float_3
    colour += cubes.SampleCmpLevelZero(comparison, at, 4);
    // CHECK: OpImageSampleDrefExplicitLod %float [[]] [[]] %float_4 Lod %float_0
    colour += plain.GatherGreen(filter, at.xy, int2(0, 0), int2(0, 1), int2(1, 0), int2(1, 1));
    // CHECK: OpImageGather %v4float [[]] [[]] %int_1 ConstOffsets
    colour += plain.GatherRed(filter, at.xy, texel.xy, int2(0, 1), int2(1, 0), int2(1, 1), status);
    // CHECK: OpImageSparseGather ... %int_0 Offset
    colour.xy += plain.Load(texel);
    // CHECK: [[level]] = OpCompositeExtract %int [[]] 2
    // CHECK: OpImageFetch %v4float [[]] [[]] Lod [[level]]
    colour += samples.sample[5][texel.xy];
    // CHECK: OpImageFetch %v4uint [[]] [[]] Sample %int_5
    plain.GetDimensions(6, width, height, count);
    // CHECK: OpImageQuerySizeLod %v2uint [[]] %uint_6
    // CHECK: OpImageQueryLevels %uint
    colour.xy += samples.GetSamplePosition(count) + plain.CalculateLevelOfDetail(filter, at.xy);
    InterlockedMax(counts[texel.xy], 7);
    // CHECK: [[address]] = OpImageTexelPointer
    // CHECK: OpAtomicUMax %uint [[address]] %uint_1 %uint_0 %uint_7
    colours[count].y += width;
    // CHECK: OpImageRead
    // CHECK: OpImageWrite
    clip(colour.xy);
    return CheckAccessFullyMapped(status) ? colour : 0;
}
