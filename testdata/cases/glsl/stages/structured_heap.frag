// flags: --target-env=vulkan1.3
// needs: SPV_EXT_descriptor_heap
#version 460
#extension GL_EXT_structured_descriptor_heap : require
#extension GL_EXT_buffer_reference : require
layout(push_constant) uniform Pushed { uint start; };
layout(buffer_type) uniform Tint { vec4 colour; };
layout(buffer_type) buffer Counts { uint hits[]; };
struct Surface { bool is_lit; vec2 scales[2]; };
struct Material { texture2D albedo; Tint tint; Surface surface; };

layout(heap_offset = start) resourceheap Scene {
    layout(row_major) mat2x3 frame;
    layout(descriptor_size = 128) Counts counts[2];
    layout(buffer_reference) buffer { float exposure; } camera;
    layout(r32ui) uimage2D coverage;
    Material materials[];
} scene;
layout(heap_offset = 64) samplerheap Samplers { sampler samplers[]; };
layout(location = 0) flat in int material;
layout(location = 0) out vec4 colour;

vec4 look_up(texture2D image, sampler how, vec2 at) { return texture(sampler2D(image, how), at); }

void main() {
    Surface surface = scene.materials[material].surface;
    colour = look_up(scene.materials[material].albedo, samplers[1], (scene.frame * surface.scales[1]).xy);
    if (surface.is_lit)
        colour *= scene.materials[material].tint.colour * scene.camera.exposure;
    atomicAdd(scene.counts[1].hits[material], imageAtomicAdd(scene.coverage, ivec2(0), 1));
}
