/* numbers.h: what the parts of the constant evaluator share. They see constants as plain numbers. */
#ifndef SPIRV_BUILDER_EVALUATE_NUMBERS_H
#define SPIRV_BUILDER_EVALUATE_NUMBERS_H

#include "spirv_builder/spirv.h"
#include "support/number.h"

enum { MOST_NUMBERS = 16, MOST_NUMERIC_OPERANDS = 4 };

/* One scalar, in each of the ways in which an instruction may read it. */
typedef struct Number {
    uint64_t bits;
    int64_t integer;
    double real;
} Number;

/* What a scalar, vector or matrix type is made of. */
typedef struct NumberShape {
    uint32_t count, rows; /* a vector is one column */
    uint32_t width;
    FloatFormat format;
} NumberShape;

/* Matrices lie column after column. A scalar fills every place, so it combines with any vector. */
typedef struct Numbers {
    NumberShape shape;
    Number at[MOST_NUMBERS];
} Numbers;

typedef struct Calculation {
    uint32_t op;   /* an SpvOp or a GLSLstd450 */
    uint32_t part; /* which member is wanted, where the result is a struct of two */
    Numbers operands[MOST_NUMERIC_OPERANDS];
    NumberShape result;
    bool is_unreliable; /* the result is undefined, or depends on the host's math library */
} Calculation;

/* Gives the bits of one scalar of the result. Those above its width are ignored. */
typedef uint64_t Calculate(Calculation *calculation, uint32_t index);

/* These return null for an instruction that they do not know. */
Calculate *core_calculation(SpvOp op);
Calculate *glsl_calculation(enum GLSLstd450 instruction);

/* Rounds to the result's format. Every NaN becomes the same one, whatever the host made. */
uint64_t calculation_float(const Calculation *calculation, double value);
/* The same as a double, for the steps of an instruction that is defined as several. */
double calculation_round(const Calculation *calculation, double value);

#endif
