/* expand.c: macro calls, by C's rules.
 *
 * A call is replaced by a list of tokens, which is pushed as a context and read before whatever follows
 * the call; that is rescanning. While its context is on the stack a macro does not expand, and its name,
 * if met then, is marked so that it never will. Only the expansion of an argument recurses.
 */
#include "frontend/preprocessor/state.h"

typedef struct Call {
    Macro *macro;
    Token name;
    TokenList *written;      /* the tokens of all arguments */
    uint32_t first_argument; /* in `pp->arguments` */
    SourcePosition shift;    /* from a position in the body to one in this expansion */
} Call;

typedef struct TokenRange {
    const Token *tokens;
    uint32_t count;
} TokenRange;

Preprocessor *preprocessor_new(const FrontendOptions *options, const PreprocessorHooks *hooks,
                               NameTable *names, Diagnostics *diags)
{
    Preprocessor *pp = ARENA_NEW(names->arena, Preprocessor);
    *pp = (Preprocessor){
        .arena = names->arena, .names = names, .diags = diags, .options = options, .hooks = *hooks
    };
    pp_define_options(pp);
    pp_open_main_file(pp);
    return pp;
}

TokenList *pp_borrow_list(Preprocessor *pp)
{
    TokenList *list = pp->spare_lists;
    if (!list)
        return ARENA_NEW(pp->arena, TokenList);
    pp->spare_lists = list->next_spare;
    list->tokens.count = 0;
    return list;
}

void pp_return_list(Preprocessor *pp, TokenList *list)
{
    list->next_spare = pp->spare_lists;
    pp->spare_lists = list;
}

static _Noreturn void refuse_expansion(Preprocessor *pp, SourcePosition position)
{
    diag_fatal(pp->diags, position, "macro expansion is too large (the limit is %d tokens)",
               EXPANSION_WORK_LIMIT);
}

static void count_work(Preprocessor *pp, uint32_t amount, SourcePosition position)
{
    pp->expansion_work += amount;
    if (pp->expansion_work > EXPANSION_WORK_LIMIT)
        refuse_expansion(pp, position);
}

void pp_enter_nesting(Preprocessor *pp, SourcePosition position)
{
    if (++pp->nesting > PREPROCESSOR_NESTING_LIMIT)
        diag_fatal(pp->diags, position, "this is nested more than %d deep", PREPROCESSOR_NESTING_LIMIT);
}

/* Contexts */

static void pop_context(Preprocessor *pp)
{
    Context *context = &VEC_POP(pp->contexts);
    if (context->macro) {
        context->macro->is_expanding = false;
        pp_return_list(pp, context->list);
    }
}

/* The context that the next token comes from, or null for the file. */
static inline Context *current_context(Preprocessor *pp)
{
    while (pp->contexts.count) {
        Context *context = &VEC_LAST(pp->contexts);
        if (context->next != context->end || !context->macro)
            return context;
        pop_context(pp);
    }
    return NULL;
}

/* Obeys the directives before the token. */
static inline void read_from_files(Preprocessor *pp, Token *token)
{
    for (;;) {
        scanner_read(&pp->scanner, token);
        if (token->kind == TOKEN_HASH && token->flags & TOKEN_STARTS_LINE)
            pp_obey_directive(pp, token->position);
        else if (token->kind != TOKEN_END || !pp_close_file(pp))
            return;
    }
}

static ALWAYS_INLINE void read_unexpanded(Preprocessor *pp, Token *token)
{
    Context *context = current_context(pp);
    if (!context) {
        read_from_files(pp, token);
    } else if (context->next == context->end) {
        *token = (Token){ .kind = TOKEN_END, .position = context->end_position, .text = "" };
    } else {
        *token = *context->next++;
        if (token->kind == TOKEN_NAME && token->name->macro && token->name->macro->is_expanding)
            token->flags |= TOKEN_NEVER_EXPANDS;
    }
}

Token pp_next_unexpanded(Preprocessor *pp)
{
    Token token;
    read_unexpanded(pp, &token);
    return token;
}

static bool parenthesis_follows(Preprocessor *pp)
{
    const Context *context = current_context(pp);
    if (context)
        return context->next != context->end && context->next->kind == TOKEN_LEFT_PAREN;
    Scanner ahead = pp->scanner;
    return scanner_next(&ahead).kind == TOKEN_LEFT_PAREN;
}

void pp_begin_range(Preprocessor *pp, const Token *tokens, uint32_t count, SourcePosition end_position)
{
    VEC_PUSH(pp->arena, pp->contexts,
             (Context){ .next = tokens, .end = tokens + count, .end_position = end_position });
}

void pp_end_range(Preprocessor *pp)
{
    while (VEC_LAST(pp->contexts).macro)
        pop_context(pp);
    pop_context(pp);
}

TokenList *pp_expand_range(Preprocessor *pp, const Token *tokens, uint32_t count, SourcePosition end_position)
{
    TokenList *list = pp_borrow_list(pp);
    pp_enter_nesting(pp, end_position);
    pp_begin_range(pp, tokens, count, end_position);
    do {
        Token token = preprocessor_next(pp);
        VEC_PUSH(pp->arena, list->tokens, token);
    } while (VEC_LAST(list->tokens).kind != TOKEN_END);
    list->tokens.count--;
    pp_end_range(pp);
    pp->nesting--;
    return list;
}

/* Arguments */

static bool check_argument_count(Preprocessor *pp, const Call *call)
{
    const Macro *macro = call->macro;
    uint32_t wanted = macro->parameters.count;
    uint32_t given = pp->arguments.count - call->first_argument;
    uint32_t end = call->written->tokens.count;
    if (macro->is_variadic && given + 1 == wanted) {
        VEC_PUSH(pp->arena, pp->arguments, (Argument){ end, end });
        return true;
    }
    if (given == wanted || (wanted == 0 && given == 1 && end == 0))
        return true;
    diag_error(pp->diags, call->name.position, "the macro '%s' takes %u argument%s, but is given %u",
               macro->name->text, wanted, wanted == 1 ? "" : "s", given);
    diag_note(pp->diags, macro->position, "it is defined here");
    return false;
}

/* Reads from the opening parenthesis to the closing one. False after an error. */
static bool collect_arguments(Preprocessor *pp, Call *call)
{
    const Macro *macro = call->macro;
    TokenList *written = call->written = pp_borrow_list(pp);
    VEC_RESERVE(pp->arena, written->tokens, 1);
    pp_next_unexpanded(pp);
    for (uint32_t depth = 0, start = 0;;) {
        Token token = pp_next_unexpanded(pp);
        if (token.kind == TOKEN_END)
            diag_fatal(pp->diags, call->name.position, "this call of the macro '%s' has no closing ')'",
                       macro->name->text);
        count_work(pp, 1, call->name.position);
        bool takes_the_rest =
            macro->is_variadic && pp->arguments.count - call->first_argument + 1 == macro->parameters.count;
        if (depth == 0 &&
            (token.kind == TOKEN_RIGHT_PAREN || (token.kind == TOKEN_COMMA && !takes_the_rest))) {
            VEC_PUSH(pp->arena, pp->arguments, (Argument){ start, written->tokens.count });
            start = written->tokens.count;
            if (token.kind == TOKEN_RIGHT_PAREN)
                return check_argument_count(pp, call);
        } else {
            depth += token.kind == TOKEN_LEFT_PAREN;
            depth -= token.kind == TOKEN_RIGHT_PAREN;
            VEC_PUSH(pp->arena, written->tokens, token);
        }
    }
}

static TokenRange written_argument(const Preprocessor *pp, const Call *call, uint32_t index)
{
    const Argument *argument = &pp->arguments.items[call->first_argument + index];
    return (TokenRange){ call->written->tokens.items + argument->start, argument->end - argument->start };
}

static TokenRange expanded_argument(Preprocessor *pp, const Call *call, uint32_t index)
{
    TokenList *list = pp->arguments.items[call->first_argument + index].expanded;
    if (!list) {
        TokenRange written = written_argument(pp, call, index);
        list = pp_expand_range(pp, written.tokens, written.count, call->name.position);
        pp->arguments.items[call->first_argument + index].expanded = list;
    }
    return (TokenRange){ list->tokens.items, list->tokens.count };
}

static void release_arguments(Preprocessor *pp, const Call *call)
{
    while (pp->arguments.count > call->first_argument) {
        TokenList *expanded = VEC_POP(pp->arguments).expanded;
        if (expanded)
            pp_return_list(pp, expanded);
    }
    if (call->written)
        pp_return_list(pp, call->written);
}

/* The operators # and ## */

static void spell(Text *text, TokenRange range, bool escapes_quoted)
{
    for (const Token *token = range.tokens; token < range.tokens + range.count; token++) {
        if (token != range.tokens && token->flags & TOKEN_AFTER_SPACE)
            text_add_char(text, ' ');
        bool escapes = escapes_quoted && (token->kind == TOKEN_STRING || token->kind == TOKEN_CHARACTER);
        for (const char *byte = token_text(token); byte < token_text(token) + token->length; byte++) {
            if (escapes && (*byte == '"' || *byte == '\\'))
                text_add_char(text, '\\');
            text_add_char(text, *byte);
        }
        if (text->bytes.count > TOKEN_LENGTH_LIMIT)
            return; /* no use is served by more */
    }
}

char *pp_spell(Preprocessor *pp, const Token *tokens, uint32_t count)
{
    Text text = { .arena = pp->arena };
    spell(&text, (TokenRange){ tokens, count }, false);
    return text_string(&text);
}

/* Gives `token` this spelling. False if it is not one token. */
static bool respell(Preprocessor *pp, Token *token, Text *spelling)
{
    uint32_t length = spelling->bytes.count;
    if (length > TOKEN_LENGTH_LIMIT)
        diag_fatal(pp->diags, token->position, "this token is longer than %d bytes", TOKEN_LENGTH_LIMIT);
    count_work(pp, 1 + length / sizeof(Token), token->position);
    const char *text = text_string(spelling);
    const char *end = text;
    TokenKind kind = scanner_match(&end);
    if (end != text + length)
        return false;
    token->kind = (uint8_t)kind;
    token->length = (uint16_t)length;
    token->flags &= TOKEN_AFTER_SPACE;
    if (kind == TOKEN_NAME)
        token->name = name_intern(pp->names, text, length);
    else
        token->text = text;
    return true;
}

static void stringize(Preprocessor *pp, Token *result, TokenRange argument)
{
    Text text = { .arena = pp->arena };
    text_add_char(&text, '"');
    spell(&text, argument, true);
    text_add_char(&text, '"');
    if (!respell(pp, result, &text))
        diag_error(pp->diags, result->position, "'#' does not make a string of this argument");
}

/* False if they stay two tokens. */
static bool paste(Preprocessor *pp, Token *left, const Token *right)
{
    Text text = { .arena = pp->arena };
    text_append(&text, token_text(left), left->length);
    text_append(&text, token_text(right), right->length);
    if (respell(pp, left, &text))
        return true;
    /* HLSL that was written for FXC pastes such things as `a.##b`, and means nothing by it. */
    if (pp_is_glsl(pp))
        diag_error(pp->diags, left->position, "'##' makes '%s', which is not one token", text_string(&text));
    return false;
}

/* Substitution */

/* What stands for one token of the body. `single` is room for a result of one token. */
static TokenRange replacement(Preprocessor *pp, const Call *call, const BodyToken *body, Token *single)
{
    *single = body->token;
    single->position += call->shift;
    if (body->is_stringized)
        stringize(pp, single, written_argument(pp, call, body->parameter - 1U));
    if (body->is_stringized || !body->parameter)
        return (TokenRange){ single, 1 };
    bool is_operand = body->is_pasted || (body != &VEC_LAST(call->macro->body) && body[1].is_pasted);
    return is_operand ? written_argument(pp, call, body->parameter - 1U)
                      : expanded_argument(pp, call, body->parameter - 1U);
}

/* In `, ## __VA_ARGS__` nothing is pasted, and the comma goes if there are no arguments. */
static bool is_optional_comma(const Macro *macro, const BodyToken *body)
{
    return macro->is_variadic && body->parameter == macro->parameters.count &&
           body[-1].token.kind == TOKEN_COMMA;
}

static TokenList *substitute(Preprocessor *pp, const Call *call)
{
    TokenList *list = pp_borrow_list(pp);
    uint32_t operand_start = 0; /* of the left operand of a `##`, which may have no tokens */
    VEC_FOR_EACH (const BodyToken, body, call->macro->body) {
        Token single;
        TokenRange range = replacement(pp, call, body, &single);
        uint32_t start = list->tokens.count;
        uint32_t pasted = 0;
        if (!body->is_pasted)
            operand_start = start;
        else if (is_optional_comma(call->macro, body))
            list->tokens.count -= range.count == 0;
        else if (start > operand_start && range.count)
            pasted = paste(pp, &VEC_LAST(list->tokens), range.tokens);

        count_work(pp, MAX(range.count, 1), call->name.position);
        for (uint32_t i = pasted; i < range.count; i++)
            VEC_PUSH(pp->arena, list->tokens, range.tokens[i]);
        if (!pasted && range.count) {
            Token *first = &list->tokens.items[start];
            uint8_t spacing = start ? body->token.flags : call->name.flags;
            first->flags = (first->flags & TOKEN_NEVER_EXPANDS) | (spacing & TOKEN_AFTER_SPACE);
        }
    }
    return list;
}

static void push_expansion(Preprocessor *pp, Call *call)
{
    Macro *macro = call->macro;
    const Token *last = &VEC_LAST(macro->body).token;
    SourcePosition body = macro->body.items[0].token.position;
    count_work(pp, 1, call->name.position);
    SourcePosition start = sources_add_expansion(pp->diags->sources, macro->name, body,
                                                 last->position + last->length - body, call->name.position);
    if (!start)
        refuse_expansion(pp, call->name.position);
    call->shift = start - body;

    TokenList *list = substitute(pp, call);
    const Token *tokens = list->tokens.items;
    macro->is_expanding = true;
    VEC_PUSH(pp->arena, pp->contexts,
             (Context){ tokens, tokens ? tokens + list->tokens.count : NULL, macro, list });
}

/* False if the name is not a call. */
static NEVER_INLINE bool expand(Preprocessor *pp, Token name)
{
    Call call = { .macro = name.name->macro, .name = name, .first_argument = pp->arguments.count };
    if (call.macro->is_function_like && !parenthesis_follows(pp))
        return false;
    if ((!call.macro->is_function_like || collect_arguments(pp, &call)) && call.macro->body.count)
        push_expansion(pp, &call);
    release_arguments(pp, &call);
    return true;
}

Token preprocessor_next(Preprocessor *preprocessor)
{
    for (;;) {
        Token token;
        read_unexpanded(preprocessor, &token);
        if (token.kind != TOKEN_NAME)
            return token;
        if (!token.name->macro) {
            char first = token.name->text[0];
            if (first == '_' || first == 'G' || first == 'V')
                pp_replace_predefined(preprocessor, &token);
            return token;
        }
        if (token.flags & TOKEN_NEVER_EXPANDS || !expand(preprocessor, token))
            return token;
    }
}
