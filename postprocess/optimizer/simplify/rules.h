/* rules.h: the language in which algebraic rules are written.
 *
 * A pattern is an expression in prefix form: OP2(SpvOpIAdd, X, ZERO) is the three terms `iadd X 0`.
 * The operands of an inner operation are leaves. A pattern holds no pointers, so the table of rules needs no
 * relocation. Patterns apply alike to scalars and to vectors, of any width, and to both orders of a
 * commutative operation.
 */
#ifndef POSTPROCESS_OPTIMIZER_SIMPLIFY_RULES_H
#define POSTPROCESS_OPTIMIZER_SIMPLIFY_RULES_H

#include "postprocess/optimizer/folding.h"

typedef uint16_t Term;

enum {
    TERM_GLSL = 0x400,     /* added to the number of a GLSL.std.450 instruction */
    TERM_OPERATOR = 0x7FF, /* the bits of an opcode, or of that sum */
    TERM_UNSHARED = 0x800, /* the instruction must have no other use, or the rule would add work */
    TERM_ARITY_SHIFT = 12,
};

/* Terms without operands. A variable that comes twice stands for the same value. */
typedef enum {
    X, /* any values */
    Y,
    Z,
    A, /* constants */
    B,
    S, /* constants, or specialization constants */
    T,
    V, /* any value but those */
    POWER_OF_TWO,
    VARIABLE_COUNT,

    ZERO = VARIABLE_COUNT, /* of either sign; also false */
    ONE,                   /* also true */
    MINUS_ONE,             /* for integers, all bits set */
} Leaf;

#define OPERATOR(op, arity) ((op) | (arity) << TERM_ARITY_SHIFT)
#define OP1(op, a) OPERATOR(op, 1), a
#define OP2(op, a, b) OPERATOR(op, 2), a, b
#define OP3(op, a, b, c) OPERATOR(op, 3), a, b, c
#define GLSL(name) (TERM_GLSL | GLSLstd450##name)
#define UNSHARED(op) ((op) | TERM_UNSHARED)

/* Further conditions, besides those of FloatLicence. */
enum {
    SHIFTS_FIT = 1 << 3,    /* A + B is less than the width */
    MODERATE = 1 << 4,      /* A * B and A / B are far from overflow and underflow */
    SAME_DISTANCE = 1 << 5, /* A and B are equal, and less than the width */
};

typedef struct Rule {
    char name[28];
    Term match[8];
    /* The whole has the type of the instruction, and so has any literal in it. An inner operation has the
     * type of its first operand. */
    Term result[8];
    uint16_t only_if;
} Rule;

/* Sorted by the operator of the first term. */
extern const Rule simplify_rules[];
extern const uint32_t simplify_rule_count;

static inline uint32_t term_arity(Term term)
{
    return term >> TERM_ARITY_SHIFT;
}

#endif
