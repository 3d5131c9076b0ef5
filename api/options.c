/* options.c: from the public options to those of the stages. */
#include "api/compilation.h"
#include "postprocess/optimizer/optimizer.h"
#include "spirv_builder/assembly.h"

/* The public enumerations are converted by casts. */
_Static_assert((int)SPRIG_STAGE_CALLABLE == (int)STAGE_COUNT, "stages");
_Static_assert((int)SPRIG_DEBUG_VARIABLES_AND_TEXT == (int)DEBUG_VARIABLES_AND_TEXT, "debug levels");
_Static_assert((int)SPRIG_RESOURCE_UAV == (int)RESOURCE_UAV, "resource classes");
_Static_assert((int)SPRIG_HLSL_LAYOUT_SCALAR == (int)HLSL_LAYOUT_SCALAR, "layouts");
_Static_assert((int)SPRIG_ASSEMBLY_STABLE == (int)ASSEMBLY_STABLE, "assembly styles");
_Static_assert((int)SPRIG_ERROR == (int)SEVERITY_ERROR, "severities");

static const IrTarget targets[] = {
    [SPRIG_ENVIRONMENT_DEFAULT] = { IR_CLIENT_VULKAN, SPIRV_VERSION(1, 0), SPIRV_VERSION(1, 0) },
    [SPRIG_VULKAN_1_0] = { IR_CLIENT_VULKAN, SPIRV_VERSION(1, 0), SPIRV_VERSION(1, 0) },
    [SPRIG_VULKAN_1_1] = { IR_CLIENT_VULKAN, SPIRV_VERSION(1, 1), SPIRV_VERSION(1, 3) },
    [SPRIG_VULKAN_1_2] = { IR_CLIENT_VULKAN, SPIRV_VERSION(1, 2), SPIRV_VERSION(1, 5) },
    [SPRIG_VULKAN_1_3] = { IR_CLIENT_VULKAN, SPIRV_VERSION(1, 3), SPIRV_VERSION(1, 6) },
    [SPRIG_VULKAN_1_4] = { IR_CLIENT_VULKAN, SPIRV_VERSION(1, 4), SPIRV_VERSION(1, 6) },
    [SPRIG_OPENGL_4_5] = { IR_CLIENT_OPENGL, SPIRV_VERSION(4, 5), SPIRV_VERSION(1, 0) },
};

static void check_limit(Diagnostics *diags, const char *name)
{
    static const char *const names[] = {
#include "api/limit_names.def"
    };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(names[i], name) == 0)
            return;
    }
    Suggestion suggestion = { .word = name };
    for (size_t i = 0; i < COUNT_OF(names); i++)
        suggestion_consider(&suggestion, names[i]);
    diag_error(diags, 0, "there is no limit '%s'", name);
    if (suggestion.best)
        diag_note(diags, 0, "did you mean '%s'?", suggestion.best);
}

void check_options(sprig_compiler *compiler)
{
    const sprig_options *options = &compiler->options;
    if ((uint32_t)options->language > SPRIG_LANGUAGE_ASSEMBLY || (uint32_t)options->stage > STAGE_COUNT ||
        (uint32_t)options->default_stage > STAGE_COUNT ||
        (uint32_t)options->output > SPRIG_OUTPUT_EXPLANATION ||
        (uint32_t)options->environment >= COUNT_OF(targets) ||
        (uint32_t)options->optimization > SPRIG_OPTIMIZE_SIZE ||
        (uint32_t)options->debug > SPRIG_DEBUG_VARIABLES_AND_TEXT ||
        (uint32_t)options->assembly_style > SPRIG_ASSEMBLY_STABLE ||
        (uint32_t)options->hlsl_layout > SPRIG_HLSL_LAYOUT_SCALAR)
        diag_error(&compiler->diags, 0, "an option has a value that its enumeration lacks");
    uint32_t version = options->spirv_version;
    if (version && (version < SPIRV_VERSION(1, 0) || version > SPIRV_VERSION(1, 6) || version % 256))
        diag_error(&compiler->diags, 0, "the version of SPIR-V must be from 1.0 to 1.6");
    for (size_t i = 0; i < options->limit_count; i++)
        check_limit(&compiler->diags, options->limits[i].name);
}

bool sprig_is_pass(const char *option)
{
    return optimizer_find_pass(option);
}

IrTarget target_of(const sprig_options *options)
{
    IrTarget target = targets[options->environment];
    if (options->spirv_version)
        target.spirv_version = options->spirv_version;
    return target;
}

static Stage stage_of(sprig_stage stage)
{
    return stage ? (Stage)(stage - 1) : STAGE_UNKNOWN;
}

static bool find_include(void *user, const char *name, bool is_angled, const char *from, size_t depth,
                         SourceText *found)
{
    const sprig_options *options = user;
    sprig_source source = { .data = options->includer ? NULL : "the options have no includer" };
    bool is_found =
        options->includer && options->includer(options->includer_user, name, is_angled, from, depth, &source);
    *found = (SourceText){ source.path ? source.path : name, is_found && !source.data ? "" : source.data,
                           source.size };
    return is_found;
}

static void convert_lists(const sprig_options *options, Arena *arena, FrontendOptions *converted)
{
    MacroOption *macros = ARENA_ARRAY(arena, MacroOption, options->macro_count);
    for (size_t i = 0; i < options->macro_count; i++)
        macros[converted->macro_count++] = (MacroOption){ options->macros[i].name, options->macros[i].value };
    converted->macros = macros;

    LimitOption *limits = ARENA_ARRAY(arena, LimitOption, options->limit_count);
    for (size_t i = 0; i < options->limit_count; i++)
        limits[converted->limit_count++] = (LimitOption){ options->limits[i].name, options->limits[i].value };
    converted->limits = limits;

    BindingShift *shifts = ARENA_ARRAY(arena, BindingShift, options->shift_count);
    for (size_t i = 0; i < options->shift_count; i++) {
        const sprig_binding_shift *from = &options->shifts[i];
        shifts[converted->shift_count++] =
            (BindingShift){ stage_of(from->stage), (ResourceClass)from->resources, from->set, from->shift };
    }
    converted->shifts = shifts;
}

static HlslOptions hlsl_options_of(const sprig_options *options, Arena *arena, Stage stage)
{
    RegisterShift *shifts = ARENA_ARRAY(arena, RegisterShift, options->register_shift_count);
    RegisterBinding *bindings = ARENA_ARRAY(arena, RegisterBinding, options->register_count);
    HlslOptions hlsl = { .version = options->hlsl_version,
                         .layout = (HlslLayout)options->hlsl_layout,
                         .has_16bit_types = options->hlsl_16bit_types,
                         .packs_row_major = options->hlsl_row_major,
                         .has_functionality1 = options->hlsl_functionality1,
                         .maps_by_register = options->hlsl_iomap,
                         .shifts = shifts,
                         .register_bindings = bindings };
    for (size_t i = 0; i < options->register_shift_count; i++) {
        const sprig_register_shift *from = &options->register_shifts[i];
        shifts[hlsl.shift_count++] = (RegisterShift){ from->letter, from->shift, from->space };
    }
    for (size_t i = 0; i < options->register_count; i++) {
        const sprig_register_binding *from = &options->registers[i];
        if (!from->stage || stage_of(from->stage) == stage)
            bindings[hlsl.register_binding_count++] =
                (RegisterBinding){ from->name, from->set, from->binding };
    }
    return hlsl;
}

FrontendOptions *frontend_options_of(sprig_compiler *compiler)
{
    const sprig_options *options = &compiler->options;
    const sprig_source *source = &compiler->source;
    bool is_hlsl = options->language == SPRIG_LANGUAGE_HLSL;
    sprig_stage guess = options->default_stage ? options->default_stage : sprig_stage_of_path(source->path);
    Stage stage = stage_of(options->stage ? options->stage : guess);
    FrontendOptions *converted = arena_allocate_uninitialized(&compiler->arena, sizeof *converted);
    *converted = (FrontendOptions){
        .source = { source->path, source->data, source->size },
        .language = is_hlsl ? LANGUAGE_HLSL : LANGUAGE_GLSL,
        .stage = stage,
        .stage_is_guess = !options->stage,
        .entry_point = is_hlsl ? options->entry_point : NULL,
        .target = target_of(options),
        .includer = { find_include, &compiler->options },
        .debug = (DebugLevel)options->debug,
        .command_line = options->command_line ? options->command_line : "",
        .keeps_names = options->keeps_names || options->debug || !options->optimization,
        .keeps_positions = options->warns_unreachable_code,
        .forced_version = options->glsl_version,
        .forced_es = options->glsl_es,
        .binds_automatically = options->binds_automatically,
        .maps_locations_automatically = options->maps_locations_automatically,
        .combines_image_samplers = options->combines_image_samplers,
        .inverts_y = options->inverts_y,
        .clamps_nan = options->clamps_nan,
        .uses_hlsl_offsets = options->glsl_uses_hlsl_offsets,
        .hlsl = hlsl_options_of(options, &compiler->arena, stage),
    };
    convert_lists(options, &compiler->arena, converted);
    return converted;
}
