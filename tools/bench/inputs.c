/* inputs.c: the large shader, the batch of small ones, and their golden tests. */
#include "tools/bench/bench.h"

enum { LARGE_FUNCTION_COUNT = 200 };

static void write_file(Bench *bench, const char *path, Bytes bytes)
{
    int error = system_write_file(bench->arena, path, bytes);
    if (error)
        fail(path, strerror(error));
}

/* Many materials, each with a loop, branches and calls, in the words that brdf.h makes common. */
static void add_materials(Text *text)
{
    text_add(text, "#include \"brdf.h\"\n");
    for (int i = 0; i < LARGE_FUNCTION_COUNT; i++) {
        text_format(text,
                    "vec3 material%d(vec3 at, int octaves)\n{\n"
                    "    vec3 sum = at * %d.5;\n"
                    "    float weights[3] = { at.x, at.y + %d.0, 0.25 };\n"
                    "    for (int octave = 0; octave < octaves; octave++) {\n"
                    "        sum += sin(sum.yzx * float(octave + %d)) * weights[octave %% 3];\n"
                    "        if (dot(sum, at) > %d.0)\n"
                    "            break;\n"
                    "    }\n"
                    "    if (sum.z < square(at.x))\n"
                    "        return fresnel(sum.x, at);\n"
                    "    return mix(sum, at, visibility(sum.y, 0.%d));\n}\n",
                    i, i % 7, i % 11, i % 5, i, i);
    }
    text_add(text, "vec3 shade(vec3 at, int octaves)\n{\n");
    for (int i = 0; i < LARGE_FUNCTION_COUNT; i++)
        text_format(text, "    at += material%d(at, octaves);\n", i);
    text_add(text, "    return at;\n}\n");
}

static void write_large_shaders(Bench *bench)
{
    Text glsl = { .arena = bench->arena };
    text_add(&glsl, "#version 450\n#extension GL_GOOGLE_include_directive : require\n");
    add_materials(&glsl);
    text_add(&glsl, "layout(location = 0) in vec4 at;\nlayout(location = 0) out vec3 colour;\n"
                    "void main() { colour = shade(at.xyz, int(at.w)); }\n");
    write_file(bench, "large.frag", bytes_of_text(&glsl));

    Text hlsl = { .arena = bench->arena };
    text_add(&hlsl, "#ifndef __HLSL_VERSION\n#define __HLSL_VERSION 2016\n#endif\n");
    add_materials(&hlsl);
    text_add(&hlsl, "float3 main(float4 at : POSITION) : SV_Target { return shade(at.xyz, int(at.w)); }\n");
    write_file(bench, "large.frag.hlsl", bytes_of_text(&hlsl));
}

static void write_batch(Bench *bench)
{
    static const char *const shaders[] = { "lighting.frag", "skinning.vert", "blur.comp", "tint.frag" };
    Text names = { .arena = bench->arena };
    Text jobs = { .arena = bench->arena };
    for (size_t i = 0; i < BATCH_SIZE; i++) {
        const char *shader = shaders[i % COUNT_OF(shaders)];
        Bytes text;
        if (system_read_file(bench->arena, shader, &text))
            fail(shader, "cannot be read");
        const char *name = arena_format(bench->arena, "batch%zu_%s", i, shader);
        write_file(bench, name, bytes_of(arena_format(bench->arena, "// golden: -O\n%s", text.data)));
        text_format(&names, "%s\n", name);
        text_format(&jobs, "%s -o %s.spv\n", name, name);
    }
    write_file(bench, "batch", bytes_of_text(&names));
    write_file(bench, "jobs", bytes_of_text(&jobs));
}

void write_inputs(Bench *bench)
{
    write_large_shaders(bench);
    write_batch(bench);
}
