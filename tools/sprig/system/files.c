/* files.c: reading files and folders, and replacing files whole. */
#define _GNU_SOURCE

#include "tools/sprig/system/posix.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { LARGEST_FILE = 1 << 30, PIPE_BLOCK = 1 << 16 };

int read_all(Arena *arena, int file, Bytes *bytes, uint64_t *identity)
{
    struct stat status;
    if (fstat(file, &status))
        return errno;
    if (status.st_size > LARGEST_FILE)
        return EFBIG;
    expect_input((size_t)status.st_size);
    *identity = (uint64_t)status.st_dev << 48 ^ status.st_ino;
    /* A file that tells its size takes one read. Anything else is read until it ends. */
    size_t known_size = S_ISREG(status.st_mode) ? (size_t)status.st_size : 0;
    VEC(char) buffer = { 0 };
    do {
        VEC_RESERVE(arena, buffer, known_size ? known_size + 1 : (size_t)buffer.count + PIPE_BLOCK);
        ssize_t count = read(file, buffer.items + buffer.count, buffer.capacity - buffer.count - 1);
        if (count < 0)
            return errno;
        if (count == 0)
            break;
        buffer.count += (uint32_t)count;
        if (buffer.count > LARGEST_FILE)
            return EFBIG;
    } while (buffer.count != known_size);
    buffer.items[buffer.count] = '\0';
    *bytes = (Bytes){ buffer.items, buffer.count };
    return 0;
}

int system_read_and_identify(Arena *arena, const char *path, Bytes *bytes, uint64_t *identity)
{
    if (strcmp(path, "-") == 0)
        return read_all(arena, STDIN_FILENO, bytes, identity);
    int file = open(path, O_RDONLY);
    if (file < 0)
        return errno;
    int error = read_all(arena, file, bytes, identity);
    close(file);
    return error;
}

int system_read_file(Arena *arena, const char *path, Bytes *bytes)
{
    uint64_t identity;
    return system_read_and_identify(arena, path, bytes, &identity);
}

int write_all(int file, Bytes bytes)
{
    for (size_t done = 0; done < bytes.size;) {
        ssize_t count = write(file, bytes.data + done, bytes.size - done);
        if (count < 0)
            return errno;
        done += (size_t)count;
    }
    return 0;
}

static int create_file(const char *path, Bytes bytes)
{
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC, 0666);
    if (file < 0)
        return errno;
    int error = write_all(file, bytes);
    return close(file) && !error ? errno : error;
}

/* Renaming over a file makes ext4 write the new one out at once, which takes far longer than compiling it.
 * Exchanging the two does not. */
static int put_in_place(const char *draft, const char *path, bool exists)
{
#ifdef SYS_renameat2
    enum { EXCHANGE = 2 }; /* musl has neither the call nor its flag */
    if (exists && !syscall(SYS_renameat2, AT_FDCWD, draft, AT_FDCWD, path, EXCHANGE))
        return unlink(draft);
#endif
    return rename(draft, path);
}

static int replace_file(Arena *arena, const char *path, bool exists, Bytes bytes)
{
    /* The arena's address tells the threads of one process apart. */
    const char *slash = strrchr(path, '/');
    int folder_length = slash ? (int)(slash + 1 - path) : 0;
    const char *draft = arena_format(arena, "%.*s.sprig-%d-%p", folder_length, path, getpid(), (void *)arena);
    int error = create_file(draft, bytes);
    if (!error && put_in_place(draft, path, exists))
        error = errno;
    if (error)
        unlink(draft);
    return error;
}

int system_write_file(Arena *arena, const char *path, Bytes bytes)
{
    struct stat status;
    bool exists = !lstat(path, &status);
    if (!exists || S_ISREG(status.st_mode))
        return replace_file(arena, path, exists, bytes);
    /* A link stays, and its target is replaced; but /dev/stdout stands for a file that is already open. */
    if (S_ISLNK(status.st_mode) && strncmp(path, "/dev/", 5) != 0) {
        const char *target = realpath(path, arena_allocate_uninitialized(arena, PATH_MAX));
        if (target && !stat(target, &status) && S_ISREG(status.st_mode))
            return replace_file(arena, target, true, bytes);
    }
    return create_file(path, bytes);
}

int system_write(Stream stream, Bytes bytes)
{
    return write_all((int)stream, bytes);
}

int system_list_folder(Arena *arena, const char *path, FolderEntries *entries)
{
    DIR *folder = opendir(path);
    if (!folder)
        return errno;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        struct stat status;
        bool is_folder =
            !fstatat(dirfd(folder), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) && S_ISDIR(status.st_mode);
        VEC_PUSH(arena, *entries, (FolderEntry){ arena_format(arena, "%s", entry->d_name), is_folder });
    }
    closedir(folder);
    return 0;
}
