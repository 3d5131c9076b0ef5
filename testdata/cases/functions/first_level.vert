// flags: -fnan-clamp
// golden-check: -fnan-clamp
// Without derivatives, sampling takes the first level.
#version 450
layout(binding = 0) uniform sampler2D heights;
layout(location = 0) in vec2 at;

void main() {
    gl_Position = max(texture(heights, at), 0.0);
    // CHECK: OpImageSampleExplicitLod ... Lod %float_0
    // CHECK: OpExtInst ... NMax
}
