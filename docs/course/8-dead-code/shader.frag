#version 450

layout(location = 0) in float x;
layout(location = 0) out float y;

void main()
{
    float wasted = 1.0;
    float sum = 0.0;
    for (float t = 0.0; t < x; t += 1.0) {
        wasted *= x;
        if (t > 2.0)
            wasted = sin(wasted);
        sum += t;
    }
    y = sum;
}
