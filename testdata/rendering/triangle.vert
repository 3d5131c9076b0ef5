// One triangle over half of the image, with an output for each kind of interpolation.
#version 450
layout(location = 0) out vec2 uv;
layout(location = 1) noperspective out vec2 screen;
layout(location = 2) flat out int provoking;
layout(location = 3) out Frame { mat2 turn; float weights[2]; } frame;

const float depths[3] = float[](1.0, 2.0, 4.0);

void main() {
    vec2 corner = vec2((gl_VertexIndex << 1) & 2, gl_VertexIndex & 2);
    uv = corner;
    screen = uv * 4.0;
    provoking = gl_VertexIndex + 5;
    frame.turn = mat2(0.0, 1.0, -1.0, 0.0) * (1.0 + corner.x);
    for (int i = 0; i < 2; i++)
        frame.weights[i] = corner[i] + float(i);
    gl_Position.xy = corner - 1.0;
    gl_Position.zw = vec2(0.5, 1.0);
    gl_Position *= depths[gl_VertexIndex];
}
