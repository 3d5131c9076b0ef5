// flags:
#version 320 es
layout(vertices = 4) out;
layout(location = 0) in mediump vec2 uv[];
layout(location = 0) out mediump vec2 corner_uv[];
layout(location = 1) patch out float height;

void main() {
    gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
    corner_uv[gl_InvocationID] = uv[gl_InvocationID];
    barrier();
    height = corner_uv[0].y;
    gl_TessLevelOuter[gl_InvocationID] = float(gl_PatchVerticesIn);
}
