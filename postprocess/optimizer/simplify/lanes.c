/* lanes.c: where the components of vectors come from. */
#include "postprocess/optimizer/simplify/lanes.h"

enum { MOST_TRACED_STEPS = 16 };

static bool only_moves_components(const IrInst *vector)
{
    return vector->op == SpvOpCompositeConstruct || vector->op == SpvOpCompositeInsert ||
           vector->op == SpvOpVectorShuffle;
}

Lane lane_of_scalar(IrInst *scalar)
{
    if (scalar->op == SpvOpCompositeExtract && is_vector(ir_operand(scalar, 0)))
        return (Lane){ scalar, ir_operand(scalar, 0), ir_word(scalar, 1) };
    return (Lane){ scalar };
}

/* In operands that are laid end to end. */
static Lane lane_in_operands(const IrInst *inst, uint32_t count, uint32_t index)
{
    for (uint32_t i = 0; i < count; i++) {
        IrInst *part = ir_operand(inst, i);
        if (index < ir_component_count(part->type))
            return is_vector(part) ? (Lane){ NULL, part, index } : lane_of_scalar(part);
        index -= ir_component_count(part->type);
    }
    return (Lane){ ir_undef(inst->block->function->module, ir_operand(inst->type, 0)) };
}

Lane lane_step_back(IrInst *vector, uint32_t index)
{
    if (vector->op == SpvOpCompositeConstruct)
        return lane_in_operands(vector, vector->operand_count, index);
    if (vector->op == SpvOpVectorShuffle)
        return lane_in_operands(vector, 2, ir_word(vector, 2 + index));
    return ir_word(vector, 2) == index ? lane_of_scalar(ir_operand(vector, 0))
                                       : (Lane){ NULL, ir_operand(vector, 1), index };
}

static bool lists_its_elements(const IrInst *value)
{
    return value->op == SpvOpConstantComposite || value->op == SpvOpSpecConstantComposite ||
           value->op == SpvOpUndef;
}

/* Gives up on a long trail altogether, or the pass would creep along it again and again. */
Lane lane_trace(IrModule *module, IrInst *vector, uint32_t index)
{
    Lane lane = { NULL, vector, index };
    for (uint32_t steps = 0; steps < MOST_TRACED_STEPS; steps++) {
        if (lane.scalar || !(only_moves_components(lane.vector) || lists_its_elements(lane.vector)))
            return lane;
        lane = lane.vector->block ? lane_step_back(lane.vector, lane.index)
                                  : (Lane){ ir_constant_element(module, lane.vector, lane.index) };
    }
    return (Lane){ NULL, vector, index };
}

bool is_splat(const IrInst *value)
{
    if (value->op != SpvOpCompositeConstruct || is_vector(ir_operand(value, 0)))
        return false;
    IR_FOR_EACH_OPERAND (operand, value) {
        if (operand != ir_operand(value, 0))
            return false;
    }
    return true;
}
