#version 450

#define WIDTH 64
#define RADIUS 4

layout(local_size_x = WIDTH) in;
layout(binding = 0, rgba16f) uniform readonly image2D source;
layout(binding = 1, rgba16f) uniform writeonly image2D target;

shared vec4 row[WIDTH + 2 * RADIUS];

float weight(int offset)
{
    const float sigma = RADIUS / 2.0;
    return exp(-float(offset * offset) / (2.0 * sigma * sigma));
}

void main()
{
    ivec2 size = imageSize(source);
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    int lane = int(gl_LocalInvocationID.x);
    for (int i = lane; i < row.length(); i += WIDTH)
        row[i] = imageLoad(source, ivec2(clamp(pixel.x - lane + i - RADIUS, 0, size.x - 1), pixel.y));
    barrier();

    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (int offset = -RADIUS; offset <= RADIUS; offset++) {
        sum += row[lane + RADIUS + offset] * weight(offset);
        total += weight(offset);
    }
    if (pixel.x < size.x)
        imageStore(target, pixel, sum / total);
}
