/* merge_blocks.c: make do with fewer blocks.
 *
 * Does:    Joins a block with its only successor, unless one block may not have both their roles. Sends a
 *          conditional branch past an empty arm. A selection that only breaks or continues then needs no
 *          merge block.
 *              if (c) { break; } rest    becomes    branch c, loop merge, rest
 * Keeps:   All other instructions, and the invocations that run each together.
 */
#include "postprocess/optimizer/pass.h"

/* The target of a break or continue. */
static bool is_exit(const IrBlock *block)
{
    const IrBlock *header = block->merge_of;
    if (block->continue_target)
        return false; /* the edge might be the block's own back edge */
    return block->continue_of || (header && (header->continue_target || header->last->op == SpvOpSwitch));
}

static bool has_role(const IrBlock *block)
{
    return block->merge || block->merge_of || block->continue_of;
}

static bool skip_empty_arms(IrBlock *block)
{
    bool changed = false;
    for (uint32_t i = 1; i <= 2; i++) {
        IrBlock *arm = ir_operand(block->last, i)->block;
        if (arm->first != arm->last || arm->last->op != SpvOpBranch || arm->predecessors.count > 1 ||
            has_role(arm))
            continue;
        IrBlock *target = ir_operand(arm->last, 0)->block;
        if ((target == block->merge || is_exit(target)) && !ir_branches_to(block, target)) {
            ir_skip_block(arm);
            changed = true;
        }
    }
    return changed;
}

static PassResult drop_needless_merge(IrBlock *header)
{
    const IrBlock *merge = header->merge;
    if (!merge || header->continue_target || merge->predecessors.count > 1)
        return PASS_UNCHANGED;
    IR_FOR_EACH_PREDECESSOR (predecessor, merge) {
        if (predecessor != header && predecessor->last->op != SpvOpBranch)
            return PASS_UNCHANGED;
    }
    IR_FOR_EACH_SUCCESSOR (successor, header) {
        if (successor != merge && is_exit(successor)) {
            ir_set_structure(header, NULL, NULL);
            return merge->predecessors.count ? PASS_CHANGED_IN_ORDER : PASS_CHANGED_FLOW;
        }
    }
    return PASS_UNCHANGED;
}

static bool is_case(const IrBlock *block)
{
    IR_FOR_EACH_PREDECESSOR (predecessor, block) {
        if (predecessor->last->op == SpvOpSwitch)
            return true;
    }
    return false;
}

static bool depends_on_other_invocations(const IrBlock *block)
{
    for (const IrInst *inst = block->first; inst != block->last; inst = inst->next) {
        if (ir_effects(inst) & (IR_CONVERGENT | IR_DERIVATIVES))
            return true;
    }
    return false;
}

static bool loop_header_can_absorb(const IrBlock *header, const IrBlock *successor)
{
    if (successor->merge || successor->merge_of ||
        (successor->last->op != SpvOpBranch && successor->last->op != SpvOpBranchConditional))
        return false;
    return !successor->continue_of ||
           (ir_branches_to(successor, header) && !header->merge_of && !header->continue_of);
}

static bool can_absorb_successor(const IrBlock *block)
{
    if (block->last->op != SpvOpBranch)
        return false;
    const IrBlock *successor = ir_operand(block->last, 0)->block;
    if (successor->predecessors.count > 1 || !block->predecessors.count != !block->previous)
        return false;
    if (block->merge)
        return loop_header_can_absorb(block, successor);
    if (!successor->merge_of && !successor->continue_of)
        return true;
    /* After a loop, invocations that left it in different iterations are together again. */
    bool leaves_loop = successor->merge_of && successor->merge_of->continue_target;
    return !has_role(block) && !is_case(block) && !(leaves_loop && depends_on_other_invocations(block));
}

static PassResult join_successors(const Pass *pass, IrBlock *block)
{
    PassResult result = PASS_UNCHANGED;
    while (can_absorb_successor(block)) {
        pass_remark(pass, REMARK_CHANGED, "only-edge", block->last, NULL);
        result |=
            ir_operand(block->last, 0)->block == block->next ? PASS_CHANGED_IN_ORDER : PASS_CHANGED_FLOW;
        ir_absorb_successor(block);
    }
    return result;
}

/* An arm shows whether it is empty once it has been joined with what follows it. */
static PassResult shorten_branch(const Pass *pass, IrBlock *block)
{
    PassResult result = PASS_UNCHANGED;
    IR_FOR_EACH_SUCCESSOR (arm, block) {
        if (arm->index > block->index && arm->predecessors.count == 1)
            result |= join_successors(pass, arm);
    }
    if (skip_empty_arms(block))
        result |= PASS_CHANGED_IN_ORDER;
    return result | drop_needless_merge(block);
}

/* First to last, so that an instruction moves only a few times. */
PassResult merge_blocks_run(Pass *pass)
{
    PassResult result = PASS_UNCHANGED;
    for (IrBlock *block = pass->function->first; block; block = ir_next_block(block)) {
        result |= join_successors(pass, block);
        if (block->last->op != SpvOpBranchConditional)
            continue;
        result |= shorten_branch(pass, block);
        /* A loop header can take the block after it once that is no header. */
        if (block->previous && block->previous->continue_target && can_absorb_successor(block->previous)) {
            block = block->previous;
            result |= join_successors(pass, block);
        }
    }
    return result;
}
