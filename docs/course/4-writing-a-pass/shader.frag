#version 450

layout(location = 0) in float x;
layout(location = 0) out float y;

void main()
{
    float doubled = x * 2.0;
    y = doubled * 3.0;
}
