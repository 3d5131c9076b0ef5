/* nodes.c: making nodes, and random types and values. */
#include "tools/random/generator.h"

Node *add_child(Generator *generator, Node *parent, Node *node)
{
    if (node)
        VEC_PUSH(generator->arena, parent->children, node);
    return parent;
}

Node *new_node(Generator *generator, Kind kind, const Type *type, Node *first, Node *second)
{
    Node *node = ARENA_NEW(generator->arena, Node);
    *node = (Node){ kind, type };
    return add_child(generator, add_child(generator, node, first), second);
}

Node *fixed(Node *node)
{
    node->is_fixed = true;
    return node;
}

Node *copy_tree(Generator *generator, const Node *node)
{
    Node *copy = arena_copy(generator->arena, node, sizeof *node);
    memset(&copy->children, 0, sizeof copy->children);
    VEC_FOR_EACH (Node *, part, node->children)
        add_child(generator, copy, copy_tree(generator, *part));
    return copy;
}

Node *variable_node(Generator *generator, Variable *variable)
{
    Node *node = new_node(generator, VARIABLE, variable->type, NULL, NULL);
    node->variable = variable;
    return node;
}

Node *operation(Generator *generator, Operator op, const Type *type, Node *left, Node *right)
{
    Node *node = new_node(generator, OPERATION, type, left, right);
    node->op = op;
    return node;
}

Node *converted(Generator *generator, Scalar scalar, Node *value)
{
    if (value->type->scalar == scalar)
        return value;
    return new_node(generator, CONVERT, type_numeric(&generator->types, scalar, value->type->count), value,
                    NULL);
}

static Node *node_of_numbers(Arena *arena, const Type *type, const Number *numbers)
{
    Node *node = ARENA_NEW(arena, Node);
    *node = (Node){ type->shape < SHAPE_ARRAY ? LITERAL : CONSTRUCT, type };
    node->numbers = arena_copy(arena, numbers, type->scalar_count * sizeof *numbers);
    for (uint32_t i = 0; node->kind == CONSTRUCT && i < type->count; i++)
        VEC_PUSH(arena, node->children,
                 node_of_numbers(arena, type_part(type, i), numbers + type_part_start(type, i)));
    return node;
}

Node *plain_value(Arena *arena, const Type *type, uint32_t number)
{
    Value value;
    for (uint32_t i = 0; i < type->scalar_count; i++) {
        value.at[i].bits = number;
        convert(UINT, type_scalar_at(type, i), &value.at[i]);
    }
    return node_of_numbers(arena, type, value.at);
}

const Type *random_type(Generator *generator, Shape greatest)
{
    uint32_t roll = below(generator, 100);
    if (roll < 20 && greatest >= SHAPE_ARRAY && generator->aggregates.count)
        return generator->aggregates.items[below(generator, generator->aggregates.count)];
    if (roll < 26 && roll >= 20 && greatest >= SHAPE_MATRIX) {
        const Type *vector =
            type_numeric(&generator->types, FLOAT, 2 + below(generator, 2) + chance(generator, 15));
        return type_repeating(&generator->types, SHAPE_MATRIX, vector, 2 + roll % 3);
    }
    Scalar scalar = generator->palette[below(generator, PALETTE_SIZE)];
    return type_numeric(&generator->types, scalar, roll >= 65 && greatest >= SHAPE_VECTOR ? 2 + roll % 3 : 1);
}

/* Mostly the numbers that rules look for. */
static Number random_number(Generator *generator, Scalar scalar)
{
    uint32_t roll = below(generator, 100);
    uint64_t bits = random_next(&generator->random);
    uint64_t power = (uint64_t)1 << bits % scalar_width(scalar);
    if (scalar == BOOL)
        return (Number){ bits & 1 };
    if (scalar == FLOAT)
        return (Number){ .real = roll < 50 ? (double)(bits % 4) - 1 : (double)(bits % 25) / 2 - 6 };
    uint64_t choices[] = { 0,         1,           1,     UINT64_MAX, bits % 8,  bits % 8,
                           bits % 33, -(bits % 9), power, power - 1,  bits >> 8, bits };
    return number_of(scalar, choices[roll % COUNT_OF(choices)]);
}

Value random_value(Generator *generator, const Type *type)
{
    Value value = { 0 };
    for (uint32_t i = 0; i < type->scalar_count; i++)
        value.at[i] = random_number(generator, type_scalar_at(type, i));
    return value;
}

Node *random_literal(Generator *generator, const Type *type)
{
    Value value = random_value(generator, type);
    bool is_uniform = type->shape == SHAPE_VECTOR && chance(generator, 50);
    for (uint32_t i = 0; is_uniform && i < type->count; i++)
        value.at[i] = value.at[0];
    return node_of_numbers(generator->arena, type, value.at);
}
