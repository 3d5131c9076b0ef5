/* scanner.re: from the bytes of one file to preprocessing tokens.
 *
 * Line continuations are cut out of a copy of the text beforehand, so no rule needs to know of them.
 * The NUL after the text stops every rule, so none checks for the end either.
 */
#include "frontend/preprocessor/scanner.h"

/*!re2c
    re2c:define:YYCTYPE = "unsigned char";
    re2c:define:YYMARKER = marker;
    re2c:define:YYCTXMARKER = context_marker;
    re2c:define:YYCURSOR = cursor;
    re2c:yyfill:enable = 0;
    re2c:flags:bit-vectors = 1;

    digit    = [0-9];
    hex      = [0-9a-fA-F];
    word     = [0-9a-zA-Z_];
    fraction = digit+ ("." digit*)? | "." digit+;
    escape   = "\\" [^\n\x00];
    quoted   = ["] ([^"\\\n\x00] | escape)*;
*/

#define MATCH(kind) return *end = cursor, TOKEN_##kind

/* Moves `*end` past the token that starts there. */
static ALWAYS_INLINE TokenKind match_token(const char **end)
{
    const char *cursor = *end;
    const char *marker = NULL;
    const char *context_marker = NULL;
    /*!re2c
        [a-zA-Z_] word* { MATCH(NAME); }

        // Narrower than C's rule, so that `0xE+1` is a sum, and `1.0.xx` and `1.xx` are swizzles.
        digit+ / "." [xr] word*                     { MATCH(NUMBER); }
        fraction ([eE] [+-] digit)? word*           { MATCH(NUMBER); }
        '0x' hex* ("." hex*)? [pP] [+-]? digit word* { MATCH(NUMBER); }
        digit+ ".#INF" word*                        { MATCH(NUMBER); }

        quoted ["]                                  { MATCH(STRING); }
        quoted                                      { MATCH(STRAY); }
        ['] ([^'\\\n\x00] | escape hex{0,2}) [']    { MATCH(CHARACTER); }

        "("    { MATCH(LEFT_PAREN); }
        ")"    { MATCH(RIGHT_PAREN); }
        "["    { MATCH(LEFT_BRACKET); }
        "]"    { MATCH(RIGHT_BRACKET); }
        "{"    { MATCH(LEFT_BRACE); }
        "}"    { MATCH(RIGHT_BRACE); }
        "."    { MATCH(DOT); }
        ","    { MATCH(COMMA); }
        ":"    { MATCH(COLON); }
        ";"    { MATCH(SEMICOLON); }
        "?"    { MATCH(QUESTION); }
        "::"   { MATCH(SCOPE); }
        "..."  { MATCH(ELLIPSIS); }
        "+"    { MATCH(PLUS); }
        "-"    { MATCH(MINUS); }
        "*"    { MATCH(STAR); }
        "/"    { MATCH(SLASH); }
        "%"    { MATCH(PERCENT); }
        "<<"   { MATCH(SHIFT_LEFT); }
        ">>"   { MATCH(SHIFT_RIGHT); }
        "&"    { MATCH(AMPERSAND); }
        "|"    { MATCH(BAR); }
        "^"    { MATCH(CARET); }
        "~"    { MATCH(TILDE); }
        "!"    { MATCH(BANG); }
        "&&"   { MATCH(AND); }
        "||"   { MATCH(OR); }
        "^^"   { MATCH(XOR); }
        "<"    { MATCH(LESS); }
        ">"    { MATCH(GREATER); }
        "<="   { MATCH(LESS_EQUAL); }
        ">="   { MATCH(GREATER_EQUAL); }
        "=="   { MATCH(EQUAL); }
        "!="   { MATCH(NOT_EQUAL); }
        "++"   { MATCH(INCREMENT); }
        "--"   { MATCH(DECREMENT); }
        "="    { MATCH(ASSIGN); }
        "+="   { MATCH(PLUS_ASSIGN); }
        "-="   { MATCH(MINUS_ASSIGN); }
        "*="   { MATCH(STAR_ASSIGN); }
        "/="   { MATCH(SLASH_ASSIGN); }
        "%="   { MATCH(PERCENT_ASSIGN); }
        "<<="  { MATCH(SHIFT_LEFT_ASSIGN); }
        ">>="  { MATCH(SHIFT_RIGHT_ASSIGN); }
        "&="   { MATCH(AMPERSAND_ASSIGN); }
        "|="   { MATCH(BAR_ASSIGN); }
        "^="   { MATCH(CARET_ASSIGN); }
        "#"    { MATCH(HASH); }
        "##"   { MATCH(PASTE); }

        [\xC2-\xF4] [\x80-\xBF]+ { MATCH(STRAY); }
        *                        { MATCH(STRAY); }
    */
}

TokenKind scanner_match(const char **end)
{
    return match_token(end);
}

/* The next backslash that ends a line, or null. */
static const char *find_continuation(const char *from, const char *end)
{
    while ((from = memchr(from, '\\', (size_t)(end - from))) && from[1] != '\n')
        from++;
    return from;
}

SplicedText scanner_splice(Arena *arena, const SourceFile *file)
{
    SplicedText spliced = { .text = file->text, .length = file->length };
    const char *end = file->text + file->length;
    const char *continuation = find_continuation(file->text, end);
    if (!continuation)
        return spliced;

    char *copy = arena_allocate_uninitialized(arena, file->length + 1);
    const char *from = file->text;
    spliced.text = copy;
    for (; continuation; continuation = find_continuation(from, end)) {
        memcpy(copy, from, (size_t)(continuation - from));
        copy += continuation - from;
        from = continuation + CONTINUATION_LENGTH;
        VEC_PUSH(arena, spliced.splices, copy);
    }
    memcpy(copy, from, (size_t)(end - from) + 1);
    spliced.length -= spliced.splices.count * CONTINUATION_LENGTH;
    return spliced;
}

Scanner scanner_new(const SplicedText *text, SourcePosition start, NameTable *names, Diagnostics *diags)
{
    return (Scanner){ .source = text,
                      .cursor = text->text,
                      .end = text->text + text->length,
                      .next_splice = text->text,
                      .end_position = start + text->length,
                      .flags = TOKEN_STARTS_LINE,
                      .names = names,
                      .diags = diags };
}

/* Each continuation before a byte adds to its position. */
static void pass_splices(Scanner *scanner, const char *byte)
{
    const SplicedText *source = scanner->source;
    for (; scanner->splices_passed < source->splices.count; scanner->splices_passed++) {
        scanner->next_splice = source->splices.items[scanner->splices_passed];
        if (scanner->next_splice > byte)
            return;
        scanner->end_position += CONTINUATION_LENGTH;
    }
    scanner->next_splice = scanner->end;
}

static inline SourcePosition position_of(Scanner *scanner, const char *byte)
{
    if (byte >= scanner->next_splice)
        pass_splices(scanner, byte);
    return scanner->end_position - (uint32_t)(scanner->end - byte);
}

/* The byte after the comment that starts at `slash`. A line comment leaves its newline. */
static const char *skip_comment(Scanner *scanner, const char *slash)
{
    const char *next = slash + 2;
    if (slash[1] == '/') {
        next = memchr(next, '\n', (size_t)(scanner->end - next));
        return next ? next : scanner->end;
    }
    while ((next = memchr(next, '/', (size_t)(scanner->end - next)))) {
        if (next[-1] == '*' && next > slash + 2)
            return next + 1;
        next++;
    }
    diag_fatal(scanner->diags, position_of(scanner, slash), "this comment has no closing '*/'");
}

static inline bool is_blank(char byte)
{
    return byte == ' ' || byte == '\t' || byte == '\v' || byte == '\f';
}

static inline bool starts_comment(const char *text)
{
    return text[0] == '/' && (text[1] == '/' || text[1] == '*');
}

static inline const char *skip_space(Scanner *scanner, const char *next, uint8_t *flags)
{
    for (;; *flags |= TOKEN_AFTER_SPACE) {
        if (*next > '/')
            return next;
        if (*next == ' ') {
            while (*++next == ' ') {}
        } else if (*next == '\n' && !scanner->is_in_directive) {
            *flags |= TOKEN_STARTS_LINE;
            next++;
        } else if (starts_comment(next)) {
            next = skip_comment(scanner, next);
        } else if (*next < ' ' && is_blank(*next)) {
            next++;
        } else {
            return next;
        }
    }
}

void scanner_read(Scanner *scanner, Token *token)
{
    uint8_t flags = scanner->flags;
    const char *start = skip_space(scanner, scanner->cursor, &flags);
    const char *end = start;
    token->flags = flags;
    token->position = position_of(scanner, start);
    token->text = start;
    TokenKind kind = *start == '\n' || start == scanner->end ? TOKEN_END : match_token(&end);
    size_t length = (size_t)(end - start);
    if (length > TOKEN_LENGTH_LIMIT)
        diag_fatal(scanner->diags, token->position, "this token is longer than %d bytes", TOKEN_LENGTH_LIMIT);
    scanner->cursor = end;
    scanner->flags = 0;
    token->kind = (uint8_t)kind;
    token->length = (uint16_t)length;
    if (kind == TOKEN_NAME)
        token->name = name_intern(scanner->names, start, length);
}

/* Whether only blanks lie between `byte` and the start of its line, or `blank_end`. */
static bool starts_line(const char *byte, const char *blank_end)
{
    while (byte != blank_end && is_blank(byte[-1]))
        byte--;
    return byte == blank_end || byte[-1] == '\n';
}

bool scanner_skip_to_directive(Scanner *scanner)
{
    const char *blank_end = NULL; /* of the last comment that started a line */
    const char *next = scanner->cursor;
    while ((next += strcspn(next, "#/\"")) != scanner->end) {
        if (*next == '#' && starts_line(next, blank_end))
            break;
        if (starts_comment(next)) {
            bool is_first = starts_line(next, blank_end);
            next = skip_comment(scanner, next);
            blank_end = is_first ? next : NULL;
        } else {
            scanner_match(&next);
        }
    }
    scanner->cursor = next;
    scanner->flags = TOKEN_STARTS_LINE;
    return next != scanner->end;
}
