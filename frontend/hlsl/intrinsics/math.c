/* math.c: HLSL's mathematical and logical functions. */
#include "frontend/hlsl/intrinsics/intrinsics.h"

#include <float.h>

static const double LOG10_OF_2 = 0.30102999566398119521;
static const double LEAST_NORMAL_HALF = 0x1p-14;
/* A little over 255, so that truncation gives back the byte that a colour came from. */
static const double COLOUR_SCALE = 255.001953125;

static IrInst *emit_standard(Lowering *lowering, enum GLSLstd450 instruction, IrInst *value)
{
    return emit_glsl(lowering, instruction, value->type, IR_VALUES(value));
}

static IrInst *emit_saturate(Lowering *lowering, Call *call)
{
    return emit_row(lowering, call,
                    IR_ARGUMENTS(IR_ID(call_argument(call, 0)), IR_ID(emit_number(lowering, call->result, 0)),
                                 IR_ID(emit_number(lowering, call->result, 1))));
}

static IrInst *emit_absolute(Lowering *lowering, Call *call)
{
    return type_domain(call->generic) == DOMAIN_UNSIGNED ? call_argument(call, 0)
                                                         : emit_instruction(lowering, call);
}

static IrInst *emit_sign(Lowering *lowering, Call *call)
{
    Type *type = call->generic;
    IrInst *value = call_argument(call, 0);
    IrInst *sign = type_domain(type) == DOMAIN_UNSIGNED
                       ? emit_glsl(lowering, GLSLstd450UMin, value->type,
                                   IR_VALUES(value, emit_number(lowering, type, 1)))
                       : emit_standard(lowering, (enum GLSLstd450)call_code(call), value);
    return emit_conversion(lowering, sign, type, call->result);
}

static IrInst *emit_multiply_add(Lowering *lowering, Call *call)
{
    if (type_is_float(call->result))
        return emit_instruction(lowering, call);
    IrInst *product =
        emit_infix(lowering, call->result, call_argument(call, 0), TOKEN_STAR, call_argument(call, 1));
    return emit_infix(lowering, call->result, product, TOKEN_PLUS, call_argument(call, 2));
}

static IrInst *emit_reciprocal(Lowering *lowering, Call *call)
{
    return emit_infix(lowering, call->result, emit_number(lowering, call->result, 1), TOKEN_SLASH,
                      call_argument(call, 0));
}

static IrInst *emit_log10(Lowering *lowering, Call *call)
{
    return emit_infix(lowering, call->result, emit_standard(lowering, GLSLstd450Log2, call_argument(call, 0)),
                      TOKEN_STAR, emit_number(lowering, call->result, LOG10_OF_2));
}

/* The exponent is a float, and need not be whole. */
static IrInst *emit_ldexp(Lowering *lowering, Call *call)
{
    return emit_infix(lowering, call->result, call_argument(call, 0), TOKEN_STAR,
                      emit_standard(lowering, GLSLstd450Exp2, call_argument(call, 1)));
}

static IrInst *emit_sine_and_cosine(Lowering *lowering, Call *call)
{
    call->operands[1].value = emit_standard(lowering, GLSLstd450Sin, call_argument(call, 0));
    call->operands[2].value = emit_standard(lowering, GLSLstd450Cos, call_argument(call, 0));
    return NULL;
}

static IrInst *emit_is_finite(Lowering *lowering, Call *call)
{
    IrInst *type = lower_type(call->result), *value = call_argument(call, 0);
    IrInst *is_nan = emit_unary(lowering, SpvOpIsNan, type, value);
    IrInst *is_infinite = emit_unary(lowering, SpvOpIsInf, type, value);
    return emit_unary(lowering, SpvOpLogicalNot, type,
                      emit_binary(lowering, SpvOpLogicalOr, type, is_nan, is_infinite));
}

static IrInst *emit_is_normal(Lowering *lowering, Call *call)
{
    IrInst *size = emit_standard(lowering, GLSLstd450FAbs, call_argument(call, 0));
    IrInst *least =
        emit_number(lowering, call->generic, type_width(call->generic) == 16 ? LEAST_NORMAL_HALF : FLT_MIN);
    IrInst *is_large = emit_infix(lowering, call->generic, size, TOKEN_GREATER_EQUAL, least);
    return emit_infix(lowering, call->result, is_large, TOKEN_AND, emit_is_finite(lowering, call));
}

/* The ambient, diffuse and specular coefficients, from N.L, N.H and the exponent. */
static IrInst *emit_lighting(Lowering *lowering, Call *call)
{
    Type *type = call->result->element;
    IrInst *zero = emit_number(lowering, type, 0), *one = emit_number(lowering, type, 1);
    IrInst *light = call_argument(call, 0), *half = call_argument(call, 1);
    IrInst *diffuse = emit_glsl(lowering, GLSLstd450FMax, zero->type, IR_VALUES(light, zero));
    IrInst *least = emit_glsl(lowering, GLSLstd450FMin, zero->type, IR_VALUES(light, half));
    IrInst *power = emit_glsl(lowering, GLSLstd450Pow, zero->type, IR_VALUES(half, call_argument(call, 2)));
    IrInst *specular =
        emit_select(lowering, emit_infix(lowering, type, least, TOKEN_LESS, zero), zero, power);
    return emit_composite(lowering, call->result, (IrInst *[]){ one, diffuse, specular, one });
}

static IrInst *emit_distance_vector(Lowering *lowering, Call *call)
{
    Type *type = call->result->element;
    IrInst *a = call_argument(call, 0), *b = call_argument(call, 1);
    IrInst *parts[MAX_VECTOR] = { emit_number(lowering, type, 1), emit_extract(lowering, a, 1) };
    parts[1] = emit_infix(lowering, type, parts[1], TOKEN_STAR, emit_extract(lowering, b, 1));
    parts[2] = emit_extract(lowering, a, 2);
    parts[3] = emit_extract(lowering, b, 3);
    return emit_composite(lowering, call->result, parts);
}

static IrInst *emit_colour_bytes(Lowering *lowering, Call *call)
{
    Type *type = call->operands[0].type;
    IrInst *colour = emit_swizzle(lowering, call_argument(call, 0), (Swizzle){ 4, { 2, 1, 0, 3 } });
    IrInst *scaled =
        emit_infix(lowering, type, colour, TOKEN_STAR, emit_number(lowering, type, COLOUR_SCALE));
    return emit_conversion(lowering, scaled, type, call->result);
}

static IrInst *emit_dot_and_add(Lowering *lowering, Call *call)
{
    Type *half = call->operands[0].type->element;
    IrInst *product =
        emit_binary(lowering, SpvOpDot, lower_type(half), call_argument(call, 0), call_argument(call, 1));
    return emit_infix(lowering, call->result, emit_conversion(lowering, product, half, call->result),
                      TOKEN_PLUS, call_argument(call, 2));
}

IrInst *hlsl_emit_any_or_all(Lowering *lowering, SpvOp op, IrInst *value, Type *type)
{
    if (type->kind == TYPE_MATRIX) {
        IrInst *rows = emit_part(lowering, value, type, 0);
        for (uint32_t i = 1; i < type->count; i++)
            rows = emit_infix(lowering, type->element, rows, op == SpvOpAny ? TOKEN_OR : TOKEN_AND,
                              emit_part(lowering, value, type, i));
        value = rows;
    }
    IrInst *boolean = ir_type_bool(lowering->module);
    return value->type == boolean ? value : emit_unary(lowering, op, boolean, value);
}

static IrInst *emit_any_or_all(Lowering *lowering, Call *call)
{
    return hlsl_emit_any_or_all(lowering, (SpvOp)call_code(call), call_argument(call, 0), call->generic);
}

static IrInst *emit_selection(Lowering *lowering, Call *call)
{
    return emit_select(lowering, call_argument(call, 0), call_argument(call, 1), call_argument(call, 2));
}

static Expr *check_choice_of_objects(Checker *checker, Expr *call)
{
    return checker->rules->conditional(checker, call->operands[0], call->operands[1], call->operands[2],
                                       call->position);
}

/* clang-format off */
#define UNARY(name, instruction) EACH(name, T, (T), OVER_ALL(FLOAT_LIKE), STD(instruction))
#define BINARY(name, instruction) EACH(name, T, (T, T), OVER_ALL(FLOAT_LIKE), STD(instruction))
#define TEST(name, ...) EACH(name, AS(BOOL), (T), OVER_ALL(FLOAT_LIKE), __VA_ARGS__)
#define WITH_OUTPUTS(name, result, list, ...) \
    CALL(name, result, list, OVER_ALL(FLOAT_LIKE), .flags = BUILT_IN_EACH_COLUMN, __VA_ARGS__)

/* The most used come first. */
static const BuiltIn ROWS[] = {
    PURE("dot", S, (T, T), OVER(NUMERIC), .emit = emit_dot),
    PURE("normalize", T, (T), OVER(FLOAT_LIKE), STD(Normalize)),
    EACH("max", T, (T, T), OVER_ALL(NUMERIC), STDS(SMax, UMax, NMax)),
    EACH("min", T, (T, T), OVER_ALL(NUMERIC), STDS(SMin, UMin, NMin)),
    EACH("clamp", T, (T, T, T), OVER_ALL(NUMERIC), STDS(SClamp, UClamp, FClamp)),
    EACH("saturate", T, (T), OVER_ALL(ANY_FLOAT), STD(FClamp), .emit = emit_saturate),
    EACH("lerp", T, (T, T, T), OVER_ALL(FLOAT_LIKE), STD(FMix)),
    BINARY("pow", Pow),
    EACH("abs", T, (T), OVER_ALL(NUMERIC), STDS(SAbs, Bad, FAbs), .emit = emit_absolute),
    EACH("sign", AS(INT), (T), OVER_ALL(NUMERIC), STDS(SSign, Bad, FSign), .emit = emit_sign),
    PURE("length", S, (T), OVER(FLOAT_LIKE), STD(Length)),
    PURE("distance", S, (T, T), OVER(FLOAT_LIKE), STD(Distance)),
    PURE("cross", S3, (S3, S3), OVER(FLOAT_LIKE), STD(Cross)),
    PURE("reflect", T, (T, T), OVER(FLOAT_LIKE), STD(Reflect)),
    PURE("refract", T, (T, T, S), OVER(FLOAT_LIKE), STD(Refract)),
    PURE("faceforward", T, (T, T, T), OVER(FLOAT_LIKE), STD(FaceForward)),

    UNARY("sqrt", Sqrt),
    UNARY("rsqrt", InverseSqrt),
    EACH("rcp", T, (T), OVER_ALL(ANY_FLOAT), .emit = emit_reciprocal),
    UNARY("exp", Exp),
    UNARY("exp2", Exp2),
    UNARY("log", Log),
    UNARY("log2", Log2),
    EACH("log10", T, (T), OVER_ALL(FLOAT_LIKE), .emit = emit_log10),
    UNARY("radians", Radians),
    UNARY("degrees", Degrees),
    UNARY("sin", Sin),
    UNARY("cos", Cos),
    WITH_OUTPUTS("sincos", VOID, (T, T | OUT, T | OUT), .emit = emit_sine_and_cosine),
    UNARY("tan", Tan),
    UNARY("asin", Asin),
    UNARY("acos", Acos),
    UNARY("atan", Atan),
    BINARY("atan2", Atan2),
    UNARY("sinh", Sinh),
    UNARY("cosh", Cosh),
    UNARY("tanh", Tanh),

    UNARY("floor", Floor),
    UNARY("ceil", Ceil),
    UNARY("trunc", Trunc),
    UNARY("round", RoundEven),
    UNARY("frac", Fract),
    EACH("fmod", T, (T, T), OVER_ALL(FLOAT_LIKE), OP(FRem)),
    WITH_OUTPUTS("modf", T, (T, T | OUT), STD(ModfStruct), .emit = emit_pair),
    WITH_OUTPUTS("frexp", T, (T, AS(INT) | OUT), STD(FrexpStruct), .emit = emit_pair),
    EACH("ldexp", T, (T, T), OVER_ALL(FLOAT_LIKE), .emit = emit_ldexp),
    BINARY("step", Step),
    EACH("smoothstep", T, (T, T, T), OVER_ALL(FLOAT_LIKE), STD(SmoothStep)),
    EACH("mad", T, (T, T, T), OVER_ALL(NUMERIC), STD(Fma), .emit = emit_multiply_add),
    EACH("fma", T, (T, T, T), OVER_ALL(ANY_FLOAT), STD(Fma)),
    TEST("isnan", OP(IsNan)),
    TEST("isinf", OP(IsInf)),
    TEST("isfinite", .emit = emit_is_finite),
    TEST("isnormal", .emit = emit_is_normal),

    PURE("any", BOOL, (T), OVER_ALL(BOOLS), OP(Any), .emit = emit_any_or_all),
    PURE("all", BOOL, (T), OVER_ALL(BOOLS), OP(All), .emit = emit_any_or_all),
    EACH("and", T, (T, T), OVER_ALL(BOOLS), OP(LogicalAnd)),
    EACH("or", T, (T, T), OVER_ALL(BOOLS), OP(LogicalOr)),
    EACH("select", T, (AS(BOOL), T, T), OVER_ALL(NUMERIC | BOOLS), .emit = emit_selection),
    CALL("select", VOID, (BOOL, ANY, ANY), .check = check_choice_of_objects),

    PURE("lit", S4, (S, S, S), OVER(FLOAT_LIKE), .emit = emit_lighting),
    PURE("dst", S4, (S4, S4), OVER(NUMERIC), .emit = emit_distance_vector),
    PURE("D3DCOLORtoUBYTE4", VECTOR(INT, 4), (VEC4), .emit = emit_colour_bytes),
    PURE("dot2add", FLOAT, (S2, S2, FLOAT), OVER(FLOAT_LIKE), .emit = emit_dot_and_add),
};
/* clang-format on */

const BuiltInTable HLSL_MATH = TABLE("", ROWS);
