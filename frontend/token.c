#include "frontend/token.h"

static unsigned digit_value(char digit)
{
    if (digit >= '0' && digit <= '9')
        return (unsigned)(digit - '0');
    char lower = (char)(digit | ' ');
    return lower >= 'a' && lower <= 'f' ? (unsigned)(lower - 'a' + 10) : UINT8_MAX;
}

const char *token_read_integer(const Token *token, uint64_t *value)
{
    const char *next = token->text;
    const char *end = next + token->length;
    unsigned base = *next == '0' ? 8 : 10;
    if (token->length > 2 && next[0] == '0' && (next[1] | ' ') == 'x' && digit_value(next[2]) < 16) {
        base = 16;
        next += 2;
    }
    for (*value = 0; next < end && digit_value(*next) < base; next++) {
        if (*value > (UINT64_MAX - digit_value(*next)) / base)
            return NULL;
        *value = *value * base + digit_value(*next);
    }
    return next;
}
