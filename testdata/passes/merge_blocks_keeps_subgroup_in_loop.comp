// Invocations that break in different iterations must not run the sum together.
// golden-check: --target-env=vulkan1.1 -O
// CHECK: OpLoopMerge [[merge]]
// CHECK: OpGroupNonUniformIAdd
// CHECK: [[merge]] = OpLabel
#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 8) in;
layout(binding = 0) buffer Data { uint v[]; };

void main()
{
    uint key = v[gl_LocalInvocationIndex];
    for (uint turn = 0u;; turn++) {
        if (key == turn) {
            v[key] = subgroupAdd(1u);
            break;
        }
    }
}
