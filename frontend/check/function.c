/* function.c: declaring and defining functions, and checking the graph of their calls. */
#include "frontend/check/checker.h"

enum { MAX_PARAMETERS = 255 }; /* SPIR-V 2.17, "Universal Limits" */
enum { MAX_OVERLOADS = 1024 }; /* each call looks at them all */

static bool has_same_parameters(const Function *a, const Function *b)
{
    if (a->parameters.count != b->parameters.count)
        return false;
    for (uint32_t i = 0; i < a->parameters.count; i++) {
        if (!type_equal(a->parameters.items[i]->type, b->parameters.items[i]->type))
            return false;
    }
    return true;
}

static uint32_t direction_of(const Variable *parameter)
{
    uint32_t flags = parameter->qualifiers.flags;
    return flags & QUALIFIER_BIT(QUALIFIER_OUT) ? flags & QUALIFIER_RANGE(QUALIFIER_IN, QUALIFIER_OUT) : 0;
}

static const char *find_conflict(const Function *earlier, const Function *function, bool is_definition)
{
    if (is_definition && (earlier->body || earlier->intrinsic))
        return "is already defined";
    if (!type_equal(earlier->result, function->result))
        return "was declared with another result type";
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        if (direction_of(earlier->parameters.items[i]) != direction_of(function->parameters.items[i]))
            return "was declared with other parameter qualifiers";
    }
    return NULL;
}

static Function *redeclare(Checker *checker, Function *earlier, Function *function, bool is_definition)
{
    const char *conflict = find_conflict(earlier, function, is_definition);
    if (conflict) {
        diag_error(checker->diags, function->position, "'%s' %s", function->name->text, conflict);
        diag_note(checker->diags, earlier->position, "the earlier declaration is here");
        return function;
    }
    earlier->control |= function->control;
    if (is_definition) {
        for (uint32_t i = 0; i < function->parameters.count; i++) {
            if (!function->parameters.items[i]->default_value)
                function->parameters.items[i]->default_value = earlier->parameters.items[i]->default_value;
        }
        earlier->parameters = function->parameters;
        earlier->position = function->position;
    }
    return earlier;
}

Function *add_overload(Checker *checker, Function **first, Function *function, bool is_definition)
{
    if (function->parameters.count > MAX_PARAMETERS)
        diag_error(checker->diags, function->position, "a function has at most %d parameters",
                   MAX_PARAMETERS);
    Function **link = first;
    for (uint32_t count = 1; *link; link = &(*link)->next_overload) {
        if (++count > MAX_OVERLOADS)
            diag_fatal(checker->diags, function->position, "'%s' has too many overloads: the limit is %d",
                       function->name->text, MAX_OVERLOADS);
        if (has_same_parameters(*link, function))
            return redeclare(checker, *link, function, is_definition);
    }
    VEC_PUSH(checker->arena, checker->unit->functions, function);
    return *link = function;
}

void check_function_body(Checker *checker, Function *function, const Stmt *body)
{
    FunctionContext outer = checker->context;
    checker->context = (FunctionContext){ .function = function };
    function->body = stmt_new(checker->arena, STMT_BLOCK, body->position);
    function->body->end = body->end;

    /* The parameters are in the scope of the body's own declarations. */
    scope_enter(checker);
    VEC_FOR_EACH (Variable *, parameter, function->parameters)
        declare_variable(checker, *parameter);
    function->body->body = check_statements(checker, body->body);
    scope_leave(checker);

    if (!checker->context.has_returned && function->result->kind != TYPE_VOID &&
        !type_is_error(function->result))
        diag_error(checker->diags, function->position, "'%s' must return a '%s', but has no return statement",
                   function->name->text, type_name(function->result));
    checker->context = outer;
}

void note_call(Checker *checker, Function *callee, SourcePosition position)
{
    Function *caller = checker->context.function ? checker->context.function : &checker->outside;
    VEC_PUSH(checker->arena, caller->calls, (CallSite){ callee, position });
}

enum { UNVISITED, ON_PATH, FINISHED };

typedef struct Frame {
    Function *function;
    uint32_t next_call;
} Frame;

/* Depth first, with a stack of its own, since a chain of calls may be as long as the shader. */
static void walk_calls(Checker *checker, Function *root, bool is_reachable)
{
    if (!root || root->visit != UNVISITED)
        return;
    VEC(Frame) path = { 0 };
    VEC_PUSH(checker->arena, path, (Frame){ root, 0 });
    root->visit = ON_PATH;
    root->is_reachable = is_reachable;
    while (path.count) {
        Frame *top = &VEC_LAST(path);
        if (top->next_call == top->function->calls.count) {
            VEC_POP(path).function->visit = FINISHED;
            continue;
        }
        CallSite call = top->function->calls.items[top->next_call++];
        if (call.callee->visit == ON_PATH)
            diag_error(checker->diags, call.position,
                       "this call of '%s' is recursive, which shaders cannot be", call.callee->name->text);
        if (call.callee->visit != UNVISITED)
            continue;
        if (is_reachable && !call.callee->body)
            diag_error(checker->diags, call.position, "'%s' is called but never defined",
                       call.callee->name->text);
        call.callee->visit = ON_PATH;
        call.callee->is_reachable = is_reachable;
        VEC_PUSH(checker->arena, path, (Frame){ call.callee, 0 });
    }
}

void check_call_graph(Checker *checker)
{
    walk_calls(checker, checker->unit->entry, true);
    walk_calls(checker, &checker->outside, true);
    VEC_FOR_EACH (Function *, function, checker->unit->functions)
        walk_calls(checker, *function, false);
}
