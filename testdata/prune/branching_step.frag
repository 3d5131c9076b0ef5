// golden:
// A step with control flow of its own: the blocks that only the continue target dominates go too.
#version 450

layout(location = 0) in float x;
layout(location = 0) out float y;

void after_return()
{
    for (; x > 0.0; x > 1.0 ? y++ : y--)
        return;
}

void after_break()
{
    for (; x > 0.0; x > 2.0 && y++ > 0.0)
        break;
}

void after_discard()
{
    for (; x > 0.0; x > 3.0 ? y++ : y--)
        discard;
}

void main()
{
    after_return();
    after_break();
    after_discard();
}
