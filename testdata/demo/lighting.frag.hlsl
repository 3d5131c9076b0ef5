#ifndef __HLSL_VERSION
#define __HLSL_VERSION 2016
#endif
#include "brdf.h"

struct Light {
    float3 position;
    float range;
    float3 colour;
};

cbuffer Scene : register(b0) {
    float3 eye;
    int light_count;
    Light lights[16];
};
Texture2D albedo_map : register(t0, space1);
Texture2D material_map : register(t1, space1);
SamplerState trilinear : register(s2, space1);

struct Pixel {
    float3 position : POSITION;
    float3 normal : NORMAL;
    float2 uv : TEXCOORD0;
};

float4 main(Pixel pixel) : SV_Target
{
    float4 albedo = albedo_map.Sample(trilinear, pixel.uv);
    float2 material = material_map.Sample(trilinear, pixel.uv).gb;
    Surface surface = { albedo.rgb, normalize(pixel.normal), material.x, material.y };
    float3 sum = 0;
    for (int i = 0; i < light_count; i++) {
        float3 offset = lights[i].position - pixel.position;
        float falloff = square(saturate(1 - length(offset) / lights[i].range));
        sum += reflectance(surface, normalize(offset), normalize(eye - pixel.position)) * lights[i].colour * falloff;
    }
    return float4(sum / (sum + 1), albedo.a);
}
