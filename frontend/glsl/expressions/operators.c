/* operators.c: which operands each operator takes, and the type of its result. */
#include "frontend/glsl/expressions/expressions.h"
#include "frontend/glsl/types/types.h"
#include "frontend/layout.h"

static bool is_arithmetic(const Type *type)
{
    return type_has_scalar(type) && type->scalar != SCALAR_BOOL && !(type->contents & UNCOMPUTED_FLOATS);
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

static bool is_product(const Type *matrix, const Type *other)
{
    return matrix->kind == TYPE_MATRIX && (other->kind == TYPE_MATRIX || other->kind == TYPE_VECTOR);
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
    if (!glsl_unify_scalars(checker, &left, &right) || !is_arithmetic(left->type))
        return NULL;
    Type *a = left->type;
    Type *b = right->type;
    if (op == TOKEN_STAR && (is_product(a, b) || is_product(b, a))) {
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
        (right->type->kind != TYPE_SCALAR && !glsl_has_same_shape(left->type, right->type)))
        return NULL;
    return make_operation(checker, EXPR_BINARY, op, left->type, position, OPERANDS(left, right));
}

static Expr *ordering(Checker *checker, TokenKind op, Expr *left, Expr *right, SourcePosition position)
{
    if (left->type->kind != TYPE_SCALAR || right->type->kind != TYPE_SCALAR ||
        !glsl_unify_scalars(checker, &left, &right) || !is_arithmetic(left->type))
        return NULL;
    return make_operation(checker, EXPR_BINARY, op, type_scalar(checker->types, SCALAR_BOOL), position,
                          OPERANDS(left, right));
}

static Expr *equality(Checker *checker, TokenKind op, Expr *left, Expr *right, SourcePosition position)
{
    uint32_t incomparable =
        TYPE_HOLDS_OPAQUE | TYPE_HOLDS_COOPERATIVE | TYPE_HOLDS_SPECIALIZED_ARRAY | UNCOMPUTED_FLOATS;
    if (!glsl_unify_scalars(checker, &left, &right) || !type_equal(left->type, right->type) ||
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

static Expr *in_bytes(Checker *checker, TokenKind op, Expr *left, Expr *right, SourcePosition position)
{
    Type *type = type_scalar(checker->types, SCALAR_INT64);
    left = make_conversion(checker, left, type);
    return make_operation(checker, EXPR_BINARY, op, type, position,
                          OPERANDS(left, make_conversion(checker, right, type)));
}

static Expr *reference_arithmetic(Checker *checker, TokenKind op, Expr *left, Expr *right,
                                  SourcePosition position)
{
    if (op == TOKEN_MINUS && left->type == right->type) {
        Expr *size = block_size(checker, left->type, position);
        return in_bytes(checker, TOKEN_SLASH, in_bytes(checker, op, left, right, position), size, position);
    }
    bool counts_left = left->type->kind != TYPE_POINTER;
    Type *reference = counts_left ? right->type : left->type;
    Expr **count = counts_left ? &left : &right;
    if ((*count)->type->kind != TYPE_SCALAR || !type_is_integer((*count)->type) ||
        (counts_left && op == TOKEN_MINUS))
        return NULL;
    *count = in_bytes(checker, TOKEN_STAR, *count, block_size(checker, reference, position), position);
    return make_conversion(checker, in_bytes(checker, op, left, right, position), reference);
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
    if (!glsl_unify_scalars(checker, &if_true, &if_false) || !type_equal(if_true->type, if_false->type))
        return fail_at(checker, position, "the two results have different types, '%s' and '%s'",
                       type_name(if_true->type), type_name(if_false->type));
    if (if_true->type->contents & TYPE_HOLDS_OPAQUE)
        return fail_at(checker, position, "'?' cannot choose a '%s'", type_name(if_true->type));
    return make_conditional(checker, condition, if_true, if_false, position);
}
