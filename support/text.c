/* text.c: appending and formatting strings, and sorting them. */
#include "support/text.h"

#include <stdio.h>
#include <stdlib.h>

/* Room for `length` more bytes and a NUL. */
static char *make_room(Text *text, size_t length)
{
    VEC_RESERVE(text->arena, text->bytes, MAX(text->bytes.count + length + 1, 64));
    return text->bytes.items + text->bytes.count;
}

void text_append(Text *text, const char *bytes, size_t length)
{
    enum { SHORT = 32 }; /* most pieces are words, for which musl's memcpy takes too long to start */
    char *end = make_room(text, length);
    text->bytes.count += (uint32_t)length;
    if (length > SHORT) {
        memcpy(end, bytes, length);
        return;
    }
    for (size_t i = 0; i < length; i++)
        end[i] = bytes[i];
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

static int compare_strings(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

void sort_strings(const char **strings, size_t count)
{
    if (count)
        qsort((void *)strings, count, sizeof *strings, compare_strings);
}
