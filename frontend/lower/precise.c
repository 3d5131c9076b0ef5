/* precise.c: `precise` forbids contraction in all arithmetic that a value depends on: through variables,
 * into the functions that it calls, and out to the arguments of its callers.
 *
 * The walk goes backwards over the IR. It does not tell the parts of a variable apart, nor the calls of
 * a function, so it may mark more than it must, which is always allowed. */
#include "frontend/lower/lower.h"
#include "spirv_builder/grammar.h"

typedef struct Walk {
    Arena *arena;
    IrInstVec pending;
    Map seen;
} Walk;

static void reach(Walk *walk, IrInst *inst)
{
    bool can_depend = inst->block || inst->op == SpvOpVariable || inst->op == SpvOpFunction;
    if (can_depend && !map_get(&walk->seen, map_key(inst))) {
        map_put(walk->arena, &walk->seen, map_key(inst), inst);
        VEC_PUSH(walk->arena, walk->pending, inst);
    }
}

static void reach_writers(Walk *walk, const IrInst *pointer)
{
    IR_FOR_EACH_USE (use, pointer) {
        IrInst *user = use->user;
        if (user->op == SpvOpStore)
            reach(walk, ir_operand(user, 1));
        else if (user->op == SpvOpAccessChain || user->op == SpvOpExtInst)
            reach(walk, user);
        else if (user->op == SpvOpFunctionCall)
            reach(walk, ir_as_function(ir_operand(user, 0))->parameters.items[ir_use_index(use) - 1]);
    }
}

static void reach_arguments(Walk *walk, const IrInst *parameter)
{
    IrFunction *function = parameter->block->function;
    uint32_t index = 0;
    while (function->parameters.items[index] != parameter)
        index++;
    IR_FOR_EACH_USE (use, &function->inst) {
        if (use->user->op == SpvOpFunctionCall)
            reach(walk, ir_operand(use->user, 1 + index));
    }
}

static void reach_results(Walk *walk, const IrFunction *function)
{
    IR_FOR_EACH_BLOCK (block, function) {
        if (block->last->op == SpvOpReturnValue)
            reach(walk, ir_operand(block->last, 0));
    }
}

static bool is_float_arithmetic(IrInst *inst)
{
    bool is_arithmetic = grammar_instruction(inst->op)->instruction_class == GRAMMAR_CLASS_ARITHMETIC ||
                         ir_glsl_instruction(inst) != GLSLstd450Bad;
    return is_arithmetic && ir_scalar_type(inst->type)->op == SpvOpTypeFloat;
}

static void visit(Walk *walk, IrInst *inst)
{
    if (inst->op == SpvOpFunction) {
        reach_results(walk, ir_as_function(inst));
        return;
    }
    if (inst->op == SpvOpFunctionCall) {
        reach(walk, ir_operand(inst, 0));
        return;
    }
    if (inst->op == SpvOpFunctionParameter)
        reach_arguments(walk, inst);
    if (inst->type && inst->type->op == SpvOpTypePointer)
        reach_writers(walk, inst);
    else if (inst->type && is_float_arithmetic(inst))
        inst->flags |= IR_NO_CONTRACTION;
    IR_FOR_EACH_OPERAND (operand, inst)
        reach(walk, operand);
}

void propagate_precise(Lowering *lowering)
{
    Walk walk = { .arena = lowering->arena };
    VEC_FOR_EACH (IrInst *, value, lowering->precise_values)
        reach(&walk, *value);
    while (walk.pending.count)
        visit(&walk, VEC_POP(walk.pending));
}
