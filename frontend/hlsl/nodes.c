/* nodes.c: small pieces of checked tree, for the code that the front end writes on the shader's behalf. */
#include "frontend/hlsl/rules.h"
#include "frontend/lower/lower.h"

Expr *hlsl_copy_at(Hlsl *hlsl, const Expr *expr, SourcePosition position)
{
    Expr *copy = arena_copy(hlsl->checker.arena, expr, sizeof *expr + expr->count * sizeof(Expr *));
    copy->position = position;
    return copy;
}

Expr *hlsl_uint(Hlsl *hlsl, uint32_t value, SourcePosition position)
{
    return make_number(&hlsl->checker, hlsl_scalar(hlsl, SCALAR_UINT), value, position);
}

Expr *hlsl_temporary(Hlsl *hlsl, Type *type, SourcePosition position)
{
    Checker *checker = &hlsl->checker;
    return make_variable(checker, variable_new(checker, NULL, type, SpvStorageClassFunction, position),
                         position);
}

Expr *hlsl_compose(Hlsl *hlsl, Type *type, ExprVec parts, SourcePosition position)
{
    Checker *checker = &hlsl->checker;
    return hlsl_settled(
        hlsl, fold(checker, make_node(checker, EXPR_COMPOSE, type, position, parts.count, parts.items)));
}

Expr *hlsl_part(Hlsl *hlsl, Expr *whole, uint32_t index, SourcePosition position)
{
    if (expr_is_error(whole))
        return whole;
    /* A global struct of resources exists only as the composite of its parts. */
    if (whole->kind == EXPR_COMPOSE && whole->type->contents & TYPE_HOLDS_OPAQUE &&
        !(whole->flags & EXPR_HAS_EFFECTS))
        return whole->operands[index];
    if (whole->type->kind == TYPE_STRUCT)
        return make_member(&hlsl->checker, whole, index, position);
    return make_index(&hlsl->checker, whole, hlsl_uint(hlsl, index, position), position);
}

Expr *hlsl_sequence(Hlsl *hlsl, ExprVec steps, SourcePosition position)
{
    Checker *checker = &hlsl->checker;
    if (!steps.count)
        return hlsl_void(hlsl, hlsl_uint(hlsl, 0, position));
    return make_node(checker, EXPR_SEQUENCE, VEC_LAST(steps)->type, position, steps.count, steps.items);
}

Expr *hlsl_void(Hlsl *hlsl, Expr *value)
{
    Checker *checker = &hlsl->checker;
    return make_node(checker, EXPR_CONVERT, checker->types->void_type, value->position, OPERANDS(value));
}

Expr *hlsl_share(Hlsl *hlsl, Expr *value, ExprVec *shared)
{
    if (value->kind == EXPR_CONSTANT || value->kind == EXPR_SHARED)
        return value;
    Expr *node = make_shared(&hlsl->checker, value);
    VEC_PUSH(hlsl->checker.arena, *shared, node);
    return node;
}

Expr *hlsl_with_shared(Hlsl *hlsl, ExprVec shared, Expr *body)
{
    while (shared.count)
        body = make_let(&hlsl->checker, VEC_POP(shared), body);
    return body;
}

typedef struct Instruction {
    Intrinsic intrinsic;
    SpvOp op;
} Instruction;

static IrInst *lower_instruction(Lowering *lowering, const Expr *call)
{
    SpvOp op = ((const Instruction *)call->intrinsic)->op;
    IrArgument *arguments = ARENA_ARRAY(lowering->arena, IrArgument, call->count);
    for (uint32_t i = 0; i < call->count; i++)
        arguments[i].value = lower_value(lowering, call->operands[i]);
    if (ir_is_terminator(op))
        emit_terminator(lowering, op, call->count, arguments);
    else if (call->type->kind == TYPE_VOID)
        emit(lowering, op, NULL, call->count, arguments);
    else
        return emit(lowering, op, lower_type(call->type), call->count, arguments);
    return NULL;
}

Expr *hlsl_instruction(Hlsl *hlsl, SpvOp op, Type *type, SourcePosition position, uint32_t count,
                       Expr *const *operands)
{
    Instruction *instruction = ARENA_NEW(hlsl->checker.arena, Instruction);
    *instruction = (Instruction){ { .lower = lower_instruction }, op };
    return make_intrinsic(&hlsl->checker, &instruction->intrinsic,
                          type ? type : hlsl->checker.types->void_type, position, count, operands);
}

Expr *hlsl_address(Hlsl *hlsl, Expr *place)
{
    Type *type = type_pointer(place->type, origin_of(place).storage);
    return make_node(&hlsl->checker, EXPR_ADDRESS, type, place->position, OPERANDS(place));
}

Stmt *hlsl_statement(Hlsl *hlsl, Expr *value)
{
    Stmt *statement = stmt_new(hlsl->checker.arena, STMT_EXPRESSION, value->position);
    statement->value = value;
    return statement;
}

Stmt *hlsl_if(Hlsl *hlsl, Expr *condition, Expr *action)
{
    Stmt *statement = stmt_new(hlsl->checker.arena, STMT_IF, condition->position);
    statement->value = condition;
    statement->body = hlsl_statement(hlsl, action);
    return statement;
}

bool hlsl_expect_arguments(Hlsl *hlsl, const CallRequest *call, uint32_t count, Type *const *types)
{
    Checker *checker = &hlsl->checker;
    ExprVec arguments = call->arguments;
    if (arguments.count != count) {
        diag_error(checker->diags, call->position, "'%s' takes %u argument%s, but is given %u",
                   call->name->text, count, count == 1 ? "" : "s", arguments.count);
        return false;
    }
    bool is_sound = true;
    for (uint32_t i = 0; i < count; i++) {
        if (types[i])
            arguments.items[i] = convert_implicitly(checker, arguments.items[i], types[i], "in an argument");
        is_sound &= !expr_is_error(arguments.items[i]);
    }
    return is_sound;
}

IrInst *hlsl_refuse_lowering(Lowering *lowering, const Expr *expr, const char *message)
{
    diag_error(lowering->unit->diags, expr->position, "%s", message);
    return expr->type->kind == TYPE_VOID ? NULL : ir_undef(lowering->module, lower_type(expr->type));
}
