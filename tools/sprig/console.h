/* console.h: what a command prints and writes by itself. Jobs gather theirs in a Report, to keep it in order.
 */
#ifndef TOOLS_SPRIG_CONSOLE_H
#define TOOLS_SPRIG_CONSOLE_H

#include "tools/sprig/system.h"

/* To standard error. */
void print_message(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
/* To a file, or to standard output for "-". False, with a message, if that fails. */
bool write_or_complain(Arena *arena, const char *path, Bytes bytes);

#endif
