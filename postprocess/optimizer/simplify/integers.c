/* integers.c: rules about signedness, widths, known bits and specialization constants. */
#include "postprocess/optimizer/analysis/speculation.h"
#include "postprocess/optimizer/simplify/simplifier.h"

/* How far to look for what is known about a value's bits. */
enum { KNOWN_BITS_DEPTH = 3 };

/* Signedness. Most instructions take it from their opcode, and accept either in their types. */

static bool ignores_signedness_of_result(SpvOp op)
{
    return op == SpvOpSNegate || op == SpvOpIAdd || op == SpvOpISub || op == SpvOpIMul ||
           (op >= SpvOpShiftRightLogical && op <= SpvOpNot);
}

static bool ignores_signedness_of_operands(SpvOp op)
{
    return ignores_signedness_of_result(op) || (op >= SpvOpIEqual && op <= SpvOpSLessThanEqual) ||
           (op >= SpvOpConvertSToF && op <= SpvOpSConvert) || op == SpvOpAccessChain;
}

IrInst *simplify_signedness(Simplifier *simplifier, IrInst *inst)
{
    if (!ignores_signedness_of_operands((SpvOp)inst->op))
        return NULL;
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        if (ir_only_changes_signedness(ir_operand(inst, i)) &&
            !(ir_operand(inst, i)->flags & IR_NON_UNIFORM)) {
            IrArgument *arguments = simplifier_arguments(simplifier, inst);
            arguments[i] = ir_argument(ir_operand(inst, i), 0);
            simplifier_rewrite(simplifier, "operand-signedness", (SpvOp)inst->op, inst->operand_count,
                               arguments);
            break;
        }
    }
    return NULL;
}

IrInst *simplify_bitcast(Simplifier *simplifier, IrInst *inst)
{
    IrInst *source = ir_operand(inst, 0);
    if (source->type == inst->type)
        return by_rule(simplifier, "bitcast-same", source);
    if (source->op == SpvOpBitcast && ir_scalar_width(inst->type) &&
        ir_scalar_width(ir_operand(source, 0)->type)) {
        IrInst *direct = simplifier_cast(simplifier, ir_operand(source, 0), inst->type);
        return by_rule(simplifier, "bitcast-twice", direct);
    }
    if (ir_only_changes_signedness(inst) && ignores_signedness_of_result((SpvOp)source->op) &&
        has_one_use(source) && source->block == inst->block && !is_decorated(source) &&
        !((inst->flags | source->flags) & IR_RELAXED_PRECISION)) {
        IrInst *retyped = simplifier_emit(simplifier, (SpvOp)source->op, inst->type, source->operand_count,
                                          simplifier_arguments(simplifier, source));
        return by_rule(simplifier, "result-signedness", retyped);
    }
    return NULL;
}

/* Two conversions in a row, where the first loses nothing that the second would keep. */
IrInst *simplify_conversion(Simplifier *simplifier, IrInst *inst)
{
    IrInst *middle = ir_operand(inst, 0);
    bool is_float = inst->op == SpvOpFConvert;
    bool converts_alike =
        is_float ? middle->op == SpvOpFConvert : middle->op == SpvOpUConvert || middle->op == SpvOpSConvert;
    if (!converts_alike || is_decorated(middle))
        return NULL;
    IrInst *source = ir_operand(middle, 0);
    uint32_t from = ir_scalar_width(source->type);
    uint32_t through = ir_scalar_width(middle->type);
    uint32_t to = ir_scalar_width(inst->type);
    if (!from || !can_compute_in(simplifier->module, source->type) ||
        !can_compute_in(simplifier->module, inst->type))
        return NULL;
    if (is_float && (through <= from || !(simplifier->licence & FP_FOLD)))
        return NULL;
    bool only_cuts = to <= MIN(from, through);
    if (!only_cuts && (through < from || middle->op != inst->op))
        return NULL;
    IrInst *direct =
        to == from ? simplifier_cast(simplifier, source, inst->type)
                   : simplifier_emit(simplifier, (SpvOp)inst->op, inst->type, IR_ARGUMENTS(IR_ID(source)));
    return by_rule(simplifier, "convert-twice", direct);
}

/* Known bits. */

static uint64_t all_bits_of(IrInst *type)
{
    uint32_t width = ir_scalar_width(type);
    return width ? low_bits(width) : UINT64_MAX;
}

/* Every bit from the highest that is set down. */
static uint64_t fill_down(uint64_t bits)
{
    for (uint32_t distance = 1; distance < 64; distance *= 2)
        bits |= bits >> distance;
    return bits;
}

static uint64_t possible_bits(IrInst *value, uint32_t depth);

/* Sums and products are no greater than those of the bounds, and keep the zeros that end their operands. */
static uint64_t possible_bits_of_arithmetic(SpvOp op, uint64_t left, uint64_t right, uint64_t all)
{
    if (op == SpvOpIAdd) {
        uint64_t lowest = (left | right) & -(left | right);
        return (left > all - right ? all : fill_down(left + right)) & -lowest;
    }
    uint64_t lowest = (left & -left) * (right & -right);
    return (right && left > all / right ? all : fill_down(left * right)) & -lowest;
}

static uint64_t possible_bits_of_binary(IrInst *inst, uint32_t depth)
{
    uint64_t all = all_bits_of(inst->type);
    uint64_t left = possible_bits(ir_operand(inst, 0), depth);
    uint64_t right = possible_bits(ir_operand(inst, 1), depth);
    bool is_known_distance = uniform_constant(ir_operand(inst, 1)) && right < ir_scalar_width(inst->type);
    /* clang-format off */
    switch (inst->op) {
    case SpvOpBitwiseAnd:        return left & right;
    case SpvOpBitwiseOr:
    case SpvOpBitwiseXor:        return left | right;
    case SpvOpShiftRightLogical: return is_known_distance ? left >> right : fill_down(left);
    case SpvOpShiftLeftLogical:  return is_known_distance ? left << right & all : all;
    case SpvOpUDiv:              return fill_down(left);
    case SpvOpUMod:              return fill_down(left) & fill_down(right);
    default:                     return possible_bits_of_arithmetic((SpvOp)inst->op, left, right, all);
    }
    /* clang-format on */
}

/* The bits that may be set in any component. It is also a bound on the value. */
static uint64_t possible_bits(IrInst *value, uint32_t depth)
{
    IrInst *constant = uniform_constant(value);
    if (constant)
        return ir_constant_bits(constant);
    uint64_t all = all_bits_of(value->type);
    if (!depth || (value->flags & IR_RELAXED_PRECISION))
        return all;
    /* clang-format off */
    switch (value->op) {
    case SpvOpBitwiseAnd: case SpvOpBitwiseOr: case SpvOpBitwiseXor: case SpvOpShiftRightLogical:
    case SpvOpShiftLeftLogical: case SpvOpUDiv: case SpvOpUMod: case SpvOpIAdd: case SpvOpIMul:
        return possible_bits_of_binary(value, depth - 1);
    /* clang-format on */
    case SpvOpUConvert:
        return possible_bits(ir_operand(value, 0), depth - 1) & all;
    case SpvOpBitcast:
        return ir_only_changes_signedness(value) ? possible_bits(ir_operand(value, 0), depth - 1) : all;
    default:
        return all;
    }
}

/* For an operation of a value with a constant. */
IrInst *simplify_by_known_bits(Simplifier *simplifier, IrInst *inst)
{
    bool is_swapped = inst->op == SpvOpBitwiseAnd && !ir_operand(inst, 0)->block;
    IrInst *value = ir_operand(inst, is_swapped);
    IrInst *constant = uniform_constant(ir_operand(inst, !is_swapped));
    if (!constant || !ir_scalar_width(inst->type))
        return NULL;
    uint64_t possible = possible_bits(value, KNOWN_BITS_DEPTH);
    uint64_t bits = ir_constant_bits(constant);
    if (inst->op == SpvOpBitwiseAnd ? !(possible & ~bits) : inst->op == SpvOpUMod && possible < bits)
        return by_rule(simplifier, "known-to-fit", simplifier_cast(simplifier, value, inst->type));
    bool is_known = inst->op == SpvOpBitwiseAnd          ? !(possible & bits)
                    : inst->op == SpvOpShiftRightLogical ? bits < 64 && !(possible >> bits)
                                                         : possible < bits;
    if (!is_known)
        return NULL;
    return by_rule(simplifier, "known-bits",
                   ir_constant(simplifier->module, inst->type, inst->op == SpvOpULessThan));
}

/* Specialization constants. */

static bool is_plain_scalar(const IrInst *type)
{
    return type->op == SpvOpTypeBool || (type->op == SpvOpTypeInt && ir_word(type, 0) == 32);
}

/* An OpSpecConstantOp is evaluated even where a branch would have kept the division from running. */
static bool may_run_at_specialization(const IrInst *inst)
{
    SpvOp op = (SpvOp)inst->op;
    if (op == SpvOpUDiv || op == SpvOpSDiv || (op >= SpvOpUMod && op <= SpvOpSMod))
        return is_safe_divisor(ir_operand(inst, 1));
    return ignores_signedness_of_result(op) || (op >= SpvOpLogicalEqual && op <= SpvOpSLessThanEqual) ||
           ir_only_changes_signedness(inst);
}

/* What depends only on specialization constants is computed once, when the pipeline is made. */
IrInst *simplify_to_spec_constant(Simplifier *simplifier, IrInst *inst)
{
    if (!is_plain_scalar(inst->type) || inst->operand_count > 3 || !may_run_at_specialization(inst))
        return NULL;
    IrArgument arguments[4] = { IR_WORD(inst->op) };
    uint32_t count = 1;
    bool is_special = false;
    IR_FOR_EACH_OPERAND (operand, inst) {
        if (!is_plain_scalar(operand->type))
            return NULL;
        is_special |= ir_is_spec_constant(operand);
        arguments[count++] = IR_ID(operand);
    }
    if (!is_special)
        return NULL;
    if (inst->op == SpvOpBitcast) {
        arguments[0] = IR_WORD(SpvOpIAdd);
        arguments[count++] = IR_ID(ir_constant(simplifier->module, inst->type, 0));
    }
    IrInst *constant = ir_intern(simplifier->module, SpvOpSpecConstantOp, inst->type, count, arguments);
    return by_rule(simplifier, "spec-constant", constant);
}
