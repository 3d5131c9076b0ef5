/* vector_math.c: rules that choose between computing with scalars, vectors and matrices. */
#include "postprocess/optimizer/simplify/lanes.h"
#include "postprocess/optimizer/simplify/simplifier.h"

static IrInst *emit_extract(Simplifier *simplifier, IrInst *vector, uint32_t index)
{
    return simplifier_emit(simplifier, SpvOpCompositeExtract, ir_operand(vector->type, 0),
                           IR_ARGUMENTS(IR_ID(vector), IR_WORD(index)));
}

/* Computes only the one component that is wanted, where that takes no more instructions. */
static IrInst *scalarize(Simplifier *simplifier, IrInst *vector, uint32_t index)
{
    if (!has_one_use(vector) || vector->block != simplifier->inst->block || !is_componentwise(vector) ||
        is_decorated(vector) || ((vector->flags ^ simplifier->inst->flags) & IR_DECORATION_FLAGS))
        return NULL;
    uint32_t extracts = 0;
    for (uint32_t i = first_argument(vector); i < vector->operand_count; i++) {
        IrInst *operand = ir_operand(vector, i);
        if (!can_compute_in(simplifier->module, operand->type))
            return NULL;
        extracts += is_vector(operand) && !lane_trace(simplifier->module, operand, index).scalar;
    }
    if (extracts > 1)
        return NULL;
    IrArgument *arguments = simplifier_arguments(simplifier, vector);
    for (uint32_t i = first_argument(vector); i < vector->operand_count; i++) {
        if (is_vector(arguments[i].value))
            arguments[i].value = emit_extract(simplifier, arguments[i].value, index);
    }
    SpvOp op = vector->op == SpvOpVectorTimesScalar ? SpvOpFMul : (SpvOp)vector->op;
    return simplifier_emit(simplifier, op, simplifier->inst->type, vector->operand_count, arguments);
}

/* For an extract from a vector. */
IrInst *simplify_component(Simplifier *simplifier, IrInst *inst)
{
    IrInst *vector = ir_operand(inst, 0);
    Lane lane = lane_trace(simplifier->module, vector, ir_word(inst, 1));
    if (lane.scalar)
        return by_rule(simplifier, "component-exists", lane.scalar);
    if (lane.vector != vector)
        return by_rule(simplifier, "component-at-source", emit_extract(simplifier, lane.vector, lane.index));
    return by_rule(simplifier, "scalarize", scalarize(simplifier, vector, lane.index));
}

IrInst *simplify_dynamic_index(Simplifier *simplifier, IrInst *inst)
{
    IrInst *vector = ir_operand(inst, 0);
    IrInst *index = ir_operand(inst, inst->operand_count - 1);
    if (index->op != SpvOpConstant || !is_vector(vector) ||
        ir_constant_bits(index) >= ir_component_count(vector->type))
        return NULL;
    uint32_t place = (uint32_t)ir_constant_bits(index);
    if (inst->op == SpvOpVectorExtractDynamic)
        return by_rule(simplifier, "constant-index", emit_extract(simplifier, vector, place));
    return by_rule(simplifier, "constant-index",
                   simplifier_emit(simplifier, SpvOpCompositeInsert, inst->type,
                                   IR_ARGUMENTS(ir_argument(inst, 1), IR_ID(vector), IR_WORD(place))));
}

/* v * vec3(s) needs no vec3(s). */
IrInst *simplify_scaling(Simplifier *simplifier, IrInst *inst)
{
    for (uint32_t i = 0; i < 2; i++) {
        IrInst *splat = ir_operand(inst, i);
        if (is_splat(splat)) {
            return by_rule(simplifier, "multiply-by-splat",
                           simplifier_emit(simplifier, SpvOpVectorTimesScalar, inst->type,
                                           IR_ARGUMENTS(ir_argument(inst, 1 - i), ir_argument(splat, 0))));
        }
    }
    return NULL;
}

static bool is_unit_axis(const IrInst *vector, uint32_t *axis)
{
    if (vector->op != SpvOpConstantComposite || !ir_is_constant(vector))
        return false;
    uint32_t ones = 0;
    for (uint32_t i = 0; i < vector->operand_count; i++) {
        double component = ir_constant_double(ir_operand(vector, i));
        if (component == 1) {
            ones++;
            *axis = i;
        } else if (component != 0) {
            return false;
        }
    }
    return ones == 1;
}

IrInst *simplify_dot(Simplifier *simplifier, IrInst *inst)
{
    if (!(simplifier->licence & FP_NO_SPECIALS) || (inst->flags & IR_NO_CONTRACTION))
        return NULL;
    for (uint32_t i = 0, axis = 0; i < 2; i++) {
        if (is_unit_axis(ir_operand(inst, i), &axis))
            return by_rule(simplifier, "dot-axis", emit_extract(simplifier, ir_operand(inst, 1 - i), axis));
    }
    return NULL;
}

/* Whether two scalars are computed alike, each for nothing but the construct. */
static bool are_parallel(const IrInst *construct, const IrInst *first, const IrInst *other)
{
    return other->op == first->op && other->block == construct->block && has_one_use(other) &&
           !is_vector(other) && !is_decorated(other) &&
           ir_glsl_instruction(other) == ir_glsl_instruction(first) &&
           (other->flags & IR_DECORATION_FLAGS) == (construct->flags & IR_DECORATION_FLAGS);
}

/* The type of one operand in every lane, or null if they differ. */
static IrInst *operand_type_across(const IrInst *construct, uint32_t index)
{
    IrInst *type = ir_operand(ir_operand(construct, 0), index)->type;
    IR_FOR_EACH_OPERAND (scalar, construct) {
        if (ir_operand(scalar, index)->type != type)
            return NULL;
    }
    return type;
}

/* The instructions that gathering one operand from every lane adds, less those that it makes unused. */
static int cost_of_gathering(const IrInst *construct, uint32_t index)
{
    const IrInst *source = lane_of_scalar(ir_operand(ir_operand(construct, 0), index)).vector;
    uint32_t constants = 0;
    uint32_t extracts = 0;
    IR_FOR_EACH_OPERAND (scalar, construct) {
        IrInst *operand = ir_operand(scalar, index);
        constants += is_any_constant(operand);
        extracts += source && lane_of_scalar(operand).vector == source && has_one_use(operand);
    }
    if (constants == construct->operand_count)
        return 0;
    return extracts == construct->operand_count ? 1 - (int)extracts : 1;
}

static bool pays_to_vectorize(const Simplifier *simplifier, const IrInst *construct)
{
    const IrInst *first = ir_operand(construct, 0);
    bool has_scalar_operands = first->op >= SpvOpBitFieldInsert && first->op <= SpvOpBitFieldUExtract;
    if (!is_componentwise(first) || has_scalar_operands)
        return false;
    IR_FOR_EACH_OPERAND (scalar, construct) {
        if (!are_parallel(construct, first, scalar))
            return false;
    }
    int cost = 0;
    for (uint32_t i = first_argument(first); i < first->operand_count; i++) {
        IrInst *type = operand_type_across(construct, i);
        if (!type || !ir_scalar_width(type) || !can_compute_in(simplifier->module, type))
            return false;
        cost += cost_of_gathering(construct, i);
    }
    return cost < (int)construct->operand_count;
}

/* vec3(float(a), float(b), float(c)) becomes vec3(ivec3(a, b, c)). */
IrInst *simplify_to_vector_operation(Simplifier *simplifier, IrInst *inst)
{
    if (!pays_to_vectorize(simplifier, inst))
        return NULL;
    IrInst *first = ir_operand(inst, 0);
    IrArgument *arguments = simplifier_arguments(simplifier, first);
    for (uint32_t i = first_argument(first); i < first->operand_count; i++) {
        IrArgument lanes[MOST_LANES];
        for (uint32_t lane = 0; lane < inst->operand_count; lane++)
            lanes[lane] = ir_argument(ir_operand(inst, lane), i);
        IrInst *type = ir_type_vector(simplifier->module, arguments[i].value->type, inst->operand_count);
        arguments[i].value =
            simplifier_emit(simplifier, SpvOpCompositeConstruct, type, inst->operand_count, lanes);
    }
    return by_rule(
        simplifier, "vectorize",
        simplifier_emit(simplifier, (SpvOp)first->op, inst->type, first->operand_count, arguments));
}

/* The vector whose first components make one row of the matrix, or null. */
static IrInst *source_of_row(IrModule *module, const IrInst *matrix, uint32_t row)
{
    IrInst *source = NULL;
    for (uint32_t column = 0; column < matrix->operand_count; column++) {
        IrInst *vector = ir_operand(matrix, column);
        Lane lane = lane_trace(module, vector, row);
        if (!has_one_use(vector) || !lane.vector || lane.index != column || (source && lane.vector != source))
            return NULL;
        source = lane.vector;
    }
    return source;
}

/* For the construct of a matrix. Compilers that store matrices by rows spell a transposition out. */
IrInst *simplify_to_transpose(Simplifier *simplifier, IrInst *inst)
{
    IrModule *module = simplifier->module;
    uint32_t row_count = ir_component_count(ir_element_type(inst->type, 0));
    IrArgument rows[MOST_LANES];
    if (row_count > MOST_LANES || inst->operand_count > MOST_LANES)
        return NULL;
    for (uint32_t row = 0; row < row_count; row++) {
        rows[row] = IR_ID(source_of_row(module, inst, row));
        if (!rows[row].value)
            return NULL;
    }
    IrInst *row_type = ir_type_vector(module, ir_scalar_type(inst->type), inst->operand_count);
    for (uint32_t row = 0; row < row_count; row++) {
        IrArgument start[] = { rows[row], rows[row], IR_WORD(0), IR_WORD(1), IR_WORD(2), IR_WORD(3) };
        rows[row].value =
            simplifier_emit(simplifier, SpvOpVectorShuffle, row_type, 2 + inst->operand_count, start);
    }
    IrInst *matrix = simplifier_emit(simplifier, SpvOpCompositeConstruct,
                                     ir_type_matrix(module, row_type, row_count), row_count, rows);
    return by_rule(simplifier, "transpose",
                   simplifier_emit(simplifier, SpvOpTranspose, inst->type, IR_ARGUMENTS(IR_ID(matrix))));
}
