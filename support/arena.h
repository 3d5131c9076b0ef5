/* arena.h: bump allocation. An arena owns everything made in it, so nothing is freed one by one. */
#ifndef SUPPORT_ARENA_H
#define SUPPORT_ARENA_H

#include "support/basics.h"

#include <setjmp.h>

typedef struct ArenaChunk ArenaChunk;

/* The value that `setjmp(heap->exit)` returns when work is given up. */
typedef enum { HEAP_OUT_OF_MEMORY = 1, HEAP_FATAL_ERROR } HeapExit;

/* Where the arenas of one thread get their chunks. Released chunks wait here for the next arena. */
typedef struct Heap {
    void *(*allocate)(void *user, size_t size); /* both null: malloc and free */
    void (*release)(void *user, void *memory);
    void *user;
    ArenaChunk *spare; /* smallest first */
    jmp_buf exit;      /* set by the API call; no allocation ever returns null */
} Heap;

typedef struct Arena {
    char *next, *end;
    ArenaChunk *chunks; /* newest first */
    Heap *heap;
    struct Arena *child, *sibling; /* the newest child, and the next older one of the same parent */
} Arena;

/* A point to which an arena can be rolled back. */
typedef struct ArenaMark {
    char *next;
    ArenaChunk *chunk;
    Arena *child;
} ArenaMark;

enum { ARENA_ALIGNMENT = 8 };

/* Pages cost nothing until they are touched, so even a small shader can afford large chunks. With a size of
 * zero each allocation is a chunk of its own, which is how AddressSanitizer gets to see its bounds. */
#ifndef ARENA_CHUNK_SIZE
#define ARENA_CHUNK_SIZE (80 * 1024)
#endif

_Noreturn void heap_exit(Heap *heap, HeapExit reason);
/* Frees the spare chunks. Reset every arena first. */
void heap_destroy(Heap *heap);

void *arena_allocate_in_new_chunk(Arena *arena, size_t size);
void arena_roll_back(Arena *arena, ArenaMark mark);
void arena_reset(Arena *arena);
/* A new arena that can be rolled back by itself, and that ends when its parent is rolled back to before it.
 */
Arena *arena_child(Arena *parent);
void *arena_copy(Arena *arena, const void *bytes, size_t size);
/* A copy of `length` bytes with a NUL after them. */
char *arena_string(Arena *arena, const char *text, size_t length);

static inline ArenaMark arena_mark(const Arena *arena)
{
    return (ArenaMark){ arena->next, arena->chunks, arena->child };
}

static inline void *arena_allocate_uninitialized(Arena *arena, size_t size)
{
    size = (size + ARENA_ALIGNMENT - 1) & ~(size_t)(ARENA_ALIGNMENT - 1);
    if (size >= (uintptr_t)arena->end - (uintptr_t)arena->next)
        return arena_allocate_in_new_chunk(arena, size);
    arena->next += size;
    return arena->next - size;
}

static inline void *arena_allocate(Arena *arena, size_t size)
{
    return memset(arena_allocate_uninitialized(arena, size), 0, size);
}

/* Zeroed objects. */
#define ARENA_NEW(arena, Type) ((Type *)arena_allocate(arena, sizeof(Type)))
#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_allocate(arena, sizeof(Type) * (size_t)(count)))

#endif
