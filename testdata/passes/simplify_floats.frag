// The identities of floats hold for scalars and vectors of each width, but not where a value is precise.
// golden-check: --convert-local-access-chains --ssa-rewrite --simplify-instructions
// CHECK-NOT: OpFAdd
// CHECK-NOT: OpFMul
// CHECK-NOT: OpFDiv
// CHECK-NOT: OpExtInst
// CHECK: OpStore %same [[]]
// CHECK: OpFNegate %v4float
// CHECK: OpStore %zero %float_0
// CHECK-NOT: OpFMul
// CHECK: OpFMul %float ... %float_6
// CHECK: OpFAdd %float ... %float_2
// CHECK: OpFAdd %float ... %float_3
// CHECK: OpFMul %float ... %float_1
// CHECK: OpFAdd %float ... %float_0
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(location = 0) in vec4 v;
layout(location = 1) in float x;
layout(location = 0) out vec4 same;
layout(location = 1) out vec4 negated;
layout(location = 2) out float zero;
layout(location = 3) out float product;
layout(location = 4) out float sum;
layout(location = 5) precise out float exact;

void main() {
    f16vec4 narrow = (f16vec4(v) + 0.0hf) * 1.0hf;
    dvec4 wide = (0.0lf + dvec4(narrow) - 0.0lf) / 1.0lf;
    same = mix(mix(vec4(wide), v, 0.0), v * v, 0.0) * 1.0;
    negated = 0.0 - mix(v * v, v, 1.0);
    zero = x * 0.0 + 0.0 / x;
    product = x * 2.0 * 3.0;
    sum = x + 2.0 + 3.0;
    exact = x * 1.0 + 0.0;
}
