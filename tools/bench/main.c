/* main.c: `bench BUILD PEERS [WORD]`, run from the project's root, prints a table in Markdown. */
#define _DEFAULT_SOURCE

#include "tools/bench/bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { FEWEST_RUNS = 3, MOST_RUNS = 301 };
static const double SECONDS_PER_MEASURE = 0.4;

void fail(const char *what, const char *why)
{
    fprintf(stderr, "bench: %s: %s\n", what, why);
    exit(1);
}

double wall_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static int compare_times(const void *left, const void *right)
{
    return (*(const double *)left > *(const double *)right) -
           (*(const double *)left < *(const double *)right);
}

double median_of(Measure *measure, void *subject)
{
    double times[MOST_RUNS];
    size_t count = 0;
    measure(subject);
    double end = wall_seconds() + SECONDS_PER_MEASURE;
    while (count < FEWEST_RUNS || (count < MOST_RUNS && wall_seconds() < end))
        times[count++] = measure(subject);
    qsort(times, count, sizeof *times, compare_times);
    return times[count / 2];
}

void print_row(const char *name, double ours, const char *peer, double theirs, const char *remark)
{
    printf("| %-36s | %8.3f | %-10s | ", name, ours * 1e3, peer);
    if (theirs > 0)
        printf("%8.2f | %6.1f | %-22s |\n", theirs * 1e3, theirs / ours, remark);
    else
        printf("%8s | %6s | %-22s |\n", "", "", remark);
    fflush(stdout);
}

int main(int argc, char **argv)
{
    Heap heap;
    system_heap_init(&heap);
    Arena arena = { .heap = &heap };
    if (argc < 3)
        fail("usage", "bench BUILD PEERS [WORD]");
    Bench bench = { &arena, realpath(argv[1], NULL), realpath(argv[2], NULL), argc > 3 ? argv[3] : "" };
    if (!bench.build || !bench.peers)
        fail("BUILD and PEERS", "must be folders");

    const char *work = arena_format(&arena, "%s/bench-work", bench.build);
    setenv("WORK", work, true);
    if (system("rm -rf \"$WORK\" && cp -R testdata/demo \"$WORK\"") || chdir(work))
        fail(work, "cannot be made");
    write_inputs(&bench);

    printf("| %-36s | sprig ms | %-10s |  peer ms |  ratio | %-22s |\n", "Task", "Peer", "Peak memory");
    printf("|---|--:|---|--:|--:|---|\n");
    time_processes(&bench);
    time_libraries(&bench);
    return 0;
}
