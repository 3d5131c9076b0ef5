/* matrices.c: HLSL's linear algebra.
 *
 * An HLSL row is a SPIR-V column, so SPIR-V sees each matrix transposed, and a product has its factors
 * swapped. SPIR-V has no matrices of integers, nor of one row or column: those are worked out by parts.
 */
#include "frontend/hlsl/intrinsics/intrinsics.h"

static bool is_native(Type *type)
{
    return lower_type(type)->op == SpvOpTypeMatrix;
}

/* The sum of the matrix's rows, each scaled by a component of the vector. */
static IrInst *vector_times_matrix(Lowering *lowering, IrInst *vector, Type *vector_type, IrInst *matrix,
                                   Type *type)
{
    Type *row_type = type->element;
    if (is_native(type))
        return emit_binary(lowering, SpvOpMatrixTimesVector, lower_type(row_type), matrix, vector);
    IrInst *sum = NULL;
    for (uint32_t i = 0; i < type->count; i++) {
        IrInst *factor = emit_part(lowering, vector, vector_type, i);
        IrInst *term = emit_operator(lowering, TOKEN_STAR, row_type, emit_part(lowering, matrix, type, i),
                                     row_type, factor, row_type->element);
        sum = sum ? emit_infix(lowering, row_type, sum, TOKEN_PLUS, term) : term;
    }
    return sum;
}

static IrInst *emit_product(Lowering *lowering, IrInst *left, Type *left_type, IrInst *right,
                            Type *right_type, Type *result)
{
    bool is_right_matrix = right_type->kind == TYPE_MATRIX;
    if (left_type->kind != TYPE_MATRIX)
        return is_right_matrix ? vector_times_matrix(lowering, left, left_type, right, right_type)
                               : emit_dot_product(lowering, lower_type(result), left, right);
    if (is_native(left_type) && (!is_right_matrix || is_native(right_type)))
        return emit_binary(lowering, is_right_matrix ? SpvOpMatrixTimesMatrix : SpvOpVectorTimesMatrix,
                           lower_type(result), right, left);
    IrInst *parts[MAX_VECTOR];
    for (uint32_t i = 0; i < left_type->count; i++)
        parts[i] = emit_product(lowering, emit_part(lowering, left, left_type, i), left_type->element, right,
                                right_type, result->element);
    return emit_composite(lowering, result, parts);
}

static IrInst *lower_product(Lowering *lowering, const Expr *call)
{
    IrInst **values = lower_operands(lowering, call);
    return emit_product(lowering, values[0], call->operands[0]->type, values[1], call->operands[1]->type,
                        call->type);
}

static const Intrinsic PRODUCT = { .lower = lower_product, .is_pure = true };

static Scalar common_scalar(Checker *checker, const Expr *call)
{
    Expr left = *call->operands[0], right = *call->operands[1];
    left.type = type_scalar(checker->types, (Scalar)left.type->scalar);
    right.type = type_scalar(checker->types, (Scalar)right.type->scalar);
    Scalar scalar = (Scalar)hlsl_common_type(hlsl_of(checker), OPERANDS(&left, &right))->scalar;
    return scalar == SCALAR_BOOL ? SCALAR_INT : scalar;
}

static Expr *check_product(Checker *checker, Expr *call)
{
    TypeTable *types = checker->types;
    Expr *left = call->operands[0], *right = call->operands[1];
    if (!type_is_numeric(left->type) || !type_is_numeric(right->type))
        return fail_at(checker, call->position, "'mul' cannot multiply '%s' and '%s'", type_name(left->type),
                       type_name(right->type));
    if (left->type->kind == TYPE_SCALAR || right->type->kind == TYPE_SCALAR)
        return checker->rules->binary(checker, TOKEN_STAR, left, right, call->position);

    /* Where the inner sizes differ, the larger is truncated. */
    Scalar scalar = common_scalar(checker, call);
    uint32_t rows = left->type->kind == TYPE_MATRIX ? left->type->count : 0;
    uint32_t columns = right->type->kind == TYPE_MATRIX ? right->type->element->count : 0;
    uint32_t inner = MIN(rows ? left->type->element->count : left->type->count, right->type->count);
    Type *vector = type_true_vector(types, scalar, inner);
    left = convert_implicitly(checker, left, rows ? type_matrix(types, scalar, rows, inner) : vector,
                              "in 'mul'");
    right = convert_implicitly(checker, right, columns ? type_matrix(types, scalar, inner, columns) : vector,
                               "in 'mul'");

    Type *result = rows && columns   ? type_matrix(types, scalar, rows, columns)
                   : rows || columns ? type_true_vector(types, scalar, rows + columns)
                                     : vector->element;
    return make_intrinsic(checker, &PRODUCT, result, call->position, OPERANDS(left, right));
}

static IrInst *emit_transpose(Lowering *lowering, Call *call)
{
    Type *type = call->generic;
    IrInst *matrix = call_argument(call, 0);
    if (is_native(type))
        return emit_instruction(lowering, call);
    IrInst *rows[MAX_VECTOR];
    for (uint32_t column = 0; column < call->result->count; column++) {
        Swizzle swizzle = { (uint8_t)type->count };
        for (uint32_t row = 0; row < type->count; row++)
            swizzle.letters[row] = (uint8_t)(row * MAX_VECTOR + column);
        rows[column] = emit_matrix_swizzle(lowering, matrix, type, swizzle);
    }
    return emit_composite(lowering, call->result, rows);
}

static IrInst *emit_determinant(Lowering *lowering, Call *call)
{
    return is_native(call->generic) ? emit_instruction(lowering, call) : call_argument(call, 0);
}

static const BuiltIn ROWS[] = {
    CALL("mul", VOID, (ANY, ANY), .check = check_product),
    PURE("transpose", TRANSPOSED_T, (T), .scalars = NUMERIC | BOOLS, .forms = FORM_MATRIX, OP(Transpose),
         .emit = emit_transpose),
    PURE("determinant", S, (T), .scalars = FLOAT_LIKE, .forms = FORM_SQUARE_MATRIX, STD(Determinant),
         .emit = emit_determinant),
};

const BuiltInTable HLSL_MATRICES = TABLE("", ROWS);
