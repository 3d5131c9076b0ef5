/* help.c: a dialect's tables as help text. The manual page and shell completion are made from this text. */
#include "tools/sprig/command_line.h"

enum { HELP_COLUMN = 34 };

static void add_row(Text *text, const char *spelling, const char *help)
{
    uint32_t start = text->bytes.count;
    text_add(text, "  ");
    for (bool in_names = true; *spelling; spelling++) {
        in_names &= *spelling != '<';
        if (in_names && *spelling == '|')
            text_add(text, ", ");
        else
            text_add_char(text, *spelling);
    }
    int width = (int)(text->bytes.count - start);
    if (width + 2 > HELP_COLUMN) {
        text_add_char(text, '\n');
        width = 0;
    }
    text_format(text, "%*s%s\n", HELP_COLUMN - width, "", help);
}

void add_help(Text *text, const Dialect *dialect)
{
    text_format(text, "Usage: %s\n", dialect->usage);
    for (const OptionTable *const *table = dialect->tables; *table; table++) {
        text_format(text, "\n%s:\n", (*table)->title);
        for (const Option *option = (*table)->rows; option->spelling; option++)
            add_row(text, option->spelling, option->help);
    }
    if (!dialect->takes_passes)
        return;
    text_add(text, "\nPasses, which run in the order given:\n");
    sprig_pass pass;
    for (size_t i = 0; sprig_describe_pass(i, &pass); i++)
        add_row(text, arena_format(text->arena, "%s%s", pass.option, pass.argument), pass.summary);
}
