/* literals.c: numbers, characters and strings.
 *
 * A number without a suffix has no fixed type: `h * 0.5` stays a half, and `d * 0.1` loses no digit of the
 * double. Such a literal is an int or a float with EXPR_IS_LITERAL. If the shader has 64-bit types, it also
 * has a twin of 64 bits, which a conversion to one of them takes in its place.
 */
#include "frontend/hlsl/rules.h"
#include "frontend/lower/lower.h"

#include <math.h>

typedef struct Suffix {
    char text[4];
    uint8_t scalar;
} Suffix;

static const Suffix FLOAT_SUFFIXES[] = {
    { "", SCALAR_FLOAT },   { "f", SCALAR_FLOAT },   { "h", SCALAR_PLAIN_HALF },
    { "l", SCALAR_DOUBLE }, { "lf", SCALAR_DOUBLE },
};

static const Suffix INTEGER_SUFFIXES[] = {
    { "", SCALAR_INT },    { "u", SCALAR_UINT },   { "l", SCALAR_INT },      { "ul", SCALAR_UINT },
    { "lu", SCALAR_UINT }, { "ll", SCALAR_INT64 }, { "ull", SCALAR_UINT64 }, { "llu", SCALAR_UINT64 },
};

static const Suffix *find_suffix(const Suffix *table, size_t count, const char *text, const char *end)
{
    for (size_t i = 0; i < count; i++) {
        if (hlsl_spells(text, (size_t)(end - text), table[i].text))
            return &table[i];
    }
    return NULL;
}

Expr *hlsl_wide_literal(Hlsl *hlsl, Expr *value)
{
    Expr *wide = value->flags & EXPR_IS_LITERAL ? map_get(&hlsl->wide_literals, map_key(value)) : NULL;
    return wide ? wide : value;
}

void hlsl_set_wide_literal(Hlsl *hlsl, Expr *literal, Expr *wide)
{
    if (wide->kind == EXPR_CONSTANT)
        map_put(hlsl->checker.arena, &hlsl->wide_literals, map_key(literal), wide);
}

static Expr *make_bits(Hlsl *hlsl, Scalar scalar, uint64_t bits, const Token *token)
{
    Type *type = hlsl_scalar(hlsl, scalar);
    return make_constant(&hlsl->checker, type, ir_constant(hlsl->checker.module, lower_type(type), bits),
                         token->position);
}

static Expr *refuse_number(Hlsl *hlsl, const Token *token, const char *reason)
{
    return fail_at(&hlsl->checker, token->position, "'%.*s' %s", token->length, token->text, reason);
}

static Expr *make_float(Hlsl *hlsl, const Token *token, size_t length, Scalar scalar)
{
    if (memchr(token->text, '#', length))
        return make_bits(hlsl, scalar, float_encode(INFINITY, SCALARS[scalar].float_format), token);
    return make_float_literal(&hlsl->checker, token, length, scalar);
}

static Expr *check_float(Hlsl *hlsl, const Token *token)
{
    const char *end = token->text + token->length;
    const char *mark = memchr(token->text, '#', token->length);
    const char *digits_end = end;
    while (!strchr("0123456789.", digits_end[-1]))
        digits_end--;
    if (mark)
        digits_end = mark + strlen("#INF");
    const Suffix *suffix = find_suffix(FLOAT_SUFFIXES, COUNT_OF(FLOAT_SUFFIXES), digits_end, end);
    Scalar scalar = suffix ? suffix->scalar : SCALAR_FLOAT;
    if (scalar == SCALAR_PLAIN_HALF && hlsl->options->has_16bit_types)
        scalar = SCALAR_HALF;
    size_t length = (size_t)(digits_end - token->text);
    Expr *number =
        suffix ? make_float(hlsl, token, length, scalar) : refuse_number(hlsl, token, "is not a number");
    if (digits_end == end && !expr_is_error(number)) {
        number->flags |= EXPR_IS_LITERAL;
        if (hlsl->uses_wide_types)
            hlsl_set_wide_literal(hlsl, number, make_float(hlsl, token, length, SCALAR_DOUBLE));
    }
    return number;
}

/* As `token_read_integer`, but also in binary. */
static const char *read_digits(const Token *token, uint64_t *bits)
{
    const char *next = token->text + strlen("0b");
    if (token->length <= strlen("0b") || !hlsl_spells(token->text, strlen("0b"), "0b"))
        return token_read_integer(token, bits);
    for (; next < token->text + token->length && (*next == '0' || *next == '1'); next++) {
        if (*bits > INT64_MAX)
            return NULL;
        *bits = *bits << 1 | (*next == '1');
    }
    return next;
}

static Expr *check_integer(Hlsl *hlsl, const Token *token)
{
    const char *end = token->text + token->length;
    uint64_t bits = 0;
    const char *digits_end = read_digits(token, &bits);
    if (!digits_end)
        return refuse_number(hlsl, token, "does not fit in 64 bits");
    const Suffix *suffix = find_suffix(INTEGER_SUFFIXES, COUNT_OF(INTEGER_SUFFIXES), digits_end, end);
    if (!suffix)
        return refuse_number(hlsl, token, "is not a number");
    bool is_signed = SCALARS[suffix->scalar].domain == DOMAIN_SIGNED;
    if (bits > UINT32_MAX || SCALARS[suffix->scalar].width == 64)
        return make_bits(hlsl, is_signed && bits <= INT64_MAX ? SCALAR_INT64 : SCALAR_UINT64, bits, token);
    Expr *number = make_bits(hlsl, is_signed && bits <= INT32_MAX ? SCALAR_INT : SCALAR_UINT, bits, token);
    if (digits_end == end) {
        number->flags |= EXPR_IS_LITERAL;
        if (hlsl->uses_wide_types)
            hlsl_set_wide_literal(hlsl, number, make_bits(hlsl, SCALAR_INT64, bits, token));
    }
    return number;
}

static bool is_float(const Token *token)
{
    bool is_hexadecimal = token->length > 1 && (token->text[1] | ' ') == 'x';
    for (const char *next = token->text; next < token->text + token->length; next++) {
        if (*next == '.' || (is_hexadecimal ? (*next | ' ') == 'p' : strchr("eEfFhH", *next) != NULL))
            return true;
    }
    return false;
}

Expr *hlsl_check_literal(Hlsl *hlsl, const Token *token)
{
    Checker *checker = &hlsl->checker;
    switch (token->kind) {
    case TOKEN_NAME:
        return make_bits(hlsl, SCALAR_BOOL, name_is(token->name, "true"), token);
    case TOKEN_CHARACTER:
        return make_bits(hlsl, SCALAR_INT, (unsigned char)read_quoted(&hlsl->checker, token)[0], token);
    case TOKEN_STRING:
        return make_string_literal(checker, token);
    default:
        return is_float(token) ? check_float(hlsl, token) : check_integer(hlsl, token);
    }
}
