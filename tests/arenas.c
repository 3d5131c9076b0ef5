/* arenas.c: how much a heap asks of its allocator. */
#include "tests/harness/budget.h"
#include "tests/harness/harness.h"

enum { MEGABYTE = 1 << 20, ROUNDS = 500 };

TEST(ever_larger_requests_leave_few_chunks_behind)
{
    Budget budget = { INT32_MAX };
    Heap heap = { allocate_within, release_within, &budget };
    Arena arena = { .heap = &heap };
    for (size_t round = 0; round < ROUNDS; round++) {
        arena_allocate_uninitialized(&arena, MEGABYTE + round * 1024);
        arena_reset(&arena);
    }
    ck_assert_int_le(budget.live, 2);
    heap_destroy(&heap);
}

TEST(children_take_small_chunks_and_end_with_their_parent)
{
    Budget budget = { INT32_MAX };
    Heap heap = { allocate_within, release_within, &budget };
    Arena parent = { .heap = &heap };
    for (size_t round = 0; round < ROUNDS; round++)
        ARENA_NEW(arena_child(&parent), int);
    ck_assert_uint_lt(budget.largest, MEGABYTE);
    arena_reset(&parent);
    heap_destroy(&heap);
    ck_assert_int_eq(budget.live, 0);
}
