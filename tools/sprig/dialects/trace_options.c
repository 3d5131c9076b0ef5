/* trace_options.c: the options that show a compilation's stages in the terminal. */
#include "tools/sprig/dialects/common_options.h"

static const Choice dumps[] = { { "tokens", SPRIG_OUTPUT_TOKENS },
                                { "ast", SPRIG_OUTPUT_TREE },
                                { "cfg", SPRIG_OUTPUT_FLOW_GRAPHS },
                                { 0 } };

static void stop_after(CommandLine *line, const Option *option, const char *stage)
{
    line->options.stop_after = stage;
    line->options.output = MAX(line->options.output, SPRIG_OUTPUT_ASSEMBLY);
}

// clang-format off
static const Option rows[] = {
    { "--print-after=<stage>", "Show the code after build, prune, a pass, or all that change it",
      TEXT(options.print_after) },
    { "--stop-after=<stage>", "Print assembly as it is after build, prune or a pass", stop_after },
    { "--dump=<what>", "Print tokens, ast, or cfg (for Graphviz)", CHOICE(options.output, dumps) },
    { "--remarks", "Say why each pass did what it did", FLAG(options.prints_remarks) },
    { 0 },
};
// clang-format on

const OptionTable trace_options = { "Watching the compiler", rows };
