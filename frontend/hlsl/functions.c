/* functions.c: declaring functions and methods, and checking their bodies. */
#include "frontend/hlsl/rules.h"

HlslFunction *hlsl_new_function(Hlsl *hlsl, Name *name, Type *result, SourcePosition position)
{
    HlslFunction *function = ARENA_NEW(hlsl->checker.arena, HlslFunction);
    function->base = (Function){ .name = name, .position = position, .result = result };
    function->scope = hlsl->names.scope;
    return function;
}

static Type *parameter_type(Hlsl *hlsl, const Declaration *parameter, Traits *traits)
{
    uint8_t order = ORDER_INHERITED;
    Type *type = hlsl_resolve_type(hlsl, parameter->type, &order);
    *traits = hlsl_read_traits(hlsl, parameter, parameter->declarators, order);
    return hlsl_declared_type(hlsl, type, parameter->declarators, traits);
}

static Variable *check_parameter(Hlsl *hlsl, const Declarator *declarator, Type *type, const Traits *traits,
                                 bool has_body)
{
    Checker *checker = &hlsl->checker;
    if (has_body || type->kind != TYPE_STRUCT || object_kind(type))
        type = hlsl_value_type(hlsl, type, declarator->position);
    uint32_t flags = traits->qualifiers.flags & ~QUALIFIER_BIT(QUALIFIER_COHERENT);
    /* Neither a ray query nor an array of descriptors can be copied, and `groupshared` asks that there be no
     * copy. */
    Type *element = type_innermost(type);
    bool is_descriptors =
        type != element && element->contents & TYPE_HOLDS_OPAQUE && element->kind != TYPE_STRUCT;
    if (object_kind(element) == OBJECT_RAY_QUERY || has_word(traits, WORD_GROUPSHARED) ||
        (is_descriptors && !(flags & QUALIFIER_BIT(QUALIFIER_OUT))))
        flags =
            (flags & ~QUALIFIER_RANGE(QUALIFIER_IN, QUALIFIER_OUT)) | QUALIFIER_BIT(QUALIFIER_BY_REFERENCE);
    if (type->kind == TYPE_ARRAY && type->sizing != ARRAY_SIZED)
        type = is_descriptors ? type_unsized_array(type->element, ARRAY_RUNTIME)
                              : fail_at(checker, declarator->position, "this array needs a size")->type;

    Variable *parameter =
        variable_new(checker, declarator->name, type, SpvStorageClassFunction, declarator->position);
    parameter->is_parameter = true;
    parameter->qualifiers.flags = flags;
    if (declarator->initializer)
        parameter->default_value = hlsl_check_initializer(hlsl, declarator->initializer, type);
    return parameter;
}

/* `this` is a reference, so that threads can share a groupshared object through its methods. */
static void add_self(Hlsl *hlsl, HlslFunction *function, Type *owner)
{
    Checker *checker = &hlsl->checker;
    function->self = variable_new(checker, name_of(&checker->unit->names, "this"), owner,
                                  SpvStorageClassFunction, function->base.position);
    function->self->is_parameter = true;
    function->self->qualifiers.flags = QUALIFIER_BIT(QUALIFIER_BY_REFERENCE);
    VEC_PUSH(checker->arena, function->base.parameters, function->self);
}

/* A definition outside its struct does not repeat `static`. */
static bool was_declared_static(Hlsl *hlsl, const Declarator *declarator)
{
    const Symbol *earlier = is_qualified(((const HlslDeclarator *)declarator)->path)
                                ? hlsl_find_here(hlsl, declarator->name)
                                : NULL;
    return earlier && earlier->kind == SYMBOL_FUNCTION && earlier->function &&
           !hlsl_function(earlier->function)->self;
}

static bool is_empty_parameter_list(const Declaration *parameter, const Type *type)
{
    return type->kind == TYPE_VOID && !parameter->next && !parameter->declarators->name;
}

static Type *check_result_type(Hlsl *hlsl, const Declaration *declaration)
{
    const Declarator *declarator = declaration->declarators;
    Type *result =
        check_array_sizes(&hlsl->checker, hlsl_resolve_type(hlsl, declaration->type, NULL), declarator);
    if (result->kind != TYPE_VOID && (declaration->body || object_kind(result)))
        result = hlsl_value_type(hlsl, result, declarator->position);
    if (object_kind(type_innermost(result)) == OBJECT_RAY_QUERY || result->sizing != ARRAY_SIZED)
        result = fail_at(&hlsl->checker, declarator->position, "a function cannot return a '%s'",
                         type_name(result))
                     ->type;
    return result;
}

static void check_parameters(Hlsl *hlsl, HlslFunction *function, const Declaration *declaration,
                             bool is_entry)
{
    LIST_FOR_EACH (const Declaration, syntax, declaration->members) {
        ParameterTraits parameter = { .declarator = syntax->declarators };
        parameter.type = parameter_type(hlsl, syntax, &parameter.traits);
        if (syntax == declaration->members && is_empty_parameter_list(syntax, parameter.type))
            break;
        parameter.is_stage_variable = hlsl_is_stage_parameter(hlsl, is_entry, &parameter.traits);
        VEC_PUSH(hlsl->checker.arena, function->written_parameters, parameter);
        if (!parameter.is_stage_variable) {
            Variable *variable = check_parameter(hlsl, syntax->declarators, parameter.type, &parameter.traits,
                                                 declaration->body);
            VEC_PUSH(hlsl->checker.arena, function->base.parameters, variable);
        }
    }
}

HlslFunction *hlsl_check_signature(Hlsl *hlsl, const Declaration *declaration, Type *owner)
{
    const Declarator *declarator = declaration->declarators;
    Type *result = check_result_type(hlsl, declaration);
    HlslFunction *function = hlsl_new_function(hlsl, declarator->name, result, declarator->position);
    Traits traits = hlsl_read_traits(hlsl, declaration, declarator, ORDER_INHERITED);
    function->base.qualifiers.flags = traits.qualifiers.flags & QUALIFIER_BIT(QUALIFIER_PRECISE);
    if (hlsl_find_attribute(declaration->annotations, "noinline"))
        function->base.control = SpvFunctionControlDontInlineMask;
    const Annotation *instruction = hlsl_find_attribute(declaration->annotations, "vk::ext_instruction");
    if (instruction)
        hlsl_define_as_instruction(hlsl, &function->base, instruction);
    function->needs = traits.needs;
    function->traits = traits;
    function->syntax = declaration->body ? declaration : NULL;
    if (owner && !has_word(&traits, WORD_STATIC))
        add_self(hlsl, function, owner);

    check_parameters(hlsl, function, declaration, !owner && hlsl_note_entry(hlsl, declaration));
    return function;
}

void hlsl_set_definition(Hlsl *hlsl, HlslFunction *function, const HlslFunction *definition)
{
    if (function->is_checked) {
        diag_error(hlsl->checker.diags, definition->base.position, "'%s' is already defined",
                   function->base.name->text);
        return;
    }
    function->base.parameters = definition->base.parameters;
    function->written_parameters = definition->written_parameters;
    function->syntax = definition->syntax;
    function->scope = definition->scope;
    function->self = definition->self;
    function->traits = definition->traits;
    function->needs = definition->needs.count ? definition->needs : function->needs;
}

Symbol *hlsl_function_symbol(Hlsl *hlsl, const Declarator *declarator)
{
    Symbol *symbol = hlsl_find_here(hlsl, declarator->name);
    if (!symbol || symbol->kind != SYMBOL_FUNCTION)
        symbol = hlsl_declare(hlsl, declarator->name, SYMBOL_FUNCTION, declarator->position);
    symbol->member = hlsl->names.scope->owner != NULL;
    return symbol;
}

HlslFunction *hlsl_declare_function(Hlsl *hlsl, const Declaration *declaration)
{
    const Declarator *declarator = declaration->declarators;
    NameContext outer = hlsl->names;
    Scope *lookup = hlsl_enter_qualifier(hlsl, (const HlslDeclarator *)declarator);
    Scope *home = hlsl->names.scope;
    Type *owner = was_declared_static(hlsl, declarator) ? NULL : home->owner;
    hlsl->names.scope = lookup;
    HlslFunction *declared = hlsl_check_signature(hlsl, declaration, owner);
    hlsl->names.scope = home;

    Symbol *symbol = hlsl_function_symbol(hlsl, declarator);
    HlslFunction *function =
        hlsl_function(add_overload(&hlsl->checker, &symbol->function, &declared->base, declaration->body));
    if (function != declared && declaration->body)
        hlsl_set_definition(hlsl, function, declared);
    hlsl->names = outer;
    if (!home->owner || details_of(home->owner)->checks_methods || function->instantiated_at)
        hlsl_require_body(hlsl, function);
    return function;
}

void hlsl_require_body(Hlsl *hlsl, HlslFunction *function)
{
    Checker *checker = &hlsl->checker;
    if (function->is_checked || !function->syntax)
        return;
    function->is_checked = true;
    uint32_t earlier_errors = checker->diags->error_count;
    nest(checker, function->base.position);
    NameContext outer = hlsl_resume_scope(hlsl, hlsl_new_scope(hlsl, function->scope, NULL));
    VEC_FOR_EACH (const ParameterTraits, parameter, function->written_parameters) {
        if (parameter->is_stage_variable)
            hlsl_declare_stage_parameter(hlsl, parameter);
    }
    hlsl->names.declares_locals = true;
    check_function_body(checker, &function->base, function->syntax->body);
    hlsl->names = outer;
    unnest(checker);

    if (checker->diags->error_count > earlier_errors && function->instantiated_at &&
        hlsl_is_in_template(function->scope))
        diag_note(checker->diags, function->instantiated_at, "in '%s', as it is called here",
                  function->base.name->text);
}
