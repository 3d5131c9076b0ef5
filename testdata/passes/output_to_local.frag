// An output that is written in parts and read back is stored once.
// golden-check: --output-to-local --convert-local-access-chains --ssa-rewrite
// CHECK: OpLabel
// CHECK-NOT: OpAccessChain ... %color
// CHECK-NOT: OpLoad ... %color
// CHECK: OpStore
// CHECK-NEXT: OpReturn
// CHECK-NOT: OpStore
#version 450
layout(location = 0) in vec3 tint;
layout(location = 0) out vec4 color;

void main()
{
    color.rgb = tint;
    color.a = color.r * color.g;
}
