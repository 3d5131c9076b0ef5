// golden:
// The decorations of dead instructions go with them; those of the live ones stay.
#version 450

layout(location = 0) in float x;
layout(location = 0) out float y;

void main()
{
    precise float kept = x * 2.0;
    y = kept;
    return;
    precise float gone = x * 3.0 + 1.0;
    mediump float low = x;
    y = gone + low * low;
}
