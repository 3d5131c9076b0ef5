#version 450

layout(location = 0) in float x;
layout(location = 0) out float y;

void main()
{
    y = 1.0 - x - 2.0 * -x;
    if (x > 0.0)
        if (x > 1.0)
            y = max(x, 2.0);
        else
            y = 3.0;
}
