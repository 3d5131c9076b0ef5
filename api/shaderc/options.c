/* options.c: shaderc_compile_options_t. */
#include "api/shaderc/abi.h"

#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

enum { PROFILE_NONE, PROFILE_CORE, PROFILE_COMPATIBILITY, PROFILE_ES };
enum { TARGET_VULKAN, TARGET_OPENGL };

static const char *const limit_names[] = {
#include "api/limit_names.def"
};

ShaderKind shader_kind_of(int kind)
{
    // clang-format off
    static const ShaderKind kinds[] = {
        { SPRIG_STAGE_VERTEX }, { SPRIG_STAGE_FRAGMENT }, { SPRIG_STAGE_COMPUTE },
        { SPRIG_STAGE_GEOMETRY }, { SPRIG_STAGE_TESS_CONTROL }, { SPRIG_STAGE_TESS_EVALUATION },
        [7] =
        { SPRIG_STAGE_VERTEX, true }, { SPRIG_STAGE_FRAGMENT, true }, { SPRIG_STAGE_COMPUTE, true },
        { SPRIG_STAGE_GEOMETRY, true }, { SPRIG_STAGE_TESS_CONTROL, true }, { SPRIG_STAGE_TESS_EVALUATION, true },
        [14] =
        { SPRIG_STAGE_RAY_GENERATION }, { SPRIG_STAGE_ANY_HIT }, { SPRIG_STAGE_CLOSEST_HIT },
        { SPRIG_STAGE_MISS }, { SPRIG_STAGE_INTERSECTION }, { SPRIG_STAGE_CALLABLE },
        { SPRIG_STAGE_RAY_GENERATION, true }, { SPRIG_STAGE_ANY_HIT, true }, { SPRIG_STAGE_CLOSEST_HIT, true },
        { SPRIG_STAGE_MISS, true }, { SPRIG_STAGE_INTERSECTION, true }, { SPRIG_STAGE_CALLABLE, true },
        { SPRIG_STAGE_TASK }, { SPRIG_STAGE_MESH }, { SPRIG_STAGE_TASK, true }, { SPRIG_STAGE_MESH, true },
    };
    // clang-format on
    return (size_t)kind < COUNT_OF(kinds) ? kinds[kind] : (ShaderKind){ SPRIG_STAGE_AUTOMATIC };
}

/* ---- Lists ---- */

/* Returns the copy, whose strings are all zeros; or null. */
static Setting *add_setting(Options *options, const Setting *setting, size_t strings_size)
{
    Setting *copy = calloc(1, sizeof *setting + strings_size);
    if (!copy) {
        options->refusal = "out of memory";
        return NULL;
    }
    *copy = *setting;
    copy->next = NULL;
    copy->size = sizeof *setting + strings_size;
    *(options->last ? &options->last->next : &options->first) = copy;
    options->last = copy;
    options->setting_count++;
    return copy;
}

void *gather_settings(const Options *from, sprig_options *options)
{
    size_t count = from->setting_count + 1;
    sprig_macro *macros = malloc(count * (sizeof(sprig_macro) + sizeof(sprig_limit) +
                                          sizeof(sprig_register_binding) + sizeof(sprig_binding_shift)));
    if (!macros)
        return NULL;
    sprig_limit *limits = (void *)(macros + count);
    sprig_register_binding *registers = (void *)(limits + count);
    sprig_binding_shift *shifts = (void *)(registers + count);
    for (const Setting *at = from->first; at; at = at->next) {
        if (at->kind == SETTING_MACRO)
            macros[options->macro_count++] =
                (sprig_macro){ at->strings, at->strings + strlen(at->strings) + 1 };
        else if (at->kind == SETTING_LIMIT)
            limits[options->limit_count++] = (sprig_limit){ limit_names[at->key], (int32_t)at->value };
        else if (at->kind == SETTING_REGISTER)
            registers[options->register_count++] =
                (sprig_register_binding){ at->stage, at->strings, at->key, at->value };
        else
            shifts[options->shift_count++] =
                (sprig_binding_shift){ at->stage, (sprig_resource_class)at->key, SPRIG_ANY_SET, at->value };
    }
    options->macros = macros;
    options->limits = limits;
    options->registers = registers;
    options->shifts = shifts;
    return macros;
}

SPRIG_API void shaderc_compile_options_add_macro_definition(Options *options, const char *name,
                                                            size_t name_length, const char *value,
                                                            size_t value_length)
{
    Setting *macro =
        add_setting(options, &(Setting){ .kind = SETTING_MACRO }, name_length + value_length + 2);
    if (macro)
        memcpy(macro->strings, name, name_length);
    if (macro && value)
        memcpy(macro->strings + strlen(macro->strings) + 1, value, value_length);
}

SPRIG_API void shaderc_compile_options_set_limit(Options *options, int limit, int value)
{
    if ((size_t)limit < COUNT_OF(limit_names))
        add_setting(options,
                    &(Setting){ .kind = SETTING_LIMIT, .key = (uint32_t)limit, .value = (uint32_t)value }, 0);
    else
        options->refusal = "unknown limit";
}

SPRIG_API void shaderc_compile_options_set_binding_base_for_stage(Options *options, int shader_kind, int kind,
                                                                  uint32_t base)
{
    static const sprig_resource_class classes[] = {
        SPRIG_RESOURCE_IMAGE,          SPRIG_RESOURCE_SAMPLER,        SPRIG_RESOURCE_TEXTURE,
        SPRIG_RESOURCE_UNIFORM_BUFFER, SPRIG_RESOURCE_STORAGE_BUFFER, SPRIG_RESOURCE_UAV
    };
    if ((size_t)kind < COUNT_OF(classes))
        add_setting(options,
                    &(Setting){ NULL, SETTING_SHIFT, shader_kind_of(shader_kind).stage, classes[kind], base },
                    0);
    else
        options->refusal = "unknown kind of uniform";
}

SPRIG_API void shaderc_compile_options_set_binding_base(Options *options, int kind, uint32_t base)
{
    shaderc_compile_options_set_binding_base_for_stage(options, -1, kind, base);
}

SPRIG_API void shaderc_compile_options_set_hlsl_register_set_and_binding_for_stage(
    Options *options, int shader_kind, const char *name, const char *set, const char *binding)
{
    Setting place = { NULL, SETTING_REGISTER, shader_kind_of(shader_kind).stage,
                      (uint32_t)strtoul(set, NULL, 10), (uint32_t)strtoul(binding, NULL, 10) };
    Setting *added = add_setting(options, &place, strlen(name) + 1);
    if (added)
        memcpy(added->strings, name, strlen(name));
}

SPRIG_API void shaderc_compile_options_set_hlsl_register_set_and_binding(Options *options, const char *name,
                                                                         const char *set, const char *binding)
{
    shaderc_compile_options_set_hlsl_register_set_and_binding_for_stage(options, -1, name, set, binding);
}

/* ---- Life ---- */

SPRIG_API Options *shaderc_compile_options_initialize(void)
{
    return calloc(1, sizeof(Options));
}

SPRIG_API Options *shaderc_compile_options_clone(const Options *options)
{
    Options *clone = shaderc_compile_options_initialize();
    if (!clone || !options)
        return clone;
    *clone = *options;
    clone->first = clone->last = NULL;
    clone->setting_count = 0;
    for (const Setting *setting = options->first; setting; setting = setting->next) {
        Setting *copy = add_setting(clone, setting, setting->size - sizeof *setting);
        if (copy)
            memcpy(copy->strings, setting->strings, setting->size - sizeof *setting);
    }
    return clone;
}

SPRIG_API void shaderc_compile_options_release(Options *options)
{
    while (options && options->first) {
        Setting *setting = options->first;
        options->first = setting->next;
        free(setting);
    }
    free(options);
}

/* ---- Single values ---- */

#define FLAG_SETTER(name, field)                                                                             \
    SPRIG_API void shaderc_compile_options_set_##name(Options *options, bool is_on)                          \
    {                                                                                                        \
        options->options.field = is_on;                                                                      \
    }

FLAG_SETTER(auto_bind_uniforms, binds_automatically)
FLAG_SETTER(auto_combined_image_sampler, combines_image_samplers)
FLAG_SETTER(auto_map_locations, maps_locations_automatically)
FLAG_SETTER(hlsl_16bit_types, hlsl_16bit_types)
FLAG_SETTER(hlsl_functionality1, hlsl_functionality1)
FLAG_SETTER(hlsl_io_mapping, hlsl_iomap)
FLAG_SETTER(hlsl_offsets, glsl_uses_hlsl_offsets)
FLAG_SETTER(invert_y, inverts_y)
FLAG_SETTER(nan_clamp, clamps_nan)
FLAG_SETTER(preserve_bindings, preserves_bindings)

SPRIG_API void shaderc_compile_options_set_generate_debug_info(Options *options)
{
    options->options.debug = SPRIG_DEBUG_LINES;
}

SPRIG_API void shaderc_compile_options_set_suppress_warnings(Options *options)
{
    options->options.ignores_warnings = true;
}

SPRIG_API void shaderc_compile_options_set_warnings_as_errors(Options *options)
{
    options->options.warnings_are_errors = true;
}

SPRIG_API void shaderc_compile_options_set_source_language(Options *options, int is_hlsl)
{
    options->options.language = is_hlsl ? SPRIG_LANGUAGE_HLSL : SPRIG_LANGUAGE_GLSL;
}

SPRIG_API void shaderc_compile_options_set_optimization_level(Options *options, int level)
{
    static const sprig_optimization levels[] = { SPRIG_OPTIMIZE_NONE, SPRIG_OPTIMIZE_SIZE,
                                                 SPRIG_OPTIMIZE_SPEED };
    options->options.optimization = (size_t)level < COUNT_OF(levels) ? levels[level] : SPRIG_OPTIMIZE_NONE;
}

SPRIG_API void shaderc_compile_options_set_forced_version_profile(Options *options, int version, int profile)
{
    options->options.glsl_version = (uint32_t)version;
    options->options.glsl_es = profile == PROFILE_ES;
}

/* A version of Vulkan is packed as Vulkan packs it; zero is the lowest. */
SPRIG_API void shaderc_compile_options_set_target_env(Options *options, int target, uint32_t version)
{
    uint32_t minor = version >> 12 & 0x3FF;
    if (target == TARGET_OPENGL)
        options->options.environment = SPRIG_OPENGL_4_5;
    else if (target == TARGET_VULKAN && minor <= SPRIG_VULKAN_1_4 - SPRIG_VULKAN_1_0)
        options->options.environment = (sprig_environment)(SPRIG_VULKAN_1_0 + minor);
    else
        options->refusal = "the target must be Vulkan 1.0 to 1.4, or OpenGL";
}

SPRIG_API void shaderc_compile_options_set_target_spirv(Options *options, int version)
{
    options->options.spirv_version = (uint32_t)version;
}

SPRIG_API void shaderc_compile_options_set_max_id_bound(Options *options, uint32_t bound)
{
    options->id_bound = bound;
}

SPRIG_API void shaderc_compile_options_set_vulkan_rules_relaxed(Options *options, bool is_on)
{
    if (is_on)
        options->refusal = "sprig does not support relaxed Vulkan rules";
}

SPRIG_API void shaderc_compile_options_set_include_callbacks(Options *options, IncludeResolver *resolve,
                                                             IncludeReleaser *release, void *user)
{
    options->resolve = resolve;
    options->release = release;
    options->include_user = user;
}

SPRIG_API bool shaderc_parse_version_profile(const char *text, int *version, int *profile)
{
    static const char *const profiles[] = { "", "core", "compatibility", "es" };
    static const char versions[] = "100 110 120 130 140 150 300 310 320 330 400 410 420 430 440 450 460";
    if (strspn(text, "0123456789") != 3 || !strstr(versions, (char[]){ text[0], text[1], text[2], '\0' }))
        return false;
    for (int i = PROFILE_NONE; i <= PROFILE_ES; i++) {
        if (strcmp(text + 3, profiles[i]) == 0) {
            *version = (int)strtol(text, NULL, 10);
            *profile = i;
            return true;
        }
    }
    return false;
}
