/* precision.c: precision qualifiers, and their defaults. */
#include "frontend/glsl/qualifiers/specifiers.h"
#include "frontend/glsl/types/types.h"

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
    if (type_is_numeric(type) && glsl_stage(glsl) != STAGE_FRAGMENT)
        return PRECISION_HIGH;
    if (type_is_numeric(type))
        return type_is_float(type) ? PRECISION_NONE : PRECISION_MEDIUM;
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
