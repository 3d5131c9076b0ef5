// flags: --target-env=vulkan1.3
// needs: SPV_KHR_abort
// Tensors, texture footprints, and an abort with its message.
#version 460
#extension GL_ARM_tensors : require
#extension GL_NV_shader_texture_footprint : require
#extension GL_EXT_abort : require
layout(binding = 0) uniform tensorARM<float, 2> weights;
layout(binding = 1) uniform sampler2D colours;

void main() {
    float row[4];
    tensorReadARM(weights, uint[](1, tensorSizeARM(weights, 1) - 4), row, gl_TensorOperandsOutOfBoundsValueARM, 0.5);
    gl_TextureFootprint2DNV footprint;
    if (!textureFootprintLodNV(colours, vec2(row[0]), 1, 2, true, footprint))
        abortEXT("two levels at %u, %d", footprint.lod, row[1] > 0);
    tensorWriteARM(weights, uint[](footprint.anchor.x, 0), row[2]);
}
