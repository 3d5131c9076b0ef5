/* layouts.c: the layout qualifiers of variables and blocks. Those of the whole shader are in stage_layouts.c.
 */
#include "frontend/glsl/qualifiers/specifiers.h"
#include "spirv_builder/grammar.h"

typedef enum {
    LAYOUT_SETTING,
    LAYOUT_PACKING,
    LAYOUT_ORDER,
    LAYOUT_MARK,
    LAYOUT_DECORATION,
    LAYOUT_REFUSED
} LayoutKind;

#define ENHANCED(stage_bits) CORE_IN(stage_bits, 440, 0, ARB_enhanced_layouts)

static const struct LayoutRow {
    const char *name;
    uint8_t kind;
    uint16_t what; /* the Setting, Packing and so on */
    uint32_t most; /* of its number; zero if it takes none */
    Availability availability;
} LAYOUTS[] = {
    { "location", LAYOUT_SETTING, SETTING_LOCATION, 4094 },
    { "binding", LAYOUT_SETTING, SETTING_BINDING, INT32_MAX, CORE(420, 310, ARB_shading_language_420pack) },
    { "set", LAYOUT_SETTING, SETTING_SET, INT32_MAX },
    { "constant_id", LAYOUT_SETTING, SETTING_CONSTANT_ID, INT32_MAX },
    { "push_constant", LAYOUT_MARK, MARK_PUSH_CONSTANT },
    { "std140", LAYOUT_PACKING, PACKING_STD140 },
    { "std430", LAYOUT_PACKING, PACKING_STD430, 0,
      CORE(430, 310, ARB_shader_storage_buffer_object, EXT_scalar_block_layout) },
    { "scalar", LAYOUT_PACKING, PACKING_SCALAR, 0, NEEDS(EXT_scalar_block_layout) },
    { "row_major", LAYOUT_ORDER, ORDER_ROW_MAJOR },
    { "column_major", LAYOUT_ORDER, ORDER_COLUMN_MAJOR },
    { "offset", LAYOUT_SETTING, SETTING_OFFSET, INT32_MAX },
    { "align", LAYOUT_SETTING, SETTING_ALIGN, INT32_MAX },
    { "component", LAYOUT_SETTING, SETTING_COMPONENT, 3, ENHANCED(0) },
    { "index", LAYOUT_SETTING, SETTING_INDEX, 1,
      CORE_IN(FRAGMENT_STAGE, 330, 310, ARB_explicit_attrib_location) },
    { "input_attachment_index", LAYOUT_SETTING, SETTING_ATTACHMENT_INDEX, INT32_MAX },
    { "xfb_buffer", LAYOUT_SETTING, SETTING_XFB_BUFFER, MAX_XFB_BUFFERS - 1, ENHANCED(PER_VERTEX_STAGES) },
    { "xfb_stride", LAYOUT_SETTING, SETTING_XFB_STRIDE, UINT16_MAX, ENHANCED(PER_VERTEX_STAGES) },
    { "xfb_offset", LAYOUT_SETTING, SETTING_XFB_OFFSET, UINT16_MAX, ENHANCED(PER_VERTEX_STAGES) },
    { "stream", LAYOUT_SETTING, SETTING_STREAM, 3, IN_STAGES(GEOMETRY_STAGE) },
    { "buffer_reference", LAYOUT_MARK, MARK_BUFFER_REFERENCE, 0, NEEDS(EXT_buffer_reference) },
    { "buffer_reference_align", LAYOUT_SETTING, SETTING_POINTER_ALIGNMENT, INT32_MAX,
      NEEDS(EXT_buffer_reference) },
    { "shaderRecordEXT", LAYOUT_MARK, MARK_SHADER_RECORD, 0, NEEDS_IN(RAY_STAGES, EXT_ray_tracing) },
    { "shaderRecordNV", LAYOUT_MARK, MARK_SHADER_RECORD, 0, NEEDS_IN(RAY_STAGES, NV_ray_tracing) },
    { "hitObjectShaderRecordEXT", LAYOUT_MARK, MARK_SHADER_RECORD, 0, NEEDS(EXT_shader_invocation_reorder) },
    { "hitObjectShaderRecordNV", LAYOUT_MARK, MARK_SHADER_RECORD, 0, NEEDS(NV_shader_invocation_reorder) },
    { "descriptor_heap", LAYOUT_MARK, MARK_DESCRIPTOR_HEAP, 0, NEEDS(EXT_descriptor_heap) },
    { "descriptor_stride", LAYOUT_MARK, MARK_DESCRIPTOR_STRIDE, INT32_MAX, NEEDS(EXT_descriptor_heap) },
    { "descriptor_size", LAYOUT_MARK, MARK_DESCRIPTOR_SIZE, INT32_MAX,
      NEEDS(EXT_structured_descriptor_heap) },
    { "heap_offset", LAYOUT_MARK, MARK_HEAP_OFFSET, INT32_MAX, NEEDS(EXT_structured_descriptor_heap) },
    { "buffer_type", LAYOUT_MARK, MARK_BUFFER_TYPE, 0, NEEDS(EXT_structured_descriptor_heap) },
    { "tile_attachmentQCOM", LAYOUT_MARK, MARK_TILE_ATTACHMENT, 0, NEEDS(QCOM_tile_shading) },
    { "override_coverage", LAYOUT_DECORATION, SpvDecorationOverrideCoverageNV, 0,
      NEEDS(NV_sample_mask_override_coverage) },
    { "viewport_relative", LAYOUT_DECORATION, SpvDecorationViewportRelativeNV, 0, NEEDS(NV_viewport_array2) },
    { "secondary_view_offset", LAYOUT_DECORATION, SpvDecorationSecondaryViewportRelativeNV, INT32_MAX,
      NEEDS(NV_stereo_view_rendering) },
    { "shared", LAYOUT_REFUSED },
    { "packed", LAYOUT_REFUSED },
};

static const char *skip_underscores(const char *text)
{
    return text + strspn(text, "_");
}

/* Layout qualifiers ignore case. */
bool glsl_is_layout_named(const char *written, const char *name)
{
    for (; *written && (*written | ' ') == (*name | ' '); name++)
        written++;
    return *written == *name;
}

/* Without their underscores, GLSL's image formats are those of the grammar. */
static bool is_format_named(const char *written, const char *name)
{
    for (; *written && (*written | ' ') == (*name | ' '); name++)
        written = skip_underscores(written + 1);
    return *written == *name;
}

static SpvImageFormat find_format(const char *written)
{
    for (SpvImageFormat format = SpvImageFormatRgba32f; format <= SpvImageFormatR64i; format++) {
        if (is_format_named(written, grammar_name(grammar_find(SpvKindImageFormat, format))))
            return format;
    }
    return SpvImageFormatUnknown;
}

/* False, after reporting, unless it has a number in that range; or none, if `most` is zero. */
static bool read_number(Glsl *glsl, const Annotation *annotation, uint32_t least, uint32_t most,
                        uint32_t *number)
{
    Checker *checker = &glsl->checker;
    const char *name = annotation->name->text;
    if ((most > 0) != (annotation->arguments.count > 0)) {
        GLSL_ERROR(glsl, annotation->position,
                   most ? "'%s' needs a value, as in '%s = 1'" : "'%s' takes no value", name, name);
        return false;
    }
    int64_t value = 0;
    if (most && !constant_integer(checker, check_expression(checker, annotation->arguments.items[0]), false,
                                  name, &value))
        return false;
    *number = (uint32_t)value;
    if (most && (value < least || value > most)) {
        GLSL_ERROR(glsl, annotation->position, "'%s' must be from %u to %u, not %lld", name, least, most,
                   (long long)value);
        return false;
    }
    return true;
}

static bool takes_power_of_two(const struct LayoutRow *row)
{
    if (row->kind == LAYOUT_MARK)
        return row->what & (MARK_DESCRIPTOR_STRIDE | MARK_DESCRIPTOR_SIZE);
    return row->kind == LAYOUT_SETTING &&
           (row->what == SETTING_ALIGN || row->what == SETTING_POINTER_ALIGNMENT);
}

static void apply_layout(Glsl *glsl, const struct LayoutRow *row, uint32_t number, Specifiers *specifiers)
{
    Qualifiers *qualifiers = &specifiers->qualifiers;
    switch (row->kind) {
    case LAYOUT_SETTING:
        set_setting(qualifiers, (Setting)row->what, number);
        break;
    case LAYOUT_PACKING:
        qualifiers->packing = (uint8_t)row->what;
        break;
    case LAYOUT_ORDER:
        qualifiers->order = (uint8_t)row->what;
        break;
    case LAYOUT_MARK:
        specifiers->marks |= row->what;
        if (takes_power_of_two(row))
            specifiers->descriptor_stride = number;
        break;
    default:
        qualifiers_add_decoration(glsl->checker.arena, qualifiers, (SpvDecoration)row->what,
                                  row->most ? 1 : 0, &IR_WORD(number));
    }
}

static void read_row(Glsl *glsl, const struct LayoutRow *row, const Annotation *annotation,
                     Specifiers *specifiers)
{
    uint32_t number = 0;
    if (!glsl_require(glsl, row->availability, row->name, annotation->position))
        return;
    /* Alone among layout qualifiers, this one need not be constant. */
    if (row->kind == LAYOUT_MARK && row->what == MARK_HEAP_OFFSET && annotation->arguments.count)
        specifiers->heap_offset = check_expression(&glsl->checker, annotation->arguments.items[0]);
    else if (!read_number(glsl, annotation, 0, row->most, &number))
        return;
    if (row->kind == LAYOUT_REFUSED)
        GLSL_ERROR(glsl, annotation->position,
                   "the '%s' layout cannot be compiled to SPIR-V: use std140 or std430", row->name);
    else if (takes_power_of_two(row) && (!number || number & (number - 1)))
        GLSL_ERROR(glsl, annotation->position, "'%s' must be a power of two", row->name);
    else
        apply_layout(glsl, row, number, specifiers);
}

static void report_unknown_layout(Glsl *glsl, const Annotation *annotation)
{
    Suggestion suggestion = { .word = annotation->name->text };
    for (size_t i = 0; i < COUNT_OF(LAYOUTS); i++)
        suggestion_consider(&suggestion, LAYOUTS[i].name);
    const char *hint =
        suggestion.best ? arena_format(glsl->checker.arena, "; did you mean '%s'?", suggestion.best) : "";
    GLSL_ERROR(glsl, annotation->position, "'%s' is not a layout qualifier of %s shaders%s", suggestion.word,
               stage_name(glsl_stage(glsl)), hint);
}

static void read_choice(Glsl *glsl, const StageLayout *layout, const Annotation *annotation,
                        Specifiers *specifiers)
{
    StageChoice choice = { layout, .position = annotation->position };
    if (glsl_require(glsl, layout->availability, annotation->name->text, annotation->position) &&
        read_number(glsl, annotation, layout->least, layout->most, &choice.value))
        VEC_PUSH(glsl->checker.arena, specifiers->choices, choice);
}

static void read_format(Glsl *glsl, const Annotation *annotation, Specifiers *specifiers)
{
    SpvImageFormat format = find_format(annotation->name->text);
    uint32_t no_number;
    if (format == SpvImageFormatUnknown)
        report_unknown_layout(glsl, annotation);
    else if (read_number(glsl, annotation, 0, 0, &no_number))
        set_setting(&specifiers->qualifiers, SETTING_IMAGE_FORMAT, format);
}

void glsl_read_layout(Glsl *glsl, const Annotation *annotation, Specifiers *specifiers)
{
    const char *name = annotation->name->text;
    specifiers->has_layout = true;
    for (size_t i = 0; i < COUNT_OF(LAYOUTS); i++) {
        if (glsl_is_layout_named(name, LAYOUTS[i].name)) {
            read_row(glsl, &LAYOUTS[i], annotation, specifiers);
            return;
        }
    }
    const StageLayout *of_stage = glsl_find_stage_layout(glsl, name, NO_STORAGE);
    if (of_stage)
        read_choice(glsl, of_stage, annotation, specifiers);
    else
        read_format(glsl, annotation, specifiers);
}

static bool is_excess(const struct LayoutRow *row, const Specifiers *specifiers, Allowed allowed)
{
    const Qualifiers *qualifiers = &specifiers->qualifiers;
    switch (row->kind) {
    case LAYOUT_SETTING:
        return qualifiers->settings_given & ~allowed.settings & SETTING_BIT(row->what);

    case LAYOUT_PACKING:
        return !allowed.has_packing && qualifiers->packing == row->what;
    case LAYOUT_ORDER:
        return !allowed.has_order && qualifiers->order == row->what;
    default:
        return row->kind == LAYOUT_MARK && specifiers->marks & ~allowed.marks & row->what;
    }
}

const char *glsl_excess_layout(const Specifiers *specifiers, Allowed allowed)
{
    const Qualifiers *qualifiers = &specifiers->qualifiers;
    if (specifiers->marks & MARK_DESCRIPTOR_HEAP)
        allowed.marks |= MARK_DESCRIPTOR_STRIDE;
    if (specifiers->choices.count && !allowed.has_choices)
        return specifiers->choices.items[0].layout->name;
    if (qualifiers->settings_given & ~allowed.settings & SETTING_BIT(SETTING_IMAGE_FORMAT))
        return grammar_name(grammar_find(SpvKindImageFormat, qualifiers->settings[SETTING_IMAGE_FORMAT]));
    bool has_only_allowed_settings = !(qualifiers->settings_given & ~allowed.settings) &&
                                     !specifiers->marks && !qualifiers->packing && !qualifiers->order;
    for (size_t i = 0; !has_only_allowed_settings && i < COUNT_OF(LAYOUTS); i++) {
        if (is_excess(&LAYOUTS[i], specifiers, allowed))
            return LAYOUTS[i].name;
    }
    return NULL;
}
