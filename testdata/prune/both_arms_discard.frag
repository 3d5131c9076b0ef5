// golden:
// A discard ends its block as a return does, with or without a result.
#version 450

layout(location = 0) in float x;
layout(location = 0) out float y;

float never()
{
    if (x > 0.0)
        discard;
    else
        discard;
    return 3.0;
}

void main()
{
    y = never();
    if (x > 1.0)
        discard;
    else
        discard;
    y = 4.0;
}
