// golden:
// No step is reached, so each continue target only branches to its header.
#version 450

layout(location = 0) in float x;
layout(location = 0) out float y;

void after_return()
{
    for (; x > 0.0; y += 1.0)
        return;
}

void after_break()
{
    for (; x > 0.0; y += 2.0)
        break;
}

void after_discard()
{
    for (; x > 0.0; y += 3.0)
        discard;
}

void main()
{
    after_return();
    after_break();
    after_discard();
}
