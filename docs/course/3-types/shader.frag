#version 450

layout(location = 0) flat in int n;
layout(location = 1) in vec3 v;
layout(location = 0) out vec3 y;

float halve(float value) { return value / 2; }
int halve(int value) { return value / 2; }

void main()
{
    y = v * halve(n) + halve(v.x) + max(v, n);
}
