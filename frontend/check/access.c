/* access.c: members, swizzles and indexes, and whether what they select may be written. */
#include "frontend/check/checker.h"

Expr *make_member(Checker *checker, Expr *base, uint32_t member, SourcePosition position)
{
    const Member *selected = &base->type->members[member];
    Expr *expr = make_node(checker, EXPR_MEMBER, selected->type, position, OPERANDS(base));
    expr->member = member;
    expr->precision = selected->qualifiers.precision;
    if (has_qualifier(&selected->qualifiers, QUALIFIER_NON_UNIFORM))
        expr->flags |= EXPR_IS_NON_UNIFORM;
    /* Other invocations may be writing a buffer, and a pointer may be null. */
    if (base->type->block && origin_of(base).storage != SpvStorageClassPushConstant)
        expr->flags |= EXPR_NEEDS_GUARD;
    return fold(checker, expr);
}

Expr *make_swizzle(Checker *checker, Expr *base, Swizzle swizzle, SourcePosition position)
{
    Type *type = type_vector(checker->types, (Scalar)base->type->scalar, swizzle.count);
    Expr *expr = make_node(checker, EXPR_SWIZZLE, type, position, OPERANDS(base));
    expr->swizzle = swizzle;
    return fold(checker, expr);
}

static Expr *swizzle_by_name(Checker *checker, Expr *base, const Name *name, SourcePosition position)
{
    static const char LETTERS[] = "xyzwrgbastpq";
    Swizzle swizzle = { 0 };
    size_t first_set = 0;
    for (uint32_t i = 0; i < name->length; i++) {
        const char *found = strchr(LETTERS, name->text[i]);
        size_t at = found ? (size_t)(found - LETTERS) : 0;
        if (!found || at % MAX_VECTOR >= base->type->count)
            return fail_at(checker, position + i, "'%s' has no component '%c'", type_name(base->type),
                           name->text[i]);
        if (i == MAX_VECTOR)
            return fail_at(checker, position, "a swizzle has at most %d components", MAX_VECTOR);
        if (i == 0)
            first_set = at / MAX_VECTOR;
        else if (at / MAX_VECTOR != first_set)
            return fail_at(checker, position + i, "'%c' and '%c' are from different sets of component names",
                           name->text[0], name->text[i]);
        swizzle.letters[swizzle.count++] = (uint8_t)(at % MAX_VECTOR);
    }
    return make_swizzle(checker, base, swizzle, position);
}

Expr *make_dereference(Checker *checker, Expr *pointer)
{
    Expr *expr =
        make_node(checker, EXPR_DEREFERENCE, pointer->type->element, pointer->position, OPERANDS(pointer));
    expr->flags |= EXPR_NEEDS_GUARD;
    return expr;
}

Expr *make_field(Checker *checker, Expr *base, Name *name, SourcePosition position)
{
    if (expr_is_error(base))
        return base;
    if (type_is_scalar_or_vector(base->type))
        return swizzle_by_name(checker, base, name, position);
    if (base->type->kind == TYPE_POINTER)
        base = make_dereference(checker, base);

    const Type *type = base->type;
    int32_t member = type->kind == TYPE_STRUCT ? type_find_member(type, name) : -1;
    if (member >= 0)
        return make_member(checker, base, (uint32_t)member, position);
    Suggestion suggestion = { .word = name->text };
    for (uint32_t i = 0; type->kind == TYPE_STRUCT && i < type->count; i++) {
        if (type->members[i].name)
            suggestion_consider(&suggestion, type->members[i].name->text);
    }
    if (suggestion.best)
        return fail_at(checker, position, "'%s' has no member '%s'; did you mean '%s'?", type_name(type),
                       name->text, suggestion.best);
    return fail_at(checker, position, "'%s' has no member '%s'", type_name(type), name->text);
}

/* Also notes how large an unsized array has to be. */
static bool is_in_range(Checker *checker, Type *type, const Expr *index)
{
    int64_t value = 0;
    constant_integer(checker, index, false, "an index", &value);
    bool is_array = type->kind == TYPE_ARRAY;
    bool has_bound =
        is_array ? type->sizing == ARRAY_SIZED && !type->specialized_length : type->kind != TYPE_COOPERATIVE;
    if (value < 0 || (has_bound && value >= type->count) ||
        (type->sizing == ARRAY_UNSIZED && value >= INT32_MAX)) {
        diag_error(checker->diags, index->position, "index %lld is out of range for '%s'", (long long)value,
                   type_name(type));
        return false;
    }
    if (is_array && type->sizing == ARRAY_UNSIZED)
        type->count = MAX(type->count, (uint32_t)value + 1);
    return true;
}

Expr *make_index(Checker *checker, Expr *base, Expr *index, SourcePosition position)
{
    Type *type = base->type;
    if (expr_is_error(base) || expr_is_error(index))
        return make_error(checker, position);
    if (type->kind < TYPE_VECTOR || type->kind > TYPE_ARRAY)
        return fail_at(checker, position, "'%s' cannot be indexed", type_name(type));
    if (index->type->kind != TYPE_SCALAR || !type_is_integer(index->type))
        return fail_at(checker, index->position, "an index must be an integer, not '%s'",
                       type_name(index->type));
    /* SPIR-V takes any index as signed, which would make a large 8- or 16-bit one negative. */
    if (type_width(index->type) < 32)
        index = make_conversion(checker, index, type_scalar(checker->types, SCALAR_INT));
    if (expr_is_known(index) && !is_in_range(checker, type, index))
        return make_error(checker, position);

    Expr *expr = make_node(checker, EXPR_INDEX, type->element, position, OPERANDS(base, index));
    expr->precision = base->precision;
    if (!expr_is_known(index) || type->kind == TYPE_ARRAY)
        expr->flags |= EXPR_NEEDS_GUARD;
    return fold(checker, expr);
}

Expr *make_length(Checker *checker, Expr *base, SourcePosition position)
{
    Type *type = base->type;
    Type *int_type = type_scalar(checker->types, SCALAR_INT);
    if (expr_is_error(base))
        return base;
    if (type->kind < TYPE_VECTOR || type->kind > TYPE_ARRAY)
        return fail_at(checker, position, "'%s' has no length", type_name(type));
    IrInst *length = type->kind == TYPE_ARRAY ? type->specialized_length : NULL;
    if (type->kind == TYPE_COOPERATIVE && type->ir->op == SpvOpTypeVectorIdEXT)
        length = ir_operand(type->ir, 1);
    if (length) {
        bool is_signed = ir_word(length->type, 1);
        Type *length_type = type_scalar(checker->types, is_signed ? SCALAR_INT : SCALAR_UINT);
        return make_conversion(checker, make_constant(checker, length_type, length, position), int_type);
    }
    if (type->kind != TYPE_COOPERATIVE && type->sizing == ARRAY_SIZED)
        return make_number(checker, int_type, type->count, position);
    if (type->kind == TYPE_ARRAY && (type->sizing == ARRAY_UNSIZED || base->kind != EXPR_MEMBER))
        return fail_at(checker, position, "the array must be given a size before its length is taken");
    if (type->kind == TYPE_ARRAY && origin_of(base).storage == SpvStorageClassPhysicalStorageBuffer)
        return fail_at(checker, position, "an array behind a reference has no known length");
    Expr *expr = make_node(checker, EXPR_LENGTH, int_type, position, OPERANDS(base));
    expr->precision = PRECISION_HIGH;
    return expr;
}

Expr *make_symbol_value(Checker *checker, const Symbol *symbol, SourcePosition position)
{
    Expr *variable = make_variable(checker, symbol->variable, position);
    return symbol->kind == SYMBOL_MEMBER ? make_member(checker, variable, symbol->member, position)
                                         : variable;
}

Origin origin_of(const Expr *expr)
{
    Origin origin = { .storage = SpvStorageClassMax };
    for (; expr_selects_part(expr); expr = expr->operands[0]) {
        if (expr->kind == EXPR_MEMBER)
            origin.qualifiers |= expr->operands[0]->type->members[expr->member].qualifiers.flags;
    }
    if (expr->kind == EXPR_VARIABLE) {
        origin.variable = expr->variable;
        origin.storage = expr->variable->storage;
        origin.qualifiers |= expr->variable->qualifiers.flags;
    } else if (expr->kind == EXPR_DEREFERENCE) {
        origin.storage = expr->operands[0]->type->storage;
    } else if (expr->kind == EXPR_INTRINSIC && expr->intrinsic->store) {
        origin.storage = SpvStorageClassImage;
    }
    return origin;
}

void drop_qualifier(const Expr *place, Qualifier qualifier)
{
    for (; expr_selects_part(place); place = place->operands[0]) {
        if (place->kind == EXPR_MEMBER)
            place->operands[0]->type->members[place->member].qualifiers.flags &= ~QUALIFIER_BIT(qualifier);
    }
    if (place->kind == EXPR_VARIABLE)
        place->variable->qualifiers.flags &= ~QUALIFIER_BIT(qualifier);
}

static bool repeats_component(const Expr *expr)
{
    for (; expr_selects_part(expr); expr = expr->operands[0]) {
        uint32_t seen = 0;
        for (uint32_t i = 0; expr->kind == EXPR_SWIZZLE && i < expr->swizzle.count; i++) {
            if (seen >> expr->swizzle.letters[i] & 1)
                return true;
            seen |= 1U << expr->swizzle.letters[i];
        }
    }
    return false;
}

static const char *why_unwritable(Checker *checker, const Expr *target, Origin origin)
{
    if (target->kind == EXPR_CONSTANT || origin.qualifiers & QUALIFIER_BIT(QUALIFIER_CONST))
        return "it is constant";
    if (origin.storage == SpvStorageClassMax)
        return "it is not an l-value";
    if (repeats_component(target))
        return "the swizzle repeats a component";
    if (origin.storage == SpvStorageClassUniform || origin.storage == SpvStorageClassUniformConstant ||
        origin.storage == SpvStorageClassPushConstant)
        return "it is uniform";
    if (origin.qualifiers & QUALIFIER_BIT(QUALIFIER_READ_ONLY))
        return "it is read-only";
    return origin.variable ? checker->rules->why_read_only(checker, origin.variable) : NULL;
}

/* glslang misses such a write, and shaders rely on it. */
static void allow_write_through_reference(Checker *checker, const Expr *target, Origin *origin)
{
    if (origin->storage == SpvStorageClassPhysicalStorageBuffer &&
        origin->qualifiers & QUALIFIER_BIT(QUALIFIER_READ_ONLY)) {
        diag_warning(checker->diags, target->position,
                     "this is declared 'readonly', but is written, so the qualifier is dropped");
        drop_qualifier(target, QUALIFIER_READ_ONLY);
        origin->qualifiers &= ~QUALIFIER_BIT(QUALIFIER_READ_ONLY);
    }
}

bool require_writable(Checker *checker, Expr *target)
{
    if (expr_is_error(target))
        return false;
    Origin origin = origin_of(target);
    allow_write_through_reference(checker, target, &origin);
    const char *reason = why_unwritable(checker, target, origin);
    if (reason && origin.variable && origin.variable->name)
        diag_error(checker->diags, target->position, "cannot write to '%s': %s", origin.variable->name->text,
                   reason);
    else if (reason)
        diag_error(checker->diags, target->position, "cannot write to this expression: %s", reason);
    else if (origin.variable)
        origin.variable->is_written = true;
    return !reason;
}
