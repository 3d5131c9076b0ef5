/* library.c: sprig.h. Threads, stack, locale and exports are tested on the release build, in packages.c. */
#include "tests/harness/budget.h"
#include "tests/harness/harness.h"

#include <stdlib.h>

static const sprig_result *compile(const char *path, const char *text, sprig_options options)
{
    return sprig_compile(sprig_compiler_new(NULL), &(sprig_source){ path, text, strlen(text) }, &options);
}

/* Frees its last answer when it is called again, as an includer may. */
static bool include_from_memory(void *user, const char *name, bool is_angled, const char *from, size_t depth,
                                sprig_source *found)
{
    char **last = user;
    free(*last);
    *last = NULL;
    if (is_angled) {
        found->data = FORMAT("asked by %s at depth %zu", from, depth);
        return false;
    }
    const char *text = strcmp(name, "outer.h") ? "\nint inner = ;\n#include <deep.h>\n"
                                               : "#include \"inner.h\"\nint outer;\n";
    *last = memcpy(malloc(strlen(text)), text, strlen(text));
    *found = (sprig_source){ FORMAT("lib/%s", name), *last, strlen(text) };
    return true;
}

TEST(diagnostics_are_data_with_places_in_included_files)
{
    char *last = NULL;
    const sprig_result *result =
        compile("a.vert", "#version 450\n#include \"outer.h\"\nvoid main() {}",
                (sprig_options){ .includer = include_from_memory, .includer_user = &last });
    ck_assert_int_eq(result->status, SPRIG_FAILED);
    ck_assert_ptr_null(result->data);
    const sprig_diagnostic *first = result->diagnostics;
    ck_assert_int_eq(first->severity, SPRIG_ERROR);
    ck_assert_str_eq(FORMAT("%s:%u:%u", first->path, first->line, first->column), "lib/inner.h:2:13");
    assert_contains(result->messages, first->message);
    assert_contains(result->messages, "asked by lib/inner.h at depth 3");
    ck_assert_uint_eq(result->file_count, 3);
    ck_assert_str_eq(result->files[1], "lib/outer.h");
}

TEST(what_is_missing_or_out_of_range_is_an_error)
{
    const char *text = "#version 450\nvoid main() {}";
    ck_assert_int_eq(compile(NULL, text, (sprig_options){ .stage = SPRIG_STAGE_VERTEX })->status, SPRIG_OK);
    assert_contains(compile(NULL, text, (sprig_options){ 0 })->messages, "stage");
    assert_contains(compile("a.vert", text, (sprig_options){ .environment = 99 })->messages, "enumeration");
    assert_contains(compile("a.vert", text, (sprig_options){ .spirv_version = 7 })->messages, "1.0 to 1.6");
    assert_contains(
        compile("a.vert", text, (sprig_options){ .passes = (const char *[]){ "--magic" }, 1 })->messages,
        "--magic");
    assert_contains(compile("a.vert", "#version 450\n#include \"a.h\"\n", (sprig_options){ 0 })->messages,
                    "no includer");
    ck_assert_int_eq(sprig_compile(sprig_compiler_new(NULL), &(sprig_source){ "a.spv" }, NULL)->status,
                     SPRIG_FAILED);
}

TEST(a_result_can_be_specialized_by_the_next_call)
{
    const char *text =
        "#version 450\nlayout(constant_id = 3) const int mode = 0; layout(binding = 0) buffer B { int v; };\n"
        "void main() { if (mode == 1) v = 111; else v = 222; }";
    sprig_compiler *compiler = sprig_compiler_new(NULL);
    const sprig_result *result =
        sprig_compile(compiler, &(sprig_source){ "a.comp", text, strlen(text) }, NULL);
    const char *passes[] = { "--set-spec-const-default-value=3:1", "--freeze-spec-const" };
    sprig_options options = { SPRIG_LANGUAGE_SPIRV, .output = SPRIG_OUTPUT_ASSEMBLY,
                              .optimization = SPRIG_OPTIMIZE_SPEED, .passes = passes,
                              .pass_count = COUNT_OF(passes) };
    result = sprig_compile(compiler, &(sprig_source){ NULL, result->data, result->size }, &options);
    ck_assert_msg(result->data, "%s", result->messages);
    assert_contains(result->data, "111");
    assert_lacks(result->data, "222");
}

/* `statement` is a format, which is given the statement's number twice. */
static sprig_source long_shader(int count, const char *statement)
{
    Text text = { .arena = test_arena() };
    text_add(&text,
             "#version 450\nlayout(binding = 0) buffer B { int v[]; };\nvoid main() { int x = v[0];\n");
    for (int i = 0; i < count; i++)
        text_format(&text, statement, i, i);
    text_add(&text, "v[0] = x; }");
    return (sprig_source){ "a.comp", text.bytes.items, text.bytes.count };
}

TEST(a_failed_allocation_is_an_error_that_the_compiler_survives)
{
    sprig_source source = long_shader(600, "if (v[%d] > x) x += %d;\n");
    sprig_options options = { .optimization = SPRIG_OPTIMIZE_SPEED,
                              .debug = SPRIG_DEBUG_VARIABLES_AND_TEXT,
                              .reflects = true };

    ck_assert_ptr_null(
        sprig_compiler_new(&(sprig_allocator){ allocate_within, release_within, &(Budget){ 0 } }));
    int allowed = 1;
    for (sprig_status status = SPRIG_OUT_OF_MEMORY; status != SPRIG_OK; allowed += 1 + allowed / 8) {
        Budget budget = { allowed };
        sprig_compiler *compiler =
            sprig_compiler_new(&(sprig_allocator){ allocate_within, release_within, &budget });
        status = sprig_compile(compiler, &source, &options)->status;
        ck_assert_int_eq(status, budget.remaining < 0 ? SPRIG_OUT_OF_MEMORY : SPRIG_OK);
        budget.remaining = INT32_MAX;
        ck_assert_int_eq(
            sprig_compile(compiler, &(sprig_source){ "a.vert", "#version 450\nvoid main(){}", 26 }, NULL)
                ->status,
            SPRIG_OK);
        sprig_compiler_free(compiler);
        ck_assert_int_eq(budget.live, 0);
    }
    ck_assert_int_gt(allowed, 10);
}

TEST(a_compiler_needs_no_new_memory_for_the_same_work)
{
    sprig_source source = long_shader(3000, "x = x * v[%d] + %d;\n");
    Budget budget = { INT32_MAX };
    sprig_compiler *compiler =
        sprig_compiler_new(&(sprig_allocator){ allocate_within, release_within, &budget });
    int live[6];
    for (size_t round = 0; round < COUNT_OF(live); round++) {
        ck_assert_int_eq(sprig_compile(compiler, &source, NULL)->status, SPRIG_OK);
        live[round] = budget.live;
    }
    ck_assert_int_eq(live[COUNT_OF(live) - 1], live[2]);
    sprig_compiler_free(compiler);
}

TEST(paths_tell_language_and_stage)
{
    ck_assert_int_eq(sprig_stage_of_path("dir.vert/a.rchit"), SPRIG_STAGE_CLOSEST_HIT);
    ck_assert_int_eq(sprig_stage_of_path("a.frag.hlsl"), SPRIG_STAGE_FRAGMENT);
    ck_assert_int_eq(sprig_stage_of_path("defrag"), SPRIG_STAGE_AUTOMATIC);
    ck_assert_int_eq(sprig_language_of_path("a.frag.hlsl"), SPRIG_LANGUAGE_HLSL);
    ck_assert_int_eq(sprig_language_of_path("a.hlsl.spv"), SPRIG_LANGUAGE_SPIRV);
    ck_assert_ptr_null(sprig_stage_name(SPRIG_STAGE_AUTOMATIC));
}
