/* tensors.c: GLSL's functions on ARM's tensors, and QCOM's conversions between arrays and cooperative
 * matrices. */
#include "frontend/glsl/functions/functions.h"

enum { TENSOR_ELEMENT, TENSOR_RANK };                                         /* the operands of its type */
enum { TENSOR, COORDINATES, ELEMENTS, TENSOR_OPERANDS, OUT_OF_BOUNDS_VALUE }; /* those of a read or write */

static bool require_tensor(Checker *checker, const Expr *call)
{
    const Type *type = call->operands[TENSOR]->type;
    return glsl_require_argument(checker, call, TENSOR,
                                 type->kind == TYPE_SPIRV && type->ir->op == SpvOpTypeTensorARM, "a tensor");
}

static uint64_t rank_of(Checker *checker, const Expr *call)
{
    return ir_constant_bits(
        unit_default_value(checker->unit, ir_operand(call->operands[TENSOR]->type->ir, TENSOR_RANK)));
}

static bool is_sized_array(const Type *type)
{
    return type->kind == TYPE_ARRAY && type->sizing == ARRAY_SIZED;
}

static bool require_tensor_operands(Checker *checker, const Expr *call, IrInst *element, bool is_read)
{
    if (call->count <= TENSOR_OPERANDS)
        return true;
    uint64_t mask = ir_constant_bits(call->operands[TENSOR_OPERANDS]->value);
    uint64_t allowed =
        SpvTensorOperandsNontemporalARMMask | (is_read ? SpvTensorOperandsOutOfBoundsValueARMMask : 0);
    bool has_value = mask & SpvTensorOperandsOutOfBoundsValueARMMask;
    return glsl_require_argument(checker, call, TENSOR_OPERANDS, !(mask & ~allowed),
                                 "made of the gl_TensorOperands that apply to it") &&
           glsl_require_argument(
               checker, call, TENSOR_OPERANDS, has_value == (call->count > OUT_OF_BOUNDS_VALUE),
               "followed by a value exactly if it has gl_TensorOperandsOutOfBoundsValueARM") &&
           (!has_value ||
            glsl_require_argument(checker, call, OUT_OF_BOUNDS_VALUE,
                                  lower_type(call->operands[OUT_OF_BOUNDS_VALUE]->type) == element,
                                  "of the tensor's element type"));
}

static Expr *check_tensor_access(Checker *checker, Expr *call)
{
    if (!require_tensor(checker, call))
        return make_error(checker, call->position);
    bool is_read = overload_of(call)->slots[ELEMENTS] & SLOT_OUT;
    IrInst *element = ir_operand(call->operands[TENSOR]->type->ir, TENSOR_ELEMENT);
    Type *coordinates = call->operands[COORDINATES]->type, *data = call->operands[ELEMENTS]->type;
    data = is_sized_array(data) ? data->element : data;
    return passed_if(checker, call,
                     glsl_require_access(checker, call, is_read, !is_read) &&
                         glsl_require_argument(
                             checker, call, COORDINATES,
                             is_sized_array(coordinates) && coordinates->count == rank_of(checker, call) &&
                                 coordinates->element == type_scalar(checker->types, SCALAR_UINT),
                             "an array with a 'uint' for each dimension") &&
                         glsl_require_argument(checker, call, ELEMENTS,
                                               data->kind == TYPE_SCALAR && lower_type(data) == element,
                                               "of the tensor's element type, or an array of that") &&
                         require_tensor_operands(checker, call, element, is_read));
}

static Expr *check_tensor_size(Checker *checker, Expr *call)
{
    const Expr *dimension = call->operands[1];
    return passed_if(
        checker, call,
        require_tensor(checker, call) &&
            glsl_require_argument(checker, call, 1,
                                  !expr_is_known(dimension) ||
                                      ir_constant_bits(dimension->value) < rank_of(checker, call),
                                  "less than the tensor's rank"));
}

static IrInst *emit_tensor_access(Lowering *lowering, Call *call)
{
    IrArgument arguments[OUT_OF_BOUNDS_VALUE + 1];
    uint32_t count = 0;
    for (uint32_t i = 0; i < call->count; i++) {
        IrInst *value = call_argument(call, i);
        if (value)
            arguments[count++] =
                i == TENSOR_OPERANDS ? IR_WORD((uint32_t)ir_constant_bits(value)) : IR_ID(value);
    }
    return emit_row(lowering, call, count, arguments);
}

static bool require_numbers(Checker *checker, const Expr *call, uint32_t index)
{
    const Type *type = call->operands[index]->type;
    return glsl_require_argument(checker, call, index,
                                 is_sized_array(type) && type->element->kind == TYPE_SCALAR &&
                                     !type_is_bool(type->element),
                                 "an array of numbers");
}

static Expr *check_array_bitcast(Checker *checker, Expr *call)
{
    const Type *from = call->operands[0]->type, *to = call->operands[1]->type;
    return passed_if(checker, call,
                     require_numbers(checker, call, 0) && require_numbers(checker, call, 1) &&
                         glsl_require_argument(checker, call, 1,
                                               from->specialized_length || to->specialized_length ||
                                                   (uint64_t)from->count * type_width(from->element) ==
                                                       (uint64_t)to->count * type_width(to->element),
                                               "as large as the first"));
}

static Expr *check_subarray(Checker *checker, Expr *call)
{
    return passed_if(
        checker, call,
        require_numbers(checker, call, 0) && require_numbers(checker, call, 2) &&
            glsl_require_argument(checker, call, 2,
                                  call->operands[0]->type->element == call->operands[2]->type->element,
                                  "an array of the same elements as the first"));
}

/* The row's `constant` says which argument is the matrix; the other is an array. */
static Expr *check_matrix_conversion(Checker *checker, Expr *call)
{
    uint32_t matrix_at = overload_of(call)->row->constant, array_at = 1 - matrix_at;
    const Type *matrix = call->operands[matrix_at]->type, *array = call->operands[array_at]->type;
    return passed_if(checker, call,
                     glsl_require_argument(checker, call, matrix_at,
                                           matrix->kind == TYPE_COOPERATIVE &&
                                               matrix->ir->op == SpvOpTypeCooperativeMatrixKHR,
                                           "a cooperative matrix") &&
                         require_numbers(checker, call, array_at) &&
                         glsl_require_argument(checker, call, array_at,
                                               array->element->scalar == matrix->scalar ||
                                                   array->element->scalar == SCALAR_UINT,
                                               "an array of the matrix's components, or of 'uint'"));
}

/* clang-format off */
#define ACCESS(name, list) \
    CALL("tensor" #name "ARM", VOID, list, OP(Tensor##name##ARM), .check = check_tensor_access, \
         .emit = emit_tensor_access, WITH(ARM_tensors))
#define CONVERSION(name, list, instruction, ...) \
    CALL(name "QCOM", VOID, list, OP(instruction##QCOM), WITH(QCOM_cooperative_matrix_conversion), __VA_ARGS__)

static const BuiltIn ROWS[] = {
    ACCESS(Read, (ANY, ANY, ANY | RESULT, UINT | KNOWN | OPTIONAL, ANY | CONSTANT | OPTIONAL)),
    ACCESS(Write, (ANY, ANY, ANY, UINT | KNOWN | OPTIONAL)),
    CALL("tensorSizeARM", UINT, (ANY, UINT | CONSTANT), OP(TensorQuerySizeARM), .check = check_tensor_size,
         WITH(ARM_tensors)),

    CONVERSION("bitcast", (ANY, ANY | RESULT), BitCastArray, .check = check_array_bitcast),
    CONVERSION("extractSubArray", (ANY, INT, ANY | RESULT), ExtractSubArray, .check = check_subarray),
    CONVERSION("vectorToCoopmat", (ANY, ANY | RESULT), CompositeConstructCoopMat, .constant = 1,
               .check = check_matrix_conversion),
    CONVERSION("coopmatToVector", (ANY, ANY | RESULT), CompositeExtractCoopMat, .constant = 0,
               .check = check_matrix_conversion),
};
/* clang-format on */

const BuiltInTable GLSL_TENSORS = TABLE("", ROWS);
