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
    re2c:yyfill:enable = 0;

    digit    = [0-9];
    hex      = [0-9a-fA-F];
    word     = [0-9a-zA-Z_];
    fraction = digit+ ("." digit*)? | "." digit+;
    escape   = "\\" [^\n\x00];
    quoted   = ["] ([^"\\\n\x00] | escape)*;
*/

/* Moves `*end` past the token that starts there. */
static inline TokenKind match_token(const char **end)
{
    const char *marker = NULL;
    const char *context_marker = NULL;
    /*!re2c
        re2c:define:YYCURSOR = "(*end)";

        [a-zA-Z_] word* { return TOKEN_NAME; }

        // Narrower than C's rule, so that `0xE+1` is a sum, and `1.0.xx` and `1.xx` are swizzles.
        digit+ / "." [xr] word*                     { return TOKEN_NUMBER; }
        fraction ([eE] [+-] digit)? word*           { return TOKEN_NUMBER; }
        '0x' hex* ("." hex*)? [pP] [+-]? digit word* { return TOKEN_NUMBER; }
        digit+ ".#INF" word*                        { return TOKEN_NUMBER; }

        quoted ["]                                  { return TOKEN_STRING; }
        quoted                                      { return TOKEN_STRAY; }
        ['] ([^'\\\n\x00] | escape hex{0,2}) [']    { return TOKEN_CHARACTER; }

        "("    { return TOKEN_LEFT_PAREN; }
        ")"    { return TOKEN_RIGHT_PAREN; }
        "["    { return TOKEN_LEFT_BRACKET; }
        "]"    { return TOKEN_RIGHT_BRACKET; }
        "{"    { return TOKEN_LEFT_BRACE; }
        "}"    { return TOKEN_RIGHT_BRACE; }
        "."    { return TOKEN_DOT; }
        ","    { return TOKEN_COMMA; }
        ":"    { return TOKEN_COLON; }
        ";"    { return TOKEN_SEMICOLON; }
        "?"    { return TOKEN_QUESTION; }
        "::"   { return TOKEN_SCOPE; }
        "..."  { return TOKEN_ELLIPSIS; }
        "+"    { return TOKEN_PLUS; }
        "-"    { return TOKEN_MINUS; }
        "*"    { return TOKEN_STAR; }
        "/"    { return TOKEN_SLASH; }
        "%"    { return TOKEN_PERCENT; }
        "<<"   { return TOKEN_SHIFT_LEFT; }
        ">>"   { return TOKEN_SHIFT_RIGHT; }
        "&"    { return TOKEN_AMPERSAND; }
        "|"    { return TOKEN_BAR; }
        "^"    { return TOKEN_CARET; }
        "~"    { return TOKEN_TILDE; }
        "!"    { return TOKEN_BANG; }
        "&&"   { return TOKEN_AND; }
        "||"   { return TOKEN_OR; }
        "^^"   { return TOKEN_XOR; }
        "<"    { return TOKEN_LESS; }
        ">"    { return TOKEN_GREATER; }
        "<="   { return TOKEN_LESS_EQUAL; }
        ">="   { return TOKEN_GREATER_EQUAL; }
        "=="   { return TOKEN_EQUAL; }
        "!="   { return TOKEN_NOT_EQUAL; }
        "++"   { return TOKEN_INCREMENT; }
        "--"   { return TOKEN_DECREMENT; }
        "="    { return TOKEN_ASSIGN; }
        "+="   { return TOKEN_PLUS_ASSIGN; }
        "-="   { return TOKEN_MINUS_ASSIGN; }
        "*="   { return TOKEN_STAR_ASSIGN; }
        "/="   { return TOKEN_SLASH_ASSIGN; }
        "%="   { return TOKEN_PERCENT_ASSIGN; }
        "<<="  { return TOKEN_SHIFT_LEFT_ASSIGN; }
        ">>="  { return TOKEN_SHIFT_RIGHT_ASSIGN; }
        "&="   { return TOKEN_AMPERSAND_ASSIGN; }
        "|="   { return TOKEN_BAR_ASSIGN; }
        "^="   { return TOKEN_CARET_ASSIGN; }
        "#"    { return TOKEN_HASH; }
        "##"   { return TOKEN_PASTE; }

        [\xC2-\xF4] [\x80-\xBF]+ { return TOKEN_STRAY; }
        *                        { return TOKEN_STRAY; }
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
                      .start = start,
                      .flags = TOKEN_STARTS_LINE,
                      .names = names,
                      .diags = diags };
}

static inline SourcePosition position_of(Scanner *scanner, const char *byte)
{
    const SplicedText *source = scanner->source;
    while (scanner->splices_passed < source->splices.count &&
           source->splices.items[scanner->splices_passed] <= byte)
        scanner->splices_passed++;
    return scanner->start + (uint32_t)(byte - source->text) + scanner->splices_passed * CONTINUATION_LENGTH;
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
        if (is_blank(*next)) {
            while (*++next == ' ') {}
        } else if (*next == '\n' && !scanner->is_in_directive) {
            *flags |= TOKEN_STARTS_LINE;
            next++;
        } else if (starts_comment(next)) {
            next = skip_comment(scanner, next);
        } else {
            return next;
        }
    }
}

Token scanner_next(Scanner *scanner)
{
    uint8_t flags = scanner->flags;
    const char *start = skip_space(scanner, scanner->cursor, &flags);
    const char *end = start;
    TokenKind kind = *start == '\n' || start == scanner->end ? TOKEN_END : match_token(&end);
    size_t length = (size_t)(end - start);
    SourcePosition position = position_of(scanner, start);
    if (length > TOKEN_LENGTH_LIMIT)
        diag_fatal(scanner->diags, position, "this token is longer than %d bytes", TOKEN_LENGTH_LIMIT);
    scanner->cursor = end;
    scanner->flags = 0;

    Token token = { .kind = (uint8_t)kind, .flags = flags, .length = (uint16_t)length, .position = position };
    if (kind == TOKEN_NAME)
        token.name = name_intern(scanner->names, start, length);
    else
        token.text = start;
    return token;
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
