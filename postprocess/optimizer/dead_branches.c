/* dead_branches.c: decide the branches whose condition is a constant.
 *
 * Does:    Keeps only the edge that is taken; pruning then removes what the others led to. A switch stays
 *          as a switch with one target, since its breaks need it, and a loop keeps its back edge.
 *              if (true) a; else b;    becomes    a;
 * Keeps:   Structured control flow. dissolve_constructs.c removes the switches and loops that remain.
 */
#include "postprocess/optimizer/pass.h"
#include "postprocess/optimizer/restructure.h"
#include "support/bitset.h"

static IrBlock *target_at(const IrInst *terminator, uint32_t index)
{
    return ir_operand(terminator, index)->block;
}

static bool has_one_target(const IrBlock *block)
{
    IR_FOR_EACH_SUCCESSOR (successor, block) {
        if (successor != target_at(block->last, 1))
            return false;
    }
    return true;
}

/* Such a branch is structured only while its target is a case. */
static bool falls_through_conditionally(const IrBlock *header)
{
    IR_FOR_EACH_SUCCESSOR (target, header) {
        if (target == header->merge)
            continue;
        IR_FOR_EACH_PREDECESSOR (predecessor, target) {
            if (predecessor->last->op == SpvOpBranchConditional && predecessor->index < target->index)
                return true;
        }
    }
    return false;
}

/* Null if it is not known, or if there is nothing to decide. */
static IrBlock *taken_target(const IrBlock *block)
{
    const IrInst *terminator = block->last;
    if ((terminator->op != SpvOpBranchConditional && terminator->op != SpvOpSwitch) ||
        is_trivial_switch(terminator))
        return NULL;
    if (has_one_target(block))
        return target_at(terminator, 1);
    if (!ir_is_constant(ir_operand(terminator, 0)) ||
        (terminator->op == SpvOpSwitch && falls_through_conditionally(block)))
        return NULL;
    return target_for_constant(terminator, ir_operand(terminator, 0));
}

/* Every path through a continue construct must be able to reach the back edge. */
static bool endangers_back_edge(Pass *pass, const IrBlock *block, const IrBlock *taken)
{
    IR_FOR_EACH_SUCCESSOR (successor, block) {
        if (successor != taken && successor->index <= block->index)
            return true;
    }
    const Cfg *cfg = pass_cfg(pass);
    const IrBlock *breakable = block->continue_target ? block : cfg_node(cfg, block)->breakable;
    return breakable && cfg_node(cfg, breakable)->is_continuing;
}

/* The arm may branch to the merge block on a condition of its own. The first such branch takes over. */
static void pass_on_merge(IrBlock *header, Bitset reached)
{
    IrBlock *merge = header->merge, *heir = NULL;
    ir_set_structure(header, NULL, NULL);
    IR_FOR_EACH_PREDECESSOR (predecessor, merge) {
        if (bitset_has(reached, predecessor->index) && predecessor->last->op == SpvOpBranchConditional &&
            !predecessor->merge && predecessor->index < (heir ? heir : merge)->index)
            heir = predecessor;
    }
    if (heir)
        ir_set_structure(heir, merge, NULL);
}

static void decide(Pass *pass, IrBlock *block, IrBlock *taken, IrBlockVec *former_headers)
{
    pass_remark(pass, REMARK_CHANGED, "known-target", block->last, NULL);
    bool is_switch = block->last->op == SpvOpSwitch;
    ir_keep_only_edge(block, taken);
    if (is_switch)
        make_trivial_switch(block, block->merge);
    else if (block->merge && !block->continue_target)
        VEC_PUSH(pass->scratch, *former_headers, block);
}

PassResult dead_branches_run(Pass *pass)
{
    Bitset reached = bitset_new(pass->scratch, pass->function->block_count);
    bitset_add(reached, 0);
    IrBlockVec former_headers = { 0 };
    PassResult result = PASS_UNCHANGED;
    IR_FOR_EACH_BLOCK (block, pass->function) {
        if (!bitset_has(reached, block->index))
            continue;
        IrBlock *taken = taken_target(block);
        if (taken && !endangers_back_edge(pass, block, taken)) {
            decide(pass, block, taken, &former_headers);
            result = PASS_CHANGED_FLOW;
        }
        IR_FOR_EACH_SUCCESSOR (successor, block)
            bitset_add(reached, successor->index);
    }
    VEC_FOR_EACH (IrBlock *, header, former_headers)
        pass_on_merge(*header, reached);
    return result;
}
