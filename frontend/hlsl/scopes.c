/* scopes.c: looking names up through functions, structs, namespaces and templates. */
#include "frontend/hlsl/rules.h"

Scope *hlsl_new_scope(Hlsl *hlsl, Scope *parent, const Name *name)
{
    Scope *scope = ARENA_NEW(hlsl->checker.arena, Scope);
    scope->parent = parent;
    scope->prefix = parent ? parent->prefix : "";
    if (name)
        scope->prefix = arena_format(hlsl->checker.arena, "%s%s::", scope->prefix, name->text);
    return scope;
}

NameContext hlsl_enter_scope(Hlsl *hlsl, Scope *scope)
{
    NameContext outer = hlsl->names;
    hlsl->names.scope = scope;
    hlsl->names.declares_locals = false;
    return outer;
}

NameContext hlsl_resume_scope(Hlsl *hlsl, Scope *scope)
{
    NameContext outer = hlsl_enter_scope(hlsl, scope);
    hlsl->names.local_floor = hlsl->checker.depth;
    return outer;
}

static bool declares_in_core(const Hlsl *hlsl)
{
    return hlsl->names.declares_locals || !hlsl->names.scope->parent;
}

Symbol *hlsl_find_here(Hlsl *hlsl, Name *name)
{
    if (!declares_in_core(hlsl))
        return map_get(&hlsl->names.scope->symbols, map_key(name));
    return name->symbol && name->symbol->depth == hlsl->checker.depth ? name->symbol : NULL;
}

Symbol *hlsl_declare(Hlsl *hlsl, Name *name, int kind, SourcePosition position)
{
    Checker *checker = &hlsl->checker;
    Symbol *earlier = hlsl_find_here(hlsl, name);
    /* As in C++, a value may take the name of a struct, and hides it: `ConstantBuffer<Light> Light`. */
    if (earlier && earlier->kind == SYMBOL_TYPE && earlier->type->kind == TYPE_STRUCT &&
        (kind == SYMBOL_VARIABLE || kind == SYMBOL_FIELD)) {
        earlier->kind = (uint16_t)kind;
        earlier->position = position;
        return earlier;
    }

    if (declares_in_core(hlsl))
        return scope_declare(checker, name, kind, position);
    if (earlier) {
        diag_error(checker->diags, position, "'%s' is already declared in this scope", name->text);
        diag_note(checker->diags, earlier->position, "it was declared here");
    }
    Symbol *symbol = ARENA_NEW(checker->arena, Symbol);
    *symbol = (Symbol){ .name = name, .kind = (uint16_t)kind, .position = position };
    map_put(checker->arena, &hlsl->names.scope->symbols, map_key(name), symbol);
    return symbol;
}

static Symbol *own_symbol(Hlsl *hlsl, Scope *scope, Name *name)
{
    Symbol *symbol =
        scope->parent ? map_get(&scope->symbols, map_key(name)) : scope_find(&hlsl->checker, name);
    while (symbol && !scope->parent && symbol->depth > SCOPE_GLOBAL)
        symbol = symbol->shadowed;
    return symbol;
}

/* Namespaces may use each other, so each is searched once. */
static Symbol *search(Hlsl *hlsl, Scope *scope, Name *name)
{
    if (scope->visit == hlsl->search_count)
        return NULL;
    scope->visit = hlsl->search_count;
    Symbol *symbol = own_symbol(hlsl, scope, name);
    for (uint32_t i = 0; !symbol && i < scope->imports.count; i++) {
        nest(&hlsl->checker, 0);
        symbol = search(hlsl, scope->imports.items[i], name);
        unnest(&hlsl->checker);
    }
    return symbol;
}

Symbol *hlsl_find_in(Hlsl *hlsl, Scope *scope, Name *name)
{
    hlsl->search_count++;
    Symbol *symbol = search(hlsl, scope, name);
    if (symbol || strcmp(scope->prefix, "vk::") != 0)
        return symbol;
    /* The built-in members of `vk` are global names that no token can spell. */
    const char *spelling = arena_format(hlsl->checker.arena, "vk::%s", name->text);
    return scope_find(&hlsl->checker, name_of(&hlsl->checker.unit->names, spelling));
}

Symbol *hlsl_find(Hlsl *hlsl, Name *name)
{
    Symbol *symbol = name->symbol;
    if (symbol && symbol->depth > hlsl->names.local_floor)
        return symbol;
    symbol = NULL;
    for (Scope *scope = hlsl->names.scope; scope && !symbol; scope = scope->parent)
        symbol = hlsl_find_in(hlsl, scope, name);
    return symbol;
}

/* From the namespace and all that it uses. */
static void gather_overloads(Hlsl *hlsl, Scope *scope, Name *name, SymbolVec *overloads)
{
    if (scope->owner || scope->visit == hlsl->search_count)
        return;
    scope->visit = hlsl->search_count;
    const Symbol *symbol = own_symbol(hlsl, scope, name);
    if (symbol && symbol->kind == SYMBOL_FUNCTION)
        VEC_PUSH(hlsl->checker.arena, *overloads, symbol);
    nest(&hlsl->checker, 0);
    VEC_FOR_EACH (Scope *, used, scope->imports)
        gather_overloads(hlsl, *used, name, overloads);
    unnest(&hlsl->checker);
}

static Scope *namespace_of(const Type *type)
{
    Scope *scope = type->details && !object_kind(type) ? details_of(type)->scope : NULL;
    while (scope && (scope->owner || scope->binds_parameters))
        scope = scope->parent;
    return scope;
}

SymbolVec hlsl_find_overloads(Hlsl *hlsl, const Expr *path, ExprVec arguments)
{
    Name *name = path_name(path);
    Scope *scope = is_qualified(path) ? hlsl_qualifier_scope(hlsl, path) : hlsl->names.scope;
    SymbolVec overloads = { 0 };
    hlsl->search_count++;
    for (; scope; scope = scope->parent) {
        gather_overloads(hlsl, scope, name, &overloads);
        if (is_qualified(path))
            return overloads;
        if (own_symbol(hlsl, scope, name))
            break;
    }
    VEC_FOR_EACH (Expr *, argument, arguments) {
        Scope *home = namespace_of((*argument)->type);
        if (home)
            gather_overloads(hlsl, home, name, &overloads);
    }
    return overloads;
}

Symbol *hlsl_type_symbol(Hlsl *hlsl, Type *type)
{
    Symbol *symbol = ARENA_NEW(hlsl->checker.arena, Symbol);
    symbol->kind = SYMBOL_TYPE;
    symbol->type = type;
    return symbol;
}

bool hlsl_is_error_symbol(const Symbol *symbol)
{
    return (symbol->kind == SYMBOL_TYPE && type_is_error(symbol->type)) ||
           (symbol->kind == SYMBOL_VARIABLE && type_is_error(symbol->variable->type));
}

static Scope *scope_named(Hlsl *hlsl, const Expr *path)
{
    nest(&hlsl->checker, path->position);
    const Symbol *symbol = hlsl_resolve_path(hlsl, path, "namespace or type");
    unnest(&hlsl->checker);
    if (symbol->kind == SYMBOL_TYPE && symbol->type->details && details_of(symbol->type)->scope)
        return details_of(symbol->type)->scope;
    if ((symbol->kind == SYMBOL_TYPE || symbol->kind == SYMBOL_NAMESPACE) && symbol->details)
        return (Scope *)symbol->details;
    if (!hlsl_is_error_symbol(symbol))
        diag_error(hlsl->checker.diags, path->position, "'%s' is not a namespace, struct or enum",
                   path_name(path)->text);
    return NULL;
}

static const Expr *without_arguments(const Expr *path)
{
    while (path->kind == EXPR_TEMPLATE)
        path = path->operands[0];
    return path;
}

Scope *hlsl_qualifier_scope(Hlsl *hlsl, const Expr *path)
{
    path = without_arguments(path);
    if (path->count)
        return scope_named(hlsl, path->operands[0]);
    Scope *scope = hlsl->names.scope;
    while (scope->parent)
        scope = scope->parent;
    return scope;
}

Symbol *hlsl_find_path(Hlsl *hlsl, const Expr *path)
{
    if (!is_qualified(path))
        return hlsl_find(hlsl, path_name(path));
    Scope *scope = hlsl_qualifier_scope(hlsl, path);
    return scope ? hlsl_find_in(hlsl, scope, path_name(path))
                 : hlsl_type_symbol(hlsl, hlsl->checker.types->error);
}

static void report_unknown(Hlsl *hlsl, const Expr *path, const char *what)
{
    Name *name = path_name(path);
    if (!is_qualified(path) && hlsl->names.declares_locals) {
        report_undeclared(&hlsl->checker, name, path->position, what);
        return;
    }
    const char *prefix = is_qualified(path) ? hlsl_qualifier_scope(hlsl, path)->prefix : "";
    diag_error(hlsl->checker.diags, path->position, "there is no %s '%s%s'", what, prefix, name->text);
}

/* Before HLSL 2021, the variable of a `for` outlived its loop. */
static Symbol *find_loop_variable(Hlsl *hlsl, const Expr *name)
{
    Function *function = hlsl->checker.context.function;
    Symbol *symbol = function ? map_get(&hlsl_function(function)->loop_variables, map_key(name->name)) : NULL;
    if (symbol && hlsl_is_2021(hlsl))
        diag_warning(hlsl->checker.diags, name->position,
                     "'%s' is used after its loop, which HLSL 2021 does not allow", name->name->text);
    return symbol;
}

Symbol *hlsl_resolve_path(Hlsl *hlsl, const Expr *path, const char *what)
{
    Symbol *symbol = hlsl_find_path(hlsl, path);
    TemplateArguments arguments = { 0 };
    if (!symbol && path->kind == EXPR_NAME)
        symbol = find_loop_variable(hlsl, path);
    if (!symbol)
        report_unknown(hlsl, path, what);
    if (!symbol || !hlsl_check_template_arguments(hlsl, path, &arguments))
        return hlsl_type_symbol(hlsl, hlsl->checker.types->error);
    bool takes_arguments =
        path->kind == EXPR_TEMPLATE || symbol->kind == SYMBOL_TEMPLATE || symbol->kind == SYMBOL_OBJECT;
    if (!takes_arguments || hlsl_is_error_symbol(symbol))
        return symbol;
    return hlsl_instantiate(hlsl, symbol, arguments, path->position);
}

static void declare_members(Hlsl *hlsl, const Declaration *declaration)
{
    LIST_FOR_EACH (const Declaration, member, declaration->members)
        hlsl_declare_outside_function(hlsl, member);
}

void hlsl_declare_namespace(Hlsl *hlsl, const Declaration *declaration)
{
    Name *name = declaration->name;
    /* One without a name hides its members from other files only, and there are none. */
    if (!name) {
        declare_members(hlsl, declaration);
        return;
    }
    bool is_vk = !hlsl->names.scope->parent && name_is(name, "vk");
    Symbol *symbol = is_vk ? hlsl_find(hlsl, name) : hlsl_find_here(hlsl, name);
    if (!symbol || symbol->kind != SYMBOL_NAMESPACE) {
        symbol = hlsl_declare(hlsl, name, SYMBOL_NAMESPACE, declaration->position);
        symbol->details = hlsl_new_scope(hlsl, hlsl->names.scope, name);
    }
    NameContext outer = hlsl_enter_scope(hlsl, (Scope *)symbol->details);
    declare_members(hlsl, declaration);
    hlsl->names = outer;
}

void hlsl_declare_using(Hlsl *hlsl, const Declaration *declaration)
{
    const Expr *path = declaration->type;
    if (declaration->kind == DECLARATION_USING_NAMESPACE) {
        Scope *used = scope_named(hlsl, path);
        if (used)
            VEC_PUSH(hlsl->checker.arena, hlsl->names.scope->imports, used);
        return;
    }
    const Symbol *used = hlsl_find_path(hlsl, path);
    if (!used) {
        report_unknown(hlsl, path, "name");
    } else if (used->kind == SYMBOL_FUNCTION && !hlsl->names.scope->owner) {
        /* As if from a namespace that has nothing else, so that it joins the overloads that are here. */
        Scope *alone = hlsl_new_scope(hlsl, hlsl->names.scope, NULL);
        map_put(hlsl->checker.arena, &alone->symbols, map_key(used->name), (void *)used);
        VEC_PUSH(hlsl->checker.arena, hlsl->names.scope->imports, alone);
    } else {
        Symbol *symbol = hlsl_declare(hlsl, path_name(path), used->kind, path->position);
        symbol->type = used->type; /* whichever member of the union it is */
        symbol->member = used->member;
        symbol->details = used->details;
    }
}

Attempt hlsl_begin_attempt(const Hlsl *hlsl)
{
    return (Attempt){ hlsl->checker.diags->list.count, hlsl->checker.diags->error_count };
}

bool hlsl_undo_if_failed(Hlsl *hlsl, Attempt attempt)
{
    Diagnostics *diags = hlsl->checker.diags;
    if (diags->error_count == attempt.error_count)
        return false;
    diags->list.count = attempt.count;
    diags->error_count = attempt.error_count;
    return true;
}
