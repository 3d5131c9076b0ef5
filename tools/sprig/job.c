/* job.c: read the input, call the library, write the outputs. */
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

static const sprig_result *failure(Arena *arena, const char *message)
{
    sprig_result result = { .status = SPRIG_FAILED, .messages = message };
    return arena_copy(arena, &result, sizeof result);
}

const sprig_result *job_compile(Worker *worker, const Job *job)
{
    Arena *arena = &worker->scratch;
    arena_reset(arena);
    worker->job = job;
    worker->files_of_job = (Map){ 0 };
    if (job->refusal)
        return failure(arena, job->refusal);

    Bytes input;
    int error = system_read_file(arena, job->input, &input);
    if (error)
        return failure(
            arena, arena_format(arena, "sprig: error: cannot read '%s': %s\n", job->input, strerror(error)));

    sprig_source source = { strcmp(job->input, "-") ? job->input : "<stdin>", input.data, input.size };
    sprig_options options = job->options;
    options.includer = find_include;
    options.includer_user = worker;
    return job->action(worker->compiler, &source, &options);
}

static void write_output(Arena *arena, const char *path, Bytes bytes, Report *report)
{
    if (strcmp(path, "-") == 0) {
        text_append(&report->output, bytes.data, bytes.size);
        return;
    }
    int error = system_write_file(arena, path, bytes);
    if (error) {
        text_format(&report->messages, "sprig: error: cannot write '%s': %s\n", path, strerror(error));
        report->failed = true;
    }
}

/* Neither make nor Ninja has a way to quote these, and to make a ';' would start a command. */
static void check_rule(const Job *job, const sprig_result *result, Report *report)
{
    for (size_t i = 0; job->rule_target && !report->failed && i <= result->file_count; i++) {
        const char *path = i < result->file_count ? result->files[i] : job->rule_target;
        report->failed = strpbrk(path, ";\r\n");
        if (report->failed)
            text_format(&report->messages, "sprig: error: a rule for make cannot name '%s'\n", path);
    }
}

Report job_run(Worker *worker, const Job *job)
{
    const sprig_result *result = job_compile(worker, job);
    Report report = { result->status != SPRIG_OK, { &worker->lasting }, { &worker->lasting } };
    if (job->announces_input)
        text_format(&report.output, "%s\n", job->input);
    text_add(&report.messages, result->messages);
    check_rule(job, result, &report);
    for (uint32_t i = 0; i < job->outputs.count && !report.failed; i++) {
        Output output = job->outputs.items[i];
        Bytes bytes = format_result(worker, output.format, result);
        write_output(&worker->scratch, output.path, bytes, &report);
    }
    return report;
}
