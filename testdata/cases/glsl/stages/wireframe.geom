// flags:
// An input's size comes from a layout qualifier that follows it; streams and captured outputs.
#version 450
layout(location = 0) in Corner { vec3 normal; flat int id; } corners[];
in gl_PerVertex { vec4 gl_Position; float gl_ClipDistance[1]; } gl_in[];
layout(triangles, invocations = 2) in;
layout(points, max_vertices = 3) out;
layout(location = 0, xfb_buffer = 0, xfb_offset = 0) out vec3 normal;
layout(location = 1, stream = 1, xfb_buffer = 1, xfb_offset = 0) out Captured { int id; double weight; } captured;

void main() {
    for (int i = 0; i < corners.length(); i++) {
        gl_Position = gl_in[i].gl_Position;
        gl_ClipDistance[0] = gl_in[i].gl_ClipDistance[0];
        gl_Layer = gl_InvocationID;
        normal = corners[i].normal;
        EmitStreamVertex(0);
        captured.id = corners[i].id + gl_PrimitiveIDIn;
        EmitStreamVertex(1);
    }
}
