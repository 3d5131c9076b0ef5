#version 450

layout(set = 0, binding = 0) uniform Camera { mat4 view_projection; } camera;
layout(set = 0, binding = 1) readonly buffer Skeleton { mat4 bones[]; };
layout(push_constant) uniform Object { mat4 model; uint first_bone; } object;

layout(location = 0) in vec3 in_position;
layout(location = 1) in vec3 in_normal;
layout(location = 2) in vec2 in_uv;
layout(location = 3) in uvec4 joints;
layout(location = 4) in vec4 weights;

layout(location = 0) out vec3 position;
layout(location = 1) out vec3 normal;
layout(location = 2) out vec2 uv;

mat4 weighted_bone(int i)
{
    return bones[object.first_bone + joints[i]] * weights[i];
}

void main()
{
    mat4 skin = object.model * (weighted_bone(0) + weighted_bone(1) + weighted_bone(2) + weighted_bone(3));
    position = (skin * vec4(in_position, 1.0)).xyz;
    normal = mat3(skin) * in_normal;
    uv = in_uv;
    gl_Position = camera.view_projection * vec4(position, 1.0);
}
