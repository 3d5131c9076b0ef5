/* true_values.c: what a debugger would show of an optimized shader is what the source says.
 *
 * The shader is built at -O0 and optimized, and both are made to log on lavapipe all that their debug
 * information says. Replaying the logs plays the debugger. Stores to the buffer, which the optimizer keeps in
 * order, cut both runs into matching stretches. Then:
 * - each DebugValue gives a value that the variable had at -O0 in that stretch, on its line if it has one;
 * - at each store to the buffer, every variable in scope that shows a value has that value at -O0.
 */
#define _POSIX_C_SOURCE 200809L
#include "tests/debug/value_log.h"

#include <stdlib.h>

enum { LOG_WORDS = 1 << 18, BUFFER_WORDS = 64, NO_LINE = 0 };

/* What the debugger shows of one scalar. */
typedef struct Shown {
    bool is_known, is_in_memory;
    uint32_t value;
} Shown;

typedef struct Replay {
    const Instrumented *shader;
    const uint32_t *next, *end; /* pairs of a site and a value */
    Shown *shown;               /* by scalar */
    uint32_t line;
} Replay;

typedef struct Comparison {
    const Scalars *scalars;
    Replay reference, optimized;
    Map held; /* each line, scalar and value of the reference's current stretch */
    uint32_t checks;
} Comparison;

static Replay run(const Instrumented *shader, const Case *test)
{
    uint32_t *log = ARENA_ARRAY(test_arena(), uint32_t, LOG_WORDS), words[BUFFER_WORDS] = { 0 };
    for (uint32_t i = 0; i < test->input.count; i++)
        words[i] = test->input.items[i];
    DeviceBuffer buffers[] = { { words, BUFFER_WORDS }, { log, LOG_WORDS, .binding = LOG_BINDING } };
    const char *error =
        device_dispatch(&(Dispatch){ shader->module.words, shader->module.count, buffers, 2 });
    ck_assert_msg(!error, "%s", error);
    ck_assert_uint_lt(log[0], LOG_WORDS);
    ck_assert_mem_eq(words, test->expected.items, test->expected.count * sizeof(uint32_t));
    return (Replay){ shader, log + 1, log + 1 + log[0] };
}

/* Null at the end. */
static const Site *advance(Replay *replay, const Scalars *scalars)
{
    if (replay->next == replay->end)
        return NULL;
    const Site *site = &replay->shader->sites.items[*replay->next++];
    uint32_t value = *replay->next++;
    Shown *shown = &replay->shown[site->scalar];
    if (site->kind == SITE_LINE)
        replay->line = site->line;
    else if (site->kind == SITE_VALUE || site->kind == SITE_DECLARED ||
             (site->kind == SITE_WRITTEN && shown->is_in_memory))
        *shown = (Shown){ value != POISON, site->kind != SITE_VALUE, value };
    for (uint32_t i = 0; site->kind == SITE_UNKNOWN && i < scalars->count; i++) {
        if (strncmp(scalars->items[i], site->part, strlen(site->part)) == 0)
            replay->shown[i] = (Shown){ 0 };
    }
    return site;
}

static uint64_t fact(uint32_t line, uint32_t scalar, Shown shown)
{
    return hash_mix(hash_mix(hash_mix(0, line), scalar), shown.is_known ? shown.value : POISON);
}

static void run_reference_stretch(Comparison *comparison)
{
    Replay *replay = &comparison->reference;
    comparison->held = (Map){ 0 };
    for (const Site *site = NULL; !site || site->kind != SITE_BUFFER_STORE;) {
        for (uint32_t i = 0; i < comparison->scalars->count; i++) {
            if (site && site->kind != SITE_LINE && site->kind != SITE_UNKNOWN && site->scalar != i)
                continue;
            map_put(test_arena(), &comparison->held, fact(replay->line, i, replay->shown[i]), replay);
            map_put(test_arena(), &comparison->held, fact(NO_LINE, i, replay->shown[i]), replay);
        }
        if (!(site = advance(replay, comparison->scalars)))
            return;
    }
}

static void check_record(Comparison *comparison, const Site *site)
{
    Shown shown = comparison->optimized.shown[site->scalar];
    uint32_t line = comparison->optimized.line;
    bool was_held = map_get(&comparison->held, fact(line, site->scalar, shown));
    bool was_unassigned =
        line != NO_LINE && map_get(&comparison->held, fact(line, site->scalar, (Shown){ 0 }));
    ck_assert_msg(!shown.is_known || was_held || was_unassigned,
                  "on line %u, %s is given %u, which it never has there", line,
                  comparison->scalars->items[site->scalar], shown.value);
    comparison->checks += shown.is_known && was_held;
}

static void check_scope(Comparison *comparison, const Site *site)
{
    for (uint32_t i = 0; i < comparison->scalars->count; i++) {
        const char *name = comparison->scalars->items[i];
        Shown shown = comparison->optimized.shown[i], actual = comparison->reference.shown[i];
        if (!shown.is_known || !actual.is_known ||
            !strstr(site->part, FORMAT(" %.*s ", (int)strcspn(name, "."), name)))
            continue;
        ck_assert_msg(shown.value == actual.value, "on line %u, %s shows %u but is %u", site->line, name,
                      shown.value, actual.value);
        comparison->checks++;
    }
}

/* Returns how many values were found to be true. */
static uint32_t compare(const Scalars *scalars, Replay reference, Replay optimized)
{
    reference.shown = ARENA_ARRAY(test_arena(), Shown, scalars->count + 1);
    optimized.shown = ARENA_ARRAY(test_arena(), Shown, scalars->count + 1);
    Comparison comparison = { scalars, reference, optimized };
    VEC(const Site *) unchecked = { 0 };
    run_reference_stretch(&comparison);
    for (const Site *site; (site = advance(&comparison.optimized, scalars));) {
        if (site->kind == SITE_VALUE)
            VEC_PUSH(test_arena(), unchecked, site);
        /* A vector may be given a whole value, and at once another for one component. */
        while (site->kind == SITE_END_OF_RECORDS && unchecked.count)
            check_record(&comparison, VEC_POP(unchecked));
        if (site->kind == SITE_BUFFER_STORE) {
            check_scope(&comparison, site);
            run_reference_stretch(&comparison);
        }
    }
    return comparison.checks;
}

static const char *const PIPELINES[] = {
    "-O",
    "-Os",
    "--eliminate-dead-code-aggressive",
    "--inline-entry-points-exhaustive --private-to-local --scalar-replacement --eliminate-dead-stores",
};

static VEC(const Case *) shaders;

static int count_shaders(void)
{
    for (int i = 0; i < case_count(); i++) {
        if (strstr(case_at(i)->path, "/debug/values_"))
            VEC_PUSH(test_arena(), shaders, case_at(i));
    }
    return (int)shaders.count;
}

static const char *shader_label(int index)
{
    return shaders.items[index]->path;
}

TEST_EACH_LABELLED(debug_values_are_true, count_shaders(), shader_label)
{
    const Case *test = shaders.items[index];
    /* Nearly all the time goes to the driver's compiler. */
    setenv("GALLIVM_PERF", "nopt", false);
    setenv("LP_NATIVE_VECTOR_WIDTH", "128", false);
    Scalars scalars = { 0 };
    Instrumented reference = instrument(compile_case(test, "-O0 -gV"), &scalars, true);
    Replay reference_run = run(&reference, test);
    for (uint32_t i = 0; i < COUNT_OF(PIPELINES); i++) {
        Instrumented optimized =
            instrument(compile_case(test, FORMAT("-gV %s", PIPELINES[i])), &scalars, false);
        ck_assert_uint_ge(compare(&scalars, reference_run, run(&optimized, test)), 10);
    }
}
