/* directives.c: #version, #extension and #pragma, and the macros that GLSL predefines. */
#include "frontend/glsl/glsl.h"

#include <stdlib.h>

static const struct {
    char pragma[12], macro[34];
    Availability availability;
} STAGES[STAGE_COUNT] = {
    [STAGE_VERTEX] = { "vertex", "GL_VERTEX_SHADER" },
    [STAGE_TESS_CONTROL] = { "tesscontrol", "GL_TESSELLATION_CONTROL_SHADER", { 150, 310 } },
    [STAGE_TESS_EVALUATION] = { "tesseval", "GL_TESSELLATION_EVALUATION_SHADER", { 150, 310 } },
    [STAGE_GEOMETRY] = { "geometry", "GL_GEOMETRY_SHADER", { 150, 310 } },
    [STAGE_FRAGMENT] = { "fragment", "GL_FRAGMENT_SHADER" },
    [STAGE_COMPUTE] = { "compute", "GL_COMPUTE_SHADER", { 420, 310 } },
    [STAGE_TASK] = { "task", "GL_TASK_SHADER_EXT", { 450, 320 } },
    [STAGE_MESH] = { "mesh", "GL_MESH_SHADER_EXT", { 450, 320 } },
    [STAGE_RAY_GENERATION] = { "raygen", "GL_RAY_GENERATION_SHADER_EXT", { 460 } },
    [STAGE_INTERSECTION] = { "intersect", "GL_INTERSECTION_SHADER_EXT", { 460 } },
    [STAGE_ANY_HIT] = { "anyhit", "GL_ANY_HIT_SHADER_EXT", { 460 } },
    [STAGE_CLOSEST_HIT] = { "closest", "GL_CLOSEST_HIT_SHADER_EXT", { 460 } },
    [STAGE_MISS] = { "miss", "GL_MISS_SHADER_EXT", { 460 } },
    [STAGE_CALLABLE] = { "callable", "GL_CALLABLE_SHADER_EXT", { 460 } },
};

static bool has_word(const Directive *directive, uint32_t index, const char *word)
{
    return index < directive->count && directive->tokens[index].kind == TOKEN_NAME &&
           name_is(directive->tokens[index].name, word);
}

static bool is_supported_version(uint32_t version, bool is_es)
{
    if (is_es)
        return version == 310 || version == 320;
    return version == 140 || version == 150 || version == 330 ||
           (version >= 400 && version <= 460 && version % 10 == 0);
}

static void on_version(void *language, const Directive *directive)
{
    Glsl *glsl = language;
    Diagnostics *diags = glsl->checker.diags;
    if (!directive->is_first) {
        diag_error(diags, directive->position, "#version must come before everything but comments");
        return;
    }
    if (glsl->checker.unit->options->forced_version)
        return;
    glsl->is_es = has_word(directive, 1, "es");
    if (has_word(directive, 1, "compatibility"))
        diag_fatal(diags, directive->tokens[1].position, "SPIR-V has no compatibility profile");
    if (directive->count != 1U + (glsl->is_es || has_word(directive, 1, "core")) ||
        directive->tokens[0].kind != TOKEN_NUMBER)
        diag_fatal(diags, directive->position,
                   "#version takes a number, and then 'core' or 'es' if anything");
    Token number = directive->tokens[0];
    glsl->version = number.length == 3
                        ? (uint32_t)strtoul(arena_string(glsl->checker.arena, number.text, 3), NULL, 10)
                        : 0;
    if (!is_supported_version(glsl->version, glsl->is_es))
        diag_fatal(diags, number.position, "SPIR-V needs #version 140 to 460, 310 es or 320 es");
}

static void set_all_extensions(Glsl *glsl, bool is_enabled)
{
    for (Extension extension = NO_EXTENSION + 1; extension < EXTENSION_COUNT; extension++) {
        const char *missing;
        if (glsl_find_extension(glsl_extension_name(extension), &missing))
            glsl_set_extension(glsl, extension, is_enabled);
    }
}

static void set_named_extension(Glsl *glsl, Token name, bool is_enabled, bool is_required)
{
    Diagnostics *diags = glsl->checker.diags;
    const char *missing;
    Extension extension = glsl_find_extension(name.name->text, &missing);
    if (!extension) {
        (is_required ? diag_error : diag_warning)(diags, name.position, "extension not supported: %s",
                                                  name.name->text);
        if (missing)
            diag_note(diags, 0, "this sprig was built with SPIRV-Headers that lack %s", missing);
        return;
    }
    glsl_set_extension(glsl, extension, is_enabled);
    bool needs_newer_spirv = extension == EXT_ray_tracing || extension == EXT_mesh_shader;
    if (needs_newer_spirv && is_enabled && !glsl_has_spirv(glsl, 4))
        diag_error(diags, name.position,
                   "%s needs SPIR-V 1.4: give --target-env=vulkan1.2 or --target-spv=spv1.4",
                   name.name->text);
}

static void on_extension(void *language, const Directive *directive)
{
    Glsl *glsl = language;
    const Token *tokens = directive->tokens;
    bool is_required = has_word(directive, 2, "require");
    bool is_asked_for = is_required || has_word(directive, 2, "enable");
    bool is_enabled = is_asked_for || has_word(directive, 2, "warn");
    bool has_form = directive->count == 3 && tokens[0].kind == TOKEN_NAME && tokens[1].kind == TOKEN_COLON;
    if (!has_form || !(is_enabled || has_word(directive, 2, "disable")))
        GLSL_ERROR(glsl, directive->position,
                   "expected '#extension NAME : require', or enable, warn or disable");
    else if (!has_word(directive, 0, "all"))
        set_named_extension(glsl, tokens[0], is_enabled, is_required);
    else if (is_asked_for)
        GLSL_ERROR(glsl, tokens[0].position, "all extensions together can only be disabled or warned about");
    else
        set_all_extensions(glsl, is_enabled);
}

static void on_shader_stage(Glsl *glsl, const Directive *directive)
{
    Unit *unit = glsl->checker.unit;
    Stage stage = 0;
    while (stage < STAGE_COUNT && !has_word(directive, 2, STAGES[stage].pragma))
        stage++;
    if (directive->count != 4 || stage == STAGE_COUNT)
        GLSL_ERROR(glsl, directive->position,
                   "expected '#pragma shader_stage(vertex)', or the name of another stage");
    else if (glsl->has_begun && stage != unit->stage)
        GLSL_ERROR(glsl, directive->position, "#pragma shader_stage must come before any code");
    else if (unit->stage == STAGE_UNKNOWN || unit->options->stage_is_guess)
        unit->stage = stage;
}

/* The specification has other pragmas ignored. */
static void on_pragma(void *language, const Directive *directive)
{
    Glsl *glsl = language;
    Unit *unit = glsl->checker.unit;
    if (has_word(directive, 0, "shader_stage"))
        on_shader_stage(glsl, directive);
    glsl->uses_vulkan_memory_model |= has_word(directive, 0, "use_vulkan_memory_model");
    glsl->is_all_invariant |= has_word(directive, 0, "STDGL") && has_word(directive, 1, "invariant") &&
                              has_word(directive, 3, "all");
    unit->has_storage_buffer_class |= has_word(directive, 0, "use_storage_buffer");
    if (has_word(directive, 0, "shader_64bit_indexing") &&
        glsl_require_extension(glsl, EXT_shader_64bit_indexing, "#pragma shader_64bit_indexing",
                               directive->position))
        unit_add_mode(unit, SpvExecutionModeShader64BitIndexingEXT, 0, NULL);
    glsl->promotes_indexes |= has_word(directive, 0, "promote_uint32_indices");
    if (has_word(directive, 0, "use_variable_pointers"))
        ir_add_capability(unit->module, SpvCapabilityVariablePointers);
}

static bool names_profile(const Glsl *glsl, const Name *name)
{
    return glsl->is_es ? name_is(name, "GL_ES") : glsl->version >= 150 && name_is(name, "GL_core_profile");
}

static bool names_stage(const Glsl *glsl, const Name *name)
{
    return glsl_stage(glsl) != STAGE_UNKNOWN && name_is(name, STAGES[glsl_stage(glsl)].macro);
}

/* The macro's value, or -1. */
static int predefined(void *language, const Name *name)
{
    Glsl *glsl = language;
    const char *missing;
    if (name_is(name, "__VERSION__"))
        return (int)glsl->version;
    if (name_is(name, glsl_is_for_vulkan(glsl) ? "VULKAN" : "GL_SPIRV"))
        return 100;
    bool is_defined = names_profile(glsl, name) || names_stage(glsl, name) ||
                      name_is(name, "GL_FRAGMENT_PRECISION_HIGH") ||
                      glsl_find_extension(name->text, &missing);
    return is_defined ? 1 : -1;
}

static bool allows_reserved_names(void *language)
{
    return glsl_has(language, EXT_spirv_intrinsics);
}

PreprocessorHooks glsl_hooks(Glsl *glsl)
{
    PreprocessorHooks hooks = {
        glsl, on_version, on_extension, on_pragma, predefined, allows_reserved_names
    };
    return hooks;
}

void glsl_begin(Glsl *glsl, SourcePosition position)
{
    Stage stage = glsl_stage(glsl);
    Diagnostics *diags = glsl->checker.diags;
    glsl->has_begun = true;
    if (!glsl->version)
        diag_fatal(diags, position, "the shader must start with a #version line, such as '#version 450'");
    if (!is_supported_version(glsl->version, glsl->is_es))
        diag_fatal(diags, position, "SPIR-V needs version 140 to 460, 310es or 320es");
    if (stage == STAGE_UNKNOWN)
        diag_fatal(diags, position,
                   "the stage is unknown: name the file .vert, .frag, .comp and so on, give -fshader-stage=, "
                   "or add #pragma shader_stage");
    glsl_require(glsl, STAGES[stage].availability,
                 arena_format(glsl->checker.arena, "%s shader", stage_name(stage)), position);
}
