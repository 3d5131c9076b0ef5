// flags:
// One function is given images of two formats, which are two types in SPIR-V.
#version 450
layout(local_size_x = 1) in;
layout(binding = 0, rgba8) uniform image2D bytes;
layout(binding = 1, rgba32f) uniform image2D floats[2];

void invert(image2D image, ivec2 at) {
    imageStore(image, at, 1.0 - imageLoad(image, at));
}

void main() {
    invert(bytes, ivec2(0));
    invert(floats[1], ivec2(gl_WorkGroupID));
}
