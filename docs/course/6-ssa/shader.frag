#version 450

layout(location = 0) in float x;
layout(location = 0) out float y;

void main()
{
    float scale = 2.0;
    float sum = 0.0;
    for (float t = 0.0; t < x; t += 1.0) {
        if (t > 3.0)
            sum += t * scale;
    }
    y = sum;
}
