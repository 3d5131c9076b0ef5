/* clone.c: copying blocks, for inlining and unrolling.
 *
 * Operands may refer forwards, so all blocks and instructions are made before any operand is linked.
 */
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
static IrInst *place_copy(IrCloner *cloner, const IrInst *inst, IrBlock *block, IrInst *before)
{
    IrModule *module = cloner->into->module;
    uint32_t capacity = inst->op == SpvOpPhi ? block->predecessors.capacity : inst->operand_count;
    IrInst *copy = allocate_inst(module->arena, (SpvOp)inst->op, inst->type, capacity);
    copy->index = cloner->into->value_count++;
    copy->location = inst->location;
    copy_annotations(module, copy, inst);
    link_inst(copy, block, before);
    return cloner->values[inst->index] = copy;
}

static void copy_instructions(IrCloner *cloner, IrBlock *block)
{
    IrBlock *copy = cloner->blocks[block->index], *entry = cloner->into->first;
    IR_FOR_EACH_INST (inst, block) {
        if (inst->op == SpvOpVariable || inst->op == SpvOpUntypedVariableKHR)
            place_copy(cloner, inst, entry, ir_first_ordinary(entry));
        else
            place_copy(cloner, inst, copy, NULL);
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
        if (inst->op == SpvOpVariable || inst->op == SpvOpUntypedVariableKHR)
            store_initializer(copy, first_ordinary);
    }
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
    for (uint32_t i = 0; i < count; i++)
        after = cloner->blocks[blocks[i]->index] = ir_block_new(cloner->into, after);
    for (uint32_t i = 0; i < count; i++)
        copy_instructions(cloner, blocks[i]);
    for (uint32_t i = 0; i < count; i++) {
        copy_operands(cloner, blocks[i]);
        copy_edges(cloner, blocks[i], first_new_block);
        copy_structure(cloner, blocks[i]);
    }
}
