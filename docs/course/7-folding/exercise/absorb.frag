// The rule holds with the operands in any order, and for vectors; but not where the values differ.
// golden-check: -O --keep-names
// CHECK: OpFunction
// CHECK-NOT: OpBitwiseOr
// CHECK: OpStore %first
// CHECK-NOT: OpBitwiseOr
// CHECK: OpStore %second
// CHECK: OpBitwiseOr
// CHECK: OpStore %third
#version 450

layout(location = 0) flat in uint a;
layout(location = 1) flat in uint b;
layout(location = 2) flat in uvec2 v;
layout(location = 3) flat in uvec2 w;
layout(location = 0) out uint first;
layout(location = 1) out uvec2 second;
layout(location = 2) out uint third;

void main()
{
    first = a | (a & b);
    second = (v & w) | v;
    third = a | (b & v.x);
}
