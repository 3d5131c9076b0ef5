/* traits.c: from a declaration's qualifiers, attributes and semantics to its Traits. */
#include "frontend/hlsl/resources/descriptors.h"

static const uint32_t WORD_QUALIFIERS[WORD_COUNT] = {
    [WORD_CONST] = QUALIFIER_BIT(QUALIFIER_CONST),
    [WORD_IN] = QUALIFIER_BIT(QUALIFIER_IN),
    [WORD_OUT] = QUALIFIER_BIT(QUALIFIER_OUT),
    [WORD_INOUT] = QUALIFIER_BIT(QUALIFIER_IN) | QUALIFIER_BIT(QUALIFIER_OUT),
    [WORD_PRECISE] = QUALIFIER_BIT(QUALIFIER_PRECISE),
    [WORD_GLOBALLYCOHERENT] = QUALIFIER_BIT(QUALIFIER_COHERENT),
};

static const struct {
    char name[sizeof "vk::input_attachment_index"];
    uint8_t setting;
} SETTING_ATTRIBUTES[] = {
    { "vk::location", SETTING_LOCATION },
    { "vk::set", SETTING_SET },
    { "vk::binding", SETTING_BINDING },
    { "vk::index", SETTING_INDEX },
    { "vk::offset", SETTING_OFFSET },
    { "vk::constant_id", SETTING_CONSTANT_ID },
    { "vk::input_attachment_index", SETTING_ATTACHMENT_INDEX },
};

/* In the order of SpvImageFormat. */
static const char IMAGE_FORMATS[][sizeof "rgba16snorm"] = {
    "unknown", "rgba32f",    "rgba16f",     "r32f",      "rgba8",    "rgba8snorm", "rg32f",
    "rg16f",   "r11g11b10f", "r16f",        "rgba16",    "rgb10a2",  "rg16",       "rg8",
    "r16",     "r8",         "rgba16snorm", "rg16snorm", "rg8snorm", "r16snorm",   "r8snorm",
    "rgba32i", "rgba16i",    "rgba8i",      "r32i",      "rg32i",    "rg16i",      "rg8i",
    "r16i",    "r8i",        "rgba32ui",    "rgba16ui",  "rgba8ui",  "r32ui",      "rgb10a2ui",
    "rg32ui",  "rg16ui",     "rg8ui",       "r16ui",     "r8ui",     "r64ui",      "r64i",
};

static char to_lower(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? (char)(letter - 'A' + 'a') : letter;
}

bool hlsl_spells(const char *text, size_t length, const char *lower)
{
    for (size_t i = 0; i < length; i++) {
        if (to_lower(text[i]) != lower[i])
            return false;
    }
    return !lower[length];
}

bool hlsl_is_attribute(const Annotation *annotation, const char *name)
{
    bool is_scoped = strncmp(name, "vk::", strlen("vk::")) == 0;
    if (annotation->kind != ANNOTATION_ATTRIBUTE ||
        is_scoped != (annotation->scope && name_is(annotation->scope, "vk")))
        return false;
    return hlsl_spells(annotation->name->text, annotation->name->length,
                       is_scoped ? name + strlen("vk::") : name);
}

const Annotation *hlsl_find_attribute(const Annotation *first, const char *name)
{
    while (first && !hlsl_is_attribute(first, name))
        first = first->next;
    return first;
}

bool hlsl_integer_argument(Hlsl *hlsl, const Annotation *annotation, uint32_t index, uint32_t *value)
{
    Checker *checker = &hlsl->checker;
    const char *name = annotation->name->text;
    if (index >= annotation->arguments.count) {
        diag_error(checker->diags, annotation->position, "'%s' needs %u argument%s", name, index + 1,
                   index ? "s" : "");
        return false;
    }
    Expr *argument = check_expression(checker, annotation->arguments.items[index]);
    int64_t number = 0;
    if (!constant_integer(checker, argument, false, "an attribute's argument", &number))
        return false;
    if (number < 0 || number > INT32_MAX) {
        diag_error(checker->diags, argument->position, "the argument of '%s' is out of range", name);
        return false;
    }
    *value = (uint32_t)number;
    return true;
}

const char *hlsl_string_argument(Hlsl *hlsl, const Annotation *annotation)
{
    const Expr *argument = annotation->arguments.count == 1 ? annotation->arguments.items[0] : NULL;
    if (argument && argument->kind == EXPR_LITERAL && argument->token->kind == TOKEN_STRING)
        return read_quoted(&hlsl->checker, argument->token);
    diag_error(hlsl->checker.diags, annotation->position, "'%s' takes one string", annotation->name->text);
    return NULL;
}

static void read_image_format(Hlsl *hlsl, const Annotation *annotation, Traits *traits)
{
    const char *name = hlsl_string_argument(hlsl, annotation);
    for (uint32_t format = 0; name && format < COUNT_OF(IMAGE_FORMATS); format++) {
        if (strcmp(name, IMAGE_FORMATS[format]) == 0) {
            set_setting(&traits->qualifiers, SETTING_IMAGE_FORMAT, format);
            return;
        }
    }
    if (name)
        diag_error(hlsl->checker.diags, annotation->position, "there is no image format '%s'", name);
}

/* A binding may be followed by its set. */
static void read_setting(Hlsl *hlsl, const Annotation *annotation, Setting setting, Qualifiers *qualifiers)
{
    uint32_t value = 0;
    if (hlsl_integer_argument(hlsl, annotation, 0, &value))
        set_setting(qualifiers, setting, value);
    if (setting == SETTING_BINDING && annotation->arguments.count > 1 &&
        hlsl_integer_argument(hlsl, annotation, 1, &value))
        set_setting(qualifiers, SETTING_SET, value);
}

static void read_attribute(Hlsl *hlsl, const Declaration *declaration, const Annotation *annotation,
                           Traits *traits)
{
    Diagnostics *diags = hlsl->checker.diags;
    for (size_t i = 0; i < COUNT_OF(SETTING_ATTRIBUTES); i++) {
        if (hlsl_is_attribute(annotation, SETTING_ATTRIBUTES[i].name)) {
            read_setting(hlsl, annotation, SETTING_ATTRIBUTES[i].setting, &traits->qualifiers);
            return;
        }
    }
    if (hlsl_is_attribute(annotation, "vk::push_constant"))
        traits->is_push_constant = true;
    else if (hlsl_is_attribute(annotation, "vk::shader_record_ext") ||
             hlsl_is_attribute(annotation, "vk::shader_record_nv"))
        traits->is_shader_record = true;
    else if (hlsl_is_attribute(annotation, "vk::combinedimagesampler"))
        traits->is_combined = true;
    else if (hlsl_is_attribute(annotation, "vk::global_cbuffer_binding"))
        read_setting(hlsl, annotation, SETTING_BINDING, &hlsl->resources->globals.traits.qualifiers);
    else if (hlsl_is_attribute(annotation, "vk::counter_binding"))
        traits->has_counter_binding = hlsl_integer_argument(hlsl, annotation, 0, &traits->counter_binding);
    else if (hlsl_is_attribute(annotation, "vk::builtin"))
        traits->built_in = hlsl_string_argument(hlsl, annotation);
    else if (hlsl_is_attribute(annotation, "vk::image_format"))
        read_image_format(hlsl, annotation, traits);
    else if (annotation->scope && strncmp(annotation->name->text, "ext_", strlen("ext_")) == 0)
        hlsl_read_inline_spirv(hlsl, annotation, traits);
    else if (!(declaration->kind == DECLARATION_FUNCTION && hlsl_is_function_attribute(annotation)) &&

             !hlsl_is_attribute(annotation, "vk::aliased_pointer"))
        diag_warning(diags, annotation->position, "the attribute '%s' is ignored here",
                     annotation->name->text);
}

/* Reads a name such as `t3` or `space1` that is `letters` long before its number. */
static bool read_numbered(const Expr *syntax, size_t letters, uint32_t *number)
{
    if (syntax->kind != EXPR_NAME || syntax->name->length <= letters)
        return false;
    uint64_t value = 0;
    for (const char *digit = syntax->name->text + letters; *digit; digit++) {
        value = value * 10 + (uint64_t)(*digit - '0');
        if (*digit < '0' || *digit > '9' || value > INT32_MAX)
            return false;
    }
    *number = (uint32_t)value;
    return true;
}

/* Whether a profile such as `ps_5_0` is that of another stage. */
static bool is_other_profile(const Hlsl *hlsl, const Expr *syntax)
{
    static const char LETTERS[STAGE_COUNT + 1] = "vhdgpcam";
    return to_lower(syntax->name->text[0]) != LETTERS[hlsl->checker.unit->stage];
}

/* register([profile,] t1[2], space3), where each part may be missing. */
static void read_register(Hlsl *hlsl, const Annotation *annotation, Traits *traits)
{
    Register slot = { 0 };
    VEC_FOR_EACH (Expr *, item, annotation->arguments) {
        const Expr *argument = *item;
        int64_t element = 0;
        if (argument->kind == EXPR_INDEX) {
            constant_integer(&hlsl->checker, check_expression(&hlsl->checker, argument->operands[1]), false,
                             "a register's index", &element);
            slot.element = (uint32_t)element;
            argument = argument->operands[0];
        }
        if (read_numbered(argument, 1, &slot.number)) {
            slot.letter = to_lower(argument->name->text[0]);
        } else if (read_numbered(argument, strlen("space"), &slot.space) &&
                   hlsl_spells(argument->name->text, strlen("space"), "space")) {
            slot.has_space = true;
        } else if (argument->kind != EXPR_NAME || item != annotation->arguments.items ||
                   annotation->arguments.count == 1) {
            diag_error(hlsl->checker.diags, argument->position,
                       "expected a register such as 't0', or 'space0'");
        } else if (is_other_profile(hlsl, argument)) {
            return;
        }
    }
    traits->slot = slot;
}

static void read_pack_offset(Hlsl *hlsl, const Annotation *annotation, Traits *traits)
{
    static const char LETTERS[] = "xyzwrgba";
    const Expr *argument = annotation->arguments.count == 1 ? annotation->arguments.items[0] : NULL;
    const char *letter = LETTERS;
    if (argument && argument->kind == EXPR_FIELD) {
        letter = argument->name->length == 1 ? strchr(LETTERS, argument->name->text[0]) : NULL;
        argument = argument->operands[0];
    }
    uint32_t row = 0;
    if (!argument || !letter || !read_numbered(argument, 1, &row) || row > UINT16_MAX)
        diag_error(hlsl->checker.diags, annotation->position, "expected an offset such as 'c0' or 'c1.y'");
    else if (!has_setting(&traits->qualifiers, SETTING_OFFSET))
        set_setting(&traits->qualifiers, SETTING_OFFSET, row * 16 + (uint32_t)(letter - LETTERS) % 4 * 4);
}

static void read_semantic(Hlsl *hlsl, const Annotation *annotation, Traits *traits)
{
    const Name *name = annotation->name;
    if (hlsl_spells(name->text, name->length, "register"))
        read_register(hlsl, annotation, traits);
    else if (hlsl_spells(name->text, name->length, "packoffset"))
        read_pack_offset(hlsl, annotation, traits);
    else if (!annotation->arguments.count && !name_is(name, "read") && !name_is(name, "write"))
        traits->semantic = name;
    else if (!name_is(name, "read") && !name_is(name, "write")) /* a payload's, which only Direct3D needs */
        diag_error(hlsl->checker.diags, annotation->position, "the semantic '%s' takes no arguments",
                   name->text);
}

/* HLSL's rows are SPIR-V's columns. */
uint8_t hlsl_matrix_order(const Annotation *annotation, uint8_t order)
{
    int word = annotation->name->keyword - KEYWORD_FIRST_WORD;
    bool is_pragma = annotation->kind == ANNOTATION_LAYOUT;
    if ((word != WORD_ROW_MAJOR && word != WORD_COLUMN_MAJOR) || (is_pragma && order != ORDER_INHERITED))
        return order;
    return word == WORD_ROW_MAJOR ? ORDER_COLUMN_MAJOR : ORDER_ROW_MAJOR;
}

static void read_annotations(Hlsl *hlsl, const Declaration *declaration, const Annotation *first,
                             Traits *traits)
{
    LIST_FOR_EACH (const Annotation, annotation, first) {
        if (annotation->kind == ANNOTATION_ATTRIBUTE) {
            read_attribute(hlsl, declaration, annotation, traits);
        } else if (annotation->kind == ANNOTATION_SEMANTIC) {
            read_semantic(hlsl, annotation, traits);
        } else {
            int word = annotation->name->keyword - KEYWORD_FIRST_WORD;
            traits->words |= 1U << word;
            traits->qualifiers.flags |= WORD_QUALIFIERS[word];
            traits->qualifiers.order = hlsl_matrix_order(annotation, traits->qualifiers.order);
        }
    }
}

Traits hlsl_read_traits(Hlsl *hlsl, const Declaration *declaration, const Declarator *declarator,
                        uint8_t order)
{
    Traits traits = { .qualifiers.order = order,
                      .position = declarator ? declarator->position : declaration->position };
    read_annotations(hlsl, declaration, declaration->annotations, &traits);
    if (declarator)
        read_annotations(hlsl, declaration, declarator->annotations, &traits);
    /* A function's count only if it is called. */
    if (declaration->kind != DECLARATION_FUNCTION)
        hlsl_add_needs(hlsl, traits.needs.items, traits.needs.count);
    return traits;
}
