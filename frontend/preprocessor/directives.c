/* directives.c: reading a directive's line and choosing its handler; #line, #error and the language's own. */
#include "frontend/preprocessor/state.h"

Token pp_next_on_line(Preprocessor *pp)
{
    pp->scanner.is_in_directive = true;
    Token token = scanner_next(&pp->scanner);
    pp->scanner.is_in_directive = false;
    return token;
}

TokenList *pp_read_line(Preprocessor *pp, DirectiveLine *line)
{
    TokenList *list = pp_borrow_list(pp);
    do {
        Token token = pp_next_on_line(pp);
        VEC_PUSH(pp->arena, list->tokens, token);
    } while (VEC_LAST(list->tokens).kind != TOKEN_END);
    line->tokens = list->tokens.items;
    line->count = list->tokens.count - 1;
    return list;
}

Name *pp_expect_name(Preprocessor *pp, const DirectiveLine *line)
{
    if (line->tokens[0].kind == TOKEN_NAME)
        return line->tokens[0].name;
    diag_error(pp->diags, line->tokens[0].position, "expected a macro name after #%s", line->name.name->text);
    return NULL;
}

void pp_expect_end(Preprocessor *pp, const DirectiveLine *line, const Token *token)
{
    if (token->kind != TOKEN_END)
        (pp_is_glsl(pp) ? diag_error : diag_warning)(pp->diags, token->position,
                                                     "unexpected '%.*s' at the end of #%s", token->length,
                                                     token_text(token), line->name.name->text);
}

uint32_t pp_line_directive_offset(Preprocessor *pp)
{
    /* Before GLSL 3.30, the directive numbered its own line. */
    int version = pp_predefined_value(pp, "__VERSION__");
    return version >= 0 && version < 330 && pp_predefined_value(pp, "GL_ES") < 0;
}

static const char *unquote_path(Preprocessor *pp, const Token *string)
{
    Text path = { .arena = pp->arena };
    const char *end = string->text + string->length - 1;
    for (const char *next = string->text + 1; next < end; next++) {
        next += next[0] == '\\' && (next[1] == '\\' || next[1] == '"');
        text_add_char(&path, *next);
    }
    return text_string(&path);
}

static bool evaluate_line_operand(Preprocessor *pp, Token *next, uint32_t *result)
{
    SourcePosition position = next->position;
    int64_t value = 0;
    if (!pp_evaluate(pp, next, &value))
        return false;
    if (value < 0 || value > INT32_MAX) {
        diag_error(pp->diags, position, "the numbers of #line must be from 0 to %d", INT32_MAX);
        return false;
    }
    *result = (uint32_t)value;
    return true;
}

/* `#line N`, C's `#line N "path"` and GLSL's `#line N STRING_NUMBER`. */
static void obey_line(Preprocessor *pp, const DirectiveLine *line)
{
    SourcePosition end = line->tokens[line->count].position;
    SourcePlace place = source_place(pp->diags->sources, end);
    pp_begin_range(pp, line->tokens, line->count, end);
    Token next = preprocessor_next(pp);
    bool is_valid = evaluate_line_operand(pp, &next, &place.line);
    if (is_valid && next.kind == TOKEN_STRING) {
        place.path = unquote_path(pp, &next);
        next = preprocessor_next(pp);
    } else if (is_valid && next.kind != TOKEN_END) {
        is_valid = evaluate_line_operand(pp, &next, &place.string_number);
    }
    pp_end_range(pp);
    if (is_valid) {
        pp_expect_end(pp, line, &next);
        sources_mark_line(pp->diags->sources, end, place.line + pp_line_directive_offset(pp), place.path,
                          place.string_number);
    }
}

static void obey_error(Preprocessor *pp, const DirectiveLine *line)
{
    diag_error(pp->diags, line->hash, "#error %s", pp_spell(pp, line->tokens, line->count));
}

static void refuse_directive(Preprocessor *pp, const DirectiveLine *line);

static void obey_warning(Preprocessor *pp, const DirectiveLine *line)
{
    if (pp_is_glsl(pp))
        refuse_directive(pp, line);
    else
        diag_warning(pp->diags, line->hash, "#warning %s", pp_spell(pp, line->tokens, line->count));
}

static void hand_to_language(Preprocessor *pp, const DirectiveLine *line,
                             void (*hook)(void *language, const Directive *directive))
{
    if (!hook) {
        refuse_directive(pp, line);
        return;
    }
    bool is_first = line->hash == pp->files.items[0].first_token;
    hook(pp->hooks.language, &(Directive){ line->hash, line->tokens, line->count, is_first });
    if (pp->printer)
        pp_print_directive(pp, line);
}

static void obey_version(Preprocessor *pp, const DirectiveLine *line)
{
    hand_to_language(pp, line, pp->hooks.version);
}

static void obey_extension(Preprocessor *pp, const DirectiveLine *line)
{
    hand_to_language(pp, line, pp->hooks.extension);
}

static void obey_pragma(Preprocessor *pp, const DirectiveLine *line)
{
    if (line->tokens[0].kind == TOKEN_NAME && name_is(line->tokens[0].name, "once"))
        VEC_LAST(pp->files).known->is_once = true;
    else
        hand_to_language(pp, line, pp->hooks.pragma);
}

static const struct {
    char name[sizeof "extension"];
    void (*obey)(Preprocessor *pp, const DirectiveLine *line);
} DIRECTIVES[] = {
    { "define", pp_define },     { "if", pp_if },
    { "endif", pp_endif },       { "ifdef", pp_if },
    { "ifndef", pp_if },         { "else", pp_else },
    { "elif", pp_else },         { "extension", obey_extension },
    { "include", pp_include },   { "version", obey_version },
    { "undef", pp_undefine },    { "pragma", obey_pragma },
    { "line", obey_line },       { "error", obey_error },
    { "warning", obey_warning },
};

static void refuse_directive(Preprocessor *pp, const DirectiveLine *line)
{
    Suggestion suggestion = { .word = pp_spell(pp, &line->name, 1) };
    for (size_t i = 0; i < COUNT_OF(DIRECTIVES); i++)
        suggestion_consider(&suggestion, DIRECTIVES[i].name);
    const char *hint = suggestion.best ? arena_format(pp->arena, "; did you mean #%s?", suggestion.best) : "";
    diag_error(pp->diags, line->name.position, "%s has no directive #%s%s", pp_is_glsl(pp) ? "GLSL" : "HLSL",
               suggestion.word, hint);
}

void pp_obey_directive(Preprocessor *pp, SourcePosition hash)
{
    DirectiveLine line = { .hash = hash, .name = pp_next_on_line(pp) };
    if (line.name.kind == TOKEN_END)
        return;
    void (*obey)(Preprocessor *, const DirectiveLine *) = refuse_directive;
    for (size_t i = 0; line.name.kind == TOKEN_NAME && i < COUNT_OF(DIRECTIVES); i++) {
        if (line.name.name->text[0] == DIRECTIVES[i].name[0] && name_is(line.name.name, DIRECTIVES[i].name)) {
            obey = DIRECTIVES[i].obey;
            break;
        }
    }
    TokenList *list = pp_read_line(pp, &line);
    obey(pp, &line);
    pp_return_list(pp, list);
}
