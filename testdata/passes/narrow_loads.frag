// Two colours of a large block are loaded by themselves. A matrix of which half is used is loaded whole.
// golden-check: --target-env=vulkan1.2 --convert-local-access-chains --ssa-rewrite --simplify-instructions --reduce-load-size
// CHECK-NOT: OpLoad %Scene
// CHECK: OpLoad %v4float
// CHECK: OpLoad %v4float
// CHECK: OpLoad %mat4v4float
// CHECK-NOT: OpLoad
#version 450
struct Scene { vec4 colours[16]; };
layout(binding = 0) uniform U { Scene scene; mat4 view; };
layout(location = 0) out vec4 colour;

void main() {
    Scene copy = scene;
    mat4 matrix = view;
    colour = copy.colours[3] + copy.colours[9] + matrix[0] + matrix[2];
}
