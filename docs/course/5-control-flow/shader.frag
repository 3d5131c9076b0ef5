#version 450

layout(location = 0) in float x;
layout(location = 0) out float y;

void main()
{
    y = 0.0;
    for (int i = 0; i < 4; i++) {
        if (x > 0.5)
            return;
        else
            break;
        y = 1.0;
    }
    if (false)
        y = 2.0;
}
