// flags:
#version 450
layout(points) in;
layout(points) out;
void main() {} // error: layout(max_vertices = 3) out;
