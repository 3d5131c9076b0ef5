/* command.c: `sprig explain`: has the library trace a compilation, has Graphviz draw its graphs, and puts
 * both into the page, whose files are in page/. */
#include "support/json.h"
#include "tools/sprig/commands.h"
#include "tools/sprig/console.h"
#include "tools/sprig/dialects/common_options.h"

/* Graphviz takes seconds over a large graph, and a browser over many. */
enum { MOST_BLOCKS_IN_GRAPH = 500, MOST_BLOCKS_IN_PAGE = 3000 };

/* The page's skeleton has this wherever the next part goes. */
#define SLOT "/*slot*/"

static const char SKELETON[] = {
#include "tools/sprig/explain/page/page.html.bytes"
    0
};
static const char STYLE[] = {
#include "tools/sprig/explain/page/page.css.bytes"
    0
};
/* In the order that they must run. */
// clang-format off
static const char SCRIPT[] = {
#include "tools/sprig/explain/page/model.js.bytes"
#include "tools/sprig/explain/page/widgets.js.bytes"
#include "tools/sprig/explain/page/why.js.bytes"
#include "tools/sprig/explain/page/views.js.bytes"
#include "tools/sprig/explain/page/main.js.bytes"
    0
};
// clang-format on

static void make_job(CommandLine *line, const Input *input, Job *job)
{
    apply_positional_options(input, job);
    job->options.output = SPRIG_OUTPUT_EXPLANATION;
    if (!line->output)
        command_line_error(line, "name the page with -o");
}

static const Option page_rows[] = {
    { "-o <file>", "Write the page to this file; - is standard output", TEXT(output) },
    HELP_OPTION,
    { 0 },
};

static const Dialect explain_dialect = {
    .usage =
        "sprig explain [option...] file -o page.html\n\n"
        "Writes one page that shows each stage of compiling a shader or a module, and why each instruction\n"
        "went or stayed. Unless a level or some passes are named, it shows -O.",
    .tables = (const OptionTable *const[]){ &(OptionTable){ "Page", page_rows }, &glslc_source_options,
                                            &glslc_code_options, &glslc_binding_options, NULL },
    .make_job = make_job,
    .joins_values = true,
    .takes_passes = true,
};

static size_t count_blocks(const char *graph)
{
    size_t count = 0;
    while ((graph = strstr(graph + 1, " [id=")))
        count++;
    return count;
}

typedef VEC(size_t) Indexes;

/* They are taken from both ends inwards, so that the first and last stages have theirs whatever the size. */
static Indexes choose_graphs(Arena *arena, const sprig_result *result)
{
    size_t count = result->graph_count, total = 0;
    Indexes chosen = { 0 };

    for (size_t i = 0; i < count; i++) {
        size_t index = i % 2 ? count - 1 - i / 2 : i / 2;
        size_t blocks = count_blocks(result->graphs[index]);
        if (blocks <= MOST_BLOCKS_IN_GRAPH && total + blocks <= MOST_BLOCKS_IN_PAGE) {
            total += blocks;
            VEC_PUSH(arena, chosen, index);
        }
    }
    return chosen;
}

/* One SVG document after another; none if Graphviz fails. */
static const char *draw_graphs(Arena *arena, const sprig_result *result, Indexes chosen)
{
    Text input = { .arena = arena };
    Bytes pictures;
    int status = 0;

    VEC_FOR_EACH (size_t, index, chosen)
        text_add(&input, result->graphs[*index]);
    int error = system_run_program(arena, (const char *[]){ "dot", "-Tsvg", NULL }, bytes_of_text(&input),
                                   &pictures, &status);
    if (!error && !status)
        return pictures.data;
    print_message(arena, "sprig: warning: the page has no pictures: Graphviz's dot %s\n",
                  error ? arena_format(arena, "cannot be run (%s)", strerror(error)) : "failed");
    return "";
}

/* A JSON object from the index of a graph to its picture. */
static void add_pictures(Text *page, const sprig_result *result)
{
    Indexes chosen = choose_graphs(page->arena, result);
    const char *rest = draw_graphs(page->arena, result, chosen);

    text_add_char(page, '{');
    for (uint32_t i = 0; i < chosen.count; i++) {
        const char *start = strstr(rest, "<svg"), *end = start ? strstr(start, "</svg>") : NULL;
        if (!end)
            break;
        rest = end + strlen("</svg>");
        text_format(page, "%s\"%zu\":", i ? "," : "", chosen.items[i]);
        json_quote(page, start, (size_t)(rest - start));
    }
    text_add_char(page, '}');
}

static void fill_to_slot(Text *page, const char **skeleton)
{
    const char *slot = strstr(*skeleton, SLOT);
    text_append(page, *skeleton, (size_t)(slot - *skeleton));
    *skeleton = slot + strlen(SLOT);
}

static Bytes make_page(Arena *arena, const sprig_result *result)
{
    Text page = { .arena = arena };
    const char *skeleton = SKELETON;

    fill_to_slot(&page, &skeleton);
    text_add(&page, STYLE);
    fill_to_slot(&page, &skeleton);
    text_append(&page, result->data, result->size);
    fill_to_slot(&page, &skeleton);
    add_pictures(&page, result);
    fill_to_slot(&page, &skeleton);
    text_add(&page, SCRIPT);
    text_add(&page, skeleton);
    return bytes_of_text(&page);
}

static bool has_word(Strings words, const char *wanted)
{
    VEC_FOR_EACH (const char *, word, words) {
        if (strcmp(*word, wanted) == 0)
            return true;
    }
    return false;
}

int explain_command(Arena *arena, Strings words)
{
    CommandLine line = command_line_new(arena, &explain_dialect);
    Jobs jobs = { 0 };
    Worker worker;
    int status;

    line.options.colours_messages = system_wants_colour(STANDARD_ERROR);
    if (command_line_parse(&line, words) && line.request == REQUEST_WORK) {
        if (!line.options.optimization && !line.passes.count && !has_word(line.recorded_words, "-O0"))
            line.options.optimization = SPRIG_OPTIMIZE_SPEED;
        command_line_make_jobs(&line, &jobs);
    }
    if (command_line_answer(&line, &status))
        return status;

    worker_init(&worker);
    const sprig_result *result = job_compile(&worker, jobs.items);
    print_message(arena, "%s", result->messages);
    status = result->status != SPRIG_OK || !write_or_complain(arena, line.output, make_page(arena, result));
    worker_destroy(&worker);
    return status;
}
