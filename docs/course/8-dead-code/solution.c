/* unused_values.c: remove instructions that have no use and no side effect.
 *
 * Does:    Whatever loses its last use is removed in turn. Values that only use one another stay.
 * Keeps:   Blocks and edges.
 * Row:     FUNCTION_PASS(unused_values, "--remove-unused-values", "", "Remove values that have no use")
 */
#include "postprocess/optimizer/pass.h"
#include "postprocess/optimizer/worklist.h"

PassResult unused_values_run(Pass *pass)
{
    Worklist pending = { .arena = pass->scratch };
    bool changed = false;

    IR_FOR_EACH_BLOCK (block, pass->function) {
        IR_FOR_EACH_INST (inst, block)
            worklist_add(&pending, inst);
    }
    for (IrInst *inst; (inst = worklist_take(&pending));) {
        if (!inst->type || inst->uses || inst->op == SpvOpFunctionParameter || (ir_effects(inst) & IR_WRITES))
            continue;
        IR_FOR_EACH_OPERAND (operand, inst)
            worklist_add(&pending, operand);
        pass_remark(pass, REMARK_CHANGED, "unused", inst, NULL);
        ir_remove(inst);
        changed = true;
    }
    return changed;
}
