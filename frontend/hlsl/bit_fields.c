/* bit_fields.c: members of a struct that share a word.
 * One is an intrinsic on the address of its word, so that it can be assigned to. */
#include "frontend/hlsl/rules.h"
#include "frontend/lower/lower.h"

typedef struct BitField {
    Intrinsic intrinsic;
    uint32_t offset, width;
} BitField;

static IrInst *apply(Lowering *lowering, SpvOp op, IrInst *value, uint64_t constant)
{
    return emit_binary(lowering, op, value->type, value,
                       ir_constant(lowering->module, value->type, constant));
}

static IrInst *extract_bits(Lowering *lowering, const Expr *call, IrInst *word)
{
    const BitField *field = (const BitField *)call->intrinsic;
    uint32_t unused = type_width(call->type) - field->width;
    if (type_domain(call->type) == DOMAIN_SIGNED)
        return apply(lowering, SpvOpShiftRightArithmetic,
                     apply(lowering, SpvOpShiftLeftLogical, word, unused - field->offset), unused);
    return apply(lowering, SpvOpBitwiseAnd, apply(lowering, SpvOpShiftRightLogical, word, field->offset),
                 UINT64_MAX >> (64 - field->width));
}

static IrInst *insert_bits(Lowering *lowering, const Expr *call, IrInst *word, IrInst *value)
{
    const BitField *field = (const BitField *)call->intrinsic;
    uint64_t mask = UINT64_MAX >> (64 - field->width) << field->offset;
    value =
        apply(lowering, SpvOpBitwiseAnd, apply(lowering, SpvOpShiftLeftLogical, value, field->offset), mask);
    return emit_binary(lowering, SpvOpBitwiseOr, word->type, apply(lowering, SpvOpBitwiseAnd, word, ~mask),
                       value);
}

static IrInst *lower_bit_field(Lowering *lowering, const Expr *call)
{
    const Expr *word = call->operands[0];
    return extract_bits(lowering, call,
                        lower_value(lowering, word->kind == EXPR_ADDRESS ? word->operands[0] : word));
}

static IrInst *lower_insertion(Lowering *lowering, const Expr *call)
{
    IrInst **operands = lower_operands(lowering, call);
    return insert_bits(lowering, call, operands[0], operands[1]);
}

static Place word_at(const Expr *call, IrInst *pointer)
{
    bool is_physical = ir_storage_class(pointer->type) == SpvStorageClassPhysicalStorageBuffer;
    return (Place){ .type = call->type, .base = pointer, .alignment = is_physical };
}

static IrInst *load_bit_field(Lowering *lowering, const Expr *call, IrInst *const *operands)
{
    Place word = word_at(call, operands[0]);
    return extract_bits(lowering, call, place_load(lowering, &word));
}

static void store_bit_field(Lowering *lowering, const Expr *call, IrInst *const *operands, IrInst *value)
{
    Place word = word_at(call, operands[0]);
    place_store(lowering, &word, insert_bits(lowering, call, place_load(lowering, &word), value));
}

static IrInst *narrow_to_bit_field(Lowering *lowering, const Expr *call, IrInst *value)
{
    const BitField *field = (const BitField *)call->intrinsic;
    return extract_bits(lowering, call, apply(lowering, SpvOpShiftLeftLogical, value, field->offset));
}

static const Intrinsic *bit_field_intrinsic(Hlsl *hlsl, const Field *field, Intrinsic intrinsic)
{
    BitField bits = { intrinsic, field->bit_offset, field->bit_width };
    return arena_copy(hlsl->checker.arena, &bits, sizeof bits);
}

Expr *hlsl_bit_field_value(Hlsl *hlsl, Expr *word, const Field *field, SourcePosition position)
{
    Intrinsic intrinsic = { .lower = lower_bit_field, .is_pure = true };
    if (hlsl_can_write(hlsl, word)) {
        intrinsic.load = load_bit_field;
        intrinsic.store = store_bit_field;
        intrinsic.narrow = narrow_to_bit_field;
        word = hlsl_address(hlsl, word);
    }
    return make_intrinsic(&hlsl->checker, bit_field_intrinsic(hlsl, field, intrinsic), field->type, position,
                          OPERANDS(word));
}

Expr *hlsl_insert_bits(Hlsl *hlsl, Expr *word, const Field *field, Expr *value)
{
    const Intrinsic *intrinsic =
        bit_field_intrinsic(hlsl, field, (Intrinsic){ .lower = lower_insertion, .is_pure = true });
    return make_intrinsic(&hlsl->checker, intrinsic, field->type, value->position, OPERANDS(word, value));
}

/* Neighbours of one type share a word, from its low bits up, as far as they fit. */
void hlsl_place_bit_field(Hlsl *hlsl, const TypeDetails *details, Field *field, const Expr *syntax)
{
    Checker *checker = &hlsl->checker;
    int64_t width = 0;
    if (!constant_integer(checker, check_expression(checker, syntax), false, "the width of a bit field",
                          &width))
        return;
    if (field->type->kind != TYPE_SCALAR || !type_is_integer(field->type) || width < 1 ||
        width > type_width(field->type)) {
        diag_error(checker->diags, syntax->position, "'%s' cannot have a bit field of %lld bits",
                   type_name(field->type), (long long)width);
        return;
    }
    field->bit_width = (uint8_t)width;
    const Field *previous = details->fields.count ? &VEC_LAST(details->fields) : NULL;
    if (previous && previous->bit_width && previous->type->scalar == field->type->scalar &&
        previous->bit_offset + previous->bit_width + width <= type_width(field->type)) {
        field->member = previous->member;
        field->bit_offset = (uint8_t)(previous->bit_offset + previous->bit_width);
    }
}
