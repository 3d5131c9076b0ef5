// flags:
#version 410
layout(quads, fractional_odd_spacing, cw) in;
layout(location = 1) patch in float height;
invariant gl_Position;
precise gl_Position;

void main() {
    gl_Position = mix(gl_in[0].gl_Position, gl_in[1].gl_Position, gl_TessCoord.x) * height + gl_TessLevelInner[0];
}
