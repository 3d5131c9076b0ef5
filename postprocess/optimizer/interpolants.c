/* interpolants.c: let each interpolation name its input variable.
 *
 * HLSL's EvaluateAttribute functions take a value, which is a copy of an input. SPIR-V wants the pointer.
 *
 * Does:    Follows the value back to its loads. Swizzles and constructors are applied to the results.
 *              interpolate (shuffle (load %in))    becomes    shuffle (interpolate %in)
 * Assumes: Inlining and SSA construction have removed the copies. Only legalization meets such code.
 * Keeps:   Blocks and edges.
 */
#include "postprocess/optimizer/analysis/legality.h"
#include "postprocess/optimizer/analysis/pointers.h"
#include "postprocess/optimizer/pass.h"

enum { INTERPOLANT = 2, MAX_DEPTH = 4 };

static bool is_part_of_input(const IrInst *value)
{
    for (uint32_t depth = 0; depth < MAX_DEPTH && value->op == SpvOpCompositeExtract; depth++)
        value = ir_operand(value, 0);
    return value->op == SpvOpLoad && ir_storage_class(ir_operand(value, 0)->type) == SpvStorageClassInput;
}

static bool can_interpolate(const IrInst *value, uint32_t depth)
{
    if (is_part_of_input(value))
        return true;
    if (depth == MAX_DEPTH || (value->op != SpvOpVectorShuffle && value->op != SpvOpCompositeConstruct))
        return false;
    IR_FOR_EACH_OPERAND (operand, value) {
        if (operand->block && !can_interpolate(operand, depth + 1))
            return false;
    }
    return true;
}

static IrInst *pointer_to(IrBuilder *builder, const IrInst *value)
{
    if (value->op == SpvOpLoad)
        return ir_operand(value, 0);
    IrInst *pointer = pointer_to(builder, ir_operand(value, 0));
    for (uint32_t i = 1; i < value->operand_count; i++)
        pointer = ir_access_chain(builder, pointer,
                                  IR_VALUES(ir_constant_uint(builder->module, ir_word(value, i))));
    return pointer;
}

/* What `interpolation` would give for `value`, computed before `place`. */
static IrInst *interpolate(const IrInst *interpolation, IrInst *value, IrInst *place)
{
    IrBuilder builder = ir_builder_before(place);
    if (is_part_of_input(value)) {
        IrInst *pointer = pointer_to(&builder, value), *result = ir_clone(&builder, interpolation);
        ir_set_operand(result, INTERPOLANT, pointer);
        result->type = value->type;
        return result;
    }
    IrInst *result = ir_clone(&builder, value);
    for (uint32_t i = 0; i < value->operand_count; i++) {
        IrInst *operand = ir_operand(value, i);
        if (operand && operand->block)
            ir_set_operand(result, i, interpolate(interpolation, operand, result));
    }
    return result;
}

PassResult interpolants_run(Pass *pass)
{
    bool changed = false;
    IR_FOR_EACH_BLOCK (block, pass->function) {
        IR_FOR_EACH_INST (inst, block) {
            if (!interpolates_value(inst) || !can_interpolate(ir_operand(inst, INTERPOLANT), 0))
                continue;
            pass_remark(pass, REMARK_CHANGED, "input-pointer", inst, NULL);
            ir_replace(inst, interpolate(inst, ir_operand(inst, INTERPOLANT), inst));
            changed = true;
        }
    }
    return changed;
}
