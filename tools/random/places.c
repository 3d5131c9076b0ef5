/* places.c: random variables, and random paths into them. */
#include "tools/random/generator.h"

Variable *root_of(const Node *place)
{
    while (place->kind != VARIABLE)
        place = child(place, 0);
    return place->variable;
}

Node *random_index(Generator *generator, uint32_t bound)
{
    const Type *word = scalar_type(generator, UINT);
    Node *number = converted(
        generator, UINT,
        random_expression(generator, scalar_type(generator, chance(generator, 50) ? INT : UINT), 1, PURE));
    Node *index =
        operation(generator, REMAINDER, word, number, fixed(plain_value(generator->arena, word, bound)));
    return converted(generator, INT, fixed(index));
}

Node *random_swizzle(Generator *generator, Node *vector, uint32_t count, bool is_written)
{
    Node *node = new_node(generator, SWIZZLE, type_numeric(&generator->types, vector->type->scalar, count),
                          vector, NULL);
    for (uint32_t i = 0, used = 0; i < count;) {
        uint32_t component = below(generator, vector->type->count);
        if (is_written && used >> component & 1)
            continue;
        used |= 1U << component;
        node->detail |= component << 2 * i++;
    }
    return node;
}

static Node *part_of(Generator *generator, Node *whole, uint32_t index)
{
    const Type *type = type_part(whole->type, index);
    if (whole->type->shape == SHAPE_STRUCT) {
        Node *member = new_node(generator, MEMBER, type, whole, NULL);
        member->detail = index;
        return member;
    }
    if (whole->type->shape == SHAPE_VECTOR && chance(generator, 70))
        return random_swizzle(generator, whole, 1, false);
    Node *subscript = chance(generator, 30)
                          ? random_index(generator, whole->type->count)
                          : plain_value(generator->arena, scalar_type(generator, INT), index);
    return new_node(generator, ELEMENT, type, whole, subscript);
}

Node *random_scalar_of(Generator *generator, Node *value)
{
    while (value->type->shape != SHAPE_SCALAR)
        value = part_of(generator, value, below(generator, value->type->count));
    return value;
}

static bool can_swizzle(const Type *type, const Type *wanted, bool is_written)
{
    return type->shape == SHAPE_VECTOR && wanted->shape == SHAPE_VECTOR && type->scalar == wanted->scalar &&
           (!is_written || wanted->count <= type->count);
}

static bool contains(const Type *type, const Type *wanted, bool is_written)
{
    if (!wanted || type == wanted || can_swizzle(type, wanted, is_written))
        return true;
    for (uint32_t i = 0; i < MOST_MEMBERS && type->parts[i]; i++) {
        if (contains(type->parts[i], wanted, is_written))
            return true;
    }
    return false;
}

static Node *descend(Generator *generator, Node *place, const Type *wanted, bool is_written)
{
    const Type *type = place->type;
    if (type->shape == SHAPE_SCALAR ||
        (wanted ? type == wanted && (type->shape != SHAPE_VECTOR || chance(generator, 70))
                : chance(generator, 30)))
        return place;
    if (wanted ? can_swizzle(type, wanted, is_written) : type->shape == SHAPE_VECTOR && chance(generator, 50))
        return random_swizzle(generator, place,
                              wanted ? wanted->count : 2 + below(generator, type->count - 1), is_written);
    uint32_t index = below(generator, type->count);
    while (!contains(type_part(type, index), wanted, is_written))
        index = (index + 1) % type->count;
    return descend(generator, part_of(generator, place, index), wanted, is_written);
}

static bool can_write(const Generator *generator, const Variable *variable)
{
    return !variable->is_read_only && variable != generator->hash &&
           (variable->storage < PRIVATE || !generator->function->is_pure);
}

Node *random_place(Generator *generator, const Type *type, bool is_written)
{
    Variable *chosen = NULL;
    uint32_t weights = 0;
    VEC_FOR_EACH (Variable *, variable, generator->variables) {
        if ((is_written && !can_write(generator, *variable)) ||
            !contains((*variable)->type, type, is_written))
            continue;
        uint32_t weight = (*variable)->storage < PRIVATE || (*variable)->storage == BUFFER ? 3 : 1;
        if (generator->first_favoured && variable >= generator->variables.items + generator->first_favoured)
            weight *= 20;
        weights += weight;
        if (below(generator, weights) < weight)
            chosen = *variable;
    }
    return chosen ? descend(generator, variable_node(generator, chosen), type, is_written) : NULL;
}
