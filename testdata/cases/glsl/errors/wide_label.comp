// flags:
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
void main() {
    switch (gl_LocalInvocationIndex) {
    case 0x100000001l: break; // error: does not fit in 'uint'
    }
}
