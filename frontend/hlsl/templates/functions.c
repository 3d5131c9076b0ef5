/* functions.c: templates of functions: the instances that a call may mean, specializations and overloads. */
#include "frontend/hlsl/templates/templates.h"

/* Null if the arguments do not fit, or the signature has an error with them; neither is reported. */
static HlslFunction *instantiate_function(Deduction *deduction, Template *template)
{
    Hlsl *hlsl = deduction->hlsl;
    Attempt attempt = hlsl_begin_attempt(hlsl);
    Scope *scope = deduction_bind(deduction);
    if (hlsl_undo_if_failed(hlsl, attempt) || !scope)
        return NULL;
    TemplateInstance *instance =
        hlsl_find_instance(hlsl, template, deduction->arguments, template->declaration->position);
    if (!instance->scope) {
        NameContext outer = hlsl_resume_scope(hlsl, instance->scope = scope);
        HlslFunction *function = hlsl_check_signature(hlsl, template->declaration, template->scope->owner);
        hlsl->names = outer;
        instance->function = hlsl_undo_if_failed(hlsl, attempt) ? NULL : function;
    }
    return instance->function;
}

void hlsl_add_instances(Hlsl *hlsl, FunctionVec *functions, const Symbol *symbol, TemplateArguments given,
                        ExprVec arguments)
{
    LIST_FOR_EACH (Template, template, (Template *)symbol->details) {
        Deduction deduction = deduction_begin(hlsl, template, given);
        bool is_match = true;
        /* A literal converts to whatever the other arguments have decided. */
        for (int literals = 0; literals < 2; literals++) {
            const Declaration *parameter = template->declaration->members;
            for (uint32_t i = 0; parameter && i < arguments.count; i++, parameter = parameter->next) {
                if (literals == !!(arguments.items[i]->flags & EXPR_IS_LITERAL))
                    is_match &= deduction_match_parameter(&deduction, parameter, arguments.items[i]->type) ||
                                literals;
            }
        }
        HlslFunction *function = is_match ? instantiate_function(&deduction, template) : NULL;
        if (function)
            VEC_PUSH(hlsl->checker.arena, *functions, &function->base);
    }
}

static bool have_same_types(const Function *a, const Function *b)
{
    bool is_same = a->parameters.count == b->parameters.count && type_equal(a->result, b->result);
    for (uint32_t i = 0; is_same && i < a->parameters.count; i++)
        is_same = type_equal(a->parameters.items[i]->type, b->parameters.items[i]->type);
    return is_same;
}

void hlsl_specialize_function(Hlsl *hlsl, const Declaration *declaration, const Symbol *symbol)
{
    TemplateArguments given = { 0 };
    hlsl_check_template_arguments(hlsl, template_declared_path(declaration), &given);
    LIST_FOR_EACH (Template, template, (Template *)symbol->details) {
        NameContext outer = hlsl_enter_scope(hlsl, template->scope);
        HlslFunction *special = hlsl_check_signature(hlsl, declaration, template->scope->owner);
        hlsl->names = outer;
        Deduction deduction = deduction_begin(hlsl, template, given);
        const Declaration *parameter = template->declaration->members;
        for (uint32_t i = 0; parameter && i < special->written_parameters.count;
             i++, parameter = parameter->next)
            deduction_match_parameter(&deduction, parameter, special->written_parameters.items[i].type);
        deduction_match(&deduction, template->declaration->type,
                        (TemplateArgument){ .type = special->base.result });
        HlslFunction *instance = instantiate_function(&deduction, template);
        if (instance && have_same_types(&instance->base, &special->base)) {
            hlsl_set_definition(hlsl, instance, special);
            return;
        }
    }
    diag_error(hlsl->checker.diags, declaration->declarators->position,
               "no template '%s' has this specialization", symbol->name->text);
}

static bool is_same_syntax(const Expr *a, const Expr *b)
{
    if (!a || !b)
        return a == b;
    bool is_same =
        a->kind == b->kind && a->count == b->count && (a->kind == EXPR_LITERAL || a->special == b->special);
    for (uint32_t i = 0; is_same && i < a->count; i++)
        is_same = is_same_syntax(a->operands[i], b->operands[i]);
    return is_same;
}

static bool are_spelt_alike(const Declaration *a, const Declaration *b)
{
    for (; a && b && is_same_syntax(a->type, b->type); a = a->next)
        b = b->next;
    return !a && !b;
}

static int function_specificity(const Template *template)
{
    int nodes = 0;
    LIST_FOR_EACH (const Declaration, parameter, template->parameters)
        nodes--;
    /* A size is two nodes, as it is in the pattern `T[N]`. */
    LIST_FOR_EACH (const Declaration, parameter, template->declaration->members)
        nodes += template_specificity(NULL, parameter->type) + 2 * (int)parameter->declarators->sizes.count;
    return nodes;
}

/* Of instances that fit a call equally the first is chosen, so the more special templates come first. */
static void insert_overload(Template **link, Template *template)
{
    int rank = function_specificity(template);
    while (*link && function_specificity(*link) >= rank)
        link = &(*link)->next;
    push_template(link, template);
}

void hlsl_declare_function_template(Hlsl *hlsl, Template *template, Symbol *symbol)
{
    LIST_FOR_EACH (Template, earlier, (Template *)symbol->details) {
        if (earlier->declaration->body || !are_spelt_alike(earlier->parameters, template->parameters) ||
            !are_spelt_alike(earlier->declaration->members, template->declaration->members))
            continue;
        earlier->declaration = template->declaration;
        VEC_FOR_EACH (TemplateInstance *, instance, earlier->instance_list) {
            if ((*instance)->function && !(*instance)->function->syntax && template->declaration->body) {
                NameContext outer = hlsl_resume_scope(hlsl, (*instance)->scope);
                hlsl_set_definition(hlsl, (*instance)->function,
                                    hlsl_check_signature(hlsl, template->declaration, earlier->scope->owner));
                hlsl->names = outer;
            }
        }
        return;
    }
    insert_overload((Template **)&symbol->details, template);
}
