/* main.c: choose the command by the first argument, or by the name of a link such as sprig-dxc. */
#include "tools/sprig/commands.h"

typedef struct Command {
    const char *name;
    const Dialect *dialect;
    CommandFunction *run; /* in place of a dialect */
} Command;

static const Command commands[] = {
    { "opt", &opt_dialect },
    { "dis", &dis_dialect },
    { "as", &as_dialect },
    { "reflect", &reflect_dialect },
    { "glslang", &glslang_dialect },
    { "dxc", &dxc_dialect },
    { "printf", .run = printf_command },
    { "golden", .run = golden_command },
    { "explain", .run = explain_command },
};

static const Command *find_command(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strcmp(commands[i].name, name) == 0)
            return &commands[i];
    }
    return NULL;
}

static int run(Arena *arena, const char *program, Strings words)
{
    const char *dash = strrchr(program, '-');
    const Command *command = dash ? find_command(dash + 1) : NULL;
    if (!command && words.count && (command = find_command(words.items[0])))
        words = (Strings){ words.items + 1, words.count - 1 };
    if (command && command->run)
        return command->run(arena, words);
    return command_line_run(arena, command ? command->dialect : &glslc_dialect, words);
}

int main(int argc, char **argv)
{
    if (argc < 1)
        return 1;
    system_start();
    Heap heap;
    system_heap_init(&heap);
    Arena arena = { .heap = &heap };
    int status = run(&arena, argv[0], (Strings){ (const char **)argv + 1, (uint32_t)argc - 1 });
    arena_reset(&arena);
    heap_destroy(&heap);
    return status;
}
