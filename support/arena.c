/* arena.c: the chunks behind arenas, and their reuse. */
#include "support/arena.h"

#include <stdlib.h>

struct ArenaChunk {
    ArenaChunk *next;
    size_t size; /* of `bytes` */
    _Alignas(ARENA_ALIGNMENT) char bytes[];
};

static const size_t CHUNK_SIZE = ARENA_CHUNK_SIZE;

void heap_exit(Heap *heap, HeapExit reason)
{
    longjmp(heap->exit, (int)reason);
}

static void free_chunk(Heap *heap, ArenaChunk *chunk)
{
    if (heap->release)
        heap->release(heap->user, chunk);
    else
        free(chunk);
}

static void free_chunks(Heap *heap, ArenaChunk **list)
{
    while (*list) {
        ArenaChunk *chunk = *list;
        *list = chunk->next;
        free_chunk(heap, chunk);
    }
}

void heap_destroy(Heap *heap)
{
    free_chunks(heap, &heap->spare);
    free_chunks(heap, &heap->spare_large);
}

static ArenaChunk *take_chunk(Heap *heap, size_t size)
{
    ArenaChunk **link = size <= CHUNK_SIZE ? &heap->spare : &heap->spare_large;
    while (*link && (*link)->size < size)
        link = &(*link)->next;
    ArenaChunk *chunk = *link;
    if (chunk) {
        *link = chunk->next;
        return chunk;
    }
    /* The large ones that wait are of no use now, and must not add to the peak. */
    free_chunks(heap, &heap->spare_large);
    size = MAX(size, CHUNK_SIZE);
    size_t total = sizeof *chunk + size;
    chunk = heap->allocate ? heap->allocate(heap->user, total) : malloc(total);
    if (!chunk)
        heap_exit(heap, HEAP_OUT_OF_MEMORY);
    chunk->size = size;
    return chunk;
}

void *arena_allocate_in_new_chunk(Arena *arena, size_t size)
{
    ArenaChunk *chunk = take_chunk(arena->heap, size);
    chunk->next = arena->chunks;
    arena->chunks = chunk;
    arena->next = chunk->bytes + size;
    arena->end = chunk->bytes + chunk->size;
    return chunk->bytes;
}

void arena_roll_back(Arena *arena, ArenaMark mark)
{
    if (arena->child != mark.child) {
        arena_reset(arena->child);
        arena->child = NULL;
    }
    while (arena->chunks != mark.chunk) {
        ArenaChunk *chunk = arena->chunks;
        arena->chunks = chunk->next;
        ArenaChunk **list = chunk->size > CHUNK_SIZE ? &arena->heap->spare_large : &arena->heap->spare;
        chunk->next = *list;
        *list = chunk;
        if (!CHUNK_SIZE) /* so that AddressSanitizer sees a use after this */
            heap_destroy(arena->heap);
    }
    arena->next = mark.next;
    arena->end = mark.chunk ? mark.chunk->bytes + mark.chunk->size : NULL;
}

Arena *arena_child(Arena *parent)
{
    if (!parent->child) {
        parent->child = ARENA_NEW(parent, Arena);
        parent->child->heap = parent->heap;
    }
    return parent->child;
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
