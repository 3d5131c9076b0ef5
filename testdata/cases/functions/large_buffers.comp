// flags: --target-env=vulkan1.3
// needs: SPV_EXT_shader_64bit_indexing
#version 460
#extension GL_EXT_shader_64bit_indexing : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#pragma shader_64bit_indexing
#pragma promote_uint32_indices
layout(binding = 0) buffer Large { uint words[]; };

void main() {
    words[words.length64() - 1] = words[gl_GlobalInvocationID.x];
}
