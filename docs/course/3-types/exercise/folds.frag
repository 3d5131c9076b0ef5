// With a constant argument it is a constant expression.
// golden-check:
// CHECK: OpStore %y %float_0_5
#version 450

layout(location = 0) out float y;

const float HALF = rsqrt(4.0);

void main()
{
    y = HALF;
}
