/* bits.c: HLSL's functions on the bits of numbers: reinterpreting, counting, and packed bytes and halves. */
#include "frontend/hlsl/intrinsics/intrinsics.h"

enum { BYTE_BITS = 8, WORD_BITS = 32, WORD_BYTES = 4 };

static IrInst *emit_join_double(Lowering *lowering, Call *call)
{
    IrInst *words = emit_composite(lowering, vector_of(lowering, SCALAR_UINT, 2),
                                   (IrInst *[]){ call_argument(call, 0), call_argument(call, 1) });
    return emit_unary(lowering, SpvOpBitcast, lower_type(call->result), words);
}

static IrInst *emit_split_double(Lowering *lowering, Call *call)
{
    IrInst *words = emit_unary(lowering, SpvOpBitcast, lower_type(vector_of(lowering, SCALAR_UINT, 2)),
                               call_argument(call, 0));
    call->operands[1].value = emit_extract(lowering, words, 0);
    call->operands[2].value = emit_extract(lowering, words, 1);
    return NULL;
}

static IrInst *emit_from_half(Lowering *lowering, Call *call)
{
    IrInst *type = lower_type(vector_of(lowering, SCALAR_FLOAT, 2));
    return emit_extract(
        lowering, emit_glsl(lowering, GLSLstd450UnpackHalf2x16, type, IR_VALUES(call_argument(call, 0))), 0);
}

static IrInst *emit_to_half(Lowering *lowering, Call *call)
{
    IrInst *pair =
        emit_composite(lowering, vector_of(lowering, SCALAR_FLOAT, 2),
                       (IrInst *[]){ call_argument(call, 0), emit_number(lowering, call->generic, 0) });
    return emit_glsl(lowering, GLSLstd450PackHalf2x16, lower_type(call->result), IR_VALUES(pair));
}

/* Each byte goes to the top of a component, and is shifted down with or without its sign. */
static IrInst *unpack_bytes(Lowering *lowering, IrInst *word, Scalar scalar)
{
    Type *type = vector_of(lowering, scalar, WORD_BYTES);
    IrInst *shifts[WORD_BYTES];
    for (uint32_t i = 0; i < WORD_BYTES; i++)
        shifts[i] = emit_number(lowering, type->element, WORD_BITS - BYTE_BITS * (i + 1));
    word = emit_conversion(lowering, word, vector_of(lowering, SCALAR_UINT, 1), type);
    IrInst *raised =
        emit_infix(lowering, type, word, TOKEN_SHIFT_LEFT, emit_composite(lowering, type, shifts));
    return emit_infix(lowering, type, raised, TOKEN_SHIFT_RIGHT,
                      emit_number(lowering, type, WORD_BITS - BYTE_BITS));
}

static IrInst *emit_unpack(Lowering *lowering, Call *call)
{
    Scalar scalar = type_domain(call->result) == DOMAIN_SIGNED ? SCALAR_INT : SCALAR_UINT;
    return emit_conversion(lowering, unpack_bytes(lowering, call_argument(call, 0), scalar),
                           vector_of(lowering, scalar, WORD_BYTES), call->result);
}

/* The row's `constant`, unless it is zero, is the greatest byte to clamp to. */
static IrInst *emit_pack(Lowering *lowering, Call *call)
{
    Type *type = call->operands[0].type, *words = vector_of(lowering, SCALAR_UINT, WORD_BYTES);
    IrInst *values = call_argument(call, 0);
    int greatest = call->row->constant;
    if (greatest)
        values = emit_glsl(lowering, GLSLstd450SClamp, values->type,
                           IR_VALUES(values, emit_number(lowering, type, greatest - UINT8_MAX),
                                     emit_number(lowering, type, greatest)));
    values = emit_conversion(lowering, values, type, words);
    IrInst *word = emit_extract(lowering, values, 0);
    for (uint32_t i = 1; i < WORD_BYTES; i++)
        word = emit_values(lowering, SpvOpBitFieldInsert, word->type,
                           IR_VALUES(word, emit_extract(lowering, values, i),
                                     ir_constant_uint(lowering->module, i * BYTE_BITS),
                                     ir_constant_uint(lowering->module, BYTE_BITS)));
    return word;
}

static IrInst *emit_packed_dot(Lowering *lowering, Call *call)
{
    IrInst *product = emit_row(lowering, call,
                               IR_ARGUMENTS(IR_ID(call_argument(call, 0)), IR_ID(call_argument(call, 1)),
                                            IR_WORD(SpvPackedVectorFormatPackedVectorFormat4x8Bit)));
    return emit_infix(lowering, call->result, product, TOKEN_PLUS, call_argument(call, 2));
}

/* For each of four alignments in the eight source bytes, sums the differences from the reference's bytes.
 * A reference byte of zero does not count. */
static IrInst *emit_masked_differences(Lowering *lowering, Call *call)
{
    Type *type = call->result;
    IrInst *references = unpack_bytes(lowering, call_argument(call, 0), SCALAR_UINT),
           *sums = call_argument(call, 2);
    IrInst *low = unpack_bytes(lowering, emit_extract(lowering, call_argument(call, 1), 0), SCALAR_UINT);
    IrInst *high = unpack_bytes(lowering, emit_extract(lowering, call_argument(call, 1), 1), SCALAR_UINT);
    IrInst *zero = emit_number(lowering, type, 0);
    for (uint32_t i = 0; i < WORD_BYTES; i++) {
        IrInst *reference = emit_splat(lowering, emit_extract(lowering, references, i), WORD_BYTES);
        IrInst *sources = emit(lowering, SpvOpVectorShuffle, low->type,
                               IR_ARGUMENTS(IR_ID(low), IR_ID(high), IR_WORD(i), IR_WORD(i + 1),
                                            IR_WORD(i + 2), IR_WORD(i + 3)));
        IrInst *difference = emit_infix(lowering, type, sources, TOKEN_MINUS, reference);
        difference = emit_glsl(lowering, GLSLstd450SAbs, low->type, IR_VALUES(difference));
        IrInst *is_masked = emit_infix(lowering, type, reference, TOKEN_EQUAL, zero);
        sums =
            emit_infix(lowering, type, sums, TOKEN_PLUS, emit_select(lowering, is_masked, zero, difference));
    }
    return sums;
}

static Expr *check_wide_sum(Checker *checker, Expr *call)
{
    return call->type->count % 2 ? fail_at(checker, call->position, "'AddUint64' takes 'uint2' or 'uint4'")
                                 : call;
}

/* Each pair of components is one number, low word first. A sum that wraps is less than either term. */
static IrInst *emit_wide_sum(Lowering *lowering, Call *call)
{
    Type *type = call->result;
    IrInst *sums = emit_infix(lowering, type, call_argument(call, 0), TOKEN_PLUS, call_argument(call, 1));
    IrInst *wraps = emit_infix(lowering, type, sums, TOKEN_LESS, call_argument(call, 0));
    IrInst *carries = emit_conversion(lowering, wraps, type_with_scalar(type, SCALAR_BOOL), type);
    IrArgument moved[] = { IR_ID(carries),       IR_ID(emit_number(lowering, type, 0)),
                           IR_WORD(type->count), IR_WORD(0),
                           IR_WORD(type->count), IR_WORD(2) };
    return emit_infix(lowering, type, sums, TOKEN_PLUS,
                      emit(lowering, SpvOpVectorShuffle, sums->type, 2 + type->count, moved));
}

enum { OF_32_BITS = WORDS | ONLY(FLOAT), OF_16_BITS = ONLY(INT16) | ONLY(UINT16) | ONLY(HALF) };

/* clang-format off */
#define BITS_AS(name, from, to) EACH(name, AS(to), (T), OVER_ALL(from), .emit = emit_bitcast)
#define BY_COMPONENT(name, result, list, from, emitter) \
    CALL(name, result, list, OVER_ALL(ONLY(from)), .flags = BUILT_IN_PURE | BUILT_IN_EACH_COMPONENT, \
         .emit = (emitter))
#define UNPACK(name, scalar) PURE(name, VECTOR(scalar, 4), (UINT), .emit = emit_unpack)
#define PACK(name, from, greatest) PURE(name, UINT, (S4), OVER(from), .constant = (greatest), .emit = emit_pack)

static const BuiltIn ROWS[] = {
    BITS_AS("asfloat", OF_32_BITS, FLOAT),
    BITS_AS("asint", OF_32_BITS, INT),
    BITS_AS("asuint", OF_32_BITS, UINT),
    CALL("asuint", VOID, (T, AS(UINT) | OUT, AS(UINT) | OUT), OVER_ALL(ONLY(DOUBLE)),
         .flags = BUILT_IN_EACH_COMPONENT, .emit = emit_split_double),
    BY_COMPONENT("asdouble", AS(DOUBLE), (T, T), UINT, emit_join_double),
    BITS_AS("asfloat16", OF_16_BITS, HALF),
    BITS_AS("asint16", OF_16_BITS, INT16),
    BITS_AS("asuint16", OF_16_BITS, UINT16),
    BY_COMPONENT("f16tof32", AS(FLOAT), (T), UINT, emit_from_half),
    BY_COMPONENT("f32tof16", AS(UINT), (T), FLOAT, emit_to_half),

    EACH("countbits", AS(UINT), (T), OVER_ALL(ANY_INTEGER), OP(BitCount), .emit = emit_bit_count),
    EACH("firstbitlow", AS(UINT), (T), OVER_ALL(ANY_INTEGER), STD(FindILsb), .emit = emit_first_bit),
    EACH("firstbithigh", AS(UINT), (T), OVER_ALL(ANY_INTEGER), STDS(FindSMsb, FindUMsb, Bad),
         .emit = emit_first_bit),
    EACH("reversebits", T, (T), OVER_ALL(ANY_INTEGER), OP(BitReverse), .emit = emit_bit_reversal),

    UNPACK("unpack_s8s16", INT16),
    UNPACK("unpack_u8u16", UINT16),
    UNPACK("unpack_s8s32", INT),
    UNPACK("unpack_u8u32", UINT),
    PACK("pack_s8", ANY_INTEGER, 0),
    PACK("pack_u8", ANY_INTEGER, 0),
    PACK("pack_clamp_s8", ONLY(INT16) | ONLY(INT), INT8_MAX),
    PACK("pack_clamp_u8", ONLY(INT16) | ONLY(INT), UINT8_MAX),
    PURE("dot4add_i8packed", INT, (UINT, UINT, INT), OP(SDot), .emit = emit_packed_dot),
    PURE("dot4add_u8packed", UINT, (UINT, UINT, UINT), OP(UDot), .emit = emit_packed_dot),
    PURE("msad4", UVEC4, (UINT, UVEC2, UVEC4), .emit = emit_masked_differences),
    CALL("AddUint64", T, (T, T), OVER_VECTORS(ONLY(UINT)), .check = check_wide_sum, .emit = emit_wide_sum),
};
/* clang-format on */

const BuiltInTable HLSL_BITS = TABLE("", ROWS);
