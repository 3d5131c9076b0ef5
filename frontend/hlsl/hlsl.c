/* hlsl.c: the steps from HLSL source to a checked unit. */
#include "frontend/hlsl/rules.h"
#include "frontend/outline.h"

static void suggest_built_in(Checker *checker, Suggestion *suggestion)
{
    (void)checker;
    hlsl_suggest_intrinsic(suggestion);
    hlsl_suggest_object(suggestion);
}

static const LanguageRules RULES = {
    .declare_built_in = hlsl_declare_built_in,
    .suggest_built_in = suggest_built_in,
    .check_expression = hlsl_check_expression,
    .check_declaration = hlsl_declare_local,
    .unary = hlsl_unary,
    .binary = hlsl_binary,
    .conditional = hlsl_conditional,
    .index = hlsl_index,
    .assign = hlsl_assign,
    .why_read_only = hlsl_why_read_only,
    .conversion_cost = hlsl_conversion_cost,
    .convert = hlsl_convert,
    .sums_conversion_costs = true,
};

void hlsl_preprocess(Unit *unit, Text *output)
{
    HlslParser parser;
    hlsl_parser_init(&parser, unit->options, &unit->names, unit->diags);
    preprocessor_print(parser.preprocessor, output);
}

void hlsl_check(Unit *unit)
{
    HlslParser parser;
    hlsl_parser_init(&parser, unit->options, &unit->names, unit->diags);
    if (!hlsl_parse(&parser))
        return;
    LIST_FOR_EACH (const Declaration, declaration, unit->options->tree ? parser.declarations : NULL)
        outline_declaration(unit->options->tree, declaration);
    unit->types.spell = hlsl_spell;
    unit->has_storage_buffer_class = unit->module->target.spirv_version >= SPIRV_VERSION(1, 3);
    unit->has_truncating_remainder = true;
    unit->language_version = 660; /* the shader model */

    Hlsl *hlsl = ARENA_NEW(unit->arena, Hlsl);
    checker_init(&hlsl->checker, unit, &RULES);
    hlsl->options = &unit->options->hlsl;
    hlsl->end = parser.base.token.position;
    hlsl->uses_counters = parser.names_counter;
    hlsl->uses_wide_types = parser.names_wide_type;
    hlsl->names = (NameContext){ hlsl_new_scope(hlsl, NULL, NULL), SCOPE_GLOBAL };
    hlsl_begin_globals(hlsl);
    hlsl_begin_entry(hlsl, parser.declarations);
    LIST_FOR_EACH (const Declaration, declaration, parser.declarations)
        hlsl_declare_outside_function(hlsl, declaration);
    hlsl_finish_entry(hlsl);
    hlsl_mark_atomic_parameters(hlsl);
    hlsl_finish_globals(hlsl);
    hlsl_assign_bindings(hlsl);
    check_call_graph(&hlsl->checker);
}
