/* lexer.c: from the preprocessor's tokens to the grammar's terminals.
 *
 * Like C++, HLSL cannot be parsed without knowing which names are types and templates: `(a) - b` may be a
 * cast, and `a < b > (c)` a call. That knowledge stays here. The lexer looks ahead, and hands the grammar
 * CAST_OPEN in place of `(`, and TEMPLATE_OPEN and TEMPLATE_CLOSE in place of `<` and `>`.
 */
#include "frontend/hlsl/grammar.h"
#include "frontend/hlsl/syntax.h"
#include "frontend/outline.h"

/* No cast or list of template arguments is longer, so looking ahead takes constant time. */
enum { LOOKAHEAD_LIMIT = 256 };

static const uint8_t TERMINALS[TOKEN_KIND_COUNT] = { [TOKEN_NUMBER] = HLSL_NUMBER,
                                                     [TOKEN_STRING] = HLSL_STRING,
                                                     [TOKEN_CHARACTER] = HLSL_CHARACTER,
                                                     [TOKEN_STRAY] = HLSL_STRAY,
#define X(name, spelling) [TOKEN_##name] = HLSL_##name,
                                                     PUNCTUATORS(X)
#undef X
};

/* The roles of names */

void hlsl_open_names(HlslParser *parser)
{
    VEC_PUSH(parser->base.arena, parser->hidden, (HiddenName){ 0 });
}

void hlsl_close_names(HlslParser *parser)
{
    for (HiddenName entry; (entry = VEC_POP(parser->hidden)).name;)
        entry.name->role = (entry.name->role & ~ROLE_HIDDEN) | entry.was_hidden;
}

void hlsl_give_role(HlslParser *parser, Name *name, uint8_t role)
{
    VEC_PUSH(parser->base.arena, parser->hidden, (HiddenName){ name, name->role & ROLE_HIDDEN });
    name->role = role ? (name->role & ~ROLE_HIDDEN) | role : name->role | ROLE_HIDDEN;
}

static bool has_role(const Name *name, uint8_t role, bool follows_scope)
{
    return name->role & role && (follows_scope || !(name->role & ROLE_HIDDEN));
}

static void classify(HlslParser *parser, Name *name)
{
    name->keyword = (uint16_t)hlsl_keyword(name->text);
    NumericName numeric;
    if (hlsl_numeric_name(name->text, &numeric)) {
        name->role = ROLE_TYPE;
        parser->names_wide_type |= SCALARS[numeric.scalar].width == 64;
    } else {
        name->role = name->keyword == KEYWORD_UNSIGNED ? ROLE_TYPE : hlsl_object_role(name->text);
        parser->names_counter |=
            name->length == sizeof "IncrementCounter" - 1 && name_is_counter_method(name);
    }
}

/* Looking ahead */

static Token *peek(HlslParser *parser, uint32_t distance)
{
    while (parser->taken + distance >= parser->ahead.count) {
        Token token = preprocessor_next(parser->preprocessor);
        if (parser->options->tokens)
            outline_token(parser->options->tokens, token);
        if (token.kind == TOKEN_NAME && !token.name->keyword)
            classify(parser, token.name);
        token.flags = parser->latest_order;
        if (token.kind == TOKEN_NAME && token.name->keyword == KEYWORD_PRAGMA)
            hlsl_obey_pragma_operator(parser, token.position);
        else
            VEC_PUSH(parser->base.arena, parser->ahead, token);
    }
    return &parser->ahead.items[parser->taken + distance];
}

static Token take(HlslParser *parser)
{
    Token token = *peek(parser, 0);
    if (++parser->taken == parser->ahead.count)
        parser->taken = parser->ahead.count = 0;
    return token;
}

static bool is_ahead(HlslParser *parser, uint32_t distance, TokenKind kind)
{
    return peek(parser, distance)->kind == kind;
}

static bool is_qualifier_ahead(HlslParser *parser, uint32_t distance)
{
    if (!is_ahead(parser, distance, TOKEN_NAME))
        return false;
    const Name *name = peek(parser, distance)->name;
    int word = name->keyword - KEYWORD_FIRST_WORD;
    if (word >= WORD_CONTEXTUAL_HINT && word < WORD_COUNT)
        return is_ahead(parser, distance + 1, TOKEN_NAME) && !has_role(name, ROLE_TYPE, false);
    return word >= 0 && word < WORD_COUNT;
}

/* The distance after the `>` or `]` that closes the bracket at `distance`, or zero. */
static uint32_t skip_brackets(HlslParser *parser, uint32_t distance)
{
    int angles = 0;
    int others = 0;
    do {
        TokenKind kind = peek(parser, distance++)->kind;
        others += (kind == TOKEN_LEFT_PAREN || kind == TOKEN_LEFT_BRACKET) -
                  (kind == TOKEN_RIGHT_PAREN || kind == TOKEN_RIGHT_BRACKET);
        if (!others)
            angles += (kind == TOKEN_LESS) - (kind == TOKEN_GREATER) - 2 * (kind == TOKEN_SHIFT_RIGHT);
        if (others < 0 || kind == TOKEN_SEMICOLON || distance > LOOKAHEAD_LIMIT)
            return 0;
    } while (angles > 0 || others > 0);
    return distance;
}

/* Whether a type and a `)` come next. */
static bool is_cast_ahead(HlslParser *parser)
{
    uint32_t at = 0;
    bool is_type = false;
    while (is_ahead(parser, at, TOKEN_NAME) && is_ahead(parser, at + 1, TOKEN_NAME) && at < LOOKAHEAD_LIMIT)
        at++; /* such as `const` and `unsigned` */
    for (bool follows_scope = false; at < LOOKAHEAD_LIMIT; follows_scope = true) {
        at += is_ahead(parser, at, TOKEN_SCOPE);
        if (!is_ahead(parser, at, TOKEN_NAME))
            return false;
        const Name *name = peek(parser, at++)->name;
        is_type = has_role(name, ROLE_TYPE, follows_scope);
        if (is_type && is_ahead(parser, at, TOKEN_LESS) && !(at = skip_brackets(parser, at)))
            return false;
        if (!is_ahead(parser, at, TOKEN_SCOPE))
            break;
    }
    while (is_type && is_ahead(parser, at, TOKEN_LEFT_BRACKET))
        is_type = (at = skip_brackets(parser, at)) != 0;
    if (!is_ahead(parser, at, TOKEN_RIGHT_PAREN))
        return false;
    /* Before a number, only a cast makes sense, and the checker can say that its type is unknown. */
    return is_type || is_ahead(parser, at + 1, TOKEN_NUMBER);
}

/* What only Direct3D has a use for */

static void skip_past(HlslParser *parser, TokenKind opening, TokenKind closing, int depth)
{
    for (TokenKind kind; (kind = take(parser).kind) != TOKEN_END;) {
        depth += kind == opening;
        if (kind == closing && --depth <= 0)
            return;
    }
}

/* Skips a technique, a subobject, a list such as `<string name = "x";>`, or the `= sampler_state` before a
 * block. */
static bool skip_effect_syntax(HlslParser *parser, const Token *token)
{
    if (token->kind == TOKEN_NAME && token->name->keyword == KEYWORD_TECHNIQUE && !parser->brackets.count &&
        parser->previous != HLSL_NAME && !is_ahead(parser, 0, TOKEN_SEMICOLON)) {
        diag_warning(parser->base.diags, token->position, "techniques are ignored");
        skip_past(parser, TOKEN_LEFT_BRACE, TOKEN_RIGHT_BRACE, 0);
    } else if (token->kind == TOKEN_NAME && token->name->keyword == KEYWORD_SUBOBJECT && !token->name->role &&
               is_ahead(parser, 0, TOKEN_NAME) && is_ahead(parser, 1, TOKEN_ASSIGN)) {
        diag_warning(parser->base.diags, token->position, "subobjects are ignored");
        skip_past(parser, TOKEN_END, TOKEN_SEMICOLON, 1);
    } else if (token->kind == TOKEN_LESS && !parser->expects_template &&
               (is_ahead(parser, 0, TOKEN_GREATER) ||
                (is_ahead(parser, 0, TOKEN_NAME) && is_ahead(parser, 1, TOKEN_NAME) &&
                 is_ahead(parser, 2, TOKEN_ASSIGN)))) {
        skip_past(parser, TOKEN_LESS, TOKEN_GREATER, 1);
    } else if (token->kind == TOKEN_ASSIGN && is_ahead(parser, 0, TOKEN_NAME) &&
               peek(parser, 0)->name->keyword == KEYWORD_SAMPLER_STATE) {
        take(parser);
    } else {
        return false;
    }
    return true;
}

/* Terminals */

/* `operator+` and `unsigned int` each become one name. */
static void join_name(HlslParser *parser, Token *token)
{
    Token next = *peek(parser, 0);
    const char *text = "uint";
    if (token->name->keyword == KEYWORD_OPERATOR) {
        bool is_pair = next.kind == TOKEN_LEFT_PAREN || next.kind == TOKEN_LEFT_BRACKET;
        take(parser);
        const char *closing = is_pair ? token_spelling(take(parser).kind) : "";
        text = arena_format(parser->base.arena, "operator%.*s%s", next.length, token_text(&next), closing);
    } else if (next.kind == TOKEN_NAME && next.name->role == ROLE_TYPE && strstr(next.name->text, "int")) {
        const char *name = take(parser).name->text;
        const char *kind = strstr(name, "int");
        bool is_unsigned = kind > name && kind[-1] == 'u';
        text = arena_format(parser->base.arena, "%.*s%s%s", (int)(kind - name), name, is_unsigned ? "" : "u",
                            kind);
    }
    token->name = name_of(parser->names, text);
    if (!token->name->keyword)
        classify(parser, token->name);
}

static int name_terminal(HlslParser *parser, Token *token, bool is_qualifier)
{
    if (token->name->keyword == KEYWORD_OPERATOR || token->name->keyword == KEYWORD_UNSIGNED)
        join_name(parser, token);
    int keyword = token->name->keyword;
    if (is_qualifier || (keyword < KEYWORD_FIRST_WORD && keyword != HLSL_NAME)) {
        parser->expects_template = keyword == HLSL_TEMPLATE;
        return is_qualifier ? HLSL_QUALIFIER : keyword;
    }
    if (keyword == KEYWORD_LAYOUT && !parser->brackets.count && parser->previous != HLSL_NAME &&
        is_ahead(parser, 0, TOKEN_LEFT_PAREN))
        return HLSL_LAYOUT;
    if (parser->previous != HLSL_DOT) {
        parser->expects_template |= has_role(token->name, ROLE_TEMPLATE, parser->previous == HLSL_SCOPE);
    } else if (token->name->role & ROLE_TEMPLATE && is_ahead(parser, 0, TOKEN_LESS)) {
        uint32_t end = skip_brackets(parser, 0);
        parser->expects_template |= end && is_ahead(parser, end, TOKEN_LEFT_PAREN);
    }
    return HLSL_NAME;
}

/* Takes the first `>` of the token, and leaves what remains of it to be read next. */
static int close_template(HlslParser *parser, Token *token)
{
    if (token->kind != TOKEN_GREATER) {
        Token rest = { .kind = token->kind == TOKEN_SHIFT_RIGHT ? TOKEN_GREATER : TOKEN_ASSIGN,
                       .length = 1,
                       .flags = token->flags,
                       .position = token->position + 1,
                       .text = token->text + 1 };
        if (parser->taken)
            parser->ahead.items[--parser->taken] = rest;
        else
            VEC_PUSH(parser->base.arena, parser->ahead, rest);
    }
    parser->brackets.count--;
    return HLSL_TEMPLATE_CLOSE;
}

static bool takes_parentheses(int terminal)
{
    return terminal == HLSL_SIZEOF || terminal == HLSL_IF || terminal == HLSL_WHILE;
}

static int open_bracket(HlslParser *parser, int terminal)
{
    VEC_PUSH(parser->base.arena, parser->brackets, (uint8_t)terminal);
    return terminal;
}

static int punctuator_terminal(HlslParser *parser, Token *token, bool expects_template)
{
    bool follows_name = parser->previous == HLSL_NAME || parser->previous == HLSL_TEMPLATE_CLOSE;
    switch (token->kind) {
    case TOKEN_LEFT_PAREN: {
        bool is_cast = !follows_name && !takes_parentheses(parser->previous) && is_cast_ahead(parser);
        return open_bracket(parser, is_cast ? HLSL_CAST_OPEN : HLSL_LEFT_PAREN);
    }
    case TOKEN_LEFT_BRACKET:
    case TOKEN_LEFT_BRACE:
        return open_bracket(parser, TERMINALS[token->kind]);
    case TOKEN_RIGHT_PAREN:
    case TOKEN_RIGHT_BRACKET:
    case TOKEN_RIGHT_BRACE:
        parser->brackets.count -= parser->brackets.count > 0;
        break;
    case TOKEN_SEMICOLON:
        /* Only a syntax error leaves these open. */
        while (parser->brackets.count && VEC_LAST(parser->brackets) == HLSL_TEMPLATE_OPEN)
            parser->brackets.count--;
        break;
    case TOKEN_LESS:
        return expects_template ? open_bracket(parser, HLSL_TEMPLATE_OPEN) : HLSL_LESS;
    case TOKEN_GREATER:
    case TOKEN_SHIFT_RIGHT:
    case TOKEN_GREATER_EQUAL:
        if (parser->brackets.count && VEC_LAST(parser->brackets) == HLSL_TEMPLATE_OPEN)
            return close_template(parser, token);
        break;
    case TOKEN_SCOPE:
        return follows_name ? HLSL_SCOPE : HLSL_GLOBAL_SCOPE;
    default:
        break;
    }
    return TERMINALS[token->kind];
}

/* C++ needs these words to read a template; sprig finds out what names mean when it instantiates one. */
static bool is_disambiguator(HlslParser *parser, const Name *name)
{
    if (name->keyword == HLSL_TYPENAME)
        return is_ahead(parser, 1, TOKEN_SCOPE) || is_ahead(parser, 1, TOKEN_LESS);
    if (name->keyword == HLSL_ENUM) /* as in `enum Colour c` */
        return is_ahead(parser, 0, TOKEN_NAME) && peek(parser, 0)->name->keyword != HLSL_STRUCT &&
               is_ahead(parser, 1, TOKEN_NAME);
    return name->keyword == HLSL_TEMPLATE && (parser->previous == HLSL_DOT || parser->previous == HLSL_SCOPE);
}

int hlsl_next_terminal(HlslParser *parser)
{
    Token *token = &parser->base.token;
    bool is_qualifier = false;
    parser->matrix_order = token->flags;
    bool follows_template = false;
    for (;;) {
        is_qualifier = is_qualifier_ahead(parser, 0);
        *token = take(parser);
        if (token->kind == TOKEN_NAME && is_disambiguator(parser, token->name))
            follows_template = token->name->keyword == HLSL_TEMPLATE;
        else if (!skip_effect_syntax(parser, token))
            break;
    }
    bool expects_template = parser->expects_template;
    parser->expects_template = follows_template;
    return parser->previous = token->kind == TOKEN_NAME
                                  ? name_terminal(parser, token, is_qualifier)
                                  : punctuator_terminal(parser, token, expects_template);
}

void hlsl_report_syntax_error(HlslParser *parser, bool (*accepts)(void *state, int terminal), void *state)
{
    static const Expectation EXPECTATIONS[] = {
        { HLSL_NUMBER, "an expression" },
        { HLSL_SEMICOLON, "';'" },
        { HLSL_RIGHT_PAREN, "')'" },
        { HLSL_RIGHT_BRACKET, "']'" },
        { HLSL_TEMPLATE_CLOSE, "'>'" },
        { HLSL_RIGHT_BRACE, "'}'" },
        { HLSL_COMMA, "','" },
        { HLSL_LEFT_BRACE, "'{'" },
        { HLSL_NAME, "a name" },
        { HLSL_LEFT_PAREN, "'('" },
        { HLSL_COLON, "':'" },
        { HLSL_WHILE, "'while'" },
    };
    /* An expression includes the names and parentheses that it may start with. */
    size_t count = accepts(state, HLSL_NUMBER) ? 6 : COUNT_OF(EXPECTATIONS);
    parser_report_unexpected(&parser->base, EXPECTATIONS, count, accepts, state);
}
