/* reports.c: the verdicts of a run, for people, as TAP and as JUnit XML. */
#include "support/utf8.h"
#include "tools/sprig/golden/golden.h"

#define BOLD_RED "\033[1;31m"
#define BOLD_YELLOW "\033[1;33m"
#define RED "\033[31m"
#define GREEN "\033[32m"
#define CYAN "\033[36m"
#define PLAIN "\033[0m"

static uint32_t count_verdicts(Tests tests, Verdict verdict)
{
    uint32_t count = 0;
    VEC_FOR_EACH (Test, test, tests)
        count += test->verdict == verdict;
    return count;
}

static void add_coloured(Text *text, const char *colour, const char *words)
{
    text_format(text, "%s%s%s", colour ? colour : "", words, colour ? PLAIN : "");
}

static void add_details(Text *text, const char *details, bool uses_colour)
{
    for (const char *line; details && (line = take_line(text->arena, &details));) {
        const char *colour = *line == '-' ? RED : *line == '+' ? GREEN : *line == '@' ? CYAN : NULL;
        add_coloured(text, uses_colour ? colour : NULL, line);
        text_add_char(text, '\n');
    }
}

void report_for_people(Text *text, Tests tests, bool uses_colour)
{
    VEC_FOR_EACH (Test, test, tests) {
        if (test->verdict == VERDICT_PASSED)
            continue;
        bool failed = test->verdict == VERDICT_FAILED;
        add_coloured(text, !uses_colour ? NULL : failed ? BOLD_RED : GREEN, failed ? "FAIL" : "updated");
        text_format(text, " %s: %s\n", failed ? test->name : test->golden, test->summary);
        add_details(text, test->details, uses_colour);
        if (test->warning) {
            add_coloured(text, uses_colour ? BOLD_YELLOW : NULL, "warning:");
            text_format(text, " %s: %s\n", test->golden, test->warning);
        }
    }
    text_format(text, "%u passed, %u failed", count_verdicts(tests, VERDICT_PASSED),
                count_verdicts(tests, VERDICT_FAILED));
    if (count_verdicts(tests, VERDICT_UPDATED))
        text_format(text, ", %u updated", count_verdicts(tests, VERDICT_UPDATED));
    text_add_char(text, '\n');
}

static void add_tap_comment(Text *text, const char *lines)
{
    for (const char *line; lines && (line = take_line(text->arena, &lines));)
        text_format(text, "# %s\n", line);
}

void report_as_tap(Text *text, Tests tests)
{
    text_format(text, "TAP version 13\n1..%u\n", tests.count);
    for (uint32_t i = 0; i < tests.count; i++) {
        const Test *test = &tests.items[i];
        text_format(text, "%s %u - ", test->verdict == VERDICT_FAILED ? "not ok" : "ok", i + 1);
        /* A '#' would start a directive such as SKIP. */
        for (const char *at = test->name; *at; at++) {
            if (*at == '#' || *at == '\\')
                text_add_char(text, '\\');
            text_add_char(text, *at == '\n' ? ' ' : *at);
        }
        text_add_char(text, '\n');
        add_tap_comment(text, test->summary);
        add_tap_comment(text, test->details);
    }
}

/* XML cannot hold control characters or bytes that are not UTF-8. */
static void add_xml(Text *text, const char *string)
{
    for (size_t length; string && *string; string += MAX(length, 1)) {
        length = utf8_sequence_length(string);
        if (strchr("<>&\"", *string))
            text_format(text, "&#%d;", *string);
        else if (!length || ((uint8_t)*string < ' ' && *string != '\n' && *string != '\t'))
            text_add_char(text, '?');
        else
            text_append(text, string, length);
    }
}

void report_as_junit(Text *text, Tests tests)
{
    text_add(text, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    text_format(text, "<testsuite name=\"sprig golden\" tests=\"%u\" failures=\"%u\">\n", tests.count,
                count_verdicts(tests, VERDICT_FAILED));
    VEC_FOR_EACH (Test, test, tests) {
        text_add(text, "  <testcase classname=\"golden\" name=\"");
        add_xml(text, test->name);
        if (test->verdict != VERDICT_FAILED) {
            text_add(text, "\"/>\n");
            continue;
        }
        text_add(text, "\">\n    <failure message=\"");
        add_xml(text, test->summary);
        text_add(text, "\">");
        add_xml(text, test->details);
        text_add(text, "</failure>\n  </testcase>\n");
    }
    text_add(text, "</testsuite>\n");
}
