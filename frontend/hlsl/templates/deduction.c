/* deduction.c: learning a template's arguments from types, and binding its parameters to them. */
#include "frontend/hlsl/templates/templates.h"

Deduction deduction_begin(Hlsl *hlsl, const Template *template, TemplateArguments given)
{
    Deduction deduction = { hlsl, template, .given = given.count };
    uint32_t index = 0;
    for (const Declaration *parameter = template->parameters; parameter || index < given.count; index++) {
        VEC_PUSH(hlsl->checker.arena, deduction.arguments,
                 index < given.count ? given.items[index] : (TemplateArgument){ 0 });
        parameter = parameter ? parameter->next : NULL;
    }
    return deduction;
}

static TemplateArgument *slot_named(const Deduction *deduction, const Expr *syntax)
{
    TemplateArgument *slot = deduction->arguments.items;
    for (const Declaration *parameter = deduction->template->parameters; parameter;
         parameter = parameter->next, slot++) {
        if (syntax->kind == EXPR_NAME && parameter->declarators->name == syntax->name)
            return slot;
    }
    return NULL;
}

static TemplateArgument number_argument(Hlsl *hlsl, uint32_t number)
{
    return (TemplateArgument){ .value = hlsl_uint(hlsl, number, 0) };
}

/* The arguments that the type was made with, if it is an instance of what the pattern names. */
static TemplateArguments arguments_of(Hlsl *hlsl, const Expr *pattern, Type *type)
{
    const Name *name = path_name(pattern);
    TemplateArguments arguments = { 0 };
    Arena *arena = hlsl->checker.arena;
    if (type->kind == TYPE_VECTOR || type->kind == TYPE_MATRIX) {
        if (!name_is(name, type->kind == TYPE_VECTOR ? "vector" : "matrix"))
            return arguments;
        VEC_PUSH(arena, arguments, (TemplateArgument){ .type = hlsl_scalar(hlsl, type->scalar) });
        for (; type->kind != TYPE_SCALAR; type = type->element)
            VEC_PUSH(arena, arguments, number_argument(hlsl, type->count));
        return arguments;
    }
    if (object_kind(type) == OBJECT_TEXTURE && !details_of(type)->arguments.count) {
        VEC_PUSH(arena, arguments, (TemplateArgument){ .type = type->element });
        return arguments;
    }
    if (name_is(name, "ConstantBuffer")) {
        VEC_PUSH(arena, arguments, (TemplateArgument){ .type = type });
        return arguments;
    }
    for (; type && type->details; type = details_of(type)->base) {
        if (details_of(type)->object ||
            (details_of(type)->template && details_of(type)->template->name == name))
            return details_of(type)->arguments;
    }
    return arguments;
}

bool deduction_match_all(Deduction *deduction, const Expr *pattern, TemplateArguments actual)
{
    bool is_match = true;
    for (uint32_t i = 1; is_match && i < pattern->count && i <= actual.count; i++)
        is_match = deduction_match(deduction, pattern->operands[i], actual.items[i - 1]);
    return is_match;
}

bool deduction_match(Deduction *deduction, const Expr *pattern, TemplateArgument actual)
{
    while (pattern->kind == EXPR_SPECIAL && pattern->op == SPECIAL_QUALIFIED)
        pattern = pattern->operands[0];
    TemplateArgument *slot = slot_named(deduction, pattern);
    if (slot && !slot->type && !slot->value)
        *slot = actual;
    if (slot)
        return slot < deduction->arguments.items + deduction->given ||
               hlsl_same_template_argument(*slot, actual);
    if (!actual.type)
        return true;
    if (pattern->kind == EXPR_INDEX && actual.type->kind == TYPE_ARRAY)
        return deduction_match(deduction, pattern->operands[1],
                               number_argument(deduction->hlsl, actual.type->count)) &&
               deduction_match(deduction, pattern->operands[0],
                               (TemplateArgument){ .type = actual.type->element });
    return pattern->kind != EXPR_TEMPLATE || !is_path(pattern) ||
           deduction_match_all(deduction, pattern, arguments_of(deduction->hlsl, pattern, actual.type));
}

bool deduction_match_parameter(Deduction *deduction, const Declaration *parameter, Type *type)
{
    VEC_FOR_EACH (Expr *, size, parameter->declarators->sizes) {
        if (type->kind != TYPE_ARRAY ||
            (*size && !deduction_match(deduction, *size, number_argument(deduction->hlsl, type->count))))
            return false;
        type = type->element;
    }
    return deduction_match(deduction, parameter->type, (TemplateArgument){ .type = type });
}

int template_specificity(const Template *template, const Expr *pattern)
{
    int nodes = 1;
    LIST_FOR_EACH (const Declaration, parameter, template ? template->parameters : NULL)
        nodes--;
    for (uint32_t i = 0; i < pattern->count; i++)
        nodes += template_specificity(NULL, pattern->operands[i]);
    return nodes;
}

static bool bind_parameter(Hlsl *hlsl, const Declaration *parameter, TemplateArgument *argument)
{
    const Declarator *declarator = parameter->declarators;
    if (!argument->type && !argument->value &&
        !(declarator->initializer && hlsl_check_template_argument(hlsl, declarator->initializer, argument)))
        return false;
    if (!parameter->type != !argument->value)
        return false;
    if (argument->value) {
        Type *type = hlsl_resolve_type(hlsl, parameter->type, NULL);
        argument->value = convert_implicitly(&hlsl->checker, argument->value, type, "in a template argument");
        if (!expr_is_known(argument->value) || type->kind != TYPE_SCALAR)
            return false;
    }
    if (declarator->name) {
        Symbol *symbol = hlsl_declare(hlsl, declarator->name, argument->type ? SYMBOL_TYPE : SYMBOL_VALUE,
                                      declarator->position);
        symbol->type = argument->type;
        symbol->member = argument->order;
        symbol->details = argument->value;
    }
    return true;
}

Scope *deduction_bind(Deduction *deduction)
{
    Hlsl *hlsl = deduction->hlsl;
    Scope *scope = hlsl_new_scope(hlsl, deduction->template->scope, NULL);
    scope->binds_parameters = true;
    NameContext outer = hlsl_resume_scope(hlsl, scope);
    uint32_t count = 0;
    const Declaration *parameter = deduction->template->parameters;
    while (parameter && bind_parameter(hlsl, parameter, &deduction->arguments.items[count++]))
        parameter = parameter->next;
    hlsl->names = outer;
    return !parameter && count == deduction->arguments.count ? scope : NULL;
}
