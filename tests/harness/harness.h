/* harness.h: all that a test needs. Every C file under tests/ joins the one test program by itself:
 *
 *     TEST(adds_constants)
 *     {
 *         Module module = compile_text("a.comp", "#version 450\n...", "-O");
 *         assert_valid(module, "");
 *         assert_lacks(disassemble(module), "OpIAdd");
 *     }
 *
 * Each test runs in a process of its own, from the project's root, so nothing need be freed.
 */
#ifndef TESTS_HARNESS_HARNESS_H
#define TESTS_HARNESS_HARNESS_H

#include "tests/harness/device.h"
#include "tools/sprig/command_line.h"

#include <check.h>

/* ---- Tests ---- */

typedef struct Test {
    const char *file, *name;
    int line;
    void (*run)(int index);
    int (*count)(void);
    const char *(*label)(int index); /* may be null */
    struct Test *next;
} Test;

void register_test(Test *test);

/* A test for each `index` below `count`, which is evaluated once at start-up. `label` names each. */
#define TEST_EACH_LABELLED(name, count, label)                                                               \
    static void name(int index);                                                                             \
    static int name##_count(void)                                                                            \
    {                                                                                                        \
        return (int)(count);                                                                                 \
    }                                                                                                        \
    __attribute__((constructor)) static void name##_register(void)                                           \
    {                                                                                                        \
        static Test test = { __FILE__, #name, __LINE__, name, name##_count, label };                         \
        register_test(&test);                                                                                \
    }                                                                                                        \
    static void name(int index)
#define TEST_EACH(name, count) TEST_EACH_LABELLED(name, count, NULL)
#define TEST(name) TEST_EACH(name, 1)

/* Ends the test, which counts as skipped. */
_Noreturn void skip_test(const char *reason);
/* Skips the test in a build whose SPIRV-Headers lack an extension such as "SPV_KHR_cooperative_matrix". */
void skip_without_extension(const char *name);

/* Lasts as long as the test. */
Arena *test_arena(void);
#define FORMAT(...) arena_format(test_arena(), __VA_ARGS__)

#define assert_contains(text, part) assert_part_at(__FILE__, __LINE__, text, part, true)
#define assert_lacks(text, part) assert_part_at(__FILE__, __LINE__, text, part, false)
void assert_part_at(const char *file, int line, const char *text, const char *part, bool is_wanted);
uint32_t count_occurrences(const char *text, const char *part);

/* ---- Files and programs ---- */

/* A path in the test's own folder, which starts empty. */
const char *scratch_path(const char *name);
/* These two take a name in that folder. The file must be there to be read. */
void write_scratch(const char *name, const char *text);
Bytes read_scratch(const char *name);
Bytes read_whole_file(const char *path);
/* The files below a folder, sorted. */
Strings list_files(const char *folder);

typedef struct Outcome {
    int status;
    const char *output, *errors;
} Outcome;

/* Runs a shell command in the test's folder. `sprig` is on its PATH, and $ROOT is the project's root. */
Outcome run_shell(const char *format, ...) PRINTF_LIKE(1, 2);
/* Likewise, but the command must succeed. Gives its standard output. */
const char *must_run(const char *format, ...) PRINTF_LIKE(1, 2);

/* ---- Compiling ---- */

typedef struct Module {
    const uint32_t *words; /* null if compiling failed */
    size_t count;
    sprig_environment environment;
    bool is_hlsl;
    const sprig_result *result;
} Module;

/* In this process, with the flags of the `sprig` program. These two may fail. */
Module try_compile_file(const char *path, const char *flags);
Module try_compile_text(const char *name, const char *text, const char *flags);
/* These two must succeed. A .spvasm file goes through the IR only if the flags name a pass or a level. */
Module compile_file(const char *path, const char *flags);
Module compile_text(const char *name, const char *text, const char *flags);
const char *disassemble(Module module);

/* What spirv-val, with these flags of its own, has against the module; null if it is valid.
 * Skips the test if the validator is too old for the module. */
const char *validate(Module module, const char *flags);
void assert_valid(Module module, const char *flags);

/* Runs one workgroup on lavapipe. The words are a storage buffer at set 0, binding 0. */
void run_compute(Module module, uint32_t *words, size_t count);

/* ---- The shaders in testdata/cases/, whose form docs/testing.md describes ---- */

typedef struct Case {
    const char *path, *text;
    const char *flags, *validator_flags;
    VEC(uint32_t) input, expected;
    bool is_refused;
} Case;

/* One for each `flags:` line of each file. For use as TEST_EACH_LABELLED(name, case_count(), case_label). */
int case_count(void);
const char *case_label(int index);
const Case *case_at(int index);
/* With more flags. It must succeed unless `is_refused`. Skips the test if the SPIRV-Headers are too old. */
Module compile_case(const Case *shader, const char *flags);

#endif
