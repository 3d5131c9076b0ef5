/* cases.c: the shaders in testdata/cases/ say themselves what they compute, or why they are refused. */
#include "tests/harness/harness.h"

#include <stdlib.h>

enum { FEWEST_BUFFER_WORDS = 64 };

static const char *const severity_names[] = {
    [SPRIG_NOTE] = "note", [SPRIG_WARNING] = "warning", [SPRIG_ERROR] = "error"
};

/* "// error: words" is about its own line, and "// error@12: words" about line 12 of any file. */
typedef struct Annotation {
    uint32_t line;
    const char *words;
} Annotation;

typedef VEC(Annotation) Annotations;

static Annotations find_annotations(const char *text, const char *marker)
{
    Annotations found = { 0 };
    uint32_t line = 1;
    for (; *text; text++) {
        line += *text == '\n';
        if (strncmp(text, marker, strlen(marker)) != 0)
            continue;
        char *at = (char *)text + strlen(marker);
        Annotation annotation = { *at == '@' ? (uint32_t)strtoul(at + 1, &at, 10) : line };
        if (*at++ != ':')
            continue;
        char *words = arena_string(test_arena(), at, strcspn(at, "\r\n"));
        char *next = strstr(words, " // ");
        if (next)
            *next = '\0';
        annotation.words = words + strspn(words, " ");
        VEC_PUSH(test_arena(), found, annotation);
    }
    return found;
}

/* Every error needs an annotation; every warning does if any has one; a note need not. */
static void check_diagnostics(const Case *shader, const sprig_result *result, sprig_severity severity)
{
    const char *name = severity_names[severity];
    Annotations open = find_annotations(shader->text, FORMAT("// %s", name));
    bool lists_all = severity == SPRIG_ERROR || (severity == SPRIG_WARNING && open.count);
    for (size_t i = 0; i < result->diagnostic_count; i++) {
        const sprig_diagnostic *found = &result->diagnostics[i];
        if (found->severity != severity)
            continue;
        uint32_t at = 0;
        while (at < open.count &&
               (open.items[at].line != found->line || !strstr(found->message, open.items[at].words)))
            at++;
        if (at < open.count) {
            Annotation last = VEC_POP(open);
            open.items[at] = last;
        } else if (lists_all) {
            ck_abort_msg("unexpected %s on line %u:\n%s", name, found->line, result->messages);
        }
    }
    if (open.count)
        ck_abort_msg("no %s '%s' on line %u:\n%s", name, open.items->words, open.items->line,
                     result->messages);
}

static void check_values(const Case *shader, Module module, const char *level)
{
    size_t count = MAX(FEWEST_BUFFER_WORDS, MAX(shader->input.count, shader->expected.count));
    uint32_t *words = ARENA_ARRAY(test_arena(), uint32_t, count);
    for (uint32_t i = 0; i < shader->input.count; i++)
        words[i] = shader->input.items[i];
    run_compute(module, words, count);

    Text faults = { .arena = test_arena() };
    for (uint32_t i = 0; i < shader->expected.count; i++) {
        uint32_t expected = shader->expected.items[i];
        if (words[i] != expected)
            text_format(&faults, "\n    word %u is %d (0x%x), not %d (0x%x)", i, (int)words[i], words[i],
                        (int)expected, expected);
    }
    ck_assert_msg(!faults.bytes.count, "at %s:%s", level, text_string(&faults));
}

static bool are_equal(Module a, Module b)
{
    return a.count == b.count && memcmp(a.words, b.words, a.count * sizeof *a.words) == 0;
}

TEST_EACH_LABELLED(shader, case_count(), case_label)
{
    static const char *const levels[] = { "-O0", "-O", "-Os", "-O -gVS" };
    const Case *shader = case_at(index);
    Module previous = compile_case(shader, "");
    for (sprig_severity severity = SPRIG_NOTE; severity <= SPRIG_ERROR; severity++)
        check_diagnostics(shader, previous.result, severity);
    ck_assert_msg(!previous.words == shader->is_refused, "%s", previous.result->messages);

    for (size_t i = 0; i < COUNT_OF(levels) && !shader->is_refused; i++) {
        Module module = compile_case(shader, levels[i]);
        if (i && are_equal(module, previous))
            continue;
        previous = module;
        const char *complaint = validate(module, shader->validator_flags);
        ck_assert_msg(!complaint, "at %s, spirv-val: %s", levels[i], complaint);
        if (shader->expected.count)
            check_values(shader, module, levels[i]);
    }
}

TEST(the_golden_files_are_current)
{
    must_run("cd \"$ROOT\" && sprig golden testdata");
}
