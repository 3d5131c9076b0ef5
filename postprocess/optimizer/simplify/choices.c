/* choices.c: rules for phis, selects and conditions. */
#include "postprocess/optimizer/simplify/lanes.h"
#include "postprocess/optimizer/simplify/simplifier.h"

/* A phi of one value, besides itself and undefs, is that value. */
IrInst *simplify_phi(Simplifier *simplifier, IrInst *inst)
{
    IrInst *only = NULL;
    bool has_undef = false;
    IR_FOR_EACH_OPERAND (operand, inst) {
        if (operand->op == SpvOpUndef)
            has_undef = true;
        else if (operand != inst && only && operand != only)
            return NULL;
        else if (operand != inst)
            only = operand;
    }
    if (!only)
        return by_rule(simplifier, "phi-undefined", ir_undef(simplifier->module, inst->type));
    /* Where an undef comes in, the value may not have been computed. */
    if (only->block == inst->block ||
        (has_undef && only->block && !cfg_dominates(pass_cfg(simplifier->pass), only->block, inst->block)))
        return NULL;
    return by_rule(simplifier, "phi-same", only);
}

static IrInst *select_components(Simplifier *simplifier, IrInst *inst)
{
    IrInst *condition = ir_operand(inst, 0);
    uint32_t count = condition->operand_count;
    IrArgument *arguments = ARENA_ARRAY(simplifier->pass->scratch, IrArgument, 2 + count);
    arguments[0] = ir_argument(inst, 1);
    arguments[1] = ir_argument(inst, 2);
    for (uint32_t i = 0; i < count; i++)
        arguments[2 + i] = IR_WORD(ir_constant_bits(ir_operand(condition, i)) ? i : count + i);
    return simplifier_emit(simplifier, SpvOpVectorShuffle, inst->type, 2 + count, arguments);
}

static bool is_bool(IrInst *value, SpvOp constant_op)
{
    IrInst *scalar = uniform_constant(value);
    return scalar && scalar->op == constant_op;
}

static IrInst *select_bools(Simplifier *simplifier, IrInst *condition, IrInst *if_true, IrInst *if_false)
{
    IrInst *type = condition->type;
    if (is_bool(if_true, SpvOpConstantTrue) || if_true == condition)
        return simplifier_emit(simplifier, SpvOpLogicalOr, type,
                               IR_ARGUMENTS(IR_ID(condition), IR_ID(if_false)));
    if (is_bool(if_false, SpvOpConstantFalse) || if_false == condition)
        return simplifier_emit(simplifier, SpvOpLogicalAnd, type,
                               IR_ARGUMENTS(IR_ID(condition), IR_ID(if_true)));
    if (is_bool(if_true, SpvOpConstantFalse) && is_bool(if_false, SpvOpConstantTrue))
        return simplifier_emit(simplifier, SpvOpLogicalNot, type, IR_ARGUMENTS(IR_ID(condition)));
    return NULL;
}

/* What an arm gives, once the condition is known. */
static IrInst *arm_of(const IrInst *select, uint32_t index)
{
    IrInst *arm = ir_operand(select, index);
    return arm->op == SpvOpSelect && ir_operand(arm, 0) == ir_operand(select, 0) ? ir_operand(arm, index)
                                                                                 : arm;
}

IrInst *simplify_select(Simplifier *simplifier, IrInst *inst)
{
    IrInst *condition = ir_operand(inst, 0);
    IrInst *if_true = arm_of(inst, 1);
    IrInst *if_false = arm_of(inst, 2);
    if (condition->op == SpvOpConstantTrue || if_false->op == SpvOpUndef || if_true == if_false)
        return by_rule(simplifier, "select-known", if_true);
    if (condition->op == SpvOpConstantFalse || if_true->op == SpvOpUndef)
        return by_rule(simplifier, "select-known", if_false);
    if (condition->op == SpvOpConstantComposite)
        return by_rule(simplifier, "select-to-shuffle", select_components(simplifier, inst));
    if (if_true != ir_operand(inst, 1) || if_false != ir_operand(inst, 2)) {
        return by_rule(simplifier, "select-twice",
                       simplifier_emit(simplifier, SpvOpSelect, inst->type,
                                       IR_ARGUMENTS(IR_ID(condition), IR_ID(if_true), IR_ID(if_false))));
    }
    if (is_splat(condition) && simplifier->module->target.spirv_version >= SPIRV_VERSION(1, 4)) {
        return by_rule(
            simplifier, "select-by-scalar",
            simplifier_emit(simplifier, SpvOpSelect, inst->type,
                            IR_ARGUMENTS(ir_argument(condition, 0), IR_ID(if_true), IR_ID(if_false))));
    }
    if (inst->type == condition->type)
        return by_rule(simplifier, "select-bools", select_bools(simplifier, condition, if_true, if_false));
    return NULL;
}

/* The only operand that is not a constant, if it chooses between two constants. */
static bool find_select_of_constants(const IrInst *inst, uint32_t *found)
{
    bool has_one = false;
    for (uint32_t i = first_argument(inst); i < inst->operand_count; i++) {
        IrInst *operand = ir_operand(inst, i);
        if (operand && !operand->block)
            continue;
        if (has_one || !operand || operand->op != SpvOpSelect || !ir_is_constant(ir_operand(operand, 1)) ||
            !ir_is_constant(ir_operand(operand, 2)))
            return false;
        has_one = true;
        *found = i;
    }
    return has_one;
}

/* (c ? 1 : 0) != 0 becomes c ? true : false. */
IrInst *simplify_over_select(Simplifier *simplifier, IrInst *inst)
{
    uint32_t index = 0;
    if (!find_select_of_constants(inst, &index))
        return NULL;
    IrInst *select = ir_operand(inst, index);
    IrInst *condition = ir_operand(select, 0);
    /* Before SPIR-V 1.4 a vector cannot be chosen by a scalar. */
    bool keeps_shape = inst->type->op != SpvOpTypeMatrix && is_componentwise(inst) &&
                       ir_component_count(inst->type) == ir_component_count(condition->type);
    if (!keeps_shape || (!has_one_use(select) && inst->type != condition->type))
        return NULL;
    IrArgument *arguments = simplifier_arguments(simplifier, inst);
    IrArgument chosen[3] = { IR_ID(condition) };
    for (uint32_t arm = 1; arm <= 2; arm++) {
        arguments[index] = ir_argument(select, arm);
        chosen[arm].value = fold_constants(simplifier->module, simplifier->licence, inst, arguments);
        if (!chosen[arm].value)
            return NULL;
    }
    return by_rule(simplifier, "fold-into-select",
                   simplifier_emit(simplifier, SpvOpSelect, inst->type, 3, chosen));
}

static SpvOp opposite_comparison(SpvOp op)
{
    static const uint16_t OPPOSITES[][2] = {
        { SpvOpLogicalEqual, SpvOpLogicalNotEqual },
        { SpvOpIEqual, SpvOpINotEqual },
        { SpvOpULessThan, SpvOpUGreaterThanEqual },
        { SpvOpSLessThan, SpvOpSGreaterThanEqual },
        { SpvOpUGreaterThan, SpvOpULessThanEqual },
        { SpvOpSGreaterThan, SpvOpSLessThanEqual },
        { SpvOpFOrdEqual, SpvOpFUnordNotEqual },
        { SpvOpFOrdNotEqual, SpvOpFUnordEqual },
        { SpvOpFOrdLessThan, SpvOpFUnordGreaterThanEqual },
        { SpvOpFOrdGreaterThan, SpvOpFUnordLessThanEqual },
        { SpvOpFOrdLessThanEqual, SpvOpFUnordGreaterThan },
        { SpvOpFOrdGreaterThanEqual, SpvOpFUnordLessThan },
    };
    for (size_t i = 0; i < COUNT_OF(OPPOSITES); i++) {
        if (op == OPPOSITES[i][0] || op == OPPOSITES[i][1])
            return (SpvOp)OPPOSITES[i][op == OPPOSITES[i][0]];
    }
    return SpvOpNop;
}

IrInst *simplify_not(Simplifier *simplifier, IrInst *inst)
{
    IrInst *comparison = ir_operand(inst, 0);
    SpvOp opposite = opposite_comparison((SpvOp)comparison->op);
    if (opposite == SpvOpNop || !has_one_use(comparison) || is_decorated(comparison))
        return NULL;
    return by_rule(
        simplifier, "not-comparison",
        simplifier_emit(simplifier, opposite, inst->type, 2, simplifier_arguments(simplifier, comparison)));
}

IrInst *simplify_branch(Simplifier *simplifier, IrInst *inst)
{
    IrInst *condition = ir_operand(inst, 0);
    if (condition->op == SpvOpLogicalNot && inst->operand_count == 3) {
        simplifier_rewrite(
            simplifier, "branch-on-not", SpvOpBranchConditional,
            IR_ARGUMENTS(ir_argument(condition, 0), ir_argument(inst, 2), ir_argument(inst, 1)));
    }
    return NULL;
}
