/* optimizer.c: the driver, its options and the limits on growth. Single passes are in testdata/passes/. */
#include "postprocess/optimizer/optimizer.h"
#include "tests/harness/harness.h"

#define HEAD "#version 450\nlayout(local_size_x = 1) in;\nlayout(binding = 0) buffer Data { uint v[]; };\n"

/* Functions f0 to f`length`. In `body`, each @ is the function before. */
static const char *chain_of_calls(uint32_t length, const char *body)
{
    Text text = { .arena = test_arena() };
    text_add(&text, HEAD "uint f0(uint x) { return x * v[1]; }\n");
    for (uint32_t i = 1; i <= length; i++) {
        text_format(&text, "uint f%u(uint x) { ", i);
        for (const char *at = body; *at; at++)
            text_add(&text, *at == '@' ? FORMAT("f%u", i - 1) : FORMAT("%c", *at));
        text_add(&text, " }\n");
    }
    text_format(&text, "void main() { v[0] = f%u(v[0]); }\n", length);
    return text_string(&text);
}

TEST(inlining_stops_at_the_growth_budget)
{
    Module module = compile_text("chain.comp", chain_of_calls(30, "return @(@(x) + 1u);"), "-O");
    ck_assert_uint_lt(module.count, 1000000);
    assert_valid(module, "");
}

TEST(inlining_stops_before_constructs_nest_too_deeply)
{
    Module module =
        compile_text("deep.comp", chain_of_calls(1100, "if (x > v[1]) x = @(x - 1u); return x;"), "-O");
    const char *text = disassemble(module);
    ck_assert_uint_gt(count_occurrences(text, "OpSelectionMerge"), 1023);
    ck_assert_uint_eq(count_occurrences(text, "OpFunctionCall"), 1);
}

TEST(bad_arguments_of_passes_are_errors)
{
    write_scratch("a.comp", HEAD "void main() {}\n");
    must_run("sprig a.comp -o a.spv");
    Outcome outcome = run_shell("sprig opt --scalar-replacement=many a.spv -o b.spv");
    ck_assert_int_eq(outcome.status, 1);
    assert_contains(outcome.errors, "takes a number of elements, not 'many'");
    outcome = run_shell("sprig opt --ssa-rewrite=3 a.spv -o b.spv");
    ck_assert_int_eq(outcome.status, 1);
    assert_contains(outcome.errors, "'--ssa-rewrite' takes no argument");
}

TEST(time_report_lists_the_passes_that_ran)
{
    write_scratch("a.comp", HEAD "void main() {}\n");
    const char *report =
        must_run("sprig a.comp -o a.spv && sprig opt --ccp --time-report a.spv -o b.spv 2>&1");
    assert_contains(report, "--ccp");
    assert_lacks(report, "--ssa-rewrite");
}

TEST(options_preserve_what_is_unused)
{
    static const char *const OPTIONS[] = { "bindings", "interface", "spec-constants" };
    static const char *const NAMES[] = { "%picture = ", "%unread = ", "%LIMIT = " };
    must_run("sprig $ROOT/testdata/passes/dead_globals.frag -o a.spv");
    for (size_t option = 0; option < COUNT_OF(OPTIONS); option++) {
        const char *text = must_run("sprig opt -O --preserve-%s a.spv -S -o -", OPTIONS[option]);
        for (size_t name = 0; name < COUNT_OF(NAMES); name++)
            ck_assert_uint_eq(count_occurrences(text, NAMES[name]), name == option);
    }
}

TEST(manual_describes_every_pass)
{
    const char *manual = read_whole_file("docs/passes.md").data;
    for (uint32_t i = 0; optimizer_describe_pass(i); i++)
        assert_contains(manual, FORMAT("`%s", optimizer_describe_pass(i)->flag));
}
