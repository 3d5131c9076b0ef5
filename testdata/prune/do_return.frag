// golden:
// The condition is never reached: the continue target and the merge block are both stubs.
#version 450

layout(location = 0) in float x;
layout(location = 0) out float y;

void main()
{
    do {
        y = 1.0;
        return;
        y = 2.0;
    } while (x > 3.0);
    y = 4.0;
}
