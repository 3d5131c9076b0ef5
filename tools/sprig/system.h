/* system.h: all that sprig asks of the operating system. A port rewrites system/ and nothing else.
 * Calls that can fail return zero or an errno value. */
#ifndef TOOLS_SPRIG_SYSTEM_H
#define TOOLS_SPRIG_SYSTEM_H

#include "support/text.h"

typedef enum { STANDARD_OUTPUT = 1, STANDARD_ERROR = 2 } Stream;

typedef struct Bytes {
    const char *data;
    size_t size;
} Bytes;

/* Reserves fast memory, and makes a closed pipe and a file-size limit errors to report, not signals. */
void system_start(void);

/* A heap that ends the program with a message when memory runs out, so that its users need no `setjmp`. */
void system_heap_init(Heap *heap);

/* "-" is standard input. A NUL follows the bytes. */
int system_read_file(Arena *arena, const char *path, Bytes *bytes);
/* Also gives a number that all the paths of one file share. */
int system_read_and_identify(Arena *arena, const char *path, Bytes *bytes, uint64_t *identity);
/* Whatever happens, a regular file holds either all of its old bytes or all of the new. */
int system_write_file(Arena *arena, const char *path, Bytes bytes);
int system_write(Stream stream, Bytes bytes);

typedef struct FolderEntry {
    const char *name;
    bool is_folder; /* and not a link to one */
} FolderEntry;
typedef VEC(FolderEntry) FolderEntries;

/* In no order, and with "." and "..". */
int system_list_folder(Arena *arena, const char *path, FolderEntries *entries);
/* Runs a program that PATH has, with no shell, and gives its standard output with a NUL after it.
 * `words` ends with null. The status is -1 if a signal ended the program. */
int system_run_program(Arena *arena, const char *const *words, Bytes input, Bytes *output, int *status);

bool system_is_terminal(Stream stream);
bool system_wants_colour(Stream stream);

uint32_t system_processor_count(void);

typedef struct Lock Lock;
/* Calls `work` on up to `count` threads, this one among them, and waits for all. They share the lock. */
void system_run_threads(uint32_t count, void (*work)(void *shared, Lock *lock), void *shared);
void system_lock(Lock *lock);
void system_unlock(Lock *lock);

static inline Bytes bytes_of(const char *string)
{
    return (Bytes){ string, strlen(string) };
}

static inline Bytes bytes_of_text(const Text *text)
{
    return (Bytes){ text->bytes.items, text->bytes.count };
}

#endif
