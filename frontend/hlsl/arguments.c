/* arguments.c: calling a function that has been chosen: which arguments it gets in place, and which as
 * copies. */
#include "frontend/hlsl/rules.h"

Candidate hlsl_candidate_for(Hlsl *hlsl, const Function *function)
{
    Function alone = *function;
    alone.next_overload = NULL;
    CandidateVec candidates = { ARENA_NEW(hlsl->checker.arena, Candidate), 0, 1 };
    add_function_candidates(&hlsl->checker, &candidates, &alone);
    candidates.items[0].function = (Function *)function;
    return candidates.items[0];
}

bool hlsl_can_write(Hlsl *hlsl, Expr *target)
{
    Attempt attempt = hlsl_begin_attempt(hlsl);
    require_writable(&hlsl->checker, target);
    return !hlsl_undo_if_failed(hlsl, attempt);
}

/* Atomic parameters. An atomic operation on a copy would mean nothing, so an `inout` parameter that one works
 * on is not copied, nor is any parameter that is passed on to it. */

/* A parameter of the caller, given to one of the callee, whose body may be yet to come. */
typedef struct Forwarding {
    struct Forwarding *next; /* to the same parameter */
    Variable *from;
    const Function *callee;
    uint32_t index;
} Forwarding;

static Variable *parameter_behind(const Expr *place)
{
    Variable *variable = origin_of(place).variable;
    return variable && variable->is_parameter ? variable : NULL;
}

void hlsl_note_atomic(Hlsl *hlsl, const Expr *memory)
{
    Variable *parameter = parameter_behind(memory);
    if (parameter)
        VEC_PUSH(hlsl->checker.arena, hlsl->atomic_parameters, parameter);
}

static void note_forwarding(Hlsl *hlsl, const Expr *argument, const Function *callee, uint32_t index)
{
    Variable *from = parameter_behind(argument);
    if (from) {
        Forwarding *forwarding = ARENA_NEW(hlsl->checker.arena, Forwarding);
        *forwarding = (Forwarding){ .from = from, .callee = callee, .index = index };
        VEC_PUSH(hlsl->checker.arena, hlsl->forwardings, forwarding);
    }
}

void hlsl_mark_atomic_parameters(Hlsl *hlsl)
{
    Arena *arena = hlsl->checker.arena;
    Map by_parameter = { 0 };
    VEC_FOR_EACH (Forwarding *, forwarding, hlsl->forwardings) {
        uint64_t key = map_key((*forwarding)->callee->parameters.items[(*forwarding)->index]);
        (*forwarding)->next = map_get(&by_parameter, key);
        map_put(arena, &by_parameter, key, *forwarding);
    }
    while (hlsl->atomic_parameters.count) {
        Variable *parameter = VEC_POP(hlsl->atomic_parameters);
        if (parameter->is_atomic)
            continue;
        parameter->is_atomic = true;
        LIST_FOR_EACH (const Forwarding, forwarding,
                       (const Forwarding *)map_get(&by_parameter, map_key(parameter)))
            VEC_PUSH(arena, hlsl->atomic_parameters, forwarding->from);
    }
}

/* Copies */

/* What must happen before and after a call, for arguments that it cannot take as they are. */
typedef struct Surroundings {
    ExprVec before, after;
} Surroundings;

static Expr *copy_in(Hlsl *hlsl, Expr *argument, Type *type, Surroundings *around)
{
    Expr *copy = hlsl_temporary(hlsl, type, argument->position);
    Expr *step = make_assignment(&hlsl->checker, TOKEN_ASSIGN, copy, argument, argument->position);
    VEC_PUSH(hlsl->checker.arena, around->before, step);
    return copy;
}

/* A method works on the object itself. It gets a copy of one that can never change. */
static Expr *pass_object(Hlsl *hlsl, const HlslFunction *method, Expr *object, Surroundings *around)
{
    object = hlsl_as_base(hlsl, object, method->self->type);
    Origin origin = origin_of(object);
    bool may_write = method->self->is_written || !method->is_checked;
    bool is_variable = origin.storage == SpvStorageClassFunction || origin.storage == SpvStorageClassPrivate;
    bool is_in_place = (is_variable && !may_write) || hlsl_can_write(hlsl, object);
    return is_in_place ? object : copy_in(hlsl, object, object->type, around);
}

static Expr *pass_output(Hlsl *hlsl, Type *type, Expr *argument, Surroundings *around)
{
    if (type->kind == TYPE_STRUCT)
        argument = hlsl_as_base(hlsl, argument, type);
    /* A global resource cannot be changed, but its copy may be. */
    if (type->contents & TYPE_HOLDS_OPAQUE && !hlsl_can_write(hlsl, argument))
        return copy_in(hlsl, argument, type, around);
    Expr *copy = hlsl_temporary(hlsl, type, argument->position);
    Expr *step = hlsl_assign_mesh_output(hlsl, argument, copy, argument->position);
    if (step)
        VEC_PUSH(hlsl->checker.arena, around->after, step);
    return step ? copy : argument;
}

/* Other than `this` and opaque objects, only a `groupshared` parameter is a reference. */
static void vet_reference(Hlsl *hlsl, const Variable *parameter, const Expr *argument)
{
    Origin origin = origin_of(argument);
    bool is_shared = origin.storage == SpvStorageClassWorkgroup ||
                     origin.qualifiers & QUALIFIER_BIT(QUALIFIER_BY_REFERENCE);
    bool is_swizzle = argument->kind == EXPR_SWIZZLE && argument->swizzle.count > 1;
    if (!(parameter->type->contents & TYPE_HOLDS_OPAQUE) && (!is_shared || is_swizzle))
        diag_error(hlsl->checker.diags, argument->position, "this argument must be a groupshared variable");
}

static Expr *surround(Hlsl *hlsl, Expr *call, Surroundings *around)
{
    Checker *checker = &hlsl->checker;
    if (around->after.count) {
        call = make_shared(checker, call);
        VEC_PUSH(checker->arena, around->after, call);
        call = make_let(checker, call, hlsl_sequence(hlsl, around->after, call->position));
    }
    if (around->before.count) {
        VEC_PUSH(checker->arena, around->before, call);
        call = hlsl_sequence(hlsl, around->before, call->position);
    }
    return call;
}

Expr *hlsl_call_function(Hlsl *hlsl, Function *function, ExprVec arguments, SourcePosition position)
{
    HlslFunction *callee = hlsl_function(function);
    if (!callee->instantiated_at)
        callee->instantiated_at = position;
    hlsl_require_body(hlsl, callee);
    if (function->intrinsic)
        hlsl_add_needs(hlsl, callee->needs.items, callee->needs.count);

    Surroundings around = { 0 };
    for (uint32_t i = 0; i < arguments.count; i++) {
        const Variable *parameter = function->parameters.items[i];
        if (parameter == callee->self)
            arguments.items[i] = pass_object(hlsl, callee, arguments.items[i], &around);
        else if (has_qualifier(&parameter->qualifiers, QUALIFIER_OUT))
            arguments.items[i] = pass_output(hlsl, parameter->type, arguments.items[i], &around);
        else if (has_qualifier(&parameter->qualifiers, QUALIFIER_BY_REFERENCE) && !function->intrinsic)
            vet_reference(hlsl, parameter, arguments.items[i]);
        else
            continue;
        note_forwarding(hlsl, arguments.items[i], function, i);
    }
    /* The core takes any reference for a write, but `pass_object` has noted whether this one is. */
    Variable *object = callee->self ? origin_of(arguments.items[0]).variable : NULL;
    bool is_written = object && object->is_written;
    Candidate candidate = hlsl_candidate_for(hlsl, function);
    Expr *call = make_call(&hlsl->checker, &candidate, position, arguments);
    if (object && has_qualifier(&object->qualifiers, QUALIFIER_BY_REFERENCE))
        object->is_written = is_written;
    return surround(hlsl, call, &around);
}
