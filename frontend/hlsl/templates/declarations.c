/* declarations.c: what a declaration that starts with `template` adds, and to which template. */
#include "frontend/hlsl/templates/templates.h"

bool hlsl_is_in_template(const Scope *scope)
{
    while (scope && !scope->binds_parameters)
        scope = scope->parent;
    return scope;
}

const Expr *template_declared_path(const Declaration *declaration)
{
    if (declaration->kind == DECLARATION_STRUCT)
        return struct_head_of(declaration)->path;
    bool is_named = declaration->kind == DECLARATION_FUNCTION || declaration->kind == DECLARATION_VARIABLES ||
                    declaration->kind == DECLARATION_TYPEDEF;
    return is_named ? ((const HlslDeclarator *)declaration->declarators)->path : NULL;
}

/* The template that the path names, or null after an error. */
static Template *find_primary(Hlsl *hlsl, const Expr *path)
{
    const Symbol *symbol = hlsl_find_path(hlsl, path);
    if (symbol && symbol->kind == SYMBOL_TEMPLATE)
        return (Template *)symbol->details;
    if (!symbol || !hlsl_is_error_symbol(symbol))
        diag_error(hlsl->checker.diags, path->position, "'%s' is not a template", path_name(path)->text);
    return NULL;
}

static void declare_outside_member(Hlsl *hlsl, Template *member, const Expr *path)
{
    if (!member->parameters) {
        hlsl_declare_outside_function(hlsl, member->declaration);
        return;
    }
    Template *primary = find_primary(hlsl, path->operands[0]);
    if (!primary)
        return;
    push_template(&primary->outside_members, member);
    for (uint32_t i = 0, count = primary->instance_list.count; i < count; i++)
        hlsl_define_outside_member(hlsl, member, primary->instance_list.items[i]);
}

static void declare_primary(Hlsl *hlsl, Template *template)
{
    const Symbol *symbol = hlsl_find_here(hlsl, template->name);
    Template *earlier = symbol && symbol->kind == SYMBOL_TEMPLATE ? (Template *)symbol->details : NULL;
    if (!earlier || earlier->declaration->kind != DECLARATION_STRUCT ||
        struct_head_of(earlier->declaration)->has_body) {
        hlsl_declare(hlsl, template->name, SYMBOL_TEMPLATE, template->declaration->position)->details =
            template;
        return;
    }
    earlier->parameters = template->parameters;
    earlier->declaration = template->declaration;
}

void hlsl_declare_template(Hlsl *hlsl, const Declaration *declaration)
{
    const Declaration *inner = declaration->special;
    const Expr *path = template_declared_path(inner);
    if (!path) {
        diag_error(hlsl->checker.diags, inner->position, "this cannot be a template");
        return;
    }
    Template *template = ARENA_NEW(hlsl->checker.arena, Template);
    *template = (Template){ .name = path_name(path),
                            .parameters = declaration->members,
                            .declaration = inner,
                            .scope = hlsl->names.scope };
    if (path->kind == EXPR_SPECIAL && path->count && path->operands[0]->kind == EXPR_TEMPLATE) {
        declare_outside_member(hlsl, template, path);
    } else if (inner->kind == DECLARATION_FUNCTION) {
        NameContext outer = hlsl->names;
        hlsl_enter_qualifier(hlsl, (const HlslDeclarator *)inner->declarators);
        Symbol *symbol = hlsl_function_symbol(hlsl, inner->declarators);
        if (template->parameters)
            hlsl_declare_function_template(hlsl, template, symbol);
        else
            hlsl_specialize_function(hlsl, inner, symbol);
        hlsl->names = outer;
    } else if (path->kind != EXPR_TEMPLATE) {
        declare_primary(hlsl, template);
    } else {
        Template *primary = find_primary(hlsl, path);
        if (primary)
            push_template(&primary->specializations, template);
    }
}
