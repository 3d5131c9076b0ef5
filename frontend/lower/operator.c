/* operator.c: the instructions for unary, binary and conditional operators. */
#include "frontend/lower/lower.h"

/* The columns are bool, signed, unsigned and float. */
static const uint16_t BINARY_OPCODES[TOKEN_KIND_COUNT][DOMAIN_COUNT] = {
    [TOKEN_PLUS] = { 0, SpvOpIAdd, SpvOpIAdd, SpvOpFAdd },
    [TOKEN_MINUS] = { 0, SpvOpISub, SpvOpISub, SpvOpFSub },
    [TOKEN_STAR] = { 0, SpvOpIMul, SpvOpIMul, SpvOpFMul },
    [TOKEN_SLASH] = { 0, SpvOpSDiv, SpvOpUDiv, SpvOpFDiv },
    [TOKEN_PERCENT] = { 0, SpvOpSMod, SpvOpUMod, SpvOpFRem },
    [TOKEN_SHIFT_LEFT] = { 0, SpvOpShiftLeftLogical, SpvOpShiftLeftLogical },
    [TOKEN_SHIFT_RIGHT] = { 0, SpvOpShiftRightArithmetic, SpvOpShiftRightLogical },
    [TOKEN_AMPERSAND] = { SpvOpLogicalAnd, SpvOpBitwiseAnd, SpvOpBitwiseAnd },
    [TOKEN_BAR] = { SpvOpLogicalOr, SpvOpBitwiseOr, SpvOpBitwiseOr },
    [TOKEN_CARET] = { SpvOpLogicalNotEqual, SpvOpBitwiseXor, SpvOpBitwiseXor },
    [TOKEN_AND] = { SpvOpLogicalAnd },
    [TOKEN_OR] = { SpvOpLogicalOr },
    [TOKEN_XOR] = { SpvOpLogicalNotEqual },
    [TOKEN_LESS] = { 0, SpvOpSLessThan, SpvOpULessThan, SpvOpFOrdLessThan },
    [TOKEN_GREATER] = { 0, SpvOpSGreaterThan, SpvOpUGreaterThan, SpvOpFOrdGreaterThan },
    [TOKEN_LESS_EQUAL] = { 0, SpvOpSLessThanEqual, SpvOpULessThanEqual, SpvOpFOrdLessThanEqual },
    [TOKEN_GREATER_EQUAL] = { 0, SpvOpSGreaterThanEqual, SpvOpUGreaterThanEqual, SpvOpFOrdGreaterThanEqual },
    [TOKEN_EQUAL] = { SpvOpLogicalEqual, SpvOpIEqual, SpvOpIEqual, SpvOpFOrdEqual },
    [TOKEN_NOT_EQUAL] = { SpvOpLogicalNotEqual, SpvOpINotEqual, SpvOpINotEqual, SpvOpFUnordNotEqual },
};

/* A scalar operand stands for itself in every column. */
static IrInst *column_of(Lowering *lowering, IrInst *value, Type **type, uint32_t index)
{
    if ((*type)->kind != TYPE_MATRIX)
        return value;
    value = emit_part(lowering, value, *type, index);
    *type = (*type)->element;
    return value;
}

static IrInst *fit_shape(Lowering *lowering, IrInst *value, const Type *type, Type *result)
{
    if (result->kind != TYPE_COOPERATIVE)
        return emit_splat(lowering, value, result->count);
    return type->kind == TYPE_SCALAR
               ? emit_cooperative_splat(lowering, value, type_with_scalar(result, (Scalar)type->scalar))
               : value;
}

/* The one instruction that multiplies this type by a scalar, if there is one. */
static SpvOp scaling_opcode(Type *type)
{
    SpvOp kind = (SpvOp)lower_type(type)->op;
    if (kind == SpvOpTypeMatrix || kind == SpvOpTypeCooperativeMatrixKHR ||
        kind == SpvOpTypeCooperativeMatrixNV)
        return SpvOpMatrixTimesScalar;
    return kind != SpvOpTypeFloat && type_is_float(type) ? SpvOpVectorTimesScalar : SpvOpNop;
}

IrInst *emit_operator(Lowering *lowering, TokenKind op, Type *result, IrInst *left, Type *left_type,
                      IrInst *right, Type *right_type)
{
    bool scales_right = left_type->kind == TYPE_SCALAR;
    if (op == TOKEN_STAR && scales_right != (right_type->kind == TYPE_SCALAR) &&
        scaling_opcode(result) != SpvOpNop)
        return emit_binary(lowering, scaling_opcode(result), lower_type(result), scales_right ? right : left,
                           scales_right ? left : right);

    if (result->kind == TYPE_MATRIX) {
        IrInst *columns[MAX_VECTOR];
        for (uint32_t i = 0; i < result->count; i++) {
            Type *a_type = left_type;
            Type *b_type = right_type;
            IrInst *a = column_of(lowering, left, &a_type, i);
            IrInst *b = column_of(lowering, right, &b_type, i);
            columns[i] = emit_operator(lowering, op, result->element, a, a_type, b, b_type);
        }
        return emit_composite(lowering, result, columns);
    }
    SpvOp opcode = (SpvOp)BINARY_OPCODES[op][type_domain(left_type)];
    if (opcode == SpvOpSMod && lowering->unit->has_truncating_remainder)
        opcode = SpvOpSRem;
    left = fit_shape(lowering, left, left_type, result);
    return emit_binary(lowering, opcode, lower_type(result), left,
                       fit_shape(lowering, right, right_type, result));
}

static IrInst *emit_prefix(Lowering *lowering, TokenKind op, IrInst *value, Type *type)
{
    if (op == TOKEN_PLUS)
        return value;
    if (type->kind == TYPE_MATRIX) {
        IrInst *columns[MAX_VECTOR];
        for (uint32_t i = 0; i < type->count; i++)
            columns[i] = emit_prefix(lowering, op, emit_part(lowering, value, type, i), type->element);
        return emit_composite(lowering, type, columns);
    }
    SpvOp negate = type_is_float(type) ? SpvOpFNegate : SpvOpSNegate;
    return emit_unary(lowering,
                      op == TOKEN_MINUS    ? negate
                      : type_is_bool(type) ? SpvOpLogicalNot
                                           : SpvOpNot,
                      value->type, value);
}

IrInst *lower_unary(Lowering *lowering, const Expr *expr)
{
    return emit_prefix(lowering, (TokenKind)expr->op, lower_value(lowering, expr->operands[0]), expr->type);
}

static IrInst *emit_equality(Lowering *lowering, TokenKind op, IrInst *left, IrInst *right, Type *type)
{
    IrInst *bool_type = ir_type_bool(lowering->module);
    /* Specialization constants have no OpAll, and go by components. */
    if (type->kind == TYPE_SCALAR || (type->kind == TYPE_VECTOR && lowering->builder.block)) {
        IrInst *each =
            emit_operator(lowering, op, type_with_scalar(type, SCALAR_BOOL), left, type, right, type);
        return type->count == 1
                   ? each
                   : emit_unary(lowering, op == TOKEN_EQUAL ? SpvOpAll : SpvOpAny, bool_type, each);
    }
    if (type->kind == TYPE_POINTER) {
        Type *address = type_vector(type->table, SCALAR_UINT, 2);
        left = emit_conversion(lowering, left, type, address);
        return emit_equality(lowering, op, left, emit_conversion(lowering, right, type, address), address);
    }
    IrInst *result = ir_constant_bool(lowering->module, op == TOKEN_EQUAL);
    for (uint32_t i = 0; i < type->count; i++) {
        IrInst *left_part = emit_part(lowering, left, type, i);
        IrInst *part =
            emit_equality(lowering, op, left_part, emit_part(lowering, right, type, i), type_part(type, i));
        result = i ? emit_binary(lowering, op == TOKEN_EQUAL ? SpvOpLogicalAnd : SpvOpLogicalOr, bool_type,
                                 result, part)
                   : part;
    }
    return result;
}

static void set_incoming(IrInst *phi, const IrBlock *predecessor, IrInst *value)
{
    ir_set_operand(phi, ir_predecessor_index(phi->block, predecessor), value);
}

static IrInst *join_with_phi(Lowering *lowering, IrBlock *merge, IrBlock *const *ends, IrInst *const *values)
{
    start_block(lowering, merge);
    IrInst *phi = ir_phi(merge, values[0]->type);
    phi->location = lowering->builder.location;
    phi->flags |= lowering->builder.flags & ~IR_NO_CONTRACTION;
    set_incoming(phi, ends[0], values[0]);
    set_incoming(phi, ends[1], values[1]);
    return phi;
}

static IrInst *emit_short_circuit(Lowering *lowering, const Expr *expr, IrInst *left)
{
    IrBlock *header = lowering->builder.block;
    IrBlock *second = new_block(lowering);
    IrBlock *merge = new_block(lowering);
    ir_set_structure(header, merge, NULL);
    ir_branch_if(&lowering->builder, left, expr->op == TOKEN_AND ? second : merge,
                 expr->op == TOKEN_AND ? merge : second);
    start_block(lowering, second);
    IrInst *right = lower_value(lowering, expr->operands[1]);
    ir_branch(&lowering->builder, merge);
    return join_with_phi(lowering, merge, (IrBlock *[]){ header, lowering->builder.block },
                         (IrInst *[]){ left, right });
}

IrInst *lower_binary_step(Lowering *lowering, const Expr *expr, IrInst *left)
{
    Type *left_type = expr->operands[0]->type;
    Type *right_type = expr->operands[1]->type;
    if (expr->kind == EXPR_LOGICAL && expr->operands[1]->flags & EXPR_NEEDS_GUARD)
        return emit_short_circuit(lowering, expr, left);
    IrInst *right = lower_value(lowering, expr->operands[1]);
    if (expr->kind == EXPR_EQUALITY) {
        require_few_leaves(lowering, left_type);
        return emit_equality(lowering, (TokenKind)expr->op, left, right, left_type);
    }
    if (expr->kind != EXPR_PRODUCT)
        return emit_operator(lowering, (TokenKind)expr->op, expr->type, left, left_type, right, right_type);
    SpvOp with_matrix = right_type->kind == TYPE_MATRIX ? SpvOpMatrixTimesMatrix : SpvOpMatrixTimesVector;
    return emit_binary(lowering, left_type->kind == TYPE_MATRIX ? with_matrix : SpvOpVectorTimesMatrix,
                       lower_type(expr->type), left, right);
}

static IrInst *select_parts(Lowering *lowering, IrInst *condition, Type *condition_type, IrInst *const *arms,
                            Type *type)
{
    if (type_is_scalar_or_vector(type))
        return emit_select(lowering, condition, arms[0], arms[1]);
    IrInst **parts = ARENA_ARRAY(lowering->arena, IrInst *, type->count);
    for (uint32_t i = 0; i < type->count; i++) {
        Type *chooser_type = condition_type;
        IrInst *chooser = column_of(lowering, condition, &chooser_type, i);
        IrInst *arm_parts[2];
        for (uint32_t arm = 0; arm < 2; arm++)
            arm_parts[arm] = emit_part(lowering, arms[arm], type, i);
        parts[i] = select_parts(lowering, chooser, chooser_type, arm_parts, type_part(type, i));
    }
    return emit_composite(lowering, type, parts);
}

static bool is_free_to_evaluate(const Expr *expr)
{
    while (expr->kind == EXPR_MEMBER || expr->kind == EXPR_SWIZZLE)
        expr = expr->operands[0];
    return expr->kind == EXPR_CONSTANT || expr->kind == EXPR_VARIABLE;
}

static bool is_selection(const Lowering *lowering, const Expr *expr)
{
    if (expr->operands[0]->type->kind != TYPE_SCALAR || !lowering->builder.block)
        return true;
    return type_is_scalar_or_vector(expr->type) && is_free_to_evaluate(expr->operands[1]) &&
           is_free_to_evaluate(expr->operands[2]) &&
           !((expr->operands[1]->flags | expr->operands[2]->flags) & EXPR_NEEDS_GUARD);
}

/* No phi may choose an opaque value, so one goes through a variable, for legalization to resolve. */
static IrInst *emit_branches(Lowering *lowering, const Expr *expr, IrInst *condition)
{
    bool is_opaque = expr->type->contents & TYPE_HOLDS_OPAQUE;
    IrInst *variable = is_opaque ? ir_local_variable(lowering->instance->ir, lower_type(expr->type)) : NULL;
    IrBlock *ends[2] = { new_block(lowering), NULL };
    ends[1] = new_block(lowering);
    IrBlock *merge = new_block(lowering);
    ir_set_structure(lowering->builder.block, merge, NULL);
    ir_branch_if(&lowering->builder, condition, ends[0], ends[1]);
    IrInst *values[2];
    for (uint32_t arm = 0; arm < 2; arm++) {
        start_block(lowering, ends[arm]);
        values[arm] = lower_value(lowering, expr->operands[1 + arm]);
        if (variable)
            ir_store(&lowering->builder, variable, values[arm]);
        ends[arm] = lowering->builder.block;
        ir_branch(&lowering->builder, merge);
    }
    start_block(lowering, merge);
    if (variable)
        return ir_load(&lowering->builder, variable);
    return expr->type->kind == TYPE_VOID ? NULL : join_with_phi(lowering, merge, ends, values);
}

IrInst *lower_conditional(Lowering *lowering, const Expr *expr)
{
    Type *condition_type = expr->operands[0]->type;
    IrInst *condition = lower_value(lowering, expr->operands[0]);
    if (!is_selection(lowering, expr))
        return emit_branches(lowering, expr, condition);
    IrInst *arms[2] = { lower_value(lowering, expr->operands[1]), NULL };
    arms[1] = lower_value(lowering, expr->operands[2]);
    if (condition_type->kind == TYPE_SCALAR && ir_is_constant(condition))
        return arms[ir_constant_bits(condition) ? 0 : 1];
    if (!type_is_numeric(expr->type))
        return give_up_evaluation(lowering, lower_type(expr->type));
    return select_parts(lowering, condition, condition_type, arms, expr->type);
}
