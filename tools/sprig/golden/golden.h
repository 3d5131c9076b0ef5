/* golden.h: what the files of `sprig golden` share. docs/golden.md describes the format. */
#ifndef TOOLS_SPRIG_GOLDEN_GOLDEN_H
#define TOOLS_SPRIG_GOLDEN_GOLDEN_H

#include "tools/sprig/command_line.h"

#define GOLDEN_FORMAT "1"
#define GOLDEN_FIRST_LINE "; sprig golden " GOLDEN_FORMAT "\n"

typedef enum { CHECK_LATER, CHECK_NEXT, CHECK_NOT } CheckKind;

typedef struct Check {
    CheckKind kind;
    const char *pattern;
    const char *place; /* "file:line" */
} Check;

typedef VEC(Check) Checks;

typedef enum { VERDICT_PASSED, VERDICT_FAILED, VERDICT_UPDATED } Verdict;

/* One file with one set of options. What is wrong with the suite itself is a test that has failed. */
typedef struct Test {
    Job job;            /* first, so that a worker's job leads to its test */
    const char *name;   /* the file's path, then the name of the set */
    const char *folder; /* with its last slash; paths in the options and in the output are relative to it */
    const char *golden; /* the file of expected text, or null where checks decide */
    Checks checks;

    Verdict verdict;
    const char *summary; /* one line, unless it passed */
    const char *details; /* lines, or null */
    const char *warning; /* about an update, or null */
} Test;

typedef VEC(Test) Tests;

/* find_tests.c: adds the tests in a file, or in a folder and those below it, in the order of their paths. */
void find_tests(Arena *arena, Strings paths, Tests *tests);

/* run_test.c. What the verdict points to lasts as long as the worker. */
void run_test(Worker *worker, Test *test, bool updates);

/* checks.c: null if the text satisfies the checks, or else why not. */
const char *match_checks(Arena *arena, Checks checks, const char *text);

/* reports.c */
void report_for_people(Text *text, Tests tests, bool uses_colour);
void report_as_tap(Text *text, Tests tests);
void report_as_junit(Text *text, Tests tests);

/* The line at `*rest`, without its end, and steps past it. Null when there is none. */
static inline char *take_line(Arena *arena, const char **rest)
{
    const char *line = *rest;
    size_t length = strcspn(line, "\n");

    if (!*line)
        return NULL;
    *rest += length + (line[length] == '\n');
    return arena_string(arena, line, length - (length && line[length - 1] == '\r'));
}

#endif
