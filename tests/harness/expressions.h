/* expressions.h: evaluating expressions of the IR on edge values. */
#ifndef TESTS_HARNESS_EXPRESSIONS_H
#define TESTS_HARNESS_EXPRESSIONS_H

#include "spirv_builder/builder.h"

/* An empty module that may compute in every width. */
IrModule *new_test_module(void);

/* A constant whose scalars are those at which arithmetic tends to go wrong. The seed chooses them. */
IrInst *edge_value(IrModule *module, IrInst *type, uint64_t seed);

typedef struct Interpreter {
    IrModule *module;
    Map values;        /* the constant for each instruction that is an input */
    bool met_specials; /* some value on the way was a NaN, an infinity or a denormal */
} Interpreter;

/* What the constant evaluator makes of the expression; null where that is undefined. */
IrInst *interpret(Interpreter *interpreter, IrInst *value);

/* Integers and bools must be equal. Floats may differ by `tolerance`, relative to the greater of their size
 * and one; if it is zero, so must the signs of zeros be equal. Any two NaNs agree. */
bool constants_agree(IrInst *one, IrInst *other, double tolerance);
const char *describe_constant(IrInst *constant);

#endif
