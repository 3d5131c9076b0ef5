/* operators.c: the types of HLSL's operators. All work on each component, `*` and `==` too. */
#include "frontend/hlsl/rules.h"

static bool is_comparison(TokenKind op)
{
    return op >= TOKEN_LESS && op <= TOKEN_NOT_EQUAL;
}

static bool is_shift(TokenKind op)
{
    return op == TOKEN_SHIFT_LEFT || op == TOKEN_SHIFT_RIGHT;
}

static bool is_bitwise(TokenKind op)
{
    return op == TOKEN_AMPERSAND || op == TOKEN_BAR || op == TOKEN_CARET;
}

static Type *promoted(Type *type)
{
    return type_is_bool(type) ? type_with_scalar(type, SCALAR_INT) : without_enum(type);
}

static bool is_literal(const Expr *value)
{
    return value->flags & EXPR_IS_LITERAL;
}

/* Arithmetic on literals gives a literal, and is done on their twins too. */
static Expr *as_literal(Hlsl *hlsl, Expr *result, Expr *(*wide)(Hlsl *, TokenKind, Expr *const *),
                        TokenKind op, Expr *const *operands)
{
    if (result->kind != EXPR_CONSTANT || type_is_bool(result->type))
        return hlsl_settled(hlsl, result);
    result = hlsl_copy_at(hlsl, result, result->position);
    result->flags |= EXPR_IS_LITERAL;
    if (hlsl->uses_wide_types)
        hlsl_set_wide_literal(hlsl, result, wide(hlsl, op, operands));
    return result;
}

static Expr *wide_operand(Hlsl *hlsl, Expr *literal)
{
    return hlsl_settled(hlsl, hlsl_wide_literal(hlsl, literal));
}

static Expr *wide_unary(Hlsl *hlsl, TokenKind op, Expr *const *operands)
{
    return hlsl_unary(&hlsl->checker, op, wide_operand(hlsl, operands[0]), operands[0]->position);
}

static Expr *wide_binary(Hlsl *hlsl, TokenKind op, Expr *const *operands)
{
    return hlsl_binary(&hlsl->checker, op, wide_operand(hlsl, operands[0]), wide_operand(hlsl, operands[1]),
                       operands[0]->position);
}

Expr *hlsl_unary(Checker *checker, TokenKind op, Expr *operand, SourcePosition position)
{
    Hlsl *hlsl = hlsl_of(checker);
    if (!type_is_numeric(operand->type) || (op == TOKEN_TILDE && type_is_float(operand->type))) {
        Expr *call = hlsl_call_operator(hlsl, token_spelling(op), operand, (ExprVec){ 0 }, position);
        return call ? call : report_operands(checker, op, operand, NULL, position);
    }
    Type *type = op == TOKEN_BANG ? type_with_scalar(operand->type, SCALAR_BOOL) : promoted(operand->type);
    /* A literal is unsigned only for being large, which its negation is not. */
    if (op == TOKEN_MINUS && is_literal(operand) && type->scalar == SCALAR_UINT)
        type = type_with_scalar(type, SCALAR_INT);
    Expr *result = make_conversion(checker, operand, type);
    if (op != TOKEN_PLUS)
        result = make_operation(checker, EXPR_UNARY, op, type, position, OPERANDS(result));
    return is_literal(operand) ? as_literal(hlsl, result, wide_unary, op, &operand) : result;
}

/* A scalar stays one, so that the lowering can multiply a vector or matrix by it. */
static Expr *as_operand(Checker *checker, Expr *value, Type *type)
{
    bool is_single = type_leaf_count(value->type) == 1 && type_leaf_count(type) > 1;
    return convert_implicitly(checker, value, is_single ? type_scalar(checker->types, type->scalar) : type,
                              "in an operand");
}

/* The count is taken modulo the width. */
static Expr *make_shift(Checker *checker, TokenKind op, Type *shape, Expr *left, Expr *right,
                        SourcePosition position)
{
    /* In `1 << n` the literal takes the type of n, if that is a uint or has 64 bits. */
    bool follows_count = is_literal(left) && (shape->scalar == SCALAR_UINT || type_width(shape) == 64);
    Scalar scalar = follows_count ? shape->scalar : promoted(left->type)->scalar;
    Type *type = type_with_scalar(shape, scalar);
    Expr *count = as_operand(checker, right, type);
    Expr *mask = make_number(checker, type_scalar(checker->types, scalar), type_width(type) - 1, position);
    count =
        make_operation(checker, EXPR_BINARY, TOKEN_AMPERSAND, count->type, position, OPERANDS(count, mask));
    return make_operation(checker, EXPR_BINARY, op, type, position,
                          OPERANDS(as_operand(checker, left, type), count));
}

static Expr *make_binary(Hlsl *hlsl, TokenKind op, Type *type, Expr *left, Expr *right,
                         SourcePosition position)
{
    Checker *checker = &hlsl->checker;
    if (is_shift(op))
        return make_shift(checker, op, type, left, right, position);
    ExprKind kind = EXPR_BINARY;
    if (op == TOKEN_AND || op == TOKEN_OR) {
        type = type_with_scalar(type, SCALAR_BOOL);
        kind = type->kind == TYPE_SCALAR && hlsl_is_2021(hlsl) ? EXPR_LOGICAL : EXPR_BINARY;
    } else if (type_is_bool(type) && is_bitwise(op)) {
        /* The same bits as on ints, without converting there and back. */
        op = op == TOKEN_AMPERSAND ? TOKEN_AND : op == TOKEN_BAR ? TOKEN_OR : TOKEN_NOT_EQUAL;
    } else if (op != TOKEN_EQUAL && op != TOKEN_NOT_EQUAL) {
        type = promoted(type);
    }
    Type *result = is_comparison(op) ? type_with_scalar(type, SCALAR_BOOL) : type;
    return make_operation(checker, kind, op, result, position,
                          OPERANDS(as_operand(checker, left, type), as_operand(checker, right, type)));
}

Expr *hlsl_binary(Checker *checker, TokenKind op, Expr *left, Expr *right, SourcePosition position)
{
    Hlsl *hlsl = hlsl_of(checker);
    Expr *operands[] = { left, right };
    Type *type = hlsl_common_type(hlsl, 2, operands);
    if (!type || ((is_shift(op) || is_bitwise(op)) && type_is_float(type))) {
        Expr *call = hlsl_call_operator(hlsl, token_spelling(op), left, EXPRS(right), position);
        return call ? call : report_operands(checker, op, left, right, position);
    }
    Expr *result = make_binary(hlsl, op, type, left, right, position);
    return is_literal(left) && is_literal(right) ? as_literal(hlsl, result, wide_binary, op, operands)
                                                 : result;
}

static Expr *choose_components(Hlsl *hlsl, Expr *condition, Type *type, Expr *if_true, Expr *if_false,
                               SourcePosition position)
{
    Checker *checker = &hlsl->checker;
    Type *shape = hlsl_common_type(hlsl, OPERANDS(condition, if_true, if_false));
    if (!shape)
        return fail_at(checker, position, "a '%s' cannot choose between '%s' and '%s'",
                       type_name(condition->type), type_name(if_true->type), type_name(if_false->type));
    type = type_with_scalar(shape, type->scalar);
    return make_conditional(
        checker,
        convert_implicitly(checker, condition, type_with_scalar(shape, SCALAR_BOOL), "in a condition"),
        convert_implicitly(checker, if_true, type, "in '?:'"),
        convert_implicitly(checker, if_false, type, "in '?:'"), position);
}

Expr *hlsl_conditional(Checker *checker, Expr *condition, Expr *if_true, Expr *if_false,
                       SourcePosition position)
{
    Hlsl *hlsl = hlsl_of(checker);
    Type *type = hlsl_common_type(hlsl, OPERANDS(if_true, if_false));
    if (type && type_is_numeric(condition->type) && type_leaf_count(condition->type) > 1)
        return hlsl_settled(hlsl, choose_components(hlsl, condition, type, if_true, if_false, position));
    if (if_true->type->kind == TYPE_STRING)
        return fail_at(checker, position, "'?:' cannot choose between strings");
    if (is_enum(if_true->type) && if_true->type == if_false->type)
        type = if_true->type;
    if (!type) {
        if_true = hlsl_decay(hlsl, if_true);
        if_false = hlsl_decay(hlsl, if_false);
        type = hlsl_conversion_cost(checker, if_false->type, if_true->type) != CONVERSION_NONE
                   ? if_true->type
                   : if_false->type;
    }
    Expr *operands[] = { convert_implicitly(checker, condition, hlsl_scalar(hlsl, SCALAR_BOOL),
                                            "in a condition"),
                         convert_implicitly(checker, if_true, type, "in '?:'"),
                         convert_implicitly(checker, if_false, type, "in '?:'") };
    ExprVec shared = { 0 };
    for (size_t i = 0; !hlsl_is_2021(hlsl) && type->kind != TYPE_VOID && i < COUNT_OF(operands); i++)
        operands[i] = hlsl_share(hlsl, operands[i], &shared);
    Expr *choice = make_conditional(checker, operands[0], operands[1], operands[2], position);
    return hlsl_settled(hlsl, hlsl_with_shared(hlsl, shared, choice));
}

Expr *hlsl_assign(Checker *checker, TokenKind op, Expr *target, Expr *value, SourcePosition position)
{
    Hlsl *hlsl = hlsl_of(checker);
    Expr *output = op == TOKEN_ASSIGN ? hlsl_assign_mesh_output(hlsl, target, value, position) : NULL;
    if (output)
        return output;
    if (object_kind(target->type) == OBJECT_RAY_QUERY)
        return fail_at(checker, position, "a RayQuery cannot be copied");
    return make_assignment(checker, op, target, value, position);
}
