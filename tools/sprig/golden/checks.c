/* checks.c: matches CHECK lines against output, word by word.
 *
 * A pattern matches whole words in a row, anywhere in a line. `[[name]]` is any word where it first
 * matches, and that word from then on; `[[]]` is any word; `...` is any number of words.
 */
#include "tools/sprig/golden/golden.h"

enum { LONGEST_PATTERN = 64 };

typedef struct Capture {
    const char *name, *word;
} Capture;

typedef struct Matcher {
    Arena *arena;
    VEC(Strings) lines;
    VEC(Capture) captures;
} Matcher;

static Strings words_of(Arena *arena, const char *line)
{
    Strings words = { 0 };

    while (*(line += strspn(line, " \t"))) {
        size_t length = strcspn(line, " \t");
        VEC_PUSH(arena, words, arena_string(arena, line, length));
        line += length;
    }
    return words;
}

static bool match_word(Matcher *matcher, const char *pattern, const char *word)
{
    size_t length = strlen(pattern);

    if (strncmp(pattern, "[[", 2) != 0 || strcmp(pattern + length - 2, "]]") != 0)
        return strcmp(pattern, word) == 0;
    VEC_FOR_EACH (Capture, capture, matcher->captures) {
        if (strcmp(capture->name, pattern) == 0)
            return strcmp(capture->word, word) == 0;
    }
    if (strcmp(pattern, "[[]]") != 0)
        VEC_PUSH(matcher->arena, matcher->captures, (Capture){ pattern, word });
    return true;
}

/* Matches the pattern from its word `at` on, at the line's word `start` or, if `may_skip`, a later one. */
static bool match_from(Matcher *matcher, Strings pattern, uint32_t at, Strings line, uint32_t start,
                       bool may_skip)
{
    uint32_t capture_count = matcher->captures.count;

    if (at == pattern.count)
        return true;
    if (strcmp(pattern.items[at], "...") == 0)
        return match_from(matcher, pattern, at + 1, line, start, true);
    for (uint32_t i = start; i < line.count && (may_skip || i == start); i++) {
        if (match_word(matcher, pattern.items[at], line.items[i]) &&
            match_from(matcher, pattern, at + 1, line, i + 1, false))
            return true;
        matcher->captures.count = capture_count;
    }
    return false;
}

/* The first line in [first, end) that matches, or `end`. */
static uint32_t find_line(Matcher *matcher, const Check *check, uint32_t first, uint32_t end)
{
    Strings pattern = words_of(matcher->arena, check->pattern);

    while (first < end && !match_from(matcher, pattern, 0, matcher->lines.items[first], 0, true))
        first++;
    return first;
}

static const char *check_absent(Matcher *matcher, const Check *check, const Check *last, uint32_t first,
                                uint32_t end)
{
    for (; check < last; check++) {
        uint32_t found = find_line(matcher, check, first, end);
        if (found < end)
            return arena_format(matcher->arena, "%s: line %u of the output has '%s'", check->place, found + 1,
                                check->pattern);
    }
    return NULL;
}

static const char *check_patterns(Arena *arena, Checks checks)
{
    VEC_FOR_EACH (Check, check, checks) {
        uint32_t length = words_of(arena, check->pattern).count;
        if (!length || length > LONGEST_PATTERN)
            return arena_format(arena, "%s: a pattern has 1 to %d words", check->place, LONGEST_PATTERN);
    }
    return NULL;
}

const char *match_checks(Arena *arena, Checks checks, const char *text)
{
    Matcher matcher = { arena };
    const Check *waiting = checks.items; /* the first CHECK-NOT since the last match */
    const char *fault = check_patterns(arena, checks);
    uint32_t next = 0;

    for (const char *line; (line = take_line(arena, &text));)
        VEC_PUSH(arena, matcher.lines, words_of(arena, line));
    for (const Check *check = checks.items; !fault && check < checks.items + checks.count; check++) {
        if (check->kind == CHECK_NOT)
            continue;
        uint32_t end = check->kind == CHECK_NEXT ? MIN(next + 1, matcher.lines.count) : matcher.lines.count;
        uint32_t found = find_line(&matcher, check, next, end);
        if (found == end)
            return arena_format(arena, "%s: '%s' is not %s line %u of the output", check->place,
                                check->pattern, check->kind == CHECK_NEXT ? "on" : "on or after", next + 1);
        fault = check_absent(&matcher, waiting, check, next, found);
        waiting = check + 1;
        next = found + 1;
    }
    return fault ? fault
                 : check_absent(&matcher, waiting, checks.items + checks.count, next, matcher.lines.count);
}
