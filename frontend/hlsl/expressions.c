/* expressions.c: names, fields, indexes and casts. */
#include "frontend/hlsl/rules.h"
#include "frontend/layout.h"

Expr *hlsl_self(Hlsl *hlsl, SourcePosition position)
{
    Function *function = hlsl->checker.context.function;
    Variable *self = function ? hlsl_function(function)->self : NULL;
    return self ? make_variable(&hlsl->checker, self, position) : NULL;
}

static Expr *field_of(Hlsl *hlsl, Expr *object, const Symbol *symbol, SourcePosition position)
{
    if (!object || hlsl_base_distance(object->type, symbol->type) < 0)
        return fail_at(&hlsl->checker, position, "'%s' is a member of '%s', and needs an object",
                       symbol->name->text, type_name(symbol->type));
    const Field *field = &details_of(symbol->type)->fields.items[symbol->member];
    return hlsl_field_value(hlsl, hlsl_as_base(hlsl, object, symbol->type), field, position);
}

Expr *hlsl_symbol_value(Hlsl *hlsl, const Symbol *symbol, SourcePosition position)
{
    Checker *checker = &hlsl->checker;
    switch (symbol->kind) {
    case SYMBOL_VARIABLE:
    case SYMBOL_MEMBER:
        if (symbol->variable->storage == SpvStorageClassWorkgroup)
            hlsl_require_stages(hlsl, WORKGROUP_STAGES, symbol->name->text, position);
        hlsl_use_resource(hlsl, symbol->variable);
        return make_symbol_value(checker, symbol, position);
    case SYMBOL_VALUE:
        return hlsl_copy_at(hlsl, symbol->details, position);
    case SYMBOL_BUFFER:
        hlsl_use_resource(hlsl, symbol->variable);
        return hlsl_buffer_handle(hlsl, symbol->variable, (Type *)symbol->details, position);
    case SYMBOL_FIELD:
        return field_of(hlsl, hlsl_self(hlsl, position), symbol, position);
    case SYMBOL_FUNCTION:
        return fail_at(checker, position, "the function '%s' is not called", symbol->name->text);
    default:
        if (hlsl_is_error_symbol(symbol))
            return make_error(checker, position);
        return fail_at(checker, position, "expected a value, but found a %s",
                       symbol->kind == SYMBOL_NAMESPACE ? "namespace" : "type");
    }
}

/* `_m01_m10` counts from zero, and `_12_21` from one. */
static Expr *swizzle_matrix(Checker *checker, Expr *matrix, const Name *name, SourcePosition position)
{
    Swizzle swizzle = { 0 };
    for (const char *next = name->text; *next; next += 2) {
        bool is_from_zero = next[0] == '_' && next[1] == 'm';
        bool is_sound = *next == '_' && swizzle.count < MAX_VECTOR;
        next += 1 + is_from_zero;
        char origin = is_from_zero ? '0' : '1';
        uint32_t row = (uint32_t)(next[0] - origin);
        uint32_t column = next[0] ? (uint32_t)(next[1] - origin) : UINT32_MAX;
        if (!is_sound || row >= matrix->type->count || column >= matrix->type->element->count)
            return fail_at(checker, position, "'%s' has no components '%s'", type_name(matrix->type),
                           name->text);
        swizzle.letters[swizzle.count++] = (uint8_t)(row * MAX_VECTOR + column);
    }
    return make_swizzle(checker, matrix, swizzle, position);
}

static bool is_texture(const Type *type)
{
    return object_kind(type) == OBJECT_TEXTURE;
}

/* `texture.mips` and `texture.mips[level]` are nodes of this kind, which only a further index makes sense of.
 */
static IrInst *refuse_level(Lowering *lowering, const Expr *call)
{
    return hlsl_refuse_lowering(lowering, call, "'.mips' and '.sample' must be followed by two indexes");
}

static const Intrinsic TEXTURE_LEVEL = { .lower = refuse_level };

static Expr *check_field(Hlsl *hlsl, const Expr *syntax)
{
    Checker *checker = &hlsl->checker;
    Expr *object = check_expression(checker, syntax->operands[0]);
    Type *type = object->type;
    Name *name = syntax->name;
    SourcePosition position = syntax->position;
    if (type->kind == TYPE_MATRIX)
        return swizzle_matrix(checker, object, name, position);
    if (is_texture(type) && name_is(name, type->image.is_multisampled ? "sample" : "mips"))
        return make_intrinsic(checker, &TEXTURE_LEVEL, checker->types->void_type, position, OPERANDS(object));
    if (type->kind == TYPE_ARRAY && type->sizing == ARRAY_SIZED && name_is(name, "Length"))
        return make_conversion(checker, make_length(checker, object, position),
                               hlsl_scalar(hlsl, SCALAR_UINT));

    Scope *scope = type->details ? details_of(type)->scope : NULL;
    const Symbol *symbol = scope ? hlsl_find_in(hlsl, scope, name) : NULL;
    if (symbol)
        return symbol->kind == SYMBOL_FIELD ? field_of(hlsl, object, symbol, position)
                                            : hlsl_symbol_value(hlsl, symbol, position);
    if (type->details && !scope)
        return fail_at(checker, position, "'%s' has no member '%s'", type_name(type), name->text);
    return make_field(checker, object, name, position);
}

/* Any number will do as an index. */
static Expr *as_index(Hlsl *hlsl, Expr *index)
{
    bool is_integer = index->type->kind == TYPE_SCALAR && type_is_integer(index->type);
    return is_integer ? index : hlsl_to_uint(hlsl, index, "in an index");
}

static Expr *index_texture_level(Hlsl *hlsl, Expr *base, Expr *index, SourcePosition position)
{
    if (base->count == 2)
        return hlsl_index_texture(hlsl, base->operands[0], index, base->operands[1], position);
    return make_intrinsic(&hlsl->checker, &TEXTURE_LEVEL, base->type, position,
                          OPERANDS(base->operands[0], as_index(hlsl, index)));
}

Expr *hlsl_index(Checker *checker, Expr *base, Expr *index, SourcePosition position)
{
    Hlsl *hlsl = hlsl_of(checker);
    if (base->kind == EXPR_INTRINSIC && base->intrinsic == &TEXTURE_LEVEL)
        return index_texture_level(hlsl, base, index, position);
    if (is_texture(base->type))
        return hlsl_index_texture(hlsl, base, index, NULL, position);
    Expr *result = hlsl_call_operator(hlsl, "[]", base, EXPRS(index), position);
    if (result || expr_is_error(index = as_index(hlsl, index)))
        return result ? result : index;
    if ((result = hlsl_index_buffer(hlsl, base, index, position)) ||
        (result = hlsl_index_heap(hlsl, base, index, position)) ||
        (result = hlsl_index_mesh_output(hlsl, base, index, position)))
        return result;
    if (base->kind == EXPR_COMPOSE && expr_is_known(index) && ir_constant_bits(index->value) < base->count &&
        base->type->kind == TYPE_ARRAY)
        return hlsl_part(hlsl, base, (uint32_t)ir_constant_bits(index->value), position);
    return make_index(checker, base, index, position);
}

static Expr *check_sizeof(Hlsl *hlsl, const Expr *syntax)
{
    Checker *checker = &hlsl->checker;
    Type *type = hlsl_try_type(hlsl, syntax->operands[0], NULL);
    type = hlsl_value_type(hlsl, type ? type : check_expression(checker, syntax->operands[0])->type,
                           syntax->position);
    if (type_is_error(type))
        return make_error(checker, syntax->position);
    if (type->contents & (TYPE_HOLDS_OPAQUE | TYPE_HOLDS_SPECIALIZED_ARRAY))
        return fail_at(checker, syntax->position, "'%s' has no size", type_name(type));
    /* As in C, a struct's size includes the padding that would come before another. */
    Extent extent = layout_extent(type_array(type, 2), (Layout){ PACKING_SCALAR });
    return hlsl_uint(hlsl, extent.stride, syntax->position);
}

static Expr *check_discard(Hlsl *hlsl, SourcePosition position)
{
    hlsl_require_stages(hlsl, FRAGMENT_STAGE, "discard", position);

    return hlsl_instruction(hlsl, hlsl_discard_opcode(hlsl->checker.module), NULL, position, 0, NULL);
}

static Expr *check_base(Hlsl *hlsl, const Expr *syntax)
{
    Expr *object = hlsl_decay(hlsl, check_expression(&hlsl->checker, syntax->operands[0]));
    for (Type *type = object->type; type; type = type->details ? details_of(type)->base : NULL) {
        const Symbol *own = type->details && details_of(type)->scope
                                ? hlsl_find_in(hlsl, details_of(type)->scope, syntax->special)
                                : NULL;
        if (own && own->kind == SYMBOL_TYPE && own->type == type)
            return hlsl_as_base(hlsl, object, type);
    }
    return expr_is_error(object) ? object
                                 : fail_at(&hlsl->checker, syntax->position, "'%s' is not a base of '%s'",
                                           ((Name *)syntax->special)->text, type_name(object->type));
}

static Expr *check_special(Hlsl *hlsl, const Expr *syntax)
{
    switch (syntax->op) {
    case SPECIAL_SIZEOF:
        return check_sizeof(hlsl, syntax);
    case SPECIAL_DISCARD:
        return check_discard(hlsl, syntax->position);
    case SPECIAL_BASE:
        return check_base(hlsl, syntax);
    default:
        return fail_at(&hlsl->checker, syntax->position, "expected a value, but found a type");
    }
}

Expr *hlsl_check_expression(Checker *checker, const Expr *syntax)
{
    Hlsl *hlsl = hlsl_of(checker);
    if (is_path(syntax))
        return hlsl_symbol_value(hlsl, hlsl_resolve_path(hlsl, syntax, "name"), syntax->position);
    switch (syntax->kind) {
    case EXPR_LITERAL:
        return hlsl_check_literal(hlsl, syntax->token);
    case EXPR_FIELD:
        return check_field(hlsl, syntax);
    case EXPR_APPLY:
        return hlsl_check_call(hlsl, syntax);
    case EXPR_CAST: {
        Type *type = hlsl_resolve_type(hlsl, syntax->operands[0], NULL);
        return hlsl_cast(hlsl, check_expression(checker, syntax->operands[1]), type, syntax->position);
    }
    case EXPR_SPECIAL:
        return check_special(hlsl, syntax);
    default:
        return fail_at(checker, syntax->position, "expected a value");
    }
}
