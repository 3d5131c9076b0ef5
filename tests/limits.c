/* limits.c: what is large but within docs/limits.md compiles, and what is past a limit is refused by name. */
#include "tests/harness/harness.h"

/* A shader is `before`, then `first` many times, `middle`, `last` as many times, and `after`.
 * In the repeated parts, each %u is the number of the repeat, %n that number plus one, and %% a percent sign.
 */
typedef struct Shape {
    const char *name;
    uint32_t count;
    const char *before, *first, *middle, *last, *after;
    const char *refusal; /* null if it must compile */
} Shape;

enum { LARGEST_TO_VALIDATE = 8000 }; /* words: spirv-val is slow on many blocks */

#define MAIN "MAIN {\n"

/* clang-format off */
static const Shape SHAPES[] = {
    { "long sum", 100000, MAIN "v[0] = v[1]", " + v[2]", ";", "", "}" },
    { "else if", 500, MAIN, "if (v[0] == %u) v[1] = %n; else ", "v[2] = 1;", "", "}" },
    { "table", 60000, "CONSTANT int table[] = { 0", ", %u", "};" MAIN "v[0] = table[v[1]];", "", "}" },
    { "doubling calls", 30, "void f0() { v[0] += v[1]; }\n", "void f%n() { f%u(); f%u(); }\n", MAIN "f30();", "", "}" },
    { "chain of calls", 2000, "void f0() { v[0] = 1; }\n", "void f%n() { f%u(); }\n", MAIN "f2000();", "", "}" },
    { "calls in one block", 5000, "void f(int i) { v[i] += v[0]; }\n" MAIN, "f(%u);", "", "", "}" },
    { "deep parentheses", 200, MAIN "v[0] = ", "(", "v[1]", " + 1)", ";}" },
    { "deep blocks", 100, MAIN, "if (v[%u] > 0) {", "v[0] = 1;", "}", "}" },

    { "parentheses", 100000, MAIN "v[0] = ", "(", "v[1]", ")", ";}", "nested" },
    { "negations", 100000, MAIN "v[0] = ", "- ", "v[1]", "", ";}", "nested" },
    { "assignments", 100000, MAIN, "v[0] = ", "1", "", ";}", "nested" },
    { "conditionals", 100000, MAIN "v[0] = ", "v[1] > 0 ? 1 : ", "2", "", ";}", "nested" },
    { "calls", 100000, MAIN "v[0] = ", "abs(", "v[1]", ")", ";}", "nested" },
    { "swizzles", 100000, MAIN "v[0] = v[1]", ".x", "", "", ";}", "nested" },
    { "blocks", 100000, MAIN, "{", "", "}", "}", "nested" },
    { "loops", 100000, MAIN, "while (v[0] > 0) ", "v[0]--;", "", "}", "nested" },
    { "initializers", 100000, MAIN "int a[1] = ", "{", "1", "}", ";}", "nested" },
    { "dimensions", 100000, MAIN "int a", "[1]", "", "", ";}", "nested" },
    { "structs", 1000, "struct S0 { int m; };\n", "struct S%n { S%u m; };\n", MAIN, "", "}", "nested" },
    { "else if for ever", 2000, MAIN, "if (v[0] == %u) v[1] = %n; else ", "v[2] = 1;", "", "}", "nested" },
    { "cases", 20000, MAIN "switch (v[0]) {", "case %u: ", "v[1] = 1; }", "", "}", "more labels" },
    { "members", 20000, "struct S {", " int m%u;", "};" MAIN "S s; s.m0 = 1; v[0] = s.m0;", "", "}", "16383 members" },
    { "parameters", 300, "void f(int last", ", int p%u", ") { }" MAIN, "", "}", "255" },
    { "doubling structs", 40, "struct S0 { int m; };\n", "struct S%n { S%u a, b; };\n", MAIN "S40 s;", "", "}", "65536 members" },
    { "huge table", 70000, "CONSTANT int table[] = { 0", ", %u", "};" MAIN "v[0] = table[v[1]];", "", "}", "65535" },
};

static const char *const PREAMBLES[] = {
    "#version 450\n"
    "layout(local_size_x = 1) in;\n"
    "layout(binding = 0) buffer B { int v[]; };\n"
    "#define MAIN void main()\n"
    "#define CONSTANT const\n",

    "RWStructuredBuffer<int> v;\n"
    "#define MAIN [numthreads(1, 1, 1)] void main()\n"
    "#define CONSTANT static const\n",
};
/* clang-format on */

static void add_repeats(Text *text, const char *part, uint32_t count)
{
    for (uint32_t i = 0; *part && i < count; i++) {
        for (const char *next = part; *next; next++) {
            if (*next == '%' && *++next != '%')
                text_format(text, "%u", i + (*next == 'n'));
            else
                text_add_char(text, *next);
        }
    }
}

static const char *shape_label(int index)
{
    return FORMAT("%s in %s", SHAPES[index / 2].name, index % 2 ? "HLSL" : "GLSL");
}

TEST_EACH_LABELLED(limits_hold, 2 * COUNT_OF(SHAPES), shape_label)
{
    const Shape *shape = &SHAPES[index / 2];
    Text text = { .arena = test_arena() };
    text_format(&text, "%s%s", PREAMBLES[index % 2], shape->before);
    add_repeats(&text, shape->first, shape->count);
    text_add(&text, shape->middle);
    add_repeats(&text, shape->last, shape->count);
    text_add(&text, shape->after);
    Module module = try_compile_text(index % 2 ? "a.comp.hlsl" : "a.comp", text_string(&text), "-O");
    ck_assert_int_eq(module.result->status, shape->refusal ? SPRIG_FAILED : SPRIG_OK);
    if (shape->refusal)
        assert_contains(module.result->diagnostics[0].message, shape->refusal);
    else if (module.count < LARGEST_TO_VALIDATE)
        assert_valid(module, "");
}

/* HLSL's casts are refused by its checker, and GLSL's comparisons by the lowering. */
TEST(one_limit_bounds_all_flattening)
{
    const char *cast = "static int a[262145];\n"
                       "MAIN { v[0] = ((int[2])a)[1]; }";
    const char *comparison = "int a[262145], b[262145];\n"
                             "MAIN { v[0] = int(a == b); }";
    const char *refusal = "more than 262144 scalars";
    assert_contains(try_compile_text("a.comp.hlsl", FORMAT("%s%s", PREAMBLES[1], cast), "").result->messages,
                    refusal);
    assert_contains(try_compile_text("a.comp", FORMAT("%s%s", PREAMBLES[0], comparison), "").result->messages,
                    refusal);
}

TEST(a_byte_buffer_names_its_limit)
{
    const char *source = FORMAT("%sByteAddressBuffer bytes; struct S { int a[16385]; };\n"
                                "MAIN { v[0] = bytes.Load<S>(0).a[0]; }",
                                PREAMBLES[1]);
    assert_contains(try_compile_text("a.comp.hlsl", source, "").result->messages, "more than 16384 scalars");
}

/* A module is read with `limit` of something, and refused with one more. */
typedef struct ModuleLimit {
    const char *name;
    uint32_t limit, given; /* the rest of the module has `given` of them */
    const char *extension, *entry_point, *annotation;
} ModuleLimit;

static const ModuleLimit MODULE_LIMITS[] = {
    { "extensions", 1024, 0, "OpExtension \"SPV_X_%u\"\n", "", "" },
    { "entry points", 1024, 1, "", "OpEntryPoint GLCompute %%main \"e%u\"\n", "" },
    { "execution modes of one entry point", 128, 0, "", "OpExecutionMode %%main LocalSize %n 1 1\n", "" },
    { "decorations of one target", 128, 0, "", "", "OpDecorate %%struct Location %u\n" },
    { "decorations of one target", 128, 0, "", "", "OpMemberDecorate %%struct 1 Offset %u\n" },
    { "decorations in one group", 128, 0, "", "", "OpDecorate %%group Flat\n" },
};

static Module read_module_with(const ModuleLimit *limit, uint32_t count)
{
    Text text = { .arena = test_arena() };
    text_add(&text, "OpCapability Shader\n");
    add_repeats(&text, limit->extension, count - limit->given);
    text_add(&text, "OpMemoryModel Logical GLSL450\nOpEntryPoint GLCompute %main \"main\"\n");
    add_repeats(&text, limit->entry_point, count - limit->given);
    add_repeats(&text, limit->annotation, count - limit->given);
    text_add(&text, "%group = OpDecorationGroup\n"
                    "%int = OpTypeInt 32 1\n"
                    "%struct = OpTypeStruct %int %int\n"
                    "%void = OpTypeVoid\n"
                    "%type = OpTypeFunction %void\n"
                    "%main = OpFunction %void None %type\n"
                    "%entry = OpLabel\n"
                    "OpReturn\n"
                    "OpFunctionEnd\n");
    return try_compile_text("a.spvasm", text_string(&text), "-O");
}

TEST_EACH(a_module_is_read_up_to_its_limits, COUNT_OF(MODULE_LIMITS))
{
    const ModuleLimit *limit = &MODULE_LIMITS[index];
    ck_assert_int_eq(read_module_with(limit, limit->limit).result->status, SPRIG_OK);
    assert_contains(read_module_with(limit, limit->limit + 1).result->messages,
                    FORMAT("more than %u %s", limit->limit, limit->name));
}
