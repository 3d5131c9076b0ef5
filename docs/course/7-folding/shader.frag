#version 450

layout(location = 0) in float x;
layout(location = 0) out float y;

void main()
{
    float gain = 2.0;
    int index = int(x) + 3 + 4;
    precise float exact = x + 0.0;
    y = (x + 0.0) * (gain - 1.0) + float(index) + exact;
}
