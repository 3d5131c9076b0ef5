/* generator.h: what the parts of the generator share. */
#ifndef TOOLS_RANDOM_GENERATOR_H
#define TOOLS_RANDOM_GENERATOR_H

#include "tools/random/program.h"

enum { PALETTE_SIZE = 8 };

typedef struct Generator {
    Arena *arena;
    uint64_t random;
    Language language;
    Types types;
    Scalar palette[PALETTE_SIZE]; /* few kinds, so that variables and expressions suit each other */
    VEC(const Type *) aggregates; /* there is a global of each */
    uint32_t name_count;

    /* What is in scope. */
    VEC(Variable *) variables;
    VEC(Node *) functions;
    VEC(Node *) expressions; /* earlier ones without effects, to be repeated */
    uint32_t first_favoured; /* if not zero, the variables from there on are nearly always chosen */
    Variable *hash;          /* what the program has seen so far */

    /* Where the next statement goes. */
    Node *function;
    bool can_break, can_continue;
    uint32_t depth;
    int statements_left;
} Generator;

/* Whether an expression may change variables. It may only where the order of evaluation is defined. */
typedef enum { PURE, EFFECTS } Effects;

static inline uint32_t below(Generator *generator, uint32_t bound)
{
    return (uint32_t)(random_next(&generator->random) % bound);
}

static inline bool chance(Generator *generator, uint32_t percent)
{
    return below(generator, 100) < percent;
}

static inline const Type *scalar_type(Generator *generator, Scalar scalar)
{
    return type_numeric(&generator->types, scalar, 1);
}

/* nodes.c. C does not order the arguments of a call, so no call may draw random numbers in two of them. */
Node *new_node(Generator *generator, Kind kind, const Type *type, Node *first, Node *second);
Node *add_child(Generator *generator, Node *parent, Node *node);
Node *fixed(Node *node);
Node *copy_tree(Generator *generator, const Node *node);
Node *variable_node(Generator *generator, Variable *variable);
Node *operation(Generator *generator, Operator op, const Type *type, Node *left, Node *right);
Node *converted(Generator *generator, Scalar scalar, Node *value);
const Type *random_type(Generator *generator, Shape greatest);
Value random_value(Generator *generator, const Type *type);
Node *random_literal(Generator *generator, const Type *type);

/* places.c */
/* A variable or a part of one, of the type if that is not null. Null if there is none. */
Node *random_place(Generator *generator, const Type *type, bool is_written);
/* A part of a value, down to a scalar. */
Node *random_scalar_of(Generator *generator, Node *value);
Node *random_swizzle(Generator *generator, Node *vector, uint32_t count, bool is_written);
/* An int from 0 to less than `bound`. */
Node *random_index(Generator *generator, uint32_t bound);
Variable *root_of(const Node *place);

/* expressions.c */
Node *random_expression(Generator *generator, const Type *type, uint32_t depth, Effects effects);
/* It may also be a construct of a struct or an array, which HLSL allows nowhere else. */
Node *random_initializer(Generator *generator, const Type *type, Effects effects);
/* These give a value of the type, or of any if that is null; or null where none can be made. */
Node *random_assignment(Generator *generator, const Type *type, uint32_t depth);
Node *random_call(Generator *generator, const Type *type, uint32_t depth, Effects effects);

/* statements.c */
Variable *new_variable(Generator *generator, const Type *type, Storage storage);
Node *declaration(Generator *generator, Variable *variable, Node *initializer);
Node *random_function(Generator *generator, bool is_last);

#endif
