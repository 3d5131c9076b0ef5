// A loop that never repeats becomes a selection, or a switch where its break is too deep for that.
// golden-check: --dissolve-constructs
// CHECK: OpLabel
// CHECK-NOT: OpLoopMerge
// CHECK-NOT: OpSwitch
// CHECK: OpStore [[]] %uint_12
// CHECK-NOT: OpLoopMerge
// CHECK: OpSwitch %uint_0
// CHECK-NOT: OpLoopMerge
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint v[]; };
void main()
{
    do {
        if (v[0] == 1u) {
            v[1] = 11u;
            break;
        }
        v[1] = 12u;
    } while (false);

    do {
        if (v[0] > 1u) {
            if (v[1] > 1u)
                break;
            v[2] = 13u;
        }
        v[3] = 14u;
    } while (false);
}
