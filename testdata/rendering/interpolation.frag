#version 450
layout(location = 0) in vec2 uv;
layout(location = 1) noperspective in vec2 screen;
layout(location = 2) flat in int provoking;
layout(location = 3) in Frame { mat2 turn; float weights[2]; } frame;
layout(location = 0) out vec4 colour;

void main() {
    colour = vec4(screen.x, frame.turn * uv, 0.0);
    colour.y += frame.weights[int(gl_FragCoord.y) & 1];
    colour.w = float(provoking) + gl_FragCoord.w + colour.z;
}
