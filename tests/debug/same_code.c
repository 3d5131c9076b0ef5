/* same_code.c: for every shader in testdata/, debug information changes nothing that any pass does. */
#include "tests/debug/inspect.h"

static Module run_pass(sprig_compiler *compiler, Module module, const char *pass)
{
    sprig_source source = { "module.spv", module.words, module.count * sizeof(uint32_t) };
    const sprig_result *result =
        sprig_compile(compiler, &source, &(sprig_options){ .passes = &pass, .pass_count = 1 });
    ck_assert_msg(result->data, "with %s:\n%s", pass, result->messages);
    return (Module){ result->data, result->size / sizeof(uint32_t) };
}

static void assert_each_pass_agrees(Module plain, Module described)
{
    sprig_compiler *first = sprig_compiler_new(NULL), *second = sprig_compiler_new(NULL);
    sprig_pass pass;
    for (size_t i = 0; sprig_describe_pass(i, &pass); i++) {
        /* These two give ids by content, and put positions in the module into the code. */
        if (pass.argument[0] == '=' || strstr("--canonicalize-ids --inst-debug-printf", pass.option))
            continue;
        Module result = run_pass(second, described, pass.option);
        ck_assert_msg(has_same_code(run_pass(first, plain, pass.option), result), "%s differs", pass.option);
        assert_debug_rules(result);
    }
}

TEST_EACH_LABELLED(cases_have_the_same_code, case_count(), case_label)
{
    const Case *shader = case_at(index);
    if (shader->is_refused || strstr(shader->path, ".spvasm"))
        return;
    Module optimized = compile_case(shader, "-O"), described = compile_case(shader, "-O -gVS");
    ck_assert(has_same_code(optimized, described));
    ck_assert(has_same_code(optimized, compile_case(shader, "-O -g")));
    assert_debug_rules(described);
    assert_each_pass_agrees(compile_case(shader, "-O0"), compile_case(shader, "-O0 -gVS"));
}

/* The golden tests and the samples. Those that need options of their own do not compile here. */
TEST(other_shaders_have_the_same_code)
{
    Strings paths = list_files("testdata");
    uint32_t compared = 0;
    VEC_FOR_EACH (const char *, path, paths) {
        if (strstr(*path, "testdata/cases/") || sprig_stage_of_path(*path) == SPRIG_STAGE_AUTOMATIC)
            continue;
        Module plain = try_compile_file(*path, "");
        if (plain.words) {
            assert_each_pass_agrees(plain, compile_file(*path, "-gVS"));
            compared++;
        }
    }
    ck_assert_uint_gt(compared, 0);
}
