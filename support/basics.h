/* basics.h: what every file needs, and all that sprig asks of a compiler beyond C11. */
#ifndef SUPPORT_BASICS_H
#define SUPPORT_BASICS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

#ifdef __GNUC__
#define PRINTF_LIKE(format_at, arguments_at) __attribute__((format(printf, format_at, arguments_at)))
#define ALWAYS_INLINE inline __attribute__((always_inline))
#define NEVER_INLINE __attribute__((noinline))
#define SELDOM_CALLED __attribute__((cold))
#else
#define PRINTF_LIKE(format_at, arguments_at)
#define ALWAYS_INLINE inline
#define NEVER_INLINE
#define SELDOM_CALLED
#endif

enum { CACHE_LINE = 64 };

/* Asks the processor to fetch the bytes at that distance from `base` into its cache. Any address will do.
 * GCC deletes a call to a function that does nothing else, so this and its wrappers are always inlined. */
static ALWAYS_INLINE void prefetch(const void *base, ptrdiff_t distance, size_t size)
{
#ifdef __GNUC__
#pragma GCC unroll 16
    for (size_t offset = 0; offset < size + CACHE_LINE / 2; offset += CACHE_LINE)
        __builtin_prefetch((const void *)((uintptr_t)base + (uintptr_t)distance + offset));
#endif
}

#endif
