/* text.h: building strings in an arena, and sorting them. */
#ifndef SUPPORT_TEXT_H
#define SUPPORT_TEXT_H

#include "support/vec.h"

#include <stdarg.h>

/* Start one as `Text text = { .arena = arena }`. */
typedef struct Text {
    Arena *arena;
    VEC(char) bytes;
} Text;

void text_append(Text *text, const char *bytes, size_t length);
void text_add(Text *text, const char *string);
void text_add_char(Text *text, char byte);
/* Not for floats, whose form depends on the locale: see number.h. */
void text_format(Text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_format_list(Text *text, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
/* The bytes so far, with a NUL after them. */
char *text_string(Text *text);

char *arena_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);

void sort_strings(const char **strings, size_t count);

#endif
