/* double_negations.c: replace -(-x) by x.
 *
 * Does:    %2 = fnegate %1;  %3 = fnegate %2;  use %3    becomes    use %1
 * Keeps:   Blocks and edges.
 * Row:     FUNCTION_PASS(double_negations, "--cancel-negations", "", "Turn -(-x) into x")
 */
#include "postprocess/optimizer/pass.h"

PassResult double_negations_run(Pass *pass)
{
    bool changed = false;
    IR_FOR_EACH_BLOCK (block, pass->function) {
        IR_FOR_EACH_INST (outer, block) {
            IrInst *inner = outer->op == SpvOpFNegate ? ir_operand(outer, 0) : NULL;
            if (!inner || inner->op != SpvOpFNegate)
                continue;
            pass_remark(pass, REMARK_CHANGED, "negated-twice", outer, ir_operand(inner, 0));
            ir_replace(outer, ir_operand(inner, 0));
            if (!inner->uses)
                ir_remove(inner);
            changed = true;
        }
    }
    return changed;
}
