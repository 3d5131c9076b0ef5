/* conversion.c: implicit conversions and their costs, the common type of operands, and casts. */
#include "frontend/hlsl/rules.h"

#include <stdlib.h>

/* Of two operands, the one of the lower rank is converted. */
static const uint8_t RANKS[SCALAR_COUNT] = {
    [SCALAR_BOOL] = 0,     [SCALAR_INT16] = 1,   [SCALAR_MIN_INT] = 2,    [SCALAR_UINT16] = 3,
    [SCALAR_MIN_UINT] = 4, [SCALAR_INT] = 5,     [SCALAR_UINT] = 6,       [SCALAR_INT64] = 7,
    [SCALAR_UINT64] = 8,   [SCALAR_HALF] = 9,    [SCALAR_MIN_FLOAT] = 10, [SCALAR_PLAIN_HALF] = 11,
    [SCALAR_FLOAT] = 12,   [SCALAR_DOUBLE] = 13,
};

/* As in DXC, a few of one kind are together cheaper than one of the next. */
enum {
    COST_RESHAPE = 1,
    COST_SPREAD = 4,
    COST_PROMOTION = 32,
    COST_NARROWING = 256,
    COST_SIGN_CHANGE = 2048,
    COST_DOMAIN_CHANGE = 16384,
    COST_TRUNCATION = 131072,
    COST_TO_ENUM = 1048576, /* which DXC allows only in a cast */
};

static int scalar_cost(const Type *from, const Type *to)
{
    if (is_enum(to) && from != to)
        return COST_TO_ENUM;
    if (from->scalar == to->scalar)
        return is_enum(from) && from != to ? COST_RESHAPE : CONVERSION_EXACT;
    /* Of conversions that are otherwise alike, that to `float` or `int` wins, and then the nearest. */
    int distance = abs(RANKS[to->scalar] - RANKS[from->scalar]);
    int tie = to->scalar == SCALAR_FLOAT || to->scalar == SCALAR_INT ? 0
              : to->scalar == SCALAR_UINT                            ? 1
                                                                     : 2 + distance;
    if (type_domain(from) == type_domain(to))
        return (RANKS[to->scalar] > RANKS[from->scalar] ? COST_PROMOTION : COST_NARROWING) + tie;
    return (type_is_integer(from) && type_is_integer(to) ? COST_SIGN_CHANGE : COST_DOMAIN_CHANGE) + tie;
}

static uint32_t scalar_count(const Type *type)
{
    return type->kind == TYPE_MATRIX ? type->count * type->element->count : type->count;
}

/* A vector, or a matrix of one row or one column. */
static bool is_linear(const Type *type)
{
    return type->kind != TYPE_MATRIX || type->count == 1 || type->element->count == 1;
}

static int shape_cost(const Type *from, const Type *to)
{
    uint32_t from_count = scalar_count(from);
    uint32_t to_count = scalar_count(to);
    if (from_count == 1)
        return to_count > 1 ? COST_SPREAD : from->kind != to->kind ? COST_RESHAPE : CONVERSION_EXACT;
    if (from->kind == TYPE_MATRIX && to->kind == TYPE_MATRIX) {
        if (to->count > from->count || to->element->count > from->element->count)
            return CONVERSION_NONE;
    } else if (to_count > from_count ||
               (to_count < from_count && to_count > 1 && !(is_linear(from) && is_linear(to)))) {
        return CONVERSION_NONE;
    }
    return to_count < from_count ? COST_TRUNCATION : from->kind != to->kind ? COST_RESHAPE : CONVERSION_EXACT;
}

static int array_cost(Checker *checker, const Type *from, const Type *to)
{
    /* An array of textures is passed by reference, so the parameter needs no size. */
    if (to->sizing == ARRAY_RUNTIME)
        return type_equal(from->element, to->element) ? COST_RESHAPE : CONVERSION_NONE;
    bool are_numbers = type_is_numeric(from->element) && type_is_numeric(to->element);
    if (!are_numbers || from->count != to->count || scalar_count(from->element) != scalar_count(to->element))
        return CONVERSION_NONE;
    return hlsl_conversion_cost(checker, from->element, to->element);
}

int hlsl_conversion_cost(Checker *checker, const Type *from, const Type *to)
{
    if (type_is_numeric(from) && type_is_numeric(to)) {
        int cost = shape_cost(from, to);
        return cost == CONVERSION_NONE ? cost : cost + scalar_cost(from, to);
    }
    if (type_equal(from, to))
        return CONVERSION_EXACT;
    if (object_kind(from) == OBJECT_HEAP_ENTRY)
        return hlsl_is_resource(to) || to->kind == TYPE_STRUCT ? COST_RESHAPE : CONVERSION_NONE;
    if (object_kind(from) == OBJECT_CONSTANT_BUFFER)
        return hlsl_conversion_cost(checker, details_of(from)->element, to);
    if (from->kind == TYPE_SAMPLED_IMAGE && details_of(from)->bare_texture)
        return type_equal(details_of(from)->bare_texture, to) ? COST_RESHAPE : CONVERSION_NONE;
    if (from->kind == TYPE_ARRAY && to->kind == TYPE_ARRAY)
        return array_cost(checker, from, to);
    int distance = hlsl_base_distance(from, to);
    return distance < 0 ? CONVERSION_NONE : COST_PROMOTION + distance;
}

Expr *hlsl_settled(Hlsl *hlsl, Expr *value)
{
    if (!(value->flags & EXPR_IS_LITERAL) || value->kind == EXPR_SHARED)
        return value;
    value = hlsl_copy_at(hlsl, value, value->position);
    value->flags &= ~EXPR_IS_LITERAL;
    return value;
}

static Expr *convert_number(Hlsl *hlsl, Expr *value, Type *type)
{
    if (type_width(type) == 64)
        value = hlsl_wide_literal(hlsl, value);
    return hlsl_settled(hlsl, make_conversion(&hlsl->checker, value, type));
}

Expr *hlsl_decay(Hlsl *hlsl, Expr *value)
{
    if (object_kind(value->type) != OBJECT_CONSTANT_BUFFER)
        return value;
    ExprVec shared = { 0 };
    if (value->kind == EXPR_INDEX)
        value = make_index(&hlsl->checker, value->operands[0], hlsl_share(hlsl, value->operands[1], &shared),
                           value->position);
    else if (value->kind != EXPR_VARIABLE)
        return fail_at(&hlsl->checker, value->position, "a constant buffer must be named where it is copied");
    ExprVec members = { 0 };
    for (uint32_t i = 0; i < value->type->count; i++) {
        Expr *member = make_member(&hlsl->checker, value, i, value->position);
        VEC_PUSH(hlsl->checker.arena, members, member);
    }
    return hlsl_with_shared(hlsl, shared,
                            hlsl_compose(hlsl, details_of(value->type)->element, members, value->position));
}

Expr *hlsl_convert(Checker *checker, Expr *value, Type *type)
{
    Hlsl *hlsl = hlsl_of(checker);
    if (type_is_numeric(type)) {
        if (scalar_count(type) < scalar_count(value->type))
            diag_warning(checker->diags, value->position, "'%s' is implicitly truncated to '%s'",
                         type_name(value->type), type_name(type));
        return convert_number(hlsl, value, type);
    }
    if (object_kind(value->type) == OBJECT_HEAP_ENTRY)
        return hlsl_convert_heap_entry(hlsl, value, type);
    if (value->type->kind == TYPE_SAMPLED_IMAGE && type->kind == TYPE_IMAGE)
        return hlsl_instruction(hlsl, SpvOpImage, type, value->position, OPERANDS(value));
    /* A local cannot know its texture's format. Legalization removes the local, and this cast with it. */
    if (type->kind == TYPE_IMAGE && type->image.format != value->type->image.format)
        return hlsl_instruction(hlsl, SpvOpBitcast, type, value->position, OPERANDS(value));
    value = hlsl_decay(hlsl, value);
    if (expr_is_error(value) || type_equal(value->type, type))
        return value;
    return type->kind == TYPE_STRUCT ? hlsl_as_base(hlsl, value, type)
                                     : make_conversion(checker, value, type);
}

Expr *hlsl_to_uint(Hlsl *hlsl, Expr *value, const char *context)
{
    return convert_implicitly(&hlsl->checker, value, hlsl_scalar(hlsl, SCALAR_UINT), context);
}

/* Unlike in C, an unsigned operand makes the result unsigned even if it is the narrower. */
static Scalar combine_scalars(Scalar a, Scalar b)
{
    static const uint8_t UNSIGNED_TWINS[SCALAR_COUNT] = {
        [SCALAR_MIN_INT] = SCALAR_MIN_UINT, [SCALAR_INT] = SCALAR_UINT, [SCALAR_INT64] = SCALAR_UINT64
    };
    Scalar higher = RANKS[a] > RANKS[b] ? a : b;
    bool has_unsigned = SCALARS[a].domain == DOMAIN_UNSIGNED || SCALARS[b].domain == DOMAIN_UNSIGNED;
    return has_unsigned && UNSIGNED_TWINS[higher] ? UNSIGNED_TWINS[higher] : higher;
}

static Scalar common_scalar(uint32_t count, Expr *const *values)
{
    Scalar fixed = SCALAR_BOOL;
    Scalar literal = SCALAR_BOOL;
    for (uint32_t i = 0; i < count; i++) {
        Scalar *highest = values[i]->flags & EXPR_IS_LITERAL ? &literal : &fixed;
        *highest = combine_scalars(*highest, values[i]->type->scalar);
    }
    bool needs_float = SCALARS[literal].domain == DOMAIN_FLOAT && SCALARS[fixed].domain != DOMAIN_FLOAT;
    return fixed == SCALAR_BOOL || needs_float ? literal : fixed;
}

static Type *common_shape(Hlsl *hlsl, Type *a, Type *b)
{
    if (scalar_count(a) == 1 || scalar_count(b) == 1)
        return scalar_count(b) > 1 || (scalar_count(a) == 1 && b->kind > a->kind) ? b : a;
    if (a->kind == TYPE_MATRIX && b->kind == TYPE_MATRIX)
        return hlsl_shaped(hlsl, a->scalar, MIN(a->count, b->count),
                           MIN(a->element->count, b->element->count));
    if (shape_cost(b, a) != CONVERSION_NONE)
        return a;
    return shape_cost(a, b) != CONVERSION_NONE ? b : NULL;
}

Type *hlsl_common_type(Hlsl *hlsl, uint32_t count, Expr *const *values)
{
    Type *shape = values[0]->type;
    for (uint32_t i = 0; i < count && shape; i++)
        shape = type_is_numeric(values[i]->type) ? common_shape(hlsl, shape, values[i]->type) : NULL;
    return shape ? type_with_scalar(without_enum(shape), common_scalar(count, values)) : NULL;
}

Expr *hlsl_cast(Hlsl *hlsl, Expr *value, Type *type, SourcePosition position)
{
    Checker *checker = &hlsl->checker;
    Type *from = value->type;
    if (expr_is_error(value) || type_is_error(type))
        return make_error(checker, position);
    if (type->kind == TYPE_VOID)
        return hlsl_void(hlsl, value);
    if (object_kind(type) == OBJECT_CONSTANT_BUFFER)
        type = details_of(type)->element;
    if (hlsl_conversion_cost(checker, from, type) != CONVERSION_NONE)
        return type_is_numeric(type) ? convert_number(hlsl, value, type) : hlsl_convert(checker, value, type);
    Expr *pointer = hlsl_cast_pointer(hlsl, value, type, position);
    if (pointer)
        return pointer;
    if (type_is_numeric(from) && scalar_count(from) == 1 && has_parts(type))
        return hlsl_spread(hlsl, type, value);
    if (has_parts(type) || (has_parts(from) && type_is_numeric(type)))
        return hlsl_reassemble(hlsl, type, EXPRS(value), true, position);
    return fail_at(checker, position, "cannot cast '%s' to '%s'", type_name(from), type_name(type));
}
