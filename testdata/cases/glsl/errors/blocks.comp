// flags: --target-env=vulkan1.2
#version 460
#extension GL_EXT_uniform_buffer_unsized_array : require
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_KHR_memory_scope_semantics : require
layout(binding = 0) buffer Open { int first[]; layout(offset = 4) int second; }; // error: 'first' needs a size
layout(binding = 1) buffer Tail { layout(offset = 16) int head; layout(offset = 0) int tail[]; }; // error: 'tail' overlaps 'head'
layout(push_constant) uniform Pushed { int count; int pushed[]; };
layout(binding = 2) uniform Table { int rows[]; };
layout(binding = 3) buffer Pair { int value; } pair[2];
readonly shared int frozen; // error: 'readonly' cannot qualify this variable
layout(location = 1) float; // warning: this layout qualifies no variable

void nothing() {}

void main() {
    int n = pushed[count]; // error: must be given a size
    n = rows.length(); // error: no known length
    pair = pair; // error: a value is needed here
    rows; // error: cannot be used whole
    nonuniformEXT(nothing()); // error: a value is needed here
    n = 70000s; // error: does not fit in 16 bits
    while (bool again) {} // error: with its value
    atomicAdd(pair[0].value, 1, 0, 0, 0); // error: one of the gl_Scope constants
    atomicAdd(pair[0].value, 1, gl_ScopeShaderCallEXT, 0, 0); // error: needs a ray tracing stage
    atomicAdd(pair[0].value, 1, gl_ScopeInvocation, gl_StorageSemanticsBuffer, gl_SemanticsAcquire); // error: cannot acquire or release
    controlBarrier(gl_ScopeDevice, gl_ScopeDevice, 0, 0); // error: the execution scope
}
