/* batch.c: run jobs on several threads, so that nothing but the time tells how many there were. */
#include "tools/sprig/console.h"
#include "tools/sprig/job.h"

typedef struct Batch {
    Jobs jobs;
    Report *reports; /* a finished job's has an arena */
    uint32_t finished, printed;
    bool shows_progress, failed, output_is_broken;
    uint32_t shown_percent;
} Batch;

enum { BAR_WIDTH = 25, FEWEST_JOBS_FOR_BAR = 8 };

static void erase_progress(const Batch *batch)
{
    if (batch->shows_progress)
        system_write(STANDARD_ERROR, bytes_of("\r\033[K"));
}

static void show_progress(Batch *batch, Arena *scratch)
{
    uint32_t percent = (uint32_t)(100ULL * batch->finished / batch->jobs.count);
    if (!batch->shows_progress || percent == batch->shown_percent)
        return;
    batch->shown_percent = percent;
    Text bar = { .arena = scratch };
    text_add(&bar, "\r[");
    for (uint32_t i = 0; i < BAR_WIDTH; i++)
        text_add_char(&bar, i < percent * BAR_WIDTH / 100 ? '#' : '.');
    text_format(&bar, "] %u/%u", batch->finished, batch->jobs.count);
    system_write(STANDARD_ERROR, bytes_of_text(&bar));
}

static void print_report(Batch *batch, const Report *report, Arena *scratch)
{
    batch->failed |= report->failed;
    if (!report->messages.bytes.count && !report->output.bytes.count)
        return;
    erase_progress(batch);
    system_write(STANDARD_ERROR, bytes_of_text(&report->messages));
    if (!batch->output_is_broken && !write_or_complain(scratch, "-", bytes_of_text(&report->output)))
        batch->failed = batch->output_is_broken = true;
}

/* Whichever thread finishes the first job that is not printed yet prints all that are ready. */
static void run_and_print(void *shared, Worker *worker, uint32_t index, Lock *lock)
{
    Batch *batch = shared;
    Report report = job_run(worker, &batch->jobs.items[index]);
    system_lock(lock);
    batch->reports[index] = report;
    batch->finished++;
    while (batch->printed < batch->jobs.count && batch->reports[batch->printed].output.arena)
        print_report(batch, &batch->reports[batch->printed++], &worker->scratch);
    show_progress(batch, &worker->scratch);
    system_unlock(lock);
}

/* Where a job writes what another reads or writes, their order matters. A clash of hashes only costs time. */
static bool jobs_are_independent(Arena *arena, Jobs jobs)
{
    Map writers = { 0 };
    VEC_FOR_EACH (Job, job, jobs) {
        VEC_FOR_EACH (Output, output, job->outputs) {
            if (path_is_stream(output->path) || strcmp(output->path, "/dev/null") == 0)
                continue;
            uint64_t hash = hash_bytes(output->path, strlen(output->path));
            if (map_get(&writers, hash))
                return false;
            map_put(arena, &writers, hash, job);
        }
    }
    VEC_FOR_EACH (Job, job, jobs) {
        const Job *writer = job->input ? map_get(&writers, hash_bytes(job->input, strlen(job->input))) : NULL;
        if (writer && writer != job)
            return false;
    }
    return true;
}

int jobs_run(Arena *arena, Jobs jobs, uint32_t thread_count)
{
    if (thread_count != 1 && !jobs_are_independent(arena, jobs))
        thread_count = 1;
    Batch batch = { .jobs = jobs,
                    .reports = ARENA_ARRAY(arena, Report, jobs.count),
                    .shows_progress =
                        jobs.count >= FEWEST_JOBS_FOR_BAR && system_is_terminal(STANDARD_ERROR) };
    workers_destroy(workers_run(arena, thread_count, jobs.count, run_and_print, &batch));
    erase_progress(&batch);
    return batch.failed;
}
