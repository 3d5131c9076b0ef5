/* builder.c: making functions, blocks and instructions. */
#include "spirv_builder/builder.h"

#include "spirv_builder/debug/records.h"
#include "spirv_builder/links.h"

#include <assert.h>

IrBuilder ir_builder_before(IrInst *inst)
{
    return (IrBuilder){ ir_module_of(inst), inst->block, inst, inst->location };
}

IrBuilder ir_builder_replacing(IrInst *inst)
{
    IrBuilder builder = ir_builder_before(inst);
    builder.flags = inst->flags & IR_DECORATION_FLAGS;
    if (inst->op == SpvOpPhi || inst->op == SpvOpVariable) {
        builder.before = ir_first_ordinary(inst->block);
        builder.location = builder.before ? builder.before->location : 0;
    }
    return builder;
}

IrBuilder ir_builder_at_end(IrBlock *block)
{
    return (IrBuilder){ block->function->module, block, NULL, block->last ? block->last->location : 0 };
}

IrFunction *ir_function_new(IrModule *module, IrInst *function_type, SpvFunctionControlMask control)
{
    IrFunction *function = ARENA_NEW(module->arena, IrFunction);
    function->inst = (IrInst){ .op = SpvOpFunction,
                               .index = module->global_count++,
                               .type = ir_operand(function_type, 0),
                               .operands = ARENA_ARRAY(module->arena, IrOperand, 2) };
    link_operands(&function->inst, IR_ARGUMENTS(IR_WORD(control), IR_ID(function_type)));
    function->module = module;
    function->previous = module->last_function;
    *(module->last_function ? &module->last_function->next : &module->first_function) = function;
    module->last_function = function;

    IrBlock *entry = ir_block_new(function, NULL);
    for (uint32_t i = 1; i < function_type->operand_count; i++) {
        IrInst *parameter =
            allocate_inst(module->arena, SpvOpFunctionParameter, ir_operand(function_type, i), 0);
        parameter->block = entry;
        give_index(function, parameter);
        VEC_PUSH(module->arena, function->parameters, parameter);
    }
    return function;
}

IrBlock *ir_block_new(IrFunction *function, IrBlock *after)
{
    /* Few blocks have more predecessors than this, and each phi is made with room for as many. */
    enum { USUAL_PREDECESSORS = 2 };
    Arena *arena = function->module->flow_arena;
    IrBlock *block = ARENA_NEW(arena, IrBlock);
    block->label = (IrInst){ .op = SpvOpLabel, .block = block };
    block->function = function;
    give_index(function, &block->label);
    give_block_index(block);
    block->predecessors =
        (IrBlockVec){ ARENA_ARRAY(arena, IrBlock *, USUAL_PREDECESSORS), 0, USUAL_PREDECESSORS };
    link_block(block, after);
    return block;
}

bool ir_is_terminator(SpvOp op)
{
    return (op >= SpvOpBranch && op <= SpvOpUnreachable) || op == SpvOpTerminateInvocation ||
           op == SpvOpIgnoreIntersectionKHR || op == SpvOpTerminateRayKHR || op == SpvOpEmitMeshTasksEXT ||
           op == SpvOpAbortKHR;
}

static uint16_t allowed_flags(SpvOp op, const IrInst *type)
{
    if (!type || type->op == SpvOpTypeVoid)
        return 0;
    bool is_arithmetic = (op >= SpvOpSNegate && op <= SpvOpSMulExtended) || op == SpvOpExtInst;
    return is_arithmetic ? IR_DECORATION_FLAGS : IR_RELAXED_PRECISION | IR_NON_UNIFORM;
}

/* What was true before some source text is true before all the code for it. The records of phis stay behind,
 * since the new instruction may be about to replace one. */
static void pass_records(IrInst *inst, IrInst *next)
{
    IrBlock *block = inst->block;
    bool follows_phi = inst->previous && inst->previous->op == SpvOpPhi;
    if (inst->location == next->location && inst != block->last_leading && !follows_phi)
        records_put(block, inst, records_take(block, next));
}

/* Puts an instruction at the cursor; its operands are yet to be linked. */
static IrInst *begin_inst(IrBuilder *builder, SpvOp op, IrInst *type, uint32_t count,
                          const IrInst *first_operand)
{
    IrBlock *block = builder->block;
    assert(builder->before ? builder->before->block == block && !ir_is_removed(builder->before)
                           : !ir_is_terminated(block));
    assert(op != SpvOpPhi || count == block->predecessors.count);
    IrInst *inst = allocate_inst(arena_for(builder->module, op, first_operand), op, type,
                                 op == SpvOpPhi ? block->predecessors.capacity : count);
    inst->operand_count = count;
    give_index(block->function, inst);
    inst->location = builder->location;
    if (builder->flags)
        inst->flags = builder->flags & allowed_flags(op, type);
    link_inst(inst, block, builder->before);
    if (builder->before && records_before(builder->before))
        pass_records(inst, builder->before);
    return inst;
}

static IrInst *finish_inst(IrInst *inst)
{
    if (!inst->type && ir_is_terminator((SpvOp)inst->op))
        link_edges(inst->block);
    return inst;
}

IrInst *ir_emit(IrBuilder *builder, SpvOp op, IrInst *type, uint32_t count, const IrArgument *arguments)
{
    IrInst *inst = begin_inst(builder, op, type, count, count ? arguments[0].value : NULL);
    link_operands(inst, count, arguments);
    return finish_inst(inst);
}

IrInst *ir_emit_values(IrBuilder *builder, SpvOp op, IrInst *type, uint32_t count, IrInst *const *values)
{
    IrInst *inst = begin_inst(builder, op, type, count, count ? values[0] : NULL);
    for (uint32_t i = 0; i < count; i++)
        link_operand(inst, &inst->operands[i], IR_ID(values[i]));
    return finish_inst(inst);
}

IrInst *ir_clone(IrBuilder *builder, const IrInst *inst)
{
    IrInst *copy = begin_inst(builder, (SpvOp)inst->op, inst->type, inst->operand_count,
                              inst->operand_count ? ir_operand(inst, 0) : NULL);
    for (uint32_t i = 0; i < inst->operand_count; i++)
        link_operand(copy, &copy->operands[i], ir_argument(inst, i));
    copy_annotations(builder->module, copy, inst);
    return finish_inst(copy);
}

IrInst *ir_unary(IrBuilder *builder, SpvOp op, IrInst *type, IrInst *operand)
{
    return ir_emit_values(builder, op, type, IR_VALUES(operand));
}

IrInst *ir_binary(IrBuilder *builder, SpvOp op, IrInst *type, IrInst *left, IrInst *right)
{
    return ir_emit_values(builder, op, type, IR_VALUES(left, right));
}

IrInst *ir_extract(IrBuilder *builder, IrInst *composite, uint32_t index)
{
    return ir_emit(builder, SpvOpCompositeExtract, ir_element_type(composite->type, index),
                   IR_ARGUMENTS(IR_ID(composite), IR_WORD(index)));
}

IrInst *ir_load(IrBuilder *builder, IrInst *pointer)
{
    return ir_unary(builder, SpvOpLoad, ir_pointee(pointer->type), pointer);
}

IrInst *ir_store(IrBuilder *builder, IrInst *pointer, IrInst *value)
{
    return ir_binary(builder, SpvOpStore, NULL, pointer, value);
}

IrInst *ir_access_chain(IrBuilder *builder, IrInst *base, uint32_t count, IrInst *const *indexes)
{
    IrInst *part = ir_pointee(base->type);
    for (uint32_t i = 0; i < count; i++)
        part = ir_indexed_type(part, indexes[i]);

    IrInst *type = ir_type_pointer(builder->module, ir_storage_class(base->type), part);
    IrInst *chain = begin_inst(builder, SpvOpAccessChain, type, count + 1, base);
    link_operand(chain, &chain->operands[0], IR_ID(base));
    for (uint32_t i = 0; i < count; i++)
        link_operand(chain, &chain->operands[i + 1], IR_ID(indexes[i]));
    return chain;
}

static IrBuilder builder_at_top(IrBlock *block)
{
    return (IrBuilder){ block->function->module, block, ir_first_ordinary(block) };
}

IrInst *ir_local_variable(IrFunction *function, IrInst *type)
{
    IrBuilder builder = builder_at_top(function->first);
    return ir_emit(&builder, SpvOpVariable, ir_type_pointer(function->module, SpvStorageClassFunction, type),
                   IR_ARGUMENTS(IR_WORD(SpvStorageClassFunction)));
}

IrInst *ir_phi(IrBlock *block, IrInst *type)
{
    IrBuilder builder = builder_at_top(block);
    IrInst *phi = begin_inst(&builder, SpvOpPhi, type, block->predecessors.count, NULL);
    IrInst *undef = ir_undef(builder.module, type);
    for (uint32_t i = 0; i < phi->operand_count; i++)
        link_operand(phi, &phi->operands[i], IR_ID(undef));
    return phi;
}

IrInst *ir_branch(IrBuilder *builder, IrBlock *target)
{
    return ir_unary(builder, SpvOpBranch, NULL, &target->label);
}

IrInst *ir_branch_if(IrBuilder *builder, IrInst *condition, IrBlock *if_true, IrBlock *if_false)
{
    return ir_emit_values(builder, SpvOpBranchConditional, NULL,
                          IR_VALUES(condition, &if_true->label, &if_false->label));
}
