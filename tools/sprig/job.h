/* job.h: one input made into one output. Every command line comes down to a list of jobs. */
#ifndef TOOLS_SPRIG_JOB_H
#define TOOLS_SPRIG_JOB_H

#include "api/sprig.h"
#include "support/map.h"
#include "tools/sprig/paths.h"
#include "tools/sprig/words.h"

typedef const sprig_result *Action(sprig_compiler *, const sprig_source *, const sprig_options *);

typedef enum {
    FORMAT_PLAIN,       /* as the library gives it */
    FORMAT_NUMBERS,     /* words, with commas between them */
    FORMAT_INITIALIZER, /* those, in braces */
    FORMAT_WORD_ARRAY,  /* a C header */
    FORMAT_BYTE_ARRAY,
    FORMAT_ASSEMBLY,    /* of a module; it replaces the result, so it comes last among a job's outputs */
    FORMAT_REFLECTION,  /* JSON */
    FORMAT_DEPENDENCIES /* a rule for make */
} Format;

typedef struct Output {
    const char *path; /* "-" is standard output */
    Format format;
} Output;

typedef struct Job {
    const char *refusal; /* for a wrong line of a job file: why it is wrong; nothing else is set */
    Action *action;
    sprig_options options;
    const char *input; /* "-" is standard input */
    Strings include_folders;
    VEC(Output) outputs;
    const char *array_name;  /* in a header */
    const char *rule_target; /* in a rule for make, as it is to be written */
    bool announces_input;    /* prints its path */
} Job;

typedef VEC(Job) Jobs;

/* What one thread keeps from job to job. It must not move. */
typedef struct Worker {
    Heap heap;
    Arena scratch; /* reset by each job */
    Arena lasting;
    Map included_files; /* by path, for all jobs */
    Map files_of_job;   /* by identity */
    sprig_compiler *compiler;
    const Job *job;
} Worker;

/* What a job has to print. It lasts as long as the worker. */
typedef struct Report {
    bool failed;
    Text output, messages;
} Report;

void worker_init(Worker *worker);
void worker_destroy(Worker *worker);

typedef VEC(Worker) Workers;
/* Tasks run side by side. The lock, which is not held, is there for what they share. */
typedef void Task(void *shared, Worker *worker, uint32_t index, Lock *lock);

/* Runs the task for each index below `task_count`. A `thread_count` of zero is one for each processor.
 * The workers are left for the caller to destroy, since they hold what the tasks made. */
Workers workers_run(Arena *arena, uint32_t thread_count, uint32_t task_count, Task *task, void *shared);
void workers_destroy(Workers workers);

/* Hands the input to the library, and writes nothing. The result lasts until the worker's next job.
 * An input that cannot be read gives a failed result too. */
const sprig_result *job_compile(Worker *worker, const Job *job);
/* That, and writes the outputs. */
Report job_run(Worker *worker, const Job *job);

/* Runs all, as `workers_run` does, and prints their reports in order. Returns the exit status. */
int jobs_run(Arena *arena, Jobs jobs, uint32_t thread_count);

/* The sprig_includer of a Worker: looks beside the including file, then in the job's folders. */
bool find_include(void *user, const char *name, bool is_angled, const char *from, size_t depth,
                  sprig_source *found);

/* The bytes of the successful result of the worker's job, in a format. */
Bytes format_result(Worker *worker, Format format, const sprig_result *result);
Bytes format_reflection(Arena *arena, const sprig_reflection *reflection);
/* A path as make and Ninja read it in a rule. */
const char *quote_for_make(Arena *arena, const char *path);

#endif
