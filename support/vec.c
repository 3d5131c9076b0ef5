/* vec.c: growing an array. */
#include "support/vec.h"

void *vec_grow(Arena *arena, const void *items, uint32_t count, uint32_t *capacity, size_t wanted,
               size_t item_size)
{
    size_t room = MAX(wanted, MAX(2 * (size_t)*capacity, 4));
    if (room > UINT32_MAX)
        heap_exit(arena->heap, HEAP_OUT_OF_MEMORY);
    void *grown = arena_allocate_uninitialized(arena, room * item_size);
    if (count)
        memcpy(grown, items, count * item_size);
    *capacity = (uint32_t)room;
    return grown;
}
