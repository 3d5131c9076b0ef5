// flags: --target-env=vulkan1.1
#version 450
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_shader_subgroup_clustered : require
#extension GL_KHR_shader_subgroup_ballot : require
layout(binding = 0) uniform sampler2D plain;
layout(binding = 1) uniform texture2D bare;
layout(binding = 2, rgba8ui) uniform readonly uimage2D source;
layout(binding = 3, rgba8ui) uniform uimage2D bytes;
layout(binding = 4) buffer Totals { uint count; float sum; };
layout(location = 0) in vec2 at;

void main() {
    int local = 1;
    mix(at, vec3(0), 0.5); // error: no overload of 'mix' takes (vec2, vec3, float)
    modf(at, vec2(0)); // error: cannot write
    texture(source, at); // error: 'texture' does not apply to 'uimage2D'
    textureOffset(plain, at, ivec2(local)); // error: must be a constant expression
    textureOffset(plain, at, ivec2(8, 0)); // error: must be from -8 to 7
    textureGather(plain, at, 4); // error: must be 0, 1, 2 or 3
    texelFetch(bare, ivec2(0), 0); // error: GL_EXT_samplerless_texture_functions
    imageStore(source, ivec2(0), uvec4(0)); // error: cannot write a 'readonly' image
    imageAtomicAdd(bytes, ivec2(0), 1); // error: needs an image of format
    interpolateAtCentroid(at + 1); // error: must be a shader input
    atomicAdd(local, 1); // error: needs a buffer or shared variable
    atomicAdd(sum, 1); // error: GL_EXT_shader_atomic_float
    atomicLoad(count, gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsRelease); // error: cannot release
    memoryBarrier(gl_ScopeDevice, 0, gl_SemanticsAcquire); // error: need storage semantics
    subgroupClusteredAdd(at, 3); // error: power of two
    subgroupBroadcast(at, local); // error: before SPIR-V 1.5
    subgroupShuffle(at, 1); // error: GL_KHR_shader_subgroup_shuffle
    barrier(); // error: 'barrier'
    EmitVertex(); // error: fragment shaders
}
