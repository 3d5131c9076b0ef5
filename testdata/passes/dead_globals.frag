// Outputs and inputs that turn on sample shading stay; all else that is unused goes.
// golden-check: --eliminate-dead-code-aggressive
// CHECK-NOT: SpecId
// CHECK-NOT: Binding
// CHECK-NOT: %unread = OpVariable
// CHECK: %per_sample = OpVariable
// CHECK-NOT: %unread = OpVariable
// CHECK: %unwritten = OpVariable
#version 450
layout(constant_id = 0) const float LIMIT = 1.0;
layout(binding = 0) uniform sampler2D picture;
layout(location = 0) in vec2 unread;
layout(location = 1) sample in vec2 per_sample;
layout(location = 0) out vec4 unwritten;

void main()
{
    vec4 unused = texture(picture, unread + per_sample * LIMIT);
}
