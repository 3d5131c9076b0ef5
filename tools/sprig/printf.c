/* printf.c: `sprig printf`: show the messages that an instrumented shader has left in its buffer. */
#include "tools/sprig/commands.h"
#include "tools/sprig/console.h"

static const Option rows[] = {
    HELP_OPTION,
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
    Bytes bytes = command_line_read_file(line, path);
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
    bool is_written = write_or_complain(arena, "-", (Bytes){ result->data, result->size });
    print_message(arena, "%s", result->messages);
    status = !is_written || result->status != SPRIG_OK;
    worker_destroy(&worker);
    return status;
}
