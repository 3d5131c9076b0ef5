#include "support/text.h"

#include <stdio.h>

/* Room for `length` more bytes and a NUL. */
static char *make_room(Text *text, size_t length)
{
    VEC_RESERVE(text->arena, text->bytes, MAX(text->bytes.count + length + 1, 64));
    return text->bytes.items + text->bytes.count;
}

void text_append(Text *text, const char *bytes, size_t length)
{
    if (length)
        memcpy(make_room(text, length), bytes, length);
    text->bytes.count += (uint32_t)length;
}

void text_add(Text *text, const char *string)
{
    text_append(text, string, strlen(string));
}

void text_add_char(Text *text, char byte)
{
    *make_room(text, 1) = byte;
    text->bytes.count++;
}

void text_format_list(Text *text, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    char *end = make_room(text, 0);
    size_t room = text->bytes.capacity - text->bytes.count;
    int result = vsnprintf(end, room, format, arguments);
    size_t length = (size_t)MAX(result, 0);
    if (length >= room)
        (void)vsnprintf(make_room(text, length), length + 1, format, again);
    va_end(again);
    text->bytes.count += (uint32_t)length;
}

void text_format(Text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_format_list(text, format, arguments);
    va_end(arguments);
}

char *text_string(Text *text)
{
    *make_room(text, 0) = '\0';
    return text->bytes.items;
}

char *arena_format(Arena *arena, const char *format, ...)
{
    Text text = { .arena = arena };
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&text, format, arguments);
    va_end(arguments);
    return text_string(&text);
}

enum { LONGEST_SUGGESTION = 64 };

/* How many insertions, deletions, replacements and swaps of neighbours it takes. Three rows are kept. */
static uint32_t edit_distance(const char *from, const char *to, uint32_t to_length)
{
    uint32_t rows[3][LONGEST_SUGGESTION + 1] = { 0 };
    uint32_t i = 0;
    for (uint32_t j = 0; j <= to_length; j++)
        rows[0][j] = j;
    while (from[i++]) {
        uint32_t *row = rows[i % 3];
        const uint32_t *above = rows[(i + 2) % 3];
        row[0] = i;
        for (uint32_t j = 1; j <= to_length; j++) {
            row[j] = MIN(above[j - 1] + (from[i - 1] != to[j - 1]), MIN(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1])
                row[j] = MIN(row[j], rows[(i + 1) % 3][j - 2] + 1);
        }
    }
    return rows[(i - 1) % 3][to_length];
}

void suggestion_consider(Suggestion *suggestion, const char *candidate)
{
    size_t length = strlen(suggestion->word);
    if (length > LONGEST_SUGGESTION)
        return;
    uint32_t distance = edit_distance(candidate, suggestion->word, (uint32_t)length);
    bool is_close = distance > 0 && distance <= (length + 1) / 3;
    if (is_close && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}
