/* command_line_run.c: from a parsed line, and the lines of its job file, to jobs and an exit status. */
#include "tools/sprig/command_line.h"

static const char *join_words(Arena *arena, Strings words)
{
    Text text = { .arena = arena };
    VEC_FOR_EACH (const char *, word, words) {
        const char *quote = strchr(*word, ' ') ? "\"" : "";
        text_format(&text, "%s%s%s%s", word == words.items ? "" : " ", quote, *word, quote);
    }
    return text_string(&text);
}

static sprig_options gather_options(CommandLine *line)
{
    sprig_options options = line->options;
    options.macros = line->macros.items;
    options.macro_count = line->macros.count;
    options.shifts = line->shifts.items;
    options.shift_count = line->shifts.count;
    options.registers = line->registers.items;
    options.register_count = line->registers.count;
    options.register_shifts = line->register_shifts.items;
    options.register_shift_count = line->register_shifts.count;
    options.limits = line->limits.items;
    options.limit_count = line->limits.count;
    options.passes = line->passes.items;
    options.pass_count = line->passes.count;
    options.allowed_extensions = line->allowed_extensions.items;
    options.allowed_extension_count = line->allowed_extensions.count;
    if (options.debug)
        options.command_line = join_words(line->arena, line->recorded_words);
    return options;
}

bool command_line_make_jobs(CommandLine *line, Jobs *jobs)
{
    if (!line->inputs.count && line->dialect->reads_standard_input)
        command_line_add_input(line, "-");
    if (!line->inputs.count)
        command_line_error(line, "no input files");
    if (line->inputs.count > 1 && (line->output || line->header || line->listing || line->depfile))
        command_line_error(line, "several inputs cannot share one output file");

    Job common = { .action = sprig_compile,
                   .options = gather_options(line),
                   .include_folders = line->include_folders,
                   .array_name = line->array_name };
    uint32_t count_before = jobs->count;
    VEC_RESERVE(line->arena, *jobs, (size_t)jobs->count + line->inputs.count);
    VEC_FOR_EACH (Input, input, line->inputs) {
        Job *job = &jobs->items[jobs->count++];
        *job = common;
        job->input = input->path;
        line->dialect->make_job(line, input, job);
    }
    if (line->error)
        jobs->count = count_before;
    return !line->error;
}

/* Each line of a job file goes on from the command's own words. A wrong line becomes a job that fails. */
static void add_job_line(const CommandLine *command, Strings command_words, Bytes text, uint32_t number,
                         Jobs *jobs)
{
    Arena *arena = command->arena;
    CommandLine line = command_line_new(arena, command->dialect);
    line.options.colours_messages = command->options.colours_messages;
    Strings words = { 0 };
    if (!split_words(arena, text, &words))
        command_line_error(&line, "a quote is left open");
    if (!words.count)
        return;
    command_line_parse(&line, command_words);
    line.job_file = NULL;
    command_line_parse(&line, words);
    if (line.job_file || line.thread_count != command->thread_count || line.request != REQUEST_WORK)
        command_line_error(&line, "a line of a job file can only describe a job");
    if (line.error || !command_line_make_jobs(&line, jobs)) {
        const char *refusal =
            arena_format(arena, "%s:%u: error: %s\n", command->job_file, number, line.error);
        VEC_PUSH(arena, *jobs, (Job){ .refusal = refusal });
    }
}

static void add_job_file(CommandLine *command, Strings command_words, Jobs *jobs)
{
    Bytes rest = command_line_read_file(command, command->job_file);
    for (uint32_t number = 1; rest.size; number++) {
        const char *end = memchr(rest.data, '\n', rest.size);
        size_t length = end ? (size_t)(end + 1 - rest.data) : rest.size;
        add_job_line(command, command_words, (Bytes){ rest.data, length }, number, jobs);
        rest = (Bytes){ rest.data + length, rest.size - length };
    }
}

bool command_line_answer(CommandLine *line, int *status)
{
    Text text = { .arena = line->arena };
    if (line->error)
        text_format(&text, "sprig: error: %s\n", line->error);
    else if (line->request == REQUEST_HELP)
        add_help(&text, line->dialect);
    else if (line->request == REQUEST_VERSION)
        text_format(&text, "sprig %s\n", sprig_version());
    else
        return false;
    *status =
        system_write(line->error ? STANDARD_ERROR : STANDARD_OUTPUT, bytes_of_text(&text)) || line->error;
    return true;
}

int command_line_run(Arena *arena, const Dialect *dialect, Strings words)
{
    CommandLine line = command_line_new(arena, dialect);
    line.options.colours_messages = system_wants_colour(STANDARD_ERROR);
    Jobs jobs = { 0 };
    if (command_line_parse(&line, words) && line.request == REQUEST_WORK) {
        if (line.job_file)
            add_job_file(&line, words, &jobs);
        else
            command_line_make_jobs(&line, &jobs);
    }
    int status;
    if (command_line_answer(&line, &status))
        return status;
    return jobs_run(arena, jobs, line.thread_count);
}
