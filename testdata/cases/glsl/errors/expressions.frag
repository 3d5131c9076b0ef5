// flags:
// Each mistake gives one message, and checking goes on.
#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colour;
layout(binding = 0) uniform Settings { float exposure; } settings;
layout(binding = 1) uniform sampler2D first;
layout(binding = 2) writeonly buffer Sink { int sink; int tail[]; };
const int LIMIT = 3;

float scale(float x) { return x; } // note: candidate: float scale(float)
float scale(vec2 x) { return x.x; } // note: candidate: float scale(vec2)
void pick(uint a, float b) {} // note: candidate
void pick(float a, uint b) {} // note: candidate
void fill(out int x) { x = 0; }

void main() {
    float depth = uv.z * 2.0; // error: 'vec2' has no component 'z'
    depth = uv.xg.x; // error: different sets
    depth = settings.exposur; // error: did you mean 'exposure'?
    colour = colur + colur; // error: undeclared name 'colur'; did you mean 'colour'?
    vce3 normal; // error: undeclared type 'vce3'; did you mean
    int whole = depth; // error: cannot convert 'float' to 'int' in an initializer
    colour = colour + uv; // error: '+' cannot be applied to 'vec4' and 'vec2'
    colour = vec4(uv, 1); // error: needs 4 components, but has only 3
    colour = vec4(uv, uv, uv); // error: too many arguments
    depth = scale(colour); // error: no overload of 'scale' takes (vec4)
    pick(1, 1); // error: more than one overload of 'pick'
    uv = vec2(0); // error: it is an input
    settings.exposure = 1.0; // error: it is uniform
    LIMIT++; // error: it is constant
    colour.xx = uv; // error: repeats a component
    fill(whole + 1); // error: not an l-value
    whole = sink; // error: writeonly
    sink++; // error: writeonly
    depth = colour[4]; // error: index 4 is out of range for 'vec4'
    depth = colour[depth]; // error: an index must be an integer
    whole = 09; // error: not an octal number
    whole = 4294967296; // error: does not fit in 32 bits
    depth = 1.0q; // error: is not a number
    if (whole) {} // error: cannot convert 'int' to 'bool' in a condition
    depth = true ? depth : uv; // error: different types
    colour = texture(true ? first : first, uv); // error: cannot choose a 'sampler2D'
    depth = gl_VertexIndex; // error: in fragment shaders
    int64_t wide; // error: needs #extension GL_EXT_shader_explicit_arithmetic_types_int64
}
