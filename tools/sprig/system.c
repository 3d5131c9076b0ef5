/* system.c: system.h on POSIX. */
#define _GNU_SOURCE

#include "tools/sprig/system.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LARGEST_FILE = 1 << 30, PIPE_BLOCK = 1 << 16, MOST_THREADS = 256, THREAD_STACK = 1 << 20 };

/* Faulting in small pages one by one takes longer than compiling does, and one huge page costs as much as
 * thirty of them. So memory is cut from a region of huge pages, and never given back. Heaps reuse their
 * ordinary chunks; larger blocks come and go, so only the first few are taken from here.
 * The region starts with small pages, which are all that a small shader needs. */
enum { HUGE_PAGE = 2 << 20, REGION_SIZE = 256 * HUGE_PAGE };
enum { SMALL_PAGES = HUGE_PAGE / 2, LARGEST_SMALL_INPUT = 8 << 10 };
enum { ORDINARY_CHUNK = ARENA_CHUNK_SIZE + 2 * sizeof(size_t), ROOM_FOR_LARGE_BLOCKS = 8 * HUGE_PAGE };
static char *region;
static atomic_size_t region_used;

static void reserve_region(void)
{
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
    char *memory = mmap(NULL, REGION_SIZE + HUGE_PAGE, PROT_READ | PROT_WRITE, flags, -1, 0);
    if (memory == MAP_FAILED)
        return;
    region = memory + -((uintptr_t)memory + SMALL_PAGES) % HUGE_PAGE;
#ifdef MADV_HUGEPAGE
    madvise(region + SMALL_PAGES, REGION_SIZE - SMALL_PAGES, MADV_HUGEPAGE);
#endif
}

static void skip_small_pages(void)
{
    size_t used = region_used;
    if (used < SMALL_PAGES)
        atomic_compare_exchange_strong(&region_used, &used, SMALL_PAGES);
}

void system_start(void)
{
    reserve_region();
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
}

static void *allocate_or_exit(void *user, size_t size)
{
    size_t padded = size + -size % CACHE_LINE;
    if (region && (size <= ORDINARY_CHUNK || region_used + size <= ROOM_FOR_LARGE_BLOCKS)) {
        size_t offset = atomic_fetch_add(&region_used, padded);
        if (offset + padded <= REGION_SIZE)
            return region + offset;
    }
    void *memory = malloc(size);
    if (!memory) {
        system_write(STANDARD_ERROR, bytes_of("sprig: error: out of memory\n"));
        _exit(1);
    }
    return memory;
}

static void release(void *user, void *memory)
{
    if (!region || (uintptr_t)memory - (uintptr_t)region >= REGION_SIZE)
        free(memory);
}

void system_heap_init(Heap *heap)
{
    *heap = (Heap){ .allocate = allocate_or_exit, .release = release };
}

static int read_all(Arena *arena, int file, Bytes *bytes, uint64_t *identity)
{
    struct stat status;
    if (fstat(file, &status))
        return errno;
    if (status.st_size > LARGEST_FILE)
        return EFBIG;
    if (status.st_size > LARGEST_SMALL_INPUT)
        skip_small_pages();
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

static int write_all(int file, Bytes bytes)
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

static int run_between_files(const char *const *words, int input, int output, int *status)
{
    posix_spawn_file_actions_t actions;
    pid_t child;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    lseek(input, 0, SEEK_SET);
    int error = posix_spawnp(&child, words[0], &actions, NULL, (char *const *)words, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error || waitpid(child, status, 0) < 0)
        return error ? error : errno;
    *status = WIFEXITED(*status) ? WEXITSTATUS(*status) : -1;
    lseek(output, 0, SEEK_SET);
    return 0;
}

/* Through temporary files, which unlike pipes never fill up while the other side waits. */
int system_run_program(Arena *arena, const char *const *words, Bytes input, Bytes *output, int *status)
{
    FILE *input_file = tmpfile(), *output_file = tmpfile();
    uint64_t identity;
    int error = input_file && output_file ? write_all(fileno(input_file), input) : errno;
    if (!error)
        error = run_between_files(words, fileno(input_file), fileno(output_file), status);
    if (!error)
        error = read_all(arena, fileno(output_file), output, &identity);
    if (input_file)
        (void)fclose(input_file);
    if (output_file)
        (void)fclose(output_file);
    return error;
}

bool system_is_terminal(Stream stream)
{
    const char *terminal = getenv("TERM");
    return terminal && strcmp(terminal, "dumb") != 0 && isatty((int)stream);
}

bool system_wants_colour(Stream stream)
{
    const char *refusal = getenv("NO_COLOR");
    return !(refusal && *refusal) && system_is_terminal(stream);
}

uint32_t system_processor_count(void)
{
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return (uint32_t)MAX(count, 1);
}

struct Lock {
    pthread_mutex_t mutex;
};

typedef struct Team {
    void (*work)(void *shared, Lock *lock);
    void *shared;
    Lock lock;
} Team;

static void *run_member(void *argument)
{
    Team *team = argument;
    team->work(team->shared, &team->lock);
    return NULL;
}

void system_run_threads(uint32_t count, void (*work)(void *shared, Lock *lock), void *shared)
{
    Team team = { work, shared, { PTHREAD_MUTEX_INITIALIZER } };
    pthread_t threads[MOST_THREADS];
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, THREAD_STACK); /* musl's default is less than the library needs */
    uint32_t started = 0;
    while (started + 1 < MIN(count, MOST_THREADS) &&
           !pthread_create(&threads[started], &attributes, run_member, &team))
        started++;
    pthread_attr_destroy(&attributes);
    run_member(&team);
    while (started)
        pthread_join(threads[--started], NULL);
}

void system_lock(Lock *lock)
{
    pthread_mutex_lock(&lock->mutex);
}

void system_unlock(Lock *lock)
{
    pthread_mutex_unlock(&lock->mutex);
}
