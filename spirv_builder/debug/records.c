/* records.c: where records stand, and what becomes of them when their blocks go. */
#include "spirv_builder/debug/records.h"

#include "spirv_builder/links.h"

/* Enough for the parts of a matrix or a large struct, yet a bound on the records for a huge array. */
enum { RECORD_BUDGET = 256 };

IrRecord *records_join(IrRecord *first, IrRecord *second)
{
    if (!first || !second)
        return first ? first : second;
    IrRecord *end_of_first = first->previous, *end_of_second = second->previous;
    end_of_first->next = second;
    second->previous = end_of_first;
    end_of_second->next = first;
    first->previous = end_of_second;
    return first;
}

void record_insert_after(IrRecord *record, IrRecord *added)
{
    records_join(record->next, added);
}

IrRecord *records_take(IrBlock *block, IrInst *inst)
{
    if (inst && !inst->extras)
        return NULL;
    IrRecord **place = inst ? &inst->extras->records_before : &block->records_at_end, *ring = *place;
    *place = NULL;
    return ring;
}

void records_put(IrBlock *block, IrInst *inst, IrRecord *ring)
{
    if (!ring)
        return;
    IrRecord **place = inst ? &extras_of(ring->module, inst)->records_before : &block->records_at_end;
    *place = records_join(ring, *place);
}

IrRecord *record_like(const IrRecord *model, RecordKind kind, Arena *arena)
{
    IrRecord *record = arena_copy(arena, model, sizeof *model);
    record->previous = record->next = record;
    record->next_of_value = NULL;
    record->value = NULL;
    record->kind = (uint8_t)kind;
    return record;
}

IrRecord *record_new(IrBuilder *builder, RecordKind kind, DebugNode *variable)
{
    IrModule *module = builder->module;
    IrRecord model = { .module = module,
                       .variable = variable,
                       .frame = debug_location_of(module, builder->location)->inlined_at,
                       .location = builder->location,
                       .budget = RECORD_BUDGET };
    IrRecord *record = record_like(&model, kind, module->arena);
    if (builder->block)
        records_put(builder->block, builder->before,
                    records_join(records_take(builder->block, builder->before), record));
    return record;
}

void debug_declare(IrBuilder *builder, DebugNode *variable, IrInst *pointer)
{
    record_bind(record_new(builder, RECORD_DECLARATION, variable), pointer);
}

void debug_assign(IrBuilder *builder, DebugNode *variable, IrInst *value)
{
    record_bind(record_new(builder, RECORD_VALUE, variable), value);
}

void debug_declare_global(IrModule *module, DebugNode *variable)
{
    IrInst *storage = variable->operands[DEBUG_GLOBAL_STORAGE].global;
    if (storage && storage->op == SpvOpVariable)
        debug_declare(&(IrBuilder){ module }, variable, storage);
}

bool record_is_in_scope(const IrRecord *record, IrLocation location)
{
    const DebugLocation *place = debug_location_of(record->module, location);
    const DebugNode *scope = place->scope, *wanted = debug_parent_scope(record->variable);
    while (scope && scope != wanted)
        scope = debug_parent_scope(scope);
    return scope && place->inlined_at == record->frame;
}

bool record_is_in_frame(const IrRecord *record, IrLocation location)
{
    /* A DebugInlinedAt is made after those around it. */
    const DebugNode *frame = debug_location_of(record->module, location)->inlined_at;
    while (record->frame && frame && frame->index > record->frame->index)
        frame = frame->operand_count > DEBUG_INLINED_OUTER ? frame->operands[DEBUG_INLINED_OUTER].node : NULL;
    return !record->frame || frame == record->frame;
}

static void drop_ring(IrRecord *ring)
{
    FOR_EACH_RECORD (record, ring)
        record->kind = RECORD_DROPPED;
}

void records_drop_all(IrBlock *block)
{
    IR_FOR_EACH_INST (inst, block)
        drop_ring(records_take(block, inst));
    drop_ring(records_take(block, NULL));
}

static bool is_alive_at(const IrRecord *record, IrLocation location)
{
    const DebugLocation *place = debug_location_of(record->module, location);
    if (!place->scope)
        return true;
    return place->inlined_at == record->frame ? record_is_in_scope(record, location)
                                              : record_is_in_frame(record, location);
}

/* Adds to `unknown` what the ring assigns, as optimized out. */
static IrRecord *forget_assignments(IrRecord *unknown, IrRecord *ring, IrLocation location, uint32_t visit)
{
    FOR_EACH_RECORD (record, ring) {
        DebugNode *variable = record->variable;
        bool is_forgotten = variable->visit == visit && variable->copy == record->frame;
        if (record->kind != RECORD_VALUE || is_forgotten || !is_alive_at(record, location))
            continue;
        if (!record->part.count) {
            variable->visit = visit;
            variable->copy = record->frame;
        }
        unknown = records_join(unknown, record_like(record, RECORD_VALUE, record->module->arena));
        unknown->previous->location = location;
    }
    return unknown;
}

void records_skip_blocks(IrBlock *first, const IrBlock *end, IrBlock *target)
{
    IrDebug *debug = target->function->module->debug;
    if (!debug || !debug->set)
        return;
    IrInst *top = ir_first_ordinary(target);
    IrRecord *unknown = NULL;
    uint32_t visit = ++debug->last_visit;
    for (IrBlock *block = first; block && block != end; block = block->next) {
        IR_FOR_EACH_INST (inst, block) {
            if (inst->op == SpvOpStore)
                records_retire_store(inst);
            unknown = forget_assignments(unknown, records_before(inst), top ? top->location : 0, visit);
        }
    }
    records_put(target, top, unknown);
}
