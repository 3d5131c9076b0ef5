/* directives.c: what HLSL adds to the preprocessor: its pragmas and predefined macros. */
#include "frontend/hlsl/syntax.h"

static void obey_pragma(void *language, const Directive *directive)
{
    HlslParser *parser = language;
    const Token *tokens = directive->tokens;
    if (!directive->count || tokens[0].kind != TOKEN_NAME || !name_is(tokens[0].name, "pack_matrix"))
        return;
    Name *order = directive->count == 4 && tokens[2].kind == TOKEN_NAME ? tokens[2].name : NULL;
    if (order && (name_is(order, "row_major") || name_is(order, "column_major"))) {
        parser->latest_order = name_is(order, "row_major") ? WORD_ROW_MAJOR : WORD_COLUMN_MAJOR;
    } else {
        diag_warning(parser->base.diags, directive->position,
                     "expected pack_matrix(row_major) or pack_matrix(column_major); this pragma is ignored");
    }
}

static int find_predefined(void *language, const Name *name)
{
    const FrontendOptions *options = ((const HlslParser *)language)->options;
    /* DXC's numbers for the stages. It compiles all those of ray tracing as a library, which is 6. */
    static const uint8_t STAGES[STAGE_COUNT + 1] = { 1, 3, 4, 2, 0, 5, 14, 13, 6, 6, 6, 6, 6, 6, 6 };
    const struct {
        const char *name;
        int value;
    } MACROS[] = {
        { "__spirv__", 1 },
        { "__HLSL_VERSION", options->hlsl.version ? (int)options->hlsl.version : 2021 },
        { "__HLSL_ENABLE_16_BIT", options->hlsl.has_16bit_types ? 1 : -1 },
        { "__SPIRV_MAJOR_VERSION__", (int)(options->target.spirv_version >> 16) },
        { "__SPIRV_MINOR_VERSION__", (int)(options->target.spirv_version >> 8 & 0xFF) },
        { "__SHADER_TARGET_MAJOR", 6 },
        { "__SHADER_TARGET_MINOR", 6 },
        { "__SHADER_TARGET_STAGE", STAGES[options->stage] },
        { "__SHADER_STAGE_PIXEL", STAGES[STAGE_FRAGMENT] },
        { "__SHADER_STAGE_VERTEX", STAGES[STAGE_VERTEX] },
        { "__SHADER_STAGE_GEOMETRY", STAGES[STAGE_GEOMETRY] },
        { "__SHADER_STAGE_HULL", STAGES[STAGE_TESS_CONTROL] },
        { "__SHADER_STAGE_DOMAIN", STAGES[STAGE_TESS_EVALUATION] },
        { "__SHADER_STAGE_COMPUTE", STAGES[STAGE_COMPUTE] },
        { "__SHADER_STAGE_LIBRARY", STAGES[STAGE_UNKNOWN] },
        { "__SHADER_STAGE_MESH", STAGES[STAGE_MESH] },
        { "__SHADER_STAGE_AMPLIFICATION", STAGES[STAGE_TASK] },
    };
    for (size_t i = 0; i < COUNT_OF(MACROS); i++) {
        if (name_is(name, MACROS[i].name))
            return MACROS[i].value;
    }
    return -1;
}

void hlsl_parser_init(HlslParser *parser, const FrontendOptions *options, NameTable *names,
                      Diagnostics *diags)
{
    *parser =
        (HlslParser){ .base = { .arena = names->arena, .diags = diags }, .options = options, .names = names };
    PreprocessorHooks hooks = { .language = parser, .pragma = obey_pragma, .predefined = find_predefined };
    parser->preprocessor = preprocessor_new(options, &hooks, names, diags);
}

/* The operator _Pragma("..."), with which a macro can hold a pragma. Only that of `obey_pragma` matters. */
void hlsl_obey_pragma_operator(HlslParser *parser, SourcePosition position)
{
    Token open = preprocessor_next(parser->preprocessor), text = preprocessor_next(parser->preprocessor);
    if (open.kind != TOKEN_LEFT_PAREN || text.kind != TOKEN_STRING ||
        preprocessor_next(parser->preprocessor).kind != TOKEN_RIGHT_PAREN)
        diag_fatal(parser->base.diags, position, "'_Pragma' takes one string");
    const char *pragma = arena_format(parser->base.arena, "%.*s", text.length, text.text);
    if (strstr(pragma, "pack_matrix"))
        parser->latest_order = strstr(pragma, "row_major") ? WORD_ROW_MAJOR : WORD_COLUMN_MAJOR;
}
