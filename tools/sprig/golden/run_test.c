/* run_test.c: compiles one test, and compares the text with its golden file or its checks. */
#include "tools/sprig/golden/golden.h"

#include <errno.h>

/* Below this many instructions, losing most of them is no surprise. */
enum { SMALL_CODE = 6 };

/* ---- Compiling, with paths that do not depend on where the suite is or is run from ---- */

static const Test *test_of(const Worker *worker)
{
    return (const Test *)worker->job;
}

static const char *without_folder(const Test *test, const char *path)
{
    size_t length = strlen(test->folder);
    return strncmp(path, test->folder, length) == 0 ? path + length : path;
}

static bool find_relative_include(void *user, const char *name, bool is_angled, const char *from,
                                  size_t depth, sprig_source *found)
{
    Worker *worker = user;
    const Test *test = test_of(worker);

    from = path_join(&worker->scratch, test->folder, from);
    if (!find_include(worker, name, is_angled, from, depth, found))
        return false;
    found->path = without_folder(test, found->path);
    return true;
}

static const sprig_result *compile_relative(sprig_compiler *compiler, const sprig_source *source,
                                            const sprig_options *options)
{
    sprig_source relative = *source;
    sprig_options with_includer = *options;

    relative.path = without_folder(test_of(options->includer_user), source->path);
    with_includer.includer = find_relative_include;
    return sprig_compile(compiler, &relative, &with_includer);
}

/* Checkouts and editors change line ends, so no carriage return counts. */
static const char *without_returns(Arena *arena, const char *text)
{
    char *copy = arena_string(arena, text, strlen(text)), *end = strchr(copy, '\r');

    if (!end)
        return copy;
    for (const char *from = end; *from; from++) {
        if (*from != '\r')
            *end++ = *from;
    }
    *end = '\0';
    return copy;
}

/* Diagnostics become comments, so that the text still assembles. */
static const char *golden_text(Arena *arena, const sprig_result *result)
{
    Text text = { .arena = arena };
    const char *messages = result->messages;

    text_add(&text, GOLDEN_FIRST_LINE);
    for (const char *line; (line = take_line(arena, &messages));)
        text_format(&text, ";%s%s\n", *line ? " " : "", line);
    text_append(&text, result->data, result->size);
    return without_returns(arena, text_string(&text));
}

/* ---- Comparing ---- */

/* The instructions in blocks, which are the lines that are indented. */
static int count_code(const char *text)
{
    int count = 0;
    while ((text = strstr(text, "\n    "))) {
        text += strlen("\n    ");
        count += *text == '%' || *text == 'O';
    }
    return count;
}

static const char *make_diff(Arena *arena, const Test *test, const char *actual)
{
    const char *path = *test->golden == '-' ? arena_format(arena, "./%s", test->golden) : test->golden;
    const char *command[] = {
        "diff", "-au", "--strip-trailing-cr", "--label", test->golden, "--label", "actual", path, "-", NULL
    };
    Bytes diff;
    int status, error = system_run_program(arena, command, bytes_of(actual), &diff, &status);

    return error ? arena_format(arena, "cannot run diff: %s\n", strerror(error)) : diff.data;
}

static void fail(Test *test, const char *summary, const char *details)
{
    test->verdict = VERDICT_FAILED;
    test->summary = summary;
    test->details = details;
}

/* `expected` is null if there is no golden file yet. */
static void update(Worker *worker, Test *test, const char *expected, const char *actual,
                   const sprig_result *result)
{
    Arena *arena = &worker->lasting;
    int before = expected ? count_code(expected) : 0, after = count_code(actual);
    int error = system_write_file(&worker->scratch, test->golden, bytes_of(actual));

    if (error) {
        fail(test, arena_format(arena, "cannot write '%s': %s", test->golden, strerror(error)), NULL);
        return;
    }
    test->verdict = VERDICT_UPDATED;
    test->summary = expected
                        ? arena_format(arena, "instructions %d -> %d (%+d)", before, after, after - before)
                        : arena_format(arena, "new, with %d instructions", after);
    if (result->status != SPRIG_OK && (before || !expected))
        test->warning = "the shader does not compile, so the golden file holds only errors";
    else if (before >= SMALL_CODE && after * 2 < before)
        test->warning = "most of the code is gone; does the test still show what it was written for?";
}

static void compare(Worker *worker, Test *test, const char *actual, const sprig_result *result, bool updates)
{
    Arena *arena = &worker->lasting;
    Bytes bytes;
    int error = system_read_file(&worker->scratch, test->golden, &bytes);
    const char *expected = error ? NULL : without_returns(&worker->scratch, bytes.data);

    if (expected && strcmp(expected, actual) == 0)
        return;
    if (error && error != ENOENT) {
        fail(test, arena_format(arena, "cannot read '%s': %s", test->golden, strerror(error)), NULL);
    } else if (updates) {
        update(worker, test, expected, actual, result);
    } else if (!expected) {
        fail(test, arena_format(arena, "'%s' is missing; --update makes it", test->golden), NULL);
    } else if (strncmp(expected, GOLDEN_FIRST_LINE, strlen(GOLDEN_FIRST_LINE)) != 0) {
        fail(test, "the golden file is not of format " GOLDEN_FORMAT "; --update rewrites it", NULL);
    } else {
        int before = count_code(expected), after = count_code(actual);
        fail(test,
             arena_format(arena, "the output differs; instructions %d -> %d (%+d)", before, after,
                          after - before),
             make_diff(arena, test, actual));
    }
}

static bool expects_error(Checks checks)
{
    VEC_FOR_EACH (Check, check, checks) {
        if (check->kind != CHECK_NOT && strstr(check->pattern, "error:"))
            return true;
    }
    return false;
}

void run_test(Worker *worker, Test *test, bool updates)
{
    Arena *arena = &worker->lasting;

    test->job.action = compile_relative;
    const sprig_result *result = job_compile(worker, &test->job);
    const char *actual = golden_text(&worker->scratch, result);

    /* A failure without diagnostics is a file that cannot be read, which no golden file should record. */
    if (result->status != SPRIG_OK &&
        (!result->diagnostic_count || (!test->golden && !expects_error(test->checks)))) {
        fail(test, "the shader does not compile", arena_format(arena, "%s", result->messages));
    } else if (test->golden) {
        compare(worker, test, actual, result, updates);
    } else {
        const char *mismatch = match_checks(&worker->scratch, test->checks, actual);
        if (mismatch)
            fail(test, arena_format(arena, "%s", mismatch), arena_format(arena, "%s", actual));
    }
}
