// golden-check:
// CHECK: FAbs
// CHECK: FClamp ... %float_0 %float_1
#version 450

layout(location = 0) in float x;
layout(location = 0) out float y;

void main()
{
    y = clamp(
        abs(x,),
        0.0,
        1.0,
    );
}
