/* memory.c: where the heaps of the program get their memory. */
#define _GNU_SOURCE

#include "tools/sprig/system/posix.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

/* Faulting in small pages one by one takes longer than compiling does, and one huge page costs as much as
 * thirty of them. So memory is cut from a region of huge pages, and never given back. Heaps reuse their
 * chunks. The region starts with small pages, which are all that a small shader needs. */
enum { HUGE_PAGE = 2 << 20, REGION_SIZE = 256 * HUGE_PAGE };
enum { SMALL_PAGES = HUGE_PAGE / 2, LARGEST_SMALL_INPUT = 4 << 10 };
static char *region;
static atomic_size_t region_used;

void reserve_region(void)
{
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
    char *memory = mmap(NULL, REGION_SIZE + HUGE_PAGE, PROT_READ | PROT_WRITE, flags, -1, 0);
    if (memory == MAP_FAILED)
        return;
    region = memory + -((uintptr_t)memory + SMALL_PAGES) % HUGE_PAGE;
#ifdef MADV_HUGEPAGE
    madvise(region + SMALL_PAGES, REGION_SIZE - SMALL_PAGES, MADV_HUGEPAGE);
#endif
}

void expect_input(size_t size)
{
    size_t used = region_used;
    if (size > LARGEST_SMALL_INPUT && used < SMALL_PAGES)
        atomic_compare_exchange_strong(&region_used, &used, SMALL_PAGES);
}

static void *allocate_or_exit(void *user, size_t size)
{
    size_t padded = size + -size % CACHE_LINE;
    if (region) {
        size_t offset = atomic_fetch_add(&region_used, padded);
        if (offset + padded <= REGION_SIZE)
            return region + offset;
    }
    void *memory = malloc(size);
    if (!memory) {
        system_write(STANDARD_ERROR, bytes_of("sprig: error: out of memory\n"));
        _exit(1);
    }
    return memory;
}

static void release(void *user, void *memory)
{
    if (!region || (uintptr_t)memory - (uintptr_t)region >= REGION_SIZE)
        free(memory);
}

void system_heap_init(Heap *heap)
{
    *heap = (Heap){ .allocate = allocate_or_exit, .release = release };
}
