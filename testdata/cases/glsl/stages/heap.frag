// flags: --target-env=vulkan1.3
// needs: SPV_EXT_descriptor_heap
#version 460
#extension GL_EXT_descriptor_heap : require
#extension GL_EXT_nonuniform_qualifier : require
layout(descriptor_heap) uniform texture2D textures[];
layout(descriptor_heap) uniform sampler samplers[];
layout(descriptor_heap, descriptor_stride = 64) buffer Material { vec4 tint; uint texture_index; } materials[];
layout(location = 0) flat in int material;
layout(location = 0) out vec4 colour;

void main() {
    uint index = materials[nonuniformEXT(material)].texture_index;
    colour = texture(sampler2D(textures[nonuniformEXT(index)], samplers[0]), gl_FragCoord.xy) * materials[0].tint;
}
