/* double_by_adding.c: turn a product with 2.0 into a sum.
 *
 * Does:    %2 = fmul %1, 2.0    becomes    %2 = fadd %1, %1
 * Keeps:   Blocks and edges, and every value: both forms are exact.
 * Row:     FUNCTION_PASS(double_by_adding, "--double-by-adding", "", "Turn x * 2.0 into x + x")
 */
#include "postprocess/optimizer/pass.h"

static bool is_two(const IrInst *value)
{
    return value->op == SpvOpConstant && ir_constant_double(value) == 2.0;
}

/* What the instruction doubles, or null. */
static IrInst *doubled_value(const IrInst *inst)
{
    if (inst->op != SpvOpFMul)
        return NULL;
    IrInst *left = ir_operand(inst, 0), *right = ir_operand(inst, 1);
    return is_two(right) ? left : is_two(left) ? right : NULL;
}

PassResult double_by_adding_run(Pass *pass)
{
    bool changed = false;
    IR_FOR_EACH_BLOCK (block, pass->function) {
        IR_FOR_EACH_INST (inst, block) {
            IrInst *value = doubled_value(inst);
            if (!value)
                continue;
            pass_remark(pass, REMARK_CHANGED, "times-two", inst, NULL);
            ir_rewrite(inst, SpvOpFAdd, IR_ARGUMENTS(IR_ID(value), IR_ID(value)));
            changed = true;
        }
    }
    return changed;
}
