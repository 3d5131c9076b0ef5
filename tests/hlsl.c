/* hlsl.c: the bindings and offsets that HLSL's resources get, which an application must be able to predict.
 */
#include "tests/harness/harness.h"

/* "name:set.binding" for each resource, in the order of the alphabet. Compilers name constant buffers
 * differently, so those are all "block". */
static const char *bindings_of(const char *module)
{
    return must_run(
        "sprig dis %s | awk '$3 == \"Binding\" { binding[$2] = $4 } $3 == \"DescriptorSet\" { set[$2] = $4 }"
        " END { for (id in binding) print id \":\" set[id] \".\" binding[id] }'"
        " | sed -E 's/^%%//; s/_[0-9]+:/:/; s/^([_A-Z]|set0)[^:]*/block/' | LC_ALL=C sort | tr '\\n' ' '",
        module);
}

static const char resources[] =
    "SamplerState near : register(s1); SamplerState far;\n"
    "Texture2D spaced : register(t2, space1); Texture2D plain; float4 loose;\n"
    "Texture2D row[3] : register(t4); [[vk::binding(7, 2)]] Texture2D fixed;\n"
    "Buffer<float4> texels : register(t9); RWBuffer<float4> written : register(u8);\n"
    "StructuredBuffer<float4> listed : register(t12); RWStructuredBuffer<float4> counted;\n"
    "AppendStructuredBuffer<float4> grown; ByteAddressBuffer raw;\n"
    "cbuffer Constants : register(b5) { float4 c; };\n"
    "float4 main() : SV_Target {\n"
    "    grown.Append(c); written[0] = listed[0]; counted[counted.IncrementCounter()] = texels[0];\n"
    "    return spaced.Sample(near, 0) + plain.Sample(far, 0) + row[1].Sample(near, 0) +\n"
    "           fixed.Sample(near, 0) + raw.Load(0) + loose;\n"
    "}\n";

TEST(binds_as_dxc_does)
{
    write_scratch("a.hlsl", resources);
    must_run("sprig -fshader-stage=frag a.hlsl -o a.spv");
    ck_assert_str_eq(
        bindings_of("a.spv"),
        "block:0.3 block:0.5 counted:0.6 counted_count:0.13 far:0.0 fixed:2.7 grown:0.7 grown_count:0.10 "
        "listed:0.12 near:0.1 plain:0.2 raw:0.11 row:0.4 spaced:1.2 texels:0.9 written:0.8 ");
    must_run("sprig dxc -spirv -T ps_6_0 -O0 -fvk-t-shift 20 0 -fvk-s-shift 40 all a.hlsl -Fo a.spv");
    const char *shifted = bindings_of("a.spv");
    assert_contains(shifted, "near:0.41 ");
    assert_contains(shifted, "row:0.24 spaced:1.2 ");
}

#define BASES                                                                                                \
    "-fsampler-binding-base 100 -ftexture-binding-base 200 -fimage-binding-base 300 -fubo-binding-base 400 " \
    "-fssbo-binding-base 500 -fuav-binding-base 600"

static const char *const glslc_flags[] = {
    "",
    BASES,
    "-fhlsl-iomap " BASES,
    "-ftexture-binding-base frag 10 -fcbuffer-binding-base vert 20",
    "-fresource-set-binding t2 3 4 u8 5 6 -fhlsl-iomap",
};

TEST_EACH(binds_as_glslc_does, COUNT_OF(glslc_flags))
{
    write_scratch("a.hlsl", resources);
    const char *flags = FORMAT("a.hlsl -fshader-stage=frag %s -fauto-bind-uniforms", glslc_flags[index]);
    if (run_shell("glslc -x hlsl -fshader-stage=frag a.hlsl -o theirs.spv").status)
        skip_test("there is no glslc that compiles HLSL");
    must_run("glslc -fshader-stage=frag %s -o theirs.spv", flags);
    must_run("sprig -fshader-stage=frag %s -o ours.spv", flags);
    ck_assert_str_eq(bindings_of("ours.spv"), bindings_of("theirs.spv"));
}

/* The offsets of the example in DXC's manual, under each of its layouts. */
static const struct {
    const char *flag, *buffer, *offsets;
} layouts[] = {
    { "", "ConstantBuffer", "0 4 16 32 80 112 160 " },
    { "", "StructuredBuffer", "0 4 16 32 64 96 112 " },
    { "-fvk-use-dx-layout", "ConstantBuffer", "0 4 16 32 80 112 160 " },
    { "-fvk-use-dx-layout", "StructuredBuffer", "0 4 16 28 52 76 88 " },
    { "-fvk-use-gl-layout", "ConstantBuffer", "0 16 32 48 96 128 176 " },
    { "-fvk-use-gl-layout", "StructuredBuffer", "0 16 32 48 80 112 128 " },
    { "-fvk-use-scalar-layout", "ConstantBuffer", "0 4 16 28 52 76 88 " },
};

static const char *offsets_of(const char *flags, const char *type)
{
    return must_run("sprig dxc -spirv -T ps_6_0 -O0 %s a.hlsl -Fo a.spv && sprig dis a.spv |"
                    " awk '$2 == \"%%%s\" && $4 == \"Offset\" { printf \"%%s \", $5 }'",
                    flags, type);
}

TEST_EACH(lays_out_as_dxc_does, COUNT_OF(layouts))
{
    write_scratch(
        "a.hlsl",
        FORMAT(
            "struct S { float3 f; };\n"
            "struct T { float a; float3 b; S c; float2x3 d; row_major float2x3 e; int f[3]; float2 g[2]; };\n"
            "%s<T> t; void main() {}",
            layouts[index].buffer));
    ck_assert_str_eq(offsets_of(layouts[index].flag, "T"), layouts[index].offsets);
}

TEST(places_members_where_they_ask)
{
    write_scratch("a.hlsl", "cbuffer C { float2 a : packoffset(c2.z); float b : packoffset(c0.y); "
                            "[[vk::offset(64)]] float c; };\n"
                            "float x : register(c10); float y; float z : register(c1); void main() {}");
    ck_assert_str_eq(offsets_of("", "C"), "40 4 64 ");
    ck_assert_str_eq(offsets_of("", "_Globals"), "160 164 16 ");
}

TEST(orders_matrices_by_qualifier_typedef_and_pragma)
{
    const char *text = disassemble(compile_text(
        "a.hlsl",
        "typedef column_major float2x2 Columns;\n"
        "cbuffer C { float2x2 a;\n#pragma pack_matrix(row_major)\n"
        "float2x2 b; Columns c; column_major float2x2 d; float2x2 e;\n#pragma pack_matrix(column_major)\n};\n"
        "_Pragma(\"pack_matrix(row_major)\") StructuredBuffer<float2x2> f; void main() {}",
        "-fshader-stage=frag"));
    assert_contains(text, " 0 RowMajor");
    assert_contains(text, " 1 ColMajor");
    assert_contains(text, " 2 RowMajor");
    assert_contains(text, " 3 RowMajor");
    assert_contains(text, " 4 ColMajor");
    assert_contains(text, " 0 ColMajor");
}

TEST(ties_a_counter_to_its_buffer_only_while_it_is_used)
{
    const char *source = "AppendStructuredBuffer<int> a; [numthreads(1, 1, 1)] void main() { uint n, s;\n"
                         "a.GetDimensions(n, s); if (USED) a.Append(n); }";
    const char *flags = "-fshader-stage=comp -fhlsl-functionality1 -O";
    assert_contains(disassemble(compile_text("a.hlsl", source, FORMAT("%s -DUSED=1", flags))),
                    "CounterBuffer");
    const char *kept = "AppendStructuredBuffer<int> a; uint main() : SV_Target { uint n, s; "
                       "a.GetDimensions(n, s); return n; }";
    const char *text =
        disassemble(compile_text("a.hlsl", kept, "-fshader-stage=frag -fhlsl-functionality1 -O"));
    assert_lacks(text, "CounterBuffer");
    ck_assert_uint_eq(count_occurrences(text, " Binding "), 1);
}

TEST(keeps_the_resources_of_a_struct_together)
{
    write_scratch("a.hlsl",
                  "struct S { Texture2D a[3]; SamplerState b; };\n"
                  "Texture2D fixed : register(t2); S s; Texture2D row[2]; Texture2D last; void main() {}");
    must_run("sprig -fshader-stage=frag a.hlsl -o a.spv");
    ck_assert_str_eq(bindings_of("a.spv"), "fixed:0.2 last:0.7 row:0.0 s_a:0.3 s_b:0.6 ");
}

TEST(keeps_a_combined_pair_together_through_a_function)
{
    const char *text =
        disassemble(compile_text("a.hlsl",
                                 "[[vk::combinedImageSampler]] Texture2D t : register(t3);\n"
                                 "[[vk::combinedImageSampler]] SamplerState s : register(s3);\n"
                                 "float4 look(Texture2D a, SamplerState b) { return a.Sample(b, 0); }\n"
                                 "float4 main() : SV_Target { return look(t, s); }",
                                 "-fshader-stage=frag"));
    ck_assert_uint_eq(count_occurrences(text, " Binding 3"), 1);
    assert_lacks(text, "OpSampledImage");
}

TEST(takes_the_only_marked_shader_as_the_entry_point)
{
    const char *source =
        "[shader(\"pixel\")] void shade() {}\n#ifdef TWO\n[shader(\"vertex\")] void place() {}\n#endif\n";
    write_scratch("a.hlsl", source);
    assert_contains(must_run("sprig a.hlsl -S -o -"), "OpEntryPoint Fragment");
    const char *errors = must_run("! sprig a.hlsl -DTWO -o a.spv 2>&1");
    assert_contains(errors, "'shade' is one");
    assert_contains(errors, "'place' is one");
}

TEST(indexes_a_texture_by_unsigned_numbers)
{
    const char *source = "Texture2D t; float4 main(float2 at : AT) : SV_Target { return t[at]; }";
    assert_contains(disassemble(compile_text("a.hlsl", source, "-fshader-stage=frag")), "OpConvertFToU");
}
