/* math.c: GLSL's trigonometric, exponential, common, geometric, matrix and relational functions. */
#include "frontend/glsl/functions/functions.h"

static IrInst *emit_mix_by_bool(Lowering *lowering, Call *call)
{
    return emit_select(lowering, call_argument(call, 2), call_argument(call, 1), call_argument(call, 0));
}

/* The numbers of SPV_AMD_shader_trinary_minmax's float instructions. Unsigned and signed ones follow each. */
enum { AMD_MIN3 = 1, AMD_MAX3 = 4, AMD_MID3 = 7 };

/* clang-format off */
#define UNARY(name, scalars, instruction) PURE(name, T, (T), OVER(scalars), STD(instruction))
#define OVER_MATRICES(shapes) .scalars = FLOATS, .forms = (shapes)
#define COMPARISON(name, scalars, ...) PURE(name, AS(BOOL), (T, T), OVER_VECTORS(scalars), __VA_ARGS__)
#define TRINARY(name, first) \
    CALL(name, T, (T, T, T), OVER(SHORT_FLOATS | WORDS | ONLY(INT16) | ONLY(UINT16)), .set = SET_AMD_TRINARY, \
         CODES(0, (first) + 2, (first) + 1, first), WITH(AMD_shader_trinary_minmax))
#define GPU_SHADER_5 ARB_gpu_shader5, EXT_gpu_shader5, OES_gpu_shader5

/* The most used come first. */
static const BuiltIn ROWS[] = {
    PURE("dot", S, (T, T), OVER(FLOATS | ONLY(BFLOAT)), .emit = emit_dot),
    UNARY("normalize", FLOATS, Normalize),
    PURE("max", T, (T, T), OVER(NUMBERS), STDS(SMax, UMax, FMax)),
    PURE("max", T, (T, SPREAD), OVER_VECTORS(NUMBERS), STDS(SMax, UMax, FMax)),
    PURE("min", T, (T, T), OVER(NUMBERS), STDS(SMin, UMin, FMin)),
    PURE("min", T, (T, SPREAD), OVER_VECTORS(NUMBERS), STDS(SMin, UMin, FMin)),
    PURE("clamp", T, (T, T, T), OVER(NUMBERS), STDS(SClamp, UClamp, FClamp)),
    PURE("clamp", T, (T, SPREAD, SPREAD), OVER_VECTORS(NUMBERS), STDS(SClamp, UClamp, FClamp)),
    PURE("mix", T, (T, T, T), OVER(FLOATS), STD(FMix)),
    PURE("mix", T, (T, T, SPREAD), OVER_VECTORS(FLOATS), STD(FMix)),
    PURE("mix", T, (T, T, AS(BOOL)), OVER(FLOATS), .emit = emit_mix_by_bool),
    PURE("mix", T, (T, T, AS(BOOL)), OVER(INTEGERS | BOOLS), .emit = emit_mix_by_bool,
         SINCE_OR(450, 310, EXT_shader_integer_mix)),
    PURE("pow", T, (T, T), OVER(SHORT_FLOATS), STD(Pow)),
    PURE("fma", T, (T, T, T), OVER(FLOATS), STD(Fma),
         SINCE_OR(400, 320, GPU_SHADER_5, ARB_gpu_shader_fp64)),
    PURE("abs", T, (T), OVER(FLOATS | SIGNED), STDS(SAbs, Bad, FAbs)),
    PURE("sign", T, (T), OVER(FLOATS | SIGNED), STDS(SSign, Bad, FSign)),
    PURE("length", S, (T), OVER(FLOATS), STD(Length)),
    PURE("distance", S, (T, T), OVER(FLOATS), STD(Distance)),
    PURE("cross", S3, (S3, S3), OVER_VECTORS(FLOATS), STD(Cross)),
    PURE("reflect", T, (T, T), OVER(FLOATS), STD(Reflect)),
    PURE("refract", T, (T, T, S), OVER(FLOATS), STD(Refract)),
    PURE("faceforward", T, (T, T, T), OVER(FLOATS), STD(FaceForward)),

    UNARY("sqrt", FLOATS, Sqrt),
    UNARY("inversesqrt", FLOATS, InverseSqrt),
    PURE("exp", T, (T), OVER(SHORT_FLOATS), STD(Exp)),
    PURE("log", T, (T), OVER(SHORT_FLOATS), STD(Log)),
    UNARY("exp2", SHORT_FLOATS, Exp2),
    UNARY("log2", SHORT_FLOATS, Log2),
    UNARY("radians", SHORT_FLOATS, Radians),
    UNARY("degrees", SHORT_FLOATS, Degrees),
    UNARY("sin", SHORT_FLOATS, Sin),
    UNARY("cos", SHORT_FLOATS, Cos),
    UNARY("tan", SHORT_FLOATS, Tan),
    UNARY("asin", SHORT_FLOATS, Asin),
    UNARY("acos", SHORT_FLOATS, Acos),
    PURE("atan", T, (T), OVER(SHORT_FLOATS), STD(Atan)),
    PURE("atan", T, (T, T), OVER(SHORT_FLOATS), STD(Atan2)),
    UNARY("sinh", SHORT_FLOATS, Sinh),
    UNARY("cosh", SHORT_FLOATS, Cosh),
    PURE("tanh", T, (T), OVER(SHORT_FLOATS), STD(Tanh)),
    UNARY("asinh", SHORT_FLOATS, Asinh),
    UNARY("acosh", SHORT_FLOATS, Acosh),
    UNARY("atanh", SHORT_FLOATS, Atanh),

    UNARY("floor", FLOATS, Floor),
    UNARY("ceil", FLOATS, Ceil),
    UNARY("trunc", FLOATS, Trunc),
    UNARY("round", FLOATS, Round),
    UNARY("roundEven", FLOATS, RoundEven),
    UNARY("fract", FLOATS, Fract),
    PURE("mod", T, (T, T), OVER(FLOATS), OP(FMod)),
    PURE("mod", T, (T, SPREAD), OVER_VECTORS(FLOATS), OP(FMod)),
    CALL("modf", T, (T, T | OUT), OVER(FLOATS), STD(ModfStruct), .emit = emit_pair),
    PURE("step", T, (T, T), OVER(FLOATS), STD(Step)),
    PURE("step", T, (SPREAD, T), OVER_VECTORS(FLOATS), STD(Step)),
    PURE("smoothstep", T, (T, T, T), OVER(FLOATS), STD(SmoothStep)),
    PURE("smoothstep", T, (SPREAD, SPREAD, T), OVER_VECTORS(FLOATS), STD(SmoothStep)),
    PURE("isnan", AS(BOOL), (T), OVER(FLOATS), OP(IsNan)),
    PURE("isinf", AS(BOOL), (T), OVER(FLOATS), OP(IsInf)),

    PURE("transpose", TRANSPOSED_T, (T), OVER_MATRICES(FORM_MATRIX), OP(Transpose)),
    PURE("inverse", T, (T), OVER_MATRICES(FORM_SQUARE_MATRIX), STD(MatrixInverse)),
    PURE("determinant", S, (T), OVER_MATRICES(FORM_SQUARE_MATRIX), STD(Determinant), SINCE(150, 300)),
    EACH("matrixCompMult", T, (T, T), OVER_MATRICES(FORM_MATRIX), OP(FMul)),
    PURE("outerProduct", SHAPED(SCALAR_OF_T, SHAPE_OUTER_PRODUCT), (T, SHAPED(SCALAR_OF_T, SHAPE_OF_ARGUMENT)),
         OVER_VECTORS(FLOATS), OP(OuterProduct)),

    COMPARISON("lessThan", NUMBERS, OPS(SLessThan, ULessThan, FOrdLessThan)),
    COMPARISON("lessThanEqual", NUMBERS, OPS(SLessThanEqual, ULessThanEqual, FOrdLessThanEqual)),
    COMPARISON("greaterThan", NUMBERS, OPS(SGreaterThan, UGreaterThan, FOrdGreaterThan)),
    COMPARISON("greaterThanEqual", NUMBERS, OPS(SGreaterThanEqual, UGreaterThanEqual, FOrdGreaterThanEqual)),
    COMPARISON("equal", NUMBERS | BOOLS, CODES(SpvOpLogicalEqual, SpvOpIEqual, SpvOpIEqual, SpvOpFOrdEqual)),
    COMPARISON("notEqual", NUMBERS | BOOLS,
               CODES(SpvOpLogicalNotEqual, SpvOpINotEqual, SpvOpINotEqual, SpvOpFUnordNotEqual)),
    PURE("any", BOOL, (T), OVER_VECTORS(BOOLS), OP(Any)),
    PURE("all", BOOL, (T), OVER_VECTORS(BOOLS), OP(All)),
    PURE("not", T, (T), OVER_VECTORS(BOOLS), OP(LogicalNot)),

    TRINARY("min3", AMD_MIN3),
    TRINARY("max3", AMD_MAX3),
    TRINARY("mid3", AMD_MID3),
};
/* clang-format on */

const BuiltInTable GLSL_MATH = TABLE("", ROWS);
