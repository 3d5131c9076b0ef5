// Harmless arms become a select. A load that may be out of bounds, a division and DontFlatten keep theirs.
// golden-check: --convert-local-access-chains --ssa-rewrite --if-conversion
// CHECK: OpLabel
// CHECK-NOT: OpSelectionMerge
// CHECK: OpCompositeConstruct %v2bool
// CHECK-NEXT: OpSelect %v2uint
// CHECK: OpSelectionMerge [[]] None
// CHECK: OpLoad
// CHECK: OpSelectionMerge [[]] None
// CHECK: OpUDiv
// CHECK: OpSelectionMerge [[]] DontFlatten
// CHECK-NOT: OpSelect
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint v[]; };

void main()
{
    uint x = v[0];
    uvec2 pair = uvec2(x);
    if (x > 1u)
        pair = pair + pair;
    if (x < 100u)
        x = v[x];
    if (x != 0u)
        x = 100u / x;
    [[dont_flatten]] if (x == 3u)
        x = 4u;
    v[0] = x + pair.y;
}
