// golden-check: --double-by-adding
// CHECK: [[first]] = OpLoad
// CHECK-NEXT: OpFAdd %float [[first]] [[first]]
// CHECK: [[second]] = OpLoad
// CHECK-NEXT: OpFAdd %float [[second]] [[second]]
// CHECK: OpFMul ... %float_3
#version 450

layout(location = 0) in float x;
layout(location = 0) out float y;

void main()
{
    y = x * 2.0;
    y = 2.0 * y;
    y = y * 3.0;
}
