/* types.c: the names of types, and what a type's syntax means. */
#include "frontend/hlsl/rules.h"

static const char SCALAR_NAMES[SCALAR_COUNT][sizeof "min16float"] = {
    [SCALAR_BOOL] = "bool",          [SCALAR_INT16] = "int16_t",
    [SCALAR_UINT16] = "uint16_t",    [SCALAR_INT] = "int",
    [SCALAR_UINT] = "uint",          [SCALAR_INT64] = "int64_t",
    [SCALAR_UINT64] = "uint64_t",    [SCALAR_HALF] = "half",
    [SCALAR_PLAIN_HALF] = "half",    [SCALAR_FLOAT] = "float",
    [SCALAR_DOUBLE] = "double",      [SCALAR_MIN_INT] = "min16int",
    [SCALAR_MIN_UINT] = "min16uint", [SCALAR_MIN_FLOAT] = "min16float",
};

const char *hlsl_spell(const Type *type)
{
    const char *scalar = SCALAR_NAMES[type->scalar];
    if (type->kind == TYPE_MATRIX)
        return arena_format(type->table->arena, "%s%ux%u", scalar, type->count, type->element->count);
    if (type->kind == TYPE_VECTOR)
        return arena_format(type->table->arena, "%s%u", scalar, type->count);
    return type->kind == TYPE_SCALAR ? scalar : type->kind == TYPE_SAMPLER ? "SamplerState" : "texture";
}

Type *hlsl_shaped(Hlsl *hlsl, Scalar scalar, uint32_t rows, uint32_t columns)
{
    TypeTable *types = hlsl->checker.types;
    if (rows)
        return type_matrix(types, scalar, rows, columns);
    return columns ? type_true_vector(types, scalar, columns) : type_scalar(types, scalar);
}

bool hlsl_is_auto(const Expr *syntax)
{
    return syntax->kind == EXPR_NAME && name_is(syntax->name, "auto");
}

/* `T[2][3]` is an index of an index, whose outermost node has the innermost size. */
static Type *try_array_type(Hlsl *hlsl, const Expr *syntax, uint8_t *order)
{
    Checker *checker = &hlsl->checker;
    const Expr *element = syntax;
    while (element->kind == EXPR_INDEX)
        element = element->operands[0];
    Type *type = hlsl_try_type(hlsl, element, order);
    for (; type && syntax != element; syntax = syntax->operands[0])
        type =
            make_array_type(checker, type, check_expression(checker, syntax->operands[1]), syntax->position);
    return type;
}

static Type *type_of_symbol(const Symbol *symbol, uint8_t *order)
{
    if (hlsl_is_error_symbol(symbol) && symbol->kind == SYMBOL_VARIABLE)
        return symbol->variable->type;
    if (symbol->kind != SYMBOL_TYPE)
        return NULL;
    if (order && symbol->member)
        *order = (uint8_t)symbol->member;
    return symbol->type;
}

Type *hlsl_try_type(Hlsl *hlsl, const Expr *syntax, uint8_t *order)
{
    if (syntax->kind == EXPR_INDEX)
        return try_array_type(hlsl, syntax, order);
    if (syntax->kind == EXPR_DEFINITION)
        return hlsl_define_type(hlsl, syntax->declaration);
    if (syntax->kind == EXPR_SPECIAL && syntax->op == SPECIAL_QUALIFIED) {
        nest(&hlsl->checker, syntax->position);
        Type *type = hlsl_resolve_type(hlsl, syntax->operands[0], order);
        unnest(&hlsl->checker);
        if (order)
            *order = hlsl_matrix_order(syntax->special, *order);
        return type;
    }
    if (!is_path(syntax))
        return NULL;

    NumericName numeric;
    const Name *name = path_name(syntax);
    const Symbol *symbol = hlsl_find_path(hlsl, syntax);
    if (!symbol && hlsl_numeric_name(name->text, &numeric))
        return fail_at(&hlsl->checker, syntax->position, "'%s' needs the option -fhlsl-16bit-types",
                       name->text)
            ->type;
    bool is_plain = symbol && syntax->kind != EXPR_TEMPLATE && symbol->kind != SYMBOL_TEMPLATE &&
                    symbol->kind != SYMBOL_OBJECT;
    if (symbol && (is_plain || symbol->kind == SYMBOL_FUNCTION || hlsl_is_error_symbol(symbol)))
        return type_of_symbol(symbol, order);
    return symbol ? type_of_symbol(hlsl_resolve_path(hlsl, syntax, "type"), order) : NULL;
}

Type *hlsl_resolve_type(Hlsl *hlsl, const Expr *syntax, uint8_t *order)
{
    Type *type = hlsl_try_type(hlsl, syntax, order);
    if (type)
        return type;
    if (!is_path(syntax))
        return fail_at(&hlsl->checker, syntax->position, "expected a type")->type;
    if (hlsl_is_error_symbol(hlsl_resolve_path(hlsl, syntax, "type")))
        return hlsl->checker.types->error;
    return fail_at(&hlsl->checker, syntax->position, "'%s' is not a type", path_name(syntax)->text)->type;
}

Type *hlsl_value_type(Hlsl *hlsl, Type *type, SourcePosition position)
{
    Type *element = type_innermost(type);
    if (object_kind(element) == OBJECT_CONSTANT_BUFFER)
        return type_with_innermost(type, details_of(element)->element);
    if (element->kind == TYPE_VOID || element->kind == TYPE_STRING)
        return fail_at(&hlsl->checker, position, "there can be no value of the type '%s' here",
                       type_name(element))
            ->type;
    if (element->kind == TYPE_STRUCT && element->details && !details_of(element)->is_complete)
        return fail_at(&hlsl->checker, position, "'%s' is not defined yet", type_name(element))->type;
    return type;
}

Type *hlsl_declared_type(Hlsl *hlsl, Type *element, const Declarator *declarator, const Traits *traits)
{
    const TypeDetails *details = details_of(element);
    if (object_kind(element) == OBJECT_STRUCTURED_BUFFER && traits->qualifiers.order &&
        !details->arguments.items[0].order && type_innermost(details->element)->kind == TYPE_MATRIX) {
        TemplateArguments ordered = { 0 };
        VEC_PUSH(hlsl->checker.arena, ordered,
                 (TemplateArgument){ details->element, .order = traits->qualifiers.order });
        element = hlsl_object_type(hlsl, details->object, ordered, declarator->position);
    }

    return check_array_sizes(&hlsl->checker, element, declarator);
}

void hlsl_declare_typedef(Hlsl *hlsl, const Declaration *declaration, const Declarator *declarator,
                          Type *type, uint8_t order)
{
    if (!type)
        type = fail_at(&hlsl->checker, declarator->position, "a typedef cannot be 'auto'")->type;
    const Symbol *earlier = hlsl_find_here(hlsl, declarator->name);
    if (earlier && earlier->kind == SYMBOL_TYPE && type_equal(earlier->type, type))
        return;
    const Symbol *original =
        is_path(declaration->type) && !type_is_error(type) ? hlsl_find_path(hlsl, declaration->type) : NULL;
    Symbol *symbol = hlsl_declare(hlsl, declarator->name, SYMBOL_TYPE, declarator->position);
    symbol->type = type;
    symbol->member = order;
    symbol->details = original && original->kind == SYMBOL_TYPE ? original->details : NULL;
}
