// flags:
#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_KHR_memory_scope_semantics : require
layout(buffer_reference) buffer Open { int first[]; int second; }; // error: only the last array
layout(buffer_reference) buffer Huge { int all[1 << 30]; int beyond; }; // error: larger than 4 GiB
layout(binding = 0) uniform sampler2DRect rectangle; // error: Vulkan has no rectangle textures
layout(constant_id = 0) const int SCOPE = gl_ScopeDevice;
shared int total;

void main() {
    atomicAdd(total, 1, SCOPE, 0, 0); // error: cannot be a specialization constant
    atomicAdd(total, 1, gl_ScopeSubgroup, 0, 0); // error: needs SPIR-V 1.3
}
