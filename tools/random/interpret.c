/* interpret.c: running a program's tree, to learn what the compiled program must compute.
 *
 * No function calls itself, so each variable can simply hold its own value.
 */
#include "tools/random/program.h"

enum { MOST_STEPS = 3000, MOST_ARGUMENTS = 4 };

typedef struct Machine {
    uint32_t invocation, steps;
    Node *fault; /* the first node that was undefined */
    Value returned;
} Machine;

/* The scalars of a variable that an expression names. */
typedef struct Place {
    Number *at[MOST_SCALARS];
} Place;

typedef enum { GOES_ON, BREAKS, CONTINUES, RETURNS } Flow;

static Value evaluate(Machine *machine, Node *node);
static Flow execute(Machine *machine, Node *node);

static void require(Machine *machine, Node *node, bool holds)
{
    if (!holds && !machine->fault)
        machine->fault = node;
}

static bool test(Machine *machine, Node *node)
{
    return evaluate(machine, node).at[0].bits;
}

/* Which scalar of its first child each scalar of a member, element or swizzle is. */
static void select_scalars(Machine *machine, Node *node, uint32_t *indexes)
{
    const Type *whole = child(node, 0)->type;
    uint64_t part = node->kind == ELEMENT ? evaluate(machine, child(node, 1)).at[0].bits : node->detail;
    require(machine, node, node->kind != ELEMENT || part < whole->count);
    for (uint32_t i = 0; i < node->type->scalar_count; i++)
        indexes[i] = node->kind == SWIZZLE ? node->detail >> 2 * i & 3
                                           : type_part_start(whole, (uint32_t)(part % whole->count)) + i;
}

static Place locate(Machine *machine, Node *node)
{
    Place place = { 0 };
    if (node->kind == VARIABLE) {
        require(machine, node, !node->variable->is_unset);
        for (uint32_t i = 0; i < node->type->scalar_count; i++)
            place.at[i] = &node->variable->value.at[i];
        return place;
    }
    Place whole = locate(machine, child(node, 0));
    uint32_t indexes[MOST_SCALARS];
    select_scalars(machine, node, indexes);
    for (uint32_t i = 0; i < node->type->scalar_count; i++)
        place.at[i] = whole.at[indexes[i]];
    return place;
}

static Value load(const Place *place)
{
    Value value = { 0 };
    for (uint32_t i = 0; i < MOST_SCALARS && place->at[i]; i++)
        value.at[i] = *place->at[i];
    return value;
}

static void store(const Place *place, Value value)
{
    for (uint32_t i = 0; i < MOST_SCALARS && place->at[i]; i++)
        *place->at[i] = value.at[i];
}

static Value evaluate_part(Machine *machine, Node *node)
{
    Value whole = evaluate(machine, child(node, 0));
    Value part = { 0 };
    uint32_t indexes[MOST_SCALARS];
    select_scalars(machine, node, indexes);
    for (uint32_t i = 0; i < node->type->scalar_count; i++)
        part.at[i] = whole.at[indexes[i]];
    return part;
}

/* One scalar fills a whole vector. */
static Value evaluate_construct(Machine *machine, Node *node)
{
    Value whole = { 0 };
    uint32_t count = 0;
    VEC_FOR_EACH (Node *, part, node->children) {
        Value value = evaluate(machine, *part);
        for (uint32_t i = 0; i < (*part)->type->scalar_count; i++)
            whole.at[count++] = value.at[i];
    }
    while (count < node->type->scalar_count)
        whole.at[count++] = whole.at[0];
    return whole;
}

static Value evaluate_conversion(Machine *machine, Node *node)
{
    Value value = evaluate(machine, child(node, 0));
    for (uint32_t i = 0; i < node->type->scalar_count; i++)
        require(machine, node, convert(child(node, 0)->type->scalar, node->type->scalar, &value.at[i]));
    return value;
}

static Value apply(Machine *machine, Node *node, const Type *const *types, const Value *operands)
{
    Value result = { 0 };
    require(machine, node, !machine->fault && operate(node->op, node->type, types, operands, &result));
    return machine->fault ? (Value){ 0 } : result;
}

static Value evaluate_operation(Machine *machine, Node *node)
{
    Value operands[3];
    const Type *types[3];
    for (uint32_t i = 0; i < node->children.count; i++) {
        operands[i] = evaluate(machine, child(node, i));
        types[i] = child(node, i)->type;
    }
    return apply(machine, node, types, operands);
}

static Value evaluate_assignment(Machine *machine, Node *node)
{
    if (child(node, 0)->kind == VARIABLE && !node->op)
        child(node, 0)->variable->is_unset = false;
    Place place = locate(machine, child(node, 0));
    Value operands[2] = { load(&place) };
    const Type *types[2] = { node->type, node->kind == ASSIGN ? child(node, 1)->type : node->type };
    if (node->kind == ASSIGN)
        operands[1] = evaluate(machine, child(node, 1));
    for (uint32_t i = 0; node->kind == INCREMENT && i < node->type->scalar_count; i++)
        operands[1].at[i] = node->type->scalar == FLOAT ? (Number){ .real = 1 } : (Number){ 1 };
    Value result = node->op ? apply(machine, node, types, operands) : operands[1];
    store(&place, result);
    return node->kind == INCREMENT && node->detail ? operands[0] : result;
}

/* Arguments are copied in from left to right, and out again at the return. */
static Value evaluate_call(Machine *machine, Node *node)
{
    Node *function = node->function;
    Value arguments[MOST_ARGUMENTS];
    Place places[MOST_ARGUMENTS] = { 0 };
    for (uint32_t i = 0; i < node->children.count; i++) {
        bool is_written = child(function, i)->variable->storage != PARAMETER_IN;
        if (is_written)
            places[i] = locate(machine, child(node, i));
        arguments[i] = is_written ? load(&places[i]) : evaluate(machine, child(node, i));
    }
    for (uint32_t i = 0; i < node->children.count; i++)
        child(function, i)->variable->value = arguments[i];
    execute(machine, VEC_LAST(function->children));
    for (uint32_t i = 0; i < node->children.count; i++)
        store(&places[i], child(function, i)->variable->value);
    return machine->returned;
}

static Value evaluate(Machine *machine, Node *node)
{
    Value value = { 0 };
    switch (node->kind) {
    case LITERAL:
        memcpy(value.at, node->numbers, node->type->scalar_count * sizeof(Number));
        return value;
    case VARIABLE:
        require(machine, node, !node->variable->is_unset);
        return node->variable->value;
    case CONSTRUCT:
        return evaluate_construct(machine, node);
    case CONVERT:
        return evaluate_conversion(machine, node);
    case OPERATION:
        return evaluate_operation(machine, node);
    case AND_THEN:
    case OR_ELSE:
        value = evaluate(machine, child(node, 0));
        return value.at[0].bits == (node->kind == OR_ELSE) ? value : evaluate(machine, child(node, 1));
    case CHOICE:
        return evaluate(machine, child(node, test(machine, child(node, 0)) ? 1 : 2));
    case SEQUENCE:
        evaluate(machine, child(node, 0));
        return evaluate(machine, child(node, 1));
    case ASSIGN:
    case INCREMENT:
        return evaluate_assignment(machine, node);
    case CALL:
        return evaluate_call(machine, node);
    default:
        return evaluate_part(machine, node);
    }
}

static Flow execute_from(Machine *machine, Node *node, uint32_t first)
{
    Flow flow = GOES_ON;
    for (uint32_t i = first; flow == GOES_ON && i < node->children.count; i++)
        flow = execute(machine, child(node, i));
    return flow;
}

static Flow execute_loop(Machine *machine, Node *node)
{
    Node *condition = child(node, node->kind == FOR);
    if (node->kind == FOR)
        execute(machine, child(node, 0));
    for (bool goes_on = node->kind == DO || test(machine, condition); goes_on;
         goes_on = test(machine, condition)) {
        Flow flow = execute(machine, VEC_LAST(node->children));
        if (flow == BREAKS || flow == RETURNS)
            return flow == BREAKS ? GOES_ON : RETURNS;
        if (node->kind == FOR)
            evaluate(machine, child(node, 2));
    }
    return GOES_ON;
}

static Flow execute_switch(Machine *machine, Node *node)
{
    uint64_t selector = evaluate(machine, child(node, 0)).at[0].bits;
    uint32_t first = node->children.count;
    for (uint32_t i = 1; i < node->children.count; i++) {
        uint32_t label = child(node, i)->detail;
        if (label == DEFAULT_CASE ? first == node->children.count : label == selector)
            first = i;
    }
    Flow flow = execute_from(machine, node, first);
    return flow == BREAKS ? GOES_ON : flow;
}

static Flow execute(Machine *machine, Node *node)
{
    require(machine, node, ++machine->steps < MOST_STEPS);
    if (machine->fault)
        return RETURNS;
    switch (node->kind) {
    case BLOCK:
    case CASE:
        return execute_from(machine, node, 0);
    case DECLARE:
        node->variable->is_unset = node->variable->storage == SHARED;
        if (node->variable->inputs)
            node->variable->value = node->variable->inputs[machine->invocation];
        else if (node->children.count)
            node->variable->value = evaluate(machine, child(node, 0));
        return GOES_ON;
    case IF:
        if (test(machine, child(node, 0)))
            return execute(machine, child(node, 1));
        return execute_from(machine, node, 2);
    case FOR:
    case WHILE:
    case DO:
        return execute_loop(machine, node);
    case SWITCH:
        return execute_switch(machine, node);
    case BREAK:
    case CONTINUE:
        return node->kind == BREAK ? BREAKS : CONTINUES;
    case RETURN:
        if (node->children.count)
            machine->returned = evaluate(machine, child(node, 0));
        return RETURNS;
    case FUNCTION:
    case STRUCT:
        return GOES_ON;
    default:
        evaluate(machine, node);
        return GOES_ON;
    }
}

Node *run_program(const Program *program, uint32_t invocation)
{
    Machine machine = { invocation };
    program->buffer->value = program->buffer->inputs[invocation];
    execute(&machine, program->root);
    execute(&machine, VEC_LAST(VEC_LAST(program->root->children)->children));
    return machine.fault;
}
