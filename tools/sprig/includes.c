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
    file->error = system_read_and_identify(&worker->lasting, strcmp(path, "-") ? path : "./-", &file->bytes,
                                           &file->identity);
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
static const char *join_path(Arena *arena, Bytes folder, const char *name)
{
    Text path = { .arena = arena };
    if (folder.size && name[0] != '/') {
        text_append(&path, folder.data, folder.size);
        if (VEC_LAST(path.bytes) != '/')
            text_add_char(&path, '/');
    }
    for (; *name; name++)
        text_add_char(&path, (char)(*name == '\\' ? '/' : *name));
    return text_string(&path);
}

static Bytes folder_of(const char *path)
{
    const char *slash = strrchr(path, '/');
    return (Bytes){ path, slash ? (size_t)(slash + 1 - path) : 0 };
}

bool find_include(void *user, const char *name, bool is_angled, const char *from, size_t depth,
                  sprig_source *found)
{

    Worker *worker = user;
    const Strings *folders = &worker->job->include_folders;
    for (uint32_t i = is_angled && name[0] != '/'; i <= folders->count; i++) {
        Bytes folder = i ? bytes_of(folders->items[i - 1]) : folder_of(from);
        IncludedFile *file = load(worker, join_path(&worker->scratch, folder, name));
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
