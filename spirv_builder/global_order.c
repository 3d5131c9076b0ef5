/* global_order.c: a depth-first search from what a module uses, with a stack of its own. */
#include "spirv_builder/global_order.h"

#include "spirv_builder/binary.h"
#include "spirv_builder/types.h"

bool ir_decoration_holds(const IrDecoration *decoration)
{
    for (uint32_t i = 0; i < decoration->argument_count; i++) {
        if (decoration->arguments[i].value && ir_is_removed(decoration->arguments[i].value))
            return false;
    }
    return true;
}

static bool is_new(const GlobalOrder *order, const IrInst *inst)
{
    return inst && !inst->block && inst->op != SpvOpFunction &&
           (inst->index >= order->seen.count || !order->seen.items[inst->index]);
}

static void begin_visit(GlobalOrder *order, IrInst *global)
{
    while (order->seen.count <= global->index)
        VEC_PUSH(order->arena, order->seen, false);
    order->seen.items[global->index] = true;
    GlobalVisit visit = { .global = global, .decoration = ir_first_decoration(global) };
    visit.is_in_type = !global->type || (order->stack.count && VEC_LAST(order->stack).is_in_type);
    VEC_PUSH(order->arena, order->stack, visit);
}

/* The next of the type, the operands and the ids in decorations that is not in the order yet. */
static IrInst *next_dependency(const GlobalOrder *order, GlobalVisit *visit)
{
    const IrInst *global = visit->global;
    while (visit->step <= global->operand_count) {
        uint32_t step = visit->step++;
        IrInst *dependency = step ? ir_operand(global, step - 1) : global->type;
        if (is_new(order, dependency))
            return dependency;
    }
    for (; visit->decoration;
         visit->decoration = ir_next_decoration(global, visit->decoration), visit->argument = 0) {
        while (visit->argument < visit->decoration->argument_count) {
            IrInst *dependency = visit->decoration->arguments[visit->argument++].value;
            if (is_new(order, dependency) && !ir_is_removed(dependency))
                return dependency;
        }
    }
    return NULL;
}

/* Every cycle of types has such a pointer in it. */
static bool may_be_declared_forward(const IrInst *type, const IrInst *user)
{
    return type->op == SpvOpTypePointer && !(type->flags & IR_INTERNED) &&
           ir_storage_class(type) == SpvStorageClassPhysicalStorageBuffer &&
           ir_pointee(type)->op == SpvOpTypeStruct && !user->type && user->op != SpvOpTypeFunction;
}

static void add_new(GlobalOrder *order, IrInst *global)
{
    begin_visit(order, global);
    while (order->stack.count || order->postponed.count) {
        GlobalVisit *visit = order->stack.count ? &VEC_LAST(order->stack) : NULL;
        /* A type is completed before a value that has it, but not while it waits for its own length. */
        if (order->postponed.count && (!visit || !visit->is_in_type)) {
            IrInst *pointer = VEC_POP(order->postponed);
            if (is_new(order, pointer))
                begin_visit(order, pointer);
            continue;
        }
        IrInst *dependency = next_dependency(order, visit);
        if (!dependency)
            VEC_PUSH(order->arena, order->list, VEC_POP(order->stack).global);
        else if (may_be_declared_forward(dependency, visit->global))
            VEC_PUSH(order->arena, order->postponed, dependency);
        else
            begin_visit(order, dependency);
    }
}

void global_order_add(GlobalOrder *order, IrInst *global)
{
    if (is_new(order, global))
        add_new(order, global);
}

static void add_arguments(GlobalOrder *order, uint32_t count, const IrArgument *arguments)
{
    for (uint32_t i = 0; i < count; i++)
        global_order_add(order, arguments[i].value);
}

void global_order_add_dependencies(GlobalOrder *order, IrInst *inst)
{
    global_order_add(order, inst->type);
    for (uint32_t i = 0; i < inst->operand_count; i++)
        global_order_add(order, ir_operand(inst, i));
    IR_FOR_EACH_DECORATION (decoration, inst) {
        if (ir_decoration_holds(decoration))
            add_arguments(order, decoration->argument_count, decoration->arguments);
    }
}

void global_order_add_listed(GlobalOrder *order, IrModule *module)
{
    VEC_RESERVE(order->arena, order->seen, module->global_count);
    IR_FOR_EACH_GLOBAL (global, module)
        global_order_add(order, global);
    VEC_FOR_EACH (IrEntryPoint *, entry, module->entry_points) {
        VEC_FOR_EACH (IrExecutionMode, mode, (*entry)->modes)
            add_arguments(order, mode->argument_count, mode->arguments);
    }
}

IrInstVec ir_needed_globals(IrModule *module, Arena *arena)
{
    GlobalOrder order = { .arena = arena };
    global_order_add_listed(&order, module);
    IR_FOR_EACH_FUNCTION (function, module) {
        global_order_add_dependencies(&order, &function->inst);
        VEC_FOR_EACH (IrInst *, parameter, function->parameters)
            global_order_add_dependencies(&order, *parameter);
        IR_FOR_EACH_BLOCK (block, function) {
            IR_FOR_EACH_INST (inst, block)
                global_order_add_dependencies(&order, inst);
        }
    }
    return order.list;
}
