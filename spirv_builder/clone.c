/* clone.c: copying blocks, for inlining and unrolling.
 *
 * Operands may refer forwards, so all blocks and instructions are made before any operand is linked.
 */
#include "spirv_builder/debug/records.h"
#include "spirv_builder/flow.h"
#include "spirv_builder/links.h"

static IrBlock *block_for(const IrCloner *cloner, IrBlock *block)
{
    return block && cloner->blocks[block->index] ? cloner->blocks[block->index] : block;
}

static IrInst *value_for(const IrCloner *cloner, IrInst *value)
{
    if (value->op == SpvOpLabel)
        return &block_for(cloner, value->block)->label;
    return value->block && cloner->values[value->index] ? cloner->values[value->index] : value;
}

/* The copy has no operands yet. */
static IrInst *place_copy(IrCloner *cloner, Inlining *inlining, const IrInst *inst, IrBlock *block,
                          IrInst *before)
{
    IrModule *module = cloner->into->module;
    uint32_t capacity = inst->op == SpvOpPhi ? block->predecessors.capacity : inst->operand_count;
    Arena *arena = arena_for(module, (SpvOp)inst->op, inst->operand_count ? ir_operand(inst, 0) : NULL);
    IrInst *copy = allocate_inst(arena, (SpvOp)inst->op, inst->type, capacity);
    give_index(cloner->into, copy);
    copy->location = inline_location(inlining, inst->location);
    copy_annotations(module, copy, inst);
    link_inst(copy, block, before);
    return cloner->values[inst->index] = copy;
}

static void copy_instructions(IrCloner *cloner, Inlining *inlining, IrBlock *block)
{
    IrBlock *copy = cloner->blocks[block->index], *entry = cloner->into->first;
    IR_FOR_EACH_INST (inst, block) {
        if (ir_is_variable(inst))
            place_copy(cloner, inlining, inst, entry, ir_first_ordinary(entry));
        else
            place_copy(cloner, inlining, inst, copy, NULL);
    }
}

/* A call may run many times, and a variable of the caller is initialized only once. */
static void store_initializer(IrInst *variable, IrInst *before)
{
    uint32_t position = variable->op == SpvOpVariable ? 1 : 2;
    if (variable->operand_count <= position)
        return;
    IrBuilder builder = ir_builder_before(before);
    ir_store(&builder, variable, ir_operand(variable, position));
    unlink_operand(&variable->operands[position]);
    variable->operand_count = position;
}

static void copy_operands(const IrCloner *cloner, IrBlock *block)
{
    IrInst *first_ordinary = ir_first_ordinary(cloner->blocks[block->index]);
    IR_FOR_EACH_INST (inst, block) {
        if (inst->op == SpvOpPhi)
            continue;
        IrInst *copy = cloner->values[inst->index];
        copy->operand_count = inst->operand_count;
        for (uint32_t i = 0; i < inst->operand_count; i++) {
            IrInst *value = ir_operand(inst, i);
            link_operand(copy, &copy->operands[i],
                         value ? IR_ID(value_for(cloner, value)) : ir_argument(inst, i));
        }
        if (ir_is_variable(inst))
            store_initializer(copy, first_ordinary);
    }
}

static void copy_records(const IrCloner *cloner, Inlining *inlining, const IrBlock *block)
{
    IR_FOR_EACH_INST (inst, block) {
        IrRecord *ring = NULL;
        FOR_EACH_RECORD (record, records_before(inst)) {
            if (record->kind != RECORD_VALUE && (record->kind == RECORD_DROPPED || !record_has_value(record)))
                continue;
            IrRecord *copy = record_like(record, (RecordKind)record->kind, inlining->module->arena);
            inline_record(inlining, copy);
            ring = records_join(ring, copy);
            record_bind(copy, record_has_value(record) ? value_for(cloner, record->value) : NULL);
        }
        records_put(cloner->blocks[block->index], cloner->values[inst->index], ring);
    }
}

/* What was true before a call is true before its body. */
static void pass_records_of_call(IrInst *call, IrBlock *body)
{
    records_put(body, body->first, records_take(call->block, call));
}

static void copy_edges(const IrCloner *cloner, IrBlock *block, uint32_t first_new_block)
{
    IrBlock *copy = cloner->blocks[block->index];
    link_edges(copy);
    IR_FOR_EACH_SUCCESSOR (successor, block) {
        IrBlock *target = block_for(cloner, successor);
        bool is_copied = target != successor && target->index >= first_new_block;
        if (!successor->last_leading || (target != successor && !is_copied))
            continue;
        uint32_t from = ir_predecessor_index(successor, block), to = ir_predecessor_index(target, copy);
        IR_FOR_EACH_PHI (phi, successor)
            ir_set_operand(is_copied ? cloner->values[phi->index] : phi, to,
                           value_for(cloner, ir_operand(phi, from)));
    }
}

static void copy_structure(const IrCloner *cloner, const IrBlock *block)
{
    IrBlock *copy = cloner->blocks[block->index];
    copy->merge = block_for(cloner, block->merge);
    copy->continue_target = block_for(cloner, block->continue_target);
    copy->control = block->control;
    copy->control_argument_count = block->control_argument_count;
    copy->control_arguments = block->control_arguments;
    /* A merge block or continue target that was not copied still belongs to the original. */
    if (copy->merge && !copy->merge->merge_of)
        copy->merge->merge_of = copy;
    if (copy->continue_target && !copy->continue_target->continue_of)
        copy->continue_target->continue_of = copy;
}

void ir_clone_blocks(IrCloner *cloner, IrBlock *const *blocks, uint32_t count, IrBlock *after)
{
    uint32_t first_new_block = cloner->into->block_count;
    Inlining inlining = { .module = cloner->into->module, .call = cloner->call };
    for (uint32_t i = 0; i < count; i++)
        after = cloner->blocks[blocks[i]->index] = ir_block_new(cloner->into, after);
    for (uint32_t i = 0; i < count; i++)
        copy_instructions(cloner, &inlining, blocks[i]);
    for (uint32_t i = 0; i < count; i++) {
        copy_operands(cloner, blocks[i]);
        copy_edges(cloner, blocks[i], first_new_block);
        copy_structure(cloner, blocks[i]);
    }
    for (uint32_t i = 0; i < count && inlining.module->debug; i++)
        copy_records(cloner, &inlining, blocks[i]);
    if (cloner->call)
        pass_records_of_call(cloner->call, cloner->blocks[blocks[0]->index]);
}

static void move_block(Inlining *inlining, IrBlock *block, IrBlock *after)
{
    IrFunction *into = after->function;
    unlink_block(block);
    block->function = into;
    give_index(into, &block->label);
    give_block_index(block);
    link_block(block, after);
    IR_FOR_EACH_INST (inst, block) {
        give_index(into, inst);
        inst->location = inline_location(inlining, inst->location);
        FOR_EACH_RECORD (record, records_before(inst))
            inline_record(inlining, record);
    }
}

void ir_move_body_to_call(IrInst *call, IrBlock *after)
{
    IrFunction *callee = ir_as_function(ir_operand(call, 0));
    IrBlock *body = callee->first, *entry = after->function->first;
    Inlining inlining = { .module = callee->module, .call = call };
    IR_FOR_EACH_BLOCK (block, callee) {
        move_block(&inlining, block, after);
        after = block;
    }
    for (IrInst *first_ordinary = ir_first_ordinary(body); body->last_leading;) {
        IrInst *variable = body->first;
        unlink_inst(variable);
        link_inst(variable, entry, ir_first_ordinary(entry));
        store_initializer(variable, first_ordinary);
    }
    for (uint32_t i = 0; i < callee->parameters.count; i++)
        ir_replace_uses(callee->parameters.items[i], ir_operand(call, i + 1));
    ir_remove_function(callee);
    pass_records_of_call(call, body);
}
