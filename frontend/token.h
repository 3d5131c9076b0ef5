/* token.h: what the preprocessor hands to a language's lexer. */
#ifndef FRONTEND_TOKEN_H
#define FRONTEND_TOKEN_H

#include "support/source.h"

/* clang-format off */
#define PUNCTUATORS(X) \
    X(LEFT_PAREN, "(") X(RIGHT_PAREN, ")") X(LEFT_BRACKET, "[") \
    X(RIGHT_BRACKET, "]") X(LEFT_BRACE, "{") X(RIGHT_BRACE, "}") \
    X(DOT, ".") X(COMMA, ",") X(COLON, ":") \
    X(SEMICOLON, ";") X(QUESTION, "?") X(SCOPE, "::") \
    X(ELLIPSIS, "...") X(PLUS, "+") X(MINUS, "-") \
    X(STAR, "*") X(SLASH, "/") X(PERCENT, "%") \
    X(SHIFT_LEFT, "<<") X(SHIFT_RIGHT, ">>") X(AMPERSAND, "&") \
    X(BAR, "|") X(CARET, "^") X(TILDE, "~") \
    X(BANG, "!") X(AND, "&&") X(OR, "||") \
    X(XOR, "^^") X(LESS, "<") X(GREATER, ">") \
    X(LESS_EQUAL, "<=") X(GREATER_EQUAL, ">=") X(EQUAL, "==") \
    X(NOT_EQUAL, "!=") X(INCREMENT, "++") X(DECREMENT, "--") \
    X(ASSIGN, "=") X(PLUS_ASSIGN, "+=") X(MINUS_ASSIGN, "-=") \
    X(STAR_ASSIGN, "*=") X(SLASH_ASSIGN, "/=") X(PERCENT_ASSIGN, "%=") \
    X(SHIFT_LEFT_ASSIGN, "<<=") X(SHIFT_RIGHT_ASSIGN, ">>=") X(AMPERSAND_ASSIGN, "&=") \
    X(BAR_ASSIGN, "|=") X(CARET_ASSIGN, "^=") X(HASH, "#") \
    X(PASTE, "##")
/* clang-format on */

typedef enum {
    TOKEN_END,
    TOKEN_NAME,
    TOKEN_NUMBER,    /* anything that starts like one: the language's lexer reads it */
    TOKEN_STRING,    /* with its quotes */
    TOKEN_CHARACTER, /* HLSL's, with its quotes */
    TOKEN_STRAY,     /* a byte that starts no token, or a string without its closing quote */
#define X(name, spelling) TOKEN_##name,
    PUNCTUATORS(X)
#undef X
        TOKEN_KIND_COUNT
} TokenKind;

typedef struct Token {
    uint8_t kind;    /* TokenKind */
    uint8_t flags;   /* the preprocessor's */
    uint16_t length; /* of `text` */
    SourcePosition position;
    union {
        Name *name;       /* of TOKEN_NAME */
        const char *text; /* of the others; no NUL ends it */
    };
} Token;

/* The first of the token's `length` bytes. */
static inline const char *token_text(const Token *token)
{
    return token->kind == TOKEN_NAME ? token->name->text : token->text;
}

/* Reads the decimal, octal or hexadecimal digits that a number starts with. Returns where its suffix begins,
 * or null if 64 bits cannot hold it. */
const char *token_read_integer(const Token *token, uint64_t *value);

#endif
