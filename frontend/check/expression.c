/* expression.c: the walk over an expression's syntax. What an operator means is the language's to say. */
#include "frontend/check/checker.h"

void nest(Checker *checker, SourcePosition position)
{
    if (++checker->nesting > MAX_NESTING)
        diag_fatal(checker->diags, position, "the code is nested too deeply: the limit is %d levels",
                   MAX_NESTING);
}

void unnest(Checker *checker)
{
    checker->nesting--;
}

bool check_operands(Checker *checker, const Expr *syntax, uint32_t first, ExprVec *checked)
{
    uint32_t count = syntax->count - first;
    *checked = (ExprVec){ ARENA_ARRAY(checker->arena, Expr *, count), count, count };
    bool is_sound = true;
    for (uint32_t i = 0; i < count; i++) {
        checked->items[i] = check_expression(checker, syntax->operands[first + i]);
        is_sound &= !expr_is_error(checked->items[i]);
    }
    return is_sound;
}

/* a + b + c + ... leans to the left, and may be far longer than the stack is deep. */
static Expr *check_binary_chain(Checker *checker, const Expr *syntax)
{
    const Expr *outermost = syntax;
    uint32_t length = 0;
    for (; syntax->kind == EXPR_BINARY; syntax = syntax->operands[0])
        length++;
    const Expr **links = length > 1 ? ARENA_ARRAY(checker->arena, const Expr *, length) : &outermost;
    links[0] = outermost;
    for (uint32_t i = 1; i < length; i++)
        links[i] = links[i - 1]->operands[0];

    Expr *left = check_expression(checker, syntax);
    while (length--) {
        const Expr *link = links[length];
        Expr *right = check_expression(checker, link->operands[1]);
        if (expr_is_error(right))
            left = right;
        else if (!expr_is_error(left))
            left = checker->rules->binary(checker, (TokenKind)link->op, left, right, link->position);
    }
    return left;
}

static Expr *check_sequence(Checker *checker, const Expr *syntax)
{
    ExprVec parts = { 0 };
    for (uint32_t i = 0; i < syntax->count; i++)
        VEC_PUSH(checker->arena, parts, check_full_expression(checker, syntax->operands[i]));
    Expr *expr =
        make_node(checker, EXPR_SEQUENCE, VEC_LAST(parts)->type, syntax->position, parts.count, parts.items);
    expr->precision = VEC_LAST(parts)->precision;
    return expr;
}

static Expr *check_operator(Checker *checker, const Expr *syntax)
{
    const LanguageRules *rules = checker->rules;
    TokenKind op = (TokenKind)syntax->op;
    SourcePosition position = syntax->position;
    Expr *operands[3] = { NULL };
    bool is_sound = true;
    for (uint32_t i = 0; i < syntax->count; i++) {
        operands[i] = check_expression(checker, syntax->operands[i]);
        is_sound &= !expr_is_error(operands[i]);
    }
    if (!is_sound)
        return make_error(checker, position);
    if (syntax->kind == EXPR_ASSIGN)
        return rules->assign(checker, op, operands[0], operands[1], position);
    if (syntax->kind == EXPR_CONDITIONAL)
        return rules->conditional(checker, operands[0], operands[1], operands[2], position);
    if (syntax->kind == EXPR_INDEX)
        return operands[1] ? rules->index(checker, operands[0], operands[1], position)
                           : fail_at(checker, position, "the index is missing");
    if (op == TOKEN_INCREMENT || op == TOKEN_DECREMENT)
        return make_increment(checker, op, syntax->kind == EXPR_POSTFIX, operands[0], position);
    return rules->unary(checker, op, operands[0], position);
}

static Expr *(*const CHECKERS[EXPR_ERROR])(Checker *, const Expr *) = {
    [EXPR_POSTFIX] = check_operator,     [EXPR_UNARY] = check_operator,  [EXPR_BINARY] = check_binary_chain,
    [EXPR_CONDITIONAL] = check_operator, [EXPR_ASSIGN] = check_operator, [EXPR_INDEX] = check_operator,
    [EXPR_SEQUENCE] = check_sequence,
};

Expr *check_expression(Checker *checker, const Expr *syntax)
{
    nest(checker, syntax->position);
    Expr *expr =
        (CHECKERS[syntax->kind] ? CHECKERS[syntax->kind] : checker->rules->check_expression)(checker, syntax);
    unnest(checker);
    return expr;
}

Expr *check_full_expression(Checker *checker, const Expr *syntax)
{
    Expr *expr = check_expression(checker, syntax);
    return checker->rules->vet_value ? checker->rules->vet_value(checker, expr) : expr;
}
