// flags:
#version 450
layout(local_size_x = 1) in;

int missing();
int silent() {} // error: has no return statement
int ping(int n);
int pong(int n) { return ping(n); } // error: is recursive
int ping(int n) { return pong(n); }
void twice() {} // note: the earlier declaration is here
void twice() {} // error: 'twice' is already defined

void main() {
    int x = missing(); // note: the earlier declaration is here
// error@14: 'missing' is called but never defined
    float x; // error: 'x' is already declared in this scope
    break; // error: must be inside a loop or a switch
    switch (1) {
    case 1: // note: the earlier one is here
    case 2 - 1: // error: already has this label
        continue; // error: must be inside a loop
    case gl_LocalInvocationIndex: // error: must be a constant integer
        break;
    }
    case 3: // error: directly inside a switch
    discard; // error: cannot be used in compute shaders
    int empty[0]; // error: the size of an array must be from 1
    int gl_mine; // error: reserved
    int vec2; // error: the name of a built-in type
    uniform int local; // error: 'uniform' cannot qualify a local variable
    const int unset; // error: a const needs an initializer
}

const uint LANE = gl_LocalInvocationIndex; // error: must be a constant expression
void loop() {
    for (int i = 0; i < 2; i++) { // note: the earlier declaration is here
        int i; // error: 'i' is already declared in this scope
    }
}
