// The arm that runs returns, so what follows the `if` must go too.
// golden-check: --decide-ifs
// CHECK: OpFunction
// CHECK-NOT: OpStore
#version 450

layout(location = 0) in float x;
layout(location = 0) out float y;

void main()
{
    if (true)
        return;
    y = x;
}
