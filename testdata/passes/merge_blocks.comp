// The test joins the loop's header, and a conditional break needs no selection.
// golden-check: --ssa-rewrite --merge-blocks
// CHECK: OpLoopMerge [[merge]] [[step]]
// CHECK-NEXT: OpBranchConditional [[]] [[]] [[merge]]
// CHECK-NOT: OpSelectionMerge
// CHECK: OpBranchConditional [[]] [[merge]] [[step]]
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint v[]; };
void main()
{
    for (uint i = 0u; i < v[0]; i++) {
        if (v[i] == 7u)
            break;
        v[i] = 1u;
    }
}
