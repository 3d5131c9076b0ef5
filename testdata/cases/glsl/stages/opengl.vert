// flags: --target-env=opengl -fauto-map-locations -fauto-bind-uniforms
// OpenGL has plain uniforms and atomic counters.
#version 430
uniform mat4 transform = mat4(1);
uniform float scales[3];
layout(binding = 1) uniform atomic_uint first;
layout(binding = 1) uniform atomic_uint second;
in vec4 position;
out float order;

void main() {
    gl_Position = transform * position * scales[gl_InstanceID];
    order = float(atomicCounterIncrement(first) + atomicCounter(second) + gl_VertexID);
}
