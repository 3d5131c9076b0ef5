/* command.c: `sprig golden`: find the tests, run them on several threads, and report. */
#include "tools/sprig/commands.h"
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
    { "-h|--help", "Show this text", VALUE(request, REQUEST_HELP) },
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
    Worker *workers;
    uint32_t worker_count, next_test;
} Runner;

static uint32_t take_number(uint32_t *counter, Lock *lock)
{
    system_lock(lock);
    uint32_t number = (*counter)++;
    system_unlock(lock);
    return number;
}

static void run_tests(void *shared, Lock *lock)
{
    Runner *runner = shared;
    Worker *worker = &runner->workers[take_number(&runner->worker_count, lock)];

    worker_init(worker);
    for (uint32_t index; (index = take_number(&runner->next_test, lock)) < runner->tests.count;) {
        if (runner->tests.items[index].verdict != VERDICT_FAILED)
            run_test(worker, &runner->tests.items[index], runner->updates);
    }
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

static bool is_standard_output(const char *path)
{
    return path && strcmp(path, "-") == 0;
}

/* False if it cannot be written. */
static bool write_report(Arena *arena, const char *path, Tests tests, void (*report)(Text *, Tests))
{
    Text text = { .arena = arena };

    if (!path)
        return true;
    report(&text, tests);
    int error = is_standard_output(path) ? system_write(STANDARD_OUTPUT, bytes_of_text(&text))
                                         : system_write_file(arena, path, bytes_of_text(&text));
    if (error)
        system_write(STANDARD_ERROR, bytes_of(arena_format(arena, "sprig: error: cannot write '%s': %s\n",
                                                           path, strerror(error))));
    return !error;
}

static int report(const Settings *settings, Tests tests)
{
    Arena *arena = settings->line.arena;
    Stream stream = is_standard_output(settings->junit) || is_standard_output(settings->tap)
                        ? STANDARD_ERROR
                        : STANDARD_OUTPUT;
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
    uint32_t thread_count = line->thread_count ? line->thread_count : system_processor_count();
    thread_count = MIN(thread_count, runner.tests.count);
    runner.workers = ARENA_ARRAY(arena, Worker, thread_count);
    system_run_threads(thread_count, run_tests, &runner);
    status = report(&settings, runner.tests);
    for (uint32_t i = 0; i < runner.worker_count; i++)
        worker_destroy(&runner.workers[i]);
    return status;
}
