/* required_forms.c: decorations and spellings that Vulkan demands and that follow from the instructions,
 * so that neither a front end nor a pass has to place them. */
#include "postprocess/features/needs.h"

#include "spirv_builder/edit.h"

static bool is_non_uniform(const IrInst *inst, uint32_t operand)
{
    return operand < inst->operand_count && (ir_operand(inst, operand)->flags & IR_NON_UNIFORM);
}

static bool is_handle(const IrInst *type)
{
    return type->op == SpvOpTypeImage || type->op == SpvOpTypeSampler || type->op == SpvOpTypeSampledImage ||
           type->op == SpvOpTypeAccelerationStructureKHR;
}

/* A driver looks for NonUniform on the pointer or image that is used, however far that is from the index. */
static bool inherits_non_uniform(const IrInst *inst)
{
    switch (inst->op) {
    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain:
        return is_non_uniform(inst, 0) ||
               (is_non_uniform(inst, 1) && is_descriptor_array(ir_operand(inst, 0)));
    case SpvOpLoad:
        return is_non_uniform(inst, 0) && is_handle(inst->type);
    case SpvOpSampledImage:
        return is_non_uniform(inst, 0) || is_non_uniform(inst, 1);
    case SpvOpImage:
    case SpvOpImageTexelPointer:
    case SpvOpCopyObject:
        return is_non_uniform(inst, 0);
    default:
        return false;
    }
}

static void default_to_aliased(IrModule *module, IrInst *inst, SpvDecoration aliased,
                               SpvDecoration restricted)
{
    if (!ir_find_decoration(inst, IR_WHOLE, restricted))
        ir_decorate(module, inst, IR_WHOLE, aliased);
}

void complete_form(IrModule *module, IrInst *inst)
{
    if (inherits_non_uniform(inst))
        inst->flags |= IR_NON_UNIFORM;
    if (inst->op != SpvOpVariable && inst->op != SpvOpFunctionParameter)
        return;
    /* Shared memory can start only as zeros, and only in this spelling. */
    if (inst->operand_count > 1 && ir_word(inst, 0) == SpvStorageClassWorkgroup)
        ir_set_operand(inst, 1, ir_intern(module, SpvOpConstantNull, ir_pointee(inst->type), 0, NULL));
    if (ir_is_physical_pointer(inst->type))
        default_to_aliased(module, inst, SpvDecorationAliased, SpvDecorationRestrict);
    if (inst->type->op == SpvOpTypePointer && ir_is_physical_pointer(ir_pointee(inst->type)))
        default_to_aliased(module, inst, SpvDecorationAliasedPointer, SpvDecorationRestrictPointer);
}
