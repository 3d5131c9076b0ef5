/* processes.c: each feature as a process, beside the peer that does the same. */
#define _DEFAULT_SOURCE

#include "tools/bench/bench.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

/* In a command, a word that starts with % has the input's name there, and BATCH is the batch's files. */
typedef struct Task {
    const char *name, *ours, *theirs;
    bool by_wall_clock;
} Task;

// clang-format off
static const Task single_tasks[] = {
    { "GLSL -O0", "sprig % -o out", "glslc % -o out" },
    { "GLSL -O", "sprig -O % -o out", "glslc -O % -o out" },
    { "GLSL -Os -gVS", "sprig -Os -gVS % -o out", "glslangValidator -V -Os -gVS % -o out" },
    { "GLSL -E", "sprig -E % -o out", "glslc -E % -o out" },
    { "HLSL -O", "sprig -O %.hlsl -o out", "glslc -O -fshader-stage=frag %.hlsl -o out" },
    { "opt -O", "sprig opt -O %.spv -o out", "spirv-opt --skip-validation -O %.spv -o out" },
    { "dis", "sprig dis %.spv -o out", "spirv-dis %.spv -o out" },
    { "as", "sprig as %.spvasm -o out", "spirv-as %.spvasm -o out" },
    { "reflect", "sprig reflect %", "glslangValidator -V -q % -o out" },
    { "explain", "sprig explain -O % -o out" },
};

static const Task batch_tasks[] = {
    { "batch -c -O", "sprig -O -c BATCH", "glslc -O -c BATCH" },
    { "batch, job file", "sprig -O --job-file jobs", "glslc -O -c BATCH" },
    { "batch -j1, wall clock", "sprig -O -j1 --job-file jobs", .by_wall_clock = true },
    { "batch -j2, wall clock", "sprig -O -j2 --job-file jobs", .by_wall_clock = true },
    { "batch, golden", "sprig golden -j1 ." },
};
// clang-format on

typedef struct Process {
    Strings words;
    bool by_wall_clock;
} Process;

static Process make_process(Bench *bench, const char *command, const char *input, bool by_wall_clock)
{
    Strings pattern = { 0 };
    split_words(bench->arena, bytes_of(command), &pattern);
    Process process = { .by_wall_clock = by_wall_clock };
    const char *program = pattern.items[0];
    program = strcmp(program, "sprig") ? arena_format(bench->arena, "%s/bin/%s", bench->peers, program)
                                       : arena_format(bench->arena, "%s/sprig", bench->build);
    VEC_PUSH(bench->arena, process.words, program);
    for (uint32_t i = 1; i < pattern.count; i++) {
        const char *word = pattern.items[i];
        Bytes batch;
        if (strcmp(word, "BATCH") == 0 && !system_read_file(bench->arena, "batch", &batch))
            split_words(bench->arena, batch, &process.words);
        else
            VEC_PUSH(bench->arena, process.words,
                     word[0] == '%' ? arena_format(bench->arena, "%s%s", input, word + 1) : word);
    }
    VEC_PUSH(bench->arena, process.words, NULL);
    return process;
}

/* A negative time is a failure. */
static double run_process(void *subject)
{
    Process *process = subject;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    unlink("out");

    double start = wall_seconds();
    pid_t child;
    int status = -1;
    struct rusage usage = { 0 };
    if (!posix_spawn(&child, process->words.items[0], &actions, NULL, (char **)process->words.items, environ))
        wait4(child, &status, 0, &usage);
    double wall = wall_seconds() - start;
    posix_spawn_file_actions_destroy(&actions);
    if (status)
        return -1;

    double processor = (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                       (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1e-6;
    return process->by_wall_clock ? wall : processor;
}

/* A process counts its parent's memory as its own, so it is given a small parent. */
static double peak_megabytes(Bench *bench, const Process *process)
{
    Process timed = { 0 };
    split_words(bench->arena, bytes_of("/usr/bin/time -q -f %M -o peak"), &timed.words);
    VEC_FOR_EACH (const char *, word, process->words)
        VEC_PUSH(bench->arena, timed.words, *word);
    run_process(&timed);
    Bytes kilobytes;
    if (system_read_file(bench->arena, "peak", &kilobytes))
        fail("/usr/bin/time", "did not run");
    return strtod(kilobytes.data, NULL) / 1024;
}

static void prepare(Bench *bench, const char *command, const char *input)
{
    Process process = make_process(bench, command, input, false);
    if (run_process(&process) < 0)
        fail(command, "failed");
}

static void time_task(Bench *bench, const Task *task, const char *name, const char *input)
{
    if (!strstr(name, bench->filter))
        return;
    Process ours = make_process(bench, task->ours, input, task->by_wall_clock);
    double our_time = median_of(run_process, &ours);
    if (our_time < 0)
        fail(name, "sprig failed");
    char memory[64];
    snprintf(memory, sizeof memory, "%.1f MB", peak_megabytes(bench, &ours));
    if (!task->theirs) {
        print_row(name, our_time, "", 0, memory);
        return;
    }
    Process theirs = make_process(bench, task->theirs, input, task->by_wall_clock);
    double their_time = median_of(run_process, &theirs);
    snprintf(memory, sizeof memory, "%.1f MB against %.0f", peak_megabytes(bench, &ours),
             peak_megabytes(bench, &theirs));
    const char *peer = strrchr(theirs.words.items[0], '/') + 1;
    print_row(name, our_time, strstr(peer, "glslang") ? "glslang" : peer, their_time,
              their_time < 0 ? "the peer fails" : memory);
}

void time_processes(Bench *bench)
{
    static const char *const inputs[] = { "lighting.frag", "large.frag" };
    Process empty = { { (const char *[]){ "/bin/true", NULL } } };
    print_row("an empty process", median_of(run_process, &empty), "", 0, "");
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        prepare(bench, "glslc % -o %.spv", inputs[i]);
        prepare(bench, "spirv-dis %.spv -o %.spvasm", inputs[i]);
        for (const Task *task = single_tasks; task < single_tasks + COUNT_OF(single_tasks); task++)
            time_task(bench, task, arena_format(bench->arena, "%s, %s", i ? "large" : "small", task->name),
                      inputs[i]);
    }
    prepare(bench, "sprig golden --update .", "");
    for (const Task *task = batch_tasks; task < batch_tasks + COUNT_OF(batch_tasks); task++)
        time_task(bench, task, task->name, "");
}
