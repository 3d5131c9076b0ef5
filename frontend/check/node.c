/* node.c: making checked nodes, and folding those that are constant expressions. */
#include "frontend/check/checker.h"
#include "frontend/lower/lower.h"

enum { MAX_ARRAY_SIZE = INT32_MAX };

Expr *make_error(Checker *checker, SourcePosition position)
{
    return make_node(checker, EXPR_ERROR, checker->types->error, position, 0, NULL);
}

Expr *fail_at(Checker *checker, SourcePosition position, const char *format, ...)
{
    Text message = { .arena = checker->arena };
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&message, format, arguments);
    va_end(arguments);
    diag_error(checker->diags, position, "%s", text_string(&message));
    return make_error(checker, position);
}

Expr *make_node(Checker *checker, ExprKind kind, Type *type, SourcePosition position, uint32_t count,
                Expr *const *operands)
{
    Expr *expr = expr_new(checker->arena, kind, position, count, operands);
    expr->type = type;
    uint8_t shared_by_all = count ? EXPR_IS_LITERAL : 0;
    for (uint32_t i = 0; i < count; i++) {
        expr->flags |= operands[i]->flags & ~EXPR_IS_LITERAL;
        shared_by_all &= operands[i]->flags;
        expr->precision = MAX(expr->precision, operands[i]->precision);
        if (expr_is_error(operands[i]))
            expr->type = checker->types->error;
    }
    expr->flags |= shared_by_all;
    if (type_is_bool(type))
        expr->precision = PRECISION_NONE;
    return expr;
}

/* The lowering knows what each node computes, so it also evaluates them: there is no second interpreter. */
Expr *fold(Checker *checker, Expr *expr)
{
    for (uint32_t i = 0; i < expr->count; i++) {
        if (expr->operands[i]->kind != EXPR_CONSTANT)
            return expr;
    }
    if (expr_is_error(expr) || expr->type->contents & checker->unit->storage_only_scalars)
        return expr;
    IrInst *value = lower_constant(checker->unit, expr);
    if (value) {
        expr->kind = EXPR_CONSTANT;
        expr->flags &= EXPR_IS_LITERAL;
        expr->value = value;
        expr->count = 0;
    }
    return expr;
}

Expr *make_constant(Checker *checker, Type *type, IrInst *value, SourcePosition position)
{
    Expr *expr = make_node(checker, EXPR_CONSTANT, type, position, 0, NULL);
    expr->value = value;
    return expr;
}

Expr *make_number(Checker *checker, Type *type, int64_t value, SourcePosition position)
{
    IrInst *ir_type = lower_type(type);
    IrInst *constant = type_is_float(type) ? ir_constant_float(checker->module, ir_type, (double)value)
                                           : ir_constant(checker->module, ir_type, (uint64_t)value);
    return make_constant(checker, type, constant, position);
}

Expr *make_variable(Checker *checker, Variable *variable, SourcePosition position)
{
    Expr *expr = make_constant(checker, variable->type, variable->constant, position);
    if (!variable->constant) {
        expr->kind = EXPR_VARIABLE;
        expr->variable = variable;
    }
    variable->is_used = true;
    expr->precision = variable->qualifiers.precision;
    if (!has_qualifier(&variable->qualifiers, QUALIFIER_CONST))
        expr->flags |= EXPR_READS_VARIABLE;
    if (has_qualifier(&variable->qualifiers, QUALIFIER_NON_UNIFORM))
        expr->flags |= EXPR_IS_NON_UNIFORM;
    if (has_qualifier(&variable->qualifiers, QUALIFIER_VOLATILE))
        expr->flags |= EXPR_NEEDS_GUARD;
    return expr;
}

Expr *make_intrinsic(Checker *checker, const Intrinsic *intrinsic, Type *type, SourcePosition position,
                     uint32_t count, Expr *const *operands)
{
    Expr *expr = make_node(checker, EXPR_INTRINSIC, type, position, count, operands);
    expr->intrinsic = intrinsic;
    if (intrinsic->is_pure)
        return fold(checker, expr);
    expr->flags |= EXPR_HAS_EFFECTS | EXPR_NEEDS_GUARD;
    /* What was read from a resource says nothing of how the resource was chosen. */
    if (!(type->contents & TYPE_HOLDS_OPAQUE))
        expr->flags &= ~EXPR_IS_NON_UNIFORM;
    return expr;
}

Expr *make_shared(Checker *checker, Expr *value)
{
    return make_node(checker, EXPR_SHARED, value->type, value->position, OPERANDS(value));
}

Expr *make_let(Checker *checker, Expr *shared, Expr *body)
{
    Expr *expr = make_node(checker, EXPR_LET, body->type, body->position, OPERANDS(shared, body));
    expr->precision = body->precision;
    return expr;
}

bool constant_integer(Checker *checker, const Expr *expr, bool may_specialize, const char *what,
                      int64_t *value)
{
    if (expr_is_error(expr))
        return false;
    bool is_integer =
        expr->kind == EXPR_CONSTANT && type_is_integer(expr->type) && type_leaf_count(expr->type) == 1;
    IrInst *constant = is_integer ? unit_default_value(checker->unit, expr->value) : NULL;
    if (!constant) {
        diag_error(checker->diags, expr->position, "%s must be a constant integer", what);
        return false;
    }
    if (!may_specialize && constant != expr->value) {
        diag_error(checker->diags, expr->position, "%s cannot depend on a specialization constant", what);
        return false;
    }
    bool is_signed = type_domain(expr->type) == DOMAIN_SIGNED;
    *value = is_signed ? ir_constant_signed(constant) : (int64_t)MIN(ir_constant_bits(constant), INT64_MAX);
    return true;
}

Type *make_array_type(Checker *checker, Type *element, Expr *size, SourcePosition position)
{
    if (element->kind == TYPE_VOID)
        return fail_at(checker, position, "there are no arrays of 'void'")->type;
    if (element->depth >= MAX_NESTING)
        diag_fatal(checker->diags, position, "the type is nested too deeply");
    if (!size)
        return type_unsized_array(element, ARRAY_UNSIZED);
    /* Only the driver knows how much of a cooperative matrix each invocation holds. */
    if (size->kind == EXPR_LENGTH && size->operands[0]->type->kind == TYPE_COOPERATIVE) {
        IrInst *matrix = size->operands[0]->type->ir;
        IrArgument operands[] = { IR_WORD(cooperative_length_opcode(matrix)), IR_ID(matrix) };
        return type_specialized_array(element,
                                      ir_intern(checker->module, SpvOpSpecConstantOp,
                                                ir_type_int(checker->module, 32, false), 2, operands),
                                      1);
    }
    int64_t count;
    if (!constant_integer(checker, size, true, "the size of an array", &count))
        return checker->types->error;
    /* A default that is no valid size is the application's to override. */
    if (!expr_is_known(size))
        return type_specialized_array(element, size->value, (uint32_t)MIN(MAX(count, 1), MAX_ARRAY_SIZE));
    if (count < 1 || count > MAX_ARRAY_SIZE)
        return fail_at(checker, size->position, "the size of an array must be from 1 to %d, not %lld",
                       MAX_ARRAY_SIZE, (long long)count)
            ->type;
    return type_array(element, (uint32_t)count);
}

void complete_struct(Checker *checker, Type *structure, Member *members, uint32_t count)
{
    /* The first is SPIR-V's limit. The second keeps each walk over a type short. */
    enum { MAX_MEMBERS = 16383, MAX_NESTED_MEMBERS = 1 << 16 };
    type_set_members(structure, members, count);
    if (count > MAX_MEMBERS)
        diag_fatal(checker->diags, structure->position, "the struct has more than %d members", MAX_MEMBERS);
    if (structure->nested_members > MAX_NESTED_MEMBERS)
        diag_fatal(checker->diags, structure->position,
                   "the struct has more than %d members, with those of the structs in it",
                   MAX_NESTED_MEMBERS);
    if (structure->depth > MAX_NESTING)
        diag_fatal(checker->diags, structure->position, "the struct is nested more than %d deep",
                   MAX_NESTING);
}

Type *check_array_sizes(Checker *checker, Type *element, const Declarator *declarator)
{
    for (uint32_t i = declarator->sizes.count; i--;) {
        Expr *size = declarator->sizes.items[i];
        element = make_array_type(checker, element, size ? check_expression(checker, size) : NULL,
                                  declarator->position);
    }
    return element;
}
