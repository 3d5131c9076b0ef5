// Which loads can be reused, and after what.
// golden-check: --ssa-rewrite --simplify-instructions --redundancy-elimination
// A uniform survives stores and barriers.
// CHECK: [[u]] = OpLoad %uint
// CHECK-NOT: OpLoad
// CHECK: OpControlBarrier
// CHECK-NOT: OpLoad
// CHECK: OpIMul %uint [[u]] [[u]]
// Another element of an array is apart, so the stored value is at hand.
// CHECK-NOT: OpLoad
// CHECK: OpIAdd %uint [[u]] %uint_100
// An element with an unknown index is not, nor is another buffer; and a barrier shows others' writes.
// CHECK: OpLoad
// CHECK: OpIAdd ... %uint_200
// CHECK: OpLoad
// CHECK: OpIAdd ... %uint_300
// CHECK: OpControlBarrier
// CHECK: OpLoad
// CHECK: OpIAdd ... %uint_400
// Coherent memory is read each time, and so is memory that a loop may be waiting on.
// CHECK: [[first]] = OpLoad
// CHECK: [[second]] = OpLoad
// CHECK: OpISub %uint [[first]] [[second]]
// CHECK: OpLoopMerge
// CHECK: OpLoad
// CHECK: OpIEqual
#version 450
layout(local_size_x = 8) in;
layout(binding = 0) buffer A { uint a[]; };
layout(binding = 1) buffer B { uint b[]; };
layout(binding = 2) coherent buffer C { uint c; };
layout(binding = 3) uniform U { uint u; };
shared uint s[16];

void main() {
    a[0] = u;
    barrier();
    a[1] = u * u;
    s[u] = u;
    s[u + 1u] = 0u;
    a[2] = s[u] + 100u;
    s[3] = 0u;
    a[3] = s[u] + 200u;
    b[4] = 0u;
    a[4] = a[3] + 300u;
    barrier();
    a[5] = s[u] + 400u;
    a[6] = c - c;
    while (a[6] == 0u) { }
}
