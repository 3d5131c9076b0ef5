/* arenas.c: how much a heap asks of its allocator. */
#include "tests/harness/harness.h"

#include <stdlib.h>

enum { MEGABYTE = 1 << 20, ROUNDS = 500 };

typedef struct Ledger {
    size_t largest;
    int live;
} Ledger;

static void *allocate_noted(void *user, size_t size)
{
    Ledger *ledger = user;
    ledger->largest = MAX(ledger->largest, size);
    ledger->live++;
    return malloc(size);
}

static void release_noted(void *user, void *memory)
{
    ((Ledger *)user)->live--;
    free(memory);
}

TEST(ever_larger_requests_leave_few_chunks_behind)
{
    Ledger ledger = { 0 };
    Heap heap = { allocate_noted, release_noted, &ledger };
    Arena arena = { .heap = &heap };
    for (size_t round = 0; round < ROUNDS; round++) {
        arena_allocate_uninitialized(&arena, MEGABYTE + round * 1024);
        arena_reset(&arena);
    }
    ck_assert_int_le(ledger.live, 2);
    heap_destroy(&heap);
}

TEST(children_take_small_chunks_and_end_with_their_parent)
{
    Ledger ledger = { 0 };
    Heap heap = { allocate_noted, release_noted, &ledger };
    Arena parent = { .heap = &heap };
    for (size_t round = 0; round < ROUNDS; round++)
        ARENA_NEW(arena_child(&parent), int);
    ck_assert_uint_lt(ledger.largest, MEGABYTE);
    arena_reset(&parent);
    heap_destroy(&heap);
    ck_assert_int_eq(ledger.live, 0);
}
