/* statements.c: random statements and functions. Each loop has a counter of its own, so that it ends. */
#include "tools/random/generator.h"

enum { DEEPEST = 3, MOST_TRIPS = 4, MOST_PARAMETERS = 3 };

static Node *random_statement(Generator *generator);

Variable *new_variable(Generator *generator, const Type *type, Storage storage)
{
    Variable *variable = ARENA_NEW(generator->arena, Variable);
    *variable =
        (Variable){ type, storage, generator->name_count++, storage >= CONSTANT && storage <= UNIFORM };
    return variable;
}

/* The variable is in scope from here on. */
Node *declaration(Generator *generator, Variable *variable, Node *initializer)
{
    Node *node = new_node(generator, DECLARE, NULL, initializer, NULL);
    node->variable = variable;
    VEC_PUSH(generator->arena, generator->variables, variable);
    return node;
}

static Node *integer(Generator *generator, const Type *type, uint32_t number)
{
    return plain_value(generator->arena, type, number);
}

/* hash = hash * 31 + value, so that the value shows in the result. */
static Node *observation(Generator *generator, Node *value)
{
    value = random_scalar_of(generator, value);
    if (value->type->scalar == FLOAT)
        value =
            converted(generator, INT,
                      operation(generator, MULTIPLY, value->type, value, integer(generator, value->type, 4)));
    if (scalar_width(value->type->scalar) == 64 && chance(generator, 50))
        value =
            operation(generator, SHIFT_RIGHT, value->type, value, fixed(integer(generator, value->type, 32)));
    const Type *word = generator->hash->type;
    Node *scaled = operation(generator, MULTIPLY, word, variable_node(generator, generator->hash),
                             integer(generator, word, 31));
    return new_node(generator, ASSIGN, word, variable_node(generator, generator->hash),
                    operation(generator, ADD, word, scaled, converted(generator, UINT, value)));
}

static Node *random_condition(Generator *generator)
{
    return random_expression(generator, scalar_type(generator, BOOL), 2,
                             chance(generator, 40) ? EFFECTS : PURE);
}

static Node *random_return(Generator *generator)
{
    const Type *type = generator->function->type;
    return new_node(generator, RETURN, NULL, type ? random_expression(generator, type, 2, EFFECTS) : NULL,
                    NULL);
}

static Node *random_exit(Generator *generator)
{
    uint32_t roll = below(generator, 100);
    if (generator->can_continue && roll < 35)
        return new_node(generator, CONTINUE, NULL, NULL, NULL);
    if (generator->can_break && roll < 80)
        return new_node(generator, BREAK, NULL, NULL, NULL);
    return random_return(generator);
}

static void observe_locals(Generator *generator, Node *block, uint32_t first)
{
    for (uint32_t i = first; i < generator->variables.count && !generator->function->is_pure; i++) {
        if (chance(generator, 70))
            add_child(generator, block,
                      observation(generator, variable_node(generator, generator->variables.items[i])));
    }
}

/* An exit may have dead code after it. */
static Node *random_block(Generator *generator, Kind kind, uint32_t exit_percent)
{
    uint32_t variables = generator->variables.count;
    uint32_t expressions = generator->expressions.count;
    Node *block = new_node(generator, kind, NULL, NULL, NULL);
    generator->depth++;
    for (uint32_t count = below(generator, 3) + chance(generator, 85);
         count && generator->statements_left > 0; count--)
        add_child(generator, block, random_statement(generator));
    observe_locals(generator, block, variables);
    if (chance(generator, exit_percent)) {
        add_child(generator, block, random_exit(generator));
        add_child(generator, block, chance(generator, 15) ? random_statement(generator) : NULL);
    }
    generator->depth--;
    generator->variables.count = variables;
    generator->expressions.count = expressions;
    return block;
}

static Hint random_hint(Generator *generator)
{
    return chance(generator, 25) ? HINT_EXPAND + chance(generator, 30) : NO_HINT;
}

static Node *random_if(Generator *generator)
{
    Node *node = new_node(generator, IF, NULL, random_condition(generator), NULL);
    node->detail = random_hint(generator);
    for (uint32_t arms = 1 + chance(generator, 50); arms; arms--)
        add_child(generator, node, random_block(generator, BLOCK, generator->can_break ? 45 : 20));
    return node;
}

static Node *increment(Generator *generator, Variable *counter, Operator op)
{
    Node *node = new_node(generator, INCREMENT, counter->type, variable_node(generator, counter), NULL);
    node->op = op;
    node->detail = below(generator, 2);
    return node;
}

/* It counts up or down, by one or by more. */
static void add_counting(Generator *generator, Node *loop, Variable *counter)
{
    const Type *type = counter->type;
    uint32_t stride = chance(generator, 70) ? 1 : 2 + below(generator, 2);
    uint32_t low = stride * below(generator, 2);
    uint32_t high = low + stride * below(generator, MOST_TRIPS + 1);
    bool goes_up = chance(generator, 75);
    Operator test = chance(generator, 15) ? UNEQUAL : goes_up ? LESS + chance(generator, 20) : GREATER;
    Node *bound = integer(generator, type, goes_up ? high : low);
    if (test == LESS && chance(generator, 40))
        bound = converted(generator, type->scalar, random_index(generator, MOST_TRIPS + 1));
    add_child(generator, loop,
              declaration(generator, counter, integer(generator, type, goes_up ? low : high)));
    add_child(
        generator, loop,
        operation(generator, test, scalar_type(generator, BOOL), variable_node(generator, counter), bound));

    Node *step = increment(generator, counter, goes_up ? ADD : SUBTRACT);
    if (stride > 1)
        add_child(generator, step, integer(generator, type, stride))->kind = ASSIGN;
    Node *more = chance(generator, 10)   ? random_call(generator, NULL, 1, EFFECTS)
                 : chance(generator, 15) ? random_assignment(generator, NULL, 1)
                                         : NULL;
    add_child(generator, loop, more ? new_node(generator, SEQUENCE, type, more, step) : step);
}

/* counter++ < N, perhaps with another condition; or that test as a break at the top of an endless loop. */
static Node *add_condition(Generator *generator, Node *loop, Variable *counter)
{
    const Type *boolean = scalar_type(generator, BOOL);
    Node *step = increment(generator, counter, ADD);
    Node *test = operation(generator, LESS, boolean, step,
                           integer(generator, counter->type, below(generator, MOST_TRIPS)));
    if (chance(generator, 30)) {
        add_child(generator, loop, integer(generator, boolean, 1));
        test->op = AT_LEAST;
        Node *leave = new_node(generator, BREAK, NULL, NULL, NULL);
        return new_node(generator, IF, NULL, test, new_node(generator, BLOCK, NULL, leave, NULL));
    }
    add_child(generator, loop,
              chance(generator, 35)
                  ? new_node(generator, AND_THEN, boolean, test, random_condition(generator))
                  : test);
    return NULL;
}

static Node *random_loop(Generator *generator)
{
    Generator outside = *generator;
    Variable *counter =
        new_variable(generator, scalar_type(generator, chance(generator, 70) ? INT : UINT), LOCAL);
    counter->is_read_only = true;
    Node *loop =
        new_node(generator, chance(generator, 55) ? FOR : WHILE + below(generator, 2), NULL, NULL, NULL);
    Node *whole = loop;
    Node *opening = NULL;
    loop->detail = random_hint(generator);
    if (loop->kind == FOR) {
        add_counting(generator, loop, counter);
    } else {
        whole = new_node(generator, BLOCK, NULL,
                         declaration(generator, counter, integer(generator, counter->type, 0)), loop);
        opening = add_condition(generator, loop, counter);
    }
    generator->can_break = generator->can_continue = true;
    Node *body = random_block(generator, BLOCK, 12);
    add_child(generator, loop, opening ? new_node(generator, BLOCK, NULL, opening, body) : body);
    generator->can_break = outside.can_break;
    generator->can_continue = outside.can_continue;
    generator->variables.count = outside.variables.count;
    generator->expressions.count = outside.expressions.count;
    return whole;
}

/* Cases may fall through, and the default may be anywhere or missing. */
static Node *random_switch(Generator *generator)
{
    uint32_t count = 1 + below(generator, 4);
    uint32_t first_label = below(generator, count + 1);
    uint32_t default_at = below(generator, count + 1);
    Node *node = new_node(generator, SWITCH, NULL, random_index(generator, count + 1), NULL);
    bool could_break = generator->can_break;
    generator->can_break = true;
    for (uint32_t i = 0; i < count; i++) {
        Node *arm = random_block(generator, CASE, 70);
        arm->detail = i == default_at ? DEFAULT_CASE : (first_label + i) % (count + 1);
        add_child(generator, node, arm);
    }
    generator->can_break = could_break;
    return node;
}

static Node *random_declaration(Generator *generator)
{
    const Type *type = random_type(generator, SHAPE_STRUCT);
    Node *initializer = random_initializer(generator, type, chance(generator, 40) ? EFFECTS : PURE);
    return declaration(generator, new_variable(generator, type, LOCAL), initializer);
}

/* A struct or array and a copy of it, which are then changed and read in parts. */
static Node *random_copying(Generator *generator)
{
    Generator outside = *generator;
    const Type *type = generator->aggregates.items[below(generator, generator->aggregates.count)];
    Node *block = new_node(generator, BLOCK, NULL, NULL, NULL);
    for (uint32_t i = 0; i < 2; i++) {
        Node *value = i ? variable_node(generator, VEC_LAST(generator->variables))
                        : random_initializer(generator, type, PURE);
        add_child(generator, block, declaration(generator, new_variable(generator, type, LOCAL), value));
    }
    generator->first_favoured = outside.variables.count;
    for (uint32_t count = 1 + below(generator, 4); count; count--)
        add_child(generator, block, random_assignment(generator, NULL, below(generator, 2)));
    for (uint32_t i = 0; i < 3; i++)
        observe_locals(generator, block, outside.variables.count);
    generator->first_favoured = 0;
    generator->variables.count = outside.variables.count;
    generator->expressions.count = outside.expressions.count;
    return block;
}

static Node *random_statement(Generator *generator)
{
    generator->statements_left--;
    uint32_t roll = below(generator, generator->depth < DEEPEST ? 100 : 62);
    Node *node = NULL;
    if (roll >= 62)
        return roll < 80   ? random_if(generator)
               : roll < 93 ? random_loop(generator)
                           : random_switch(generator);
    if (roll < 32)
        node = random_assignment(generator, NULL, 1 + below(generator, 3));
    else if (roll < 42)
        node = random_call(generator, NULL, 1, EFFECTS);
    else if (roll < 50 && !generator->function->is_pure)
        node = observation(generator,
                           random_expression(generator, random_type(generator, SHAPE_VECTOR), 2, PURE));
    else if (roll < 54 && !generator->function->is_pure)
        node = random_copying(generator);
    return node ? node : random_declaration(generator);
}

/* What is passed out starts undefined, so it is set before it comes into scope. */
static void add_parameters(Generator *generator, Node *function, Node *body)
{
    for (uint32_t count = below(generator, MOST_PARAMETERS + 1); count; count--) {
        const Type *type = random_type(generator, SHAPE_STRUCT);
        Storage storage =
            function->is_pure || chance(generator, 55) ? PARAMETER_IN : PARAMETER_OUT + chance(generator, 70);
        Variable *parameter = new_variable(generator, type, storage);
        if (storage == PARAMETER_OUT) {
            Node *value = random_expression(generator, type, 1, PURE);
            add_child(generator, body,
                      fixed(new_node(generator, ASSIGN, type, variable_node(generator, parameter), value)));
        }
        add_child(generator, function, declaration(generator, parameter, NULL));
    }
}

static void add_calls_of_all(Generator *generator, Node *body)
{
    for (uint32_t i = 0; i < generator->functions.count; i++) {
        Node *call = random_call(generator, generator->functions.items[i]->type, 1, EFFECTS);
        if (call && call->type)
            call = declaration(generator, new_variable(generator, call->type, LOCAL), call);
        add_child(generator, body, call);
    }
}

Node *random_function(Generator *generator, bool is_last)
{
    uint32_t globals = generator->variables.count;
    const Type *type = is_last || chance(generator, 25) ? NULL : random_type(generator, SHAPE_STRUCT);
    Node *function = generator->function =
        new_node(generator, FUNCTION, type && type->shape == SHAPE_ARRAY ? NULL : type, NULL, NULL);
    Node *body = new_node(generator, BLOCK, NULL, NULL, NULL);
    function->detail = generator->name_count++;
    function->is_pure = function->type && chance(generator, 35);
    if (!is_last)
        add_parameters(generator, function, body);
    generator->statements_left = (int)(is_last ? 5 + below(generator, 10) : 1 + below(generator, 6));
    add_child(generator, body, random_declaration(generator));
    if (is_last)
        add_calls_of_all(generator, body);
    while (generator->statements_left > 0)
        add_child(generator, body, random_statement(generator));
    observe_locals(generator, body, globals);
    add_child(generator, body, function->type ? fixed(random_return(generator)) : NULL);
    generator->variables.count = globals;
    generator->expressions.count = 0;
    VEC_PUSH(generator->arena, generator->functions, function);
    return add_child(generator, function, body);
}
