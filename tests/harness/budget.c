/* budget.c: the allocator of budget.h. */
#include "tests/harness/budget.h"

#include "support/basics.h"

#include <stdlib.h>

void *allocate_within(void *user, size_t size)
{
    Budget *budget = user;
    if (budget->remaining-- <= 0)
        return NULL;
    budget->live++;
    budget->largest = MAX(budget->largest, size);
    return malloc(size);
}

void release_within(void *user, void *memory)
{
    ((Budget *)user)->live--;
    free(memory);
}
