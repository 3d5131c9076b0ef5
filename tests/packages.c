/* packages.c: the release build, its libraries and its packages, used as others use them.
 * `make test` builds them and names their folder in $RELEASE; without it these tests do not exist. */
#include "tests/harness/harness.h"

#include <stdlib.h>

#define RELEASE_TEST(name) TEST_EACH(name, getenv("RELEASE") != NULL)

/* Unoptimized, to save time. Nothing of the make that runs the tests is inherited. */
#define QUICK_MAKE                                                                                           \
    "env -u MAKEFLAGS -u SPIRV_HEADERS make -s -j2 LINK_TIME= FLAGS_release='-fPIC -fvisibility=hidden' "    \
    "FLAGS_program="
#define STRESS_SHADERS "$(grep -rl 'flags:' \"$ROOT/testdata/cases\")"

static void install(void)
{
    must_run("env -u MAKEFLAGS make -s -C \"$ROOT\" BUILD=\"$RELEASE\" install PREFIX=\"$PWD/a prefix\"");
}

static const char *release_path(const char *name)
{
    const char *release = getenv("RELEASE");
    return FORMAT("'%s/%s/%s'", release[0] == '/' ? "" : getenv("ROOT"), release, name);
}

RELEASE_TEST(the_release_program_writes_what_the_checked_one_does)
{
    Text jobs = { .arena = test_arena() };
    for (int i = 0; i < case_count(); i++)
        text_format(&jobs, "%s '%s' -O -S -o -\n", case_at(i)->flags, case_at(i)->path);
    write_scratch("jobs", text_string(&jobs));
    const char *run = "<jobs sh -c 'cd \"$ROOT\" && \"$0\" --job-file - 2>&1'";
    run_shell("%s sprig >checked; %s %s >release", run, run, release_path("sprig"));
    assert_contains(read_scratch("release").data, "OpEntryPoint");
    must_run("diff checked release");
}

RELEASE_TEST(the_libraries_are_small_and_export_only_their_own_names)
{
    must_run("strip -o stripped %s", release_path("libsprig.so"));
    ck_assert_uint_lt(read_scratch("stripped").size, 1500000);
    const char *exports = must_run("nm -gj --defined-only %s; nm -Dj --defined-only %s",
                                   release_path("libsprig.o"), release_path("libsprig.so"));
    ck_assert_uint_eq(count_occurrences(exports, "sprig_compile\n"), 2);
    ck_assert_msg(count_occurrences(FORMAT("\n%s", exports), "\nsprig_") == count_occurrences(exports, "\n"),
                  "%s", exports);
}

RELEASE_TEST(the_library_has_no_mutable_state_and_neither_prints_nor_exits)
{
    const char *object = release_path("libsprig.o");
    ck_assert_str_eq(must_run("size -A %s | awk '/^\\.t?(data|bss)/ && !/rel\\.ro/ && $2'", object), "");
    ck_assert_str_eq(
        run_shell("nm -uj %s | grep -Ex '_*(exit|abort|assert_fail|f?puts|f?printf|fwrite|f?open|getenv"
                  "|setlocale|ctype_.*|rand)(_chk)?'",
                  object)
            .output,
        "");
}

RELEASE_TEST(the_library_works_on_small_stacks_in_any_locale_and_does_not_leak)
{
    must_run("localedef -i de_DE -f ISO-8859-1 ./comma");
    must_run("cc -I\"$ROOT/api\" \"$ROOT/tests/programs/stress.c\" %s -lm -pthread -o stress",
             release_path("libsprig.a"));
    ck_assert_str_eq(must_run("LOCPATH=$PWD LC_ALL=comma ./stress 100000 " STRESS_SHADERS), ",\n");
}

RELEASE_TEST(threads_do_not_race)
{
    must_run("%s 3 $(echo " STRESS_SHADERS " | xargs -n 1 | awk 'NR %% 8 == 0')",
             release_path("thread/stress"));
    must_run("for i in $(seq 20); do echo \"-O -DN=$i '$ROOT/testdata/demo/lighting.frag' -o $i.spv\"; done "
             "| %s -j4 --job-file -",
             release_path("thread/sprig"));
}

RELEASE_TEST(a_shaderc_program_only_needs_relinking)
{
    install();
    must_run("cc -c \"$ROOT/tests/programs/shaderc_user.c\"");
    must_run("eval cc shaderc_user.o $(PKG_CONFIG_PATH='a prefix/lib/pkgconfig' pkg-config --libs "
             "sprig-shaderc) -o ours");
    must_run("cc shaderc_user.o 'a prefix/lib/libsprig-shaderc.a' -lm -o static");
    assert_contains(must_run("%s | tee expected", release_path("peer-shaderc-user")), "constant 4242");
    must_run("LD_LIBRARY_PATH='a prefix/lib' ./ours | diff expected - && ./static | diff expected -");
    must_run("nm -Dj --defined-only 'a prefix/lib/libsprig-shaderc.so' >exported");
    ck_assert_str_eq(run_shell("echo '#include <shaderc/shaderc.h>' | cc -E - | grep -oE 'shaderc_\\w+\\(' | "
                               "tr -d '(' | grep -vxFf exported")
                         .output,
                     "");
}

RELEASE_TEST(links_manual_and_completion_are_installed)
{
    must_run("env -u MAKEFLAGS make -s -C \"$ROOT\" BUILD=\"$RELEASE\" install DESTDIR=\"$PWD/stage\" "
             "PREFIX=/usr");
    assert_contains(read_scratch("stage/usr/lib/pkgconfig/sprig.pc").data, "prefix=/usr\n");
    must_run(
        "PATH=$PWD/stage/usr/bin:$PATH; cp \"$ROOT\"/testdata/demo/* . && sprig-glslang -V tint.frag &&"
        "sprig-opt -O frag.spv -o frag.spv && sprig-dxc -spirv -T ps_6_0 lighting.frag.hlsl -Fo hlsl.spv");
    const char *manual = read_scratch("stage/usr/share/man/man1/sprig.1").data;
    assert_contains(manual, ".SH SPRIG DXC");
    assert_contains(manual, ".TP\n\\fB\\-fvk\\-invert\\-y\\fR\n\\&Negate");

    write_scratch("complete",
                  ". stage/usr/share/bash-completion/completions/sprig\n"
                  "COMP_WORDS=(\"$@\") COMP_CWORD=$(($# - 1)); _sprig \"$1\"; echo \"${COMPREPLY[*]}\"\n");
    ck_assert_str_eq(must_run("bash complete sprig --target-"), "--target-env= --target-spv=\n");
    ck_assert_str_eq(must_run("bash complete sprig glslang --vn"), "--vn\n");
    ck_assert_str_eq(must_run("bash complete sprig ref"), "reflect\n");
}

/* Edits a file, builds, and gives what Ninja ran. */
static const char *rebuild_after(const char *edited)
{
    return must_run("sleep 0.05; touch 'a project/%s' && ninja -C 'a build'", edited);
}

RELEASE_TEST(cmake_rebuilds_exactly_what_an_include_affects)
{
    install();
    must_run("cp -R \"$ROOT/tests/programs/cmake_project\" 'a project' && cd 'a project' &&"
             "cp -R \"$ROOT/testdata/demo\" 'the shaders'");
    must_run("env -u CC cmake -G Ninja -S 'a project' -B 'a build' -DCMAKE_PREFIX_PATH=\"$PWD/a prefix\" && "
             "ninja -C 'a build'");
    must_run("'a build/user' && cd 'a build' && \"$SPIRV_VAL\" modules/lighting.frag.spv");

    const char *log = rebuild_after("the shaders/brdf.h");
    assert_contains(log, "shader lighting.frag");
    ck_assert_uint_eq(count_occurrences(log, "Compiling shader"), 1);
    log = rebuild_after("the shaders/tint.frag");
    assert_contains(log, "user.cpp");
    ck_assert_uint_eq(count_occurrences(log, "Compiling shader"), 1);
    assert_contains(rebuild_after("the shaders/skinning.vert"), "no work to do");
}

static void use_installed_program(void)
{
    must_run("rm -rf source sprig-* && prefix/bin/sprig -O \"$ROOT/testdata/demo/lighting.frag\" && "
             "\"$SPIRV_VAL\" a.spv");
}

RELEASE_TEST(the_tarball_installs_without_the_generators)
{
    must_run("mkdir absent && for tool in re2c lemon; do ln -s /bin/false absent/$tool; done");
    must_run("tar xf %s && PATH=$PWD/absent:$PATH " QUICK_MAKE " -C sprig-* install PREFIX=\"$PWD/prefix\"",
             release_path("sprig-" SPRIG_VERSION ".tar.gz"));
    ck_assert_str_eq(
        run_shell("find sprig-* -name '*.d' | xargs cat | grep -c ' generated/spirv/unified1/' | grep -x 0")
            .output,
        "");
    use_installed_program();
}

RELEASE_TEST(a_clone_installs_with_clang)
{
    if (run_shell("test -e \"$ROOT/.git\"").status)
        skip_test("this is not a git checkout");
    must_run("git clone -q \"$ROOT\" source && " QUICK_MAKE
             " -C source CC=clang install PREFIX=\"$PWD/prefix\"");
    use_installed_program();
}
