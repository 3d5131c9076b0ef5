/* explain.c: the page of `sprig explain`, driven in headless Chromium, and the trace options of the terminal.
 */
#include "tests/harness/harness.h"

#include <unistd.h>

static const char SHADER[] =
    "#version 450\n"
    "layout(location = 0) in float x; // </script><script>window.isBroken = 1</script> \xE9\n"
    "layout(location = 0) out float y;\n"
    "void main()\n"
    "{\n"
    "    float unused = sin(x);\n"
    "    float half_x = x * 0.5;\n"
    "    for (int i = 0; i < int(x); i++)\n"
    "        half_x += 1.0;\n"
    "    y = half_x + 3.0;\n"
    "    return;\n"
    "    y = 4.0;\n"
    "}\n";

/* The script acts as a user would, and puts what it sees in the page. */
static const char *browse(const char *page)
{
    return must_run(
        "{ cat '%s'; echo '<script>'; cat \"$ROOT/tests/explain.js\"; echo '</script>'; } >driven.html &&"
        "chromium --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
        "--disable-component-update --disable-sync --user-data-dir=profile %s --window-size=1600,1600 "
        "--dump-dom \"file://$PWD/driven.html\" | sed -n '/^seen /p'",
        page, geteuid() == 0 ? "--no-sandbox" : "");
}

TEST(the_page_shows_each_stage_and_says_why)
{
    write_scratch("<i>a.frag", SHADER);
    must_run("sprig explain '<i>a.frag' -o page.html");
    const char *seen = browse("page.html");

    assert_contains(seen, "seen title: &lt;i&gt;a.frag\n");
    assert_contains(seen, "seen broken: false\n");
    assert_contains(seen,
                    "seen line 2: 2layout(location = 0) in float x; // &lt;/script&gt;&lt;script&gt;window");
    assert_contains(seen, "seen tokens: 2name layout | 2punctuator (");
    assert_contains(seen, "seen tree: 2variables");
    assert_contains(seen, "seen lit by line 7: OpLoad OpFMul OpStore\n");
    assert_contains(seen, "seen lit by the sine: 6\n");
    assert_contains(seen, "seen pruned: Removed by prune: no branch reaches its block.");
    assert_contains(seen, "seen the sine: Removed by ");
    assert_contains(seen,
                    "seen the sum: Dead-code elimination kept it, because it is needed by | OpStore %y");
    assert_contains(seen, "seen flow: loop header, continue target, merge block, unreachable\n");
    assert_contains(seen, "seen dominators: true\n");
    assert_contains(seen,
                    "seen half_x: After build: half_x lives in %half_x | After ssa-rewrite: half_x = %");
    assert_contains(seen, "seen errors: none\n");
}

TEST(a_module_is_explained_by_its_source_or_its_disassembly)
{
    write_scratch("a.frag", SHADER);
    must_run("sprig a.frag -o plain.spv && sprig -gVS a.frag -o debug.spv");
    assert_contains(must_run("sprig opt -O --remarks plain.spv -o a.spv 2>&1"), "plain.spv (disassembled):");
    assert_contains(must_run("sprig opt -O --remarks debug.spv -o a.spv 2>&1"),
                    "a.frag:7:1: remark: ssa-rewrite");
    assert_contains(must_run("sprig explain plain.spv -o -"), "\"name\":\"ssa-rewrite\"");
    assert_contains(must_run("sprig explain debug.spv -o -"), "[\"half_x\",7,");
}

TEST(a_shader_with_errors_gives_no_page)
{
    write_scratch("a.frag", "#version 450\nvoid main() { oops; }\n");
    Outcome outcome = run_shell("sprig explain a.frag -o page.html");
    ck_assert_int_eq(outcome.status, 1);
    assert_contains(outcome.errors, "a.frag:2:15: error:");
    must_run("test ! -e page.html");
}

TEST_EACH(watching_does_not_change_the_module, 3)
{
    static const char *const INPUTS[] = { "a.frag", "-gVS a.frag", "opt plain.spv" };
    write_scratch("a.frag", SHADER);
    must_run("sprig a.frag -o plain.spv && sprig %s -O -o quiet.spv", INPUTS[index]);
    must_run("sprig %s -O --remarks --print-after=all -o watched.spv 2>log && cmp quiet.spv watched.spv",
             INPUTS[index]);
    assert_contains(read_scratch("log").data, "; after prune\n");
    assert_contains(read_scratch("log").data, "remark: ssa-rewrite: stored-value: %");
}

TEST(a_compilation_stops_after_a_stage)
{
    write_scratch("a.frag", SHADER);
    assert_contains(must_run("sprig -O --stop-after=build a.frag"), "%float_4");
    const char *pruned = must_run("sprig -O --stop-after=prune a.frag");
    assert_lacks(pruned, "%float_4");
    assert_lacks(pruned, "OpPhi");
    assert_contains(must_run("sprig -O --stop-after=ssa-rewrite a.frag"), "OpPhi");
    assert_contains(must_run("sprig --stop-after=build --dump=cfg a.frag | dot -Tplain"), "unreachable");
    assert_contains(run_shell("sprig --stop-after=ssa-rewrit a.frag").errors, "did you mean 'ssa-rewrite'?");
    assert_contains(run_shell("sprig --stop-after=ssa-rewrite a.frag").errors,
                    "error: 'ssa-rewrite' never ran");
}
