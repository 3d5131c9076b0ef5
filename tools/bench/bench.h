/* bench.h: time sprig beside its peers. docs/performance.md gives the method and the figures. */
#ifndef TOOLS_BENCH_BENCH_H
#define TOOLS_BENCH_BENCH_H

#include "api/sprig.h"
#include "tools/sprig/words.h"

typedef struct Bench {
    Arena *arena;
    const char *build, *peers; /* absolute folders */
    const char *filter;        /* only rows whose names contain it */
} Bench;

enum { BATCH_SIZE = 200 };

/* Fills the current folder, beside the demo shaders: large.frag, large.frag.hlsl, the batch and the job file.
 */
void write_inputs(Bench *bench);
void time_processes(Bench *bench);
void time_libraries(Bench *bench);

/* One timing, in seconds. */
typedef double Measure(void *subject);
/* The median of at least three timings, after one that warms the caches. */
double median_of(Measure *measure, void *subject);
double wall_seconds(void);
/* A peer's time of zero means that there is none. */
void print_row(const char *name, double ours, const char *peer, double theirs, const char *remark);
_Noreturn void fail(const char *what, const char *why);

#endif
