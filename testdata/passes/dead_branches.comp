// Only the taken arm and case remain, with the case that it falls into.
// golden-check: --ssa-rewrite --eliminate-dead-branches
// CHECK: OpLabel
// CHECK-NOT: OpBranchConditional
// CHECK-NOT: OpStore
// CHECK: OpStore [[]] %uint_12
// CHECK-NOT: OpStore
// CHECK: OpStore [[]] %uint_14
// CHECK-NOT: OpStore
// CHECK: OpStore [[]] %uint_15
// CHECK-NOT: OpStore
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint v[]; };
void main()
{
    bool never = false;
    int choice = -2;
    if (never)
        v[0] = 11u;
    else
        v[0] = 12u;
    switch (choice) {
    case 1:
        v[1] = 13u;
    case -2:
        v[2] = 14u;
    case 3:
        v[3] = 15u;
        break;
    default:
        v[4] = 16u;
    }
}
