// golden:
// Nothing leaves the loop, so its merge block is a stub and the last store goes.
#version 450

layout(location = 0) in float x;
layout(location = 0) out float y;

void main()
{
    y = 1.0;
    for (;;)
        ;
    y = 2.0;
}
