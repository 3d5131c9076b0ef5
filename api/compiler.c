/* compiler.c: the life of a compiler, and what every call does before and after its work. */
#include "api/compilation.h"

#include <stdlib.h>

sprig_compiler *sprig_compiler_new(const sprig_allocator *allocator)
{
    Heap heap = { 0 };
    if (allocator)
        heap =
            (Heap){ .allocate = allocator->allocate, .release = allocator->release, .user = allocator->user };
    sprig_compiler *compiler =
        allocator ? heap.allocate(heap.user, sizeof *compiler) : malloc(sizeof *compiler);
    if (compiler)
        *compiler = (sprig_compiler){ heap, .arena.heap = &compiler->heap, .scratch.heap = &compiler->heap };
    return compiler;
}

void sprig_compiler_free(sprig_compiler *compiler)
{
    if (!compiler)
        return;
    arena_reset(&compiler->arena);
    arena_reset(&compiler->scratch);
    heap_destroy(&compiler->heap);
    if (compiler->heap.release)
        compiler->heap.release(compiler->heap.user, compiler);
    else
        free(compiler);
}

static void publish_diagnostics(sprig_compiler *compiler)
{
    const Diagnostics *diags = &compiler->diags;
    sprig_diagnostic *list = ARENA_ARRAY(&compiler->arena, sprig_diagnostic, diags->list.count);
    for (uint32_t i = 0; i < diags->list.count; i++) {
        const Diagnostic *diagnostic = &diags->list.items[i];
        SourcePlace place = source_place(diags->sources, diagnostic->position);
        list[i] = (sprig_diagnostic){ (sprig_severity)diagnostic->severity,
                                      place.file ? place.path : compiler->source.path, place.line,
                                      place.column, diagnostic->message };
    }
    compiler->result.diagnostics = list;
    compiler->result.diagnostic_count = diags->list.count;

    Text messages = { .arena = &compiler->arena };
    diagnostics_render(diags, compiler->source.path, compiler->options.colours_messages, &messages);
    text_append(&messages, compiler->report.bytes.items, compiler->report.bytes.count);
    compiler->result.messages = text_string(&messages);
}

static void publish_files(sprig_compiler *compiler)
{
    const Sources *sources = compiler->diags.sources;
    uint32_t count = MAX(sources_file_count(sources), 1);
    const char **files = ARENA_ARRAY(&compiler->arena, const char *, count);
    files[0] = compiler->source.path;
    for (uint32_t i = 1; i < count; i++)
        files[i] = sources_file(sources, i)->path;
    compiler->result.files = files;
    compiler->result.file_count = count;
}

/* SPIR-V's magic number, in either byte order. */
static bool starts_like_module(const sprig_source *source)
{
    return source->size >= 4 &&
           (!memcmp(source->data, "\x03\x02\x23\x07", 4) || !memcmp(source->data, "\x07\x23\x02\x03", 4));
}

/* What the caller may leave out: the path, the data of an empty source, and the language. */
static void fill_in_defaults(sprig_compiler *compiler)
{
    sprig_source *source = &compiler->source;
    const char *path = source->path ? source->path : "<source>";
    source->path = arena_string(&compiler->arena, path, strlen(path));
    if (!source->data)
        *source = (sprig_source){ source->path, "", 0 };
    if (!compiler->options.language)
        compiler->options.language =
            starts_like_module(source) ? SPRIG_LANGUAGE_SPIRV : sprig_language_of_path(source->path);
}

static void begin(sprig_compiler *compiler)
{
    Arena *arena = &compiler->arena;
    fill_in_defaults(compiler);
    compiler->diags = (Diagnostics){ .arena = arena,
                                     .sources = sources_new(arena),
                                     .ignores_warnings = compiler->options.ignores_warnings,
                                     .warnings_are_errors = compiler->options.warnings_are_errors };
    compiler->report = (Text){ .arena = arena };
    check_options(compiler);
}

static void end(sprig_compiler *compiler)
{
    if (compiler->diags.error_count)
        compiler->result = (sprig_result){ .status = SPRIG_FAILED };
    publish_diagnostics(compiler);
    publish_files(compiler);
}

const sprig_result *compiler_run(sprig_compiler *compiler, const sprig_source *source,
                                 const sprig_options *options, Work *work)
{
    static const sprig_diagnostic no_memory = { SPRIG_ERROR, "", .message = "out of memory" };
    compiler->source = *source;
    compiler->options = options ? *options : (sprig_options){ 0 };
    /* The last result's data may be this call's input. If so, its memory is released only afterwards. */
    Arena previous = { .heap = &compiler->heap };
    if (source->data && source->data == compiler->result.data) {
        previous = compiler->arena;
        compiler->arena = (Arena){ .heap = &compiler->heap };
    }
    arena_reset(&compiler->arena);
    compiler->result = (sprig_result){ 0 };
    compiler->trace = NULL;

    switch (setjmp(compiler->heap.exit)) {
    case 0:
        begin(compiler);
        if (!compiler->diags.error_count)
            work(compiler);
        end(compiler);
        break;
    case HEAP_FATAL_ERROR:
        end(compiler);
        break;
    default:
        compiler->result = (sprig_result){ SPRIG_OUT_OF_MEMORY, .messages = "error: out of memory\n",
                                           .diagnostics = &no_memory, .diagnostic_count = 1 };
    }
    arena_reset(&compiler->scratch);
    arena_reset(&previous);
    return &compiler->result;
}

const char *sprig_version(void)
{
    return SPRIG_VERSION;
}
