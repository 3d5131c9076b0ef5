/* parse.c: GLSL's driver. It feeds the parser, which hands each declaration to the checker. */
#include "frontend/glsl/grammar.h"
#include "frontend/glsl/rules.h"
#include "frontend/outline.h"

typedef struct GlslParser {
    Parser base;
    Glsl *glsl;
    ArenaMark syntax_start;
    ExtensionSet
        enabled_before_token; /* a declaration is reduced only once the token after it has been read */
    /* The last name that would have been a keyword with another version or extension. */
    const Keyword *dormant_keyword;
    Token dormant_token;
    uint32_t tokens_since_dormant;
} GlslParser;

static void declare_built_in(Checker *checker, Name *name)
{
    Glsl *glsl = glsl_of(checker);
    if (strncmp(name->text, "gl_", 3) != 0)
        glsl_declare_built_in_type(glsl, name);
    else if (!glsl_declare_built_in_variable(glsl, name))
        glsl_declare_built_in_constant(glsl, name);
}

static void suggest_built_in(Checker *checker, Suggestion *suggestion)
{

    glsl_suggest_type(suggestion);
    glsl_suggest_variable(glsl_of(checker), suggestion);
    glsl_suggest_built_in(suggestion);
}

static void vet_statement(Checker *checker, const Stmt *syntax)
{
    if (syntax->attributes)
        glsl_require_extension(glsl_of(checker), EXT_control_flow_attributes, "[[...]]", syntax->position);
    if (syntax->kind == STMT_SWITCH && syntax->body && syntax->body->kind != STMT_CASE)
        diag_error(checker->diags, syntax->body->position, "a switch must start with a label");
    if (syntax->kind == STMT_LOOP && syntax->value && syntax->value->kind == EXPR_DEFINITION) {
        const Declarator *declarator = syntax->value->declaration->declarators;
        if (declarator->next || !declarator->initializer)
            diag_error(checker->diags, declarator->position,
                       "a condition declares one variable, with its value");
    }
    if (syntax->kind == STMT_RETURN && syntax->value && checker->context.function->result->kind == TYPE_VOID)
        diag_error(checker->diags, syntax->position, "a void function cannot return a value");
}

static Expr *vet_value(Checker *checker, Expr *value)
{
    if (value->type->sizing != ARRAY_SIZED || value->type->contents & TYPE_HOLDS_RUNTIME_ARRAY)
        return glsl_readable(glsl_of(checker), value);
    glsl_allow_reading(value);
    return value;
}

static const char *why_read_only(Checker *checker, const Variable *variable)
{
    Stage stage = checker->unit->stage;
    if (variable->storage == SpvStorageClassInput)
        return "it is an input";
    if (variable->storage == SpvStorageClassHitAttributeKHR && stage != STAGE_INTERSECTION)
        return "only an intersection shader writes hit attributes";
    if (variable->storage == SpvStorageClassTaskPayloadWorkgroupEXT && stage != STAGE_TASK)
        return "only a task shader writes the payload";
    return variable->storage == SpvStorageClassShaderRecordBufferKHR ? "a shader record is read-only" : NULL;
}

static const LanguageRules RULES = {
    .declare_built_in = declare_built_in,
    .suggest_built_in = suggest_built_in,
    .check_expression = glsl_check_expression,
    .check_declaration = glsl_check_declaration,
    .vet_statement = vet_statement,
    .vet_value = vet_value,
    .unary = glsl_unary,
    .binary = glsl_binary,
    .conditional = glsl_conditional,
    .index = glsl_index,
    .assign = glsl_assign,
    .why_read_only = why_read_only,
    .conversion_cost = glsl_conversion_cost,
    .convert = make_conversion,
    .has_one_scope_per_loop = true,
};

void glsl_accept_declaration(Parser *parser, const Declaration *declaration)
{
    Glsl *glsl = ((GlslParser *)parser)->glsl;
    const FrontendOptions *options = glsl->checker.unit->options;
    /* After a syntax error something is missing, and checking would only report that again. */
    if (declaration && !parser->has_failed) {
        if (options->tree)
            outline_declaration(options->tree, declaration);
        glsl->enabled = ((GlslParser *)parser)->enabled_before_token;
        glsl_update_storage_only_scalars(glsl);
        glsl_check_declaration(&glsl->checker, declaration);
    }
    glsl->enabled = glsl->enabled_next;
    arena_roll_back(parser->arena, ((GlslParser *)parser)->syntax_start);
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
        glsl_require(own->glsl, own->dormant_keyword->availability, own->dormant_keyword->name,
                     own->dormant_token.position);
    else
        parser_report_unexpected(parser, EXPECTATIONS, COUNT_OF(EXPECTATIONS), accepts, state);
    parser->has_failed = true;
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
    bool is_attribute = keyword && keyword->kind == KEYWORD_RESERVED && strstr(keyword->name, "inline") &&
                        glsl_has(parser->glsl, EXT_function_control_attributes);
    if (!keyword || is_attribute)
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
    checker_init(&glsl->checker, unit, &RULES);
    unit->types.spell = glsl_spell_type;
    unit->has_storage_buffer_class = unit->module->target.spirv_version >= SPIRV_VERSION(1, 3);
    glsl->interface = ARENA_NEW(unit->arena, Interface);
    glsl->version = unit->options->forced_version;
    glsl->is_es = unit->options->forced_es;
    PreprocessorHooks hooks = glsl_hooks(glsl);
    return preprocessor_new(unit->options, arena_copy(unit->arena, &hooks, sizeof hooks), &unit->names,
                            unit->diags);
}

static void find_entry_point(Glsl *glsl, SourcePosition end)
{
    Unit *unit = glsl->checker.unit;
    const Symbol *symbol = name_of(&unit->names, "main")->symbol;
    if (symbol && symbol->kind == SYMBOL_FUNCTION && symbol->function && symbol->function->body)
        unit->entry = symbol->function;
    else if (!unit->diags->error_count)
        GLSL_ERROR(glsl, end, "the shader does not define 'void main()'");
    unit->entry_name = unit->options->entry_point ? unit->options->entry_point : "main";
}

static void finish(Glsl *glsl, SourcePosition end)
{
    Unit *unit = glsl->checker.unit;
    find_entry_point(glsl, end);
    check_call_graph(&glsl->checker);
    if (unit->diags->error_count)
        return;

    glsl_finish_globals(glsl);
    glsl_finish_stage(glsl);
    glsl_finish_outputs(glsl);
    glsl_assign_locations(glsl);
    glsl_assign_bindings(glsl);
    if (glsl->uses_vulkan_memory_model && unit->module->target.spirv_version < SPIRV_VERSION(1, 3))
        GLSL_ERROR(
            glsl, unit->entry->position,
            "this shader uses the Vulkan memory model, which needs SPIR-V 1.3: give --target-env=vulkan1.1");
    unit->language_version = glsl->version;
    unit->module->memory_model =
        glsl->uses_vulkan_memory_model ? SpvMemoryModelVulkan : SpvMemoryModelGLSL450;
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
        finish(&glsl, token.position);
}

void glsl_preprocess(Unit *unit, Text *output)
{
    Glsl glsl = { 0 };
    preprocessor_print(start(&glsl, unit), output);
}
