/* job.c: read the input, call the library, write the outputs. */
#include "tools/sprig/job.h"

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

    sprig_source source = { path_is_stream(job->input) ? "<stdin>" : job->input, input.data, input.size };
    sprig_options options = job->options;
    options.includer = find_include;
    options.includer_user = worker;
    return job->action(worker->compiler, &source, &options);
}

static void write_output(Arena *arena, const char *path, Bytes bytes, Report *report)
{
    if (path_is_stream(path)) {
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
static void check_path_in_rule(const char *path, Report *report)
{
    if (report->failed || !strpbrk(path, ";\r\n"))
        return;
    text_format(&report->messages, "sprig: error: a rule for make cannot name '%s'\n", path);
    report->failed = true;
}

static void check_rule(const Job *job, const sprig_result *result, Report *report)
{
    for (size_t i = 0; i < result->file_count; i++)
        check_path_in_rule(result->files[i], report);
    check_path_in_rule(job->rule_target, report);
}

Report job_run(Worker *worker, const Job *job)
{
    const sprig_result *result = job_compile(worker, job);
    Report report = { result->status != SPRIG_OK, { &worker->lasting }, { &worker->lasting } };
    if (job->announces_input)
        text_format(&report.output, "%s\n", path_is_stream(job->input) ? "stdin" : job->input);
    text_add(&report.messages, result->messages);
    if (job->rule_target)
        check_rule(job, result, &report);
    for (uint32_t i = 0; i < job->outputs.count && !report.failed; i++) {
        Output output = job->outputs.items[i];
        Bytes bytes = format_result(worker, output.format, result);
        write_output(&worker->scratch, output.path, bytes, &report);
    }
    return report;
}
