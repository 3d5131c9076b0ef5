#version 450
#define TWICE(value) ((value) * 2.0)

layout(location = 0) out float y;

void main()
{
    int a = 0x1F, b = 017; /* no token */
    y = TWICE(1.5e1) + float(a+++b);
}
