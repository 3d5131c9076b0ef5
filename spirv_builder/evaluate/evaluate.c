/* evaluate.c: the constant evaluator's way in and out.
 *
 * Instructions that only rearrange composites are done here, on the constants themselves. For the others
 * the operands are unpacked into plain numbers, core.c or glsl.c calculates each scalar of the result,
 * and those are packed into a constant again.
 */
#include "spirv_builder/evaluate.h"

#include "spirv_builder/evaluate/numbers.h"

/* Each insertion copies the composite, so folding a run of them into a long array would be quadratic. */
enum { MOST_ELEMENTS_TO_COPY = 64 };

typedef struct Request {
    IrModule *module;
    IrEvaluation mode;
    IrInst *type;
    uint32_t count;
    const IrArgument *arguments;
} Request;

/* Numbers. */

static bool shape_of(IrInst *type, NumberShape *shape)
{
    IrInst *scalar = ir_scalar_type(type);
    if (scalar->op != SpvOpTypeFloat && scalar->op != SpvOpTypeInt && scalar->op != SpvOpTypeBool)
        return false;
    bool is_matrix = type->op == SpvOpTypeMatrix;
    uint32_t columns = is_matrix ? ir_element_count(type) : 1;
    shape->rows = ir_component_count(is_matrix ? ir_element_type(type, 0) : type);
    shape->count = shape->rows * columns;
    shape->width = scalar->op == SpvOpTypeBool ? 1 : ir_scalar_width(scalar);
    shape->format = scalar->op == SpvOpTypeFloat ? ir_float_format(scalar) : FLOAT_SINGLE;
    return shape->rows <= MOST_NUMBERS && columns <= MOST_NUMBERS && shape->count >= 1 &&
           shape->count <= MOST_NUMBERS && shape->width >= 1 && shape->width <= 64;
}

/* False if some part of the constant is undefined. */
static bool unpack(IrModule *module, IrInst *constant, Numbers *numbers)
{
    NumberShape *shape = &numbers->shape;
    if (!shape_of(constant->type, shape))
        return false;
    for (uint32_t i = 0; i < shape->count; i++) {
        IrInst *scalar = constant;
        if (scalar->type->op == SpvOpTypeMatrix)
            scalar = ir_constant_element(module, scalar, i / shape->rows);
        if (scalar->type->op == SpvOpTypeVector)
            scalar = ir_constant_element(module, scalar, i % shape->rows);
        if (!ir_is_constant(scalar))
            return false;
        uint64_t bits = ir_constant_bits(scalar);
        double real = scalar->type->op == SpvOpTypeFloat ? float_decode(bits, shape->format) : 0;
        numbers->at[i] = (Number){ bits, extend_sign(bits, shape->width), real };
    }
    for (uint32_t i = 1; shape->count == 1 && i < MOST_NUMBERS; i++)
        numbers->at[i] = numbers->at[0];
    return true;
}

/* Takes as many scalars from `*bits` as the type has. */
static IrInst *pack(IrModule *module, IrInst *type, const uint64_t **bits)
{
    if (type->op != SpvOpTypeVector && type->op != SpvOpTypeMatrix)
        return ir_constant(module, type, *(*bits)++);
    IrInst *elements[MOST_NUMBERS];
    uint32_t count = ir_element_count(type);
    for (uint32_t i = 0; i < count; i++)
        elements[i] = pack(module, ir_element_type(type, i), bits);
    return ir_constant_composite(module, type, count, elements);
}

static IrInst *calculate_value(const Request *request, Calculate *calculate, Calculation *calculation,
                               IrInst *type)
{
    if (!shape_of(type, &calculation->result))
        return NULL;
    uint64_t bits[MOST_NUMBERS] = { 0 };
    for (uint32_t i = 0; i < calculation->result.count; i++)
        bits[i] = calculate(calculation, i) & low_bits(calculation->result.width);
    if (calculation->is_unreliable && request->mode == IR_EVALUATE_IF_EXACT)
        return NULL;
    return pack(request->module, type, &(const uint64_t *){ bits });
}

static IrInst *evaluate_numbers(const Request *request, uint32_t op, Calculate *calculate)
{
    if (!calculate || request->count > MOST_NUMERIC_OPERANDS || !request->arguments[0].value)
        return NULL;
    Calculation calculation = { .op = op };
    for (uint32_t i = 0; i < request->count; i++) {
        IrInst *value = request->arguments[i].value;
        if (value && !unpack(request->module, value, &calculation.operands[i]))
            return NULL;
    }
    if (request->type->op != SpvOpTypeStruct)
        return calculate_value(request, calculate, &calculation, request->type);

    IrInst *parts[2];
    for (; calculation.part < 2; calculation.part++) {
        IrInst *type =
            ir_element_count(request->type) == 2 ? ir_element_type(request->type, calculation.part) : NULL;
        parts[calculation.part] = type ? calculate_value(request, calculate, &calculation, type) : NULL;
        if (!parts[calculation.part])
            return NULL;
    }
    return ir_constant_composite(request->module, request->type, 2, parts);
}

/* Composites. */

static IrInst *element_or_null(IrModule *module, IrInst *composite, uint64_t index)
{
    if (!composite || index >= ir_element_count(composite->type))
        return NULL;
    return ir_constant_element(module, composite, (uint32_t)index);
}

static IrInst **elements_of(IrModule *module, IrInst *composite)
{
    uint32_t count = ir_element_count(composite->type);
    IrInst **elements = ARENA_ARRAY(module->arena, IrInst *, count);
    for (uint32_t i = 0; i < count; i++)
        elements[i] = ir_constant_element(module, composite, i);
    return elements;
}

static IrInst *evaluate_construct(const Request *request)
{
    IrModule *module = request->module;
    IrInstVec elements = { 0 };
    VEC_RESERVE(module->arena, elements, request->count);
    for (uint32_t i = 0; i < request->count; i++) {
        IrInst *part = request->arguments[i].value;
        bool is_spread = request->type->op == SpvOpTypeVector && part->type->op == SpvOpTypeVector;
        for (uint32_t j = 0; j < (is_spread ? ir_component_count(part->type) : 1); j++)
            VEC_PUSH(module->arena, elements, is_spread ? ir_constant_element(module, part, j) : part);
    }
    return ir_constant_composite(module, request->type, elements.count, elements.items);
}

static IrInst *evaluate_extract(const Request *request)
{
    IrInst *part = request->arguments[0].value;
    for (uint32_t i = 1; i < request->count; i++)
        part = element_or_null(request->module, part, request->arguments[i].word);
    return part;
}

/* As deep as the type is, which is limited. */
static IrInst *insert(const Request *request, IrInst *composite, IrInst *object, uint32_t depth,
                      const IrArgument *path)
{
    if (!depth)
        return object;
    IrInst *part = element_or_null(request->module, composite, path->word);
    uint32_t count = ir_element_count(composite->type);
    if (!part || (count > MOST_ELEMENTS_TO_COPY && request->mode == IR_EVALUATE_IF_EXACT))
        return NULL;
    part = insert(request, part, object, depth - 1, path + 1);
    if (!part)
        return NULL;
    IrInst **elements = elements_of(request->module, composite);
    elements[path->word] = part;
    return ir_constant_composite(request->module, composite->type, count, elements);
}

static IrInst *evaluate_dynamic_index(const Request *request)
{
    IrInst *vector = request->arguments[0].value;
    uint64_t index = ir_constant_bits(request->arguments[request->count - 1].value);
    if (index >= ir_element_count(vector->type)) {
        if (request->mode == IR_EVALUATE_IF_EXACT)
            return NULL;
        index = 0;
    }
    if (request->count == 2)
        return element_or_null(request->module, vector, index);
    return insert(request, vector, request->arguments[1].value, 1, &IR_WORD((uint32_t)index));
}

static IrInst *evaluate_shuffle(const Request *request)
{
    IrInst *elements[MOST_NUMBERS];
    uint32_t count = request->count - 2;
    if (count > MOST_NUMBERS)
        return NULL;
    uint32_t first_count = ir_component_count(request->arguments[0].value->type);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = request->arguments[2 + i].word;
        if (index == UINT32_MAX) /* any value will do */
            index = 0;
        bool is_second = index >= first_count;
        elements[i] = element_or_null(request->module, request->arguments[is_second].value,
                                      is_second ? index - first_count : index);
        if (!elements[i])
            return NULL;
    }
    return ir_constant_composite(request->module, request->type, count, elements);
}

/* The same value in a type that differs only in its decorations. */
static IrInst *copy_logically(IrModule *module, IrInst *constant, IrInst *type)
{
    uint32_t count = ir_element_count(type);
    if (constant->type == type)
        return constant;
    if (constant->op == SpvOpConstantNull)
        return ir_constant_null(module, type);
    if (!count || count != ir_element_count(constant->type))
        return NULL;
    IrInst **elements = elements_of(module, constant);
    for (uint32_t i = 0; i < count; i++) {
        elements[i] = copy_logically(module, elements[i], ir_element_type(type, i));
        if (!elements[i])
            return NULL;
    }
    return ir_constant_composite(module, type, count, elements);
}

static IrInst *evaluate_core(const Request *request, SpvOp op)
{
    const IrArgument *arguments = request->arguments;
    switch (op) {
    case SpvOpCopyObject:
    case SpvOpCopyLogical:
        return copy_logically(request->module, arguments[0].value, request->type);
    case SpvOpCompositeConstruct:
        return evaluate_construct(request);
    case SpvOpCompositeExtract:
        return evaluate_extract(request);
    case SpvOpCompositeInsert:
        return insert(request, arguments[1].value, arguments[0].value, request->count - 2, arguments + 2);
    case SpvOpVectorExtractDynamic:
    case SpvOpVectorInsertDynamic:
        return evaluate_dynamic_index(request);
    case SpvOpVectorShuffle:
        return evaluate_shuffle(request);
    default:
        if (op == SpvOpSelect && arguments[0].value->type->op == SpvOpTypeBool)
            return arguments[ir_constant_bits(arguments[0].value) ? 1 : 2].value;
        return evaluate_numbers(request, op, core_calculation(op));
    }
}

IrInst *ir_evaluate(IrModule *module, IrEvaluation mode, SpvOp op, IrInst *type, uint32_t count,
                    const IrArgument *arguments)
{
    uint32_t first = op == SpvOpExtInst ? 2 : 0;
    if (!type || count <= first)
        return NULL;
    for (uint32_t i = first; i < count; i++) {
        if (arguments[i].value && !ir_is_constant(arguments[i].value))
            return NULL;
    }
    Request request = { module, mode, type, count - first, arguments + first };
    if (op != SpvOpExtInst)
        return evaluate_core(&request, op);

    if (!(arguments[0].value->flags & IR_GLSL_SET))
        return NULL;
    return evaluate_numbers(&request, arguments[1].word,
                            glsl_calculation((enum GLSLstd450)arguments[1].word));
}
