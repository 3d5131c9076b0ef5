/* core.c: the arithmetic of SPIR-V's own instructions.
 *
 * Integers are computed in 64 bits and cut to their width. Floats are computed in double and rounded to
 * theirs, which for one addition, multiplication or division is the same as rounding once.
 * Where SPIR-V defines no result, there is a value all the same, marked as unreliable.
 */
#include "spirv_builder/evaluate/numbers.h"

#include <math.h>

uint64_t calculation_float(const Calculation *calculation, double value)
{
    return float_encode(isnan(value) ? fabs((double)NAN) : value, calculation->result.format);
}

double calculation_round(const Calculation *calculation, double value)
{
    return float_decode(calculation_float(calculation, value), calculation->result.format);
}

static uint64_t unreliable(Calculation *calculation, uint64_t bits)
{
    calculation->is_unreliable = true;
    return bits;
}

static uint64_t calculate_wrapping(Calculation *calculation, uint32_t index)
{
    uint64_t x = calculation->operands[0].at[index].bits;
    uint64_t y = calculation->operands[1].at[index].bits;
    /* clang-format off */
    switch (calculation->op) {
    case SpvOpSNegate:    return -x;
    case SpvOpIAdd:       return x + y;
    case SpvOpISub:       return x - y;
    case SpvOpIMul:       return x * y;
    case SpvOpNot:        return ~x;
    case SpvOpLogicalNot: return !x;
    case SpvOpBitwiseAnd:
    case SpvOpLogicalAnd: return x & y;
    case SpvOpBitwiseOr:
    case SpvOpLogicalOr:  return x | y;
    default:              return x ^ y;
    }
    /* clang-format on */
}

static uint64_t calculate_unsigned_division(Calculation *calculation, uint32_t index)
{
    uint64_t x = calculation->operands[0].at[index].bits;
    uint64_t y = calculation->operands[1].at[index].bits;
    if (calculation->op == SpvOpUDiv)
        return y ? x / y : unreliable(calculation, UINT64_MAX);
    return y ? x % y : unreliable(calculation, x);
}

static uint64_t calculate_signed_division(Calculation *calculation, uint32_t index)
{
    int64_t x = calculation->operands[0].at[index].integer;
    int64_t y = calculation->operands[1].at[index].integer;
    int64_t greatest = (int64_t)(low_bits(calculation->result.width) >> 1);
    bool wants_quotient = calculation->op == SpvOpSDiv;
    if (y == 0)
        return unreliable(calculation, (uint64_t)(wants_quotient ? greatest : x));
    if (y == -1 && x < -greatest)
        return unreliable(calculation, wants_quotient ? (uint64_t)x : 0);
    if (wants_quotient)
        return (uint64_t)(x / y);
    int64_t remainder = x % y;
    bool needs_sign_of_divisor = calculation->op == SpvOpSMod && remainder && (remainder < 0) != (y < 0);
    /* Vulkan leaves that case undefined, and drivers differ. */
    return needs_sign_of_divisor ? unreliable(calculation, (uint64_t)(remainder + y)) : (uint64_t)remainder;
}

static uint64_t calculate_shift(Calculation *calculation, uint32_t index)
{
    Number x = calculation->operands[0].at[index];
    uint64_t distance = calculation->operands[1].at[index].bits;
    if (distance >= calculation->result.width)
        distance = unreliable(calculation, distance % calculation->result.width);
    if (calculation->op == SpvOpShiftLeftLogical)
        return x.bits << distance;
    if (calculation->op == SpvOpShiftRightArithmetic && x.integer < 0)
        return ~(~(uint64_t)x.integer >> distance);
    return x.bits >> distance;
}

static uint64_t calculate_bit_field(Calculation *calculation, uint32_t index)
{
    bool inserts = calculation->op == SpvOpBitFieldInsert;
    uint64_t base = calculation->operands[0].at[index].bits;
    uint64_t offset = calculation->operands[1 + inserts].at[0].bits;
    uint64_t count = calculation->operands[2 + inserts].at[0].bits;
    uint32_t width = calculation->result.width;
    if (offset > width || count > width - offset)
        return unreliable(calculation, 0);
    if (count == 0)
        return inserts ? base : 0;
    uint64_t mask = low_bits((uint32_t)count);
    if (inserts)
        return (base & ~(mask << offset)) | (calculation->operands[1].at[index].bits & mask) << offset;
    if (calculation->op == SpvOpBitFieldSExtract)
        return (uint64_t)extend_sign(base >> offset, (uint32_t)count);
    return base >> offset & mask;
}

static uint64_t calculate_bit_by_bit(Calculation *calculation, uint32_t index)
{
    uint64_t result = 0;
    for (uint32_t position = 0; position < calculation->operands[0].shape.width; position++) {
        uint64_t bit = calculation->operands[0].at[index].bits >> position & 1;
        result = (calculation->op == SpvOpBitReverse ? result << 1 : result) + bit;
    }
    return result;
}

static uint64_t high_half_of_product(uint64_t x, uint64_t y, uint32_t width)
{
    if (width <= 32)
        return x * y >> width;
    uint64_t low = low_bits(32);
    uint64_t middle = (x >> 32) * (y & low) + ((x & low) * (y & low) >> 32);
    uint64_t other_middle = (x & low) * (y >> 32) + (middle & low);
    return (x >> 32) * (y >> 32) + (middle >> 32) + (other_middle >> 32);
}

static uint64_t calculate_extended(Calculation *calculation, uint32_t index)
{
    Number x = calculation->operands[0].at[index];
    Number y = calculation->operands[1].at[index];
    uint32_t width = calculation->result.width;
    if (calculation->op == SpvOpIAddCarry)
        return calculation->part ? ((x.bits + y.bits) & low_bits(width)) < x.bits : x.bits + y.bits;
    if (calculation->op == SpvOpISubBorrow)
        return calculation->part ? x.bits < y.bits : x.bits - y.bits;
    if (!calculation->part)
        return x.bits * y.bits;
    uint64_t high = high_half_of_product(x.bits, y.bits, width);
    if (calculation->op == SpvOpSMulExtended)
        high -= (x.integer < 0 ? y.bits : 0) + (y.integer < 0 ? x.bits : 0);
    return high;
}

/* A scalar operand holds four bytes. */
static uint64_t dot_factor(const Numbers *operand, uint32_t index, bool is_signed)
{
    if (operand->shape.count > 1)
        return is_signed ? (uint64_t)operand->at[index].integer : operand->at[index].bits;
    uint64_t byte = operand->at[0].bits >> (8 * index % 64) & low_bits(8);
    return is_signed ? (uint64_t)extend_sign(byte, 8) : byte;
}

static uint64_t calculate_integer_dot(Calculation *calculation, uint32_t index)
{
    const Numbers *operands = calculation->operands;
    uint32_t count = operands[0].shape.count > 1 ? operands[0].shape.count : 4;
    uint64_t sum = 0;
    for (index = 0; index < count; index++) {
        sum += dot_factor(&operands[0], index, calculation->op != SpvOpUDot) *
               dot_factor(&operands[1], index, calculation->op == SpvOpSDot);
    }
    return sum;
}

static uint64_t calculate_integer_comparison(Calculation *calculation, uint32_t index)
{
    Number x = calculation->operands[0].at[index];
    Number y = calculation->operands[1].at[index];
    /* clang-format off */
    switch (calculation->op) {
    case SpvOpULessThan:         return x.bits < y.bits;
    case SpvOpULessThanEqual:    return x.bits <= y.bits;
    case SpvOpUGreaterThan:      return x.bits > y.bits;
    case SpvOpUGreaterThanEqual: return x.bits >= y.bits;
    case SpvOpSLessThan:         return x.integer < y.integer;
    case SpvOpSLessThanEqual:    return x.integer <= y.integer;
    case SpvOpSGreaterThan:      return x.integer > y.integer;
    case SpvOpSGreaterThanEqual: return x.integer >= y.integer;
    case SpvOpIEqual:
    case SpvOpLogicalEqual:      return x.bits == y.bits;
    default:                     return x.bits != y.bits;
    }
    /* clang-format on */
}

static uint64_t calculate_float_comparison(Calculation *calculation, uint32_t index)
{
    double x = calculation->operands[0].at[index].real;
    double y = calculation->operands[1].at[index].real;
    /* clang-format off */
    switch (calculation->op) {
    case SpvOpFOrdEqual:              return x == y;
    case SpvOpFOrdNotEqual:           return x < y || x > y;
    case SpvOpFOrdLessThan:           return x < y;
    case SpvOpFOrdLessThanEqual:      return x <= y;
    case SpvOpFOrdGreaterThan:        return x > y;
    case SpvOpFOrdGreaterThanEqual:   return x >= y;
    case SpvOpFUnordEqual:            return !(x < y || x > y);
    case SpvOpFUnordNotEqual:         return x != y;
    case SpvOpFUnordLessThan:         return !(x >= y);
    case SpvOpFUnordLessThanEqual:    return !(x > y);
    case SpvOpFUnordGreaterThan:      return !(x <= y);
    case SpvOpFUnordGreaterThanEqual: return !(x < y);
    case SpvOpIsNan:                  return isnan(x) != 0;
    default:                          return isinf(x) != 0;
    }
    /* clang-format on */
}

static uint64_t calculate_any_or_all(Calculation *calculation, uint32_t index)
{
    bool wanted = calculation->op == SpvOpAny;
    for (index = 0; index < calculation->operands[0].shape.count; index++) {
        if (calculation->operands[0].at[index].bits == wanted)
            return wanted;
    }
    return !wanted;
}

static uint64_t calculate_select(Calculation *calculation, uint32_t index)
{
    return calculation->operands[calculation->operands[0].at[index].bits ? 1 : 2].at[index].bits;
}

static uint64_t calculate_float(Calculation *calculation, uint32_t index)
{
    double x = calculation->operands[0].at[index].real;
    double y = calculation->operands[1].at[index].real;
    /* clang-format off */
    switch (calculation->op) {
    case SpvOpFConvert: return calculation_float(calculation, x);
    case SpvOpFNegate:  return calculation_float(calculation, -x);
    case SpvOpFAdd:     return calculation_float(calculation, x + y);
    case SpvOpFSub:     return calculation_float(calculation, x - y);
    case SpvOpFDiv:     return calculation_float(calculation, x / y);
    default:            return calculation_float(calculation, x * y);
    }
    /* clang-format on */
}

/* Step by step, as Vulkan defines it and as devices compute it. */
static uint64_t calculate_float_remainder(Calculation *calculation, uint32_t index)
{
    double x = calculation->operands[0].at[index].real;
    double y = calculation->operands[1].at[index].real;
    double quotient = calculation_round(calculation, x / y);
    double whole = calculation->op == SpvOpFMod ? floor(quotient) : trunc(quotient);
    calculation->is_unreliable |= !isfinite(quotient) || !isfinite(y);
    return calculation_float(calculation, x - calculation_round(calculation, y * whole));
}

static uint64_t calculate_quantize(Calculation *calculation, uint32_t index)
{
    double x = calculation->operands[0].at[index].real;
    double half = float_decode(float_encode(x, FLOAT_HALF), FLOAT_HALF);
    return calculation_float(calculation, fabs(x) < 0x1p-14 ? copysign(0, x) : half);
}

static uint64_t calculate_from_integer(Calculation *calculation, uint32_t index)
{
    Number x = calculation->operands[0].at[index];
    if (calculation->op == SpvOpUConvert)
        return x.bits;
    if (calculation->op == SpvOpSConvert)
        return (uint64_t)x.integer;
    bool is_negative = calculation->op == SpvOpConvertSToF && x.integer < 0;
    return float_from_integer(is_negative ? -(uint64_t)x.integer : x.bits, is_negative,
                              calculation->result.format);
}

static uint64_t calculate_to_integer(Calculation *calculation, uint32_t index)
{
    double x = trunc(calculation->operands[0].at[index].real);
    double range = ldexp(1, (int)calculation->result.width);
    double least = calculation->op == SpvOpConvertFToS ? -range / 2 : 0;
    calculation->is_unreliable |= !(x >= least && x < least + range);
    if (!(fabs(x) < 0x1p64))
        return 0;
    return x < 0 ? -(uint64_t)-x : (uint64_t)x;
}

/* Components of lower index hold lower bits. */
static uint64_t calculate_bitcast(Calculation *calculation, uint32_t index)
{
    const Numbers *source = &calculation->operands[0];
    uint32_t first = index * calculation->result.width;
    uint64_t bits = 0;
    for (uint32_t done = 0; done < calculation->result.width; done += source->shape.width) {
        uint32_t component = (first + done) / source->shape.width % MOST_NUMBERS;
        bits |= source->at[component].bits >> ((first + done) % source->shape.width) << done;
    }
    return bits;
}

static uint64_t calculate_transpose(Calculation *calculation, uint32_t index)
{
    uint32_t rows = calculation->result.rows;
    return calculation->operands[0].at[index % rows * (calculation->result.count / rows) + index / rows].bits;
}

/* Every product of vectors and matrices is one of matrices, with a vector as a row or a column. */
static uint64_t calculate_product(Calculation *calculation, uint32_t index)
{
    const Numbers *left = &calculation->operands[0];
    const Numbers *right = &calculation->operands[1];
    bool left_is_row = calculation->op == SpvOpDot || calculation->op == SpvOpVectorTimesMatrix;
    uint32_t rows = left_is_row ? 1 : left->shape.rows;
    uint32_t terms = left->shape.count / rows;
    double sum = -0.0;
    for (uint32_t term = 0; term < terms; term++) {
        double x = left->at[term * rows + index % rows].real;
        double y = right->at[(index / rows * terms + term) % MOST_NUMBERS].real;
        sum = calculation_round(calculation, sum + calculation_round(calculation, x * y));
    }
    return calculation_float(calculation, sum);
}

Calculate *core_calculation(SpvOp op)
{
    /* clang-format off */
    switch (op) {
    case SpvOpSNegate: case SpvOpIAdd: case SpvOpISub: case SpvOpIMul: case SpvOpNot: case SpvOpBitwiseAnd:
    case SpvOpBitwiseOr: case SpvOpBitwiseXor: case SpvOpLogicalNot: case SpvOpLogicalAnd: case SpvOpLogicalOr:
        return calculate_wrapping;
    case SpvOpUDiv: case SpvOpUMod:
        return calculate_unsigned_division;
    case SpvOpSDiv: case SpvOpSRem: case SpvOpSMod:
        return calculate_signed_division;
    case SpvOpShiftLeftLogical: case SpvOpShiftRightLogical: case SpvOpShiftRightArithmetic:
        return calculate_shift;
    case SpvOpBitFieldInsert: case SpvOpBitFieldSExtract: case SpvOpBitFieldUExtract:
        return calculate_bit_field;
    case SpvOpBitReverse: case SpvOpBitCount:
        return calculate_bit_by_bit;
    case SpvOpIAddCarry: case SpvOpISubBorrow: case SpvOpUMulExtended: case SpvOpSMulExtended:
        return calculate_extended;
    case SpvOpSDot: case SpvOpUDot: case SpvOpSUDot:
        return calculate_integer_dot;
    case SpvOpAny: case SpvOpAll:
        return calculate_any_or_all;
    case SpvOpSelect:
        return calculate_select;
    case SpvOpFConvert: case SpvOpFNegate: case SpvOpFAdd: case SpvOpFSub: case SpvOpFMul: case SpvOpFDiv:
    case SpvOpVectorTimesScalar: case SpvOpMatrixTimesScalar:
        return calculate_float;
    case SpvOpFMod: case SpvOpFRem:
        return calculate_float_remainder;
    case SpvOpQuantizeToF16:
        return calculate_quantize;
    case SpvOpUConvert: case SpvOpSConvert: case SpvOpConvertUToF: case SpvOpConvertSToF:
        return calculate_from_integer;
    case SpvOpConvertFToU: case SpvOpConvertFToS:
        return calculate_to_integer;
    case SpvOpBitcast:
        return calculate_bitcast;
    case SpvOpTranspose:
        return calculate_transpose;
    case SpvOpDot: case SpvOpOuterProduct: case SpvOpVectorTimesMatrix: case SpvOpMatrixTimesVector:
    case SpvOpMatrixTimesMatrix:
        return calculate_product;
    case SpvOpLogicalEqual: case SpvOpLogicalNotEqual:
        return calculate_integer_comparison;
    case SpvOpIsNan: case SpvOpIsInf:
        return calculate_float_comparison;
    default:
        break;
    }
    /* clang-format on */
    if (op >= SpvOpIEqual && op <= SpvOpSLessThanEqual)
        return calculate_integer_comparison;
    return op >= SpvOpFOrdEqual && op <= SpvOpFUnordGreaterThanEqual ? calculate_float_comparison : NULL;
}
