/* command.c: `sprig golden`: find the tests, run them on several threads, and report. */
#include "tools/sprig/commands.h"
#include "tools/sprig/console.h"
#include "tools/sprig/golden/golden.h"

typedef struct Settings {
    CommandLine line;
    Strings filters;
    const char *junit, *tap;
    bool updates;
} Settings;

// clang-format off
static const Option rows[] = {
    { "--update", "Rewrite the golden files that differ, and make those that are missing",
      option_set_flag, offsetof(Settings, updates) },
    { "--filter <text>", "Run only the tests with this text in their name; may be repeated",
      option_add_text, offsetof(Settings, filters) },
    { "--junit <file>", "Also write a JUnit report; - is standard output", option_set_text, offsetof(Settings, junit) },
    { "--tap <file>", "Also write a TAP report; - is standard output", option_set_text, offsetof(Settings, tap) },
    { "-j <count>", "Use this many threads; by default, one for each processor", NUMBER(thread_count) },
    { "-fcolor-diagnostics", "Colour the report, even if it is not for a terminal", FLAG(options.colours_messages) },
    HELP_OPTION,
    { 0 },
};
// clang-format on

static const Dialect golden_dialect = {
    .usage =
        "sprig golden [option...] folder-or-file...\n\n"
        "Compiles each shader that has a '// golden: OPTIONS' line, and compares the assembly and the\n"
        "diagnostics with the .golden file beside it. The status is 1 if any test fails or none is found.",
    .tables = (const OptionTable *const[]){ &(OptionTable){ "Options", rows }, NULL },
    .joins_values = true,
};

typedef struct Runner {
    Tests tests;
    bool updates;
} Runner;

static void run_unless_faulty(void *shared, Worker *worker, uint32_t index, Lock *lock)
{
    const Runner *runner = shared;
    Test *test = &runner->tests.items[index];

    if (test->verdict != VERDICT_FAILED)
        run_test(worker, test, runner->updates);
}

static bool is_selected(const Test *test, Strings filters)
{
    VEC_FOR_EACH (const char *, filter, filters) {
        if (strstr(test->name, *filter))
            return true;
    }
    return !filters.count;
}

static Tests select_tests(const Settings *settings)
{
    Arena *arena = settings->line.arena;
    Strings paths = { 0 };
    Tests found = { 0 }, selected = { 0 };

    VEC_FOR_EACH (Input, input, settings->line.inputs)
        VEC_PUSH(arena, paths, input->path);
    find_tests(arena, paths, &found);
    VEC_FOR_EACH (Test, test, found) {
        if (is_selected(test, settings->filters))
            VEC_PUSH(arena, selected, *test);
    }
    if (!selected.count)
        VEC_PUSH(arena, selected,
                 (Test){ .name = paths.items[0],
                         .verdict = VERDICT_FAILED,
                         .summary = found.count ? "no test matches the filter" : "no test was found" });
    return selected;
}

/* False if it cannot be written. */
static bool write_report(Arena *arena, const char *path, Tests tests, void (*report)(Text *, Tests))
{
    Text text = { .arena = arena };

    if (!path)
        return true;
    report(&text, tests);
    return write_or_complain(arena, path, bytes_of_text(&text));
}

static int report(const Settings *settings, Tests tests)
{
    Arena *arena = settings->line.arena;
    Stream stream =
        path_is_stream(settings->junit) || path_is_stream(settings->tap) ? STANDARD_ERROR : STANDARD_OUTPUT;
    Text text = { .arena = arena };

    report_for_people(&text, tests, settings->line.options.colours_messages || system_wants_colour(stream));
    bool succeeded = !system_write(stream, bytes_of_text(&text));
    succeeded &= write_report(arena, settings->junit, tests, report_as_junit);
    succeeded &= write_report(arena, settings->tap, tests, report_as_tap);
    VEC_FOR_EACH (Test, test, tests)
        succeeded &= test->verdict != VERDICT_FAILED;
    return !succeeded;
}

int golden_command(Arena *arena, Strings words)
{
    Settings settings = { command_line_new(arena, &golden_dialect) };
    CommandLine *line = &settings.line;
    int status;

    line->thread_count = 0;
    if (command_line_parse(line, words) && line->request == REQUEST_WORK && !line->inputs.count)
        command_line_error(line, "name a folder of tests");
    if (command_line_answer(line, &status))
        return status;

    Runner runner = { select_tests(&settings), settings.updates };
    Workers workers = workers_run(arena, line->thread_count, runner.tests.count, run_unless_faulty, &runner);
    status = report(&settings, runner.tests);
    workers_destroy(workers);
    return status;
}
