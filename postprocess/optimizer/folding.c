/* folding.c: the limits on folding, and facts about opcodes that several passes need. */
#include "postprocess/optimizer/folding.h"

#include "spirv_builder/evaluate.h"

static FloatLicence licence_under(SpvExecutionMode mode)
{
    switch (mode) {
    case SpvExecutionModeDenormPreserve:
    case SpvExecutionModeDenormFlushToZero:
    case SpvExecutionModeRoundingModeRTZ:
    case SpvExecutionModeContractionOff:
        return 0;
    case SpvExecutionModeRoundingModeRTE:
    case SpvExecutionModeSignedZeroInfNanPreserve:
    case SpvExecutionModeFPFastMathDefault:
        return FP_FOLD;
    default:
        return FP_ANYTHING;
    }
}

FloatLicence module_float_licence(const IrModule *module)
{
    FloatLicence licence = FP_ANYTHING;
    VEC_FOR_EACH (IrEntryPoint *const, entry, module->entry_points) {
        VEC_FOR_EACH (const IrExecutionMode, mode, (*entry)->modes)
            licence &= licence_under(mode->mode);
    }
    return licence;
}

bool can_compute_in(const IrModule *module, IrInst *type)
{
    uint32_t width = ir_scalar_width(type);
    if (width != 8 && width != 16)
        return true;
    if (ir_scalar_type(type)->op == SpvOpTypeInt)
        return ir_has_capability(module, width == 8 ? SpvCapabilityInt8 : SpvCapabilityInt16);
    return ir_float_format(type) == FLOAT_HALF && ir_has_capability(module, SpvCapabilityFloat16);
}

static bool holds_floats(IrInst *type)
{
    return ir_scalar_type(type)->op == SpvOpTypeFloat;
}

static bool computes_with_floats(const IrInst *inst)
{
    bool only_moves = (inst->op >= SpvOpVectorExtractDynamic && inst->op <= SpvOpTranspose) ||
                      inst->op == SpvOpBitcast || inst->op == SpvOpSelect;
    return !only_moves &&
           (holds_floats(inst->type) || holds_floats(ir_operand(inst, first_argument(inst))->type));
}

IrInst *fold_constants(IrModule *module, FloatLicence licence, const IrInst *inst,
                       const IrArgument *arguments)
{
    IrInst *constant = ir_evaluate(module, IR_EVALUATE_IF_EXACT, (SpvOp)inst->op, inst->type,
                                   inst->operand_count, arguments);
    if (!constant || is_decorated(inst) || !can_compute_in(module, inst->type))
        return NULL;
    bool may_round = (licence & FP_FOLD) && !(inst->flags & IR_NO_CONTRACTION);
    return may_round || !computes_with_floats(inst) ? constant : NULL;
}

IrInst *uniform_constant(IrInst *value)
{
    if (value->op >= SpvOpConstantTrue && value->op <= SpvOpConstant)
        return value;
    if (value->op != SpvOpConstantComposite || value->type->op != SpvOpTypeVector)
        return NULL;
    for (uint32_t i = 1; i < value->operand_count; i++) {
        if (ir_operand(value, i) != ir_operand(value, 0))
            return NULL;
    }
    return uniform_constant(ir_operand(value, 0));
}

bool is_commutative(SpvOp op)
{
    /* clang-format off */
    switch (op) {
    case SpvOpIAdd: case SpvOpIMul: case SpvOpFAdd: case SpvOpFMul: case SpvOpDot:
    case SpvOpBitwiseAnd: case SpvOpBitwiseOr: case SpvOpBitwiseXor:
    case SpvOpLogicalAnd: case SpvOpLogicalOr: case SpvOpLogicalEqual: case SpvOpLogicalNotEqual:
    case SpvOpIEqual: case SpvOpINotEqual:
    case SpvOpFOrdEqual: case SpvOpFOrdNotEqual: case SpvOpFUnordEqual: case SpvOpFUnordNotEqual:
        return true;
    default:
        return false;
    }
    /* clang-format on */
}

static bool is_componentwise_in_glsl(enum GLSLstd450 instruction)
{
    return (instruction >= GLSLstd450Round && instruction <= GLSLstd450InverseSqrt) ||
           (instruction >= GLSLstd450FMin && instruction <= GLSLstd450Fma) ||
           (instruction >= GLSLstd450FindILsb && instruction <= GLSLstd450FindUMsb) ||
           (instruction >= GLSLstd450NMin && instruction <= GLSLstd450NClamp) ||
           instruction == GLSLstd450Ldexp;
}

bool is_componentwise(const IrInst *inst)
{
    SpvOp op = (SpvOp)inst->op;
    if (op == SpvOpExtInst)
        return is_componentwise_in_glsl(ir_glsl_instruction(inst));
    if (op == SpvOpBitcast)
        return ir_component_count(inst->type) == ir_component_count(ir_operand(inst, 0)->type);
    return (op >= SpvOpConvertFToU && op <= SpvOpQuantizeToF16) ||
           (op >= SpvOpSNegate && op <= SpvOpVectorTimesScalar) || op == SpvOpIsNan || op == SpvOpIsInf ||
           (op >= SpvOpLogicalEqual && op <= SpvOpBitCount);
}
