/* bits.c: GLSL's functions on the bits of numbers: reinterpreting, packing, bit fields and wide arithmetic.
 */
#include "frontend/glsl/functions/functions.h"

/* A cooperative matrix may change its use on the way, which is the last operand of its type. */
static bool has_same_shape(Type *a, Type *b)
{
    if (a->kind != TYPE_COOPERATIVE || b->kind != TYPE_COOPERATIVE ||
        a->ir->op != SpvOpTypeCooperativeMatrixKHR || b->ir->op != a->ir->op)
        return type_equal(type_with_scalar(a, (Scalar)b->scalar), b);
    for (uint32_t i = 1; i + 1 < a->ir->operand_count; i++) {
        if (ir_operand(a->ir, i) != ir_operand(b->ir, i))
            return false;
    }
    return true;
}

static Expr *check_saturated_conversion(Checker *checker, Expr *call)
{
    Type *result = call->operands[0]->type, *value = call->operands[1]->type;
    if (!type_has_scalar(result) || (result->scalar != SCALAR_E4M3 && result->scalar != SCALAR_E5M2))
        return fail_at(checker, call->position, "'saturatedConvertEXT' converts only to 8-bit floats");
    if (!type_has_scalar(value) || type_is_bool(value) || value->scalar == result->scalar ||
        value->kind == TYPE_MATRIX || !has_same_shape(value, result))
        return fail_at(checker, call->position, "'saturatedConvertEXT' cannot convert '%s' to '%s'",
                       type_name(value), type_name(result));
    return call;
}

static IrInst *emit_saturated_conversion(Lowering *lowering, Call *call)
{
    Operand *result = &call->operands[0], *value = &call->operands[1];
    /* Not through `emit`, which would fold a constant without the decoration. */
    result->value = ir_unary(&lowering->builder, (SpvOp)call->row->codes[type_domain(value->type)],
                             lower_type(result->type), value->value);
    ir_decorate(lowering->module, result->value, IR_WHOLE,
                SpvDecorationSaturatedToLargestFloat8NormalConversionEXT);
    return NULL;
}

/* The instruction's exponent has 32 bits, and is narrowed as it is stored. */
static IrInst *emit_short_frexp(Lowering *lowering, Call *call)
{
    call->operands[1].type = type_with_scalar(call->operands[1].type, SCALAR_INT);
    return emit_pair(lowering, call);
}

/* clang-format off */
#define BIT_FIELDS SINCE_OR(400, 310, ARB_gpu_shader5)
#define HIGHP(name, result, list, ...) \
    CALL(name, result, list, .flags = BUILT_IN_PURE | BUILT_IN_HIGH_PRECISION, __VA_ARGS__)
#define WITH_OUTPUTS(name, result, list, ...) \
    CALL(name, result, list, .flags = BUILT_IN_HIGH_PRECISION, .emit = emit_pair, BIT_FIELDS, __VA_ARGS__)
#define BITS_AS(name, from, to, ...) \
    CALL(name, AS(to), (T), OVER(ONLY(from)), .flags = BUILT_IN_PURE | BUILT_IN_NO_ARITHMETIC, \
         .emit = emit_bitcast, __VA_ARGS__)
/* All four functions between a float and the integers of its width. */
#define BITS_OF(float_name, capitalized, width, suffix, real, whole, ...) \
    BITS_AS(float_name "BitsToInt" width suffix, real, whole, __VA_ARGS__), \
    BITS_AS(float_name "BitsToUint" width suffix, real, U##whole, __VA_ARGS__), \
    BITS_AS("int" width "BitsTo" capitalized suffix, whole, real, __VA_ARGS__), \
    BITS_AS("uint" width "BitsTo" capitalized suffix, U##whole, real, __VA_ARGS__)
#define RECAST(name, from, to, ...) PURE(name, to, (from), .emit = emit_bitcast, __VA_ARGS__)
#define RECAST_BOTH_WAYS(name, parts, whole, ...) \
    RECAST("pack" name, parts, whole, __VA_ARGS__), RECAST("unpack" name, whole, parts, __VA_ARGS__)
/* For signed and for unsigned integers. */
#define REGROUP(name, from, from_count, to, to_count, ...) \
    RECAST(name, VECTOR(from, from_count), VECTOR(to, to_count), __VA_ARGS__), \
    RECAST(name, VECTOR(U##from, from_count), VECTOR(U##to, to_count), __VA_ARGS__)
#define PACKING(name, parts, whole, ...) \
    PURE("pack" #name, whole, (parts), STD(Pack##name), __VA_ARGS__), \
    PURE("unpack" #name, parts, (whole), STD(Unpack##name), __VA_ARGS__)
#define OF_BYTES WITH(EXT_shader_explicit_arithmetic_types_int8)
#define OF_SHORTS WITH(EXT_shader_explicit_arithmetic_types_int16, AMD_gpu_shader_int16)
/* Other extensions yield 64-bit masks and times, which these take apart. */
#define OF_LONGS SINCE_OR(400, 0, EXT_shader_explicit_arithmetic_types_int64, ARB_gpu_shader_int64)
#define OF_HALVES WITH(EXT_shader_explicit_arithmetic_types_float16, AMD_gpu_shader_half_float)
#define INTEGER_DOT(name, result, list, ...) \
    PURE(name, result, list, .emit = emit_integer_dot, WITH(EXT_integer_dot_product), __VA_ARGS__)
#define PACKED_DOT(name, result, list) INTEGER_DOT(name, result, list, .forms = 0)

static const BuiltIn ROWS[] = {
    BITS_OF("float", "Float", "", "", FLOAT, INT,
            SINCE_OR(330, 300, ARB_shader_bit_encoding, ARB_gpu_shader5)),
    BITS_OF("double", "Double", "64", "", DOUBLE, INT64, OF_LONGS),
    BITS_OF("half", "Half", "16", "", HALF, INT16, OF_HALVES),
    BITS_OF("float16", "Float16", "16", "", HALF, INT16, OF_HALVES),
    BITS_OF("bfloat16", "BFloat16", "", "EXT", BFLOAT, INT16, WITH(EXT_bfloat16)),
    BITS_OF("floate4m3", "Floate4m3", "", "EXT", E4M3, INT8, WITH(EXT_float_e4m3)),
    BITS_OF("floate5m2", "Floate5m2", "", "EXT", E5M2, INT8, WITH(EXT_float_e5m2)),
    CALL("saturatedConvertEXT", VOID, (ANY | OUT, ANY), OPS(ConvertSToF, ConvertUToF, FConvert),
         .check = check_saturated_conversion, .emit = emit_saturated_conversion,
         WITH(EXT_float_e4m3, EXT_float_e5m2)),

    PACKING(Half2x16, VEC2, UINT, SINCE_OR(420, 300, ARB_shading_language_packing)),
    PACKING(Snorm2x16, VEC2, UINT, SINCE_OR(420, 300, ARB_shading_language_packing)),
    PACKING(Unorm2x16, VEC2, UINT, SINCE_OR(400, 300, ARB_shading_language_packing, ARB_gpu_shader5)),
    PACKING(Snorm4x8, VEC4, UINT, SINCE_OR(400, 310, ARB_shading_language_packing, ARB_gpu_shader5)),
    PACKING(Unorm4x8, VEC4, UINT, SINCE_OR(400, 310, ARB_shading_language_packing, ARB_gpu_shader5)),
    PACKING(Double2x32, UVEC2, ONE(DOUBLE), SINCE_OR(400, 0, ARB_gpu_shader_fp64)),
    RECAST_BOTH_WAYS("Int2x32", IVEC2, ONE(INT64), OF_LONGS),
    RECAST_BOTH_WAYS("Uint2x32", UVEC2, ONE(UINT64), OF_LONGS),
    RECAST_BOTH_WAYS("Float2x16", VECTOR(HALF, 2), UINT, OF_HALVES),
    RECAST_BOTH_WAYS("Int2x16", VECTOR(INT16, 2), INT, OF_SHORTS),
    RECAST_BOTH_WAYS("Uint2x16", VECTOR(UINT16, 2), UINT, OF_SHORTS),
    RECAST_BOTH_WAYS("Int4x16", VECTOR(INT16, 4), ONE(INT64), OF_SHORTS),
    RECAST_BOTH_WAYS("Uint4x16", VECTOR(UINT16, 4), ONE(UINT64), OF_SHORTS),
    REGROUP("pack16", INT8, 2, INT16, 1, OF_BYTES),
    REGROUP("pack32", INT8, 4, INT, 1, OF_BYTES),
    REGROUP("pack32", INT16, 2, INT, 1, OF_SHORTS),
    REGROUP("pack64", INT16, 4, INT64, 1, OF_SHORTS),
    REGROUP("pack64", INT, 2, INT64, 1, OF_LONGS),
    REGROUP("unpack8", INT16, 1, INT8, 2, OF_BYTES),
    REGROUP("unpack8", INT, 1, INT8, 4, OF_BYTES),
    REGROUP("unpack16", INT, 1, INT16, 2, OF_SHORTS),
    REGROUP("unpack16", INT64, 1, INT16, 4, OF_SHORTS),
    REGROUP("unpack32", INT64, 1, INT, 2, OF_LONGS),

    WITH_OUTPUTS("frexp", T, (T, AS(INT) | OUT), OVER(FLOATS), STD(FrexpStruct)),
    CALL("frexp", T, (T, AS(INT16) | OUT), OVER(ONLY(HALF)), STD(FrexpStruct), .emit = emit_short_frexp,
         WITH(AMD_gpu_shader_int16, EXT_shader_explicit_arithmetic_types_int16)),
    HIGHP("ldexp", T, (T, AS(INT)), OVER(FLOATS), STD(Ldexp), BIT_FIELDS),
    WITH_OUTPUTS("uaddCarry", T, (T, T, T | OUT), OVER(ONLY(UINT)), OP(IAddCarry)),
    WITH_OUTPUTS("usubBorrow", T, (T, T, T | OUT), OVER(ONLY(UINT)), OP(ISubBorrow)),
    WITH_OUTPUTS("umulExtended", VOID, (T, T, T | OUT, T | OUT), OVER(ONLY(UINT)), OP(UMulExtended)),
    WITH_OUTPUTS("imulExtended", VOID, (T, T, T | OUT, T | OUT), OVER(ONLY(INT)), OP(SMulExtended)),
    /* The offset and count are as wide as T, so with plain integers there a narrow value is promoted. */
    PURE("bitfieldExtract", T, (T, SIGNED_S, SIGNED_S), OVER(INTEGERS & ~LONG_WORDS),
         OPS(BitFieldSExtract, BitFieldUExtract, Nop), .emit = emit_bit_field, BIT_FIELDS),
    PURE("bitfieldInsert", T, (T, T, SIGNED_S, SIGNED_S), OVER(INTEGERS & ~LONG_WORDS), OP(BitFieldInsert),
         .emit = emit_bit_field, BIT_FIELDS),
    HIGHP("bitfieldReverse", T, (T), OVER(INTEGERS), OP(BitReverse), .emit = emit_bit_reversal, BIT_FIELDS),
    PURE("bitCount", SIGNED_T, (T), OVER(INTEGERS), OP(BitCount), .emit = emit_bit_count, BIT_FIELDS),
    PURE("findLSB", SIGNED_T, (T), OVER(INTEGERS), STD(FindILsb), .emit = emit_first_bit, BIT_FIELDS),
    PURE("findMSB", SIGNED_T, (T), OVER(INTEGERS), STDS(FindSMsb, FindUMsb, Bad), .emit = emit_first_bit,
         BIT_FIELDS),

    INTEGER_DOT("dotEXT", WIDENED_S, (T, T), OVER_VECTORS(INTEGERS)),
    INTEGER_DOT("dotEXT", WIDENED_S, (T, UNSIGNED_T), OVER_VECTORS(SIGNED)),
    INTEGER_DOT("dotEXT", WIDENED_S, (UNSIGNED_T, T), OVER_VECTORS(SIGNED)),
    INTEGER_DOT("dotAccSatEXT", WIDENED_S, (T, T, WIDENED_S), OVER_VECTORS(INTEGERS)),
    INTEGER_DOT("dotAccSatEXT", WIDENED_S, (T, UNSIGNED_T, WIDENED_S), OVER_VECTORS(SIGNED)),
    INTEGER_DOT("dotAccSatEXT", WIDENED_S, (UNSIGNED_T, T, WIDENED_S), OVER_VECTORS(SIGNED)),
    PACKED_DOT("dotPacked4x8EXT", INT, (INT, INT)),
    PACKED_DOT("dotPacked4x8EXT", INT, (INT, UINT)),
    PACKED_DOT("dotPacked4x8EXT", INT, (UINT, INT)),
    PACKED_DOT("dotPacked4x8EXT", UINT, (UINT, UINT)),
    PACKED_DOT("dotPacked4x8AccSatEXT", INT, (INT, INT, INT)),
    PACKED_DOT("dotPacked4x8AccSatEXT", INT, (INT, UINT, INT)),
    PACKED_DOT("dotPacked4x8AccSatEXT", INT, (UINT, INT, INT)),
    PACKED_DOT("dotPacked4x8AccSatEXT", UINT, (UINT, UINT, UINT)),
};
/* clang-format on */

const BuiltInTable GLSL_BITS = TABLE("", ROWS);
