// A value is changed only in code that the value itself keeps from running. The counter does change.
// golden-check: --ssa-rewrite --ccp
// CHECK: OpPhi %int %int_0
// CHECK: OpBranchConditional %false
// CHECK: OpSwitch %int_1
// CHECK: OpStore ... %int_8
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer B { int v[]; };

void main() {
    int x = 1;
    for (int i = 0; i < v[0]; i++) {
        if (x != 1)
            x = 2;
        switch (x) {
        case 1: x = x * x; break;
        default: x = i;
        }
    }
    v[1] = x + 7;
}
