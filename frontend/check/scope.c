/* scope.c: what names mean. Each name points at its innermost symbol, which points at the one that it
 * shadows, so a lookup is one load. */
#include "frontend/check/checker.h"

void checker_init(Checker *checker, Unit *unit, const LanguageRules *rules)
{
    *checker = (Checker){
        .unit = unit,
        .rules = rules,
        .arena = unit->arena,
        .diags = unit->diags,
        .types = &unit->types,
        .module = unit->module,
        .depth = SCOPE_GLOBAL,
    };
}

void scope_enter(Checker *checker)
{
    checker->depth++;
}

void scope_leave(Checker *checker)
{
    while (checker->symbols.count && VEC_LAST(checker->symbols)->depth == checker->depth) {
        Symbol *symbol = VEC_POP(checker->symbols);
        symbol->name->symbol = symbol->shadowed;
    }
    checker->depth--;
}

Symbol *scope_find(Checker *checker, Name *name)
{
    if (!name->was_resolved) {
        name->was_resolved = true;
        checker->rules->declare_built_in(checker, name);
    }
    return name->symbol;
}

static Symbol *symbol_new(Checker *checker, Name *name, int kind)
{
    Symbol *symbol = ARENA_NEW(checker->arena, Symbol);
    symbol->name = name;
    symbol->kind = (uint16_t)kind;
    return symbol;
}

static bool stands_for_error(const Symbol *symbol)
{
    return symbol->kind == SYMBOL_VARIABLE && symbol->variable && type_is_error(symbol->variable->type);
}

Symbol *scope_declare(Checker *checker, Name *name, int kind, SourcePosition position)
{
    Symbol *earlier = scope_find(checker, name);
    if (earlier && earlier->depth == checker->depth && !stands_for_error(earlier)) {
        diag_error(checker->diags, position, "'%s' is already declared in this scope", name->text);
        if (earlier->position)
            diag_note(checker->diags, earlier->position, "the earlier declaration is here");
    }
    Symbol *symbol = symbol_new(checker, name, kind);
    symbol->shadowed = earlier;
    symbol->depth = checker->depth;
    symbol->position = position;
    VEC_PUSH(checker->arena, checker->symbols, symbol);
    return name->symbol = symbol;
}

Symbol *scope_declare_built_in(Checker *checker, Name *name, int kind)
{
    Symbol **outermost = &name->symbol;
    while (*outermost && (*outermost)->depth != SCOPE_BUILT_IN)
        outermost = &(*outermost)->shadowed;
    name->was_resolved = true;
    return *outermost = symbol_new(checker, name, kind);
}

Expr *report_undeclared(Checker *checker, Name *name, SourcePosition position, const char *what)
{
    Suggestion suggestion = { .word = name->text };
    for (uint32_t i = checker->symbols.count; i--;) {
        if (!stands_for_error(checker->symbols.items[i]))
            suggestion_consider(&suggestion, checker->symbols.items[i]->name->text);
    }
    if (checker->rules->suggest_built_in)
        checker->rules->suggest_built_in(checker, &suggestion);
    if (suggestion.best)
        diag_error(checker->diags, position, "undeclared %s '%s'; did you mean '%s'?", what, name->text,
                   suggestion.best);
    else
        diag_error(checker->diags, position, "undeclared %s '%s'", what, name->text);
    if (!name->symbol)
        declare_variable(
            checker, variable_new(checker, name, checker->types->error, SpvStorageClassFunction, position));
    return make_error(checker, position);
}

Variable *variable_new(Checker *checker, Name *name, Type *type, SpvStorageClass storage,
                       SourcePosition position)
{
    Variable *variable = ARENA_NEW(checker->arena, Variable);
    variable->name = name;
    variable->type = type;
    variable->storage = storage;
    variable->position = position;
    if (storage != SpvStorageClassFunction)
        VEC_PUSH(checker->arena, checker->unit->globals, variable);
    return variable;
}

void declare_variable(Checker *checker, Variable *variable)
{
    if (variable->name)
        scope_declare(checker, variable->name, SYMBOL_VARIABLE, variable->position)->variable = variable;
}

Stmt *initialize_variable(Checker *checker, Variable *variable, Expr *value)
{
    bool is_local = variable->storage == SpvStorageClassFunction;
    if (value && value->kind == EXPR_CONSTANT) {
        if (has_qualifier(&variable->qualifiers, QUALIFIER_CONST))
            variable->constant = value->value;
        else if (!is_local)
            variable->initializer = value->value;
        if (variable->constant || variable->initializer)
            value = NULL;
    }
    if (!is_local && !value)
        return NULL;

    Stmt *stmt = stmt_new(checker->arena, STMT_VARIABLE, variable->position);
    stmt->variable = variable;
    stmt->value = value;
    if (is_local)
        return stmt;
    Unit *unit = checker->unit;
    *(unit->last_initializer ? &unit->last_initializer->next : &unit->first_initializer) = stmt;
    unit->last_initializer = stmt;
    return NULL;
}
