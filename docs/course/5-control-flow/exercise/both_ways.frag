// golden-check: --decide-ifs
// CHECK: OpFunction
// CHECK-NOT: OpSelectionMerge
// CHECK: OpStore %y %float_1
// CHECK-NOT: %float_2
// CHECK-NOT: %float_3
// CHECK: OpFOrdGreaterThan
// CHECK-NEXT: OpSelectionMerge
// CHECK: OpStore %y %float_4
#version 450

layout(location = 0) in float x;
layout(location = 0) out float y;

void main()
{
    if (true)
        y = 1.0;
    else
        y = 2.0;
    if (false)
        y = 3.0;
    if (x > 0.0)
        y = 4.0;
}
