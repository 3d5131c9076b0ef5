/* paths.c: see paths.h. */
#include "tools/sprig/paths.h"

bool path_is_stream(const char *path)
{
    return path && strcmp(path, "-") == 0;
}

const char *path_base(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_folder(Arena *arena, const char *path)
{
    return arena_string(arena, path, (size_t)(path_base(path) - path));
}

const char *path_join(Arena *arena, const char *folder, const char *path)
{
    if (!*folder || *path == '/')
        return path;
    Text joined = { .arena = arena };
    text_add(&joined, folder);
    if (VEC_LAST(joined.bytes) != '/')
        text_add_char(&joined, '/');
    text_add(&joined, path);
    return text_string(&joined);
}
