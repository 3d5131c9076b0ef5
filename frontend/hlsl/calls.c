/* calls.c: telling constructors, functions, methods and intrinsics apart, and choosing an overload. */
#include "frontend/hlsl/rules.h"

/* In choosing an overload, an object only has to convert to the base that has the method. */
static Candidate as_chosen_among(Hlsl *hlsl, Function *function)
{
    Candidate candidate = hlsl_candidate_for(hlsl, function);
    Parameter *parameters = (Parameter *)candidate.parameters;
    for (uint32_t i = 0; i < candidate.count; i++) {
        if (parameters[i].type->kind == TYPE_STRUCT)
            parameters[i].qualifiers &=
                ~(QUALIFIER_BIT(QUALIFIER_OUT) | QUALIFIER_BIT(QUALIFIER_BY_REFERENCE));
    }
    return candidate;
}

static FunctionVec functions_for(Hlsl *hlsl, SymbolVec symbols, const CallRequest *call)
{
    FunctionVec functions = { 0 };
    for (uint32_t i = 0; i < symbols.count && !call->template_arguments.count; i++) {
        for (Function *function = symbols.items[i]->function; function; function = function->next_overload)
            VEC_PUSH(hlsl->checker.arena, functions, function);
    }
    for (uint32_t i = 0; i < symbols.count; i++)
        hlsl_add_instances(hlsl, &functions, symbols.items[i], call->template_arguments, call->arguments);
    return functions;
}

static Expr *call_overload(Hlsl *hlsl, SymbolVec symbols, const CallRequest *call)
{
    Checker *checker = &hlsl->checker;
    FunctionVec functions = functions_for(hlsl, symbols, call);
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

static Expr *call_member(Hlsl *hlsl, const Symbol *symbol, const CallRequest *call)
{
    return call_overload(hlsl, (SymbolVec){ &symbol, 1 }, call);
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
static Expr *call_unqualified(Hlsl *hlsl, SymbolVec symbols, const CallRequest *call)
{
    bool is_exact = false;
    for (uint32_t i = 0; i < symbols.count; i++)
        is_exact |= has_exact_overload(symbols.items[i], call->arguments);
    if (!is_exact) {
        CallRequest trial = *call;
        trial.arguments.items =
            arena_copy(hlsl->checker.arena, call->arguments.items, call->arguments.count * sizeof(Expr *));
        trial.arguments.capacity = trial.arguments.count;
        Attempt attempt = hlsl_begin_attempt(hlsl);
        Expr *built_in = call_built_in(hlsl, &trial);
        if (!hlsl_undo_if_failed(hlsl, attempt) && built_in)
            return built_in;
    }
    return call_overload(hlsl, symbols, call);
}

static const Symbol *find_method(Hlsl *hlsl, const Type *type, Name *name)
{
    Scope *scope = type->details ? details_of(type)->scope : NULL;
    return scope ? hlsl_find_in(hlsl, scope, name) : NULL;
}

static bool is_struct(const Type *type)
{
    return type->kind == TYPE_STRUCT && !is_buffer_handle(type);
}

Expr *hlsl_call_operator(Hlsl *hlsl, const char *spelling, Expr *object, ExprVec arguments,
                         SourcePosition position)
{
    Checker *checker = &hlsl->checker;
    bool has_struct = is_struct(object->type) || (arguments.count && is_struct(arguments.items[0]->type));
    if (!has_struct)
        return NULL;
    Name *name = name_of(&checker->unit->names, arena_format(checker->arena, "operator%s", spelling));
    const Symbol *method = find_method(hlsl, object->type, name);
    if (method && method->kind == SYMBOL_FUNCTION)
        return call_member(
            hlsl, method, &(CallRequest){ name, position, hlsl_decay(hlsl, object), .arguments = arguments });

    CallRequest call = { name, position };
    VEC_PUSH(checker->arena, call.arguments, object);
    VEC_FOR_EACH (Expr *, argument, arguments)
        VEC_PUSH(checker->arena, call.arguments, *argument);
    SymbolVec overloads =
        hlsl_find_overloads(hlsl, &(Expr){ .kind = EXPR_NAME, .name = name }, call.arguments);
    return overloads.count ? call_overload(hlsl, overloads, &call) : NULL;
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
        return hlsl_call_stream_method(hlsl, call);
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
    Expr *result = symbol ? call_member(hlsl, symbol, call) : call_object_method(hlsl, call);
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
    if (result)
        return result;
    /* That reports the name, unless it is the variable of an earlier loop. */
    const Symbol *symbol = hlsl_resolve_path(hlsl, path, "function");
    return symbol->kind == SYMBOL_VARIABLE
               ? call_value(hlsl, make_variable(&hlsl->checker, symbol->variable, call->position), call)
               : make_error(&hlsl->checker, call->position);
}

/* `symbol` is the first function that lookup finds, or null. */
static Expr *call_by_name(Hlsl *hlsl, const Expr *path, const Symbol *symbol, CallRequest *call)
{
    if (symbol && symbol->member)
        return call_member(hlsl, symbol, call);
    SymbolVec overloads = hlsl_find_overloads(hlsl, path, call->arguments);
    if (!overloads.count)
        return call_unknown(hlsl, path, call);
    return (is_qualified(path) ? call_overload : call_unqualified)(hlsl, overloads, call);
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
    if (!symbol || symbol->kind == SYMBOL_FUNCTION)
        return call_by_name(hlsl, path, symbol, call);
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
