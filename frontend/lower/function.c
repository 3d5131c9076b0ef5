/* function.c: calls, functions and the whole unit. Only functions that the entry point reaches get code. */
#include "frontend/lower/debug.h"

static bool is_by_reference(const Variable *parameter)
{
    return has_qualifier(&parameter->qualifiers, QUALIFIER_BY_REFERENCE);
}

static bool is_passed_as_pointer(const Variable *parameter)
{
    return is_by_reference(parameter) || has_qualifier(&parameter->qualifiers, QUALIFIER_OUT);
}

/* The type of a pointer tells its layout, but not how it must be accessed. */
static bool accesses_alike(const Instance *instance, const Place *const *referents)
{
    for (uint32_t i = 0; i < instance->function->parameters.count; i++) {
        Place a = instance->referents[i] ? *instance->referents[i] : (Place){ 0 };
        Place b = referents[i] ? *referents[i] : (Place){ 0 };
        if (a.alignment != b.alignment || (a.qualifiers ^ b.qualifiers) & COHERENCE_QUALIFIERS)
            return false;
    }
    return true;
}

/* Its body is lowered later, so that a chain of calls takes no stack. */
static IrFunction *instance_for(Lowering *lowering, Function *function, IrInst *const *parameter_types,
                                const Place **referents)
{
    IrInst *type = ir_type_function(lowering->module, lower_type(function->result),
                                    function->parameters.count, parameter_types);
    LIST_FOR_EACH (Instance, instance, function->instances) {
        if (ir_operand(&instance->ir->inst, 1) == type && accesses_alike(instance, referents))
            return instance->ir;
    }
    Instance *instance = ARENA_NEW(lowering->arena, Instance);
    *instance = (Instance){ function->instances, function,
                            ir_function_new(lowering->module, type, function->control), referents };
    function->instances = instance;
    VEC_PUSH(lowering->arena, lowering->instances, instance);
    if (function->name && lowering->unit->options->keeps_names)
        ir_set_name(lowering->module, &instance->ir->inst, function->name->text);
    if (is_relaxed(function->result, function->qualifiers.precision))
        instance->ir->inst.flags |= IR_RELAXED_PRECISION;
    return instance->ir;
}

IrFunction *lower_function_reference(Lowering *lowering, Function *function)
{
    IrInst **types = ARENA_ARRAY(lowering->arena, IrInst *, function->parameters.count);
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        const Variable *parameter = function->parameters.items[i];
        types[i] = lower_type(parameter->type);
        if (is_passed_as_pointer(parameter))
            types[i] = ir_type_pointer(lowering->module, SpvStorageClassFunction, types[i]);
    }
    return instance_for(lowering, function, types,
                        ARENA_ARRAY(lowering->arena, const Place *, function->parameters.count));
}

static const Variable *root_variable(const Expr *expr)
{
    while (expr_selects_part(expr))
        expr = expr->operands[0];
    return expr->kind == EXPR_VARIABLE ? expr->variable : NULL;
}

/* An out parameter is a copy that is written back. A local that the callee can reach in no other way,
 * and that no other argument touches, can be that copy itself. */
static bool can_pass_directly(const Expr *call, uint32_t index)
{
    const Expr *argument = call->operands[index];
    Variable *const *parameters = call->function->parameters.items;
    if (argument->kind != EXPR_VARIABLE || argument->variable->storage != SpvStorageClassFunction ||
        is_by_reference(argument->variable) ||
        has_qualifier(&argument->variable->qualifiers, QUALIFIER_PRECISE) ||
        !type_equal(argument->type, parameters[index]->type))
        return false;
    for (uint32_t i = 0; i < call->count; i++) {
        bool is_alias =
            is_passed_as_pointer(parameters[i]) && root_variable(call->operands[i]) == argument->variable;
        if (i != index && (is_alias || call->operands[i]->flags & EXPR_HAS_EFFECTS))
            return false;
    }
    return true;
}

static bool can_be_atomic(const Place *place, const Type *type)
{
    SpvStorageClass storage = ir_storage_class(place->base->type);
    return (is_shared_memory(storage) || storage == SpvStorageClassTaskPayloadWorkgroupEXT) &&
           !place->swizzle.count && type_equal(place->type, type);
}

/* Sets `*referent` where the callee works on shared memory itself, and `*copied_back` where the argument must
 * be written after the call. */
static IrInst *lower_argument(Lowering *lowering, const Expr *call, uint32_t index, const Place **referent,
                              Place **copied_back)
{
    const Expr *argument = call->operands[index];
    const Variable *parameter = call->function->parameters.items[index];
    if (!is_passed_as_pointer(parameter))
        return lower_value(lowering, argument);
    Place place = lower_place(lowering, argument);
    if (is_by_reference(parameter) || can_pass_directly(call, index) ||
        (parameter->is_atomic && can_be_atomic(&place, parameter->type))) {
        IrInst *pointer = place_pointer(lowering, &place);
        if (is_shared_memory(ir_storage_class(pointer->type)))
            *referent = arena_copy(lowering->arena, &place, sizeof place);
        return pointer;
    }

    IrInst *copy = ir_local_variable(lowering->instance->ir, lower_type(parameter->type));
    if (has_qualifier(&parameter->qualifiers, QUALIFIER_IN))
        ir_store(&lowering->builder, copy,
                 emit_conversion(lowering, place_load(lowering, &place), argument->type, parameter->type));
    *copied_back = arena_copy(lowering->arena, &place, sizeof place);
    return copy;
}

IrInst *lower_call(Lowering *lowering, const Expr *call)
{
    Function *function = call->function;
    IrInst **operands = ARENA_ARRAY(lowering->arena, IrInst *, 1 + call->count);
    IrInst **types = ARENA_ARRAY(lowering->arena, IrInst *, call->count);
    const Place **referents = ARENA_ARRAY(lowering->arena, const Place *, call->count);
    Place **copied_back = ARENA_ARRAY(lowering->arena, Place *, call->count);
    for (uint32_t i = 0; i < call->count; i++) {
        operands[1 + i] = lower_argument(lowering, call, i, &referents[i], &copied_back[i]);
        types[i] = operands[1 + i]->type;
    }
    operands[0] = &instance_for(lowering, function, types, referents)->inst;
    IrInst *result =
        emit_values(lowering, SpvOpFunctionCall, lower_type(function->result), 1 + call->count, operands);
    for (uint32_t i = 0; i < call->count; i++) {
        if (copied_back[i]) {
            IrInst *value = ir_load(&lowering->builder, operands[1 + i]);
            place_store(lowering, copied_back[i],
                        emit_conversion(lowering, value, function->parameters.items[i]->type,
                                        call->operands[i]->type));
        }
    }
    return function->result->kind == TYPE_VOID ? NULL : result;
}

static void bind_parameter(Lowering *lowering, Variable *parameter, IrInst *argument)
{
    /* An array needs an address to be indexed, and should get it once. */
    bool needs_storage = parameter->is_written || parameter->type->contents & TYPE_HOLDS_ARRAY;
    if (needs_storage && !is_passed_as_pointer(parameter)) {
        ir_store(&lowering->builder, lower_variable(lowering, parameter), argument);
        return;
    }
    parameter->ir = argument;
    parameter->ir_is_value = !is_passed_as_pointer(parameter);
    describe_value(lowering, argument, parameter);
    VEC_PUSH(lowering->arena, lowering->locals, parameter);
}

static void return_at_end(Lowering *lowering, const Function *function)
{
    if (function->result->kind == TYPE_VOID)
        emit(lowering, SpvOpReturn, NULL, 0, NULL);
    else
        emit_unary(lowering, SpvOpReturnValue, NULL,
                   ir_undef(lowering->module, lower_type(function->result)));
}

static void lower_instance(Lowering *lowering, Instance *instance)
{
    Function *function = instance->function;
    lowering->instance = instance;
    start_block(lowering, instance->ir->first);
    if (lowering->debug)
        debug_begin_function(lowering);
    lower_position(lowering, function->position);
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        function->parameters.items[i]->referent = instance->referents[i];
        bind_parameter(lowering, function->parameters.items[i], instance->ir->parameters.items[i]);
        if (lowering->debug)
            debug_describe_local(lowering, function->parameters.items[i], i + 1);
    }
    if (function == lowering->unit->entry)
        lower_statements(lowering, lowering->unit->first_initializer);
    lower_statements(lowering, function->body->body);

    lower_position(lowering, function->body->end);
    if (!ir_is_terminated(lowering->builder.block))
        return_at_end(lowering, function);
    if (lowering->debug)
        debug_end_function(lowering);
    while (lowering->locals.count) {
        Variable *local = VEC_POP(lowering->locals);
        local->ir = NULL;
        local->ir_is_value = false;
    }
}

void lower_unit(Unit *unit)
{
    Lowering lowering = {
        .unit = unit, .module = unit->module, .arena = unit->arena, .builder.module = unit->module
    };
    debug_begin_unit(&lowering);
    lowering.entry =
        ir_add_entry_point(lower_function_reference(&lowering, unit->entry), unit->model, unit->entry_name);
    VEC_FOR_EACH (const IrExecutionMode, mode, unit->modes)
        ir_add_execution_mode(lowering.entry, mode->mode, mode->argument_count, mode->arguments);

    VEC_FOR_EACH (Variable *, global, unit->globals) {
        if (!(*global)->constant && !(*global)->is_on_demand)
            lower_variable(&lowering, *global);
        else if ((*global)->constant && (*global)->position && lowering.debug)
            debug_describe_global(&lowering, *global);
    }
    for (uint32_t i = 0; i < lowering.instances.count; i++)
        lower_instance(&lowering, lowering.instances.items[i]);
    complete_pointers(&unit->types);
    propagate_precise(&lowering);
    if (lowering.debug)
        debug_end_unit(&lowering);
}
