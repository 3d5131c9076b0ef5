// `again` must now be the loaded value, and `negative`, whose instruction has gone, optimized out.
// golden-check debug: -gV --ssa-rewrite --cancel-negations
// golden-check plain: --ssa-rewrite --cancel-negations
// CHECK-NOT: OpFNegate
// CHECK: [[input]] = OpLoad
// CHECK-NOT: OpFNegate
// CHECK debug: DebugValue [[]] %float_undef
// CHECK debug: DebugValue [[]] [[input]]
// CHECK: OpStore %y [[input]]
#version 450

layout(location = 0) in float x;
layout(location = 0) out float y;

void main()
{
    float negative = -x;
    float again = -negative;
    y = again;
}
