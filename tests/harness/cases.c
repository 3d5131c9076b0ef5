/* cases.c: read the headers of the shaders in testdata/cases/. */
#include "tests/harness/harness.h"

#include <stdlib.h>

static VEC(Case) cases;

/* What follows the key on each line that starts with "// key:" or "; key:". */
static Strings find_values(const char *text, const char *key)
{
    Strings values = { 0 };
    size_t key_length = strlen(key);
    for (const char *line = text; *line; line += strcspn(line, "\n"), line += *line == '\n') {
        const char *word = line + strspn(line, "/;");
        if (word > line && *word++ == ' ' && strncmp(word, key, key_length) == 0 && word[key_length] == ':') {
            const char *value = word + key_length + 1;
            VEC_PUSH(test_arena(), values, arena_string(test_arena(), value, strcspn(value, "\r\n")));
        }
    }
    return values;
}

static Strings find_words(const char *text, const char *key)
{
    Strings values = find_values(text, key);
    Strings words = { 0 };
    VEC_FOR_EACH (const char *, value, values)
        split_words(test_arena(), bytes_of(*value), &words);
    return words;
}

/* A number with a point stands for the bits of a float. */
static uint32_t parse_word(const char *text)
{
    uint32_t word = (uint32_t)strtoll(text, NULL, 0);
    float value = strtof(text, NULL);
    if (strchr(text, '.'))
        memcpy(&word, &value, sizeof word);
    return word;
}

static void add_cases(const char *path)
{
    Case shader = { path, read_whole_file(path).data };
    Strings input = find_words(shader.text, "input");
    VEC_FOR_EACH (const char *, word, input)
        VEC_PUSH(test_arena(), shader.input, parse_word(*word));
    Strings expected = find_words(shader.text, "expect");
    VEC_FOR_EACH (const char *, word, expected)
        VEC_PUSH(test_arena(), shader.expected, parse_word(*word));
    Strings validator_flags = find_values(shader.text, "validate");
    shader.validator_flags = validator_flags.count ? validator_flags.items[0] : "";
    shader.is_refused = strstr(shader.text, "// error:") || strstr(shader.text, "// error@");

    Strings flags = find_values(shader.text, "flags");
    VEC_FOR_EACH (const char *, line, flags) {
        shader.flags = *line;
        VEC_PUSH(test_arena(), cases, shader);
    }
}

int case_count(void)
{
    if (!cases.count) {
        Strings files = list_files("testdata/cases");
        VEC_FOR_EACH (const char *, path, files)
            add_cases(*path);
    }
    return (int)cases.count;
}

const Case *case_at(int index)
{
    return &cases.items[index];
}

const char *case_label(int index)
{
    return FORMAT("%s%s", case_at(index)->path, case_at(index)->flags);
}

Module compile_case(const Case *shader, const char *flags)
{
    Strings needs = find_words(shader->text, "needs");
    VEC_FOR_EACH (const char *, extension, needs)
        skip_without_extension(*extension);
    Module module = try_compile_file(shader->path, FORMAT("%s %s", shader->flags, flags));
    if (strstr(module.result->messages, "SPIRV-Headers"))
        skip_test("these SPIRV-Headers are too old for the shader");
    ck_assert_msg(module.words || shader->is_refused, "with '%s':\n%s", flags, module.result->messages);
    return module;
}
