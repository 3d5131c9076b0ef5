// flags:
// The array's size, and so its locations, are known only at the end.
#version 460
layout(location = 0) out float weights[]; // error: location 1 is already in use
layout(location = 1) out float other;

void main() { weights[3] = other = 1.0; }
