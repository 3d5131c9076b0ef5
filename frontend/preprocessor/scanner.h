/* scanner.h: from the bytes of one file to preprocessing tokens. */
#ifndef FRONTEND_PREPROCESSOR_SCANNER_H
#define FRONTEND_PREPROCESSOR_SCANNER_H

#include "frontend/token.h"
#include "support/diagnostics.h"

/* The bits of `Token.flags`. */
enum {
    TOKEN_AFTER_SPACE = 1,
    TOKEN_STARTS_LINE = 2,
    TOKEN_NEVER_EXPANDS = 4, /* it named a macro inside that macro's own expansion */
};

enum { TOKEN_LENGTH_LIMIT = UINT16_MAX, CONTINUATION_LENGTH = 2 };

/* A file's text without its line continuations. */
typedef struct SplicedText {
    const char *text;
    uint32_t length;
    VEC(const char *) splices; /* the byte of `text` that followed each */
} SplicedText;

/* A copy of a scanner reads ahead without moving the original. */
typedef struct Scanner {
    const SplicedText *source;
    const char *cursor, *end;
    const char *next_splice;
    SourcePosition end_position; /* as it would be without the splices that are still ahead */
    uint32_t splices_passed;
    uint8_t flags;        /* that the next token starts with */
    bool is_in_directive; /* the end of the line is TOKEN_END, and stays unread */
    NameTable *names;
    Diagnostics *diags;
} Scanner;

SplicedText scanner_splice(Arena *arena, const SourceFile *file);
Scanner scanner_new(const SplicedText *text, SourcePosition start, NameTable *names, Diagnostics *diags);
void scanner_read(Scanner *scanner, Token *token);
/* From within a directive's line to the `#` of the next, making no tokens. False at the end of the file. */
bool scanner_skip_to_directive(Scanner *scanner);
/* Moves `*end` past the token that starts there, in any text that a NUL ends. */
TokenKind scanner_match(const char **end);

static inline Token scanner_next(Scanner *scanner)
{
    Token token;
    scanner_read(scanner, &token);
    return token;
}

#endif
