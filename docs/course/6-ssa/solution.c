/* needless_phis.c: replace each phi that can have only one value by that value.
 *
 * Does:    %3 = phi %1, %3    becomes    %1
 *          Removing one phi can make its users needless, so those are visited again.
 * Keeps:   Blocks and edges.
 * Row:     FUNCTION_PASS(needless_phis, "--remove-needless-phis", "", "Replace phis of one value")
 */
#include "postprocess/optimizer/pass.h"
#include "postprocess/optimizer/worklist.h"

/* Null if the phi chooses between several. */
static IrInst *only_value(IrInst *phi)
{
    IrInst *only = NULL;
    IR_FOR_EACH_OPERAND (operand, phi) {
        if (operand == phi || operand == only)
            continue;
        if (only)
            return NULL;
        only = operand;
    }
    return only;
}

PassResult needless_phis_run(Pass *pass)
{
    Worklist pending = { .arena = pass->scratch };
    bool changed = false;

    IR_FOR_EACH_BLOCK (block, pass->function) {
        IR_FOR_EACH_PHI (phi, block)
            worklist_add(&pending, phi);
    }
    for (IrInst *inst; (inst = worklist_take(&pending));) {
        IrInst *value = inst->op == SpvOpPhi ? only_value(inst) : NULL;
        if (!value)
            continue;
        pass_remark(pass, REMARK_CHANGED, "one-value", inst, value);
        worklist_add_users(&pending, inst);
        ir_replace(inst, value);
        changed = true;
    }
    return changed;
}
