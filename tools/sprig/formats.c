/* formats.c: a result as a list of numbers, a C header or a rule for make. */
#include "tools/sprig/job.h"

typedef struct NumberStyle {
    size_t size, per_line;
    const char *indent;
} NumberStyle;

/* By hand, because printf would take longer than the compilation did. */
static void add_hexadecimal(Text *text, uint32_t value, size_t digit_count)
{
    char digits[10] = "0x";
    for (size_t i = digit_count; i--; value >>= 4)
        digits[2 + i] = "0123456789abcdef"[value & 15];
    text_append(text, digits, 2 + digit_count);
}

static void add_numbers(Text *text, const sprig_result *result, NumberStyle style)
{
    const uint32_t *words = result->data;
    const uint8_t *bytes = result->data;
    for (size_t i = 0; i < result->size / style.size; i++) {
        if (i)
            text_add(text, i % style.per_line ? "," : ",\n");
        if (i % style.per_line == 0)
            text_add(text, style.indent);
        add_hexadecimal(text, style.size == 1 ? bytes[i] : words[i], 2 * style.size);
    }
}

const char *quote_for_make(Arena *arena, const char *path)
{
    Text text = { .arena = arena };
    size_t backslashes = 0;
    for (; *path; path++) {
        /* Backslashes are plain text, except in front of what one of them would escape. */
        if (strchr(" \t#:", *path)) {
            for (size_t i = 0; i <= backslashes; i++)
                text_add_char(&text, '\\');
        } else if (*path == '$') {
            text_add_char(&text, '$');
        }
        backslashes = *path == '\\' ? backslashes + 1 : 0;
        text_add_char(&text, *path);
    }
    return text_string(&text);
}

static void add_rule(Text *text, const Job *job, const sprig_result *result)
{
    text_format(text, "%s:", job->rule_target);
    for (size_t i = path_is_stream(job->input) ? 1 : 0; i < result->file_count; i++)
        text_format(text, " %s", quote_for_make(text->arena, result->files[i]));
}

static Bytes disassemble(Worker *worker, const sprig_result *result)
{
    sprig_source module = { worker->job->input, result->data, result->size };
    result = sprig_disassemble(worker->compiler, &module, NULL);
    return (Bytes){ result->data, result->size };
}

Bytes format_result(Worker *worker, Format format, const sprig_result *result)
{
    Arena *arena = &worker->scratch;
    const Job *job = worker->job;
    Text text = { .arena = arena };
    switch (format) {
    case FORMAT_PLAIN:
        return (Bytes){ result->data, result->size };
    case FORMAT_ASSEMBLY:
        return disassemble(worker, result);
    case FORMAT_REFLECTION:
        return format_reflection(arena, result->reflection);
    case FORMAT_NUMBERS:
        add_numbers(&text, result, (NumberStyle){ 4, 4, "" });
        break;
    case FORMAT_INITIALIZER:
        text_add(&text, "{");
        add_numbers(&text, result, (NumberStyle){ 4, 4, "" });
        text_add(&text, "}");
        break;
    case FORMAT_WORD_ARRAY:
        text_format(&text, "#pragma once\n#include <stdint.h>\nconst uint32_t %s[] = {\n", job->array_name);
        add_numbers(&text, result, (NumberStyle){ 4, 8, "    " });
        text_add(&text, "\n};");
        break;
    case FORMAT_BYTE_ARRAY:
        text_format(&text, "const unsigned char %s[] = {\n", job->array_name);
        add_numbers(&text, result, (NumberStyle){ 1, 16, "    " });
        text_add(&text, "\n};");
        break;
    case FORMAT_DEPENDENCIES:
        add_rule(&text, job, result);
        break;
    }
    text_add_char(&text, '\n');
    return bytes_of_text(&text);
}
