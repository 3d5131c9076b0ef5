/* decide_ifs.c: send an `if` on a constant straight to the arm that runs.
 *
 * Does:    Keeps one edge, and takes the role of header from the block. Pruning removes the other arm.
 * Assumes: No conditional branch within the arm leaves for the merge block; GLSL cannot say that.
 * Row:     FUNCTION_PASS(decide_ifs, "--decide-ifs", "", "Decide each if on a constant")
 */
#include "postprocess/optimizer/pass.h"

PassResult decide_ifs_run(Pass *pass)
{
    PassResult result = PASS_UNCHANGED;
    IR_FOR_EACH_BLOCK (block, pass->function) {
        IrInst *branch = block->last;
        bool is_if = branch->op == SpvOpBranchConditional && block->merge && !block->continue_target;
        if (!is_if || !ir_is_constant(ir_operand(branch, 0)))
            continue;
        IrBlock *arm = ir_operand(branch, ir_constant_bits(ir_operand(branch, 0)) ? 1 : 2)->block;
        pass_remark(pass, REMARK_CHANGED, "constant-condition", branch, NULL);
        ir_keep_only_edge(block, arm);
        ir_set_structure(block, NULL, NULL);
        result = PASS_CHANGED_FLOW;
    }
    return result;
}
