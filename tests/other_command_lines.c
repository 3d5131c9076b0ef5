/* other_command_lines.c: `sprig glslang`, `sprig dxc`, and the flags that place bindings. */
#include "tests/harness/harness.h"

/* "name=set.binding " for each resource of a module, in the order of the names. */
static const char *bindings_of(const char *command)
{
    return must_run("%s && sprig dis a.spv | awk '$3 == \"DescriptorSet\" { set[$2] = $4 } $3 == \"Binding\" "
                    "{ at[$2] = $4 }"
                    "END { for (name in at) print substr(name, 2) \"=\" set[name] \".\" at[name] }' | "
                    "LC_ALL=C sort | tr '\\n' ' '",
                    command);
}

static void write_shaders(void)
{
    write_scratch(
        "a.frag",
        "#version 450\nuniform sampler s; uniform texture2D t; layout(set = 1) uniform B { vec4 c; } b;\n"
        "layout(rgba8) uniform image2D i; buffer U { vec4 c; } u; out vec4 colour;\n"
        "void main() { colour = texture(sampler2D(t, s), b.c.xy) + imageLoad(i, ivec2(0)) + u.c; }\n");
    write_scratch(
        "a.hlsl",
        "struct C { float4 c; }; SamplerState s : register(s1); Texture2D t : register(t1, space2);\n"
        "ConstantBuffer<C> b : register(b1); RWTexture2D<float4> u : register(u1);\n"
        "float4 shade() : SV_Target { return t.Sample(s, b.c.xy) + u[uint2(0, 0)]; }\n");
}

/* The expected bindings of glslc's and glslang's flags are those that the two tools give. */
static const struct {
    const char *command, *bindings;
} placements[] = {
    { "sprig -fauto-bind-uniforms -fauto-map-locations a.frag", "b=1.0 i=0.2 s=0.0 t=0.1 u=0.3 " },
    { "sprig -fauto-bind-uniforms -fauto-map-locations -fsampler-binding-base 10 -ftexture-binding-base frag "
      "20"
      " -fubo-binding-base vert 30 -fimage-binding-base 40 -fssbo-binding-base 50 a.frag",
      "b=1.0 i=0.40 s=0.10 t=0.20 u=0.50 " },
    { "sprig glslang -V --quiet --amb --aml --ssb 10 --sub 20 1 30 0 --stb frag 40 a.frag -o a.spv",
      "b=1.20 i=0.0 s=0.10 t=0.40 u=0.1 " },
    { "sprig -fshader-stage=frag -fentry-point=shade -fhlsl-iomap -fsampler-binding-base 10 "
      "-ftexture-binding-base 20"
      " -fcbuffer-binding-base 30 -fuav-binding-base 40 a.hlsl",
      "b=0.31 s=0.11 t=2.21 u=0.41 " },
    { "sprig -fshader-stage=frag -fentry-point=shade -fresource-set-binding frag s1 3 4 b1 5 6 a.hlsl",
      "b=5.6 s=3.4 t=2.1 u=0.1 " },
    { "sprig dxc -spirv -T ps_6_0 -E shade -fvk-s-shift 10 0 -fvk-t-shift 20 0 -fvk-b-shift 30 all "
      "-fvk-u-shift 40 0 a.hlsl -Fo a.spv",
      "b=0.31 s=0.11 t=2.1 u=0.41 " },
};

TEST_EACH(flags_place_bindings, COUNT_OF(placements))
{
    write_shaders();
    ck_assert_str_eq(bindings_of(placements[index].command), placements[index].bindings);
}

TEST(glslang_names_its_output_after_the_stage)
{
    must_run("cp \"$ROOT\"/testdata/demo/* .");
    ck_assert_str_eq(must_run("sprig glslang -V lighting.frag --depfile a.d"), "lighting.frag\n");
    ck_assert_str_eq(read_scratch("a.d").data, "frag.spv: lighting.frag brdf.h\n");
    must_run("sprig lighting.frag && cmp a.spv frag.spv");
    ck_assert_str_eq(
        must_run(
            "sprig glslang --quiet --stdin -S comp --target-env vulkan1.1 --target-env spirv1.4 <blur.comp"),
        "");
    assert_contains(must_run("sprig dis comp.spv"), "Version: 1.4");
}

TEST(glslang_takes_its_own_flags)
{
    write_shaders();
    must_run("cp a.hlsl a.txt && cp \"$ROOT\"/testdata/demo/tint.frag .");
    assert_contains(must_run("sprig glslang -V -D -S frag -e shade -DX=1 a.txt -o - | sprig dis"),
                    "\"shade\"");
    assert_contains(must_run("sprig glslang -V -e other --source-entrypoint main tint.frag -o - | sprig dis"),
                    "%main \"other\"");
    assert_contains(must_run("sprig glslang -V -Os tint.frag -o - | sprig dis"), "OpName %colour");
    assert_lacks(must_run("sprig glslang -V -g0 tint.frag -o - | sprig dis"), "OpName");
    assert_contains(must_run("sprig glslang -G tint.frag -o - | sprig dis"), "OriginLowerLeft");
    assert_contains(must_run("sprig glslang -V -gVS tint.frag -o - | sprig dis"), "vec4 dim(vec4 value");
    assert_contains(must_run("sprig glslang -V --vn tint tint.frag -o -"),
                    "const uint32_t tint[] = {\n    0x07230203,");
    assert_contains(must_run("sprig glslang -V -x tint.frag -o -"), "0x07230203,0x00010000,");
}

TEST(dxc_writes_module_header_and_listing_at_once)
{
    write_shaders();
    write_scratch("a.c", "#include \"a.h\"\n#include <stdio.h>\nint main(void) { fwrite(g_shade, sizeof "
                         "g_shade, 1, stdout); }");
    must_run("sprig dxc -spirv -Tps_6_6 -Eshade a.hlsl -Fo a.spv -Fh a.h -Fc a.txt -MD && cc a.c && ./a.out "
             "| cmp - a.spv");
    must_run("sprig dis a.spv | cmp - a.txt && sprig dxc -spirv -T ps_6_6 -E shade a.hlsl | cmp - a.txt");
    ck_assert_str_eq(read_scratch("a.spv.d").data, "a.spv: a.hlsl\n");
}

TEST(dxc_flags_reach_the_module)
{
    static const struct {
        const char *flags, *part;
    } effects[] = {
        { "", "1 Offset 16" },
        { "", "RowMajor" },
        { "-Zpr", "ColMajor" },
        { "-fvk-use-scalar-layout", "1 Offset 4" },
        { "-enable-16bit-types", "OpTypeFloat 16" },
        { "-fvk-invert-y", "OpFNegate" },
        { "-fspv-reflect", "\"SV_Position\"" },
        { "-fspv-target-env=vulkan1.1spirv1.4", "Version: 1.4" },
        { "-fspv-entrypoint-name=other", "\"other\"" },
        { "-fspv-preserve-bindings", "Binding 7" },
        { "-fspv-preserve-interface", "Location 0" },
        { "-O0", "OpFunctionCall" },
        { "-Zi", "OpLine" },
        { "-fspv-debug=vulkan-with-source", "DebugSource" },
        { "-D SCALE -HV 2018", "%float_2019" },
    };
    write_scratch(
        "a.hlsl",
        "#ifndef SCALE\n#define SCALE 0\n#endif\n"
        "cbuffer C { float f; float4x4 m; half h; }; Texture2D unused : register(t7);\n"
        "float4 main(float idle : IDLE) : SV_Position { return m[1] * h * (SCALE + __HLSL_VERSION); }\n");
    for (size_t i = 0; i < COUNT_OF(effects); i++)
        assert_contains(must_run("sprig dxc -spirv -T vs_6_2 %s a.hlsl", effects[i].flags), effects[i].part);
    must_run("sprig dxc -spirv -T vs_6_2 -fspv-reflect -fspv-extension=SPV_GOOGLE_hlsl_functionality1 "
             "-fspv-extension=SPV_GOOGLE_decorate_string -fspv-extension=SPV_GOOGLE_user_type a.hlsl");
    assert_contains(run_shell("sprig dxc -spirv -T vs_6_2 -fspv-reflect -fspv-extension=KHR a.hlsl").errors,
                    "needs SPV_GOOGLE_");
}

TEST(spirv_opt_names_run_the_passes_that_do_their_work)
{
    must_run("sprig \"$ROOT\"/testdata/demo/lighting.frag -o in.spv && sprig opt in.spv -o pruned.spv");
    must_run("sprig opt --ssa-rewrite in.spv -o own.spv && ! cmp -s own.spv pruned.spv");
    must_run("sprig opt --eliminate-local-multi-store in.spv -o theirs.spv && cmp own.spv theirs.spv");
}

TEST(glslang_announces_standard_input_by_name)
{
    ck_assert_str_eq(must_run("sprig glslang -V --stdin -S frag <\"$ROOT\"/testdata/demo/tint.frag"),
                     "stdin\n");
}
