/* bitset.h: sets of small dense indexes. */
#ifndef SUPPORT_BITSET_H
#define SUPPORT_BITSET_H

#include "support/arena.h"

typedef struct Bitset {
    uint64_t *words;
} Bitset;

static inline Bitset bitset_new(Arena *arena, uint32_t size)
{
    return (Bitset){ ARENA_ARRAY(arena, uint64_t, size / 64 + 1) };
}

static inline bool bitset_has(Bitset set, uint32_t index)
{
    return set.words[index / 64] >> (index % 64) & 1;
}

/* True if the index is new to the set. */
static inline bool bitset_add(Bitset set, uint32_t index)
{
    bool is_new = !bitset_has(set, index);
    set.words[index / 64] |= (uint64_t)1 << (index % 64);
    return is_new;
}

#endif
