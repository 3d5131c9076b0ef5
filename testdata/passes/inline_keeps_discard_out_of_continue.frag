// The back edge must stay reachable, so the call in the loop's step remains. The one in its body goes.
// golden-check: --inline-entry-points-exhaustive
// CHECK: OpLoopMerge [[]] [[step]]
// CHECK-NOT: OpFunctionCall
// CHECK: [[step]] = OpLabel
// CHECK: OpFunctionCall
#version 450
layout(location = 0) flat in int count;

int advance(int i)
{
    if (i == 5)
        discard;
    return i + 1;
}

void main()
{
    for (int i = 0; i < count; i = advance(i))
        i = advance(i);
}
