/* cooperative.c: GLSL's functions on cooperative matrices and vectors, and on tensor layouts and views. */
#include "frontend/glsl/functions/functions.h"
#include "frontend/glsl/types/types.h"

/* The operands of a cooperative matrix type. */
enum { MATRIX_COMPONENT, MATRIX_SCOPE, MATRIX_ROWS, MATRIX_COLUMNS, MATRIX_USE };

enum {
    MAX_ARGUMENTS = 16,
    DECODE_VECTOR_FUNCTION_MASK = 0x4, /* a tensor addressing operand that only the newest headers name */
    BUFFER = ANY | POINTER | FOR(BUFFER),
    TARGET_BUFFER = BUFFER | WRITTEN,
    START = FOR(START),
};

static bool has_type(const Expr *expr, SpvOp type)
{
    return (expr->type->kind == TYPE_COOPERATIVE || expr->type->kind == TYPE_SPIRV) &&
           expr->type->ir->op == type;
}

/* The row's `constant` is the SPIR-V type of the matrices or vectors that it takes. */
static bool require_cooperative(Checker *checker, const Expr *call, uint32_t index)
{
    SpvOp type = (SpvOp)overload_of(call)->row->constant;
    return glsl_require_argument(checker, call, index, has_type(call->operands[index], type),
                                 type == SpvOpTypeCooperativeVectorNV ? "a cooperative vector"
                                                                      : "a cooperative matrix");
}

static bool require_buffer(Checker *checker, const Expr *call, uint32_t index)
{
    const Type *type = call->operands[index]->type;
    SpvStorageClass storage = origin_of(call->operands[index]).storage;
    bool is_memory = storage == SpvStorageClassStorageBuffer || storage == SpvStorageClassWorkgroup ||
                     storage == SpvStorageClassPhysicalStorageBuffer;
    bool is_tensor = call->count > 3 && has_type(call->operands[3], SpvOpTypeTensorLayoutNV);
    return glsl_require_argument(checker, call, index, is_memory && type->kind == TYPE_ARRAY,
                                 "an array in a buffer or in shared memory") &&
           glsl_require_argument(
               checker, call, index,
               is_tensor || (type_is_scalar_or_vector(type->element) && !type_is_bool(type->element)),
               "an array of numbers or of vectors");
}

/* Each parameter of no fixed type, up to `count`, is a buffer or else cooperative. */
static bool require_kinds(Checker *checker, const Expr *call, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        Slot slot = overload_of(call)->slots[i];
        if (slot_shape(slot) == SHAPE_ANY &&
            !(slot_role(slot) == ROLE_BUFFER ? require_buffer : require_cooperative)(checker, call, i))
            return false;
    }
    return true;
}

static Expr *check_kinds(Checker *checker, Expr *call)
{
    return passed_if(checker, call, require_kinds(checker, call, call->count));
}

static Expr *check_accumulation(Checker *checker, Expr *call)
{
    uint32_t buffer_at = (uint32_t)(operand_with_role(call, ROLE_BUFFER) - call->operands);
    return passed_if(
        checker, call,
        require_kinds(checker, call, call->count) &&
            glsl_require_argument(checker, call, buffer_at - 1,
                                  call->operands[buffer_at - 1]->type->scalar ==
                                      call->operands[0]->type->scalar,
                                  "a vector of the same components as the first") &&
            glsl_require_argument(checker, call, buffer_at,
                                  origin_of(call->operands[buffer_at]).storage != SpvStorageClassWorkgroup,
                                  "in a buffer"));
}

/* A specialization constant may turn out to be anything. */
static bool may_equal(const IrInst *a, const IrInst *b)
{
    return !ir_is_constant(a) || !ir_is_constant(b) || ir_constant_bits(a) == ir_constant_bits(b);
}

static IrInst *property(const Expr *matrix, uint32_t which)
{
    return ir_operand(matrix->type->ir, which);
}

static bool require_use(Checker *checker, const Expr *call, uint32_t index, SpvCooperativeMatrixUse use)
{
    static const char *const USES[] = { "a matrix of gl_MatrixUseA", "a matrix of gl_MatrixUseB",
                                        "a matrix of gl_MatrixUseAccumulator" };
    const Expr *matrix = call->operands[index];
    return has_type(matrix, SpvOpTypeCooperativeMatrixNV) ||
           glsl_require_argument(
               checker, call, index,
               may_equal(property(matrix, MATRIX_USE), ir_constant_uint(checker->module, use)), USES[use]);
}

static Expr *check_multiply_add(Checker *checker, Expr *call)
{
    if (!require_kinds(checker, call, 3) ||
        !require_use(checker, call, 0, SpvCooperativeMatrixUseMatrixAKHR) ||
        !require_use(checker, call, 1, SpvCooperativeMatrixUseMatrixBKHR) ||
        !require_use(checker, call, 2, SpvCooperativeMatrixUseMatrixAccumulatorKHR))
        return make_error(checker, call->position);
    const Expr *a = call->operands[0], *b = call->operands[1], *c = call->operands[2];
    if (!may_equal(property(a, MATRIX_ROWS), property(c, MATRIX_ROWS)) ||
        !may_equal(property(a, MATRIX_COLUMNS), property(b, MATRIX_ROWS)) ||
        !may_equal(property(b, MATRIX_COLUMNS), property(c, MATRIX_COLUMNS)) ||
        !may_equal(property(a, MATRIX_SCOPE), property(c, MATRIX_SCOPE)) ||
        !may_equal(property(b, MATRIX_SCOPE), property(c, MATRIX_SCOPE)))
        return fail_at(checker, call->position,
                       "'%s' needs matrices of one scope and of sizes MxK, KxN and MxN", called_name(call));
    call->type = c->type;
    return call;
}

/* The function that an operand names, if it has that many parameters and they are all `const in`. */
static const Function *callback(const Expr *operand, uint32_t parameter_count)
{
    if (operand->kind != EXPR_FUNCTION || operand->function->parameters.count != parameter_count)
        return NULL;
    VEC_FOR_EACH (Variable *, parameter, operand->function->parameters) {
        if (!has_qualifier(&(*parameter)->qualifiers, QUALIFIER_CONST))
            return NULL;
    }
    return operand->function;
}

static Type *parameter_type(const Function *function, uint32_t index)
{
    return function->parameters.items[index]->type;
}

static Type *component_of(Checker *checker, const Expr *matrix)
{
    return type_scalar(checker->types, (Scalar)matrix->type->scalar);
}

static bool is_decoder(Checker *checker, const Expr *call, uint32_t index, TypeKind result)
{
    const Function *function = callback(call->operands[index], 3);
    if (!function || function->result->kind != result ||
        function->result->scalar != call->operands[0]->type->scalar)
        return false;
    uint32_t length = function->result->count;
    if (result == TYPE_VECTOR && length != 2 && length != 4 && length != 8)
        return false;
    for (uint32_t i = 1; i < 3; i++) {
        const Type *type = parameter_type(function, i);
        if (type->kind != TYPE_ARRAY || type->element != type_scalar(checker->types, SCALAR_UINT) ||
            !may_equal(property(call->operands[3], 0), ir_constant_uint(checker->module, type->count)))
            return false;
    }
    return parameter_type(function, 0)->kind == TYPE_POINTER;
}

static Expr *check_tensor_access(Checker *checker, Expr *call)
{
    if (!glsl_require_argument(checker, call, 3, has_type(call->operands[3], SpvOpTypeTensorLayoutNV),
                               "a tensor layout") ||
        !require_kinds(checker, call, 2))
        return make_error(checker, call->position);
    uint32_t next = 4;
    if (next < call->count && has_type(call->operands[next], SpvOpTypeTensorViewNV))
        next++;
    bool is_load = overload_of(call)->slots[0] & SLOT_IN_OUT;
    for (TypeKind result = TYPE_SCALAR; next < call->count; next++, result++) {
        if (!glsl_require_argument(checker, call, next, is_load, "a tensor view") ||
            !glsl_require_argument(
                checker, call, next, result <= TYPE_VECTOR && is_decoder(checker, call, next, result),
                "a function, with 'const' parameters, from a buffer reference and two "
                "arrays of coordinates to one of the matrix's components, and then one to 2, 4 or 8 of them"))
            return make_error(checker, call->position);
        if (result == TYPE_VECTOR &&
            !glsl_require_extension(glsl_of(checker), NV_cooperative_matrix_decode_vector,
                                    "a second decode function", call->position))
            return make_error(checker, call->position);
    }
    return call;
}

static Expr *check_reduction(Checker *checker, Expr *call)
{
    if (!require_kinds(checker, call, 2))
        return make_error(checker, call->position);
    const Function *combine = callback(call->operands[3], 2);
    Type *component = component_of(checker, call->operands[1]);
    uint64_t mask = ir_constant_bits(call->operands[2]->value);
    return passed_if(
        checker, call,
        require_use(checker, call, 0, SpvCooperativeMatrixUseMatrixAccumulatorKHR) &&
            require_use(checker, call, 1, SpvCooperativeMatrixUseMatrixAccumulatorKHR) &&
            glsl_require_argument(checker, call, 0, component_of(checker, call->operands[0]) == component,
                                  "a matrix of the same components as the one that is reduced") &&
            glsl_require_argument(checker, call, 2, mask && mask <= SpvCooperativeMatrixReduce2x2Mask,
                                  "a gl_CooperativeMatrixReduce constant") &&
            glsl_require_argument(
                checker, call, 3,
                combine && combine->result == component && parameter_type(combine, 0) == component &&
                    parameter_type(combine, 1) == component,
                "a function, with 'const' parameters, that combines two of the matrix's components"));
}

static Expr *check_per_element(Checker *checker, Expr *call)
{
    if (!require_kinds(checker, call, 2))
        return make_error(checker, call->position);
    const Expr *matrix = call->operands[1];
    const Function *function = callback(call->operands[2], call->count);
    Type *component = component_of(checker, matrix), *index = type_scalar(checker->types, SCALAR_UINT);
    if (!glsl_require_argument(checker, call, 0, type_equal(call->operands[0]->type, matrix->type),
                               "of the matrix's type") ||
        !glsl_require_argument(
            checker, call, 2,
            function && function->result == component && parameter_type(function, 0) == index &&
                parameter_type(function, 1) == index && parameter_type(function, 2) == component,
            "a function, with 'const' parameters, from a row, a column, a component and the further "
            "arguments to a component"))
        return make_error(checker, call->position);

    for (uint32_t i = 3; i < call->count; i++) {
        Type *wanted = parameter_type(function, i);
        if (wanted != component || !type_equal(call->operands[i]->type, matrix->type))
            call->operands[i] = convert_implicitly(checker, call->operands[i], wanted, "in an argument");
        if (expr_is_error(call->operands[i]))
            return call->operands[i];
    }
    return call;
}

static Expr *check_transpose(Checker *checker, Expr *call)
{
    const Expr *result = call->operands[0], *matrix = call->operands[1];
    return passed_if(checker, call,
                     require_kinds(checker, call, 2) &&
                         require_use(checker, call, 0, SpvCooperativeMatrixUseMatrixBKHR) &&
                         require_use(checker, call, 1, SpvCooperativeMatrixUseMatrixAccumulatorKHR) &&
                         glsl_require_argument(
                             checker, call, 0,
                             result->type->scalar == matrix->type->scalar &&
                                 may_equal(property(result, MATRIX_ROWS), property(matrix, MATRIX_COLUMNS)) &&
                                 may_equal(property(result, MATRIX_COLUMNS), property(matrix, MATRIX_ROWS)),
                             "a matrix of the same components, with rows and columns swapped"));
}

/* The arguments are those of the type, and the instruction has none. */
static Expr *check_creation(Checker *checker, Expr *call)
{
    bool is_layout = overload_of(call)->row->codes[0] == SpvOpCreateTensorLayoutNV;
    ExprVec arguments = { call->operands, call->count, call->count };
    call->type = glsl_tensor_addressing_type(glsl_of(checker), !is_layout, arguments, call->position);
    call->count = 0;
    return passed_if(checker, call, !expr_is_error(call));
}

/* A change to a layout or view. A repeated parameter comes for each dimension; twice in a slice. */
static Expr *check_change(Checker *checker, Expr *call)
{
    const BuiltIn *row = overload_of(call)->row;
    if (!glsl_require_argument(checker, call, 0, has_type(call->operands[0], (SpvOp)row->constant),
                               row->constant == SpvOpTypeTensorLayoutNV ? "a tensor layout"
                                                                        : "a tensor view"))
        return make_error(checker, call->position);
    uint32_t each = row->codes[0] == SpvOpTensorLayoutSliceNV ? 2 : 1, given = call->count - 1;
    if (row->parameters[1] & SLOT_REPEATED &&
        (given % each ||
         !may_equal(property(call->operands[0], 0), ir_constant_uint(checker->module, given / each))))
        return fail_at(checker, call->position, "'%s' needs %s for each dimension", called_name(call),
                       each == 2 ? "an offset and a span" : "one value");
    call->type = call->operands[0]->type;
    return call;
}

/* Operands under construction. */
typedef struct Arguments {
    uint32_t count;
    IrArgument items[MAX_ARGUMENTS];
} Arguments;

static void add(Arguments *arguments, IrInst *value)
{
    arguments->items[arguments->count++] = IR_ID(value);
}

/* Starts with the address of the element of operand 1 that operand 2 selects, and the matrix if it is read.
 */
static Arguments start_matrix_access(Lowering *lowering, const Call *call)
{
    Arguments arguments = { 0 };
    place_index(lowering, call->operands[1].place, call_argument(call, 2));
    add(&arguments, place_pointer(lowering, call->operands[1].place));
    if (call_argument(call, 0))
        add(&arguments, call_argument(call, 0));
    return arguments;
}

static uint32_t add_memory_operands(Lowering *lowering, const Call *call, Arguments *arguments)
{
    const Operand *buffer = &call->operands[1];
    uint32_t count = place_memory_operands(lowering, buffer->place, buffer->slot & SLOT_WRITTEN,
                                           arguments->items + arguments->count);
    arguments->count += count;
    return count;
}

static IrInst *emit_matrix_access(Lowering *lowering, Call *call)
{
    Arguments arguments = start_matrix_access(lowering, call);
    /* The layout is an id, so no operand shows that ARM's need a capability. */
    IrInst *layout = unit_default_value(lowering->unit, call_argument(call, 4));
    if (layout && ir_constant_bits(layout) >= SpvCooperativeMatrixLayoutRowBlockedInterleavedARM)
        ir_add_capability(lowering->module, SpvCapabilityCooperativeMatrixLayoutsARM);
    bool has_stride_first = call->row->constant == SpvOpTypeCooperativeMatrixNV;
    add(&arguments, call_argument(call, has_stride_first ? 3 : 4));
    add(&arguments, call_argument(call, has_stride_first ? 4 : 3));
    add_memory_operands(lowering, call, &arguments);
    return emit_row(lowering, call, arguments.count, arguments.items);
}

static IrInst *emit_tensor_access(Lowering *lowering, Call *call)
{
    Arguments arguments = start_matrix_access(lowering, call);
    add(&arguments, call_argument(call, 3));
    if (!add_memory_operands(lowering, call, &arguments))
        arguments.items[arguments.count++] = IR_WORD(SpvMemoryAccessMaskNone);

    uint32_t *mask = &arguments.items[arguments.count++].word;
    for (uint32_t i = 4; i < call->count; i++) {
        if (call->operands[i].expr->kind != EXPR_FUNCTION)
            *mask |= SpvTensorAddressingOperandsTensorViewMask;
        else if (*mask & SpvTensorAddressingOperandsDecodeFuncMask)
            *mask |= DECODE_VECTOR_FUNCTION_MASK;
        else
            *mask |= SpvTensorAddressingOperandsDecodeFuncMask;
        add(&arguments, call_argument(call, i));
    }
    return emit_row(lowering, call, arguments.count, arguments.items);
}

static uint32_t if_signed(const Operand *operand, uint32_t mask)
{
    return type_domain(operand->type) == DOMAIN_SIGNED ? mask : 0;
}

static IrInst *emit_multiply_add(Lowering *lowering, Call *call)
{
    const Operand *operands = call->operands;
    uint32_t mask =
        if_signed(&operands[0], SpvCooperativeMatrixOperandsMatrixASignedComponentsKHRMask) |
        if_signed(&operands[1], SpvCooperativeMatrixOperandsMatrixBSignedComponentsKHRMask) |
        if_signed(&operands[2], SpvCooperativeMatrixOperandsMatrixCSignedComponentsKHRMask |
                                    SpvCooperativeMatrixOperandsMatrixResultSignedComponentsKHRMask);
    if (call->count > 3)
        mask |= (uint32_t)ir_constant_bits(operands[3].value);
    IrArgument arguments[] = { IR_ID(operands[0].value), IR_ID(operands[1].value), IR_ID(operands[2].value),
                               IR_WORD(mask) };
    return emit_row(lowering, call, mask ? 4 : 3, arguments);
}

static IrInst *emit_reduction(Lowering *lowering, Call *call)
{
    uint32_t mask = (uint32_t)ir_constant_bits(call_argument(call, 2));
    return emit_row(
        lowering, call,
        IR_ARGUMENTS(IR_ID(call_argument(call, 1)), IR_WORD(mask), IR_ID(call_argument(call, 3))));
}

static IrInst *emit_vector_access(Lowering *lowering, Call *call)
{
    Arguments arguments = { 0 };
    add(&arguments, place_pointer(lowering, call->operands[1].place));
    add(&arguments, call_argument(call, 2));
    if (call_argument(call, 0))
        add(&arguments, call_argument(call, 0));
    add_memory_operands(lowering, call, &arguments);
    return emit_row(lowering, call, arguments.count, arguments.items);
}

static IrInst *emit_vector_product(Lowering *lowering, Call *call)
{
    Arguments arguments = { 0 };
    for (uint32_t i = 1; i < call->count; i++)
        add(&arguments, operand_id(lowering, &call->operands[i]));
    uint32_t mask =
        if_signed(&call->operands[0], SpvCooperativeMatrixOperandsMatrixResultSignedComponentsKHRMask) |
        if_signed(&call->operands[1], SpvCooperativeMatrixOperandsMatrixBSignedComponentsKHRMask);
    if (mask)
        arguments.items[arguments.count++] = IR_WORD(mask);
    return emit_row(lowering, call, arguments.count, arguments.items);
}

/* SPIR-V has the buffer and its offset before the vectors, and a stride last. */
static IrInst *emit_accumulation(Lowering *lowering, Call *call)
{
    const Operand *buffer = call_operand(call, ROLE_BUFFER), *end = call->operands + call->count;
    Arguments arguments = { 0 };
    add(&arguments, place_pointer(lowering, buffer->place));
    add(&arguments, buffer[1].value);
    for (const Operand *vector = call->operands; vector < buffer; vector++)
        add(&arguments, vector->value);
    if (buffer + 2 < end) {
        add(&arguments, buffer[3].value);
        add(&arguments, buffer[4].value);
        add(&arguments, buffer[2].value);
    }
    return emit_row(lowering, call, arguments.count, arguments.items);
}

/* clang-format off */
#define COOPERATIVE(name, list, instruction, type, extension, checked, emitted) \
    CALL(name, VOID, list, OP(Cooperative##instruction), .constant = SpvOpTypeCooperative##type, \
         WITH(extension), .check = (checked), .emit = (emitted))
#define KHR(name, list, instruction, ...) \
    COOPERATIVE("coopMat" name, list, Matrix##instruction##KHR, MatrixKHR, KHR_cooperative_matrix, __VA_ARGS__)
#define NV(name, list, instruction, ...) \
    COOPERATIVE("coopMat" name "NV", list, Matrix##instruction##NV, MatrixNV, NV_MATRICES, __VA_ARGS__)
#define NV2(name, list, instruction, ...) \
    COOPERATIVE("coopMat" name "NV", list, Matrix##instruction##NV, MatrixKHR, NV_cooperative_matrix2, __VA_ARGS__)
#define ON_VECTORS(name, list, instruction, ...) \
    COOPERATIVE("coopVec" name "NV", list, Vector##instruction##NV, VectorNV, NV_cooperative_vector, __VA_ARGS__)
#define NV_MATRICES NV_cooperative_matrix, NV_integer_cooperative_matrix
/* A buffer, an offset in bytes, and the type of the numbers there. */
#define NUMBERS_AT BUFFER, START, INT | CONSTANT
/* The two sizes, the layout, whether to transpose, and the stride. */
#define MATRIX_SHAPE UINT | CONSTANT, UINT | CONSTANT, INT | CONSTANT, BOOL | CONSTANT, UINT

static const BuiltIn MATRICES_AND_VECTORS[] = {
    KHR("Load", (ANY | RESULT, BUFFER, START, UINT, INT | CONSTANT), Load, check_kinds, emit_matrix_access),
    KHR("Store", (ANY, TARGET_BUFFER, START, UINT, INT | CONSTANT), Store, check_kinds, emit_matrix_access),
    KHR("MulAdd", (ANY, ANY, ANY, INT | KNOWN | OPTIONAL), MulAdd, check_multiply_add, emit_multiply_add),

    NV2("LoadTensor", (ANY | IN_OUT | FOR(RESULT), BUFFER, START, ANY, ANY | REPEATED), LoadTensor,
        check_tensor_access, emit_tensor_access),
    NV2("StoreTensor", (ANY, TARGET_BUFFER, START, ANY, ANY | OPTIONAL), StoreTensor, check_tensor_access,
        emit_tensor_access),
    NV2("Reduce", (ANY | RESULT, ANY, INT | KNOWN, ANY), Reduce, check_reduction, emit_reduction),
    NV2("PerElement", (ANY | RESULT, ANY, ANY, ANY | REPEATED), PerElementOp, check_per_element, NULL),
    NV2("Transpose", (ANY | RESULT, ANY), Transpose, check_transpose, NULL),

    NV("Load", (ANY | RESULT, BUFFER, START, UINT, BOOL | CONSTANT), Load, check_kinds, emit_matrix_access),
    NV("Store", (ANY, TARGET_BUFFER, START, UINT, BOOL | CONSTANT), Store, check_kinds, emit_matrix_access),
    NV("MulAdd", (ANY, ANY, ANY), MulAdd, check_multiply_add, NULL),

    ON_VECTORS("Load", (ANY | RESULT, BUFFER, START), Load, check_kinds, emit_vector_access),
    ON_VECTORS("Store", (ANY, TARGET_BUFFER, START), Store, check_kinds, emit_vector_access),
    ON_VECTORS("MatMul", (ANY | RESULT, ANY, INT | CONSTANT, NUMBERS_AT, MATRIX_SHAPE), MatrixMul,
               check_kinds, emit_vector_product),
    ON_VECTORS("MatMulAdd", (ANY | RESULT, ANY, INT | CONSTANT, NUMBERS_AT, NUMBERS_AT, MATRIX_SHAPE), MatrixMulAdd,
               check_kinds, emit_vector_product),
    ON_VECTORS("OuterProductAccumulate", (ANY, ANY, TARGET_BUFFER, START, UINT, INT | CONSTANT, INT | CONSTANT),
               OuterProductAccumulate, check_accumulation, emit_accumulation),
    ON_VECTORS("ReduceSumAccumulate", (ANY, TARGET_BUFFER, START), ReduceSumAccumulate, check_accumulation,
               emit_accumulation),
};

#define CREATE(type) \
    CALL("createTensor" #type "NV", VOID, (ANY | CONSTANT, ANY | CONSTANT | REPEATED), OP(CreateTensor##type##NV), \
         .check = check_creation, WITH(NV_cooperative_matrix2))
#define CHANGE(name, list, type, instruction) \
    CALL(name, VOID, list, OP(Tensor##type##instruction##NV), .constant = SpvOpTypeTensor##type##NV, \
         .check = check_change, WITH(NV_cooperative_matrix2))

/* Here and for a product of matrices, the `check` gives the call its type. */
static const BuiltIn TENSOR_ADDRESSING[] = {
    CREATE(Layout),
    CHANGE("sliceTensorLayoutNV", (ANY, UINT | REPEATED), Layout, Slice),
    CHANGE("setTensorLayoutBlockSizeNV", (ANY, UINT | REPEATED), Layout, SetBlockSize),
    CHANGE("setTensorLayoutDimensionNV", (ANY, UINT | REPEATED), Layout, SetDimension),
    CHANGE("setTensorLayoutStrideNV", (ANY, UINT | REPEATED), Layout, SetStride),
    CHANGE("setTensorLayoutClampValueNV", (ANY, UINT), Layout, SetClampValue),
    CREATE(View),
    CHANGE("setTensorViewDimensionsNV", (ANY, UINT | REPEATED), View, SetDimension),
    CHANGE("setTensorViewStrideNV", (ANY, UINT | REPEATED), View, SetStride),
    CHANGE("setTensorViewClipNV", (ANY, UINT, UINT, UINT, UINT), View, SetClip),
};
/* clang-format on */

const BuiltInTable GLSL_COOPERATIVE = TABLE("coop", MATRICES_AND_VECTORS);
const BuiltInTable GLSL_TENSOR_ADDRESSING = TABLE("", TENSOR_ADDRESSING);
