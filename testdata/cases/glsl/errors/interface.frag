// flags:
#version 450
layout(location = 0) in vec3 first;
layout(location = 0, component = 3) in float shares;
layout(location = 0, component = 2) in float overlaps; // error: location 0 is already in use
layout(location = 1) in mat2 matrix;
layout(location = 2) in vec2 under_matrix; // error: location 2 is already in use
layout(location = 3) in int index; // error: must be 'flat'
layout(location = 4) in bool flag; // error: cannot be or hold a bool
in vec2 nowhere; // error: needs layout(location = ...)
layout(location = 0) out mat2 colours; // error: cannot be a matrix
layout(locaton = 5) uniform sampler2D misspelt; // error: did you mean 'location'?
// error@12: needs layout(binding = ...)
layout(binding = 0) uniform float loose; // error: must be in a block
layout(binding = 1) uniform image2D formatless; // error: an image needs a format
layout(binding = 2, r32i) uniform image2D mismatched; // error: the format does not suit
layout(binding = 3) uniform Offsets {
    layout(offset = 4) vec4 misaligned; // error: must be a multiple of 16
    layout(offset = 32) vec4 aligned;
    layout(offset = 36) float inside; // error: overlaps
};
layout(push_constant) uniform One { int one; };
layout(push_constant) uniform Two { int two; }; // error: at most one push_constant block
layout(constant_id = 1) const vec2 PAIR = vec2(0); // error: needs a const scalar
layout(local_size_x = 1) in; // error: not a layout qualifier of fragment shaders
layout(early_fragment_tests) out; // error: goes in 'layout(...) in;'
shared int cache; // error: cannot be used in fragment shaders

void main() {}
