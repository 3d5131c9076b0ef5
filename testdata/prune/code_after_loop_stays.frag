// golden:
// Pruning never evaluates a condition, so it cannot know that the loop always returns.
#version 450

layout(location = 0) in float x;
layout(location = 0) out float y;

void main()
{
    for (int i = 0; i < 5; i++) {
        return;
    }
    y = x;
    if (false)
        y = 2.0;
}
