// An access that is NonUniform is not one with an access that is not, and the decoration outlives the copy.
// golden-check: --target-env=vulkan1.2 -O --keep-names
// CHECK: OpDecorate [[]] NonUniform
// CHECK: OpAccessChain ... %textures
// CHECK: OpImageSampleExplicitLod
// CHECK: OpAccessChain ... %textures
// CHECK: OpImageSampleExplicitLod
#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) uniform sampler2D textures[];
layout(location = 0) flat in int index;
layout(location = 0) out vec4 colour;

void main() {
    colour = textureLod(textures[index], vec2(0.5), 0.0) + textureLod(textures[nonuniformEXT(index)], vec2(0.5), 0.0);
}
