/* workers.c: what a thread keeps from job to job, and threads that share out a list of tasks. */
#include "tools/sprig/job.h"

void worker_init(Worker *worker)
{
    *worker = (Worker){ .scratch.heap = &worker->heap, .lasting.heap = &worker->heap };
    system_heap_init(&worker->heap);
    sprig_allocator allocator = { worker->heap.allocate, worker->heap.release, worker->heap.user };
    worker->compiler = sprig_compiler_new(&allocator);
}

void worker_destroy(Worker *worker)
{
    sprig_compiler_free(worker->compiler);
    arena_reset(&worker->scratch);
    arena_reset(&worker->lasting);
    heap_destroy(&worker->heap);
}

typedef struct Crew {
    Workers workers;
    uint32_t task_count, next_task;
    Task *task;
    void *shared;
} Crew;

static uint32_t take_number(uint32_t *counter, Lock *lock)
{
    system_lock(lock);
    uint32_t number = (*counter)++;
    system_unlock(lock);
    return number;
}

static void work(void *shared, Lock *lock)
{
    Crew *crew = shared;
    Worker *worker = &crew->workers.items[take_number(&crew->workers.count, lock)];
    worker_init(worker);
    for (uint32_t index; (index = take_number(&crew->next_task, lock)) < crew->task_count;)
        crew->task(crew->shared, worker, index, lock);
}

Workers workers_run(Arena *arena, uint32_t thread_count, uint32_t task_count, Task *task, void *shared)
{
    if (!thread_count)
        thread_count = system_processor_count();
    thread_count = MIN(thread_count, MAX(task_count, 1));
    Crew crew = { { ARENA_ARRAY(arena, Worker, thread_count) }, task_count, .task = task, .shared = shared };
    system_run_threads(thread_count, work, &crew);
    return crew.workers;
}

void workers_destroy(Workers workers)
{
    VEC_FOR_EACH (Worker, worker, workers)
        worker_destroy(worker);
}
