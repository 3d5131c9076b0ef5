// golden:
// Every case returns, so the merge block of the switch is a stub.
#version 450

layout(location = 0) in float x;
layout(location = 0) out float y;

float pick()
{
    switch (int(x)) {
    case 0:
        return 1.0;
    case 1:
    case 2:
        return 2.0;
    default:
        return 3.0;
    }
    return 4.0;
}

void main()
{
    y = pick();
}
