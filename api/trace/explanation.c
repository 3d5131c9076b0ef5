/* explanation.c: all that a trace has seen, as JSON.
 *
 * Most of a module is the same from one stage to the next. So rows, sections, graphs and variables each go
 * into a pool that holds equal ones once, and a stage is a short list of sections.
 */
#include "api/trace/trace.h"

#include "spirv_builder/debug.h"
#include "support/json.h"

/* Texts, each once. */
typedef struct Pool {
    Map entries;
    VEC(const char *) texts;
} Pool;

typedef struct PoolEntry {
    const char *text;
    uint32_t index;
} PoolEntry;

typedef struct Explanation {
    Pool rows, sections, graphs, variables, words;
    Text stages, remarks;
    uint32_t stage_count;
    Text item; /* the value at hand */
} Explanation;

typedef enum { ROW_INSTRUCTION, ROW_MERGE, ROW_LABEL, ROW_VARIABLE } RowKind;

typedef VEC(uint32_t) Indexes;

/* The operands of an OpExtInst, and those of a DebugDeclare or DebugValue. */
enum {
    EXTENDED_NUMBER = 1,
    EXTENDED_FIRST,
    RECORD_VARIABLE = 0,
    RECORD_VALUE,
    RECORD_EXPRESSION,
    RECORD_INDEXES
};

Explanation *explanation_new(Trace *trace)
{
    Text empty = { .arena = trace->arena };
    Explanation explanation = { .stages = empty, .remarks = empty, .item = empty };
    return arena_copy(trace->arena, &explanation, sizeof explanation);
}

static void add_string(Text *json, const char *string)
{
    json_quote(json, string, strlen(string));
}

static void add_comma(Text *list)
{
    if (list->bytes.count)
        text_add_char(list, ',');
}

/* A file's index and a line in it, or two zeros. */
static void add_place(Text *json, SourcePlace place)
{
    text_format(json, ",%u,%u", place.file ? place.file->index : 0, place.file ? place.physical_line : 0);
}

static bool has_text(const void *entry, const void *text)
{
    return strcmp(((const PoolEntry *)entry)->text, text) == 0;
}

/* Moves the value at hand to the pool, and returns its index there. */
static uint32_t pool_item(Trace *trace, Pool *pool)
{
    Text *item = &trace->explanation->item;
    uint64_t hash = hash_bytes(item->bytes.items, item->bytes.count);
    PoolEntry *entry = map_find(&pool->entries, hash, has_text, text_string(item));

    if (!entry) {
        entry = ARENA_NEW(trace->arena, PoolEntry);
        *entry = (PoolEntry){ arena_string(trace->arena, item->bytes.items, item->bytes.count),
                              pool->entries.count };
        map_add(trace->arena, &pool->entries, hash, entry);
        VEC_PUSH(trace->arena, pool->texts, entry->text);
    }
    item->bytes.count = 0;
    return entry->index;
}

/* ---- Rows ---- */

static uint32_t add_row(Trace *trace, RowKind kind, const IrInst *inst, Text *text, uint32_t variable)
{
    Text *item = &trace->explanation->item;

    text_format(item, "[%d,%u,", kind, inst ? traced(trace, inst)->number : 0);
    add_string(item, text_string(text));
    add_place(item, inst && kind != ROW_VARIABLE ? place_of(trace, inst) : (SourcePlace){ 0 });
    text_format(item, kind == ROW_VARIABLE ? ",%u]" : "]", variable);
    return pool_item(trace, &trace->explanation->rows);
}

/* What defines an operand of a debug instruction, or null. */
static const SpirvInstruction *id_operand(const Snapshot *snapshot, const SpirvInstruction *instruction,
                                          uint32_t index)
{
    index += EXTENDED_FIRST;
    if (!instruction || index >= instruction->operand_count ||
        !spirv_operand_is_id(snapshot->listing, instruction, index))
        return NULL;
    return snapshot->listing->definitions[instruction->operands[index]];
}

/* One set has a literal where the other has a constant. */
static uint32_t number_operand(const Snapshot *snapshot, const SpirvInstruction *instruction, uint32_t index)
{
    const SpirvInstruction *constant = id_operand(snapshot, instruction, index);

    if (constant)
        return constant->op == SpvOpConstant ? constant->operands[0] : 0;
    return index + EXTENDED_FIRST < instruction->operand_count ? instruction->operands[index + EXTENDED_FIRST]
                                                               : 0;
}

static uint32_t add_variable(Trace *trace, const Snapshot *snapshot, const SpirvInstruction *variable)
{
    const SpirvInstruction *name = id_operand(snapshot, variable, DEBUG_VARIABLE_NAME);
    Text *item = &trace->explanation->item;

    text_add_char(item, '[');
    add_string(item,
               name && name->op == SpvOpString ? spirv_string(snapshot->names.arena, name->operands) : "");
    text_format(item, ",%u,%u]", number_operand(snapshot, variable, DEBUG_VARIABLE_LINE),
                number_operand(snapshot, variable, DEBUG_VARIABLE_COLUMN));
    return pool_item(trace, &trace->explanation->variables);
}

/* A buffer reference is a pointer too, but it is the variable's value. */
static bool is_address(const IrInst *value)
{
    return value->type && value->type->op == SpvOpTypePointer && ir_is_opaque(value->type);
}

/* The row's text follows the variable's name: " lives in %x", "[1] = %7" or " is optimized out". */
static void add_record(Trace *trace, const Snapshot *snapshot, const SpirvInstruction *record, Indexes *rows)
{
    uint32_t op = record->operands[EXTENDED_NUMBER];
    bool is_global = op == DEBUG_GLOBAL_VARIABLE;
    const SpirvInstruction *variable = is_global ? record : id_operand(snapshot, record, RECORD_VARIABLE);
    const SpirvInstruction *value =
        id_operand(snapshot, record, is_global ? DEBUG_GLOBAL_STORAGE : RECORD_VALUE);
    Text text = { .arena = snapshot->names.arena };

    if ((!is_global && op != DEBUG_DECLARE && op != DEBUG_VALUE) || !variable || !value)
        return;
    for (uint32_t i = RECORD_INDEXES; !is_global && id_operand(snapshot, record, i); i++)
        text_format(&text, "[%u]", number_operand(snapshot, record, i));
    if (!value->inst || value->op == SpvOpUndef)
        text_add(&text, " is optimized out");
    else
        text_format(&text, "%s%%%s", is_address(value->inst) ? " lives in " : " = ",
                    snapshot->names.names[value->result]);
    uint32_t index = add_variable(trace, snapshot, variable);
    VEC_PUSH(text.arena, *rows, add_row(trace, ROW_VARIABLE, value->inst, &text, index));
}

static void add_rows(Trace *trace, const Snapshot *snapshot, const SpirvInstruction *instruction,
                     Indexes *rows)
{
    Text text = { .arena = snapshot->names.arena };
    SpvOp op = (SpvOp)instruction->op;

    if (is_shown(snapshot, instruction)) {
        RowKind kind = op == SpvOpLabel                                    ? ROW_LABEL
                       : op == SpvOpLoopMerge || op == SpvOpSelectionMerge ? ROW_MERGE
                                                                           : ROW_INSTRUCTION;
        print_instruction(&text, &snapshot->names, instruction);
        VEC_PUSH(text.arena, *rows, add_row(trace, kind, instruction->inst, &text, 0));
    } else if (spirv_is_extended(op)) {
        add_record(trace, snapshot, instruction, rows);
    }
}

/* ---- Sections: the declarations, and each function ---- */

static uint32_t add_graph(Trace *trace, IrFunction *function, void (*print)(Text *, Trace *, IrFunction *))
{
    print(&trace->explanation->item, trace, function);
    return pool_item(trace, &trace->explanation->graphs);
}

/* Pairs of a first index and how many follow one another. */
static void add_runs(Text *json, Indexes rows)
{
    for (uint32_t start = 0, end = 0; start < rows.count; start = end) {
        while (end < rows.count && rows.items[end] == rows.items[start] + (end - start))
            end++;
        text_format(json, "%s%u,%u", start ? "," : "", rows.items[start], end - start);
    }
}

static uint32_t add_section(Trace *trace, const Snapshot *snapshot, const SpirvInstruction *first,
                            const SpirvInstruction *end)
{
    Text *item = &trace->explanation->item;
    Indexes rows = { 0 };

    for (const SpirvInstruction *instruction = first; instruction < end; instruction++)
        add_rows(trace, snapshot, instruction, &rows);
    if (first->op == SpvOpFunction) {
        uint32_t flow = add_graph(trace, ir_as_function(first->inst), print_flow_graph);
        uint32_t dominators = add_graph(trace, ir_as_function(first->inst), print_dominator_tree);
        text_format(item, "{\"name\":\"%s\",\"flow\":%u,\"dominators\":%u,\"rows\":[",
                    traced(trace, first->inst)->name, flow, dominators);
    } else {
        text_add(item, "{\"name\":\"\",\"rows\":[");
    }
    add_runs(item, rows);
    text_add(item, "]}");
    return pool_item(trace, &trace->explanation->sections);
}

void explain_snapshot(Trace *trace, const Snapshot *snapshot)
{
    Text *stages = &trace->explanation->stages;
    const SpirvInstruction *first = snapshot->listing->instructions, *end = first + snapshot->listing->count;
    const SpirvInstruction *start = first;
    uint32_t size = 0;

    while (start < end && start->op != SpvOpFunction)
        start++;
    uint32_t declarations = add_section(trace, snapshot, first, start);
    add_comma(stages);
    text_format(stages, "{\"name\":\"%s\",\"function\":\"%s\",\"sections\":[%u", snapshot->stage,
                snapshot->function ? traced(trace, &snapshot->function->inst)->name : "", declarations);
    for (const SpirvInstruction *at = start; at < end; at++) {
        size += at->inst && at->inst->block;
        start = at->op == SpvOpFunction ? at : start;
        if (at->op != SpvOpFunctionEnd)
            continue;
        Traced *function = traced(trace, start->inst);
        if (!function->section || !snapshot->function || start->inst == &snapshot->function->inst)
            function->section = add_section(trace, snapshot, start, at + 1) + 1;
        text_format(stages, ",%u", function->section - 1);
    }
    text_format(stages, "],\"size\":%u}", size);
    trace->explanation->stage_count++;
}

static uint32_t pool_word(Trace *trace, const char *word)
{
    add_string(&trace->explanation->item, word);
    return pool_item(trace, &trace->explanation->words);
}

/* A remark has the number of the stage that comes next. If its pass changes nothing, that is another's. */
void explain_remark(Trace *trace, const Remark *remark)
{
    Text *remarks = &trace->explanation->remarks;
    uint32_t pass = pool_word(trace, remark->pass), rule = pool_word(trace, remark->rule);
    uint32_t inst = traced(trace, remark->inst)->number;

    add_comma(remarks);
    text_format(remarks, "[%u,%d,%u,%u,%u,%u]", trace->explanation->stage_count, remark->kind == REMARK_KEPT,
                pass, rule, inst, remark->cause ? traced(trace, remark->cause)->number : 0);
}

/* ---- The whole ---- */

static void print_files(Trace *trace, Text *json)
{
    const Sources *sources = trace->compiler->diags.sources;

    text_add(json, "\"files\":[");
    for (uint32_t i = 0; i < sources_file_count(sources); i++) {
        const SourceFile *file = sources_file(sources, i);
        text_add(json, i ? ",[" : "[");
        add_string(json, file->path);
        text_add_char(json, ',');
        json_quote(json, file->text, file->length);
        text_add_char(json, ']');
    }
    text_add_char(json, ']');
}

static void print_outline(Trace *trace, Text *json, const char *key, const Outline *outline)
{
    text_format(json, ",\"%s\":[", key);
    VEC_FOR_EACH (OutlineRow, row, outline->rows) {
        text_format(json, "%s[%u,%u,", row == outline->rows.items ? "" : ",", row->depth,
                    pool_word(trace, row->kind));
        add_string(json, row->text);
        add_place(json, source_place(trace->compiler->diags.sources, row->position));
        text_add_char(json, ']');
    }
    text_add_char(json, ']');
}

static void print_list(Text *json, const char *key, const Text *list)
{
    text_format(json, ",\"%s\":[", key);
    text_append(json, list->bytes.items, list->bytes.count);
    text_add_char(json, ']');
}

static void print_pool(Text *json, const char *key, const Pool *pool)
{
    text_format(json, ",\"%s\":[", key);
    for (uint32_t i = 0; i < pool->texts.count; i++) {
        text_add(json, i ? "," : "");
        text_add(json, pool->texts.items[i]);
    }
    text_add_char(json, ']');
}

void print_explanation(Trace *trace, Text *text)
{
    const Explanation *explanation = trace->explanation;

    text_add(text, "{\"path\":");
    add_string(text, trace->compiler->source.path);
    text_add_char(text, ',');
    print_files(trace, text);
    print_outline(trace, text, "tokens", &trace->tokens);
    print_outline(trace, text, "tree", &trace->tree);
    print_list(text, "stages", &explanation->stages);
    print_pool(text, "sections", &explanation->sections);
    print_pool(text, "rows", &explanation->rows);
    print_pool(text, "variables", &explanation->variables);
    print_list(text, "remarks", &explanation->remarks);
    print_pool(text, "words", &explanation->words);
    text_add(text, "}\n");
    trace->compiler->result.graphs = explanation->graphs.texts.items;
    trace->compiler->result.graph_count = explanation->graphs.texts.count;
}
