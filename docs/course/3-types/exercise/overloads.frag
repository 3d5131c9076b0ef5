// One row must serve scalars and vectors. An int argument is converted, as for any other function.
// golden-check:
// CHECK: OpExtInst %float ... InverseSqrt
// CHECK: OpExtInst %v3float ... InverseSqrt
// CHECK: [[converted]] = OpConvertSToF
// CHECK-NEXT: OpExtInst %float ... InverseSqrt [[converted]]
#version 450

layout(location = 0) flat in int n;
layout(location = 1) in vec3 v;
layout(location = 0) out vec3 y;

void main()
{
    y.x = rsqrt(v.x);
    y += rsqrt(v);
    y.z = rsqrt(n);
}
