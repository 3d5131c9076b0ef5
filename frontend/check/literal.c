/* literal.c: the values of numbers and strings. Which suffix means which type is the language's to say. */
#include "frontend/check/checker.h"

static unsigned digit_value(char digit)
{
    unsigned letter = (unsigned)((digit | ' ') - 'a');
    return digit >= '0' && digit <= '9' ? (unsigned)(digit - '0') : letter < 6 ? letter + 10 : 16;
}

bool read_integer(Checker *checker, const Token *token, size_t length, uint64_t *value)
{
    const char *suffix = token_read_integer(token, value);
    if (suffix != token->text + length)
        diag_error(checker->diags, token->position,
                   suffix ? "'%.*s' is not an octal number" : "'%.*s' does not fit in 64 bits",
                   (int)token->length, token->text);
    return suffix == token->text + length;
}

Expr *make_float_literal(Checker *checker, const Token *token, size_t length, Scalar scalar)
{
    uint64_t bits;
    if (!float_parse(token->text, length, (FloatFormat)SCALARS[scalar].float_format, &bits))
        return fail_at(checker, token->position, "'%.*s' is not a number", (int)token->length, token->text);
    IrInst *value = ir_constant(checker->module, scalar_ir_type(checker->module, scalar), bits);
    return make_constant(checker, type_scalar(checker->types, scalar), value, token->position);
}

/* `*at` is just past the backslash. -1 if it is malformed. */
static int read_escape(const char **at)
{
    static const char LETTERS[] = "abfnrtv'\"?\\";
    static const char MEANINGS[] = "\a\b\f\n\r\t\v'\"?\\";
    const char *letter = strchr(LETTERS, **at);
    if (letter) {
        (*at)++;
        return MEANINGS[letter - LETTERS];
    }
    unsigned base = **at == 'x' ? 16 : 8;
    const char *digits = *at += base == 16;
    unsigned value = 0;
    for (; digit_value(**at) < base && (base == 16 || *at < digits + 3); (*at)++)
        value = (value * base + digit_value(**at)) & UINT8_MAX;
    return *at == digits ? -1 : (int)value;
}

const char *read_quoted(Checker *checker, const Token *token)
{
    Text text = { .arena = checker->arena };
    for (const char *at = token->text + 1; at < token->text + token->length - 1;) {
        int byte = *at++ == '\\' ? read_escape(&at) : (unsigned char)at[-1];
        if (byte < 0) {
            diag_error(checker->diags, token->position + (uint32_t)(at - token->text) - 1,
                       "this is not an escape sequence");
            break;
        }
        text_add_char(&text, (char)byte);
    }
    return text_string(&text);
}

Expr *make_string_literal(Checker *checker, const Token *token)
{
    return make_constant(checker, checker->types->string,
                         ir_string(checker->module, read_quoted(checker, token)), token->position);
}
