#version 450

layout(location = 0) in float x;
layout(location = 0) out float y;

float square(float side)
{
    float area = side * side;
    return area;
}

void main()
{
    float unused = sin(x);
    vec2 pair = vec2(x, square(x));
    y = pair.y;
}
