// flags: --target-env=opengl
#version 460
layout(push_constant) uniform Pushed { int count; }; // error: OpenGL has no push constants
layout(binding = 0, offset = 8) uniform atomic_uint;
layout(binding = 0) uniform atomic_uint at_eight;
layout(binding = 0, offset = 4) uniform atomic_uint pair[2]; // error: not in use
layout(binding = 1, offset = 2) uniform atomic_uint odd; // error: a multiple of 4

void main() {}
