/* macros.c: #define and #undef, the macros of the options, and the predefined ones. */
#include "frontend/preprocessor/state.h"

static bool starts_with(const Name *name, const char *prefix)
{
    return strncmp(name->text, prefix, strlen(prefix)) == 0;
}

/* Predefined macros */

static int language_value(Preprocessor *pp, const Name *name)
{
    bool is_reserved = starts_with(name, "GL_") || starts_with(name, "__") || starts_with(name, "VULKAN");
    return is_reserved && pp->hooks.predefined ? pp->hooks.predefined(pp->hooks.language, name) : -1;
}

int pp_predefined_value(Preprocessor *pp, const char *name)
{
    return language_value(pp, name_of(pp->names, name));
}

static bool is_counter(const Preprocessor *pp, const Name *name)
{
    return !pp_is_glsl(pp) && name_is(name, "__COUNTER__");
}

static bool names_place(const Name *name)
{
    return name_is(name, "__LINE__") || name_is(name, "__FILE__");
}

bool pp_is_question(const Preprocessor *pp, const Name *name)
{
    static const char QUESTIONS[][sizeof "__has_attribute"] = { "__has_include", "__has_feature",
                                                                "__has_extension", "__has_builtin",
                                                                "__has_attribute" };
    for (size_t i = 0; !pp_is_glsl(pp) && i < COUNT_OF(QUESTIONS); i++) {
        if (name_is(name, QUESTIONS[i]))
            return true;
    }
    return false;
}

bool pp_is_defined(Preprocessor *pp, const Name *name)
{
    return name->macro || names_place(name) || is_counter(pp, name) || pp_is_question(pp, name) ||
           language_value(pp, name) >= 0;
}

static void become(Token *token, TokenKind kind, const char *text)
{
    token->kind = (uint8_t)kind;
    token->text = text;
    token->length = (uint16_t)MIN(strlen(text), TOKEN_LENGTH_LIMIT);
}

const char *pp_quote_path(Preprocessor *pp, const char *path)
{
    Text text = { .arena = pp->arena };
    text_add_char(&text, '"');
    for (; *path; path++) {
        if (*path == '"' || *path == '\\')
            text_add_char(&text, '\\');
        text_add_char(&text, *path);
    }
    text_add_char(&text, '"');
    return text_string(&text);
}

void pp_replace_predefined(Preprocessor *pp, Token *token)
{
    const Name *name = token->name;
    int64_t value = language_value(pp, name);
    if (names_place(name)) {
        SourcePlace place = source_place(pp->diags->sources, token->position);
        bool is_line = name_is(name, "__LINE__");
        if (!is_line && !pp_is_glsl(pp)) {
            become(token, TOKEN_STRING, pp_quote_path(pp, place.path));
            return;
        }
        value = is_line ? place.line : place.string_number;
    } else if (is_counter(pp, name)) {
        value = pp->counter++;
    }
    if (value >= 0)
        become(token, TOKEN_NUMBER, arena_format(pp->arena, "%u", (uint32_t)value));
}

/* Definitions */

/* The name that the directive is about, or null if it may not be changed. GLSL 4.60, 3.3. */
static Name *expect_macro_name(Preprocessor *pp, const DirectiveLine *line)
{
    Name *name = pp_expect_name(pp, line);
    if (!name)
        return NULL;
    SourcePosition position = line->tokens[0].position;
    if (name_is(name, "defined") || names_place(name) || (pp_is_glsl(pp) && name_is(name, "__VERSION__"))) {
        diag_error(pp->diags, position, "'%s' is built in, and cannot be defined or undefined", name->text);
        return NULL;
    }
    if (pp_is_glsl(pp) && starts_with(name, "GL_") &&
        !(pp->files.count && pp->hooks.allows_reserved_names &&
          pp->hooks.allows_reserved_names(pp->hooks.language))) {
        diag_error(pp->diags, position, "'%s': macro names that start with 'GL_' are reserved", name->text);
        return NULL;
    }
    return name;
}

static uint16_t find_parameter(const Macro *macro, const Token *token)
{
    for (uint32_t i = 0; token->kind == TOKEN_NAME && i < macro->parameters.count; i++) {
        if (macro->parameters.items[i] == token->name)
            return (uint16_t)(i + 1);
    }
    return 0;
}

static const Token *refuse(Preprocessor *pp, const Token *token, const char *message)
{
    diag_error(pp->diags, token->position, "%s", message);
    return NULL;
}

/* From after the opening parenthesis to after the closing one. Null after an error. */
static const Token *read_parameters(Preprocessor *pp, Macro *macro, const Token *next)
{
    if (next->kind == TOKEN_RIGHT_PAREN)
        return next + 1;
    for (;; next++) {
        if (next->kind != TOKEN_NAME && next->kind != TOKEN_ELLIPSIS)
            return refuse(pp, next, "expected the name of a macro parameter");
        if (find_parameter(macro, next))
            return refuse(pp, next, "the macro already has a parameter of this name");
        if (macro->parameters.count == MACRO_PARAMETER_LIMIT)
            return refuse(pp, next, "the macro has too many parameters");
        Name *name = next->kind == TOKEN_NAME ? next++->name : name_of(pp->names, "__VA_ARGS__");
        VEC_PUSH(pp->arena, macro->parameters, name);
        macro->is_variadic = next->kind == TOKEN_ELLIPSIS;
        next += macro->is_variadic;
        if (next->kind == TOKEN_RIGHT_PAREN)
            return next + 1;
        if (next->kind != TOKEN_COMMA || macro->is_variadic)
            return refuse(pp, next, macro->is_variadic ? "expected ')' after '...'" : "expected ',' or ')'");
    }
}

/* Folds each `#` and `##` into the token after it. Null after an error. */
static const Token *read_body(Preprocessor *pp, Macro *macro, const Token *next, const Token *end)
{
    VEC_RESERVE(pp->arena, macro->body, (size_t)(end - next));
    for (; next != end; next++) {
        BodyToken body = { .is_pasted = next->kind == TOKEN_PASTE };
        if (body.is_pasted && (!macro->body.count || next + 1 == end))
            return refuse(pp, next, "'##' needs a token on each side");
        next += body.is_pasted;
        uint8_t spacing = next->flags;
        body.is_stringized = macro->is_function_like && next->kind == TOKEN_HASH;
        next += body.is_stringized;
        body.token = *next;
        body.token.flags = macro->body.count ? spacing : 0;
        body.parameter = find_parameter(macro, next);
        if (body.is_stringized && !body.parameter)
            return refuse(pp, next - 1, "expected a macro parameter after '#'");
        VEC_PUSH(pp->arena, macro->body, body);
    }
    return next;
}

static bool are_same_tokens(const BodyToken *a, const BodyToken *b)
{
    return a->is_pasted == b->is_pasted && a->is_stringized == b->is_stringized &&
           a->token.flags == b->token.flags && a->token.length == b->token.length &&
           memcmp(token_text(&a->token), token_text(&b->token), a->token.length) == 0;
}

static bool are_same_macros(const Macro *a, const Macro *b)
{
    bool are_same = a->is_function_like == b->is_function_like && a->is_variadic == b->is_variadic &&
                    a->parameters.count == b->parameters.count && a->body.count == b->body.count;
    for (uint32_t i = 0; are_same && i < a->parameters.count; i++)
        are_same = a->parameters.items[i] == b->parameters.items[i];
    for (uint32_t i = 0; are_same && i < a->body.count; i++)
        are_same = are_same_tokens(&a->body.items[i], &b->body.items[i]);
    return are_same;
}

void pp_define(Preprocessor *pp, const DirectiveLine *line)
{
    Name *name = expect_macro_name(pp, line);
    if (!name)
        return;
    Macro *macro = ARENA_NEW(pp->arena, Macro);
    const Token *next = line->tokens + 1;
    macro->name = name;
    macro->position = line->tokens[0].position;
    macro->is_function_like = next->kind == TOKEN_LEFT_PAREN && !(next->flags & TOKEN_AFTER_SPACE);
    if (macro->is_function_like)
        next = read_parameters(pp, macro, next + 1);
    if (!next || !read_body(pp, macro, next, line->tokens + line->count))
        return;

    if (name->macro && !are_same_macros(name->macro, macro)) {
        (pp_is_glsl(pp) ? diag_error : diag_warning)(pp->diags, macro->position,
                                                     "the macro '%s' is redefined differently", name->text);
        diag_note(pp->diags, name->macro->position, "it was defined here");
    }
    name->macro = macro;
}

void pp_undefine(Preprocessor *pp, const DirectiveLine *line)
{
    Name *name = expect_macro_name(pp, line);
    if (name) {
        name->macro = NULL;
        pp_expect_end(pp, line, line->tokens + 1);
    }
}

/* Each option is read as a directive. The last to name a macro wins. */
static void define_option(Preprocessor *pp, const MacroOption *option)
{
    char *text = option->value ? arena_format(pp->arena, "#define %s %s", option->name, option->value)
                               : arena_format(pp->arena, "#undef %s", option->name);
    for (char *line_end = text; (line_end = strpbrk(line_end, "\r\n"));)
        *line_end = ' ';
    name_intern(pp->names, option->name, strcspn(option->name, "("))->macro = NULL;

    SourceFile *file = sources_add_unlisted(pp->diags->sources, "<command line>", text, strlen(text));
    SourcePosition start = sources_enter_file(pp->diags->sources, file, 0);
    if (!start)
        diag_fatal(pp->diags, 0, "the macros of the options are too large");
    SplicedText spliced = { .text = file->text, .length = file->length };
    pp->scanner = scanner_new(&spliced, start, pp->names, pp->diags);
    pp_obey_directive(pp, scanner_next(&pp->scanner).position);
    pp->scanner = (Scanner){ 0 };
}

void pp_define_options(Preprocessor *pp)
{
    for (uint32_t i = 0; i < pp->options->macro_count; i++)
        define_option(pp, &pp->options->macros[i]);
}
