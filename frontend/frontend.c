#include "frontend/frontend.h"

#include "frontend/glsl/glsl.h"
#include "frontend/hlsl/hlsl.h"
#include "frontend/lower/lower.h"

static void unit_init(Unit *unit, const FrontendOptions *options, Arena *arena, Arena *scratch,
                      Diagnostics *diags)
{
    enum { USUAL_NAME_COUNT = 128 };
    *unit = (Unit){ .options = options,
                    .arena = scratch,
                    .diags = diags,
                    .names.arena = arena_child(scratch), /* apart from the tree, they stay in the cache */
                    .module = ir_module_new(arena, options->target),
                    .stage = options->stage };
    map_reserve(scratch, &unit->names.names, USUAL_NAME_COUNT);
    type_table_init(&unit->types, scratch, unit->module);
    unit->types.unit = unit;
}

IrModule *frontend_compile(const FrontendOptions *options, Arena *arena, Arena *scratch, Diagnostics *diags)
{
    Unit unit;
    unit_init(&unit, options, arena, scratch, diags);
    (options->language == LANGUAGE_HLSL ? hlsl_check : glsl_check)(&unit);
    if (!diags->error_count)
        lower_unit(&unit);
    return diags->error_count ? NULL : unit.module;
}

void frontend_preprocess(const FrontendOptions *options, Arena *scratch, Diagnostics *diags, Text *output)
{
    Unit unit;
    unit_init(&unit, options, scratch, scratch, diags);
    (options->language == LANGUAGE_HLSL ? hlsl_preprocess : glsl_preprocess)(&unit, output);
}
