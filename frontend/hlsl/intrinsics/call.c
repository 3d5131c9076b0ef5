/* call.c: resolves a call of one of HLSL's intrinsic functions.
 *
 * HLSL does not choose among overloads of an intrinsic. T is the type in which arithmetic on the arguments
 * would take place, and if the function does not have that scalar, the arguments become one that it has.
 */
#include "frontend/hlsl/intrinsics/intrinsics.h"

enum { MOST_GENERIC_ARGUMENTS = 4 };

const BuiltInTable *const HLSL_INTRINSICS[] = { &HLSL_MATRICES, &HLSL_MATH,   &HLSL_BITS,
                                                &HLSL_WAVES,    &HLSL_SYSTEM, NULL };

/* Of the arguments that go into parameters of T's shape, of T's scalar, or both. Null if they have none. */
static Type *common_type(Hlsl *hlsl, const BuiltIn *row, ExprVec arguments, bool by_shape, bool by_scalar)
{
    Expr *chosen[MOST_GENERIC_ARGUMENTS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < arguments.count && row->parameters[i]; i++) {
        Slot slot = row->parameters[i];
        if (!(slot & SLOT_OUT) && (!by_shape || slot_shape(slot) == SHAPE_OF_T) &&
            (!by_scalar || slot_scalar(slot) == SCALAR_OF_T))
            chosen[count++] = arguments.items[i];
    }
    return count ? hlsl_common_type(hlsl, count, chosen) : NULL;
}

static Scalar nearest_scalar(uint32_t scalars, const Type *type)
{
    static const uint8_t PREFERRED[2][4] = { { SCALAR_INT, SCALAR_UINT, SCALAR_FLOAT, SCALAR_BOOL },
                                             { SCALAR_FLOAT, SCALAR_INT, SCALAR_UINT, SCALAR_BOOL } };
    if (scalars & TYPE_HOLDS(type->scalar))
        return (Scalar)type->scalar;
    for (size_t i = 0; i < COUNT_OF(PREFERRED[0]); i++) {
        if (scalars & TYPE_HOLDS(PREFERRED[type_is_float(type)][i]))
            return PREFERRED[type_is_float(type)][i];
    }
    Scalar scalar = SCALAR_COUNT - 1;
    while (!(scalars & TYPE_HOLDS(scalar)))
        scalar--;
    return scalar;
}

/* Null if the row cannot apply. */
static Type *deduce(Hlsl *hlsl, const BuiltIn *row, ExprVec arguments)
{
    Type *first = arguments.count ? arguments.items[0]->type : hlsl->checker.types->void_type;
    if (slot_role(row->parameters[0]) == ROLE_IMAGE)
        return built_in_takes_form(row, first) ? first : NULL;
    if (row->parameters[0] & SLOT_POINTER) {
        bool is_single = type_is_scalar_or_vector(first) && first->count == 1;
        return (is_single || built_in_takes_form(row, first)) && row->scalars & first->contents ? first
                                                                                                : NULL;
    }

    Type *shape = common_type(hlsl, row, arguments, true, false);
    Type *scalar = common_type(hlsl, row, arguments, shape != NULL, true);
    /* One row or column serves as a vector. */
    if (shape && shape->kind == TYPE_MATRIX && !built_in_takes_form(row, shape) &&
        MIN(shape->count, shape->element->count) == 1)
        shape = type_vector(hlsl->checker.types, (Scalar)shape->scalar, shape->count * shape->element->count);
    if (!scalar || (shape && !built_in_takes_form(row, shape)))
        return NULL;
    return type_with_scalar(shape ? shape : scalar, nearest_scalar(row->scalars, scalar));
}

static Expr *report_misfit(Checker *checker, const BuiltIn *row, SourcePosition position, ExprVec arguments)
{
    bool is_method = slot_role(row->parameters[0]) == ROLE_IMAGE;
    Text types = { .arena = checker->arena };
    for (uint32_t i = is_method; i < arguments.count; i++)
        text_format(&types, "%s%s", i > is_method ? ", " : "", type_name(arguments.items[i]->type));
    if (is_method)
        return fail_at(checker, position, "'%s' has no method '%s' that takes (%s)",
                       type_name(arguments.items[0]->type), row->name, text_string(&types));
    return fail_at(checker, position, "no overload of '%s' takes (%s)", row->name, text_string(&types));
}

Expr *hlsl_call_rows(Hlsl *hlsl, BuiltInTable rows, SourcePosition position, ExprVec arguments,
                     RoleType *role_type)
{
    Checker *checker = &hlsl->checker;
    for (const BuiltIn *row = rows.rows; row < rows.rows + rows.count; row++) {
        Type *generic = row->forms ? deduce(hlsl, row, arguments) : NULL;
        if (row->forms && !generic)
            continue;
        Candidate candidate = built_in_candidate(checker, row, generic, arguments, role_type);
        if (!built_in_fit(checker, &candidate, arguments))
            continue;
        if (row->stages)
            hlsl_require_stages(hlsl, row->stages, row->name, position);
        if (row->flags & BUILT_IN_NEEDS_DERIVATIVES)
            hlsl_require_derivatives(hlsl, row->name, position);
        return built_in_call(checker, &candidate, position, arguments);
    }
    return report_misfit(checker, rows.rows, position, arguments);
}

Expr *hlsl_call_intrinsic(Hlsl *hlsl, Name *name, SourcePosition position, ExprVec arguments)
{
    BuiltInTable rows = built_in_find(HLSL_INTRINSICS, name);
    return rows.count ? hlsl_call_rows(hlsl, rows, position, arguments, NULL) : NULL;
}

void hlsl_suggest_intrinsic(Suggestion *suggestion)
{
    built_in_suggest(HLSL_INTRINSICS, suggestion);
}
