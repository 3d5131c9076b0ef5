// What both arms compute moves before them, unless it is a derivative. Integers regroup to reuse a product.
// golden-check: --ssa-rewrite --redundancy-elimination
// CHECK: [[area]] = OpIMul %int
// CHECK: OpIMul %int ... [[area]]
// CHECK-NOT: OpIMul
// CHECK: OpFMul
// CHECK-NOT: OpDPdx
// CHECK: OpBranchConditional
// CHECK-NOT: OpFMul
// CHECK: OpDPdx
// CHECK-NOT: OpFMul
// CHECK: OpDPdx
#version 450
layout(location = 0) in float x;
layout(location = 1) in float y;
layout(location = 2) flat in int w;
layout(location = 3) flat in int h;
layout(location = 4) flat in int z;
layout(location = 0) out float colour;

void main() {
    int area = w * h;
    if (z * w * h > area)
        colour = x * y + dFdx(x);
    else
        colour = y * x - dFdx(x);
}
