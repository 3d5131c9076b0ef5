/* restructure.c: larger edits of control flow that several passes make. */
#include "postprocess/optimizer/restructure.h"

#include "spirv_builder/dominators.h"
#include "spirv_builder/effects.h"

IrBlock *target_for_constant(const IrInst *terminator, const IrInst *selector)
{
    uint64_t bits = ir_constant_bits(selector);
    if (terminator->op == SpvOpBranchConditional)
        return ir_operand(terminator, bits ? 1 : 2)->block;
    uint32_t width = ir_scalar_width(selector->type), words = width > 32 ? 2 : 1;
    for (uint32_t i = 2; i + words < terminator->operand_count; i += words + 1) {
        uint64_t label =
            ir_word(terminator, i) | (words > 1 ? (uint64_t)ir_word(terminator, i + 1) << 32 : 0);
        if ((label ^ bits) << (64 - width) == 0)
            return ir_operand(terminator, i + words)->block;
    }
    return ir_operand(terminator, 1)->block;
}

void make_trivial_switch(IrBlock *block, IrBlock *merge)
{
    IrInst *zero = ir_constant_uint(block->function->module, 0);
    ir_rewrite(block->last, SpvOpSwitch, IR_ARGUMENTS(IR_ID(zero), ir_argument(block->last, 0)));
    ir_set_structure(block, merge, NULL);
}

IrBlock *funnel_edges(IrBlockVec sources, IrBlock *target, Arena *scratch)
{
    IrBlock *funnel = ir_block_new(target->function, target->previous);
    IrBuilder builder = ir_builder_at_end(funnel);
    builder.location = target->last->location;
    ir_branch(&builder, target);

    IrInstVec values = { 0 };
    VEC_FOR_EACH (IrBlock *, source, sources) {
        uint32_t slot = ir_predecessor_index(target, *source);
        IR_FOR_EACH_PHI (phi, target)
            VEC_PUSH(scratch, values, ir_operand(phi, slot));
        ir_redirect_edge(*source, target, funnel);
    }

    uint32_t phi_count = sources.count ? values.count / sources.count : 0;
    IrInst *phi = target->first;
    for (uint32_t at = 0; at < phi_count; at++, phi = phi->next) {
        IrInst *joined = ir_phi(funnel, phi->type);
        joined->flags |= phi->flags & IR_DECORATION_FLAGS;
        for (uint32_t i = 0; i < sources.count; i++)
            ir_set_operand(joined, i, values.items[i * phi_count + at]);
        ir_set_operand(phi, ir_predecessor_index(target, funnel), joined);
    }
    return funnel;
}

typedef struct Repair {
    IrDominators dominators;
    Map variables; /* from a value to the variable that carries it */
    IrInstVec pending;
    Arena *scratch;
} Repair;

static IrInst *variable_for(Repair *repair, IrInst *value)
{
    IrInst *variable = map_get(&repair->variables, map_key(value));
    if (variable)
        return variable;
    IrModule *module = value->block->function->module;
    variable = ir_local_variable(value->block->function, value->type);
    if (value->type->op == SpvOpTypePointer)
        ir_decorate(module, variable, IR_WHOLE, SpvDecorationAliasedPointer);
    IrBuilder builder = ir_builder_before(value->block->last);
    ir_store(&builder, variable, value);
    map_put(repair->scratch, &repair->variables, map_key(value), variable);
    return variable;
}

static bool must_be_recomputed(const IrInst *value)
{
    if (value->op == SpvOpPhi || value->op == SpvOpFunctionCall)
        return false;
    return ir_is_opaque(value->type) || (value->type->op == SpvOpTypePointer && ir_effects(value) == IR_PURE);
}

static void repair_operands(Repair *repair, IrInst *user)
{
    for (uint32_t i = 0; i < user->operand_count; i++) {
        IrInst *value = ir_operand(user, i);
        if (!value || !value->block || value->op == SpvOpLabel)
            continue;
        IrInst *place = user->op == SpvOpPhi ? user->block->predecessors.items[i]->last : user;
        if (!ir_is_reachable(&repair->dominators, place->block) ||
            ir_dominates(&repair->dominators, value->block, place->block))
            continue;
        IrBuilder builder = ir_builder_before(place);
        builder.flags = value->flags & IR_DECORATION_FLAGS;
        IrInst *copy = must_be_recomputed(value) ? ir_clone(&builder, value)
                                                 : ir_load(&builder, variable_for(repair, value));
        ir_set_operand(user, i, copy);
        VEC_PUSH(repair->scratch, repair->pending, copy);
    }
}

void repair_dominance(IrFunction *function, Arena *scratch)
{
    Repair repair = { .dominators = ir_dominators(function, scratch), .scratch = scratch };
    IR_FOR_EACH_BLOCK (block, function) {
        IR_FOR_EACH_INST (inst, block) {
            repair_operands(&repair, inst);
            while (repair.pending.count)
                repair_operands(&repair, VEC_POP(repair.pending));
        }
    }
}
