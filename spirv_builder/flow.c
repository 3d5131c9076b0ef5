/* flow.c: changing edges and blocks. */
#include "spirv_builder/flow.h"

#include "spirv_builder/debug/records.h"
#include "spirv_builder/links.h"

#include <assert.h>

void ir_set_structure(IrBlock *header, IrBlock *merge, IrBlock *continue_target)
{
    if (header->merge && header->merge->merge_of == header)
        header->merge->merge_of = NULL;
    if (header->continue_target && header->continue_target->continue_of == header)
        header->continue_target->continue_of = NULL;
    /* A loop's control mask means something else to a selection. */
    if (header->merge && (!merge || !header->continue_target != !continue_target))
        header->control = header->control_argument_count = 0;

    header->merge = merge;
    header->continue_target = continue_target;
    if (merge)
        merge->merge_of = header;
    if (continue_target)
        continue_target->continue_of = header;
}

static void move_header_role(IrBlock *from, IrBlock *to)
{
    ir_set_structure(to, from->merge, from->continue_target);
    to->control = from->control;
    to->control_argument_count = from->control_argument_count;
    to->control_arguments = from->control_arguments;
    ir_set_structure(from, NULL, NULL);
}

uint32_t ir_predecessor_index(const IrBlock *block, const IrBlock *predecessor)
{
    uint32_t slot = find_predecessor(block, predecessor);
    assert(slot < block->predecessors.count);
    return slot;
}

IrBuilder ir_remove_terminator(IrBlock *block)
{
    assert(ir_is_terminated(block));
    IrBuilder builder = ir_builder_at_end(block);
    unlink_edges(block);
    discard_inst(block->last);
    return builder;
}

void ir_keep_only_edge(IrBlock *block, IrBlock *target)
{
    IR_FOR_EACH_SUCCESSOR (successor, block) {
        if (successor != target)
            remove_predecessor(successor, block);
    }
    ir_rewrite(block->last, SpvOpBranch, IR_ARGUMENTS(IR_ID(&target->label)));
}

void ir_bypass_construct(IrBlock *header)
{
    IrBlock *merge = header->merge;
    records_skip_blocks(header->next, merge, merge);
    if (!ir_branches_to(header, merge))
        add_predecessor(merge, header);
    ir_keep_only_edge(header, merge);
    ir_set_structure(header, NULL, NULL);
}

static void replace_label(IrInst *terminator, const IrBlock *old, IrBlock *target)
{
    for (uint32_t i = 0; i < terminator->operand_count; i++) {
        if (ir_operand(terminator, i) == &old->label)
            ir_set_operand(terminator, i, &target->label);
    }
}

void ir_skip_block(IrBlock *block)
{
    assert(block->first == block->last && block->predecessors.count == 1);
    IrBlock *predecessor = block->predecessors.items[0], *target = ir_operand(block->last, 0)->block;
    if (predecessor->last->op == SpvOpBranch) {
        IrRecord *earlier = records_take(predecessor, predecessor->last);
        records_put(predecessor, predecessor->last, records_join(earlier, records_take(block, block->last)));
    } else if (target->predecessors.count == 1) {
        records_put(target, ir_first_ordinary(target), records_take(block, block->last));
    } else {
        records_skip_blocks(block, block->next, target);
    }
    replace_predecessor(target, block, predecessor);
    replace_label(predecessor->last, block, target);
    remove_predecessor(block, predecessor);
    discard_inst(block->last);
    ir_remove_block(block);
}

void ir_redirect_edge(IrBlock *block, IrBlock *old, IrBlock *target)
{
    assert(ir_branches_to(block, old));
    if (old == target)
        return;
    remove_predecessor(old, block);
    if (!ir_branches_to(block, target))
        add_predecessor(target, block);
    replace_label(block->last, old, target);
}

/* Ends `block` with a branch that is not an edge yet. */
static void append_branch(IrBlock *block, IrBlock *target, IrLocation location)
{
    IrInst *branch = allocate_inst(block->function->module->flow_arena, SpvOpBranch, NULL, 1);
    give_index(block->function, branch);
    branch->location = location;
    link_operands(branch, IR_ARGUMENTS(IR_ID(&target->label)));
    link_inst(branch, block, NULL);
}

IrBlock *ir_split_edge(IrBlock *block, IrBlock *target)
{
    IrBlock *middle = ir_block_new(block->function, block);
    append_branch(middle, target, block->last->location);
    replace_predecessor(target, block, middle);
    replace_label(block->last, target, middle);
    add_predecessor(middle, block);
    return middle;
}

/* Moves `first` and all after it, with their edges, to the end of a block that has no terminator. */
static void move_tail(IrInst *first, IrBlock *to)
{
    IrBlock *from = first->block;
    IR_FOR_EACH_SUCCESSOR (successor, from)
        replace_predecessor(successor, from, to);
    IR_WALK_BY (IrInst, inst, first, ir_next_inst(inst)) {
        unlink_inst(inst);
        link_inst(inst, to, NULL);
    }
}

static void copy_sampled_images(IrBlock *block)
{
    IR_FOR_EACH_INST (inst, block) {
        for (uint32_t i = 0; i < inst->operand_count; i++) {
            IrInst *value = ir_operand(inst, i);
            if (value && value->op == SpvOpSampledImage && value->block != block) {
                IrBuilder builder = ir_builder_before(inst);
                ir_set_operand(inst, i, ir_clone(&builder, value));
            }
        }
    }
}

IrBlock *ir_split_block(IrInst *inst)
{
    assert(inst->op != SpvOpPhi && inst->op != SpvOpVariable);
    IrBlock *head = inst->block, *tail = ir_block_new(head->function, head);
    move_tail(inst, tail);
    copy_sampled_images(tail);
    append_branch(head, tail, inst->location);
    add_predecessor(tail, head);

    if (head->continue_target == head)
        ir_set_structure(head, head->merge, tail);
    else if (head->merge && !head->continue_target)
        move_header_role(head, tail);
    return tail;
}

void ir_pass_head_to_predecessor(IrInst *inst)
{
    IrBlock *block = inst->block, *predecessor = block->predecessors.items[0];
    IrInst *branch = predecessor->last;
    assert(block->predecessors.count == 1 && branch->op == SpvOpBranch && !block->last_leading);
    IrInst *first = block->first;
    if (first == inst)
        return;
    records_put(block, first, records_take(predecessor, branch));
    while (block->first != inst) {
        IrInst *moved = block->first;
        unlink_inst(moved);
        link_inst(moved, predecessor, branch);
    }
    IR_WALK (IrInst, moved, first, next)
        ir_spread_sampled_image(moved);
}

void ir_absorb_successor(IrBlock *block)
{
    IrBlock *successor = ir_operand(block->last, 0)->block;
    assert(block->last->op == SpvOpBranch && successor->predecessors.count == 1 && successor != block);
    IR_FOR_EACH_PHI (phi, successor)
        ir_replace(phi, ir_operand(phi, 0));
    ir_remove_terminator(block);
    move_tail(successor->first, block);

    IrBlock *header = successor->merge_of;
    if (header == block)
        ir_set_structure(block, NULL, NULL);
    else if (header)
        ir_set_structure(header, block, header->continue_target);
    if (successor->continue_of)
        ir_set_structure(successor->continue_of, successor->continue_of->merge, block);
    if (successor->merge)
        move_header_role(successor, block);
    ir_remove_block(successor);
}

void ir_empty_block(IrBlock *block)
{
    if (block->function->module->debug)
        records_drop_all(block);
    if (ir_is_terminated(block))
        unlink_edges(block);
    IR_FOR_EACH_INST (inst, block)
        discard_inst(inst);
    ir_set_structure(block, NULL, NULL);
}

void ir_remove_block(IrBlock *block)
{
    ir_empty_block(block);
    unlink_block(block);
    block->label.flags |= IR_REMOVED;
}

void ir_move_block_after(IrBlock *block, IrBlock *after)
{
    assert(block != after);
    unlink_block(block);
    link_block(block, after);
}
