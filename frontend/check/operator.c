/* operator.c: the parts of conversions, operators and assignments that are the same in both languages. */
#include "frontend/check/checker.h"
#include "frontend/parser.h"

Expr *make_conversion(Checker *checker, Expr *value, Type *type)
{
    if (type_equal(value->type, type))
        return value;
    return fold(checker, make_node(checker, EXPR_CONVERT, type, value->position, OPERANDS(value)));
}

Expr *convert_implicitly(Checker *checker, Expr *value, Type *type, const char *context)
{
    if (value->type == type)
        return value;
    if (expr_is_error(value) || type_is_error(type))
        return make_error(checker, value->position);
    if (checker->rules->conversion_cost(checker, value->type, type) == CONVERSION_NONE)
        return fail_at(checker, value->position, "cannot convert '%s' to '%s' %s", type_name(value->type),
                       type_name(type), context);
    return checker->rules->convert(checker, value, type);
}

Expr *make_operation(Checker *checker, ExprKind kind, TokenKind op, Type *type, SourcePosition position,
                     uint32_t count, Expr *const *operands)
{
    Expr *expr = make_node(checker, kind, type, position, count, operands);
    expr->op = (uint8_t)op;
    if (op == TOKEN_SHIFT_LEFT || op == TOKEN_SHIFT_RIGHT)
        expr->precision = operands[0]->precision;
    /* Dividing an integer by zero is undefined behaviour, and not merely an undefined value. */
    bool may_trap = (op == TOKEN_SLASH || op == TOKEN_PERCENT) && type_is_integer(type);
    if (may_trap || kind == EXPR_PRODUCT)
        expr->flags |= EXPR_NEEDS_GUARD;
    return fold(checker, expr);
}

Expr *make_conditional(Checker *checker, Expr *condition, Expr *if_true, Expr *if_false,
                       SourcePosition position)
{
    return fold(checker, make_node(checker, EXPR_CONDITIONAL, if_true->type, position,
                                   OPERANDS(condition, if_true, if_false)));
}

Expr *report_operands(Checker *checker, TokenKind op, const Expr *left, const Expr *right,
                      SourcePosition position)
{
    if (!right)
        return fail_at(checker, position, "'%s' cannot be applied to '%s'", token_spelling(op),
                       type_name(left->type));
    return fail_at(checker, position, "'%s' cannot be applied to '%s' and '%s'", token_spelling(op),
                   type_name(left->type), type_name(right->type));
}

static Expr *with_effects(Expr *expr, const Expr *target)
{
    expr->flags |= EXPR_HAS_EFFECTS | EXPR_NEEDS_GUARD;
    expr->precision = target->precision;
    return expr;
}

static Expr *make_update(Checker *checker, TokenKind op, Expr *target, Expr *value, SourcePosition position)
{
    Expr *old = make_node(checker, EXPR_SHARED, target->type, target->position, 0, NULL);
    old->precision = target->precision;
    /* The right side runs before the target is read, which shows only if it has effects. */
    bool runs_first = value->flags & EXPR_HAS_EFFECTS;
    Expr *right = runs_first ? make_shared(checker, value) : value;
    Expr *result = checker->rules->binary(checker, op, old, right, position);
    result = convert_implicitly(checker, result, target->type, "in an assignment");
    Expr *operands[] = { target, old, result, right };
    return with_effects(make_node(checker, EXPR_UPDATE, target->type, position, runs_first ? 4 : 3, operands),
                        target);
}

Expr *make_assignment(Checker *checker, TokenKind op, Expr *target, Expr *value, SourcePosition position)
{
    static const uint8_t OPERATOR_OF[TOKEN_KIND_COUNT] = {
        [TOKEN_PLUS_ASSIGN] = TOKEN_PLUS,
        [TOKEN_MINUS_ASSIGN] = TOKEN_MINUS,
        [TOKEN_STAR_ASSIGN] = TOKEN_STAR,
        [TOKEN_SLASH_ASSIGN] = TOKEN_SLASH,
        [TOKEN_PERCENT_ASSIGN] = TOKEN_PERCENT,
        [TOKEN_SHIFT_LEFT_ASSIGN] = TOKEN_SHIFT_LEFT,
        [TOKEN_SHIFT_RIGHT_ASSIGN] = TOKEN_SHIFT_RIGHT,
        [TOKEN_AMPERSAND_ASSIGN] = TOKEN_AMPERSAND,
        [TOKEN_BAR_ASSIGN] = TOKEN_BAR,
        [TOKEN_CARET_ASSIGN] = TOKEN_CARET,
    };
    if (expr_is_error(value) || !require_writable(checker, target))
        return make_error(checker, position);
    if (op != TOKEN_ASSIGN)
        return make_update(checker, (TokenKind)OPERATOR_OF[op], target, value, position);
    value = convert_implicitly(checker, value, target->type, "in an assignment");
    return with_effects(make_node(checker, EXPR_ASSIGN, target->type, position, OPERANDS(target, value)),
                        target);
}

Expr *make_increment(Checker *checker, TokenKind op, bool is_postfix, Expr *target, SourcePosition position)
{
    if (expr_is_error(target))
        return target;
    if (!type_has_scalar(target->type) || type_is_bool(target->type))
        return report_operands(checker, op, target, NULL, position);
    if (!require_writable(checker, target))
        return make_error(checker, position);
    if (origin_of(target).qualifiers & QUALIFIER_BIT(QUALIFIER_WRITE_ONLY))
        return fail_at(checker, target->position, "cannot read this: it is writeonly");
    Expr *one = make_number(checker, type_scalar(checker->types, (Scalar)target->type->scalar), 1, position);
    Expr *update =
        make_update(checker, op == TOKEN_INCREMENT ? TOKEN_PLUS : TOKEN_MINUS, target, one, position);
    update->op = is_postfix;
    return update;
}
