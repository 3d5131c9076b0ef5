/* budget.h: an allocator that keeps count, and fails when its budget is spent. */
#ifndef TESTS_HARNESS_BUDGET_H
#define TESTS_HARNESS_BUDGET_H

#include <stddef.h>

typedef struct Budget {
    int remaining, live; /* blocks */
    size_t largest;
} Budget;

/* `user` is the Budget. */
void *allocate_within(void *user, size_t size);
void release_within(void *user, void *memory);

#endif
