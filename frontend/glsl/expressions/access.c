/* access.c: what may be read, indexed and assigned. */
#include "frontend/glsl/expressions/expressions.h"
#include "frontend/glsl/interface/interface.h"
#include "frontend/glsl/types/types.h"

Expr *glsl_readable(Glsl *glsl, Expr *value)
{
    Checker *checker = &glsl->checker;
    Type *type = value->type;
    if (type->kind == TYPE_VOID || type->kind >= TYPE_STRING || type_innermost(type)->block)
        return fail_at(checker, value->position, "a value is needed here, and '%s' has none",
                       type_name(type));
    if (type->sizing != ARRAY_SIZED || type->contents & TYPE_HOLDS_RUNTIME_ARRAY)
        return fail_at(checker, value->position, "an array without a size cannot be used whole");
    bool may_be_in_buffer = expr_selects_part(value) && !(type->contents & TYPE_HOLDS_OPAQUE);
    if (may_be_in_buffer && origin_of(value).qualifiers & QUALIFIER_BIT(QUALIFIER_WRITE_ONLY))
        return fail_at(checker, value->position, "cannot read this: it is writeonly");
    return value;
}

/* An array of resources needs no size: the descriptor set gives it one. */
static bool may_become_runtime_array(Glsl *glsl, const Expr *base, SourcePosition position)
{
    static const Availability DESCRIPTOR_ARRAYS = NEEDS(EXT_nonuniform_qualifier, EXT_descriptor_heap);
    if (base->kind == EXPR_VARIABLE && glsl_is_resource(base->variable))
        return glsl_require(glsl, DESCRIPTOR_ARRAYS, "variable index into an array without a size", position);
    GLSL_ERROR(glsl, position, "the array must be given a size before it is indexed by a variable");
    return false;
}

Expr *glsl_index(Checker *checker, Expr *base, Expr *index, SourcePosition position)
{
    Glsl *glsl = glsl_of(checker);
    Type *type = base->type;
    if (type->kind == TYPE_POINTER)
        return glsl_binary(checker, TOKEN_PLUS, base, index, position);
    if (type->sizing == ARRAY_UNSIZED && !expr_is_known(index) &&
        may_become_runtime_array(glsl, base, position))
        type->sizing = ARRAY_RUNTIME;
    index = glsl_readable(glsl, index);
    if (glsl->promotes_indexes && type->sizing == ARRAY_RUNTIME &&
        index->type == type_scalar(checker->types, SCALAR_UINT))
        index = make_conversion(checker, index, type_scalar(checker->types, SCALAR_UINT64));
    return glsl_select_in_heap(glsl, make_index(checker, base, index, position));
}

void glsl_allow_reading(const Expr *value)
{
    if (!(value->type->contents & TYPE_HOLDS_OPAQUE))
        drop_qualifier(value, QUALIFIER_WRITE_ONLY);
}

/* GLSL 4.60, 4.3.6: each invocation of tessellation control writes only its own vertex. */
static bool writes_other_vertex(const Glsl *glsl, const Expr *target)
{
    if (glsl_stage(glsl) != STAGE_TESS_CONTROL || !expr_selects_part(target))
        return false;
    while (expr_selects_part(target->operands[0]))
        target = target->operands[0];
    const Expr *root = target->operands[0];
    if (target->kind != EXPR_INDEX || root->kind != EXPR_VARIABLE ||
        root->variable->storage != SpvStorageClassOutput || !glsl_is_arrayed(glsl, root->variable))
        return false;
    const Expr *index = target->operands[1];
    return index->kind != EXPR_VARIABLE ||
           index->variable->qualifiers.settings[SETTING_BUILT_IN] != SpvBuiltInInvocationId;
}

Expr *glsl_assign(Checker *checker, TokenKind op, Expr *target, Expr *value, SourcePosition position)
{
    Glsl *glsl = glsl_of(checker);
    if (target->type->contents & TYPE_HOLDS_OPAQUE)
        return fail_at(checker, position, "a '%s' cannot be assigned", type_name(target->type));
    if (type_is_aggregate(target->type) && !glsl_require_arithmetic(glsl, target->type, position))
        return make_error(checker, position);
    if (writes_other_vertex(glsl, target))
        return fail_at(checker, position,
                       "an output for each vertex can only be written at [gl_InvocationID]");
    if (op != TOKEN_ASSIGN)
        glsl_allow_reading(target);
    return make_assignment(checker, op, target, glsl_readable(glsl, value), position);
}
