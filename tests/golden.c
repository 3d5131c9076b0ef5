/* golden.c: `sprig golden`, as its users run it. */
#include "tests/harness/harness.h"

#define DECLARATIONS "#version 450\nlayout(location = 0) in float x;\nlayout(location = 0) out float y;\n"

static void write_test(const char *name, const char *header, const char *body)
{
    write_scratch(name, FORMAT("%s\n" DECLARATIONS "void main() { %s }\n", header, body));
}

static const char *must_fail(const char *command)
{
    Outcome outcome = run_shell("%s", command);
    ck_assert_int_eq(outcome.status, 1);
    return outcome.output;
}

TEST(golden_files_are_made_compared_and_updated)
{
    write_test("a.frag", "// golden:\n// golden fast: -O", "y = x;");
    assert_contains(must_fail("sprig golden ."), "'./a.frag.fast.golden' is missing");
    assert_contains(must_run("sprig golden --update ."), "updated ./a.frag.golden: new, with 3 instructions");
    ck_assert_str_eq(must_run("sprig golden . -j2"), "2 passed, 0 failed\n");

    write_test("a.frag", "// golden:\n// golden fast: -O", "y = -x;");
    const char *report = must_fail("sprig golden . --filter fast -fcolor-diagnostics");
    assert_contains(report, "instructions 3 -> 4 (+1)");
    assert_contains(report, "\033[32m+    %");
    assert_contains(report, "0 passed, 1 failed");
    assert_lacks(must_run("sprig golden --update ."), "warning");
    must_run("sprig golden .");
}

TEST(an_update_that_empties_a_test_is_pointed_out)
{
    const char *body = "y = x * x + x; y *= x; y -= x * x; y /= x;";
    write_test("a.frag", "// golden:", body);
    must_run("sprig golden --update .");
    write_test("a.frag", "// golden:", FORMAT("for (;;) ; %s", body));
    assert_contains(must_run("sprig golden --update ."),
                    "warning: ./a.frag.golden: most of the code is gone");
}

TEST(golden_text_is_the_same_from_any_folder_and_with_any_line_ends)
{
    must_run("mkdir -p suite/include && echo 'float f() { return oops; }' >suite/include/f.glsl");
    write_scratch("suite/a.frag", "// golden: -Iinclude\n#version 450\n#include <f.glsl>\nvoid main() {}\n");
    write_test("suite/b.frag", "// golden: -g", "y = x;");
    assert_contains(must_run("sprig golden --update suite"), "the golden file holds only errors");
    assert_contains(read_scratch("suite/a.frag.golden").data, "; include/f.glsl:1:20: error:");
    must_run(
        "cd suite && sed -i 's/$/\\r/' *.frag *.golden include/* && sprig golden . && sprig golden \"$PWD\"");
}

TEST(a_manifest_tests_shaders_that_have_no_header)
{
    must_run("mkdir suite");
    write_test("a.frag", "", "y = SCALE * x;");
    write_scratch("suite/golden.manifest",
                  "format 1\n# name shader options\ntwice ../a.frag -DSCALE=2.0 -O\n");
    must_run("sprig golden --update suite && sprig golden suite");
    assert_contains(read_scratch("suite/twice.golden").data, "%float_2");
}

static const char *const FAULTY_SUITES[][2] = {
    { "", "no test was found" },
    { "// golden: -Q", "unknown option '-Q'" },
    { "// golden: -o out.spv", "cannot name inputs or outputs" },
    { "// golden:\n// golden: -O", "give each set a name" },
    { "// golden-format: 2\n// golden:", "reads format 1, not '2'" },
    { "// golden-check:", "there is no CHECK line" },
    { "// golden:\n// CHECK: OpStore", "belongs to no golden-check line" },
    { "// golden-check:\n// CHECK: OpStore\n// CHECK-NXT: OpReturn", "'CHECK-NXT' is misspelt" },
    { "// golden-check: -Dx=\n// CHECK-NOT: OpKill", "does not compile" },
};

TEST_EACH(a_faulty_suite_fails_even_when_updated, COUNT_OF(FAULTY_SUITES))
{
    write_test("a.frag", FAULTY_SUITES[index][0], "y = x;");
    assert_contains(must_fail("sprig golden --update ."), FAULTY_SUITES[index][1]);
}

TEST(an_orphaned_golden_file_fails)
{
    write_test("a.frag", "// golden:", "y = x;");
    must_run("sprig golden --update . && cp a.frag.golden b.frag.golden");
    assert_contains(must_fail("sprig golden ."), "FAIL ./b.frag.golden: no test has this golden file");
    assert_contains(must_fail("sprig golden . --filter nothing"), "no test matches the filter");
}

static const struct {
    const char *lines;
    bool passes;
} CHECKS[] = {
    { "CHECK: [[a]] = OpLoad ... %x\n// CHECK-NEXT: [[b]] = OpFNegate [[]] [[a]]\n// CHECK: OpStore %y [[b]]",
      true },
    { "CHECK: [[a]] = OpLoad\n// CHECK: OpStore %y [[a]]", false },
    { "CHECK: OpLoad\n// CHECK-NEXT: OpStore", false },
    { "CHECK: OpStore\n// CHECK: OpLoad", false },
    { "CHECK: OpFNeg", false },
    { "CHECK: OpLoad\n// CHECK-NOT: OpFNegate\n// CHECK: OpStore", false },
    { "CHECK: OpStore\n// CHECK-NOT: OpFNegate", true },
    { "CHECK-NOT: OpReturn", false },
};

TEST_EACH(check_lines_match_words_in_order, COUNT_OF(CHECKS))
{
    write_test("a.frag", FORMAT("// golden-check:\n// %s", CHECKS[index].lines), "y = -x;");
    ck_assert_int_eq(run_shell("sprig golden a.frag").status, !CHECKS[index].passes);
}

TEST(reports_for_machines_keep_names_as_text)
{
    write_test("a<&#.frag", "// golden-check:\n// CHECK: OpKill", "y = x;");
    write_test("b.frag", "// golden-check one:\n// CHECK one: OpStore", "y = x;");
    const char *tap = must_fail("sprig golden . --tap - --junit report.xml");
    assert_contains(tap, "TAP version 13\n1..2\nnot ok 1 - ./a<&\\#.frag\n# ");
    assert_contains(tap, "\nok 2 - ./b.frag.one\n");
    assert_contains(read_scratch("report.xml").data, "tests=\"2\" failures=\"1\"");
    assert_contains(read_scratch("report.xml").data, "name=\"./a&#60;&#38;#.frag\">\n    <failure");
}

TEST(the_text_of_pruned_shaders_assembles_to_valid_modules)
{
    Strings files = list_files("testdata/prune");
    VEC_FOR_EACH (const char *, path, files) {
        if (strstr(*path, ".golden"))
            assert_valid(compile_text("a.spvasm", read_whole_file(*path).data, "--target-env=vulkan1.0"), "");
    }
    ck_assert_uint_gt(files.count, 0);
}
