// The product feeds only its own phi. Counting uses cannot see that; presuming everything dead can.
// golden-check counting: --ssa-rewrite --remove-unused-values
// golden-check presuming: --ssa-rewrite --eliminate-dead-code
// CHECK counting: OpFMul
// CHECK-NOT presuming: OpFMul
#version 450

layout(location = 0) in float x;
layout(location = 0) out float y;

void main()
{
    float wasted = 1.0;
    for (y = 0.0; y < x; y += 1.0)
        wasted *= x;
}
