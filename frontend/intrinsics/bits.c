/* bits.c: counting, finding and moving the bits of integers.
 * Vulkan's bit instructions take only words, so a narrower integer is extended, and a wider one split. */
#include "frontend/intrinsics/call.h"

enum { WORD_BITS = 32 };

typedef struct Words {
    Type *type;
    IrInst *low, *high; /* `high` is null unless T has 64 bits */
} Words;

static Words split_into_words(Lowering *lowering, Type *type, IrInst *value, bool keeps_sign)
{
    Words words = { .type = type_with_scalar(type, SCALAR_UINT) };
    words.low = emit_conversion(lowering, value, type, words.type);
    if (type_width(type) < WORD_BITS && type_domain(type) == DOMAIN_SIGNED && !keeps_sign)
        words.low = emit_infix(lowering, words.type, words.low, TOKEN_AMPERSAND,
                               emit_number(lowering, words.type, (1 << type_width(type)) - 1));
    if (type_width(type) > WORD_BITS) {
        IrInst *high =
            emit_infix(lowering, type, value, TOKEN_SHIFT_RIGHT, emit_number(lowering, type, WORD_BITS));
        words.high = emit_conversion(lowering, high, type, words.type);
    }
    return words;
}

/* A position of -1 stays so in a wider result. */
static IrInst *as_result(Lowering *lowering, const Call *call, IrInst *words)
{
    Type *type = type_with_scalar(call->generic, SCALAR_INT);
    if (type_width(call->result) != WORD_BITS)
        return emit_conversion(lowering, emit_unary(lowering, SpvOpBitcast, lower_type(type), words), type,
                               call->result);
    return emit_conversion(lowering, words, type_with_scalar(type, SCALAR_UINT), call->result);
}

IrInst *emit_bit_count(Lowering *lowering, Call *call)
{
    if (type_width(call->generic) == WORD_BITS)
        return emit_instruction(lowering, call);
    Words words = split_into_words(lowering, call->generic, call_argument(call, 0), false);
    IrInst *count = emit_unary(lowering, SpvOpBitCount, words.low->type, words.low);
    if (words.high)
        count = emit_infix(lowering, words.type, count, TOKEN_PLUS,
                           emit_unary(lowering, SpvOpBitCount, count->type, words.high));
    return as_result(lowering, call, count);
}

/* The position is all ones where a word has no such bit, and stays so when 32 is or-ed in. That is the
 * greatest unsigned number and the least signed one, so a minimum or maximum picks the right word. */
IrInst *emit_first_bit(Lowering *lowering, Call *call)
{
    Type *type = call->generic;
    if (type_width(type) == WORD_BITS)
        return emit_instruction(lowering, call);
    IrInst *value = call_argument(call, 0);
    if (call_code(call) == GLSLstd450FindSMsb) {
        IrInst *signs = emit_infix(lowering, type, value, TOKEN_SHIFT_RIGHT,
                                   emit_number(lowering, type, type_width(type) - 1));
        value = emit_infix(lowering, type, value, TOKEN_CARET, signs);
    }
    Words words = split_into_words(lowering, type, value, true);
    bool is_lowest = call_code(call) == GLSLstd450FindILsb;
    enum GLSLstd450 find = is_lowest ? GLSLstd450FindILsb : GLSLstd450FindUMsb;
    IrInst *first = emit_glsl(lowering, find, words.low->type, IR_VALUES(words.low));
    if (words.high) {
        IrInst *high =
            emit_infix(lowering, words.type, emit_glsl(lowering, find, first->type, IR_VALUES(words.high)),
                       TOKEN_BAR, emit_number(lowering, words.type, WORD_BITS));
        first = emit_glsl(lowering, is_lowest ? GLSLstd450UMin : GLSLstd450SMax, first->type,
                          IR_VALUES(first, high));
    }
    return as_result(lowering, call, first);
}

IrInst *emit_bit_reversal(Lowering *lowering, Call *call)
{
    Type *type = call->generic;
    if (type_width(type) == WORD_BITS)
        return emit_instruction(lowering, call);
    Words words = split_into_words(lowering, type, call_argument(call, 0), true);
    IrInst *low = emit_unary(lowering, SpvOpBitReverse, words.low->type, words.low);
    if (!words.high) {
        IrInst *shift = emit_number(lowering, words.type, WORD_BITS - type_width(type));
        return emit_conversion(lowering, emit_infix(lowering, words.type, low, TOKEN_SHIFT_RIGHT, shift),
                               words.type, type);
    }
    IrInst *top = emit_infix(lowering, type, emit_conversion(lowering, low, words.type, type),
                             TOKEN_SHIFT_LEFT, emit_number(lowering, type, WORD_BITS));
    IrInst *bottom = emit_unary(lowering, SpvOpBitReverse, low->type, words.high);
    return emit_infix(lowering, type, top, TOKEN_BAR, emit_conversion(lowering, bottom, words.type, type));
}

IrInst *emit_bit_field(Lowering *lowering, Call *call)
{
    Type *type = call->generic;
    call->result = type_with_scalar(type, type_domain(type) == DOMAIN_SIGNED ? SCALAR_INT : SCALAR_UINT);
    /* The last two operands are the offset and the count. */
    for (uint32_t i = 0; i + 2 < call->count; i++)
        call->operands[i].value = emit_conversion(lowering, call_argument(call, i), type, call->result);
    return emit_conversion(lowering, emit_instruction(lowering, call), call->result, type);
}
