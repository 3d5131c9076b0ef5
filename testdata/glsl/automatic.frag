// golden-check: -fauto-bind-uniforms -fauto-map-locations
// Given bindings are taken first, then the resources that main reaches, in their order, then the others.
// CHECK: OpDecorate %first Binding 0
// CHECK: OpDecorate %frame Location 0
// CHECK: OpDecorate %given Binding 1
// CHECK: OpDecorate %second Binding 2
// CHECK: OpDecorate %unreached Binding 3
// CHECK: OpDecorate %uv Location 3
#version 450
uniform sampler2D unreached, first, second;
layout(binding = 1) uniform sampler2D given;
in mat3 frame;
in vec2 uv;
out vec4 colour;

vec4 uncalled() { return texture(unreached, uv); }

void main() {
    colour = texture(second, uv) + texture(first, uv) + texture(given, frame[0].xy);
}
