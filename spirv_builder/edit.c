/* edit.c: changing, moving and removing instructions. */
#include "spirv_builder/edit.h"

#include "spirv_builder/debug/records.h"
#include "spirv_builder/flow.h"
#include "spirv_builder/links.h"

#include <assert.h>

void ir_set_operand(IrInst *inst, uint32_t index, IrInst *value)
{
    assert(index < inst->operand_count);
    unlink_operand(&inst->operands[index]);
    link_operand(inst, &inst->operands[index], IR_ID(value));
}

void ir_rewrite(IrInst *inst, SpvOp op, uint32_t count, const IrArgument *arguments)
{
    assert(inst->op != SpvOpPhi && op != SpvOpPhi);
    unlink_operands(inst);
    if (count > inst->operand_count)
        inst->operands = ARENA_ARRAY(ir_module_of(inst)->arena, IrOperand, count);
    inst->op = (uint16_t)op;
    link_operands(inst, count, arguments);
    IR_FOR_EACH_USE (use, inst)
        use->user->flags &= ~IR_SETTLED;
}

void ir_replace_uses(IrInst *old, IrInst *replacement)
{
    assert(old != replacement);
    while (old->uses) {
        IrOperand *use = old->uses;
        unlink_operand(use);
        link_operand(use->user, use, IR_ID(replacement));
    }
    if (old->op == SpvOpLoad && records_of(ir_operand(old, 0)))
        records_replace_load(old, replacement);
    if (old->op == SpvOpVariable && records_of(old) && records_of(replacement))
        records_share_storage(old, replacement);
    records_rebind(old, replacement);
}

void ir_replace(IrInst *old, IrInst *replacement)
{
    ir_replace_uses(old, replacement);
    ir_remove(old);
}

void ir_remove(IrInst *inst)
{
    assert(!ir_is_removed(inst) && !ir_is_terminator((SpvOp)inst->op));
    if ((inst->op == SpvOpStore || inst->op == SpvOpCopyMemory) && ir_module_of(inst)->debug)
        records_retire_store(inst);
    discard_inst(inst);
    if (records_of(inst) && inst->op == SpvOpVariable)
        records_remove_variable(inst);
    else if (records_of(inst))
        records_rebind(inst, inst);
}

void ir_remove_global(IrModule *module, IrInst *global)
{
    if (global->flags & IR_LISTED) {
        *(global->previous ? &global->previous->next : &module->first_global) = global->next;
        *(global->next ? &global->next->previous : &module->last_global) = global->previous;
    }
    unlink_operands(global);
    global->flags = (global->flags & ~IR_LISTED) | IR_REMOVED;
}

void ir_remove_function(IrFunction *function)
{
    IrModule *module = function->module;
    IR_FOR_EACH_BLOCK (block, function)
        ir_remove_block(block);
    *(function->previous ? &function->previous->next : &module->first_function) = function->next;
    *(function->next ? &function->next->previous : &module->last_function) = function->previous;
    ir_remove_global(module, &function->inst);
}

void ir_move_before(IrInst *inst, IrInst *before)
{
    assert(inst != before);
    if (inst->block != before->block)
        inst->location = before->location;
    records_put(inst->block, inst->next, records_take(inst->block, inst));
    unlink_inst(inst);
    link_inst(inst, before->block, before);
}

void ir_spread_sampled_image(IrInst *value)
{
    if (value->op != SpvOpSampledImage)
        return;
    IR_FOR_EACH_USE (use, value) {
        IrBuilder builder = ir_builder_before(use->user);
        if (use->user->block != value->block)
            ir_set_operand(use->user, ir_use_index(use), ir_clone(&builder, value));
    }
}

void ir_abandon_components(IrInst *vector, uint32_t kept_mask)
{
    records_lose_components(vector, kept_mask);
}

void ir_renumber_values(IrFunction *function)
{
    function->value_count = 0;
    VEC_FOR_EACH (IrInst *, parameter, function->parameters)
        give_index(function, *parameter);
    IR_FOR_EACH_BLOCK (block, function) {
        give_index(function, &block->label);
        IR_FOR_EACH_INST (inst, block)
            give_index(function, inst);
    }
    function->removed_count = 0;
}

void ir_renumber(IrFunction *function)
{
    function->block_count = 0;
    IR_FOR_EACH_BLOCK (block, function)
        give_block_index(block);
    if (function->removed_count > function->value_count / 2)
        ir_renumber_values(function);
}

IrInst *ir_phi_for_variable(IrBlock *block, IrInst *variable)
{
    IrInst *phi = ir_phi(block, ir_pointee(variable->type));
    phi->flags |= variable->flags & IR_RELAXED_PRECISION;
    if (records_of(variable))
        records_add_phi(phi, variable);
    return phi;
}

static IrInst *initializer_of(const IrInst *variable)
{
    return variable->operand_count > 1 ? ir_operand(variable, 1) : NULL;
}

static IrInst *initialized_variable(IrFunction *function, IrInst *type, IrInst *initializer)
{
    IrInst *variable = ir_local_variable(function, type);
    if (initializer && initializer->op != SpvOpUndef)
        ir_rewrite(variable, SpvOpVariable,
                   IR_ARGUMENTS(IR_WORD(SpvStorageClassFunction), IR_ID(initializer)));
    return variable;
}

static bool is_inherited_by_parts(SpvDecoration kind)
{
    return kind == SpvDecorationInvariant || kind == SpvDecorationRestrict ||
           kind == SpvDecorationRelaxedPrecision;
}

IrInst *ir_split_off_variable(IrInst *variable, uint32_t element)
{
    IrModule *module = ir_module_of(variable);
    IrInst *whole_type = ir_pointee(variable->type), *type = ir_element_type(whole_type, element);
    IrInst *initializer = initializer_of(variable);
    IrInst *part =
        initialized_variable(variable->block->function, type,
                             initializer ? ir_constant_element(module, initializer, element) : NULL);
    part->location = variable->location;
    part->flags |= variable->flags & IR_DECORATION_FLAGS;
    IR_FOR_EACH_DECORATION (decoration, variable) {
        if (is_inherited_by_parts(decoration->kind))
            ir_copy_decoration(module, part, decoration);
    }
    if (ir_find_decoration(whole_type, (int32_t)element, SpvDecorationRelaxedPrecision))
        part->flags |= IR_RELAXED_PRECISION;
    if (ir_is_physical_pointer(type)) {
        bool is_restrict = ir_find_decoration(variable, IR_WHOLE, SpvDecorationRestrictPointer);
        ir_decorate(module, part, IR_WHOLE,
                    is_restrict ? SpvDecorationRestrictPointer : SpvDecorationAliasedPointer);
    }
    records_split_variable(variable, element, part);
    return part;
}

IrInst *ir_localize_variable(IrFunction *function, IrInst *global)
{
    IrInst *variable = initialized_variable(function, ir_pointee(global->type), initializer_of(global));
    copy_annotations(function->module, variable, global);
    records_localize_variable(global, variable);
    return variable;
}

IrInst *ir_stand_in_variable(IrFunction *function, IrInst *output, int32_t member)
{
    IrInst *type = ir_pointee(output->type);
    IrInst *variable =
        ir_local_variable(function, member == IR_WHOLE ? type : ir_element_type(type, (uint32_t)member));
    if (member == IR_WHOLE)
        records_localize_variable(output, variable);
    else
        records_localize_member(output, (uint32_t)member, variable);
    return variable;
}
