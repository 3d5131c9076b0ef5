// golden:
// Neither merge block is reached, so each is a stub, and what follows it goes.
#version 450

layout(location = 0) in float x;
layout(location = 0) out float y;

float pick()
{
    if (x > 0.0)
        return 1.0;
    else
        return 2.0;
    return 3.0;
}

void main()
{
    y = pick();
    if (x > 1.0)
        return;
    else
        return;
    y = 4.0;
}
