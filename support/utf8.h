/* utf8.h: for output that must be UTF-8, made from input that may be any bytes. */
#ifndef SUPPORT_UTF8_H
#define SUPPORT_UTF8_H

#include "support/arena.h"

/* The bytes in the well-formed character at `text`; zero if there is none, or it is a NUL.
 * It reads no further than a NUL. */
size_t utf8_sequence_length(const char *text);
/* A copy in which each stray byte or NUL is a question mark, so that columns stay. A NUL follows both. */
char *utf8_repaired(Arena *arena, const char *text, size_t length);

#endif
