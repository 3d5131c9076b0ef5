/* calls.c: telling constructors, functions, methods and intrinsics apart, and passing `this`. */
#include "frontend/hlsl/rules.h"

static Candidate candidate_for(Hlsl *hlsl, const Function *function)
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

/* What must happen before and after a call, for arguments that it cannot take as they are. */
typedef struct Surroundings {
    ExprVec shared, before, after;
} Surroundings;

/* The same place, with its indexes evaluated once. */
static Expr *pinned(Hlsl *hlsl, Expr *place, ExprVec *shared)
{
    if (!expr_selects_part(place) && place->kind != EXPR_DEREFERENCE)
        return place;
    Expr *copy = hlsl_copy_at(hlsl, place, place->position);
    copy->operands[0] = place->kind == EXPR_DEREFERENCE ? hlsl_share(hlsl, place->operands[0], shared)
                                                        : pinned(hlsl, place->operands[0], shared);
    if (place->kind == EXPR_INDEX)
        copy->operands[1] = hlsl_share(hlsl, place->operands[1], shared);
    return copy;
}

static Expr *copy_in(Hlsl *hlsl, Expr *argument, Type *type, Surroundings *around)
{
    Expr *copy = hlsl_temporary(hlsl, type, argument->position);
    Expr *step = make_assignment(&hlsl->checker, TOKEN_ASSIGN, copy, argument, argument->position);
    VEC_PUSH(hlsl->checker.arena, around->before, step);
    return copy;
}

/* A method works on the object itself, unless that is constant, or has the layout of a buffer. */
static Expr *pass_object(Hlsl *hlsl, const HlslFunction *method, Expr *object, Surroundings *around)
{
    object = hlsl_as_base(hlsl, object, method->self->type);
    SpvStorageClass storage = origin_of(object).storage;
    bool is_changed = (method->self->is_written || !method->is_checked) && hlsl_can_write(hlsl, object);
    bool is_plain = storage == SpvStorageClassFunction || storage == SpvStorageClassPrivate ||
                    storage == SpvStorageClassWorkgroup;
    if (is_plain && (is_changed || (method->is_checked && !method->self->is_written)))
        return object;
    if (!is_changed)
        return copy_in(hlsl, object, object->type, around);
    object = pinned(hlsl, object, &around->shared);
    Expr *copy = copy_in(hlsl, object, object->type, around);
    Expr *step = make_assignment(&hlsl->checker, TOKEN_ASSIGN, object, copy, object->position);
    VEC_PUSH(hlsl->checker.arena, around->after, step);
    return copy;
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
    return hlsl_with_shared(hlsl, around->shared, call);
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
    }
    /* The core takes any reference for a write, but `pass_object` has noted whether this one is. */
    Variable *object = callee->self ? origin_of(arguments.items[0]).variable : NULL;
    bool is_written = object && object->is_written;
    Candidate candidate = candidate_for(hlsl, function);
    Expr *call = make_call(&hlsl->checker, &candidate, position, arguments);
    if (object && has_qualifier(&object->qualifiers, QUALIFIER_BY_REFERENCE))
        object->is_written = is_written;
    return surround(hlsl, call, &around);
}

/* In choosing an overload, an object only has to convert to the base that has the method. */
static Candidate as_chosen_among(Hlsl *hlsl, Function *function)
{
    Candidate candidate = candidate_for(hlsl, function);
    Parameter *parameters = (Parameter *)candidate.parameters;
    for (uint32_t i = 0; i < candidate.count; i++) {
        if (parameters[i].type->kind == TYPE_STRUCT)
            parameters[i].qualifiers &=
                ~(QUALIFIER_BIT(QUALIFIER_OUT) | QUALIFIER_BIT(QUALIFIER_BY_REFERENCE));
    }
    return candidate;
}

static Expr *call_overload(Hlsl *hlsl, const Symbol *symbol, const CallRequest *call)
{
    Checker *checker = &hlsl->checker;
    FunctionVec functions = { 0 };
    for (Function *function = symbol->function; function && !call->template_arguments.count;
         function = function->next_overload)
        VEC_PUSH(checker->arena, functions, function);
    hlsl_add_instances(hlsl, &functions, symbol, call->template_arguments, call->arguments);

    bool has_methods = false;
    VEC_FOR_EACH (Function *, function, functions)
        has_methods |= hlsl_function(*function)->self != NULL;
    Expr *object = !has_methods ? NULL : call->object ? call->object : hlsl_self(hlsl, call->position);
    CandidateVec candidates = { 0 };
    VEC_FOR_EACH (Function *, function, functions) {
        if (!hlsl_function(*function)->self == !object) {
            Candidate candidate = as_chosen_among(hlsl, *function);
            VEC_PUSH(checker->arena, candidates, candidate);
        }
    }
    if (has_methods && !candidates.count)
        return fail_at(checker, call->position, "the method '%s' needs an object", call->name->text);

    ExprVec arguments = { 0 };
    if (object)
        VEC_PUSH(checker->arena, arguments, object);
    VEC_FOR_EACH (Expr *, argument, call->arguments) {
        if (!hlsl_is_whole_mesh_output(*argument))
            VEC_PUSH(checker->arena, arguments, *argument);
    }
    const Candidate *chosen = choose_overload(checker, call->name, call->position, candidates, arguments);
    if (chosen)
        hlsl_check_mesh_arguments(hlsl, hlsl_function(chosen->function), call);
    return chosen ? hlsl_call_function(hlsl, chosen->function, arguments, call->position)
                  : make_error(checker, call->position);
}

/* Null, with nothing reported, if there is none of that name. */
static Expr *call_built_in(Hlsl *hlsl, const CallRequest *call)
{
    Expr *result = call->template_arguments.count
                       ? NULL
                       : hlsl_call_intrinsic(hlsl, call->name, call->position, call->arguments);
    if (!result)
        result = hlsl_call_ray_function(hlsl, call);
    if (!result)
        result = hlsl_call_stage_function(hlsl, call);
    return result ? result : hlsl_call_pointer_function(hlsl, call);
}

static bool has_exact_overload(const Symbol *symbol, ExprVec arguments)
{
    for (const Function *function = symbol->function; function; function = function->next_overload) {
        bool is_exact = function->parameters.count >= arguments.count;
        for (uint32_t i = 0; is_exact && i < arguments.count; i++) {
            const Expr *argument = arguments.items[i];
            const Type *type = function->parameters.items[i]->type;
            is_exact = type_equal(argument->type, type) ||
                       (argument->flags & EXPR_IS_LITERAL && type->kind == TYPE_SCALAR);
        }
        if (is_exact)
            return true;
    }
    return false;
}

/* A function overloads an intrinsic of its name, which fits exactly wherever it fits at all. */
static Expr *call_unqualified(Hlsl *hlsl, const Symbol *symbol, const CallRequest *call)
{
    bool is_method = symbol->function && hlsl_function(symbol->function)->scope->owner;
    if (!is_method && !has_exact_overload(symbol, call->arguments)) {
        CallRequest trial = *call;
        trial.arguments.items =
            arena_copy(hlsl->checker.arena, call->arguments.items, call->arguments.count * sizeof(Expr *));
        trial.arguments.capacity = trial.arguments.count;
        Attempt attempt = hlsl_begin_attempt(hlsl);
        Expr *built_in = call_built_in(hlsl, &trial);
        if (!hlsl_undo_if_failed(hlsl, attempt) && built_in)
            return built_in;
    }
    return call_overload(hlsl, symbol, call);
}

static const Symbol *find_method(Hlsl *hlsl, const Type *type, Name *name)
{
    Scope *scope = type->details ? details_of(type)->scope : NULL;
    return scope ? hlsl_find_in(hlsl, scope, name) : NULL;
}

Expr *hlsl_call_operator(Hlsl *hlsl, const char *spelling, Expr *object, ExprVec arguments,
                         SourcePosition position)
{
    if (object->type->kind != TYPE_STRUCT || is_buffer_handle(object->type))
        return NULL;
    Name *name =
        name_of(&hlsl->checker.unit->names, arena_format(hlsl->checker.arena, "operator%s", spelling));
    const Symbol *symbol = find_method(hlsl, object->type, name);
    CallRequest call = { name, position, hlsl_decay(hlsl, object), .arguments = arguments };
    return symbol && symbol->kind == SYMBOL_FUNCTION ? call_overload(hlsl, symbol, &call) : NULL;
}

static Expr *call_value(Hlsl *hlsl, Expr *callee, const CallRequest *call)
{
    Expr *result = expr_is_error(callee)
                       ? callee
                       : hlsl_call_operator(hlsl, "()", callee, call->arguments, call->position);
    return result
               ? result
               : fail_at(&hlsl->checker, call->position, "a '%s' cannot be called", type_name(callee->type));
}

/* A texture that is combined with the sampler that it is given needs no other. */
static Expr *call_texture_method(Hlsl *hlsl, const CallRequest *call)
{
    Expr *texture = call->object;
    ExprVec arguments = call->arguments;
    Type *bare = details_of(texture->type)->bare_texture;
    if (bare && arguments.count && arguments.items[0]->type->kind == TYPE_SAMPLER) {
        if (hlsl_are_combined(hlsl, texture, arguments.items[0]))
            arguments = (ExprVec){ arguments.items + 1, arguments.count - 1 };
        else
            texture = hlsl_convert(&hlsl->checker, texture, bare);
    }
    return hlsl_call_texture_method(hlsl, texture, call->name, call->position, arguments);
}

static Expr *call_object_method(Hlsl *hlsl, const CallRequest *call)
{
    switch (object_kind(call->object->type)) {
    case OBJECT_TEXTURE:
        return call_texture_method(hlsl, call);
    case OBJECT_STRUCTURED_BUFFER:
        return hlsl_call_buffer_method(hlsl, call);
    case OBJECT_BYTE_BUFFER:
        return hlsl_call_byte_buffer_method(hlsl, call);
    case OBJECT_RAY_QUERY:
        return hlsl_call_ray_query_method(hlsl, call);
    case OBJECT_STREAM:
        return hlsl_call_stage_function(hlsl, call);
    case OBJECT_BUFFER_POINTER:
        return hlsl_call_pointer_function(hlsl, call);
    default:
        return NULL;
    }
}

static Expr *call_method(Hlsl *hlsl, const Expr *field, CallRequest *call)
{
    const Symbol *symbol = find_method(hlsl, call->object->type, call->name);
    if (symbol && symbol->kind != SYMBOL_FUNCTION)
        return call_value(hlsl, check_expression(&hlsl->checker, field), call);
    call->object = hlsl_decay(hlsl, call->object);
    Expr *result = symbol ? call_overload(hlsl, symbol, call) : call_object_method(hlsl, call);
    return result ? result
                  : fail_at(&hlsl->checker, call->position, "'%s' has no method '%s'",
                            type_name(call->object->type), call->name->text);
}

static Expr *construct(Hlsl *hlsl, Type *type, const CallRequest *call)
{
    ExprVec arguments = call->arguments;
    if (type_is_error(type))
        return make_error(&hlsl->checker, call->position);
    if (arguments.count == 1)
        return hlsl_cast(hlsl, arguments.items[0], type, call->position);
    if (!type_is_numeric(type) && !has_parts(type))
        return fail_at(&hlsl->checker, call->position, "'%s' has no constructor", type_name(type));
    return hlsl_reassemble(hlsl, type, arguments, false, call->position);
}

static Expr *call_unknown(Hlsl *hlsl, const Expr *path, CallRequest *call)
{
    if (is_qualified(path)) {
        const char *name = arena_format(hlsl->checker.arena, "%s%s", hlsl_qualifier_scope(hlsl, path)->prefix,
                                        call->name->text);
        call->name = name_of(&hlsl->checker.unit->names, name);
    }
    Expr *result = call_built_in(hlsl, call);
    if (!result)
        hlsl_resolve_path(hlsl, path, "function");
    return result ? result : make_error(&hlsl->checker, call->position);
}

static Expr *call_path(Hlsl *hlsl, const Expr *path, CallRequest *call)
{
    Type *type = hlsl_try_type(hlsl, path, NULL);
    if (type)
        return construct(hlsl, type, call);
    const Symbol *symbol = hlsl_find_path(hlsl, path);
    call->name = path_name(path);
    if (!hlsl_check_template_arguments(hlsl, path, &call->template_arguments))
        return make_error(&hlsl->checker, call->position);
    if (symbol && symbol->kind == SYMBOL_FUNCTION)
        return is_qualified(path) ? call_overload(hlsl, symbol, call) : call_unqualified(hlsl, symbol, call);
    if (!symbol)
        return call_unknown(hlsl, path, call);
    /* FXC let a variable share its name with an intrinsic, as in `float distance = distance(a, b)`. */
    Expr *callee = check_expression(&hlsl->checker, path);
    Expr *built_in = callee->type->kind == TYPE_STRUCT ? NULL : call_built_in(hlsl, call);
    return built_in ? built_in : call_value(hlsl, callee, call);
}

Expr *hlsl_check_call(Hlsl *hlsl, const Expr *syntax)
{
    Checker *checker = &hlsl->checker;
    const Expr *callee = syntax->operands[0];
    const Expr *field = callee->kind == EXPR_TEMPLATE ? callee->operands[0] : callee;
    CallRequest call = { .position = syntax->position };
    if (field->kind == EXPR_FIELD)
        call.object = check_expression(checker, field->operands[0]);
    bool is_sound = check_operands(checker, syntax, 1, &call.arguments);
    if (!is_sound || (call.object && expr_is_error(call.object)))
        return make_error(checker, call.position);
    VEC_FOR_EACH (Expr *, argument, call.arguments)
        *argument = hlsl_decay(hlsl, *argument);

    if (is_path(callee))
        return call_path(hlsl, callee, &call);
    if (!call.object) {
        Type *type = hlsl_try_type(hlsl, callee, NULL);
        return type ? construct(hlsl, type, &call)
                    : call_value(hlsl, check_expression(checker, callee), &call);
    }
    call.name = field->name;
    if (!hlsl_check_template_arguments(hlsl, callee, &call.template_arguments))
        return make_error(checker, call.position);
    return call_method(hlsl, field, &call);
}
