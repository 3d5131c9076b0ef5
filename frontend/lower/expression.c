/* expression.c: the walk over a checked expression that yields its value. */
#include "frontend/lower/debug.h"

/* Makes the cursor stamp what comes next as this expression's. */
static void attribute_to(Lowering *lowering, const Expr *expr)
{
    lowering->builder.flags = decoration_flags(expr);
    if (lowering->debug && expr->position)
        lowering->builder.location = debug_location(lowering, expr->position);
}

uint16_t decoration_flags(const Expr *expr)
{
    uint16_t flags = expr->flags & EXPR_IS_NON_UNIFORM ? IR_NON_UNIFORM : 0;
    return is_relaxed(expr->type, expr->precision) ? flags | IR_RELAXED_PRECISION : flags;
}

bool is_relaxed(Type *type, uint8_t precision)
{
    uint32_t always_relaxed =
        TYPE_HOLDS(SCALAR_MIN_INT) | TYPE_HOLDS(SCALAR_MIN_UINT) | TYPE_HOLDS(SCALAR_MIN_FLOAT);
    if (!precision_is_relaxed(precision) && !(type->contents & (always_relaxed | TYPE_HOLDS_OPAQUE)))
        return false;
    type = type_innermost(type);
    bool has_precision =
        type_is_numeric(type) || type->kind == TYPE_IMAGE || type->kind == TYPE_SAMPLED_IMAGE;
    ScalarInfo info = SCALARS[type->scalar];
    return has_precision && info.domain != DOMAIN_BOOL && info.width == 32 &&
           (info.is_relaxed || precision_is_relaxed(precision));
}

IrInst **lower_operands(Lowering *lowering, const Expr *expr)
{
    IrInst **values = ARENA_ARRAY(lowering->arena, IrInst *, expr->count);
    for (uint32_t i = 0; i < expr->count; i++)
        values[i] = lower_value(lowering, expr->operands[i]);
    return values;
}

static IrInst *lower_known_value(Lowering *lowering, const Expr *expr)
{
    (void)lowering;
    return expr->value;
}

static IrInst *lower_function_name(Lowering *lowering, const Expr *expr)
{
    return &lower_function_reference(lowering, expr->function)->inst;
}

static bool is_binary(const Expr *expr)
{
    return expr->kind == EXPR_BINARY || expr->kind == EXPR_PRODUCT || expr->kind == EXPR_EQUALITY ||
           expr->kind == EXPR_LOGICAL;
}

/* A chain of operators leans to the left, with conversions between its links, and may be very long. */
static IrInst *lower_chain(Lowering *lowering, const Expr *expr)
{
    uint32_t base = lowering->pending.count;
    for (; is_binary(expr) || expr->kind == EXPR_CONVERT; expr = expr->operands[0])
        VEC_PUSH(lowering->arena, lowering->pending, expr);
    IrInst *value = lower_value(lowering, expr);
    while (lowering->pending.count > base) {
        expr = VEC_POP(lowering->pending);
        attribute_to(lowering, expr);
        if (expr->kind == EXPR_CONVERT)
            value = emit_conversion(lowering, value, expr->operands[0]->type, expr->type);
        else
            value = lower_binary_step(lowering, expr, value);
    }
    return value;
}

/* Only memory can be indexed by a number that is not known, unless it is a vector. */
static bool is_in_memory(const Expr *expr)
{
    for (; expr_selects_part(expr); expr = expr->operands[0]) {
        if (expr->kind == EXPR_INDEX && !expr_is_known(expr->operands[1]) &&
            expr->operands[0]->type->kind != TYPE_VECTOR)
            return true;
    }
    return expr->kind == EXPR_DEREFERENCE || (expr->kind == EXPR_VARIABLE && !expr->variable->ir_is_value);
}

IrInst *emit_matrix_swizzle(Lowering *lowering, IrInst *matrix, Type *type, Swizzle swizzle)
{
    IrInst *components[MAX_VECTOR];
    for (uint32_t i = 0; i < swizzle.count; i++) {
        IrInst *column = emit_part(lowering, matrix, type, swizzle.letters[i] / MAX_VECTOR);
        components[i] = emit_part(lowering, column, type->element, swizzle.letters[i] % MAX_VECTOR);
    }
    return emit_composite(lowering, type_vector(type->table, (Scalar)type->scalar, swizzle.count),
                          components);
}

static IrInst *lower_part_of_value(Lowering *lowering, const Expr *expr)
{
    Type *type = expr->operands[0]->type;
    IrInst *whole = lower_value(lowering, expr->operands[0]);
    if (expr->kind == EXPR_MEMBER)
        return emit_extract(lowering, whole, expr->member);
    if (expr->kind == EXPR_SWIZZLE)
        return type->kind == TYPE_MATRIX ? emit_matrix_swizzle(lowering, whole, type, expr->swizzle)
                                         : emit_swizzle(lowering, whole, expr->swizzle);
    IrInst *index = lower_value(lowering, expr->operands[1]);
    if (ir_is_constant(index) || is_its_own_part(type))
        return emit_part(lowering, whole, type,
                         is_its_own_part(type) ? 0 : (uint32_t)ir_constant_bits(index));
    return emit_binary(lowering, SpvOpVectorExtractDynamic, lower_type(expr->type), whole, index);
}

static IrInst *lower_access(Lowering *lowering, const Expr *expr)
{
    if (!is_in_memory(expr))
        return expr->kind == EXPR_VARIABLE ? expr->variable->ir : lower_part_of_value(lowering, expr);
    if (!lowering->builder.block)
        return give_up_evaluation(lowering, lower_type(expr->type));
    Place place = lower_place(lowering, expr);
    return place_load(lowering, &place);
}

static IrInst *lower_address(Lowering *lowering, const Expr *expr)
{
    Place place = lower_place(lowering, expr->operands[0]);
    return place_pointer(lowering, &place);
}

SpvOp cooperative_length_opcode(const IrInst *matrix_type)
{
    return matrix_type->op == SpvOpTypeCooperativeMatrixNV ? SpvOpCooperativeMatrixLengthNV
                                                           : SpvOpCooperativeMatrixLengthKHR;
}

static IrInst *lower_length(Lowering *lowering, const Expr *expr)
{
    const Expr *whole = expr->operands[0];
    Type *uint_type =
        type_scalar(expr->type->table, type_width(expr->type) == 64 ? SCALAR_UINT64 : SCALAR_UINT);
    IrInst *length;
    if (whole->type->kind == TYPE_COOPERATIVE) {
        length = emit_unary(lowering, cooperative_length_opcode(whole->type->ir), lower_type(uint_type),
                            whole->type->ir);
    } else {
        Place block = lower_place(lowering, whole->operands[0]);
        length = emit(lowering, SpvOpArrayLength, lower_type(uint_type),
                      IR_ARGUMENTS(IR_ID(place_pointer(lowering, &block)), IR_WORD(whole->member)));
    }
    return emit_conversion(lowering, length, uint_type, expr->type);
}

static IrInst *lower_compose(Lowering *lowering, const Expr *expr)
{
    return emit_composite(lowering, expr->type, lower_operands(lowering, expr));
}

/* An assignment yields what its target then holds. */
static IrInst *store_and_yield(Lowering *lowering, Place *place, IrInst *value)
{
    place_store(lowering, place, value);
    const Expr *call = place->accessor ? place->accessor->call : NULL;
    return call && call->intrinsic->narrow ? call->intrinsic->narrow(lowering, call, value) : value;
}

static IrInst *lower_assign(Lowering *lowering, const Expr *expr)
{
    Place place = lower_place(lowering, expr->operands[0]);
    return store_and_yield(lowering, &place, lower_value(lowering, expr->operands[1]));
}

static void evaluate_shared(Lowering *lowering, Expr *shared)
{
    shared->value = lower_value(lowering, shared->operands[0]);
}

static IrInst *lower_update(Lowering *lowering, const Expr *expr)
{
    Place place = lower_place(lowering, expr->operands[0]);
    if (expr->count > 3)
        evaluate_shared(lowering, expr->operands[3]);
    IrInst *old = expr->operands[1]->value = place_load(lowering, &place);
    IrInst *updated = store_and_yield(lowering, &place, lower_value(lowering, expr->operands[2]));
    return expr->op ? old : updated;
}

static IrInst *lower_let(Lowering *lowering, const Expr *expr)
{
    evaluate_shared(lowering, expr->operands[0]);
    return lower_value(lowering, expr->operands[1]);
}

static IrInst *lower_sequence(Lowering *lowering, const Expr *expr)
{
    return lower_operands(lowering, expr)[expr->count - 1];
}

/* The copy carries the decoration, since the operand may have other uses or be a constant. */
static IrInst *lower_non_uniform(Lowering *lowering, const Expr *expr)
{
    if (expr->type->contents & TYPE_HOLDS_OPAQUE && is_in_memory(expr))
        return lower_access(lowering, expr);
    IrInst *value = lower_value(lowering, expr->operands[0]);
    if (value->op != SpvOpSampledImage)
        return emit_unary(lowering, SpvOpCopyObject, value->type, value);
    value->flags |= IR_NON_UNIFORM;
    return value;
}

static IrInst *lower_intrinsic(Lowering *lowering, const Expr *expr)
{
    const Intrinsic *intrinsic = expr->intrinsic;
    return intrinsic->lower ? intrinsic->lower(lowering, expr)
                            : intrinsic->load(lowering, expr, lower_operands(lowering, expr));
}

/* The checker makes such a node only along with a message, and then nothing is lowered. */
static IrInst *lower_error(Lowering *lowering, const Expr *expr)
{
    diag_fatal(lowering->unit->diags, expr->position, "internal error: a fault here has no message");
}

static IrInst *(*const LOWERERS[EXPR_KIND_COUNT])(Lowering *, const Expr *) = {
    [EXPR_UNARY] = lower_unary,
    [EXPR_BINARY] = lower_chain,
    [EXPR_CONDITIONAL] = lower_conditional,
    [EXPR_ASSIGN] = lower_assign,
    [EXPR_INDEX] = lower_access,
    [EXPR_SEQUENCE] = lower_sequence,
    [EXPR_ERROR] = lower_error,
    [EXPR_CONSTANT] = lower_known_value,
    [EXPR_VARIABLE] = lower_access,
    [EXPR_FUNCTION] = lower_function_name,
    [EXPR_MEMBER] = lower_access,
    [EXPR_SWIZZLE] = lower_access,
    [EXPR_DEREFERENCE] = lower_access,
    [EXPR_ADDRESS] = lower_address,
    [EXPR_LENGTH] = lower_length,
    [EXPR_CONVERT] = lower_chain,
    [EXPR_COMPOSE] = lower_compose,
    [EXPR_CONSTRUCT] = lower_construct,
    [EXPR_RESIZE] = lower_resize,
    [EXPR_PRODUCT] = lower_chain,
    [EXPR_EQUALITY] = lower_chain,
    [EXPR_LOGICAL] = lower_chain,
    [EXPR_UPDATE] = lower_update,
    [EXPR_LET] = lower_let,
    [EXPR_SHARED] = lower_known_value,
    [EXPR_NON_UNIFORM] = lower_non_uniform,
    [EXPR_CALL] = lower_call,
    [EXPR_INTRINSIC] = lower_intrinsic,
};

IrInst *lower_value(Lowering *lowering, const Expr *expr)
{
    IrLocation outer_location = lowering->builder.location;
    uint16_t outer_flags = lowering->builder.flags;
    attribute_to(lowering, expr);
    IrInst *value = LOWERERS[expr->kind](lowering, expr);
    lowering->builder.location = outer_location;
    lowering->builder.flags = outer_flags;
    return value;
}

IrInst *lower_constant(Unit *unit, const Expr *expr)
{
    Lowering lowering = { .position = expr->position,
                          .unit = unit,
                          .module = unit->module,
                          .arena = unit->arena,
                          .builder.module = unit->module };
    IrInst *value = lower_value(&lowering, expr);
    return lowering.is_not_constant ? NULL : value;
}
