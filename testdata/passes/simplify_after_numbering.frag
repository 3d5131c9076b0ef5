// The two loads of `a` become one only after the first simplification, two steps from the rule that needs it.
// golden-check: -O
// CHECK-NOT: OpBitwiseXor
#version 450
layout(location = 0) flat in uint a;
layout(location = 1) flat in uint b;
layout(location = 0) out uint result;

void main() {
    result = a ^ (b ^ a);
}
