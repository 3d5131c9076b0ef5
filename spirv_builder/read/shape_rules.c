/* shape_rules.c: how the types of an operation's operands and result must fit together. */
#include "spirv_builder/read/rules.h"

static bool has_elements(const IrInst *type)
{
    return type->op == SpvOpTypeVector || type->op == SpvOpTypeMatrix || ir_is_array_type(type) ||
           type->op == SpvOpTypeStruct || is_cooperative_type(type);
}

/* Null if there is no such element. Where the length is not known, every index is accepted. */
static IrInst *element_at(const IrInst *type, uint64_t index)
{
    uint32_t count = ir_element_count(type);
    bool is_bounded = count || type->op == SpvOpTypeStruct;
    return has_elements(type) && !(is_bounded && index >= count) ? ir_element_type(type, (uint32_t)index)
                                                                 : NULL;
}

static IrInst *follow_literals(const Candidate *candidate, IrInst *type, uint32_t first)
{
    for (uint32_t i = first; type && i < candidate->count; i++)
        type = element_at(type, candidate->arguments[i].word);
    return first < candidate->count ? type : NULL;
}

static bool chain_agrees(const Candidate *candidate)
{
    const IrInst *base = argument_type(candidate, 0), *result = candidate->type;
    if (base->op != SpvOpTypePointer || result->op != SpvOpTypePointer)
        return false;

    const IrInst *type = ir_pointee(base);
    for (uint32_t i = 1; type && i < candidate->count; i++) {
        const IrInst *index = candidate->arguments[i].value;
        if (index->type->op != SpvOpTypeInt)
            return false;
        if (i == 1 && candidate->op == SpvOpPtrAccessChain)
            continue;
        if (type->op == SpvOpTypeStruct && index->op != SpvOpConstant)
            return false;
        type = element_at(type, type->op == SpvOpTypeStruct ? ir_constant_bits(index) : 0);
    }
    return type == ir_pointee(result) && ir_storage_class(base) == ir_storage_class(result);
}

static bool may_point_to(const IrInst *pointer_type, const IrInst *type)
{
    return pointer_type->op != SpvOpTypePointer || ir_pointee(pointer_type) == type;
}

static bool variable_agrees(const Candidate *candidate)
{
    return candidate->type->op == SpvOpTypePointer &&
           ir_storage_class(candidate->type) == candidate->arguments[0].word &&
           (candidate->count == 1 || (!candidate->arguments[1].value->block &&
                                      argument_type(candidate, 1) == ir_pointee(candidate->type)));
}

static bool array_length_agrees(const Candidate *candidate)
{
    const IrInst *pointer = argument_type(candidate, 0);
    const IrInst *array = pointer->op == SpvOpTypePointer
                              ? element_at(ir_pointee(pointer), candidate->arguments[1].word)
                              : NULL;
    return array && array->op == SpvOpTypeRuntimeArray;
}

static bool call_agrees(const Candidate *candidate)
{
    IrInst *callee = candidate->arguments[0].value;
    if (callee->op != SpvOpFunction || callee->type != candidate->type)
        return false;
    const IrInstVec *parameters = &ir_as_function(callee)->parameters;
    for (uint32_t i = 0; i < parameters->count && i + 1 < candidate->count; i++) {
        if (parameters->items[i]->type != argument_type(candidate, i + 1))
            return false;
    }
    return parameters->count + 1 == candidate->count;
}

bool elements_agree(const Candidate *candidate)
{
    const IrInst *type = candidate->type;

    for (uint32_t i = 0; i < candidate->count; i++) {
        if (element_at(type, i) != argument_type(candidate, i))
            return false;
    }
    if (type->op == SpvOpTypeStruct || ir_element_count(type))
        return candidate->count == ir_element_count(type);
    return candidate->count && has_elements(type) && type->op != SpvOpTypeRuntimeArray;
}

static bool construct_agrees(const Candidate *candidate)
{
    IrInst *type = candidate->type;
    uint32_t components = 0;

    if (type->op != SpvOpTypeVector && type->op != SpvOpTypeVectorIdEXT)
        return elements_agree(candidate);
    for (uint32_t i = 0; i < candidate->count; i++) {
        if (component_type(argument_type(candidate, i)) != component_type(type))
            return false;
        components += ir_component_count(argument_type(candidate, i));
    }
    return type->op == SpvOpTypeVector ? components == ir_component_count(type) : components > 0;
}

static bool shuffle_agrees(const Candidate *candidate)
{
    IrInst *first = argument_type(candidate, 0), *second = argument_type(candidate, 1);

    for (uint32_t i = 2; i < candidate->count; i++) {
        uint32_t component = candidate->arguments[i].word;
        if (component != UINT32_MAX && component >= ir_component_count(first) + ir_component_count(second))
            return false;
    }
    return candidate->count - 2 == ir_component_count(candidate->type) &&
           component_type(first) == component_type(candidate->type) &&
           component_type(second) == component_type(candidate->type);
}

/* A vector counts as one column, or as one row if it stands first in a product. */
typedef struct Shape {
    uint32_t rows, columns;
} Shape;

static Shape shape_of(const IrInst *type, bool is_row)
{
    if (type->op == SpvOpTypeMatrix)
        return (Shape){ ir_component_count(ir_operand(type, 0)), ir_element_count(type) };
    return is_row ? (Shape){ 1, ir_component_count(type) } : (Shape){ ir_component_count(type), 1 };
}

static bool product_agrees(const Candidate *candidate)
{
    IrInst *left_type = argument_type(candidate, 0), *right_type = argument_type(candidate, 1);
    bool starts_with_row = candidate->op == SpvOpVectorTimesMatrix || candidate->op == SpvOpDot;
    Shape left = shape_of(left_type, starts_with_row), result = shape_of(candidate->type, starts_with_row);
    Shape right = shape_of(right_type, candidate->op == SpvOpOuterProduct);
    const IrInst *scalar = ir_scalar_type(candidate->type);

    return left.columns == right.rows && result.rows == left.rows && result.columns == right.columns &&
           ir_scalar_type(component_type(left_type)) == scalar &&
           ir_scalar_type(component_type(right_type)) == scalar;
}

static bool transpose_agrees(const Candidate *candidate)
{
    Shape from = shape_of(argument_type(candidate, 0), false), to = shape_of(candidate->type, false);
    return from.rows == to.columns && from.columns == to.rows &&
           ir_scalar_type(candidate->type) == ir_scalar_type(argument_type(candidate, 0));
}

/* Zero for a type that has no bits to cast. */
static uint32_t bit_count(IrInst *type)
{
    uint32_t width = type->op == SpvOpTypeMatrix ? 0 : ir_scalar_width(type);
    return ir_is_pointer_type(type) ? 64 : width > 1 ? width * ir_component_count(type) : 0;
}

static bool bitcast_agrees(const Candidate *candidate)
{
    IrInst *from = argument_type(candidate, 0), *to = candidate->type;
    return is_cooperative_type(to) ? from->op == to->op : bit_count(to) && bit_count(to) == bit_count(from);
}

static bool select_agrees(const Candidate *candidate)
{
    const IrInst *condition = argument_type(candidate, 0);
    return condition->op != SpvOpTypeVector ||
           ir_component_count(condition) == ir_component_count(candidate->type);
}

/* Types that differ only in their decorations. The budget bounds the time. */
static bool match_logically(const IrInst *left, const IrInst *right, uint32_t *budget)
{
    if (left == right)
        return true;
    if (left->op != right->op || left->operand_count != right->operand_count || !*budget)
        return false;
    --*budget;
    if (left->op == SpvOpTypeArray)
        return ir_element_count(left) == ir_element_count(right) &&
               match_logically(ir_operand(left, 0), ir_operand(right, 0), budget);
    for (uint32_t i = 0; left->op == SpvOpTypeStruct && i < left->operand_count; i++) {
        if (!match_logically(ir_operand(left, i), ir_operand(right, i), budget))
            return false;
    }
    return left->op == SpvOpTypeStruct;
}

static bool is_pair(const IrInst *type, const IrInst *first, const IrInst *second)
{
    return type->operand_count == 2 && ir_operand(type, 0) == first && ir_operand(type, 1) == second;
}

static bool is_exponent_for(IrInst *exponent, const IrInst *fraction)
{
    return component_type(exponent)->op == SpvOpTypeInt &&
           ir_component_count(exponent) == ir_component_count(fraction);
}

static bool glsl_agrees(const Candidate *candidate)
{
    IrInst *type = candidate->type, *first = argument_type(candidate, 2);
    IrInst *last = argument_type(candidate, candidate->count - 1);
    uint32_t number = candidate->arguments[1].word;
    bool has_four_bytes = number == GLSLstd450PackSnorm4x8 || number == GLSLstd450PackUnorm4x8 ||
                          number == GLSLstd450UnpackSnorm4x8 || number == GLSLstd450UnpackUnorm4x8;

    if (number >= GLSLstd450PackSnorm4x8 && number <= GLSLstd450UnpackDouble2x32)
        return ir_component_count(type) * ir_component_count(first) == (has_four_bytes ? 4 : 2);
    switch (number) {
    case GLSLstd450Determinant:
    case GLSLstd450MatrixInverse:
        return shape_of(first, false).rows == shape_of(first, false).columns &&
               ir_scalar_type(first) == ir_scalar_type(type);
    case GLSLstd450Cross:
        return ir_component_count(type) == 3;
    case GLSLstd450Length:
    case GLSLstd450Distance:
        return component_type(first) == type;
    case GLSLstd450Modf:
        return last->op == SpvOpTypePointer && ir_pointee(last) == type;
    case GLSLstd450Frexp:
        return last->op == SpvOpTypePointer && is_exponent_for(ir_pointee(last), type);
    case GLSLstd450ModfStruct:
        return is_pair(type, first, first);
    case GLSLstd450FrexpStruct:
        return type->operand_count == 2 && ir_operand(type, 0) == first &&
               is_exponent_for(ir_operand(type, 1), first);
    default:
        return true;
    }
}

static bool memory_access_agrees(const Candidate *candidate)
{
    const IrInst *pointer = argument_type(candidate, 0);

    if (candidate->op == SpvOpLoad)
        return may_point_to(pointer, candidate->type);
    const IrInst *source = argument_type(candidate, 1);
    if (candidate->op == SpvOpStore)
        return may_point_to(pointer, source);
    return source->op != SpvOpTypePointer || may_point_to(pointer, ir_pointee(source));
}

bool shapes_agree(const Candidate *candidate)
{
    enum { MAX_TYPE_PAIRS = 1 << 16 };
    IrInst *type = candidate->type;

    switch (candidate->op) {
    /* clang-format off */
    case SpvOpExtInst:
        return !(candidate->arguments[0].value->flags & IR_GLSL_SET) || glsl_agrees(candidate);
    case SpvOpFunctionCall: return call_agrees(candidate);
    case SpvOpVariable: return variable_agrees(candidate);
    case SpvOpLoad: case SpvOpStore: case SpvOpCopyMemory: return memory_access_agrees(candidate);
    case SpvOpAccessChain: case SpvOpInBoundsAccessChain: case SpvOpPtrAccessChain:
        return chain_agrees(candidate);
    case SpvOpArrayLength: return array_length_agrees(candidate);
    case SpvOpVectorExtractDynamic:
        return argument_type(candidate, 0) != type && component_type(argument_type(candidate, 0)) == type;
    case SpvOpVectorInsertDynamic: case SpvOpVectorTimesScalar: return component_type(type) != type;
    case SpvOpVectorShuffle: return shuffle_agrees(candidate);
    case SpvOpCompositeConstruct: return construct_agrees(candidate);
    case SpvOpCompositeExtract: return follow_literals(candidate, argument_type(candidate, 0), 1) == type;
    case SpvOpCompositeInsert: return follow_literals(candidate, type, 2) == argument_type(candidate, 0);
    case SpvOpTranspose: return transpose_agrees(candidate);
    case SpvOpSampledImage:
        return type->op == SpvOpTypeSampledImage && argument_type(candidate, 0)->op == SpvOpTypeImage;
    case SpvOpImage:
        return argument_type(candidate, 0)->op == SpvOpTypeSampledImage && type->op == SpvOpTypeImage;
    case SpvOpBitcast: return bitcast_agrees(candidate);
    case SpvOpMatrixTimesScalar: return type->op == SpvOpTypeMatrix || is_cooperative_type(type);
    case SpvOpVectorTimesMatrix: case SpvOpMatrixTimesVector: case SpvOpMatrixTimesMatrix:
    case SpvOpOuterProduct: case SpvOpDot:
        return product_agrees(candidate);
    case SpvOpIAddCarry: case SpvOpISubBorrow: case SpvOpUMulExtended: case SpvOpSMulExtended:
        return is_pair(type, argument_type(candidate, 0), argument_type(candidate, 0));
    case SpvOpSelect: return select_agrees(candidate);
    case SpvOpCopyLogical:
        return match_logically(type, argument_type(candidate, 0), &(uint32_t){ MAX_TYPE_PAIRS });
    default: return true;
        /* clang-format on */
    }
}
