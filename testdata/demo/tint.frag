#version 450

layout(location = 0) in vec4 tint;
layout(location = 0) out vec4 colour;

vec4 dim(vec4 value, int stops)
{
    if (stops == 0)
        return value;
    return value / float(1 << stops);
}

void main()
{
    colour = dim(dim(tint, 0), 2);
}
