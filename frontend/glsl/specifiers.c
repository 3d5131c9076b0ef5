/* specifiers.c: gathering a declaration's qualifiers, and the default precisions. */
#include "frontend/glsl/rules.h"

static void add_storage(Glsl *glsl, Specifiers *specifiers, SpvStorageClass storage,
                        const Annotation *annotation)
{
    if (specifiers->storage != NO_STORAGE)
        GLSL_ERROR(glsl, annotation->position, "'%s' is a second storage qualifier", annotation->name->text);
    specifiers->storage = storage;
}

static void add_flags(Glsl *glsl, Specifiers *specifiers, uint32_t flags, const Annotation *annotation)
{
    static const uint32_t EXCLUSIVE[] = { INTERPOLATION_QUALIFIERS,
                                          QUALIFIER_RANGE(QUALIFIER_CENTROID, QUALIFIER_PATCH) };
    uint32_t rivals = flags;
    for (size_t i = 0; i < COUNT_OF(EXCLUSIVE); i++)
        rivals |= flags & EXCLUSIVE[i] ? EXCLUSIVE[i] : 0;
    if (specifiers->qualifiers.flags & rivals)
        GLSL_ERROR(glsl, annotation->position, "'%s' repeats or contradicts an earlier qualifier",
                   annotation->name->text);
    specifiers->qualifiers.flags |= flags;
}

static void add_obsolete(Glsl *glsl, Specifiers *specifiers, const Annotation *annotation, bool is_varying)
{
    if (glsl->is_es || glsl->version >= 420)
        GLSL_ERROR(glsl, annotation->position, "'%s' has been removed from the language: use 'in' or 'out'",
                   annotation->name->text);
    add_flags(glsl, specifiers,
              QUALIFIER_BIT(is_varying && glsl_stage(glsl) == STAGE_VERTEX ? QUALIFIER_OUT : QUALIFIER_IN),
              annotation);
}

static void read_keyword(Glsl *glsl, const Annotation *annotation, Specifiers *specifiers)
{
    const Keyword *keyword = glsl_keyword(annotation->name);
    glsl_require(glsl, keyword->availability, keyword->name, annotation->position);
    if (keyword->kind == KEYWORD_STORAGE) {
        add_storage(glsl, specifiers, (SpvStorageClass)keyword->value, annotation);
    } else if (keyword->kind == KEYWORD_PRECISION) {
        if (specifiers->qualifiers.precision)
            GLSL_ERROR(glsl, annotation->position, "'%s' is a second precision qualifier", keyword->name);
        specifiers->qualifiers.precision = (uint8_t)keyword->value;
    } else if (keyword->kind == KEYWORD_OBSOLETE) {
        add_obsolete(glsl, specifiers, annotation, keyword->value);
    } else if (keyword->kind == KEYWORD_SPIRV) {
        glsl_read_spirv_qualifier(glsl, (SpirvQualifier)keyword->value, annotation, specifiers);
    } else {
        add_flags(glsl, specifiers,
                  keyword->kind == KEYWORD_FLAG ? QUALIFIER_BIT(keyword->value) : keyword->value, annotation);
    }
}

void glsl_read_specifiers(Glsl *glsl, const Declaration *declaration, bool is_parameter,
                          Specifiers *specifiers)
{
    *specifiers = (Specifiers){ .storage = NO_STORAGE,
                                .position = declaration->annotations ? declaration->annotations->position
                                                                     : declaration->position };
    LIST_FOR_EACH (const Annotation, annotation, declaration->annotations)
        (annotation->kind == ANNOTATION_LAYOUT ? glsl_read_layout : read_keyword)(glsl, annotation,
                                                                                  specifiers);

    /* Anywhere but on a parameter, `in` and `out` are storage qualifiers. */
    uint32_t *flags = &specifiers->qualifiers.flags;
    uint32_t direction = *flags & QUALIFIER_RANGE(QUALIFIER_IN, QUALIFIER_OUT);
    if (is_parameter || !direction)
        return;
    if (direction == QUALIFIER_RANGE(QUALIFIER_IN, QUALIFIER_OUT))
        GLSL_ERROR(glsl, specifiers->position, "only a parameter can be both in and out");
    else if (specifiers->storage != NO_STORAGE)
        GLSL_ERROR(glsl, specifiers->position, "there is more than one storage qualifier");
    specifiers->storage =
        direction == QUALIFIER_BIT(QUALIFIER_IN) ? SpvStorageClassInput : SpvStorageClassOutput;
    *flags &= ~direction;
}

const char *glsl_flag_name(Qualifier qualifier)
{
    return glsl_keyword_for(KEYWORD_FLAG, qualifier);
}

const char *glsl_storage_name(SpvStorageClass storage)
{
    return storage == SpvStorageClassInput    ? "in"
           : storage == SpvStorageClassOutput ? "out"
                                              : glsl_keyword_for(KEYWORD_STORAGE, storage);
}

void glsl_vet_specifiers(Glsl *glsl, const Specifiers *specifiers, Allowed allowed, const char *what)
{
    const char *name = specifiers->has_layout ? glsl_layout_name(specifiers, allowed) : NULL;
    uint32_t excess = specifiers->qualifiers.flags & ~allowed.flags;
    for (Qualifier qualifier = 0; !name && excess >> qualifier; qualifier++) {
        if (excess & QUALIFIER_BIT(qualifier))
            name = glsl_flag_name(qualifier);
    }
    if (!name && !allowed.has_storage && specifiers->storage != NO_STORAGE)
        name = glsl_storage_name(specifiers->storage);
    if (name)
        GLSL_ERROR(glsl, specifiers->position, "'%s' cannot qualify %s", name, what);
}

static bool takes_precision(const Type *type)
{
    if (type_is_numeric(type))
        return type->scalar == SCALAR_INT || type->scalar == SCALAR_UINT || type->scalar == SCALAR_FLOAT;
    return type->kind >= TYPE_IMAGE && type->kind <= TYPE_SPIRV;
}

/* A default precision is scoped like a declaration, so it is one, of a name that no shader can write. */
static Name *precision_name(Glsl *glsl, const Type *type)
{
    NameTable *names = &glsl->checker.unit->names;
    if (!type_is_numeric(type))
        return name_of(names, arena_format(glsl->checker.arena, "precision %s", type_name(type)));
    Name **cached = &glsl->precision_names[type_is_float(type)];
    if (!*cached)
        *cached = name_of(names, type_is_float(type) ? "precision float" : "precision int");
    return *cached;
}

/* GLSL ES 3.20, 4.7.4. */
static Precision initial_precision(const Glsl *glsl, const Type *type)
{
    if (!glsl->is_es || type->kind == TYPE_SPIRV)
        return PRECISION_HIGH;
    if (type_is_numeric(type))
        return glsl_stage(glsl) != STAGE_FRAGMENT ? PRECISION_HIGH
               : type_is_float(type)              ? PRECISION_NONE
                                                  : PRECISION_MEDIUM;
    ImageShape shape = type->image;
    bool is_basic = type->scalar == SCALAR_FLOAT && !shape.is_storage && !shape.is_arrayed &&
                    !shape.is_multisampled && !shape.depth &&
                    (shape.dimension == SpvDim2D || shape.dimension == SpvDimCube);
    return is_basic || type->kind == TYPE_SAMPLER ? PRECISION_LOW : PRECISION_NONE;
}

void glsl_settle_precision(Glsl *glsl, Qualifiers *qualifiers, Type *type, SourcePosition position)
{
    type = type_innermost(type);
    if (!takes_precision(type)) {
        if (qualifiers->precision && !type_is_error(type) && (!type_has_scalar(type) || type_is_bool(type)))
            GLSL_ERROR(glsl, position, "'%s' cannot have a precision", type_name(type));
        qualifiers->precision = PRECISION_NONE;
        return;
    }
    if (qualifiers->precision)
        return;
    const Symbol *declared = glsl->has_precision_statement ? precision_name(glsl, type)->symbol : NULL;
    qualifiers->precision = (uint8_t)(declared ? declared->member : initial_precision(glsl, type));
    if (!qualifiers->precision)
        GLSL_ERROR(
            glsl, position,
            "'%s' has no default precision here: give it one, or declare one with 'precision mediump %s;'",
            type_name(type), type_is_numeric(type) ? "float" : type_name(type));
}

void glsl_declare_precision(Glsl *glsl, const Declaration *declaration)
{
    Specifiers specifiers;
    glsl_read_specifiers(glsl, declaration, false, &specifiers);
    glsl_vet_specifiers(glsl, &specifiers, (Allowed){ 0 }, "a precision statement");
    Type *type = glsl_check_type(glsl, declaration->type);
    if (type_is_error(type))
        return;
    if (!takes_precision(type) || type->kind == TYPE_VECTOR || type->kind == TYPE_MATRIX ||
        (type->kind == TYPE_SCALAR && type->scalar == SCALAR_UINT)) {
        GLSL_ERROR(glsl, declaration->type->position,
                   "only float, int and opaque types have a default precision");
        return;
    }
    Name *name = precision_name(glsl, type);
    Symbol *symbol = name->symbol;
    if (!symbol || symbol->depth != glsl->checker.depth)
        symbol = scope_declare(&glsl->checker, name, SYMBOL_PRECISION, declaration->position);
    symbol->member = specifiers.qualifiers.precision;
    glsl->has_precision_statement = true;
}
