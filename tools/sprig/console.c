/* console.c: see console.h. */
#include "tools/sprig/console.h"

#include "tools/sprig/paths.h"

void print_message(Arena *arena, const char *format, ...)
{
    Text text = { .arena = arena };
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&text, format, arguments);
    va_end(arguments);
    system_write(STANDARD_ERROR, bytes_of_text(&text));
}

bool write_or_complain(Arena *arena, const char *path, Bytes bytes)
{
    bool is_stream = path_is_stream(path);
    int error = is_stream ? system_write(STANDARD_OUTPUT, bytes) : system_write_file(arena, path, bytes);
    if (error)
        print_message(arena, "sprig: error: cannot write %s: %s\n",
                      is_stream ? "to standard output" : arena_format(arena, "'%s'", path), strerror(error));
    return !error;
}
