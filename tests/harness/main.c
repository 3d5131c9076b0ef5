/* main.c: the test program. `tests [WORD...]` runs the tests whose names contain any of the words.
 * They are dealt out to one runner of the check library for each processor. */
#define _DEFAULT_SOURCE

#include "tests/harness/harness.h"

#include "spirv_builder/grammar.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TIME_LIMIT_SECONDS = 120 };

typedef struct Instance {
    const Test *test;
    int index;
    TTest description;
} Instance;

/* In memory that all the processes share. */
typedef struct Tally {
    atomic_int run, failed, skipped;
} Tally;

static Test *first_test, **after_last_test = &first_test;
static VEC(Instance) instances;
static Tally *tally;
static jmp_buf test_end;
static const char *current_name;

/* The driver leaks, and tests free nothing. The library's leaks are counted through its allocator. */
const char *__asan_default_options(void); // NOLINT
const char *__asan_default_options(void)  // NOLINT
{
    return "detect_leaks=0";
}

void register_test(Test *test)
{
    *after_last_test = test;
    after_last_test = &test->next;
}

Arena *test_arena(void)
{
    static Heap heap;
    static Arena arena = { .heap = &heap };
    if (!heap.allocate)
        system_heap_init(&heap);
    return &arena;
}

void skip_test(const char *reason)
{
    printf("skipped %s: %s\n", current_name, reason);
    tally->skipped++;
    longjmp(test_end, 1);
}

void skip_without_extension(const char *name)
{
    if (!grammar_has_extension(name))
        skip_test(FORMAT("these SPIRV-Headers lack %s", name));
}

static void run_instance(int number)
{
    const Instance *instance = &instances.items[number];
    current_name = instance->description.name;
    tcase_fn_start(current_name, instance->test->file, instance->test->line);
    if (!setjmp(test_end))
        instance->test->run(instance->index);
}

static bool is_chosen(const char *name, char **words)
{
    bool is_named = !*words;
    for (; *words; words++)
        is_named |= strstr(name, *words) != NULL;
    return is_named;
}

static void choose_instances(char **words)
{
    LIST_FOR_EACH (Test, test, first_test) {
        int count = test->count();
        for (int i = 0; i < count; i++) {
            const char *name = test->name;
            if (test->label || count > 1)
                name = FORMAT("%s[%s]", name, test->label ? test->label(i) : FORMAT("%d", i));
            if (is_chosen(FORMAT("%s:%s", test->file, name), words))
                VEC_PUSH(test_arena(), instances,
                         (Instance){ test, i, { name, run_instance, test->file, test->line } });
        }
    }
}

static void run_share(uint32_t first, uint32_t step)
{
    TCase *tests = tcase_create("");
    tcase_set_timeout(tests, TIME_LIMIT_SECONDS);
    for (uint32_t i = first; i < instances.count; i += step)
        tcase_add_loop_test(tests, &instances.items[i].description, (int)i, (int)i + 1);
    Suite *suite = suite_create("sprig");
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_SILENT);

    TestResult **results = srunner_results(runner);
    for (int i = 0; i < srunner_ntests_run(runner); i++) {
        if (tr_rtype(results[i]) != CK_PASS)
            printf("FAILED %s\n%s:%d: %s\n\n", instances.items[first + (uint32_t)i * step].description.name,
                   tr_lfile(results[i]), tr_lno(results[i]), tr_msg(results[i]));
    }
    tally->run += srunner_ntests_run(runner);
    tally->failed += srunner_ntests_failed(runner);
}

/* The program under test is the one that was built beside this one. */
static void set_environment(const char *program, const char *scratch)
{
    char *folder = realpath(program, NULL);
    *strrchr(folder, '/') = '\0';
    setenv("PATH", FORMAT("%s:%s", folder, getenv("PATH")), true);
    setenv("ROOT", realpath(".", NULL), true);
    setenv("SCRATCH", scratch, true);
    setenv("SPIRV_VAL", "spirv-val", false);
    setenv("MESA_SHADER_CACHE_DISABLE", "true", true);
    check_set_max_msg_size(1 << 20);
}

int main(int argc, char **argv)
{
    char scratch[] = "/tmp/sprig-tests-XXXXXX";
    tally = mmap(NULL, sizeof *tally, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (tally == MAP_FAILED || !mkdtemp(scratch)) {
        perror("tests");
        return 1;
    }
    set_environment(argv[0], scratch);
    choose_instances(argv + 1);

    uint32_t runner_count = system_processor_count();
    for (uint32_t i = 0; i < runner_count; i++) {
        if (fork() == 0) {
            run_share(i, runner_count);
            return 0;
        }
    }
    while (wait(NULL) > 0)
        continue;

    int failed = tally->failed + (int)instances.count - tally->run;
    printf("%d passed, %d failed, %d skipped\n", (int)instances.count - failed - tally->skipped, failed,
           tally->skipped);
    return system("rm -rf \"$SCRATCH\"") || failed || !instances.count;
}
