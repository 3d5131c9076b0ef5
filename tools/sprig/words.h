/* words.h: the words of a job file, a file of options or a test's directive. */
#ifndef TOOLS_SPRIG_WORDS_H
#define TOOLS_SPRIG_WORDS_H

#include "tools/sprig/system.h"

typedef VEC(const char *) Strings;

/* Splits a text at white space. Quotes and backslashes protect, and '#' starts a comment, as in a shell;
 * but a backslash before a letter stays, for Windows paths. False if a quote is left open. */
bool split_words(Arena *arena, Bytes text, Strings *words);
/* Editors on Windows put one before UTF-8. */
Bytes without_byte_order_mark(Bytes text);

#endif
