/* statement.c: checking statements. */
#include "frontend/check/checker.h"
#include "frontend/parser.h"

/* SPIR-V 2.17, "Universal Limits". */
enum { MAX_CONTROL_DEPTH = 1023, MAX_CASES = 16383 };

static Stmt *check_statement(Checker *checker, const Stmt *syntax);

static Stmt *copy_of(Checker *checker, const Stmt *syntax)
{
    Stmt *stmt = stmt_new(checker->arena, (StmtKind)syntax->kind, syntax->position);
    stmt->op = syntax->op;
    return stmt;
}

/* A declaration gives any number of statements. */
static NodeList append_all(NodeList list, Stmt *first)
{
    for (Stmt *stmt = first; stmt; stmt = stmt->next)
        list = list_append(list, stmt);
    return list;
}

Stmt *check_statements(Checker *checker, const Stmt *first)
{
    NodeList list = { 0 };
    for (const Stmt *syntax = first; syntax; syntax = stmt_next(syntax))
        list = append_all(list, check_statement(checker, syntax));
    return list.first;
}

static Stmt *check_in_new_scope(Checker *checker, const Stmt *first)
{
    scope_enter(checker);
    Stmt *checked = check_statements(checker, first);
    scope_leave(checker);
    return checked;
}

static Expr *check_condition(Checker *checker, const Expr *syntax)
{
    return convert_implicitly(checker, check_full_expression(checker, syntax),
                              type_scalar(checker->types, SCALAR_BOOL), "in a condition");
}

static void enter_branch(Checker *checker, const Stmt *syntax)
{
    if (++checker->context.branch_depth == MAX_CONTROL_DEPTH)
        diag_fatal(checker->diags, syntax->position, "control flow is nested too deeply for SPIR-V");
}

static Stmt *check_declaration(Checker *checker, const Stmt *syntax)
{
    return checker->rules->check_declaration(checker, syntax->declaration);
}

static Stmt *check_expression_statement(Checker *checker, const Stmt *syntax)
{
    if (!syntax->value)
        return NULL;
    Stmt *stmt = copy_of(checker, syntax);
    stmt->value = check_full_expression(checker, syntax->value);
    return stmt;
}

static Stmt *block_of(Checker *checker, const Stmt *syntax, Stmt *body)
{
    Stmt *stmt = copy_of(checker, syntax);
    stmt->body = body;
    stmt->end = syntax->end;
    return stmt;
}

static Stmt *check_block(Checker *checker, const Stmt *syntax)
{
    return block_of(checker, syntax, check_in_new_scope(checker, syntax->body));
}

/* A chain of `else if` is walked with a loop, so that it does not count as nesting. */
static Stmt *check_if(Checker *checker, const Stmt *syntax)
{
    uint32_t outer_depth = checker->context.branch_depth;
    Stmt *first = NULL;
    Stmt **link = &first;
    for (; syntax && syntax->kind == STMT_IF; syntax = syntax->otherwise) {
        Stmt *stmt = *link = copy_of(checker, syntax);
        stmt->control = check_control_attributes(checker, syntax->attributes, false);
        stmt->value = check_condition(checker, syntax->value);
        enter_branch(checker, syntax);
        stmt->body = check_in_new_scope(checker, syntax->body);
        link = &stmt->otherwise;
    }
    *link = check_in_new_scope(checker, syntax);
    checker->context.branch_depth = outer_depth;
    return first;
}

/* In `while (bool b = f())` the variable is declared before the loop, and set by each test. */
static Expr *check_loop_condition(Checker *checker, const Expr *syntax, NodeList *start)
{
    if (syntax->kind != EXPR_DEFINITION)
        return check_condition(checker, syntax);
    Stmt *declared = checker->rules->check_declaration(checker, syntax->declaration);
    if (!declared)
        return make_error(checker, syntax->position);
    Expr *condition = make_variable(checker, declared->variable, declared->position);
    if (declared->value)
        condition = make_node(checker, EXPR_ASSIGN, condition->type, declared->position,
                              OPERANDS(condition, declared->value));
    declared->value = NULL;
    *start = list_append(*start, declared);
    return convert_implicitly(checker, condition, type_scalar(checker->types, SCALAR_BOOL), "in a condition");
}

static Stmt *check_loop(Checker *checker, const Stmt *syntax)
{
    Stmt *stmt = copy_of(checker, syntax);
    stmt->control = check_control_attributes(checker, syntax->attributes, true);
    scope_enter(checker);
    NodeList start = append_all((NodeList){ 0 }, check_statements(checker, syntax->start));
    checker->context.loop_depth++;
    enter_branch(checker, syntax);
    if (syntax->kind == STMT_LOOP && syntax->value)
        stmt->value = check_loop_condition(checker, syntax->value, &start);
    if (syntax->step)
        stmt->step = check_full_expression(checker, syntax->step);
    if (checker->rules->has_one_scope_per_loop && syntax->kind == STMT_LOOP &&
        syntax->body->kind == STMT_BLOCK)
        stmt->body = block_of(checker, syntax->body, check_statements(checker, syntax->body->body));
    else
        stmt->body = check_in_new_scope(checker, syntax->body);
    if (syntax->kind == STMT_DO)
        stmt->value = check_condition(checker, syntax->value);
    checker->context.branch_depth--;
    checker->context.loop_depth--;
    scope_leave(checker);
    stmt->start = start.first;
    return stmt;
}

static Expr *check_selector(Checker *checker, const Expr *syntax)
{
    Expr *selector = check_full_expression(checker, syntax);
    Type *int_type = type_scalar(checker->types, SCALAR_INT);
    if (selector->type->kind != TYPE_SCALAR || !type_is_integer(selector->type))
        return convert_implicitly(checker, selector, int_type, "in a switch");
    return type_width(selector->type) < 32 ? make_conversion(checker, selector, int_type) : selector;
}

/* `labels` has the earlier ones by their constant, and the default under zero. */
static Stmt *check_label(Checker *checker, const Stmt *syntax, Type *type, Map *labels)
{
    Stmt *label = copy_of(checker, syntax);
    if (syntax->value) {
        int64_t value;
        Expr *constant = check_expression(checker, syntax->value);
        if (!constant_integer(checker, constant, false, "a case label", &value) || type_is_error(type))
            return label;
        if (type_width(type) == 32 && (value < INT32_MIN || value > UINT32_MAX))
            diag_error(checker->diags, constant->position, "the label does not fit in '%s'", type_name(type));
        label->value = make_conversion(checker, constant, type);
    }
    uint64_t key = label->value ? map_key(label->value->value) : 0;
    const Stmt *earlier = map_get(labels, key);
    if (earlier) {
        diag_error(checker->diags, label->position, "the switch already has this label");
        diag_note(checker->diags, earlier->position, "the earlier one is here");
    }
    map_put(checker->arena, labels, key, label);
    if (labels->count == MAX_CASES)
        diag_fatal(checker->diags, label->position, "the switch has more labels than SPIR-V allows");
    return label;
}

static Stmt *check_switch(Checker *checker, const Stmt *syntax)
{
    Stmt *stmt = copy_of(checker, syntax);
    stmt->control = check_control_attributes(checker, syntax->attributes, false);
    stmt->value = check_selector(checker, syntax->value);
    checker->context.switch_depth++;
    enter_branch(checker, syntax);
    scope_enter(checker);
    Map labels = { 0 };
    NodeList body = { 0 };
    LIST_FOR_EACH (const Stmt, part, syntax->body) {
        bool is_label = part->kind == STMT_CASE;
        body = append_all(body, is_label ? check_label(checker, part, stmt->value->type, &labels)
                                         : check_statement(checker, part));
    }
    scope_leave(checker);
    checker->context.branch_depth--;
    checker->context.switch_depth--;
    stmt->body = body.first;
    return stmt;
}

static Stmt *check_stray_label(Checker *checker, const Stmt *syntax)
{
    diag_error(checker->diags, syntax->position, "a label must be directly inside a switch");
    return NULL;
}

static Stmt *check_jump(Checker *checker, const Stmt *syntax)
{
    FunctionContext context = checker->context;
    if (syntax->kind == STMT_BREAK && !context.loop_depth && !context.switch_depth)
        diag_error(checker->diags, syntax->position, "'break' must be inside a loop or a switch");
    if (syntax->kind == STMT_CONTINUE && !context.loop_depth)
        diag_error(checker->diags, syntax->position, "'continue' must be inside a loop");
    return copy_of(checker, syntax);
}

static Stmt *check_return(Checker *checker, const Stmt *syntax)
{
    Stmt *stmt = copy_of(checker, syntax);
    Function *function = checker->context.function;
    checker->context.has_returned = true;
    if (syntax->value)
        stmt->value = convert_implicitly(checker, check_full_expression(checker, syntax->value),
                                         function->result, "in a return");
    else if (function->result->kind != TYPE_VOID && !type_is_error(function->result))
        diag_error(checker->diags, syntax->position, "'%s' must return a '%s'", function->name->text,
                   type_name(function->result));
    return stmt;
}

static Stmt *(*const CHECKERS[])(Checker *, const Stmt *) = {
    [STMT_DECLARATION] = check_declaration,
    [STMT_EXPRESSION] = check_expression_statement,
    [STMT_BLOCK] = check_block,
    [STMT_IF] = check_if,
    [STMT_SWITCH] = check_switch,
    [STMT_CASE] = check_stray_label,
    [STMT_LOOP] = check_loop,
    [STMT_DO] = check_loop,
    [STMT_BREAK] = check_jump,
    [STMT_CONTINUE] = check_jump,
    [STMT_RETURN] = check_return,
    [STMT_INSTRUCTION] = copy_of,
};

static Stmt *check_statement(Checker *checker, const Stmt *syntax)
{
    nest(checker, syntax->position);
    if (checker->rules->vet_statement)
        checker->rules->vet_statement(checker, syntax);
    Stmt *checked = CHECKERS[syntax->kind](checker, syntax);
    unnest(checker);
    return checked;
}
