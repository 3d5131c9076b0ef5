/* arena.c: the chunks behind arenas, and their reuse. */
#include "support/arena.h"

#include <stdlib.h>

struct ArenaChunk {
    ArenaChunk *next;
    size_t size;       /* of `bytes` */
    size_t arena_size; /* of this chunk and the older ones of its arena */
    _Alignas(ARENA_ALIGNMENT) char bytes[];
};

static const size_t CHUNK_SIZE = ARENA_CHUNK_SIZE;

void heap_exit(Heap *heap, HeapExit reason)
{
    longjmp(heap->exit, (int)reason);
}

void heap_destroy(Heap *heap)
{
    while (heap->spare) {
        ArenaChunk *chunk = heap->spare;
        heap->spare = chunk->next;
        if (heap->release)
            heap->release(heap->user, chunk);
        else
            free(chunk);
    }
}

/* The link to the smallest spare chunk that has that size. */
static ArenaChunk **find_spare(Heap *heap, size_t size)
{
    ArenaChunk **link = &heap->spare;
    while (*link && (*link)->size < size)
        link = &(*link)->next;
    return link;
}

/* Chunks grow with their arena, so that those of a large shader's tree can later hold the tables of its
 * passes. They also leave room beyond the request, or each that is a little larger than the last would need a
 * new one. */
static size_t size_of_new_chunk(size_t request, size_t arena_size)
{
    return CHUNK_SIZE ? MAX(request + request / 2, MAX(CHUNK_SIZE, arena_size / 8)) : request;
}

static ArenaChunk *take_chunk(Heap *heap, size_t request, size_t arena_size)
{
    ArenaChunk **link = find_spare(heap, request), *chunk = *link;
    if (chunk) {
        *link = chunk->next;
        return chunk;
    }
    size_t size = size_of_new_chunk(request, arena_size), total = sizeof *chunk + size;
    chunk = heap->allocate ? heap->allocate(heap->user, total) : malloc(total);
    if (!chunk)
        heap_exit(heap, HEAP_OUT_OF_MEMORY);
    chunk->size = size;
    return chunk;
}

void *arena_allocate_in_new_chunk(Arena *arena, size_t size)
{
    size_t arena_size = arena->chunks ? arena->chunks->arena_size : 0;
    ArenaChunk *chunk = take_chunk(arena->heap, size, arena_size);
    chunk->arena_size = arena_size + chunk->size;
    chunk->next = arena->chunks;
    arena->chunks = chunk;
    arena->next = chunk->bytes + size;
    arena->end = chunk->bytes + chunk->size;
    return chunk->bytes;
}

void arena_roll_back(Arena *arena, ArenaMark mark)
{
    for (; arena->child != mark.child; arena->child = arena->child->sibling)
        arena_reset(arena->child);
    while (arena->chunks != mark.chunk) {
        ArenaChunk *chunk = arena->chunks;
        arena->chunks = chunk->next;
        ArenaChunk **link = find_spare(arena->heap, chunk->size);
        chunk->next = *link;
        *link = chunk;
        if (!CHUNK_SIZE) /* so that AddressSanitizer sees a use after this */
            heap_destroy(arena->heap);
    }
    arena->next = mark.next;
    arena->end = mark.chunk ? mark.chunk->bytes + mark.chunk->size : NULL;
}

Arena *arena_child(Arena *parent)
{
    Arena child = { .heap = parent->heap, .sibling = parent->child };
    return parent->child = arena_copy(parent, &child, sizeof child);
}

void arena_reset(Arena *arena)
{
    arena_roll_back(arena, (ArenaMark){ 0 });
}

void *arena_copy(Arena *arena, const void *bytes, size_t size)
{
    void *copy = arena_allocate_uninitialized(arena, size);
    return size ? memcpy(copy, bytes, size) : copy;
}

char *arena_string(Arena *arena, const char *text, size_t length)
{
    char *copy = arena_allocate_uninitialized(arena, length + 1);
    if (length)
        memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}
