/* statement.c: structured control flow. Code is made for every statement, reachable or not:
 * it is post-process that prunes. */
#include "frontend/lower/debug.h"

void lower_position(Lowering *lowering, SourcePosition position)
{
    if (!position)
        return;
    lowering->position = position;
    if (lowering->debug)
        lowering->builder.location = debug_location(lowering, position);
}

/* Unless a jump has just ended the block. */
static void branch_to(Lowering *lowering, IrBlock *target)
{
    if (!ir_is_terminated(lowering->builder.block))
        ir_branch(&lowering->builder, target);
}

static void make_header(Lowering *lowering, const Stmt *stmt, IrBlock *merge, IrBlock *continue_target)
{
    IrBlock *header = lowering->builder.block;
    ir_set_structure(header, merge, continue_target);
    if (stmt->control) {
        header->control = stmt->control->mask;
        header->control_argument_count = stmt->control->arguments.count;
        header->control_arguments = arena_copy(lowering->module->arena, stmt->control->arguments.items,
                                               stmt->control->arguments.count * sizeof(uint32_t));
    }
}

static void enter_scope(Lowering *lowering, const Stmt *stmt)
{
    if (lowering->debug)
        debug_enter_scope(lowering, stmt->position);
}

static void leave_scope(Lowering *lowering)
{
    if (lowering->debug)
        debug_leave_scope(lowering);
}

static void lower_variable_statement(Lowering *lowering, const Stmt *stmt)
{
    Variable *variable = stmt->variable;
    if (!variable->is_used && !variable->constant && !stmt->value)
        return; /* its type might need a capability */
    IrInst *value = stmt->value ? lower_value(lowering, stmt->value) : NULL;
    if (!variable->constant)
        lower_variable(lowering, variable);
    if (lowering->debug && variable->storage == SpvStorageClassFunction)
        debug_describe_local(lowering, variable, 0);
    if (value) {
        Place place = place_of_variable(lowering, variable);
        place_store(lowering, &place, value);
    }
}

static void lower_expression_statement(Lowering *lowering, const Stmt *stmt)
{
    /* Merely naming an array without a size, or a block, loads nothing. */
    if (stmt->value->flags & EXPR_HAS_EFFECTS || !type_is_aggregate(stmt->value->type))
        lower_value(lowering, stmt->value);
}

static void lower_block(Lowering *lowering, const Stmt *stmt)
{
    enter_scope(lowering, stmt);
    lower_statements(lowering, stmt->body);
    lower_position(lowering, stmt->end);
    leave_scope(lowering);
}

static bool is_else_if(const Stmt *otherwise)
{
    return otherwise && otherwise->kind == STMT_IF && !otherwise->next;
}

/* Each `else if` is a selection nested in the last, and its merge block leads to the merge of that. */
static void lower_if(Lowering *lowering, const Stmt *stmt)
{
    uint32_t base = lowering->open_merges.count;
    for (;; stmt = stmt->otherwise) {
        lower_position(lowering, stmt->position);
        IrInst *condition = lower_value(lowering, stmt->value);
        IrBlock *body = new_block(lowering);
        IrBlock *otherwise = stmt->otherwise ? new_block(lowering) : NULL;
        IrBlock *merge = new_block(lowering);
        make_header(lowering, stmt, merge, NULL);
        ir_branch_if(&lowering->builder, condition, body, otherwise ? otherwise : merge);
        start_block(lowering, body);
        lower_statements(lowering, stmt->body);
        VEC_PUSH(lowering->arena, lowering->open_merges, merge);
        if (otherwise) {
            branch_to(lowering, merge);
            start_block(lowering, otherwise);
        }
        if (!is_else_if(stmt->otherwise))
            break;
    }
    lower_statements(lowering, stmt->otherwise);
    while (lowering->open_merges.count > base) {
        IrBlock *merge = VEC_POP(lowering->open_merges);
        branch_to(lowering, merge);
        start_block(lowering, merge);
    }
}

static void lower_loop_body(Lowering *lowering, const Stmt *stmt, IrBlock *merge, IrBlock *continue_target)
{
    IrBlock *outer_break = lowering->break_target;
    IrBlock *outer_continue = lowering->continue_target;
    lowering->break_target = merge;
    lowering->continue_target = continue_target;
    lower_statements(lowering, stmt->body);
    branch_to(lowering, continue_target);
    lowering->break_target = outer_break;
    lowering->continue_target = outer_continue;
}

/* The header holds nothing but its branch, since the condition may need blocks of its own. */
static void lower_loop(Lowering *lowering, const Stmt *stmt)
{
    enter_scope(lowering, stmt);
    lower_statements(lowering, stmt->start);
    lower_position(lowering, stmt->position);
    IrBlock *header = new_block(lowering);
    IrBlock *first = new_block(lowering);
    IrBlock *continue_target = new_block(lowering);
    IrBlock *merge = new_block(lowering);
    branch_to(lowering, header);
    start_block(lowering, header);
    make_header(lowering, stmt, merge, continue_target);
    branch_to(lowering, first);
    start_block(lowering, first);
    if (stmt->kind == STMT_LOOP && stmt->value) {
        IrInst *condition = lower_value(lowering, stmt->value);
        IrBlock *body = new_block(lowering);
        ir_branch_if(&lowering->builder, condition, body, merge);
        start_block(lowering, body);
    }
    lower_loop_body(lowering, stmt, merge, continue_target);

    start_block(lowering, continue_target);
    lower_position(lowering, stmt->kind == STMT_DO ? stmt->value->position : stmt->position);
    lowering->is_in_loop_step = true;
    if (stmt->step)
        lower_value(lowering, stmt->step);
    if (stmt->kind == STMT_DO)
        ir_branch_if(&lowering->builder, lower_value(lowering, stmt->value), header, merge);
    else
        branch_to(lowering, header);
    lowering->is_in_loop_step = false;
    start_block(lowering, merge);
    leave_scope(lowering);
}

/* Returns a block for each run of labels. */
static IrBlockVec emit_switch(Lowering *lowering, const Stmt *stmt, IrInst *selector, IrBlock *merge)
{
    IrBlockVec cases = { 0 };
    VEC(IrArgument) operands = { 0 };
    VEC_PUSH(lowering->arena, operands, IR_ID(selector));
    VEC_PUSH(lowering->arena, operands, IR_ID(&merge->label));
    bool follows_label = false;
    for (const Stmt *part = stmt->body; part; follows_label = part->kind == STMT_CASE, part = part->next) {
        if (part->kind != STMT_CASE)
            continue;
        if (!follows_label)
            VEC_PUSH(lowering->arena, cases, new_block(lowering));
        IrArgument target = IR_ID(&VEC_LAST(cases)->label);
        if (!part->value) {
            operands.items[1] = target;
            continue;
        }
        for (uint32_t i = 0; i < part->value->value->operand_count; i++)
            VEC_PUSH(lowering->arena, operands, ir_argument(part->value->value, i));
        VEC_PUSH(lowering->arena, operands, target);
    }
    make_header(lowering, stmt, merge, NULL);
    emit(lowering, SpvOpSwitch, NULL, operands.count, operands.items);
    return cases;
}

static void lower_statement(Lowering *lowering, const Stmt *stmt);

static void lower_switch(Lowering *lowering, const Stmt *stmt)
{
    IrInst *selector = lower_value(lowering, stmt->value);
    IrBlock *merge = new_block(lowering);
    IrBlockVec cases = emit_switch(lowering, stmt, selector, merge);
    IrBlock *outer_break = lowering->break_target;
    lowering->break_target = merge;
    enter_scope(lowering, stmt);
    uint32_t next_case = 0;
    bool follows_label = false;
    for (const Stmt *part = stmt->body; part; follows_label = part->kind == STMT_CASE, part = part->next) {
        if (part->kind != STMT_CASE) {
            lower_statement(lowering, part);
        } else if (!follows_label) {
            branch_to(lowering, cases.items[next_case]);
            start_block(lowering, cases.items[next_case++]);
        }
    }
    branch_to(lowering, merge);
    leave_scope(lowering);
    lowering->break_target = outer_break;
    start_block(lowering, merge);
}

static void lower_jump(Lowering *lowering, const Stmt *stmt)
{
    branch_to(lowering, stmt->kind == STMT_BREAK ? lowering->break_target : lowering->continue_target);
}

static void lower_return(Lowering *lowering, const Stmt *stmt)
{
    const Function *function = lowering->instance->function;
    IrInst *value = stmt->value ? lower_value(lowering, stmt->value) : NULL;
    if (function->result->kind == TYPE_VOID) {
        emit(lowering, SpvOpReturn, NULL, 0, NULL);
        return;
    }
    if (has_qualifier(&function->qualifiers, QUALIFIER_PRECISE))
        VEC_PUSH(lowering->arena, lowering->precise_values, value);
    emit_unary(lowering, SpvOpReturnValue, NULL, value);
}

static void lower_instruction(Lowering *lowering, const Stmt *stmt)
{
    SpvOp op = (SpvOp)stmt->op;
    if (op == SpvOpKill && lowering->module->target.spirv_version >= SPIRV_VERSION(1, 6))
        op = SpvOpTerminateInvocation; /* which replaces it */
    if (ir_is_terminator(op))
        emit_terminator(lowering, op, 0, NULL);
    else
        emit(lowering, op, NULL, 0, NULL);
}

static void (*const LOWERERS[])(Lowering *, const Stmt *) = {
    [STMT_VARIABLE] = lower_variable_statement,
    [STMT_EXPRESSION] = lower_expression_statement,
    [STMT_BLOCK] = lower_block,
    [STMT_IF] = lower_if,
    [STMT_SWITCH] = lower_switch,
    [STMT_LOOP] = lower_loop,
    [STMT_DO] = lower_loop,
    [STMT_BREAK] = lower_jump,
    [STMT_CONTINUE] = lower_jump,
    [STMT_RETURN] = lower_return,
    [STMT_INSTRUCTION] = lower_instruction,
};

static void lower_statement(Lowering *lowering, const Stmt *stmt)
{
    /* What follows a jump goes to a block that nothing reaches. */
    if (ir_is_terminated(lowering->builder.block))
        start_block(lowering, new_block(lowering));
    lower_position(lowering, stmt->position);
    LOWERERS[stmt->kind](lowering, stmt);
}

void lower_statements(Lowering *lowering, const Stmt *first)
{
    for (const Stmt *stmt = first; stmt; stmt = stmt_next(stmt))
        lower_statement(lowering, stmt);
}
