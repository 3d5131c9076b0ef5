/* extensions.c: which features the version and the enabled extensions give. */
#include "frontend/glsl/glsl.h"
#include "spirv_builder/grammar.h"

#include <stdlib.h>

static const struct ExtensionRow {
    const char *name, *spirv_extension;
} EXTENSIONS[EXTENSION_COUNT] = {
    [NO_EXTENSION] = { "", "" },
#define EXTENSION(name, spirv_extension) { "GL_" #name, spirv_extension },
#include "frontend/glsl/extensions.def"
#undef EXTENSION
};

/* Enabling the first enables the second. */
static const uint8_t IMPLICATIONS[][2] = {
    { EXT_shader_explicit_arithmetic_types, EXT_shader_explicit_arithmetic_types_int8 },
    { EXT_shader_explicit_arithmetic_types, EXT_shader_explicit_arithmetic_types_int16 },
    { EXT_shader_explicit_arithmetic_types, EXT_shader_explicit_arithmetic_types_int32 },
    { EXT_shader_explicit_arithmetic_types, EXT_shader_explicit_arithmetic_types_int64 },
    { EXT_shader_explicit_arithmetic_types, EXT_shader_explicit_arithmetic_types_float16 },
    { EXT_shader_explicit_arithmetic_types, EXT_shader_explicit_arithmetic_types_float32 },
    { EXT_shader_explicit_arithmetic_types, EXT_shader_explicit_arithmetic_types_float64 },
    { EXT_shader_subgroup_extended_types_int8, EXT_shader_explicit_arithmetic_types_int8 },
    { EXT_shader_subgroup_extended_types_int16, EXT_shader_explicit_arithmetic_types_int16 },
    { EXT_shader_subgroup_extended_types_int64, EXT_shader_explicit_arithmetic_types_int64 },
    { EXT_shader_subgroup_extended_types_float16, EXT_shader_explicit_arithmetic_types_float16 },
    { KHR_shader_subgroup_arithmetic, KHR_shader_subgroup_basic },
    { KHR_shader_subgroup_ballot, KHR_shader_subgroup_basic },
    { KHR_shader_subgroup_clustered, KHR_shader_subgroup_basic },
    { KHR_shader_subgroup_quad, KHR_shader_subgroup_basic },
    { KHR_shader_subgroup_rotate, KHR_shader_subgroup_basic },
    { KHR_shader_subgroup_shuffle, KHR_shader_subgroup_basic },
    { KHR_shader_subgroup_shuffle_relative, KHR_shader_subgroup_basic },
    { KHR_shader_subgroup_vote, KHR_shader_subgroup_basic },
    { NV_shader_subgroup_partitioned, KHR_shader_subgroup_basic },
    { EXT_buffer_reference2, EXT_buffer_reference },
    { EXT_buffer_reference_uvec2, EXT_buffer_reference },
    { EXT_control_flow_attributes2, EXT_control_flow_attributes },
    { EXT_structured_descriptor_heap, EXT_descriptor_heap },
    { EXT_geometry_shader, EXT_shader_io_blocks },
    { EXT_tessellation_shader, EXT_shader_io_blocks },
    { OES_geometry_shader, OES_shader_io_blocks },
    { OES_tessellation_shader, OES_shader_io_blocks },
    { NV_cooperative_matrix2, KHR_cooperative_matrix },
    { NV_integer_cooperative_matrix, NV_cooperative_matrix },
};

const char *glsl_extension_name(Extension extension)
{
    return EXTENSIONS[extension].name;
}

static int compare_with_extension(const void *name, const void *row)
{
    return strcmp(name, ((const struct ExtensionRow *)row)->name);
}

Extension glsl_find_extension(const char *name, const char **missing)
{
    const struct ExtensionRow *row =
        bsearch(name, EXTENSIONS, EXTENSION_COUNT, sizeof *row, compare_with_extension);
    bool is_too_new = row && row->spirv_extension[0] && !grammar_has_extension(row->spirv_extension);
    *missing = is_too_new ? row->spirv_extension : NULL;
    return row && !is_too_new ? (Extension)(row - EXTENSIONS) : NO_EXTENSION;
}

bool glsl_has(const Glsl *glsl, Extension extension)
{
    return glsl->enabled.words[extension / 64] >> (extension % 64) & 1;
}

void glsl_set_extension(Glsl *glsl, Extension extension, bool is_enabled)
{
    uint64_t bit = (uint64_t)1 << (extension % 64);
    glsl->enabled_next.words[extension / 64] &= ~bit;
    if (is_enabled) {
        glsl->enabled.words[extension / 64] |= bit;
        glsl->enabled_next.words[extension / 64] |= bit;
    }
    if (!glsl->has_begun)
        glsl->enabled = glsl->enabled_next;
    for (size_t i = 0; i < COUNT_OF(IMPLICATIONS); i++) {
        if (IMPLICATIONS[i][0] == extension)
            glsl_set_extension(glsl, (Extension)IMPLICATIONS[i][1], is_enabled);
    }
}

bool glsl_has_feature(const Glsl *glsl, Availability availability)
{
    uint32_t since = glsl->is_es ? availability.es : availability.desktop;
    bool is_universal = !availability.desktop && !availability.es && !availability.extensions[0];
    if (is_universal || (since && glsl->version >= since))
        return true;
    for (size_t i = 0; i < COUNT_OF(availability.extensions); i++) {
        if (glsl_has(glsl, (Extension)availability.extensions[i]))
            return true;
    }
    return false;
}

bool glsl_suits_stage(const Glsl *glsl, Availability availability)
{
    return !availability.stages || glsl_is_in(glsl, availability.stages);
}

bool glsl_is_available(const Glsl *glsl, Availability availability)
{
    return glsl_suits_stage(glsl, availability) && glsl_has_feature(glsl, availability);
}

bool glsl_require(Glsl *glsl, Availability availability, const char *name, SourcePosition position)
{
    if (glsl_is_available(glsl, availability))
        return true;
    if (!glsl_suits_stage(glsl, availability)) {
        GLSL_ERROR(glsl, position, "'%s' cannot be used in %s shaders", name, stage_name(glsl_stage(glsl)));
        return false;
    }
    Text ways = { .arena = glsl->checker.arena };
    uint32_t since = glsl->is_es ? availability.es : availability.desktop;
    if (since)
        text_format(&ways, "#version %u%s", since, glsl->is_es ? " es" : "");
    for (size_t i = 0; i < COUNT_OF(availability.extensions); i++) {
        if (availability.extensions[i])
            text_format(&ways, "%s#extension %s", ways.bytes.count ? " or " : "",
                        EXTENSIONS[availability.extensions[i]].name);
    }
    if (ways.bytes.count)
        GLSL_ERROR(glsl, position, "'%s' needs %s", name, text_string(&ways));
    else
        GLSL_ERROR(glsl, position, "'%s' is not part of %s", name, glsl->is_es ? "GLSL ES" : "desktop GLSL");
    return false;
}

bool glsl_require_extension(Glsl *glsl, Extension extension, const char *name, SourcePosition position)
{
    return glsl_require(glsl, (Availability){ .extensions = { (uint8_t)extension } }, name, position);
}
