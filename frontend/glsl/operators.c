/* operators.c: GLSL's implicit conversions, and which operands each operator takes. */
#include "frontend/glsl/rules.h"
#include "frontend/layout.h"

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

static bool has_same_shape(const Type *a, const Type *b)
{
    return a->kind == b->kind && a->count == b->count &&
           (a->kind != TYPE_MATRIX || a->element->count == b->element->count);
}

int glsl_conversion_cost(Checker *checker, const Type *from, const Type *to)
{
    if (type_is_numeric(from) && has_same_shape(from, to))
        return scalar_cost(glsl_of(checker), (Scalar)from->scalar, (Scalar)to->scalar);
    return type_equal(from, to) ? CONVERSION_EXACT : CONVERSION_NONE;
}

/* Converts one operand to the scalar of the other, if either can be. */
static bool unify_scalars(Checker *checker, Expr **left, Expr **right)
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

/* bfloat16 and the 8-bit floats are only converted, and multiplied as matrices. */
static bool is_arithmetic(const Type *type)
{
    return type_has_scalar(type) && type->scalar != SCALAR_BOOL && type->scalar <= SCALAR_DOUBLE;
}

static bool is_bool_scalar(const Type *type)
{
    return type->kind == TYPE_SCALAR && type->scalar == SCALAR_BOOL;
}

static bool is_operand(Checker *checker, Expr *value)
{
    return !expr_is_error(glsl_readable(glsl_of(checker), value)) &&
           glsl_require_arithmetic(glsl_of(checker), value->type, value->position);
}

static bool has_bit_operations(const Type *type)
{
    return type_is_integer(type) && !glsl_is_cooperative_matrix(type);
}

static bool takes_operand(TokenKind op, const Type *type)
{
    if (op == TOKEN_BANG)
        return is_bool_scalar(type);
    return op == TOKEN_TILDE ? has_bit_operations(type) : is_arithmetic(type);
}

Expr *glsl_unary(Checker *checker, TokenKind op, Expr *operand, SourcePosition position)
{
    Type *type = operand->type;
    if (!is_operand(checker, operand))
        return make_error(checker, position);
    if (!takes_operand(op, type))
        return report_operands(checker, op, operand, NULL, position);
    return make_operation(checker, EXPR_UNARY, op, type, position, OPERANDS(operand));
}

/* The type of a linear algebraic product, or null. */
static Type *product_type(Type *left, Type *right)
{
    uint32_t rows = right->kind == TYPE_MATRIX ? right->element->count : right->count;
    if (left->count != rows)
        return NULL;
    if (right->kind == TYPE_VECTOR)
        return left->element;
    if (left->kind == TYPE_VECTOR)
        return type_vector(left->table, (Scalar)left->scalar, right->count);
    return type_matrix(left->table, (Scalar)left->scalar, right->count, left->element->count);
}

static Expr *arithmetic(Checker *checker, TokenKind op, Expr *left, Expr *right, SourcePosition position)
{
    if (!unify_scalars(checker, &left, &right) || !is_arithmetic(left->type))
        return NULL;
    Type *a = left->type;
    Type *b = right->type;
    if (op == TOKEN_STAR && type_is_numeric(a) && type_is_numeric(b) &&
        a->kind + b->kind > TYPE_VECTOR + TYPE_VECTOR) {
        Type *product = product_type(a, b);
        return product ? make_operation(checker, EXPR_PRODUCT, op, product, position, OPERANDS(left, right))
                       : NULL;
    }
    Type *result = a->kind == TYPE_SCALAR ? b : a;

    bool has_scalar = a->kind == TYPE_SCALAR || b->kind == TYPE_SCALAR;
    if (has_scalar ? glsl_is_cooperative_matrix(result) && op != TOKEN_STAR : !type_equal(a, b))
        return NULL;
    return make_operation(checker, EXPR_BINARY, op, result, position, OPERANDS(left, right));
}

static Expr *integer_arithmetic(Checker *checker, TokenKind op, Expr *left, Expr *right,
                                SourcePosition position)
{
    if (!has_bit_operations(left->type) || !has_bit_operations(right->type))
        return NULL;
    return arithmetic(checker, op, left, right, position);
}

static Expr *shift(Checker *checker, TokenKind op, Expr *left, Expr *right, SourcePosition position)
{
    if (!has_bit_operations(left->type) || !has_bit_operations(right->type) ||
        (right->type->kind != TYPE_SCALAR && !has_same_shape(left->type, right->type)))
        return NULL;
    return make_operation(checker, EXPR_BINARY, op, left->type, position, OPERANDS(left, right));
}

static Expr *ordering(Checker *checker, TokenKind op, Expr *left, Expr *right, SourcePosition position)
{
    if (left->type->kind != TYPE_SCALAR || right->type->kind != TYPE_SCALAR ||
        !unify_scalars(checker, &left, &right) || !is_arithmetic(left->type))
        return NULL;
    return make_operation(checker, EXPR_BINARY, op, type_scalar(checker->types, SCALAR_BOOL), position,
                          OPERANDS(left, right));
}

static Expr *equality(Checker *checker, TokenKind op, Expr *left, Expr *right, SourcePosition position)
{
    uint32_t incomparable = TYPE_HOLDS_OPAQUE | TYPE_HOLDS_COOPERATIVE | TYPE_HOLDS_SPECIALIZED_ARRAY |
                            TYPE_HOLDS(SCALAR_BFLOAT) | TYPE_HOLDS(SCALAR_E4M3) | TYPE_HOLDS(SCALAR_E5M2);
    if (!unify_scalars(checker, &left, &right) || !type_equal(left->type, right->type) ||
        left->type->contents & incomparable || left->type->kind == TYPE_SPIRV)
        return NULL;
    return make_operation(checker, EXPR_EQUALITY, op, type_scalar(checker->types, SCALAR_BOOL), position,
                          OPERANDS(left, right));
}

static Expr *logic(Checker *checker, TokenKind op, Expr *left, Expr *right, SourcePosition position)
{
    if (!is_bool_scalar(left->type) || !is_bool_scalar(right->type))
        return NULL;
    return make_operation(checker, op == TOKEN_XOR ? EXPR_BINARY : EXPR_LOGICAL, op, left->type, position,
                          OPERANDS(left, right));
}

/* GL_EXT_buffer_reference2: a reference counts in blocks, each padded to its alignment. */
static Expr *block_size(Checker *checker, Type *reference, SourcePosition position)
{
    Type *block = reference->element;
    if (!glsl_require_extension(glsl_of(checker), EXT_buffer_reference2, "arithmetic on a reference",
                                position))
        return make_error(checker, position);
    if (!block->block || block->contents & TYPE_HOLDS_RUNTIME_ARRAY)
        return fail_at(checker, position, "'%s' has no fixed size to count in", type_name(block));
    Layout layout = layout_within((Layout){ 0 }, block->block);
    const Member *last = &block->members[block->count - 1];
    uint64_t end = layout_offsets(block, layout)[block->count - 1] +
                   layout_extent(last->type, layout_within(layout, &last->qualifiers)).size;
    uint64_t alignment = block->block->settings[SETTING_POINTER_ALIGNMENT];
    return make_number(checker, type_scalar(checker->types, SCALAR_INT64),
                       (int64_t)((end + alignment - 1) / alignment * alignment), position);
}

static Expr *reference_arithmetic(Checker *checker, TokenKind op, Expr *left, Expr *right,
                                  SourcePosition position)
{
    bool counts_left = left->type->kind != TYPE_POINTER;
    Type *reference = counts_left ? right->type : left->type;
    Type *other = counts_left ? left->type : right->type;
    bool is_difference = op == TOKEN_MINUS && other == reference;
    if (!is_difference &&
        (other->kind != TYPE_SCALAR || !type_is_integer(other) || (counts_left && op == TOKEN_MINUS)))
        return NULL;
    Expr *size = block_size(checker, reference, position);
    Type *number = size->type;
    Expr *operands[] = { make_conversion(checker, left, number), make_conversion(checker, right, number) };
    Expr **count = &operands[!counts_left];
    if (!is_difference)
        *count = make_operation(checker, EXPR_BINARY, TOKEN_STAR, number, position, OPERANDS(*count, size));
    Expr *result = make_operation(checker, EXPR_BINARY, op, number, position, 2, operands);
    return is_difference
               ? make_operation(checker, EXPR_BINARY, TOKEN_SLASH, number, position, OPERANDS(result, size))
               : make_conversion(checker, result, reference);
}

static Expr *addition(Checker *checker, TokenKind op, Expr *left, Expr *right, SourcePosition position)
{
    bool has_reference = left->type->kind == TYPE_POINTER || right->type->kind == TYPE_POINTER;
    return (has_reference ? reference_arithmetic : arithmetic)(checker, op, left, right, position);
}

/* Each gives null for operands that it does not take. */
static Expr *(*const OPERATORS[TOKEN_KIND_COUNT])(Checker *, TokenKind, Expr *, Expr *, SourcePosition) = {
    [TOKEN_PLUS] = addition,
    [TOKEN_MINUS] = addition,
    [TOKEN_STAR] = arithmetic,
    [TOKEN_SLASH] = arithmetic,
    [TOKEN_PERCENT] = integer_arithmetic,
    [TOKEN_AMPERSAND] = integer_arithmetic,
    [TOKEN_BAR] = integer_arithmetic,
    [TOKEN_CARET] = integer_arithmetic,
    [TOKEN_SHIFT_LEFT] = shift,
    [TOKEN_SHIFT_RIGHT] = shift,
    [TOKEN_LESS] = ordering,
    [TOKEN_GREATER] = ordering,
    [TOKEN_LESS_EQUAL] = ordering,
    [TOKEN_GREATER_EQUAL] = ordering,
    [TOKEN_EQUAL] = equality,
    [TOKEN_NOT_EQUAL] = equality,
    [TOKEN_AND] = logic,
    [TOKEN_OR] = logic,
    [TOKEN_XOR] = logic,
};

Expr *glsl_binary(Checker *checker, TokenKind op, Expr *left, Expr *right, SourcePosition position)
{
    if (!is_operand(checker, left) || !is_operand(checker, right))
        return make_error(checker, position);
    Expr *result = OPERATORS[op](checker, op, left, right, position);
    return result ? result : report_operands(checker, op, left, right, position);
}

Expr *glsl_conditional(Checker *checker, Expr *condition, Expr *if_true, Expr *if_false,
                       SourcePosition position)
{
    condition = convert_implicitly(checker, glsl_readable(glsl_of(checker), condition),
                                   type_scalar(checker->types, SCALAR_BOOL), "in a condition");
    bool is_void = if_true->type->kind == TYPE_VOID && if_false->type->kind == TYPE_VOID;
    if (!is_void && (!is_operand(checker, if_true) || !is_operand(checker, if_false)))
        return make_error(checker, position);
    if (!unify_scalars(checker, &if_true, &if_false) || !type_equal(if_true->type, if_false->type))
        return fail_at(checker, position, "the two results have different types, '%s' and '%s'",
                       type_name(if_true->type), type_name(if_false->type));
    if (if_true->type->contents & TYPE_HOLDS_OPAQUE)
        return fail_at(checker, position, "'?' cannot choose a '%s'", type_name(if_true->type));
    return make_conditional(checker, condition, if_true, if_false, position);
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
    if (base->type->kind == TYPE_POINTER)
        return glsl_binary(checker, TOKEN_PLUS, base, index, position);
    if (base->type->sizing == ARRAY_UNSIZED && !expr_is_known(index) &&
        may_become_runtime_array(glsl_of(checker), base, position))
        base->type->sizing = ARRAY_RUNTIME;
    if (glsl_of(checker)->promotes_indexes && base->type->sizing == ARRAY_RUNTIME &&
        index->type == type_scalar(checker->types, SCALAR_UINT))
        index = make_conversion(checker, glsl_readable(glsl_of(checker), index),
                                type_scalar(checker->types, SCALAR_UINT64));
    return glsl_select_in_heap(glsl_of(checker),
                               make_index(checker, base, glsl_readable(glsl_of(checker), index), position));
}

void glsl_allow_reading(const Expr *value)
{
    if (value->type->contents & TYPE_HOLDS_OPAQUE)
        return;
    uint32_t all_but_write_only = ~QUALIFIER_BIT(QUALIFIER_WRITE_ONLY);
    for (; expr_selects_part(value); value = value->operands[0]) {
        if (value->kind == EXPR_MEMBER)
            value->operands[0]->type->members[value->member].qualifiers.flags &= all_but_write_only;
    }
    if (value->kind == EXPR_VARIABLE)
        value->variable->qualifiers.flags &= all_but_write_only;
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
