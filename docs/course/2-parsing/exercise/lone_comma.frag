// A comma still needs an argument before it.
// golden-check:
// CHECK: error: expected
#version 450

layout(location = 0) in float x;
layout(location = 0) out float y;

void main()
{
    y = abs(,);
}
