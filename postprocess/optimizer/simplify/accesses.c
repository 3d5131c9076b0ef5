/* accesses.c: rules for instructions that reach into memory and images. */
#include "postprocess/optimizer/analysis/pointers.h"
#include "postprocess/optimizer/simplify/simplifier.h"

static IrInst *join_chains(Simplifier *simplifier, IrInst *inner, IrInst *outer)
{
    uint32_t count = inner->operand_count + outer->operand_count - 1;
    IrArgument *arguments = ARENA_ARRAY(simplifier->pass->scratch, IrArgument, count);
    for (uint32_t i = 0; i < count; i++)
        arguments[i] = i < inner->operand_count ? ir_argument(inner, i)
                                                : ir_argument(outer, i - inner->operand_count + 1);
    SpvOp op = inner->op == outer->op ? (SpvOp)inner->op : SpvOpAccessChain;
    IrInst *chain = simplifier_emit(simplifier, op, outer->type, count, arguments);
    chain->flags |= inner->flags & IR_NON_UNIFORM;
    return chain;
}

IrInst *simplify_access_chain(Simplifier *simplifier, IrInst *inst)
{
    IrInst *base = ir_operand(inst, 0);
    if (inst->operand_count == 1 && base->type == inst->type)
        return by_rule(simplifier, "chain-empty", base);
    if (ir_is_access_chain(base) && !is_decorated(base))
        return by_rule(simplifier, "chain-of-chain", join_chains(simplifier, base, inst));
    return simplify_signedness(simplifier, inst);
}

/* The components of an input come from one load of it, which value numbering then shares. */
IrInst *simplify_load(Simplifier *simplifier, IrInst *inst)
{
    IrInst *chain = ir_operand(inst, 0);
    if (!ir_is_access_chain(chain) || chain->operand_count != 2 ||
        !is_variable_in(ir_operand(chain, 0), SpvStorageClassInput))
        return NULL;
    IrInst *type = ir_pointee(ir_operand(chain, 0)->type);
    if (type->op != SpvOpTypeVector || !is_constant_index(type, ir_operand(chain, 1)) ||
        inst->operand_count > 1 || ir_effects(inst) != IR_READS || !can_compute_in(simplifier->module, type))
        return NULL;
    IrInst *whole = simplifier_emit(simplifier, SpvOpLoad, type, IR_ARGUMENTS(ir_argument(chain, 0)));
    IrArgument index = IR_WORD((uint32_t)ir_constant_bits(ir_operand(chain, 1)));
    return by_rule(
        simplifier, "load-whole-input",
        simplifier_emit(simplifier, SpvOpCompositeExtract, inst->type, IR_ARGUMENTS(IR_ID(whole), index)));
}

/* Vulkan allows an Offset only on gathers, so one that has turned out constant must become a ConstOffset.
 * The two are neighbours in the mask, so the operand stays in its place. */
IrInst *simplify_image_offset(Simplifier *simplifier, IrInst *inst)
{
    uint32_t mask = ir_operand_mask(inst);
    if (!(mask & SpvImageOperandsOffsetMask))
        return NULL;
    uint32_t mask_at = ir_first_literal(inst);
    uint32_t offset_at = mask_at + 1 + !!(mask & SpvImageOperandsBiasMask) +
                         !!(mask & SpvImageOperandsLodMask) + (mask & SpvImageOperandsGradMask ? 2 : 0);
    if (offset_at < inst->operand_count && is_any_constant(ir_operand(inst, offset_at))) {
        IrArgument *arguments = simplifier_arguments(simplifier, inst);
        arguments[mask_at].word ^= SpvImageOperandsOffsetMask | SpvImageOperandsConstOffsetMask;
        simplifier_rewrite(simplifier, "constant-offset", (SpvOp)inst->op, inst->operand_count, arguments);
    }
    return NULL;
}

/* Modf and Frexp write through a pointer, which keeps its variable from becoming a value. */
IrInst *simplify_output_pointer(Simplifier *simplifier, IrInst *inst)
{
    enum GLSLstd450 instruction = ir_glsl_instruction(inst);
    if (instruction != GLSLstd450Modf && instruction != GLSLstd450Frexp)
        return NULL;
    IrInst *pointer = ir_operand(inst, 3);
    if (!is_variable_in(pointer_root(pointer), SpvStorageClassFunction))
        return NULL;
    IrInst *second_type = ir_pointee(pointer->type);
    IrInst *pair_type = ir_intern(simplifier->module, SpvOpTypeStruct, NULL,
                                  IR_ARGUMENTS(IR_ID(inst->type), IR_ID(second_type)));
    uint32_t paired = instruction == GLSLstd450Modf ? GLSLstd450ModfStruct : GLSLstd450FrexpStruct;
    IrInst *pair = simplifier_emit(simplifier, SpvOpExtInst, pair_type,
                                   IR_ARGUMENTS(ir_argument(inst, 0), IR_WORD(paired), ir_argument(inst, 2)));
    IrInst *second = simplifier_emit(simplifier, SpvOpCompositeExtract, second_type,
                                     IR_ARGUMENTS(IR_ID(pair), IR_WORD(1)));
    simplifier_emit(simplifier, SpvOpStore, NULL, IR_ARGUMENTS(IR_ID(pointer), IR_ID(second)));
    return by_rule(simplifier, "pointer-to-struct",
                   simplifier_emit(simplifier, SpvOpCompositeExtract, inst->type,
                                   IR_ARGUMENTS(IR_ID(pair), IR_WORD(0))));
}
