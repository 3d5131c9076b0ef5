/* flatten.c: initializer lists, constructors and casts, which ignore all structure and go scalar by scalar.
 *
 * The core's EXPR_CONSTRUCT does that. This file adds the checks, keeps whole the parts that already have
 * the right type, and takes bit fields apart beforehand and puts them together afterwards.
 */
#include "frontend/hlsl/rules.h"
#include "frontend/lower/lower.h"

/* Its scalars and its empty structs, which are work too. It stops growing past the limit. */
static uint64_t size_of(const Type *type)
{
    uint64_t size = 0;
    if (type->kind == TYPE_ARRAY)
        size = type->count * size_of(type->element);
    for (uint32_t i = 0; type->kind == TYPE_STRUCT && i < type->count; i++)
        size += size_of(type->members[i].type);
    return MIN(MAX(size, type_is_aggregate(type) ? 1 : type_leaf_count(type)), FLATTENING_LIMIT + 1);
}

static bool holds_bit_fields(Type *type)
{
    type = type_innermost(type);
    return type->kind == TYPE_STRUCT && type->details && details_of(type)->has_bit_fields;
}

/* The same type with a member of its own for each bit field. */
static Type *unpacked_type(Hlsl *hlsl, Type *type)
{
    if (!holds_bit_fields(type))
        return type;
    if (type->kind == TYPE_ARRAY)
        return type_with_innermost(type, unpacked_type(hlsl, type_innermost(type)));
    TypeDetails *details = details_of(type);
    if (!details->unpacked) {
        MemberVec members = { 0 };
        if (details->base)
            VEC_PUSH(hlsl->checker.arena, members, (Member){ .type = unpacked_type(hlsl, details->base) });
        VEC_FOR_EACH (const Field, field, details->fields)
            VEC_PUSH(hlsl->checker.arena, members, (Member){ field->name, unpacked_type(hlsl, field->type) });
        details->unpacked = type_new(hlsl->checker.types, TYPE_STRUCT, type->name);
        type_set_members(details->unpacked, members.items, members.count);
    }
    return details->unpacked;
}

/* The field that a part of the unpacked type stands for; null for an element or a base. */
static const Field *field_of_part(const Type *type, uint32_t index)
{
    if (type->kind != TYPE_STRUCT || (details_of(type)->base && index == 0))
        return NULL;
    return &details_of(type)->fields.items[index - (details_of(type)->base != NULL)];
}

static Expr *unpack(Hlsl *hlsl, Expr *value)
{
    if (!holds_bit_fields(value->type))
        return value;
    Type *unpacked = unpacked_type(hlsl, value->type);
    ExprVec shared = { 0 };
    ExprVec parts = { 0 };
    value = hlsl_share(hlsl, hlsl_decay(hlsl, value), &shared);
    for (uint32_t i = 0; i < unpacked->count; i++) {
        const Field *field = field_of_part(value->type, i);
        Expr *part = unpack(hlsl, field ? hlsl_field_value(hlsl, value, field, value->position)
                                        : hlsl_part(hlsl, value, i, value->position));
        VEC_PUSH(hlsl->checker.arena, parts, part);
    }
    return hlsl_with_shared(hlsl, shared, hlsl_compose(hlsl, unpacked, parts, value->position));
}

static Expr *pack(Hlsl *hlsl, Expr *value, Type *type)
{
    if (!holds_bit_fields(type) || expr_is_error(value))
        return value;
    ExprVec shared = { 0 };
    ExprVec parts = { 0 };
    value = hlsl_share(hlsl, value, &shared);
    for (uint32_t i = 0; i < value->type->count; i++) {
        const Field *field = field_of_part(type, i);
        Expr *part =
            pack(hlsl, hlsl_part(hlsl, value, i, value->position), field ? field->type : type_part(type, i));
        if (field && field->bit_width) {
            Expr *word = field->member < parts.count
                             ? VEC_POP(parts)
                             : make_number(&hlsl->checker, field->type, 0, value->position);
            part = hlsl_insert_bits(hlsl, word, field, part);
        }
        VEC_PUSH(hlsl->checker.arena, parts, part);
    }
    return hlsl_with_shared(hlsl, shared, hlsl_compose(hlsl, type, parts, value->position));
}

typedef VEC(const Type *) TypeVec;

/* Numbers are all alike here, and are listed as null. */
static void list_leaves(Arena *arena, const Type *type, TypeVec *leaves)
{
    for (uint32_t i = 0; has_parts(type) && i < type->count; i++)
        list_leaves(arena, type_part(type, i), leaves);
    for (uint64_t i = type_is_numeric(type) ? type_leaf_count(type) : !has_parts(type); i > 0; i--)
        VEC_PUSH(arena, *leaves, type_is_numeric(type) ? NULL : type);
}

/* Resources and pointers do not convert, so each must meet its like. */
static bool do_leaves_match(Hlsl *hlsl, Type *type, ExprVec operands)
{
    bool has_others = type->contents & (TYPE_HOLDS_OPAQUE | TYPE_HOLDS_POINTER);
    VEC_FOR_EACH (Expr *, operand, operands) {
        const Type *given = (*operand)->type;
        has_others |= given->contents & (TYPE_HOLDS_OPAQUE | TYPE_HOLDS_POINTER) ||
                      !(type_is_numeric(given) || has_parts(given));
    }
    if (!has_others)
        return true;
    TypeVec wanted = { 0 };
    TypeVec given = { 0 };
    list_leaves(hlsl->checker.arena, type, &wanted);
    VEC_FOR_EACH (Expr *, operand, operands)
        list_leaves(hlsl->checker.arena, (*operand)->type, &given);
    for (uint32_t i = 0; i < wanted.count; i++) {
        if (i == given.count || !wanted.items[i] != !given.items[i] ||
            (wanted.items[i] && !type_equal(wanted.items[i], given.items[i])))
            return false;
    }
    return true;
}

static Expr *construct(Hlsl *hlsl, Type *type, ExprVec operands, SourcePosition position)
{
    Checker *checker = &hlsl->checker;
    return hlsl_settled(hlsl, fold(checker, make_node(checker, EXPR_CONSTRUCT, type, position, operands.count,
                                                      operands.items)));
}

/* Where the operands divide just as the type does, each part is made from its own. */
static Expr *assemble(Hlsl *hlsl, Type *type, ExprVec operands, SourcePosition position)
{
    if (operands.count == 1 && type_equal(operands.items[0]->type, type))
        return hlsl_settled(hlsl, convert_implicitly(&hlsl->checker, operands.items[0], type, "in a list"));
    VEC_FOR_EACH (Expr *, operand, operands) {
        if (type_is_numeric(type) && type_width(type) == 64)
            *operand = hlsl_wide_literal(hlsl, *operand);
    }
    if (!has_parts(type) && type->kind != TYPE_MATRIX)
        return construct(hlsl, type, operands, position);
    ExprVec parts = { 0 };
    uint32_t next = 0;
    for (uint32_t i = 0; i < type->count; i++) {
        ExprVec own = { operands.items + next };
        int64_t missing = (int64_t)type_leaf_count(type_part(type, i));
        for (; next < operands.count && (missing > 0 || !type_leaf_count(operands.items[next]->type));
             own.count++)
            missing -= (int64_t)type_leaf_count(operands.items[next++]->type);
        if (missing)
            return construct(hlsl, type, operands, position);
        Expr *part = assemble(hlsl, type_part(type, i), own, position);
        VEC_PUSH(hlsl->checker.arena, parts, part);
    }
    return hlsl_compose(hlsl, type, parts, position);
}

static Type *sized_by(Type *type, uint64_t scalars, uint64_t element_scalars)
{
    uint64_t count = (scalars + MAX(element_scalars, 1) - 1) / MAX(element_scalars, 1);
    return type_array(type->element, (uint32_t)MAX(count, 1));
}

Expr *hlsl_reassemble(Hlsl *hlsl, Type *type, ExprVec operands, bool may_drop, SourcePosition position)
{
    Checker *checker = &hlsl->checker;
    uint64_t given = 0;
    uint64_t size = 0;
    VEC_FOR_EACH (Expr *, operand, operands)
        size += size_of((*operand)->type);
    if (MAX(size, size_of(type)) > FLATTENING_LIMIT)
        return fail_at(checker, position, "more than %d scalars cannot be rearranged", FLATTENING_LIMIT);
    VEC_FOR_EACH (Expr *, operand, operands) {
        *operand = unpack(hlsl, hlsl_decay(hlsl, *operand));
        if (expr_is_error(*operand))
            return *operand;
        given += type_leaf_count((*operand)->type);
    }
    if (type->kind == TYPE_ARRAY && type->sizing != ARRAY_SIZED)
        type = sized_by(type, given, type_leaf_count(unpacked_type(hlsl, type->element)));
    Type *unpacked = unpacked_type(hlsl, type);
    uint64_t wanted = type_leaf_count(unpacked);

    if (given < wanted || (given > wanted && !may_drop))
        return fail_at(checker, position, "'%s' needs %llu scalars, but is given %llu", type_name(type),
                       (unsigned long long)wanted, (unsigned long long)given);
    if (type->contents & TYPE_HOLDS_SPECIALIZED_ARRAY || !do_leaves_match(hlsl, unpacked, operands))
        return fail_at(checker, position, "'%s' cannot be made from these values", type_name(type));
    return pack(hlsl, assemble(hlsl, unpacked, operands, position), type);
}

Expr *hlsl_spread(Hlsl *hlsl, Type *type, Expr *scalar)
{
    Checker *checker = &hlsl->checker;
    bool is_zero = expr_is_known(scalar) && ir_constant_bits(scalar->value) == 0;
    bool is_plain = !(type->contents & (TYPE_HOLDS_OPAQUE | TYPE_HOLDS_POINTER));
    if (type_is_error(hlsl_value_type(hlsl, type, scalar->position)))
        return make_error(checker, scalar->position);
    if (is_zero && is_plain)
        return make_constant(checker, type, ir_constant_null(checker->module, lower_type(type)),
                             scalar->position);
    if (type->contents & TYPE_HOLDS_SPECIALIZED_ARRAY || size_of(type) > FLATTENING_LIMIT)
        return fail_at(checker, scalar->position, "'%s' can be filled only with zeros", type_name(type));
    Expr *spread =
        make_node(checker, EXPR_CONVERT, unpacked_type(hlsl, type), scalar->position, OPERANDS(scalar));
    return pack(hlsl, hlsl_settled(hlsl, is_plain ? fold(checker, spread) : spread), type);
}

/* False after an error. */
static bool list_operands(Hlsl *hlsl, const Expr *syntax, ExprVec *operands)
{
    if (syntax->kind != EXPR_LIST) {
        Expr *operand = check_expression(&hlsl->checker, syntax);
        VEC_PUSH(hlsl->checker.arena, *operands, operand);
        return !expr_is_error(operand);
    }
    bool is_sound = true;
    nest(&hlsl->checker, syntax->position);
    for (uint32_t i = 0; i < syntax->count; i++)
        is_sound &= list_operands(hlsl, syntax->operands[i], operands);
    unnest(&hlsl->checker);
    return is_sound;
}

Expr *hlsl_check_initializer(Hlsl *hlsl, const Expr *syntax, Type *type)
{
    Checker *checker = &hlsl->checker;
    ExprVec operands = { 0 };
    if (!list_operands(hlsl, syntax, &operands) || type_is_error(type))
        return make_error(checker, syntax->position);
    if (syntax->kind != EXPR_LIST) {
        Expr *value = operands.items[0];
        if (type->kind == TYPE_ARRAY && type->sizing != ARRAY_SIZED && value->type->kind == TYPE_ARRAY)
            type = type_array(type->element, value->type->count);
        return hlsl_settled(hlsl, convert_implicitly(checker, value, type, "in an initializer"));
    }
    /* DXC refuses `{}`, but glslang took it for zeros. */
    if (!operands.count && type->sizing == ARRAY_SIZED && (type_is_numeric(type) || has_parts(type)))
        return hlsl_spread(hlsl, type, hlsl_uint(hlsl, 0, syntax->position));
    return hlsl_reassemble(hlsl, type, operands, false, syntax->position);
}
