// flags: --target-env=vulkan1.2
// validate: --scalar-block-layout
// References that point at each other, before and after their definition, and arithmetic on them.
#version 460
#extension GL_EXT_ray_tracing : require
#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
layout(buffer_reference) buffer Node;
layout(buffer_reference, scalar, buffer_reference_align = 4) readonly buffer Vertex { vec3 position; };
layout(buffer_reference, std430) buffer Node { Node next; Vertex vertices; uint material; };
layout(shaderRecordEXT) buffer Record { uint64_t root; };
layout(binding = 0) uniform sampler2D materials[];
layout(location = 0) rayPayloadInEXT vec3 colour;
hitAttributeEXT vec2 barycentrics;

void main() {
    Node node = Node(root);
    for (int i = 0; i < gl_InstanceCustomIndexEXT && uint64_t(node.next) != 0; i++)
        node = node.next;
    vec3 world = vec4(node.vertices[gl_PrimitiveID].position, 1) * gl_ObjectToWorld3x4EXT;
    colour = world * gl_HitTEXT + textureLod(materials[nonuniformEXT(node.material)], barycentrics, 0).rgb;
}
