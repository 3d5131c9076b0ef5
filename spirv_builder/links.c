/* links.c: the lists of instructions, blocks, uses and predecessors.
 *
 * A phi always has room for as many operands as its block has room for predecessors,
 * so that adding an edge takes constant time for each phi.
 */
#include "spirv_builder/links.h"
#include "spirv_builder/debug/records.h"

#include "spirv_builder/types.h"

/* A list of predecessors this short is searched quickly, so it does not claim `likely_slot`. */
enum { SHORT_LIST = 4 };

void link_operands(IrInst *inst, uint32_t count, const IrArgument *arguments)
{
    inst->operand_count = count;
    for (uint32_t i = 0; i < count; i++)
        link_operand(inst, &inst->operands[i], arguments[i]);
}

void unlink_operands(IrInst *inst)
{
    for (uint32_t i = 0; i < inst->operand_count; i++)
        unlink_operand(&inst->operands[i]);
}

/* The use keeps its place in the list. */
static void move_operand(IrOperand *to, const IrOperand *from)
{
    *to = *from;
    if (!to->link_to_this)
        return;
    *to->link_to_this = to;
    if (to->next_use)
        to->next_use->link_to_this = &to->next_use;
}

static bool points_to_local(const IrInst *value)
{
    return value && value->type && value->type->op == SpvOpTypePointer &&
           ir_storage_class(value->type) == SpvStorageClassFunction;
}

Arena *arena_for(IrModule *module, SpvOp op, const IrInst *first_operand)
{
    if (op >= SpvOpLoad && op <= SpvOpAccessChain && points_to_local(first_operand))
        return module->access_arena;
    if (op == SpvOpVariable)
        return module->variable_arena;
    return op == SpvOpPhi || (op >= SpvOpBranch && op <= SpvOpUnreachable) ? module->flow_arena
                                                                           : module->arena;
}

IrInst *allocate_inst(Arena *arena, SpvOp op, IrInst *type, uint32_t capacity)
{
    IrInst *inst = arena_allocate_uninitialized(arena, sizeof(IrInst) + capacity * sizeof(IrOperand));
    *inst = (IrInst){ .op = (uint16_t)op, .type = type, .operands = (IrOperand *)(inst + 1) };
    return inst;
}

void link_inst(IrInst *inst, IrBlock *block, IrInst *before)
{
    inst->block = block;
    inst->next = before;
    inst->previous = before ? before->previous : block->last;
    *(inst->previous ? &inst->previous->next : &block->first) = inst;
    *(before ? &before->previous : &block->last) = inst;

    bool leads = inst->op == SpvOpPhi || ir_is_variable(inst);
    if (leads && inst->previous == block->last_leading)
        block->last_leading = inst;
    if (!before && !leads && block->records_at_end)
        records_put(block, inst, records_take(block, NULL));
}

void unlink_inst(IrInst *inst)
{
    IrBlock *block = inst->block;
    *(inst->previous ? &inst->previous->next : &block->first) = inst->next;
    *(inst->next ? &inst->next->previous : &block->last) = inst->previous;
    if (block->last_leading == inst)
        block->last_leading = inst->previous;
}

void discard_inst(IrInst *inst)
{
    if (records_before(inst))
        records_put(inst->block, inst->next, records_take(inst->block, inst));
    unlink_inst(inst);
    unlink_operands(inst);
    inst->flags |= IR_REMOVED;
    inst->block->function->removed_count++;
}

void link_block(IrBlock *block, IrBlock *after)
{
    IrFunction *function = block->function;
    block->previous = after ? after : function->last;
    block->next = after ? after->next : NULL;
    *(block->previous ? &block->previous->next : &function->first) = block;
    *(block->next ? &block->next->previous : &function->last) = block;
}

void unlink_block(IrBlock *block)
{
    IrFunction *function = block->function;
    *(block->previous ? &block->previous->next : &function->first) = block->next;
    *(block->next ? &block->next->previous : &function->last) = block->previous;
}

uint32_t find_predecessor(const IrBlock *block, const IrBlock *predecessor)
{
    const IrBlockVec *list = &block->predecessors;
    if (predecessor->likely_slot < list->count && list->items[predecessor->likely_slot] == predecessor)
        return predecessor->likely_slot;
    uint32_t slot = 0;
    while (slot < list->count && list->items[slot] != predecessor)
        slot++;
    return slot;
}

static void put_predecessor(IrBlock *block, uint32_t slot, IrBlock *predecessor)
{
    block->predecessors.items[slot] = predecessor;
    if (slot >= SHORT_LIST)
        predecessor->likely_slot = slot;
}

static void grow_predecessors(IrBlock *block)
{
    Arena *arena = block->function->module->arena;
    VEC_RESERVE(arena, block->predecessors, (size_t)block->predecessors.count + 1);
    IR_FOR_EACH_PHI (phi, block) {
        IrOperand *old = phi->operands;
        phi->operands = ARENA_ARRAY(arena, IrOperand, block->predecessors.capacity);
        for (uint32_t i = 0; i < phi->operand_count; i++)
            move_operand(&phi->operands[i], &old[i]);
    }
}

void add_predecessor(IrBlock *block, IrBlock *predecessor)
{
    if (block->predecessors.count == block->predecessors.capacity)
        grow_predecessors(block);
    put_predecessor(block, block->predecessors.count++, predecessor);
    IR_FOR_EACH_PHI (phi, block) {
        IrInst *undef = ir_undef(block->function->module, phi->type);
        link_operand(phi, &phi->operands[phi->operand_count++], IR_ID(undef));
    }
}

void remove_predecessor(IrBlock *block, const IrBlock *predecessor)
{
    uint32_t slot = find_predecessor(block, predecessor);
    if (slot == block->predecessors.count)
        return;
    uint32_t last = --block->predecessors.count;
    if (slot != last)
        put_predecessor(block, slot, block->predecessors.items[last]);
    IR_FOR_EACH_PHI (phi, block) {
        unlink_operand(&phi->operands[slot]);
        if (slot != last)
            move_operand(&phi->operands[slot], &phi->operands[last]);
        phi->operand_count = last;
    }
}

void replace_predecessor(IrBlock *block, const IrBlock *old, IrBlock *predecessor)
{
    uint32_t slot = find_predecessor(block, old);
    if (slot < block->predecessors.count)
        put_predecessor(block, slot, predecessor);
}

void link_edges(IrBlock *block)
{
    IR_FOR_EACH_SUCCESSOR (successor, block) {
        /* The edges are all made at once, so an earlier one to the same block is that block's newest. */
        if (!successor->predecessors.count || VEC_LAST(successor->predecessors) != block)
            add_predecessor(successor, block);
    }
}

void unlink_edges(IrBlock *block)
{
    IR_FOR_EACH_SUCCESSOR (successor, block)
        remove_predecessor(successor, block);
}
