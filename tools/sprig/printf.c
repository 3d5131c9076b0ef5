/* printf.c: `sprig printf`: show the messages that an instrumented shader has left in its buffer. */
#include "tools/sprig/commands.h"

static const Option rows[] = {
    { "-h|--help", "Show this text", VALUE(request, REQUEST_HELP) },
    { 0 },
};

static const Dialect printf_dialect = {
    .usage =
        "sprig printf original.spv buffer.bin\n\n"
        "Prints the messages in a buffer that a module has filled after 'sprig opt --inst-debug-printf'.\n"
        "The module to name is the original, from before that pass.",
    .tables = (const OptionTable *const[]){ &(OptionTable){ "Options", rows }, NULL },
};

static sprig_source read_input(CommandLine *line, uint32_t index)
{
    const char *path = line->inputs.items[index].path;
    Bytes bytes = { 0 };
    int error = system_read_file(line->arena, path, &bytes);
    if (error)
        command_line_error(line, "cannot read '%s': %s", path, strerror(error));
    return (sprig_source){ path, bytes.data, bytes.size };
}

int printf_command(Arena *arena, Strings words)
{
    CommandLine line = command_line_new(arena, &printf_dialect);
    sprig_source files[2] = { 0 };
    if (command_line_parse(&line, words) && line.request == REQUEST_WORK) {
        if (line.inputs.count != COUNT_OF(files))
            command_line_error(&line, "name the original module and the buffer");
        for (uint32_t i = 0; i < COUNT_OF(files) && !line.error; i++)
            files[i] = read_input(&line, i);
    }
    int status;
    if (command_line_answer(&line, &status))
        return status;

    Worker worker;
    worker_init(&worker);
    const sprig_result *result = sprig_printf_messages(worker.compiler, &files[0], &files[1]);
    int error = system_write(STANDARD_OUTPUT, (Bytes){ result->data, result->size });
    system_write(STANDARD_ERROR, bytes_of(result->messages));
    if (error)
        system_write(
            STANDARD_ERROR,
            bytes_of(arena_format(arena, "sprig: error: cannot write the messages: %s\n", strerror(error))));
    status = error || result->status != SPRIG_OK;
    worker_destroy(&worker);
    return status;
}
