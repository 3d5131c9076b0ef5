/* specifiers.c: gathers a declaration's qualifiers, and reports those that it may not have. */
#include "frontend/glsl/qualifiers/specifiers.h"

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
    LIST_FOR_EACH (const Annotation, annotation, declaration->annotations) {
        if (annotation->kind == ANNOTATION_LAYOUT)
            glsl_read_layout(glsl, annotation, specifiers);
        else
            read_keyword(glsl, annotation, specifiers);
    }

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
    if (glsl_is_varying(storage))
        return storage == SpvStorageClassInput ? "in" : "out";
    return glsl_keyword_for(KEYWORD_STORAGE, storage);
}

void glsl_vet_specifiers(Glsl *glsl, const Specifiers *specifiers, Allowed allowed, const char *what)
{
    const char *name = specifiers->has_layout ? glsl_excess_layout(specifiers, allowed) : NULL;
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
