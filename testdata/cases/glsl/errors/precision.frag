// flags:
#version 310 es
layout(location = 0) out vec4 colour; // error: has no default precision
precision mediump float;
layout(binding = 0) uniform sampler3D volume; // error: has no default precision
mediump bool flag; // error: cannot have a precision

void main() {
    float x = 1; // error: cannot convert 'int' to 'float'
}
float sin(int degrees) { return 0.0; } // error: the built-in 'sin' cannot be overloaded
