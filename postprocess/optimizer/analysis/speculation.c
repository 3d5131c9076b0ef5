/* speculation.c: which instructions may run where the source would not have run them. */
#include "postprocess/optimizer/analysis/speculation.h"

#include "postprocess/optimizer/analysis/pointers.h"
#include "spirv_builder/effects.h"

/* Only these are always there: a descriptor need not be bound unless it is accessed. */
static bool is_safe_pointer(const IrInst *pointer)
{
    for (; ir_is_access_chain(pointer); pointer = ir_operand(pointer, 0)) {
        const IrInst *type = ir_pointee(ir_operand(pointer, 0)->type);
        for (uint32_t i = 1; i < pointer->operand_count; i++) {
            if (!is_constant_index(type, ir_operand(pointer, i)))
                return false;
            type = ir_indexed_type(type, ir_operand(pointer, i));
        }
    }
    return is_variable_in(pointer, SpvStorageClassPushConstant) ||
           is_variable_in(pointer, SpvStorageClassInput);
}

static bool is_number_or_composite(const IrInst *type)
{
    return type->op >= SpvOpTypeBool && type->op <= SpvOpTypeStruct && !ir_is_opaque(type);
}

bool is_safe_to_speculate(IrInst *inst)
{
    switch (inst->op) {
    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain:
        return is_safe_pointer(inst);
    case SpvOpLoad:
        return is_safe_pointer(ir_operand(inst, 0)) && ir_effects(inst) == IR_READS;
    case SpvOpUDiv:
    case SpvOpSDiv:
    case SpvOpUMod:
    case SpvOpSRem:
    case SpvOpSMod:
        return is_safe_divisor(ir_operand(inst, 1));
    case SpvOpPhi:
    case SpvOpVectorExtractDynamic:
    case SpvOpVectorInsertDynamic:
    case SpvOpArrayLength:
    case SpvOpUntypedArrayLengthKHR:
        return false;
    default:
        if (!inst->type || !is_number_or_composite(inst->type) || ir_effects(inst) != IR_PURE)
            return false;
        /* A query reads a descriptor. */
        return !inst->operand_count || !ir_operand(inst, 0) || !ir_operand(inst, 0)->type ||
               !ir_is_opaque(ir_operand(inst, 0)->type);
    }
}
