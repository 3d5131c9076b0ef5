/* command.c: `sprig explain`: has the library trace a compilation, has Graphviz draw its graphs, and puts
 * both into the page, whose files are in page/. */
#include "tools/sprig/commands.h"
#include "tools/sprig/dialects/common_options.h"

#include <jansson.h>
#include <stdlib.h>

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
    { "-h|--help", "Show this text", VALUE(request, REQUEST_HELP) },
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

static void say(const char *message)
{
    system_write(STANDARD_ERROR, bytes_of(message));
}

static size_t count_blocks(const char *graph)
{
    size_t count = 0;
    while ((graph = strstr(graph + 1, " [id=")))
        count++;
    return count;
}

typedef VEC(size_t) Indexes;

/* Empties the list, and keeps the text of those to be drawn. They are taken from both ends inwards, so that
 * the first and last stages have theirs whatever the size. */
static Indexes take_graphs(Arena *arena, json_t *graphs, Text *input)
{
    size_t count = json_array_size(graphs), total = 0;
    Indexes chosen = { 0 };

    for (size_t i = 0; i < count; i++) {
        size_t index = i % 2 ? count - 1 - i / 2 : i / 2;
        const char *graph = json_string_value(json_array_get(graphs, index));
        size_t blocks = count_blocks(graph);
        if (blocks <= MOST_BLOCKS_IN_GRAPH && total + blocks <= MOST_BLOCKS_IN_PAGE) {
            total += blocks;
            text_add(input, graph);
            VEC_PUSH(arena, chosen, index);
        }
        json_array_set_new(graphs, index, json_null());
    }
    return chosen;
}

/* Replaces each graph by its picture, or by null. */
static void draw_graphs(Arena *arena, json_t *graphs)
{
    Text input = { .arena = arena };
    Indexes chosen = take_graphs(arena, graphs, &input);
    Bytes pictures;
    int status = 0;
    int error = system_run_program(arena, (const char *[]){ "dot", "-Tsvg", NULL }, bytes_of_text(&input),
                                   &pictures, &status);

    if (error || status) {
        say(arena_format(arena, "sprig: warning: the page has no pictures: Graphviz's dot %s\n",
                         error ? arena_format(arena, "cannot be run (%s)", strerror(error)) : "failed"));
        return;
    }
    const char *rest = pictures.data;
    VEC_FOR_EACH (size_t, index, chosen) {
        const char *start = strstr(rest, "<svg"), *end = start ? strstr(start, "</svg>") : NULL;
        if (!end)
            return;
        rest = end + strlen("</svg>");
        json_array_set_new(graphs, *index, json_stringn(start, (size_t)(rest - start)));
    }
}

/* In JSON a '<' can only be within a string. Escaped, it cannot end the script element that holds it. */
static int append_json(const char *bytes, size_t size, void *page)
{
    for (const char *angle; (angle = memchr(bytes, '<', size));
         size -= (size_t)(angle + 1 - bytes), bytes = angle + 1) {
        text_append(page, bytes, (size_t)(angle - bytes));
        text_add(page, "\\u003c");
    }
    text_append(page, bytes, size);
    return 0;
}

static void fill_to_slot(Text *page, const char **skeleton)
{
    const char *slot = strstr(*skeleton, SLOT);
    text_append(page, *skeleton, (size_t)(slot - *skeleton));
    *skeleton = slot + strlen(SLOT);
}

static Bytes make_page(Arena *arena, json_t *explanation)
{
    Text page = { .arena = arena };
    const char *skeleton = SKELETON;

    draw_graphs(arena, json_object_get(explanation, "graphs"));
    fill_to_slot(&page, &skeleton);
    text_add(&page, STYLE);
    fill_to_slot(&page, &skeleton);
    json_dump_callback(explanation, append_json, &page, JSON_COMPACT);
    fill_to_slot(&page, &skeleton);
    text_add(&page, SCRIPT);
    text_add(&page, skeleton);
    return bytes_of_text(&page);
}

static int write_page(Arena *arena, const char *path, const sprig_result *result)
{
    json_error_t fault;
    json_t *explanation = json_loadb(result->data, result->size, 0, &fault);

    if (!explanation) {
        say(arena_format(arena, "sprig: error: %s\n", fault.text));
        return 1;
    }
    Bytes page = make_page(arena, explanation);
    json_decref(explanation);
    int error =
        strcmp(path, "-") == 0 ? system_write(STANDARD_OUTPUT, page) : system_write_file(arena, path, page);
    if (error)
        say(arena_format(arena, "sprig: error: cannot write '%s': %s\n", path, strerror(error)));
    return error != 0;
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
    say(result->messages);
    status = result->status == SPRIG_OK ? write_page(arena, line.output, result) : 1;
    worker_destroy(&worker);
    return status;
}
