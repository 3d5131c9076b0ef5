/* enums.c: an enum is its underlying integer under a name of its own, which only overloads and templates can
 * tell. */
#include "frontend/hlsl/rules.h"

static void declare_enumerators(Hlsl *hlsl, const Declaration *declaration, Type *type, Scope *scope)
{
    Checker *checker = &hlsl->checker;
    int64_t value = 0;
    LIST_FOR_EACH (const Declarator, enumerator, declaration->declarators) {
        NameContext outer = hlsl_enter_scope(hlsl, scope);
        if (enumerator->initializer)
            constant_integer(checker, hlsl_check_initializer(hlsl, enumerator->initializer, type), false,
                             "an enum's value", &value);
        Expr *constant = make_number(checker, type, value, enumerator->position);
        hlsl_declare(hlsl, enumerator->name, SYMBOL_VALUE, enumerator->position)->details = constant;
        hlsl->names = outer;
        if (declaration->kind == DECLARATION_ENUM)
            hlsl_declare(hlsl, enumerator->name, SYMBOL_VALUE, enumerator->position)->details = constant;
        value = (int64_t)((uint64_t)value + 1);
    }
}

Type *hlsl_define_enum(Hlsl *hlsl, const Declaration *declaration)
{
    Type *type =
        declaration->type ? hlsl_resolve_type(hlsl, declaration->type, NULL) : hlsl_scalar(hlsl, SCALAR_INT);
    if (type->kind != TYPE_SCALAR || !type_is_integer(type)) {
        if (!type_is_error(type))
            diag_error(hlsl->checker.diags, declaration->position, "an enum's type must be an integer");
        type = hlsl_scalar(hlsl, SCALAR_INT);
    }
    Scope *scope = hlsl_new_scope(hlsl, hlsl->names.scope, declaration->name);
    if (declaration->name) {
        type = arena_copy(hlsl->checker.arena, type, sizeof *type);
        type->name =
            arena_format(hlsl->checker.arena, "%s%s", hlsl->names.scope->prefix, declaration->name->text);
        Symbol *symbol = hlsl_declare(hlsl, declaration->name, SYMBOL_TYPE, declaration->position);
        symbol->type = type;
        symbol->details = scope;
    }
    declare_enumerators(hlsl, declaration, type, scope);
    return type;
}
