/* driver.c: runs passes, and does between them what no pass should have to: it prunes, renews the
 * analyses, checks, times and reports. */
#include "postprocess/optimizer/driver.h"

#include "postprocess/postprocess.h"
#include "spirv_builder/checker.h"

#include <time.h>

typedef enum { ON_FUNCTION, ON_MODULE, ON_PASSES } PassScope;

typedef struct PassRow {
    PassDescription description;
    PassResult (*run)(Pass *pass);
    PassScope scope;
} PassRow;

static const PassRow ROWS[] = {
#define FUNCTION_PASS(name, ...) { { __VA_ARGS__ }, name##_run, ON_FUNCTION },
#define MODULE_PASS(name, ...) { { __VA_ARGS__ }, name##_run, ON_MODULE },
#define PIPELINE(name, ...) { { __VA_ARGS__ }, name##_run, ON_PASSES },
#include "postprocess/optimizer/pass_table.h"
};

/* Passes of spirv-opt whose work is part of a pass here. */
static const struct {
    const char *flag;
    PassId id;
} ALIASES[] = {
    { "--eliminate-local-single-block", PASS_ssa_rewrite },
    { "--eliminate-local-single-store", PASS_ssa_rewrite },
    { "--eliminate-local-multi-store", PASS_ssa_rewrite },
    { "--eliminate-dead-const", PASS_dead_globals },
    { "--cfg-cleanup", PASS_dead_branches },
    { "--local-redundancy-elimination", PASS_value_numbering },
    { "--eliminate-dead-inserts", PASS_dead_components },
    { "--eliminate-insert-extract", PASS_simplify },
    { "--combine-access-chains", PASS_simplify },
    { "--strength-reduction", PASS_simplify },
    { "--strip-reflect", PASS_strip_nonsemantic },
};

/* Inlining and unrolling may add this many instructions, and this many for each that the module has. */
enum { BASE_GROWTH = 100000, GROWTH_PER_INSTRUCTION = 4 };

typedef struct PassTime {
    uint64_t nanoseconds;
    uint32_t runs, changes;
} PassTime;

typedef struct Driver {
    /* What is known about the function that was visited last. */
    IrFunction *function;
    bool is_settled[PASS_COUNT];
    bool has_cfg;
    Cfg cfg;

    PassTime times[PASS_COUNT];
} Driver;

const PassDescription *optimizer_describe_pass(uint32_t index)
{
    return index < PASS_COUNT ? &ROWS[index].description : NULL;
}

static bool is_flag(const char *given, const char *flag)
{
    size_t length = strcspn(given, "=");
    return strncmp(given, flag, length) == 0 && !flag[length];
}

/* PASS_COUNT if there is none. */
static PassId find_pass(const char *flag)
{
    for (uint32_t id = 0; id < PASS_COUNT; id++) {
        if (is_flag(flag, ROWS[id].description.flag))
            return (PassId)id;
    }
    for (uint32_t i = 0; i < COUNT_OF(ALIASES); i++) {
        if (is_flag(flag, ALIASES[i].flag))
            return ALIASES[i].id;
    }
    return PASS_COUNT;
}

const PassDescription *optimizer_find_pass(const char *flag)
{
    return optimizer_describe_pass(find_pass(flag));
}

const Cfg *pass_cfg(Pass *pass)
{
    Driver *driver = pass->driver;
    if (!driver->has_cfg)
        cfg_renew(&driver->cfg, pass->function, pass->module->arena, pass->scratch);
    driver->has_cfg = true;
    return &driver->cfg;
}

static void forget(Driver *driver, PassResult change)
{
    memset(driver->is_settled, 0, sizeof driver->is_settled);
    driver->has_cfg &= change == PASS_CHANGED;
}

static void tidy_function(IrFunction *function, PassResult change, Arena *scratch)
{
    if (change == PASS_CHANGED_FLOW)
        prune_function(function, scratch);
    ir_renumber(function);
}

static void tidy(const Pass *pass, PassResult change)
{
    if (pass->function) {
        tidy_function(pass->function, change, pass->scratch);
        return;
    }
    IR_FOR_EACH_FUNCTION (function, pass->module)
        tidy_function(function, change, pass->scratch);
}

static uint64_t clock_reading(const OptimizerOptions *options)
{
    struct timespec now;
    if (!options->time_report || !timespec_get(&now, TIME_UTC))
        return 0;
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

static void check(const Pass *pass)
{
    ArenaMark mark = arena_mark(pass->scratch);
    const char *fault = ir_check(pass->module, pass->scratch);
    if (fault)
        diag_fatal(pass->diags, 0, "internal error after the pass %s: %s", pass->name, fault);
    arena_roll_back(pass->scratch, mark);
}

static bool run_once(Pass *pass, PassId id)
{
    Driver *driver = pass->driver;
    if (driver->function != pass->function)
        forget(driver, PASS_CHANGED_FLOW);
    driver->function = pass->function;
    if (driver->is_settled[id])
        return false;

    uint64_t start = clock_reading(pass->options);
    ArenaMark mark = arena_mark(pass->scratch);
    PassResult result = ROWS[id].run(pass);
    arena_roll_back(pass->scratch, mark);
    if (result > PASS_CHANGED)
        tidy(pass, result);
    if (result)
        forget(driver, result);
    else
        driver->is_settled[id] = pass->function;

    PassTime *time = &driver->times[id];
    *time = (PassTime){ time->nanoseconds + clock_reading(pass->options) - start, time->runs + 1,
                        time->changes + (result != PASS_UNCHANGED) };
    if (result && pass->options->checks_ir)
        check(pass);
    const OptimizerObserver *observer = &pass->options->observer;
    if (observer->after_pass)
        observer->after_pass(observer->user, pass->name, pass->module, pass->function, result);
    return result;
}

static bool run_with(const Pass *parent, PassId id, IrFunction *function, const char *argument)
{
    Pass pass = *parent;
    pass.name = ROWS[id].description.flag + strspn(ROWS[id].description.flag, "-");
    pass.function = function;
    pass.argument = argument;
    if (ROWS[id].scope == ON_PASSES)
        return ROWS[id].run(&pass);
    if (ROWS[id].scope == ON_MODULE || function)
        return run_once(&pass, id);

    bool changed = false;
    /* The next function is looked up afterwards: inlining may have removed it. */
    for (pass.function = pass.module->first_function; pass.function; pass.function = pass.function->next)
        changed |= run_once(&pass, id);
    return changed;
}

bool run_pass(Pass *pipeline, PassId id, IrFunction *function)
{
    return run_with(pipeline, id, function, NULL);
}

static void run_flag(const Pass *pass, const char *flag)
{
    PassId id = find_pass(flag);
    const char *equals = strchr(flag, '=');
    forget(pass->driver, PASS_CHANGED_FLOW);
    if (id == PASS_COUNT)
        diag_error(pass->diags, 0, "there is no pass '%s'", flag);
    else if (equals && !*ROWS[id].description.argument)
        diag_error(pass->diags, 0, "'%s' takes no argument", ROWS[id].description.flag);
    else
        run_with(pass, id, NULL, equals ? equals + 1 : NULL);
}

static void report_times(const Driver *driver, Text *report)
{
    text_format(report, "%-36s %8s %8s %12s\n", "pass", "runs", "changes", "microseconds");
    for (uint32_t id = 0; id < PASS_COUNT; id++) {
        const PassTime *time = &driver->times[id];
        if (time->runs)
            text_format(report, "%-36s %8u %8u %12llu\n", ROWS[id].description.flag, time->runs,
                        time->changes, (unsigned long long)time->nanoseconds / 1000);
    }
}

void optimize_module(IrModule *module, const OptimizerOptions *options, Arena *scratch, Diagnostics *diags)
{
    if (options->pass_count && ir_has_capability(module, SpvCapabilityLongVectorEXT)) {
        diag_warning(diags, 0,
                     "the module is left as it is: no pass knows the vectors of SPV_EXT_long_vector");
        return;
    }
    Driver driver = { 0 };
    PassPolicy policy = { .growth_budget = BASE_GROWTH, .float_licence = module_float_licence(module) };
    Pass pass = { .module = module,
                  .scratch = scratch,
                  .options = options,
                  .policy = &policy,
                  .diags = diags,
                  .driver = &driver };
    IR_FOR_EACH_FUNCTION (function, module) {
        ir_renumber(function);
        policy.growth_budget += (int64_t)function->value_count * GROWTH_PER_INSTRUCTION;
    }
    for (uint32_t i = 0; i < options->pass_count && !diags->error_count; i++)
        run_flag(&pass, options->passes[i]);
    if (options->time_report)
        report_times(&driver, options->time_report);
}
