// Only a variable that is read after a join gets a phi there.
// golden-check: --ssa-rewrite
// CHECK: OpLabel
// CHECK-NOT: OpVariable
// CHECK: OpSelectionMerge [[join]]
// CHECK: [[join]] = OpLabel
// CHECK-NEXT: [[kept]] = OpPhi %uint
// CHECK-NOT: OpPhi
// CHECK: OpStore [[]] [[kept]]
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint v[]; };
void main()
{
    uint kept = 1u, dropped = 2u;
    if (v[0] > dropped) {
        dropped = v[1];
        kept = dropped;
    }
    v[0] = kept;
}
