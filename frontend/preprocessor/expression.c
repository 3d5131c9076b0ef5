/* expression.c: the integer expressions of #if and #line, by precedence climbing, in 64 bits as in C. */
#include "frontend/preprocessor/state.h"

typedef struct Integer {
    uint64_t bits;
    bool is_unsigned;
} Integer;

typedef struct Evaluator {
    Preprocessor *pp;
    Token next;
    uint32_t unevaluated; /* how many of `&&`, `||` and `?:` have ruled out this operand */
    bool has_failed;
} Evaluator;

static const uint8_t PRECEDENCES[TOKEN_KIND_COUNT] = {
    [TOKEN_OR] = 1,          [TOKEN_AND] = 2,        [TOKEN_BAR] = 3,           [TOKEN_CARET] = 4,
    [TOKEN_AMPERSAND] = 5,   [TOKEN_EQUAL] = 6,      [TOKEN_NOT_EQUAL] = 6,     [TOKEN_LESS] = 7,
    [TOKEN_GREATER] = 7,     [TOKEN_LESS_EQUAL] = 7, [TOKEN_GREATER_EQUAL] = 7, [TOKEN_SHIFT_LEFT] = 8,
    [TOKEN_SHIFT_RIGHT] = 8, [TOKEN_PLUS] = 9,       [TOKEN_MINUS] = 9,         [TOKEN_STAR] = 10,
    [TOKEN_SLASH] = 10,      [TOKEN_PERCENT] = 10,
};

static Integer read_conditional(Evaluator *evaluator);

static Integer signed_integer(int64_t value)
{
    return (Integer){ (uint64_t)value, false };
}

/* Only the first error of an expression is told. */
static Integer fail(Evaluator *evaluator, const Token *token, const char *problem)
{
    Diagnostics *diags = evaluator->pp->diags;
    if (!evaluator->has_failed && token->kind == TOKEN_END)
        diag_error(diags, token->position, "%s the end of the line", problem);
    else if (!evaluator->has_failed)
        diag_error(diags, token->position, "%s '%.*s'", problem, token->length, token_text(token));
    evaluator->has_failed = true;
    return signed_integer(0);
}

static Token take(Evaluator *evaluator)
{
    Token token = evaluator->next;
    evaluator->next = preprocessor_next(evaluator->pp);
    return token;
}

static void expect(Evaluator *evaluator, TokenKind kind, const char *problem)
{
    Token token = take(evaluator);
    if (token.kind != kind)
        fail(evaluator, &token, problem);
}

static Integer read_number(Evaluator *evaluator, const Token *token)
{
    Integer number = { 0 };
    const char *next = token_read_integer(token, &number.bits);
    const char *end = token->text + token->length;
    if (!next)
        return fail(evaluator, token, "64 bits cannot hold");
    number.is_unsigned = number.bits > INT64_MAX;
    for (; next < end && strchr("uUlL", *next); next++)
        number.is_unsigned |= (*next | ' ') == 'u';
    return next == end ? number : fail(evaluator, token, "expected an integer, but found");
}

/* The operand of `defined` is not expanded. */
static Integer read_defined(Evaluator *evaluator)
{
    Preprocessor *pp = evaluator->pp;
    Token name = pp_next_unexpanded(pp);
    bool is_parenthesized = name.kind == TOKEN_LEFT_PAREN;
    if (is_parenthesized)
        name = pp_next_unexpanded(pp);
    if (name.kind != TOKEN_NAME)
        return fail(evaluator, &name, "expected a macro name after 'defined', but found");
    take(evaluator);
    if (is_parenthesized)
        expect(evaluator, TOKEN_RIGHT_PAREN, "expected ')', but found");
    return signed_integer(pp_is_defined(pp, name.name));
}

/* __has_include(FILE); __has_feature(NAME) and its kin know of nothing. The operand is not expanded. */
static Integer read_question(Evaluator *evaluator)
{
    Preprocessor *pp = evaluator->pp;
    Token open = pp_next_unexpanded(pp);
    if (open.kind != TOKEN_LEFT_PAREN)
        return fail(evaluator, &open, "expected '(', but found");
    TokenList *operand = pp_borrow_list(pp);
    do {
        Token token = pp_next_unexpanded(pp);
        VEC_PUSH(pp->arena, operand->tokens, token);
    } while (VEC_LAST(operand->tokens).kind != TOKEN_RIGHT_PAREN &&
             VEC_LAST(operand->tokens).kind != TOKEN_END);
    Token *close = &VEC_LAST(operand->tokens);
    if (close->kind == TOKEN_END)
        fail(evaluator, close, "expected ')', but found");
    close->kind = TOKEN_END;
    bool answer = name_is(evaluator->next.name, "__has_include") &&
                  pp_has_include(pp, evaluator->next, operand->tokens.items);
    pp_return_list(pp, operand);
    take(evaluator);
    return signed_integer(answer);
}

static Integer read_name(Evaluator *evaluator)
{
    Preprocessor *pp = evaluator->pp;
    if (name_is(evaluator->next.name, "defined"))
        return read_defined(evaluator);
    if (pp_is_question(pp, evaluator->next.name))
        return read_question(evaluator);
    Token token = take(evaluator);
    if (!pp_is_glsl(pp))
        return signed_integer(name_is(token.name, "true"));
    if (!evaluator->unevaluated && pp_predefined_value(pp, "GL_ES") > 0)
        return fail(evaluator, &token, "GLSL ES gives no value to the undefined macro");
    return signed_integer(0);
}

static Integer read_operand(Evaluator *evaluator)
{
    if (evaluator->next.kind == TOKEN_NAME)
        return read_name(evaluator);
    Token token = take(evaluator);
    Integer value;
    pp_enter_nesting(evaluator->pp, token.position);
    switch (token.kind) {
    case TOKEN_NUMBER:
        value = read_number(evaluator, &token);
        break;
    case TOKEN_LEFT_PAREN:
        value = read_conditional(evaluator);
        expect(evaluator, TOKEN_RIGHT_PAREN, "expected ')', but found");
        break;
    case TOKEN_PLUS:
        value = read_operand(evaluator);
        break;
    case TOKEN_MINUS:
    case TOKEN_TILDE:
        value = read_operand(evaluator);
        value.bits = ~value.bits + (token.kind == TOKEN_MINUS);
        break;
    case TOKEN_BANG:
        value = signed_integer(!read_operand(evaluator).bits);
        break;
    default:
        if (token.kind == TOKEN_CHARACTER && token.length == 3 && !pp_is_glsl(evaluator->pp))
            value = signed_integer((unsigned char)token.text[1]);
        else
            value = fail(evaluator, &token, "expected an integer expression, but found");
    }
    evaluator->pp->nesting--;
    return value;
}

static uint64_t divide(Integer left, Integer right)
{
    if (left.is_unsigned || right.is_unsigned)
        return left.bits / right.bits;
    /* The most negative number has no negation, so that one division would trap. */
    return right.bits == UINT64_MAX ? -left.bits : (uint64_t)((int64_t)left.bits / (int64_t)right.bits);
}

static bool is_less(Integer left, Integer right)
{
    return left.is_unsigned || right.is_unsigned ? left.bits < right.bits
                                                 : (int64_t)left.bits < (int64_t)right.bits;
}

static Integer shift(Integer value, uint64_t count, bool is_leftwards)
{
    uint64_t sign = !is_leftwards && is_less(value, signed_integer(0)) ? UINT64_MAX : 0;
    if (count >= 64)
        value.bits = sign;
    else
        value.bits = is_leftwards ? value.bits << count : ((value.bits ^ sign) >> count) ^ sign;
    return value;
}

static Integer apply(TokenKind operation, Integer left, Integer right)
{
    bool is_unsigned = left.is_unsigned || right.is_unsigned;
    /* clang-format off */
    switch (operation) {
    case TOKEN_OR:            return signed_integer(left.bits || right.bits);
    case TOKEN_AND:           return signed_integer(left.bits && right.bits);
    case TOKEN_EQUAL:         return signed_integer(left.bits == right.bits);
    case TOKEN_NOT_EQUAL:     return signed_integer(left.bits != right.bits);
    case TOKEN_LESS:          return signed_integer(is_less(left, right));
    case TOKEN_GREATER:       return signed_integer(is_less(right, left));
    case TOKEN_LESS_EQUAL:    return signed_integer(!is_less(right, left));
    case TOKEN_GREATER_EQUAL: return signed_integer(!is_less(left, right));
    case TOKEN_BAR:           return (Integer){ left.bits | right.bits, is_unsigned };
    case TOKEN_CARET:         return (Integer){ left.bits ^ right.bits, is_unsigned };
    case TOKEN_AMPERSAND:     return (Integer){ left.bits & right.bits, is_unsigned };
    case TOKEN_PLUS:          return (Integer){ left.bits + right.bits, is_unsigned };
    case TOKEN_MINUS:         return (Integer){ left.bits - right.bits, is_unsigned };
    case TOKEN_STAR:          return (Integer){ left.bits * right.bits, is_unsigned };
    case TOKEN_SLASH:         return (Integer){ divide(left, right), is_unsigned };
    case TOKEN_PERCENT:       return (Integer){ left.bits - divide(left, right) * right.bits, is_unsigned };
    default:                  return shift(left, right.bits, operation == TOKEN_SHIFT_LEFT);
    }
    /* clang-format on */
}

/* Reads the operators that bind more tightly than `floor`. */
static Integer read_binary(Evaluator *evaluator, uint8_t floor)
{
    Integer left = read_operand(evaluator);
    while (PRECEDENCES[evaluator->next.kind] > floor) {
        Token operation = take(evaluator);
        bool is_decided = operation.kind == (left.bits ? TOKEN_OR : TOKEN_AND);
        evaluator->unevaluated += is_decided;
        pp_enter_nesting(evaluator->pp, operation.position);
        Integer right = read_binary(evaluator, PRECEDENCES[operation.kind]);
        evaluator->pp->nesting--;
        evaluator->unevaluated -= is_decided;
        if (right.bits || (operation.kind != TOKEN_SLASH && operation.kind != TOKEN_PERCENT))
            left = apply(operation.kind, left, right);
        else if (!evaluator->unevaluated)
            fail(evaluator, &operation, "division by zero at");
    }
    return left;
}

static Integer read_arm(Evaluator *evaluator, bool is_chosen)
{
    evaluator->unevaluated += !is_chosen;
    pp_enter_nesting(evaluator->pp, evaluator->next.position);
    Integer value = read_conditional(evaluator);
    evaluator->pp->nesting--;
    evaluator->unevaluated -= !is_chosen;
    return value;
}

static Integer read_conditional(Evaluator *evaluator)
{
    Integer condition = read_binary(evaluator, 0);
    if (evaluator->next.kind != TOKEN_QUESTION)
        return condition;
    Token question = take(evaluator);
    if (pp_is_glsl(evaluator->pp))
        return fail(evaluator, &question, "GLSL's preprocessor has no operator");
    Integer if_true = read_arm(evaluator, condition.bits != 0);
    expect(evaluator, TOKEN_COLON, "expected ':', but found");
    Integer if_false = read_arm(evaluator, condition.bits == 0);
    return (Integer){ condition.bits ? if_true.bits : if_false.bits,
                      if_true.is_unsigned || if_false.is_unsigned };
}

bool pp_evaluate(Preprocessor *pp, Token *next, int64_t *value)
{
    Evaluator evaluator = { .pp = pp, .next = *next };
    *value = (int64_t)read_conditional(&evaluator).bits;
    *next = evaluator.next;
    return !evaluator.has_failed;
}
