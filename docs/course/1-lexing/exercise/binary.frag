// golden-check:
// CHECK: OpStore %signed_result %int_10
// CHECK: OpStore %unsigned_result %uint_255
// CHECK: OpStore %signed_result %int_8
#version 450

layout(location = 0) out int signed_result;
layout(location = 1) out uint unsigned_result;

void main()
{
    signed_result = 0b1010;
    unsigned_result = 0B11111111u;
    signed_result = 010;
}
