// A dead loop, branch, local array and shared variable go. The branch that only breaks is live.
// golden-check: --ssa-rewrite --eliminate-dead-code-aggressive
// CHECK: OpEntryPoint
// CHECK-NOT: Workgroup
// CHECK-NOT: OpVariable [[]] Function
// CHECK: OpLoopMerge
// CHECK-NOT: OpIMul
// CHECK: OpIEqual
// CHECK-NOT: OpLoopMerge
// CHECK: OpStore
// CHECK-NEXT: OpReturn
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint v[]; };
shared uint unread;

void main()
{
    uint i = 0u, product = 1u, history[4];
    for (;; i++) {
        product *= v[i];
        if (v[i] == 0u)
            break;
    }
    for (uint j = 0u; j < i; j++) {
        if (v[j] > 2u)
            history[j] = product;
    }
    unread = product;
    v[0] = i;
}
