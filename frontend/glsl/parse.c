/* parse.c: GLSL's driver. It feeds the parser, which hands each declaration to the checker. */
#include "frontend/glsl/declarations/declarations.h"
#include "frontend/glsl/grammar.h"
#include "frontend/glsl/interface/interface.h"
#include "frontend/glsl/types/types.h"
#include "frontend/outline.h"

typedef struct GlslParser {
    Parser base;
    Glsl *glsl;
    ArenaMark syntax_start;
    /* A declaration is reduced only once the token after it has been read. */
    ExtensionSet enabled_before_token;
    /* The last name that would have been a keyword with another version or extension. */
    const Keyword *dormant_keyword;
    Token dormant_token;
    uint32_t tokens_since_dormant;
} GlslParser;

void glsl_accept_declaration(Parser *parser, const Declaration *declaration)
{
    GlslParser *own = (GlslParser *)parser;
    Glsl *glsl = own->glsl;
    const FrontendOptions *options = glsl->checker.unit->options;
    /* After a syntax error something is missing, and checking would only report that again. */
    if (declaration && !parser->has_failed) {
        if (options->tree)
            outline_declaration(options->tree, declaration);
        glsl->enabled = own->enabled_before_token;
        glsl_update_storage_only_scalars(glsl);
        glsl_check_declaration(&glsl->checker, declaration);
    }
    glsl->enabled = glsl->enabled_next;
    arena_roll_back(parser->arena, own->syntax_start);
}

void glsl_report_syntax_error(Parser *parser, bool (*accepts)(void *state, int terminal), void *state)
{
    static const Expectation EXPECTATIONS[] = {
        { GLSL_SEMICOLON, "';'" },
        { GLSL_RIGHT_PAREN, "')'" },
        { GLSL_RIGHT_BRACKET, "']'" },
        { GLSL_RIGHT_BRACE, "'}'" },
        { GLSL_COLON, "':'" },
        { GLSL_COMMA, "','" },
        { GLSL_LITERAL, "an expression", true },
        { GLSL_NAME, "a name" },
        { GLSL_LEFT_BRACE, "'{'" },
        { GLSL_LEFT_PAREN, "'('" },
        { GLSL_WHILE, "'while'" },
        { GLSL_LESS, "'<'" },
    };
    enum { REACH_OF_A_KEYWORD = 12 };
    GlslParser *own = (GlslParser *)parser;
    Token token = parser->token;
    const Keyword *keyword = token.kind == TOKEN_NAME ? glsl_keyword(token.name) : NULL;
    if (keyword && keyword->kind == KEYWORD_RESERVED)
        diag_error(parser->diags, token.position, "'%s' is a reserved word", keyword->name);
    else if (own->dormant_keyword && own->tokens_since_dormant < REACH_OF_A_KEYWORD &&
             own->dormant_keyword->terminal != GLSL_INSTRUCTION)
        glsl_report_dormant_keyword(own->glsl, own->dormant_keyword, own->dormant_token.position);
    else
        parser_report_unexpected(parser, EXPECTATIONS, COUNT_OF(EXPECTATIONS), accepts, state);
    parser->has_failed = true;
}

/* An extension gives these two reserved words a meaning. */
static bool is_attribute(const Glsl *glsl, const Name *name)
{
    return glsl_has(glsl, EXT_function_control_attributes) &&
           (name_is(name, "inline") || name_is(name, "noinline"));
}

static int terminal_of(GlslParser *parser, Token token)
{
    static const uint8_t TERMINALS[TOKEN_KIND_COUNT] = { [TOKEN_NAME] = GLSL_NAME,
                                                         [TOKEN_NUMBER] = GLSL_LITERAL,
                                                         [TOKEN_STRING] = GLSL_LITERAL,
                                                         [TOKEN_CHARACTER] = GLSL_STRAY,
                                                         [TOKEN_STRAY] = GLSL_STRAY,
#define X(name, spelling) [TOKEN_##name] = GLSL_##name,
                                                         PUNCTUATORS(X)
#undef X
    };
    const Keyword *keyword = token.kind == TOKEN_NAME ? glsl_keyword(token.name) : NULL;
    parser->tokens_since_dormant++;
    if (token.kind == TOKEN_SEMICOLON)
        parser->dormant_keyword = NULL;
    if (!keyword || is_attribute(parser->glsl, token.name))
        return TERMINALS[token.kind];
    if (!glsl_has_feature(parser->glsl, keyword->availability)) {
        parser->dormant_keyword = keyword;
        parser->dormant_token = token;
        parser->tokens_since_dormant = 0;
        return GLSL_NAME;
    }
    if (keyword->terminal == GLSL_INSTRUCTION)
        glsl_require(parser->glsl, keyword->availability, keyword->name, token.position);
    return keyword->terminal;
}

static Preprocessor *start(Glsl *glsl, Unit *unit)
{
    checker_init(&glsl->checker, unit, &GLSL_RULES);
    unit->types.spell = glsl_spell_type;
    unit->has_storage_buffer_class = unit->module->target.spirv_version >= SPIRV_VERSION(1, 3);
    glsl->interface = ARENA_NEW(unit->arena, Interface);
    glsl->version = unit->options->forced_version;
    glsl->is_es = unit->options->forced_es;
    PreprocessorHooks hooks = glsl_hooks(glsl);
    return preprocessor_new(unit->options, arena_copy(unit->arena, &hooks, sizeof hooks), &unit->names,
                            unit->diags);
}

void glsl_check(Unit *unit)
{
    Arena *syntax = arena_child(unit->arena); /* holds one declaration at a time */
    Glsl glsl = { 0 };
    Preprocessor *preprocessor = start(&glsl, unit);
    GlslParser parser = { .base = { .arena = syntax, .diags = unit->diags }, .glsl = &glsl };
    void *state = arena_allocate_uninitialized(syntax, glsl_grammar_size());
    glsl_grammarInit(state, &parser.base);
    parser.syntax_start = arena_mark(syntax);
    Token token;
    do {
        parser.enabled_before_token = glsl.enabled;
        token = parser.base.token = preprocessor_next(preprocessor);
        if (!glsl.has_begun)
            glsl_begin(&glsl, token.position);
        if (unit->options->tokens)
            outline_token(unit->options->tokens, token);
        glsl_grammar(state, terminal_of(&parser, token), token);
    } while (token.kind != TOKEN_END);
    if (!parser.base.has_failed)
        glsl_finish(&glsl, token.position);
}

void glsl_preprocess(Unit *unit, Text *output)
{
    Glsl glsl = { 0 };
    preprocessor_print(start(&glsl, unit), output);
}
