/* loop_invariants.c: compute before a loop what does not change in it.
 *
 * Does:    Moves an instruction whose operands come from outside a loop to just before the loop, and on
 *          through the loops around that. It must be harmless, since the loop might not have run it, and
 *          outside any selection in the loop, since that might be rarely taken.
 *              for (...) a[i] = x * y;    becomes    t = x * y;  for (...) a[i] = t;
 * Keeps:   Blocks and edges.
 */
#include "postprocess/optimizer/analysis/speculation.h"
#include "postprocess/optimizer/pass.h"

/* The loop that runs the block in each whole iteration, or null. */
static const IrBlock *enclosing_loop(const Cfg *cfg, const IrBlock *block)
{
    const IrBlock *header = block->continue_target ? block : cfg_node(cfg, block)->header;
    return header && header->continue_target && cfg_node(cfg, header->continue_target)->is_reachable ? header
                                                                                                     : NULL;
}

/* Operands dominate their user, so one that comes before a loop's header is outside the loop. */
static uint32_t last_operand_block(const IrInst *inst)
{
    uint32_t last = 0;
    IR_FOR_EACH_OPERAND (operand, inst) {
        if (operand->block)
            last = MAX(last, operand->block->index);
    }
    return last;
}

static bool hoist(Pass *pass, const Cfg *cfg, IrInst *inst, const IrBlock *loop)
{
    uint32_t earliest = last_operand_block(inst);
    if (earliest >= loop->index || !is_safe_to_speculate(inst))
        return false;
    const IrBlock *place = NULL;
    for (; loop && earliest < loop->index; loop = enclosing_loop(cfg, place))
        place = cfg_node(cfg, loop)->dominator;
    pass_remark(pass, REMARK_CHANGED, "invariant", inst, NULL);
    ir_move_before(inst, place->last);
    return true;
}

PassResult loop_invariants_run(Pass *pass)
{
    const Cfg *cfg = pass_cfg(pass);
    bool changed = false;
    IR_FOR_EACH_BLOCK (block, pass->function) {
        const IrBlock *loop = enclosing_loop(cfg, block);
        if (!loop || !cfg_dominates(cfg, block, loop->continue_target))
            continue;
        IR_FOR_EACH_INST (inst, block)
            changed |= hoist(pass, cfg, inst, loop);
    }
    return changed;
}
