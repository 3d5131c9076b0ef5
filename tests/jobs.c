/* jobs.c: many shaders in one process, and what happens when files misbehave. */
#include "tests/harness/harness.h"

enum { JOB_COUNT = 40 };

TEST(a_job_file_gives_the_same_with_any_number_of_threads)
{
    write_scratch(
        "a.vert",
        "#version 450\n#if N % 10 == 3\n#error unlucky\n#endif\nvoid main() { gl_PointSize = N; }\n");
    Text jobs = { .arena = test_arena() };
    text_add(&jobs, "\xEF\xBB\xBF# permutations\r\n\r\n");
    for (int i = 0; i < JOB_COUNT; i++)
        text_format(&jobs, i % 2 ? "-DN=%d -o 'out %d.spv'\r\n" : "-DN=%d -gV -S -o - # %d\n", i, i);
    text_add(&jobs, "--nonsense\n-o \"open\n-DN=0 -o last.spv");
    write_scratch("jobs", text_string(&jobs));

    const char *run = "mkdir $n && cd $n && sprig -j $n -O ../a.vert --job-file ../jobs >output 2>errors";
    ck_assert_int_eq(run_shell("n=1; %s", run).status, 1);
    ck_assert_int_eq(run_shell("n=7; %s", run).status, 1);
    must_run("diff -r 1 7 && test -s 1/last.spv && test -s '1/out 39.spv' && test ! -e '1/out 33.spv'");
    const char *errors = read_scratch("7/errors").data;
    ck_assert_uint_eq(count_occurrences(errors, "a.vert:3:"), JOB_COUNT / 10);
    assert_contains(
        errors, "../jobs:43: error: unknown option '--nonsense'\n../jobs:44: error: a quote is left open\n");
    ck_assert_uint_eq(count_occurrences(read_scratch("7/output").data, "OpEntryPoint"), JOB_COUNT / 2);
}

TEST(jobs_that_share_files_run_in_order)
{
    must_run(
        "cp \"$ROOT\"/testdata/demo/* . && printf '%%s\\n' '-O lighting.frag -o a.spv' 'tint.frag -o a.spv'"
        " 'a.spv -S -o a.txt' | sprig -j3 --job-file -");
    assert_contains(read_scratch("a.txt").data, "%tint");
}

TEST(a_terminal_gets_colour_and_a_progress_bar)
{
    write_scratch("a.vert", "#version 450\nvoid main() { mistake; }\n");
    const char *command = "sprig -c a.vert a.vert a.vert a.vert a.vert a.vert a.vert a.vert";
    const char *screen = run_shell("NO_COLOR= TERM=xterm script -qc '%s' /dev/null", command).output;
    assert_contains(screen, "\033[1;31merror");
    assert_contains(screen, "............] 4/8");
    assert_lacks(run_shell("TERM=xterm %s", command).errors, "\033");
}

TEST(a_file_of_options_cannot_name_itself_for_ever)
{
    write_scratch("loop", "@loop");
    assert_contains(run_shell("sprig @loop").errors, "too many files of options");
}

static void prepare_old_output(void)
{
    must_run("cp \"$ROOT\"/testdata/demo/* . && mkdir out && echo old >out/a.spv");
}

static void assert_old_output_is_whole(void)
{
    ck_assert_str_eq(read_scratch("out/a.spv").data, "old\n");
}

TEST(an_error_touches_no_output)
{
    prepare_old_output();
    ck_assert_int_eq(run_shell("sprig -Dmain=other -MD tint.frag -o out/a.spv").status, 1);
    assert_old_output_is_whole();
    ck_assert_str_eq(must_run("ls -A out"), "a.spv\n");
}

TEST(a_full_disk_is_an_error_and_leaves_the_old_output)
{
    prepare_old_output();
    Outcome outcome = run_shell("ulimit -f 1; sprig lighting.frag -o out/a.spv");
    ck_assert_int_eq(outcome.status, 1);
    assert_contains(outcome.errors, "cannot write 'out/a.spv': File too large");
    assert_old_output_is_whole();
    ck_assert_str_eq(must_run("ls -A out"), "a.spv\n");
    assert_contains(run_shell("sprig tint.frag -o /dev/full").errors, "No space left");
    assert_contains(run_shell("sprig tint.frag -o - >/dev/full").errors, "standard output: No space left");
}

TEST(a_kill_in_mid_write_leaves_the_old_output)
{
    prepare_old_output();
    /* The limit cuts the first write short, and the process is killed as it starts the second. */
    run_shell("strace -o /dev/null -e inject=write:signal=KILL:when=2 sh -c 'ulimit -f 1; exec sprig "
              "lighting.frag -o out/a.spv'");
    ck_assert_str_eq(must_run("cat out/.sprig-* | wc -c"), "512\n");
    assert_old_output_is_whole();
}

TEST(a_closed_pipe_is_an_error)
{
    prepare_old_output();
    Outcome outcome = run_shell("mkfifo pipe && exec 3<>pipe 4>pipe 3<&- && sprig tint.frag -o - >&4");
    ck_assert_int_eq(outcome.status, 1);
    assert_contains(outcome.errors, "Broken pipe");
}

TEST(an_output_may_be_a_link_but_not_a_folder)
{
    prepare_old_output();
    must_run("ln -s out/a.spv link && sprig tint.frag -o link && test -L link && \"$SPIRV_VAL\" out/a.spv");
    assert_contains(run_shell("sprig tint.frag -o out").errors, "cannot write 'out': Is a directory");
    assert_contains(run_shell("sprig tint.frag -o absent/a.spv").errors,
                    "cannot write 'absent/a.spv': No such file");
}

TEST(every_command_takes_a_joined_thread_count)
{
    must_run("cp \"$ROOT\"/testdata/demo/tint.frag . && sprig glslang -j2 -V tint.frag -o a.spv");
    write_scratch("jobs", "a.spv -o b.spv\na.spv -Os -o c.spv\n");
    must_run(
        "sprig opt -j8 --job-file jobs && sprig dis -j2 c.spv | sprig as -j2 && test -s b.spv -a -s out.spv");
    assert_contains(run_shell("sprig opt -o1 a.spv").errors, "unknown option '-o1'");
}
