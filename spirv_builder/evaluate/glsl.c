/* glsl.c: the arithmetic of GLSL.std.450.
 *
 * Each function of floats is computed in double and rounded once. Outside its domain it has whatever value
 * IEEE 754 gives, marked as unreliable.
 */
#include "spirv_builder/evaluate/numbers.h"

#include <math.h>

#define PI 3.14159265358979323846

/* The first three operands' scalars at one index. */
typedef struct Reals {
    double x, y, z;
} Reals;

static Reals reals_at(const Calculation *calculation, uint32_t index)
{
    const Numbers *operands = calculation->operands;
    return (Reals){ operands[0].at[index].real, operands[1].at[index].real, operands[2].at[index].real };
}

/* For the result of a formula: where that is not finite, devices disagree. */
static uint64_t finite_float(Calculation *calculation, double value)
{
    calculation->is_unreliable |= !isfinite(calculation_round(calculation, value));
    return calculation_float(calculation, value);
}

/* Unlike rint, it does not depend on the host's rounding mode. */
static double round_to_even(double x)
{
    return fabs(x - trunc(x)) == 0.5 ? 2 * round(x / 2) : round(x);
}

static double clamp(double x, double least, double greatest)
{
    return x > greatest ? greatest : x > least ? x : least;
}

static uint64_t calculate_rounding(Calculation *calculation, uint32_t index)
{
    double x = reals_at(calculation, index).x;
    /* Round may take either neighbour of a half. */
    calculation->is_unreliable |= calculation->op == GLSLstd450Round && round(x) != round_to_even(x);
    /* clang-format off */
    switch (calculation->op) {
    case GLSLstd450Trunc: return calculation_float(calculation, trunc(x));
    case GLSLstd450Floor: return calculation_float(calculation, floor(x));
    case GLSLstd450Ceil:  return calculation_float(calculation, ceil(x));
    case GLSLstd450FAbs:  return calculation_float(calculation, fabs(x));
    case GLSLstd450FSign: return finite_float(calculation, x > 0 ? 1 : x < 0 ? -1 : x);
    case GLSLstd450Fract: return finite_float(calculation, x - floor(x));
    default:              return calculation_float(calculation, round_to_even(x));
    }
    /* clang-format on */
}

static double transcendental(uint32_t instruction, double x, double y)
{
    /* clang-format off */
    switch (instruction) {
    case GLSLstd450Sin:   return sin(x);
    case GLSLstd450Cos:   return cos(x);
    case GLSLstd450Tan:   return tan(x);
    case GLSLstd450Asin:  return asin(x);
    case GLSLstd450Acos:  return acos(x);
    case GLSLstd450Atan:  return atan(x);
    case GLSLstd450Sinh:  return sinh(x);
    case GLSLstd450Cosh:  return cosh(x);
    case GLSLstd450Tanh:  return tanh(x);
    case GLSLstd450Asinh: return asinh(x);
    case GLSLstd450Acosh: return acosh(x);
    case GLSLstd450Atanh: return atanh(x);
    case GLSLstd450Atan2: return atan2(x, y);
    case GLSLstd450Pow:   return pow(x, y);
    case GLSLstd450Exp:   return exp(x);
    case GLSLstd450Log:   return log(x);
    case GLSLstd450Exp2:  return exp2(x);
    default:              return log2(x);
    }
    /* clang-format on */
}

static uint64_t calculate_transcendental(Calculation *calculation, uint32_t index)
{
    Reals in = reals_at(calculation, index);
    calculation->is_unreliable |=
        calculation->result.format == FLOAT_DOUBLE ||
        (calculation->op == GLSLstd450Atan2 && in.x == 0 && in.y == 0) ||
        (calculation->op == GLSLstd450Pow && (in.x < 0 || (in.x == 0 && in.y <= 0)));
    return finite_float(calculation, transcendental(calculation->op, in.x, in.y));
}

static double smooth_step(Calculation *calculation, Reals in)
{
    calculation->is_unreliable |= !(in.x < in.y);
    double t = clamp((in.z - in.x) / (in.y - in.x), 0, 1);
    return t * t * (3 - 2 * t);
}

static double fused_multiply_add(const Calculation *calculation, Reals in)
{
    if (calculation->result.format == FLOAT_SINGLE)
        return fmaf((float)in.x, (float)in.y, (float)in.z);
    return fma(in.x, in.y, in.z);
}

static uint64_t calculate_formula(Calculation *calculation, uint32_t index)
{
    Reals in = reals_at(calculation, index);
    /* clang-format off */
    switch (calculation->op) {
    case GLSLstd450Radians:     return finite_float(calculation, in.x * (PI / 180));
    case GLSLstd450Degrees:     return finite_float(calculation, in.x * (180 / PI));
    case GLSLstd450Sqrt:        return finite_float(calculation, sqrt(in.x));
    case GLSLstd450InverseSqrt: return finite_float(calculation, 1 / sqrt(in.x));
    case GLSLstd450FMix:        return finite_float(calculation, in.x * (1 - in.z) + in.y * in.z);
    case GLSLstd450Step:        return finite_float(calculation, in.y < in.x ? 0 : 1);
    case GLSLstd450SmoothStep:  return finite_float(calculation, smooth_step(calculation, in));
    default:                    return finite_float(calculation, fused_multiply_add(calculation, in));
    }
    /* clang-format on */
}

/* The instructions come in threes: for floats, for unsigned integers and for signed ones. */
typedef enum { AS_FLOAT, AS_UNSIGNED, AS_SIGNED } Ordering;

static bool is_less(Ordering ordering, Number x, Number y)
{
    if (ordering == AS_FLOAT)
        return x.real < y.real;
    return ordering == AS_UNSIGNED ? x.bits < y.bits : x.integer < y.integer;
}

static Number least_of(Ordering ordering, Number x, Number y)
{
    return is_less(ordering, y, x) || isnan(x.real) ? y : x;
}

static Number greatest_of(Ordering ordering, Number x, Number y)
{
    return is_less(ordering, x, y) || isnan(x.real) ? y : x;
}

static uint64_t calculate_bound(Calculation *calculation, uint32_t index)
{
    Number x = calculation->operands[0].at[index];
    Number y = calculation->operands[1].at[index];
    Number z = calculation->operands[2].at[index];
    bool allows_nan = calculation->op >= GLSLstd450NMin;
    uint32_t kind = allows_nan ? calculation->op - GLSLstd450NMin : (calculation->op - GLSLstd450FMin) / 3;
    Ordering ordering = allows_nan ? AS_FLOAT : (Ordering)((calculation->op - GLSLstd450FMin) % 3);
    calculation->is_unreliable |= !allows_nan && (isnan(x.real) || isnan(y.real) || isnan(z.real));
    if (kind == 0)
        return least_of(ordering, x, y).bits;
    if (kind == 1)
        return greatest_of(ordering, x, y).bits;
    calculation->is_unreliable |= is_less(ordering, z, y);
    return least_of(ordering, greatest_of(ordering, x, y), z).bits;
}

static uint64_t calculate_signed(Calculation *calculation, uint32_t index)
{
    int64_t x = calculation->operands[0].at[index].integer;
    if (calculation->op == GLSLstd450SSign)
        return x < 0 ? UINT64_MAX : x > 0;
    return x < 0 ? -(uint64_t)x : (uint64_t)x;
}

static uint64_t calculate_find_bit(Calculation *calculation, uint32_t index)
{
    Number x = calculation->operands[0].at[index];
    uint64_t bits = x.bits;
    if (calculation->op == GLSLstd450FindILsb)
        bits &= -bits;
    else if (calculation->op == GLSLstd450FindSMsb && x.integer < 0)
        bits = ~(uint64_t)x.integer;
    uint64_t position = UINT64_MAX;
    for (; bits; bits >>= 1)
        position++;
    return position;
}

static uint64_t calculate_split(Calculation *calculation, uint32_t index)
{
    double x = reals_at(calculation, index).x;
    if (calculation->op == GLSLstd450ModfStruct)
        return finite_float(calculation, calculation->part ? trunc(x) : copysign(x - trunc(x), x));
    int exponent = 0;
    double significand = isfinite(x) ? frexp(x, &exponent) : x;
    return calculation->part ? (uint64_t)(int64_t)exponent : finite_float(calculation, significand);
}

static uint64_t calculate_ldexp(Calculation *calculation, uint32_t index)
{
    double exponent = clamp((double)calculation->operands[1].at[index].integer, -4096, 4096);
    calculation->is_unreliable |= exponent > (calculation->result.format == FLOAT_DOUBLE ? 1024 : 128);
    return finite_float(calculation, ldexp(reals_at(calculation, index).x, (int)exponent));
}

/* Geometry. */

static double dot(const Numbers *left, const Numbers *right)
{
    double sum = 0;
    for (uint32_t i = 0; i < left->shape.count; i++)
        sum += left->at[i].real * right->at[i].real;
    return sum;
}

/* An absent second operand is all zeros, which makes this the length. */
static double distance(const Numbers *from, const Numbers *to)
{
    double sum = 0;
    for (uint32_t i = 0; i < from->shape.count; i++)
        sum += (from->at[i].real - to->at[i].real) * (from->at[i].real - to->at[i].real);
    return sqrt(sum);
}

static double cross(const Calculation *calculation, uint32_t index)
{
    Reals next = reals_at(calculation, (index + 1) % 3);
    Reals last = reals_at(calculation, (index + 2) % 3);
    return next.x * last.y - next.y * last.x;
}

static double refract(Reals in, double cosine)
{
    double k = 1 - in.z * in.z * (1 - cosine * cosine);
    return k < 0 ? 0 : in.z * in.x - (in.z * cosine + sqrt(k)) * in.y;
}

static double geometry(const Calculation *calculation, uint32_t index)
{
    const Numbers *operands = calculation->operands;
    Reals in = reals_at(calculation, index);
    /* clang-format off */
    switch (calculation->op) {
    case GLSLstd450Cross:       return cross(calculation, index);
    case GLSLstd450Normalize:   return in.x / distance(&operands[0], &operands[1]);
    case GLSLstd450FaceForward: return dot(&operands[2], &operands[1]) < 0 ? in.x : -in.x;
    case GLSLstd450Reflect:     return in.x - 2 * dot(&operands[1], &operands[0]) * in.y;
    case GLSLstd450Refract:     return refract(in, dot(&operands[1], &operands[0]));
    default:                    return distance(&operands[0], &operands[1]);
    }
    /* clang-format on */
}

static uint64_t calculate_geometry(Calculation *calculation, uint32_t index)
{
    return finite_float(calculation, geometry(calculation, index));
}

/* Of what remains of a square matrix without the columns and rows in the masks, by Laplace expansion. */
static double determinant(const Numbers *matrix, uint32_t gone_columns, uint32_t gone_rows)
{
    uint32_t size = MIN(matrix->shape.rows, 4);
    uint32_t column = 0;
    while (gone_columns >> column & 1)
        column++;
    if (column >= size)
        return 1;
    double sum = 0;
    double sign = 1;
    for (uint32_t row = 0; row < size; row++) {
        if (gone_rows >> row & 1)
            continue;
        double minor = determinant(matrix, gone_columns | 1U << column, gone_rows | 1U << row);
        sum += sign * matrix->at[column * size + row].real * minor;
        sign = -sign;
    }
    return sum;
}

static uint64_t calculate_matrix(Calculation *calculation, uint32_t index)
{
    const Numbers *matrix = &calculation->operands[0];
    double whole = determinant(matrix, 0, 0);
    if (calculation->op == GLSLstd450Determinant)
        return finite_float(calculation, whole);
    uint32_t column = index / matrix->shape.rows;
    uint32_t row = index % matrix->shape.rows;
    double minor = determinant(matrix, 1U << row, 1U << column);
    return finite_float(calculation, ((row + column) % 2 ? 0 - minor : minor) / whole);
}

/* Packing. The first component is in the lowest bits. */

static bool is_signed_normalized(uint32_t instruction)
{
    return instruction == GLSLstd450PackSnorm4x8 || instruction == GLSLstd450PackSnorm2x16 ||
           instruction == GLSLstd450UnpackSnorm4x8 || instruction == GLSLstd450UnpackSnorm2x16;
}

static uint64_t pack_field(Calculation *calculation, Number x, uint32_t width)
{
    if (calculation->op == GLSLstd450PackDouble2x32)
        return x.bits;
    if (calculation->op == GLSLstd450PackHalf2x16)
        return float_encode(x.real, FLOAT_HALF);
    bool is_signed = is_signed_normalized(calculation->op);
    calculation->is_unreliable |= isnan(x.real) != 0;
    double scaled = clamp(x.real, is_signed ? -1 : 0, 1) * (double)(low_bits(MIN(width, 16)) >> is_signed);
    return (uint64_t)(int64_t)round_to_even((float)scaled);
}

static uint64_t calculate_pack(Calculation *calculation, uint32_t index)
{
    const Numbers *vector = &calculation->operands[0];
    uint32_t width = calculation->result.width / vector->shape.count;
    uint64_t packed = 0;
    for (index = 0; index < vector->shape.count; index++)
        packed |= (pack_field(calculation, vector->at[index], width) & low_bits(width)) << index * width;
    return packed;
}

static uint64_t calculate_unpack(Calculation *calculation, uint32_t index)
{
    uint32_t width = calculation->operands[0].shape.width / calculation->result.count;
    uint64_t field = calculation->operands[0].at[0].bits >> index * width & low_bits(width);
    if (calculation->op == GLSLstd450UnpackDouble2x32)
        return field;
    if (calculation->op == GLSLstd450UnpackHalf2x16)
        return calculation_float(calculation, float_decode(field, FLOAT_HALF));
    if (!is_signed_normalized(calculation->op))
        return calculation_float(calculation, (double)field / (double)low_bits(width));
    double scaled = (double)extend_sign(field, width) / (double)(low_bits(width) >> 1);
    return calculation_float(calculation, clamp(scaled, -1, 1));
}

Calculate *glsl_calculation(enum GLSLstd450 instruction)
{
    if (instruction >= GLSLstd450Sin && instruction <= GLSLstd450Log2)
        return calculate_transcendental;
    if ((instruction >= GLSLstd450FMin && instruction <= GLSLstd450SClamp) ||
        (instruction >= GLSLstd450NMin && instruction <= GLSLstd450NClamp))
        return calculate_bound;
    if (instruction >= GLSLstd450PackSnorm4x8 && instruction <= GLSLstd450PackDouble2x32)
        return calculate_pack;
    if (instruction >= GLSLstd450UnpackSnorm2x16 && instruction <= GLSLstd450UnpackDouble2x32)
        return calculate_unpack;
    if (instruction >= GLSLstd450Length && instruction <= GLSLstd450Refract)
        return calculate_geometry;
    /* clang-format off */
    switch (instruction) {
    case GLSLstd450Round: case GLSLstd450RoundEven: case GLSLstd450Trunc: case GLSLstd450Floor:
    case GLSLstd450Ceil: case GLSLstd450Fract: case GLSLstd450FAbs: case GLSLstd450FSign:
        return calculate_rounding;
    case GLSLstd450Radians: case GLSLstd450Degrees: case GLSLstd450Sqrt: case GLSLstd450InverseSqrt:
    case GLSLstd450FMix: case GLSLstd450Step: case GLSLstd450SmoothStep: case GLSLstd450Fma:
        return calculate_formula;
    case GLSLstd450SAbs: case GLSLstd450SSign:
        return calculate_signed;
    case GLSLstd450FindILsb: case GLSLstd450FindSMsb: case GLSLstd450FindUMsb:
        return calculate_find_bit;
    case GLSLstd450ModfStruct: case GLSLstd450FrexpStruct:
        return calculate_split;
    case GLSLstd450Ldexp:
        return calculate_ldexp;
    case GLSLstd450Determinant: case GLSLstd450MatrixInverse:
        return calculate_matrix;
    default:
        return NULL;
    }
    /* clang-format on */
}
