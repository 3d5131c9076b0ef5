// flags:
#version 460
#extension GL_ARB_shader_viewport_layer_array : require
layout(vertices = 3) out;
layout(location = 0) out vec4 colours[];
layout(location = 1) out Mixed { patch vec4 once; vec4 each; } mixed[]; // error: 'patch' cannot qualify a member
layout(location = 3) out Aligned { layout(align = 16) float x; } aligned[]; // error: need a uniform or buffer block
layout(location = 0) invariant in vec4 given[]; // error: 'invariant' cannot qualify
layout(binding = 1) out gl_PerVertex { vec4 gl_Position; } gl_out[]; // error: 'binding' cannot qualify a built-in block

void main() {
    colours[gl_InvocationID].x = 1.0;
    colours[0].x = 1.0; // error: only be written at [gl_InvocationID]
    gl_Layer = 1; // error: cannot be used in
}
