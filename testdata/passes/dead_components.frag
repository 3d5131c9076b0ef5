// The fourth component goes round the loop and is never read. The second is read through the swizzle.
// golden-check: --convert-local-access-chains --ssa-rewrite --vector-dce --eliminate-dead-code
// CHECK-NOT: Sin
// CHECK: Cos
// CHECK-NOT: Sin
// CHECK-NOT: Tan
#version 450
layout(location = 0) in vec4 v;
layout(location = 0) out vec3 colour;

void main() {
    vec4 sum = vec4(v.xyz, sin(v.x));
    for (float t = 0.0; t < v.w; t++) {
        sum.y = cos(t);
        sum.w = tan(t);
        sum = sum * v + 1.0;
    }
    colour = sum.zyx;
}
