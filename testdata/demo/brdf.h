// Microfacet lighting, in the part of GLSL and HLSL that a few macros make common.
#pragma once

#ifdef __HLSL_VERSION
#define vec3 float3
#define mix lerp
#define CONSTANT static const
#else
#define CONSTANT const
#endif

CONSTANT float PI = 3.14159265;

struct Surface {
    vec3 albedo;
    vec3 normal;
    float roughness;
    float metalness;
};

float square(float x)
{
    return x * x;
}

float distribution(float cosine, float roughness)
{
    float alpha2 = square(square(roughness));
    return alpha2 / (PI * square(square(cosine) * (alpha2 - 1.0) + 1.0));
}

float visibility(float cosine, float roughness)
{
    float k = square(roughness + 1.0) / 8.0;
    return 0.5 / (cosine * (1.0 - k) + k);
}

vec3 fresnel(float cosine, vec3 at_normal)
{
    return at_normal + (1.0 - at_normal) * pow(1.0 - cosine, 5.0);
}

vec3 reflectance(Surface surface, vec3 to_light, vec3 to_eye)
{
    float lit = dot(surface.normal, to_light);
    if (lit <= 0.0)
        return vec3(0.0, 0.0, 0.0);
    vec3 halfway = normalize(to_light + to_eye);
    vec3 mirrored = fresnel(max(dot(halfway, to_eye), 0.0),
                            mix(vec3(0.04, 0.04, 0.04), surface.albedo, surface.metalness));
    float specular = distribution(max(dot(surface.normal, halfway), 0.0), surface.roughness) *
                     visibility(lit, surface.roughness) *
                     visibility(abs(dot(surface.normal, to_eye)), surface.roughness);
    vec3 diffuse = (1.0 - mirrored) * (1.0 - surface.metalness) * surface.albedo / PI;
    return (diffuse + mirrored * specular) * lit;
}
