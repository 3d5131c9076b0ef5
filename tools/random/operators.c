/* operators.c: how each operator is written, and what it computes.
 *
 * Floats are kept to small multiples of a power of two. Every sum and product of those is exact, so neither
 * rounding, nor fusing, nor regrouping can change a result.
 */
#include "tools/random/program.h"

#include <math.h>

enum {
    BOOLS = 1 << BOOL,
    FLOATS = 1 << FLOAT,
    WORDS = 1 << UINT,
    SIGNED = 1 << INT | 1 << INT8 | 1 << INT16 | 1 << INT64,
    INTEGERS = SIGNED | SIGNED << 1,
    NUMBERS = INTEGERS | FLOATS,
};

const OperatorForm OPERATORS[OPERATOR_COUNT] = {
    [ADD] = { 2, NUMBERS, "($0 + $1)" },
    [SUBTRACT] = { 2, NUMBERS, "($0 - $1)" },
    [MULTIPLY] = { 2, NUMBERS, "($0 * $1)" },
    [DIVIDE] = { 2, NUMBERS, "($0 / $1)" },
    [REMAINDER] = { 2, INTEGERS, "($0 % $1)" },
    [BIT_AND] = { 2, INTEGERS, "($0 & $1)" },
    [BIT_OR] = { 2, INTEGERS, "($0 | $1)" },
    [BIT_XOR] = { 2, INTEGERS, "($0 ^ $1)" },
    [SHIFT_LEFT] = { 2, INTEGERS, "($0 << $1)" },
    [SHIFT_RIGHT] = { 2, INTEGERS, "($0 >> $1)" },
    [MINIMUM] = { 2, NUMBERS, "min($0, $1)" },
    [MAXIMUM] = { 2, NUMBERS, "max($0, $1)" },
    [STEP] = { 2, FLOATS, "step($0, $1)" },
    [NEGATE] = { 1, NUMBERS, "(- $0)" },
    [BIT_NOT] = { 1, INTEGERS, "(~$0)" },
    [ABSOLUTE] = { 1, SIGNED | FLOATS, "abs($0)" },
    [SIGN] = { 1, SIGNED | FLOATS, "sign($0)", "$T(sign($0))" },
    [FLOOR] = { 1, FLOATS, "floor($0)" },
    [FRACTION] = { 1, FLOATS, "fract($0)", "frac($0)" },
    [COUNT_BITS] = { 1, WORDS, "$T(bitCount($0))", "countbits($0)" },
    [REVERSE_BITS] = { 1, WORDS, "bitfieldReverse($0)", "reversebits($0)" },
    [HIGHEST_BIT] = { 1, WORDS, "$T(findMSB($0))", "firstbithigh($0)" },
    [MULTIPLY_ADD] = { 3, FLOATS, "fma($0, $1, $2)", "mad($0, $1, $2)" },
    [BLEND] = { 3, FLOATS, "mix($0, $1, $2)", "lerp($0, $1, $2)" },
    [NOT] = { 1, BOOLS, "(!$0)", NULL, "not($0)" },
    [SELECT] = { 3, NUMBERS | BOOLS, "mix($0, $1, $2)", "select($2, $1, $0)" },
    [LESS] = { 2, NUMBERS, "($0 < $1)", NULL, "lessThan($0, $1)" },
    [AT_MOST] = { 2, NUMBERS, "($0 <= $1)", NULL, "lessThanEqual($0, $1)" },
    [GREATER] = { 2, NUMBERS, "($0 > $1)", NULL, "greaterThan($0, $1)" },
    [AT_LEAST] = { 2, NUMBERS, "($0 >= $1)", NULL, "greaterThanEqual($0, $1)" },
    [EQUAL] = { 2, NUMBERS | BOOLS, "($0 == $1)", NULL, "equal($0, $1)" },
    [UNEQUAL] = { 2, NUMBERS | BOOLS, "($0 != $1)", NULL, "notEqual($0, $1)" },
    [ANY] = { 1, BOOLS, "any($0)" },
    [ALL] = { 1, BOOLS, "all($0)" },
    [SAME] = { 2, NUMBERS | BOOLS, "($0 == $1)", "all($0 == $1)" },
    [DOT] = { 2, FLOATS, "dot($0, $1)" },
    [MATRIX_TIMES_VECTOR] = { 2, FLOATS, "($0 * $1)", "mul($1, $0)" },
    [VECTOR_TIMES_MATRIX] = { 2, FLOATS, "($0 * $1)", "mul($1, $0)" },
    [MATRIX_TIMES_MATRIX] = { 2, FLOATS, "($0 * $1)", "mul($1, $0)" },
    [TRANSPOSE] = { 1, FLOATS, "transpose($0)" },
};

static bool is_exact(double value)
{
    return fabs(value) < 4096 && value * 256 == floor(value * 256);
}

bool convert(Scalar from, Scalar to, Number *number)
{
    if (from == FLOAT && to != FLOAT) {
        int64_t whole = to == BOOL ? number->real != 0 : (int64_t)number->real;
        bool is_negative = number->real < 0;
        *number = number_of(to, (uint64_t)whole);
        return number->integer == whole && (!is_negative || to == BOOL || scalar_is_signed(to));
    }
    if (to == FLOAT && from != FLOAT)
        number->real = scalar_is_signed(from) ? (double)number->integer : (double)number->bits;
    else if (to != FLOAT)
        *number = number_of(to, to == BOOL ? number->bits != 0 : number->bits);
    return to != FLOAT || is_exact(number->real);
}

static int compare(Scalar scalar, Number x, Number y)
{
    if (scalar == FLOAT)
        return (x.real > y.real) - (x.real < y.real);
    if (scalar_is_signed(scalar))
        return (x.integer > y.integer) - (x.integer < y.integer);
    return (x.bits > y.bits) - (x.bits < y.bits);
}

/* A NaN where a step is not exact. */
static double exact_product(double x, double y)
{
    return is_exact(x * y) ? x * y : NAN;
}

static double on_floats(Operator op, double x, double y, double z)
{
    /* clang-format off */
    switch (op) {
    case ADD:          return x + y;
    case SUBTRACT:     return x - y;
    case MULTIPLY:     return x * y;
    case DIVIDE:       return fabs(frexp(y, &(int){ 0 })) == 0.5 ? x / y : NAN;
    case STEP:         return y >= x;
    case NEGATE:       return -x;
    case ABSOLUTE:     return fabs(x);
    case SIGN:         return (x > 0) - (x < 0);
    case FLOOR:        return floor(x);
    case FRACTION:     return x - floor(x);
    case MULTIPLY_ADD: return exact_product(x, y) + z;
    default:           return exact_product(x, 1 - z) + exact_product(y, z);
    }
    /* clang-format on */
}

static uint64_t on_bits(Operator op, uint64_t x)
{
    uint64_t result = op == HIGHEST_BIT ? UINT64_MAX : 0;
    for (uint32_t i = 0; i < 32; i++) {
        if (x >> i & 1)
            result = op == COUNT_BITS ? result + 1 : op == HIGHEST_BIT ? i : result | 1U << (31 - i);
    }
    return result;
}

static uint64_t on_integers(Operator op, bool is_signed, Number x, Number y)
{
    /* clang-format off */
    switch (op) {
    case ADD:         return x.bits + y.bits;
    case SUBTRACT:    return x.bits - y.bits;
    case MULTIPLY:    return x.bits * y.bits;
    case DIVIDE:      return is_signed ? (uint64_t)(x.integer / y.integer) : x.bits / y.bits;
    case REMAINDER:   return x.bits % y.bits;
    case BIT_AND:     return x.bits & y.bits;
    case BIT_OR:      return x.bits | y.bits;
    case BIT_XOR:     return x.bits ^ y.bits;
    case SHIFT_LEFT:  return x.bits << y.bits;
    case SHIFT_RIGHT: return is_signed && x.integer < 0 ? ~(~x.bits >> y.bits) : x.bits >> y.bits;
    case NEGATE:      return -x.bits;
    case BIT_NOT:     return ~x.bits;
    case NOT:         return !x.bits;
    case ABSOLUTE:    return x.integer < 0 ? -x.bits : x.bits;
    case SIGN:        return (uint64_t)((x.integer > 0) - (x.integer < 0));
    default:          return on_bits(op, x.bits);
    }
    /* clang-format on */
}

static bool is_defined_for_integers(Operator op, Scalar scalar, Number x, Number y)
{
    bool is_signed = scalar_is_signed(scalar);
    if (op == SHIFT_LEFT || op == SHIFT_RIGHT)
        return y.bits < scalar_width(scalar);
    if (op != DIVIDE && op != REMAINDER)
        return true;
    return y.bits && !(is_signed && (y.integer < 0 || (op == REMAINDER && x.integer < 0)));
}

static bool on_scalars(Operator op, Scalar scalar, const Number in[3], Number *result)
{
    int order = compare(scalar, in[0], in[1]);
    if (op >= LESS) {
        bool is_less = order<0, is_greater = order> 0;
        bool answers[] = { is_less, !is_greater, is_greater, !is_less, order == 0, order != 0 };
        result->bits = answers[op - LESS];
    } else if (op == SELECT || op == MINIMUM || op == MAXIMUM) {
        *result = in[op == SELECT ? in[2].bits : (op == MINIMUM) == (order > 0)];
    } else if (scalar == FLOAT) {
        result->real = on_floats(op, in[0].real, in[1].real, in[2].real);
        return is_exact(result->real);
    } else {
        if (!is_defined_for_integers(op, scalar, in[0], in[1]))
            return false;
        *result = number_of(scalar, on_integers(op, scalar_is_signed(scalar), in[0], in[1]));
    }
    return true;
}

/* In GLSL's terms, with a vector on the left as a row. */
static bool multiply(const Type *type, const Type *left_type, const Value *operands, Value *result)
{
    uint32_t rows = left_type->shape == SHAPE_MATRIX ? left_type->parts[0]->count : 1;
    uint32_t terms = left_type->count;
    for (uint32_t i = 0; i < type->scalar_count; i++) {
        double sum = 0;
        for (uint32_t term = 0; term < terms; term++)
            sum += exact_product(operands[0].at[term * rows + i % rows].real,
                                 operands[1].at[i / rows * terms + term].real);
        result->at[i].real = sum;
        if (!is_exact(sum))
            return false;
    }
    return true;
}

static bool reduce(Operator op, const Type *type, const Value *operands)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < type->scalar_count; i++)
        count += op == SAME ? !compare(type_scalar_at(type, i), operands[0].at[i], operands[1].at[i])
                            : operands[0].at[i].bits;
    return op == ANY ? count > 0 : count == type->scalar_count;
}

bool operate(Operator op, const Type *type, const Type *const *types, const Value *operands, Value *result)
{
    if (op >= DOT && op <= MATRIX_TIMES_MATRIX)
        return multiply(type, types[0], operands, result);
    for (uint32_t i = 0; i < type->scalar_count; i++) {
        Number in[3] = { 0 };
        for (uint32_t at = 0; op < ANY && at < OPERATORS[op].arity; at++)
            in[at] = operands[at].at[types[at]->shape == SHAPE_SCALAR ? 0 : i];
        if (op == TRANSPOSE)
            result->at[i] = operands[0].at[i % types[0]->count * type->count + i / types[0]->count];
        else if (op >= ANY)
            result->at[i].bits = reduce(op, types[0], operands);
        else if (!on_scalars(op, types[0]->scalar, in, &result->at[i]))
            return false;
    }
    return true;
}
