#version 450
#extension GL_GOOGLE_include_directive : require
#include "brdf.h"

struct Light {
    vec3 position;
    float range;
    vec3 colour;
};

layout(constant_id = 0) const bool CUTS_OUT = false;
layout(set = 0, binding = 0) uniform Scene {
    vec3 eye;
    int light_count;
    Light lights[16];
} scene;
layout(set = 1, binding = 0) uniform sampler2D albedo_map;
layout(set = 1, binding = 1) uniform sampler2D material_map;

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 0) out vec4 colour;

void main()
{
    vec4 albedo = texture(albedo_map, uv);
    vec2 material = texture(material_map, uv).gb;
    if (CUTS_OUT && albedo.a < 0.5)
        discard;
    Surface surface = Surface(albedo.rgb, normalize(normal), material.x, material.y);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < scene.light_count; i++) {
        vec3 offset = scene.lights[i].position - position;
        float falloff = square(clamp(1.0 - length(offset) / scene.lights[i].range, 0.0, 1.0));
        sum += reflectance(surface, normalize(offset), normalize(scene.eye - position)) * scene.lights[i].colour * falloff;
    }
    colour = vec4(sum / (sum + 1.0), albedo.a);
}
