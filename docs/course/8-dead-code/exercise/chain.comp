// A whole chain goes. An atomic stays, though nothing uses its result.
// golden-check: --ssa-rewrite --remove-unused-values
// CHECK: OpFunction
// CHECK-NOT: OpLoad
// CHECK-NOT: OpIMul
// CHECK: OpAtomicIAdd
// CHECK-NOT: OpISub
#version 450

layout(binding = 0) buffer Data { int a, counter; };

void main()
{
    int square = a * a;
    int unused = atomicAdd(counter, 1) - square;
}
