/* types.c: the instances of templates of structs, aliases and variables, and the choice of a specialization.
 */
#include "frontend/hlsl/templates/templates.h"

/* The scope that binds the template's parameters so that its pattern spells these arguments; or null. */
static Scope *fit_pattern(Hlsl *hlsl, const Template *template, const Expr *pattern,
                          TemplateArguments arguments)
{
    Deduction deduction = deduction_begin(hlsl, template, (TemplateArguments){ 0 });
    Attempt attempt = hlsl_begin_attempt(hlsl);
    Scope *scope = deduction_match_all(&deduction, pattern, arguments) ? deduction_bind(&deduction) : NULL;
    if (scope) {
        TemplateArguments spelt = { 0 };
        NameContext outer = hlsl_resume_scope(hlsl, scope);
        bool is_sound = hlsl_check_template_arguments(hlsl, pattern, &spelt);
        hlsl->names = outer;
        arguments.count = MIN(arguments.count, spelt.count); /* the pattern may leave defaults out */
        scope = is_sound && hlsl_same_template_arguments(spelt, arguments) ? scope : NULL;
    }
    return hlsl_undo_if_failed(hlsl, attempt) ? NULL : scope;
}

void hlsl_define_outside_member(Hlsl *hlsl, const Template *member, const TemplateInstance *instance)
{
    const Expr *path = template_declared_path(member->declaration);
    Scope *scope = fit_pattern(hlsl, member, path->operands[0], instance->arguments);
    if (!scope)
        return;
    NameContext outer = hlsl_resume_scope(hlsl, scope);
    hlsl_declare_outside_function(hlsl, member->declaration);
    hlsl->names = outer;
}

static void define_instance(Hlsl *hlsl, Template *template, TemplateInstance *instance)
{
    const Template *chosen = template;
    int best = INT32_MIN;
    LIST_FOR_EACH (const Template, special, template->specializations) {
        const Expr *pattern = template_declared_path(special->declaration);
        Scope *scope = fit_pattern(hlsl, special, pattern, instance->arguments);
        int rank = special->parameters ? template_specificity(special, pattern) : INT32_MAX;
        if (scope && rank > best) {
            chosen = special;
            best = rank;
            instance->scope = scope;
        }
    }
    NameContext outer = hlsl_resume_scope(hlsl, instance->scope);
    FunctionContext function = hlsl->checker.context;
    hlsl->checker.context = (FunctionContext){ 0 };
    if (chosen->declaration->kind == DECLARATION_STRUCT)
        hlsl_define_struct(hlsl, chosen->declaration,
                           &(TypeDetails){ .template = template, .arguments = instance->arguments },
                           hlsl_instance_name(hlsl, template->name->text, instance->arguments));
    else
        hlsl_declare_outside_function(hlsl, chosen->declaration);
    LIST_FOR_EACH (const Template, member, template->outside_members)
        hlsl_define_outside_member(hlsl, member, instance);
    hlsl->checker.context = function;
    hlsl->names = outer;
}

static Symbol *refuse_instance(Hlsl *hlsl, const Symbol *symbol, SourcePosition position, const char *reason)
{
    return hlsl_type_symbol(hlsl,
                            fail_at(&hlsl->checker, position, "'%s' %s", symbol->name->text, reason)->type);
}

Symbol *hlsl_instantiate(Hlsl *hlsl, const Symbol *symbol, TemplateArguments arguments,
                         SourcePosition position)
{
    if (symbol->kind == SYMBOL_OBJECT)
        return hlsl_type_symbol(hlsl, hlsl_object_type(hlsl, symbol->details, arguments, position));
    /* Inside an instance, the template's name is that of the instance. */
    Template *template = symbol->kind == SYMBOL_TEMPLATE ? (Template *)symbol->details
                         : symbol->kind == SYMBOL_TYPE && symbol->type->details
                             ? details_of(symbol->type)->template
                             : NULL;
    if (!template)
        return refuse_instance(hlsl, symbol, position, "is not a template of a type or variable");
    Deduction deduction = deduction_begin(hlsl, template, arguments);
    Scope *scope = deduction_bind(&deduction);
    if (!scope)
        return refuse_instance(hlsl, symbol, position, "does not have the template arguments that it needs");

    TemplateInstance *instance = hlsl_find_instance(hlsl, template, deduction.arguments, position);
    if (!instance->scope) {
        uint32_t earlier_errors = hlsl->checker.diags->error_count;
        instance->scope = scope;
        define_instance(hlsl, template, instance);
        if (hlsl->checker.diags->error_count > earlier_errors)
            diag_note(hlsl->checker.diags, position, "in '%s', as it is used here",
                      hlsl_instance_name(hlsl, template->name->text, instance->arguments));
    }
    Symbol *result = map_get(&instance->scope->symbols, map_key(template->name));
    return result ? result : refuse_instance(hlsl, symbol, position, "is used in its own definition");
}
