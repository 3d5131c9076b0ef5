/* conversions.c: GLSL's implicit conversions, and how good each is. */
#include "frontend/glsl/expressions/expressions.h"

/* GLSL 4.60, 6.1, with GL_EXT_shader_explicit_arithmetic_types: a promotion beats a conversion,
 * and an integer would rather be a float than a double. */
enum { COST_PROMOTION = 1, COST_CONVERSION, COST_TO_DOUBLE };

static int integer_cost(Scalar from, Scalar to)
{
    ScalarInfo source = SCALARS[from];
    ScalarInfo target = SCALARS[to];
    if (to == SCALAR_DOUBLE)
        return COST_TO_DOUBLE;
    if (target.domain == DOMAIN_FLOAT)
        return to <= SCALAR_FLOAT && source.width <= target.width ? COST_CONVERSION : CONVERSION_NONE;
    if (source.width < 32 && to == SCALAR_INT)
        return COST_PROMOTION;
    return target.width > source.width || (target.width == source.width && target.domain == DOMAIN_UNSIGNED)
               ? COST_CONVERSION
               : CONVERSION_NONE;
}

static int float_cost(Scalar from, Scalar to)
{
    if (SCALARS[to].domain != DOMAIN_FLOAT || SCALARS[to].width <= SCALARS[from].width)
        return CONVERSION_NONE;
    return SCALARS[to].width == 2 * SCALARS[from].width ? COST_PROMOTION : COST_CONVERSION;
}

static int scalar_cost(const Glsl *glsl, Scalar from, Scalar to)
{
    static const Availability CONVERSIONS =
        CORE(120, 0, EXT_shader_implicit_conversions, EXT_shader_explicit_arithmetic_types_int32,
             EXT_shader_explicit_arithmetic_types_float16, EXT_shader_explicit_arithmetic_types_int16);
    static const Availability INT_TO_UINT = CORE(400, 310, ARB_gpu_shader5);
    if (from == to)
        return CONVERSION_EXACT;
    uint32_t storage_only = glsl->checker.unit->storage_only_scalars;
    if (from == SCALAR_BOOL || to == SCALAR_BOOL || storage_only & TYPE_HOLDS(to) ||
        !glsl_has_feature(glsl, CONVERSIONS))
        return CONVERSION_NONE;
    if (from == SCALAR_INT && to == SCALAR_UINT && !glsl_has_feature(glsl, INT_TO_UINT))
        return CONVERSION_NONE;
    return SCALARS[from].domain == DOMAIN_FLOAT ? float_cost(from, to) : integer_cost(from, to);
}

bool glsl_has_same_shape(const Type *a, const Type *b)
{
    return a->kind == b->kind && a->count == b->count &&
           (a->kind != TYPE_MATRIX || a->element->count == b->element->count);
}

int glsl_conversion_cost(Checker *checker, const Type *from, const Type *to)
{
    if (type_is_numeric(from) && glsl_has_same_shape(from, to))
        return scalar_cost(glsl_of(checker), (Scalar)from->scalar, (Scalar)to->scalar);
    return type_equal(from, to) ? CONVERSION_EXACT : CONVERSION_NONE;
}

bool glsl_unify_scalars(Checker *checker, Expr **left, Expr **right)
{
    Type *a = (*left)->type;
    Type *b = (*right)->type;
    if (!type_has_scalar(a) || !type_has_scalar(b))
        return type_equal(a, b);
    if (a->scalar == b->scalar)
        return true;
    if (b->kind != TYPE_COOPERATIVE &&
        scalar_cost(glsl_of(checker), (Scalar)b->scalar, (Scalar)a->scalar) != CONVERSION_NONE)
        *right = make_conversion(checker, *right, type_with_scalar(b, (Scalar)a->scalar));
    else if (a->kind != TYPE_COOPERATIVE &&
             scalar_cost(glsl_of(checker), (Scalar)a->scalar, (Scalar)b->scalar) != CONVERSION_NONE)
        *left = make_conversion(checker, *left, type_with_scalar(a, (Scalar)b->scalar));
    return (*left)->type->scalar == (*right)->type->scalar;
}
