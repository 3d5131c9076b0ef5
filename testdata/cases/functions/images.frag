// flags: --target-env=vulkan1.1
// flags: --target-env=vulkan1.3
// golden-check: --target-env=vulkan1.3
// Each kind of image access, with its operands in SPIR-V's order.
#version 460
#pragma use_vulkan_memory_model
#extension GL_KHR_memory_scope_semantics : require
#extension GL_ARB_sparse_texture2 : require
#extension GL_ARB_sparse_texture_clamp : require
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) uniform sampler2D plain;
layout(binding = 1) uniform sampler1DShadow line;
layout(binding = 2) uniform samplerCubeArrayShadow cubes;
layout(binding = 3) uniform usampler2DMSArray layers[4];
layout(binding = 4, r32i) uniform subgroupcoherent iimage2D counts;
layout(binding = 5, input_attachment_index = 0) uniform subpassInputMS before;
layout(location = 0) in vec4 at;
layout(location = 1) flat in ivec3 texel;
layout(location = 0) out vec4 colour;

void main() {
    colour = textureOffset(plain, at.xy, ivec2(-8, 7), 2.0);
    // CHECK: OpImageSampleImplicitLod %v4float [[]] [[]] Bias|ConstOffset %float_2
    colour += textureProjLod(plain, at, 3.0);
    // CHECK: [[projected]] = OpVectorShuffle %v3float [[]] [[]] 0 1 3
    // CHECK: OpImageSampleProjExplicitLod %v4float [[]] [[projected]] Lod %float_3
    colour += textureGrad(line, at.xyz, 4.0, 5.0);
    // CHECK: [[depth]] = OpCompositeExtract %float [[]] 2
    // CHECK: OpImageSampleDrefExplicitLod %float [[]] [[]] [[depth]] Grad %float_4 %float_5
    colour += texture(cubes, at, 6.0);
    // CHECK: OpImageSampleDrefImplicitLod %float [[]] [[]] %float_6
    colour += textureGatherOffset(plain, at.xy, texel.xy, 2);
    // CHECK: OpImageGather %v4float [[]] [[]] %int_2 Offset
    colour += texelFetch(layers[nonuniformEXT(texel.z)], texel, 3);
    // CHECK: OpImageFetch %v4uint [[]] [[]] Sample %int_3
    colour.xy += textureSize(plain, 1);
    // CHECK: OpImageQuerySizeLod %v2int [[]] %int_1
    colour += subpassLoad(before, 1);
    // CHECK: OpImageRead %v4float [[]] [[]] Sample %int_1
    if (!sparseTexelsResidentARB(sparseTextureClampARB(plain, at.xy, 7.0, colour)))
        // CHECK: OpImageSparseSampleImplicitLod ... MinLod %float_7
        imageStore(counts, texel.xy, imageLoad(counts, texel.yx));
    // CHECK: OpImageRead ... MakeTexelVisible|NonPrivateTexel|SignExtend %uint_3
    // CHECK: OpImageWrite ... MakeTexelAvailable|NonPrivateTexel|SignExtend %uint_3
    imageAtomicCompSwap(counts, texel.xy, 8, 9);
    // CHECK: OpAtomicCompareExchange %int [[]] %uint_5 %uint_0 %uint_0 %int_9 %int_8
    colour.xy += interpolateAtSample(at.wz, 1);
    // CHECK: [[whole]] = OpExtInst %v4float [[]] InterpolateAtSample
    // CHECK: OpVectorShuffle %v2float [[whole]] [[whole]] 3 2
}
