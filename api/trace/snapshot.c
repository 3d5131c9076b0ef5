/* snapshot.c: the module after a stage, with names for its ids that last from stage to stage. */
#include "api/trace/trace.h"

#include "spirv_builder/debug.h"

Traced *traced(Trace *trace, const IrInst *inst)
{
    Traced *known = map_get(&trace->traced, map_key(inst));

    if (!known) {
        known = ARENA_NEW(trace->arena, Traced);
        known->number = ++trace->traced_count;
        map_put(trace->arena, &trace->traced, map_key(inst), known);
    }
    return known;
}

SourcePlace place_of(const Trace *trace, const IrInst *inst)
{
    return source_place(trace->compiler->diags.sources, debug_position(trace->module, inst->location));
}

static bool is_debug_information(const SpirvInstruction *instruction)
{
    return spirv_is_extended(instruction->op) && !instruction->inst;
}

bool is_shown(const Snapshot *snapshot, const SpirvInstruction *instruction)
{
    SpvOp op = (SpvOp)instruction->op;

    if (op == SpvOpExtension)
        return strcmp(spirv_string(snapshot->names.arena, instruction->operands),
                      "SPV_KHR_non_semantic_info") != 0;
    if ((op >= SpvOpSourceContinued && op <= SpvOpLine && op != SpvOpString) || op == SpvOpNoLine ||
        op == SpvOpModuleProcessed)
        return false;
    return instruction->result <= snapshot->last_code_id;
}

static void attach_origins(Snapshot *snapshot, SpirvOrigins origins)
{
    const SpirvListing *listing = snapshot->listing;
    uint32_t offset = SPIRV_HEADER_SIZE, next = 0;

    for (SpirvInstruction *at = listing->instructions; at < listing->instructions + listing->count; at++) {
        if (next < origins.count && origins.items[next].offset == offset)
            at->inst = (IrInst *)origins.items[next++].inst;
        if (at->inst && at->inst->block)
            snapshot->last_code_id = MAX(snapshot->last_code_id, at->result);
        offset += listing->words[offset] >> SpvWordCountShift;
    }
}

/* What the source or its kind calls it, or else the next number. */
static void name_new_ids(Trace *trace, Snapshot *snapshot)
{
    const SpirvListing *listing = snapshot->listing;
    IdNames *names = &snapshot->names;
    const char **source_names = find_source_names(listing, &trace->compiler->scratch);

    names->taken = trace->taken_names;
    names->lasting = trace->arena;
    name_globals(names, source_names);
    for (const SpirvInstruction *at = listing->instructions; at < listing->instructions + listing->count;
         at++) {
        if (!at->result || !at->inst)
            continue;
        if (source_names[at->result])
            name_id(names, at->result, source_names[at->result]);
        if (!names->names[at->result])
            names->names[at->result] = arena_format(trace->arena, "%u", trace->next_id++);
        traced(trace, at->inst)->name = names->names[at->result];
    }
    trace->taken_names = names->taken;
}

Snapshot take_snapshot(Trace *trace, const char *stage, IrFunction *function)
{
    Arena *scratch = &trace->compiler->scratch;
    Diagnostics *diags = &trace->compiler->diags;
    Snapshot snapshot = { stage, trace->module, function };
    SpirvOrigins origins;

    snapshot.words = spirv_write_with_origins(trace->module, scratch, scratch, diags, &origins);
    snapshot.listing = spirv_list(snapshot.words.items, snapshot.words.count, scratch, diags);
    snapshot.names = id_names_new(snapshot.listing, scratch);
    attach_origins(&snapshot, origins);
    for (uint32_t i = 0; i < snapshot.listing->count; i++) {
        const SpirvInstruction *at = &snapshot.listing->instructions[i];
        if (at->result && at->inst)
            snapshot.names.names[at->result] = traced(trace, at->inst)->name;
        else if (is_debug_information(at))
            snapshot.names.names[at->result] = "debug";
    }
    name_new_ids(trace, &snapshot);
    return snapshot;
}
