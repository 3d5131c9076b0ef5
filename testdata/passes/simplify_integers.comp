// Constants gather, casts of sign and needless masks go, and what has no defined value is not folded.
// golden-check: --convert-local-access-chains --ssa-rewrite --simplify-instructions
// CHECK: [[u]] = OpLoad %uint
// CHECK: OpIAdd %uint [[u]] %uint_3
// CHECK: OpShiftRightLogical %uint [[u]] %uint_24
// CHECK-NOT: OpBitwiseAnd
// CHECK-NOT: OpBitcast
// CHECK: OpShiftRightArithmetic %uint [[u]]
// CHECK-NOT: OpIMul
// CHECK-NOT: OpSelect
// CHECK: OpUGreaterThanEqual %bool [[u]]
// CHECK-NOT: OpINotEqual
// CHECK: OpUDiv %uint %uint_7 %uint_0
// CHECK: OpUDiv %uint %uint_7 %COUNT
#version 450
layout(local_size_x = 1) in;
layout(constant_id = 0) const uint COUNT = 4u;
layout(binding = 0) buffer B { uint v[]; };

void main() {
    uint u = v[0], count = COUNT, zero = 0u;
    v[1] = (u + 1u) * 1u + 2u;
    v[2] = (u / 16777216u) & 255u;
    v[3] = uint(int(u) >> 1);
    v[4] = count * count;
    if ((u < 9u ? 0 : 1) != 0)
        v[5] = 7u / zero;
    if (count != zero)
        v[6] = 7u / count;
}
