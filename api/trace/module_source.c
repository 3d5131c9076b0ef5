/* module_source.c: lets a module that was read be traced like source.
 *
 * Each instruction gets a position: in the source text, if the module carries it, and else in the module's
 * own disassembly. Positions are never written, so the output stays the same.
 */
#include "api/trace/trace.h"

#include "spirv_builder/debug.h"

typedef struct EmbeddedFile {
    Text text;
    const char *path;
    VEC(SourcePosition) line_starts;
} EmbeddedFile;

/* Zero past the limit on source. */
static SourcePosition add_file(Trace *trace, const char *path, Text *text, const SourceFile **added)
{
    Sources *sources = trace->compiler->diags.sources;
    SourceFile *file =
        sources_add_file(sources, path, text_string(text), MIN(text->bytes.count, SOURCE_SIZE_LIMIT));

    *added = file;
    return sources_enter_file(sources, file, 0);
}

static const char *string_operand(const DebugNode *node, uint32_t index)
{
    const IrInst *global = index < node->operand_count ? node->operands[index].global : NULL;
    return global && global->op == SpvOpString ? ir_name(global) : "";
}

static uint64_t path_key(const char *path)
{
    return hash_bytes(path, strlen(path));
}

static EmbeddedFile *embed(Trace *trace, Map *files, const char *path, const char *text)
{
    if (!path || !text || !*text || map_get(files, path_key(path)))
        return NULL;
    EmbeddedFile *file = ARENA_NEW(trace->arena, EmbeddedFile);
    *file = (EmbeddedFile){ { .arena = trace->arena }, path };
    text_add(&file->text, text);
    map_put(trace->arena, files, path_key(path), file);
    return file;
}

static Map find_embedded_files(Trace *trace)
{
    const IrModule *module = trace->module;
    EmbeddedFile *last = NULL;
    Map files = { 0 };

    VEC_FOR_EACH (IrSource, source, module->sources)
        embed(trace, &files, source->path, source->text);
    VEC_FOR_EACH (DebugNode *, node, module->debug->nodes) {
        if ((*node)->op == DEBUG_SOURCE)
            last = embed(trace, &files, string_operand(*node, 0), string_operand(*node, 1));
        else if ((*node)->op == DEBUG_SOURCE_CONTINUED && last)
            text_add(&last->text, string_operand(*node, 0));
    }
    return files;
}

/* glslang puts comments and a `#line 1` before the text, so lines count from after that. */
static void find_lines(Trace *trace, EmbeddedFile *embedded)
{
    static const char RESTART[] = "\n#line 1\n";
    const char *text = text_string(&embedded->text), *restart = strstr(text, RESTART);
    bool has_preamble = restart && strncmp(text, "// OpModuleProcessed", strlen("// OpModuleProcessed")) == 0;
    Text body = { .arena = trace->arena };
    const SourceFile *file;

    text_add(&body, has_preamble ? restart + strlen(RESTART) : text);
    SourcePosition start = add_file(trace, embedded->path, &body, &file);
    for (uint32_t at = 0; at <= file->length; at++) {
        if (at == 0 || file->text[at - 1] == '\n')
            VEC_PUSH(trace->arena, embedded->line_starts, start ? start + at : 0);
    }
}

/* False if no location is in a file whose text the module has. */
static bool place_in_embedded_files(Trace *trace)
{
    Map files = find_embedded_files(trace);
    bool has_placed = false;

    VEC_FOR_EACH (DebugLocation, location, trace->module->debug->locations) {
        const char *path = location->source ? string_operand(location->source, 0)
                           : location->path ? ir_name(location->path)
                                            : "";
        EmbeddedFile *file = map_get(&files, path_key(path));
        if (file && !file->line_starts.count)
            find_lines(trace, file);
        if (file && location->line - 1 < file->line_starts.count) {
            location->position = file->line_starts.items[location->line - 1];
            has_placed = true;
        }
    }
    return has_placed;
}

/* The ids keep the names that `sprig dis` gives them. */
static IdNames adopt_names(Trace *trace)
{
    const SpirvListing *listing = trace->module->listing;
    IdNames names = id_names_new(listing, trace->arena);
    const char **source_names = find_source_names(listing, trace->arena);

    name_globals(&names, source_names);
    name_named_locals(&names, source_names);
    for (const SpirvInstruction *at = listing->instructions; at < listing->instructions + listing->count;
         at++) {
        if (at->result && at->inst && !traced(trace, at->inst)->name)
            traced(trace, at->inst)->name = names.names[at->result]
                                                ? names.names[at->result]
                                                : arena_format(trace->arena, "%u", at->result);
    }
    trace->taken_names = names.taken;
    trace->next_id = listing->bound;
    return names;
}

static void place_in_disassembly(Trace *trace, const IdNames *names)
{
    IrModule *module = trace->module;
    const SpirvListing *listing = module->listing;
    uint32_t *offsets = ARENA_ARRAY(trace->arena, uint32_t, listing->count);
    Text text = { .arena = trace->arena };
    const SourceFile *file;

    for (uint32_t i = 0; i < listing->count; i++) {
        offsets[i] = text.bytes.count;
        print_instruction(&text, names, &listing->instructions[i]);
        for (uint32_t at = offsets[i]; at < text.bytes.count; at++) {
            /* A string may hold line ends, and each instruction is to have one line. */
            if (text.bytes.items[at] == '\n' || text.bytes.items[at] == '\r')
                text.bytes.items[at] = ' ';
        }
        text_add_char(&text, '\n');
    }
    const char *path = arena_format(trace->arena, "%s (disassembled)", trace->compiler->source.path);
    SourcePosition start = add_file(trace, path, &text, &file);
    for (uint32_t i = 0; start && i < listing->count && offsets[i] < file->length; i++) {
        IrInst *inst = listing->instructions[i].inst;
        if (!inst || !inst->block || inst->op == SpvOpLabel)
            continue;
        DebugLocation location = *debug_location_of(module, inst->location);
        location.position = start + offsets[i];
        inst->location = debug_add_location(module, &location);
    }
}

void attach_module_source(Trace *trace)
{
    IdNames names = adopt_names(trace);

    debug_enable(trace->module);
    if (!place_in_embedded_files(trace))
        place_in_disassembly(trace, &names);
}
