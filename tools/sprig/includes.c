/* includes.c: find included files. Each worker reads a path once, however many jobs include it. */
#include "tools/sprig/job.h"

#include <errno.h>

typedef struct IncludedFile {
    const char *path;
    Bytes bytes;
    uint64_t identity;
    int error;
} IncludedFile;

static bool has_path(const void *file, const void *path)
{
    return strcmp(((const IncludedFile *)file)->path, path) == 0;
}

static IncludedFile *load(Worker *worker, const char *path)
{
    size_t length = strlen(path);
    uint64_t hash = hash_bytes(path, length);
    IncludedFile *file = map_find(&worker->included_files, hash, has_path, path);
    if (file)
        return file;
    file = ARENA_NEW(&worker->lasting, IncludedFile);
    file->path = arena_string(&worker->lasting, path, length);
    /* A file that is named "-" is not standard input here. */
    file->error = system_read_and_identify(&worker->lasting, path_is_stream(path) ? "./-" : path,
                                           &file->bytes, &file->identity);
    map_add(&worker->lasting, &worker->included_files, hash, file);
    return file;
}

/* The library tells files apart by their paths, and "a/../b.h" may be a "b.h" that has `#pragma once`. */
static const char *first_path(Worker *worker, IncludedFile *file)
{
    const IncludedFile *first = map_get(&worker->files_of_job, file->identity);
    if (!first)
        map_put(&worker->scratch, &worker->files_of_job, file->identity, file);
    return first ? first->path : file->path;
}

/* Shaders written on Windows have backslashes in their #include lines. */
static const char *with_slashes(Arena *arena, const char *name)
{
    char *copy = arena_string(arena, name, strlen(name));
    for (char *backslash = copy; (backslash = strchr(backslash, '\\'));)
        *backslash = '/';
    return copy;
}

bool find_include(void *user, const char *name, bool is_angled, const char *from, size_t depth,
                  sprig_source *found)
{
    Worker *worker = user;
    Arena *arena = &worker->scratch;
    const Strings *folders = &worker->job->include_folders;
    const char *path = with_slashes(arena, name);
    /* Folder 0 is that of the including file. An absolute path needs one try, whatever the folders are. */
    uint32_t first = is_angled && *path != '/' ? 1 : 0;
    for (uint32_t i = first; i <= folders->count; i++) {
        const char *folder = i ? folders->items[i - 1] : path_folder(arena, from);
        IncludedFile *file = load(worker, path_join(arena, folder, path));
        if (!file->error) {
            *found = (sprig_source){ first_path(worker, file), file->bytes.data, file->bytes.size };
            return true;
        }
        if (file->error == ENOENT || file->error == ENOTDIR)
            continue;
        found->data = strerror(file->error);
        if (file->error != EISDIR)
            break;
    }
    return false;
}
