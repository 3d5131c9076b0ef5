/* byte_buffers.c: ByteAddressBuffer, an array of words in which a value of any type lies scalar by scalar. */
#include "frontend/hlsl/rules.h"
#include "frontend/lower/lower.h"

enum { WORD_SIZE = 4, SCALAR_LIMIT = 16384 /* in one load or store */ };

/* One load or store. The operands of its intrinsic are the words, the address, and what is stored. */
typedef struct Transfer {
    Lowering *lowering;
    Place words;
    IrInst *address, *first_word;
} Transfer;

static IrInst *apply(const Transfer *transfer, SpvOp op, IrInst *value, uint32_t constant)
{
    Lowering *lowering = transfer->lowering;
    if (op == SpvOpIAdd && !constant)
        return value;
    return emit_binary(lowering, op, value->type, value, ir_constant_uint(lowering->module, constant));
}

static Place word_at(const Transfer *transfer, IrInst *index)
{
    Place place = transfer->words;
    place_index(transfer->lowering, &place, index);
    return place;
}

static Place aligned_word(const Transfer *transfer, uint32_t offset)
{
    return word_at(transfer, apply(transfer, SpvOpIAdd, transfer->first_word, offset / WORD_SIZE));
}

/* Only a 16-bit scalar may lie inside a word, `*shift` bits up. */
static Place word_of_half(const Transfer *transfer, uint32_t offset, IrInst **shift)
{
    IrInst *address = apply(transfer, SpvOpIAdd, transfer->address, offset);
    *shift = apply(transfer, SpvOpShiftLeftLogical, apply(transfer, SpvOpBitwiseAnd, address, 2), 3);
    return word_at(transfer, apply(transfer, SpvOpShiftRightLogical, address, 2));
}

static IrInst *reinterpret(Lowering *lowering, IrInst *value, IrInst *type)
{
    return value->type == type ? value : emit_unary(lowering, SpvOpBitcast, type, value);
}

static IrInst *load_scalar(const Transfer *transfer, Type *type, uint32_t offset)
{
    Lowering *lowering = transfer->lowering;
    IrInst *word_type = transfer->address->type;
    IrInst *shift = NULL;
    Place place =
        type_width(type) == 16 ? word_of_half(transfer, offset, &shift) : aligned_word(transfer, offset);
    IrInst *bits = place_load(lowering, &place);
    if (type_is_bool(type))
        return emit_conversion(lowering, bits, type_scalar(type->table, SCALAR_UINT), type);
    if (shift) {
        bits = emit_binary(lowering, SpvOpShiftRightLogical, word_type, bits, shift);
        bits = emit_unary(lowering, SpvOpUConvert, ir_type_int(lowering->module, 16, false), bits);
    } else if (type_width(type) == 64) {
        Place high = aligned_word(transfer, offset + WORD_SIZE);
        bits = emit_binary(lowering, SpvOpCompositeConstruct, ir_type_vector(lowering->module, word_type, 2),
                           bits, place_load(lowering, &high));
    }
    return reinterpret(lowering, bits, lower_type(type));
}

/* Another invocation may be storing the other half of the word, so this one changes only its own. */
static void store_half(const Transfer *transfer, uint32_t offset, IrInst *value)
{
    Lowering *lowering = transfer->lowering;
    IrModule *module = lowering->module;
    IrInst *word_type = transfer->address->type;
    IrInst *shift = NULL;
    Place place = word_of_half(transfer, offset, &shift);
    IrInst *bits = emit_unary(lowering, SpvOpUConvert, word_type,
                              reinterpret(lowering, value, ir_type_int(module, 16, false)));
    IrInst *mask =
        emit_binary(lowering, SpvOpShiftRightLogical, word_type, ir_constant_uint(module, 0xFFFF0000), shift);
    IrInst *operands[] = { place_pointer(lowering, &place), ir_constant_uint(module, SpvScopeDevice),
                           ir_constant_uint(module, 0), mask };
    emit_values(lowering, SpvOpAtomicAnd, word_type, COUNT_OF(operands), operands);
    operands[3] = emit_binary(lowering, SpvOpShiftLeftLogical, word_type, bits, shift);
    emit_values(lowering, SpvOpAtomicOr, word_type, COUNT_OF(operands), operands);
}

static void store_scalar(const Transfer *transfer, Type *type, uint32_t offset, IrInst *value)
{
    Lowering *lowering = transfer->lowering;
    if (type_width(type) == 16) {
        store_half(transfer, offset, value);
        return;
    }
    uint32_t count = type_width(type) / 32;
    IrInst *bits =
        type_is_bool(type)
            ? emit_conversion(lowering, value, type, type_scalar(type->table, SCALAR_UINT))
            : reinterpret(lowering, value, ir_type_vector(lowering->module, transfer->address->type, count));
    for (uint32_t i = 0; i < count; i++) {
        Place place = aligned_word(transfer, offset + i * WORD_SIZE);
        place_store(lowering, &place, count > 1 ? emit_extract(lowering, bits, i) : bits);
    }
}

/* Where a value lies. The components of a row are `pitch` apart if their matrix is kept by columns. */
typedef struct Site {
    Type *type;
    uint32_t offset, pitch;
    Layout layout;
} Site;

static Site site_of_part(Site site, uint32_t index)
{
    Type *type = site.type;
    Site part = { type_part(type, index), site.offset, 0, site.layout };
    if (type->kind == TYPE_STRUCT) {
        part.offset += layout_offsets(type, site.layout)[index];
        part.layout = layout_within(site.layout, &type->members[index].qualifiers);
    } else if (type->kind == TYPE_MATRIX) {
        uint32_t size = type_width(type) / 8;
        part.offset += index * size * (site.layout.is_row_major ? 1 : type->element->count);
        part.pitch = site.layout.is_row_major ? type->count * size : 0;
    } else {
        part.offset += index * (site.pitch ? site.pitch : layout_extent(type, site.layout).stride);
    }
    return part;
}

static IrInst *load(const Transfer *transfer, Site site)
{
    if (site.type->kind == TYPE_SCALAR)
        return load_scalar(transfer, site.type, site.offset);
    IrInst **parts = ARENA_ARRAY(transfer->lowering->arena, IrInst *, site.type->count);
    for (uint32_t i = 0; i < site.type->count; i++)
        parts[i] = load(transfer, site_of_part(site, i));
    return emit_composite(transfer->lowering, site.type, parts);
}

static void store(const Transfer *transfer, Site site, IrInst *value)
{
    if (site.type->kind == TYPE_SCALAR) {
        store_scalar(transfer, site.type, site.offset, value);
        return;
    }
    for (uint32_t i = 0; i < site.type->count; i++)
        store(transfer, site_of_part(site, i), emit_part(transfer->lowering, value, site.type, i));
}

static IrInst *lower_transfer(Lowering *lowering, const Expr *call)
{
    Transfer transfer = { lowering, lower_place(lowering, call->operands[0]) };
    transfer.address = lower_value(lowering, call->operands[1]);
    transfer.first_word = apply(&transfer, SpvOpShiftRightLogical, transfer.address, 2);
    const Expr *stored = call->count > 2 ? call->operands[2] : NULL;
    Site site = { stored ? stored->type : call->type,
                  .layout = { PACKING_SCALAR, !lowering->unit->options->hlsl.packs_row_major } };
    if (!stored)
        return load(&transfer, site);
    store(&transfer, site, lower_value(lowering, stored));
    return NULL;
}

static const Intrinsic TRANSFER_INTRINSIC = { .lower = lower_transfer };

/* `Load3` moves a uint3, `Load<T>` a T, and `Store` also whatever it is given. Null for another name. */
static Type *transferred_type(Hlsl *hlsl, const CallRequest *call, const char *suffix, bool is_store)
{
    if (*suffix)
        return *suffix >= '2' && *suffix <= '4' && !suffix[1]
                   ? hlsl_shaped(hlsl, SCALAR_UINT, 0, (uint32_t)(*suffix - '0'))
                   : NULL;
    if (call->template_arguments.count == 1 && call->template_arguments.items[0].type)
        return hlsl_value_type(hlsl, call->template_arguments.items[0].type, call->position);
    if (call->template_arguments.count)
        return fail_at(&hlsl->checker, call->position, "'%s' takes one type", call->name->text)->type;
    return is_store && call->arguments.count == 2 ? call->arguments.items[1]->type
                                                  : hlsl_scalar(hlsl, SCALAR_UINT);
}

static Expr *load_or_store(Hlsl *hlsl, const CallRequest *call, bool is_store)
{
    Checker *checker = &hlsl->checker;
    Type *type =
        transferred_type(hlsl, call, call->name->text + strlen(is_store ? "Store" : "Load"), is_store);
    if (!type)
        return NULL;
    if (type_is_error(type) ||
        !hlsl_expect_arguments(hlsl, call, 1 + is_store, (Type *[]){ hlsl_scalar(hlsl, SCALAR_UINT), type }))
        return make_error(checker, call->position);
    if (type->contents & (TYPE_HOLDS_OPAQUE | TYPE_HOLDS_POINTER | TYPE_HOLDS_SPECIALIZED_ARRAY) ||
        !(type_is_numeric(type) || has_parts(type)))
        return fail_at(checker, call->position, "'%s' cannot move a '%s'", call->name->text, type_name(type));
    if (type_leaf_count(type) > SCALAR_LIMIT)
        return fail_at(checker, call->position, "'%s' cannot move more than %d scalars", call->name->text,
                       SCALAR_LIMIT);
    Expr *operands[] = { hlsl_buffer_elements(hlsl, call->object, call->position), call->arguments.items[0],
                         VEC_LAST(call->arguments) };
    return make_intrinsic(checker, &TRANSFER_INTRINSIC, is_store ? checker->types->void_type : type,
                          call->position, 2 + is_store, operands);
}

/* InterlockedExchangeFloat and its kin are the function `plain` on the floats' bits. */
static Expr *interlocked_on_float_bits(Hlsl *hlsl, const CallRequest *call, Name *plain)
{
    Checker *checker = &hlsl->checker;
    SourcePosition position = call->position;
    ExprVec arguments = call->arguments;
    Type *word_type = hlsl_scalar(hlsl, SCALAR_UINT);
    Type *float_type = hlsl_scalar(hlsl, SCALAR_FLOAT);
    bool has_result = !name_is(plain, "InterlockedCompareStore") && arguments.count > 1;
    Expr *result = VEC_LAST(arguments);
    for (uint32_t i = 1; i < arguments.count; i++) {
        Expr *number = convert_implicitly(checker, arguments.items[i], float_type, "in an argument");
        if (expr_is_error(number))
            return number;
        arguments.items[i] = hlsl_instruction(hlsl, SpvOpBitcast, word_type, position, OPERANDS(number));
    }
    if (!has_result)
        return hlsl_call_intrinsic(hlsl, plain, position, arguments);
    Expr *old = VEC_LAST(arguments) = hlsl_temporary(hlsl, word_type, position);
    Expr *exchange = hlsl_call_intrinsic(hlsl, plain, position, arguments);
    if (!exchange)
        return NULL;
    old = hlsl_instruction(hlsl, SpvOpBitcast, float_type, position, OPERANDS(old));
    return hlsl_void(
        hlsl, hlsl_sequence(hlsl, EXPRS(exchange, hlsl_assign(checker, TOKEN_ASSIGN, result, old, position)),
                            position));
}

/* The same as the function of that name, on the word at the address. */
static Expr *interlocked(Hlsl *hlsl, const CallRequest *call)
{
    Checker *checker = &hlsl->checker;
    SourcePosition position = call->position;
    const char *name = call->name->text;
    const char *bitwise = strstr(name, "Float");
    if (strstr(name, "64"))
        return fail_at(checker, position,
                       "Vulkan has no 64-bit atomics on an array of words; use a RWStructuredBuffer");
    if (!call->arguments.count)
        return fail_at(checker, position, "'%s' needs an address", name);
    ExprVec arguments = call->arguments;
    Expr *index = hlsl_to_uint(hlsl, arguments.items[0], "in an address");
    if (expr_is_error(index))
        return index;
    index = hlsl_binary(checker, TOKEN_SHIFT_RIGHT, index, hlsl_uint(hlsl, 2, position), position);
    arguments.items[0] =
        make_index(checker, hlsl_buffer_elements(hlsl, call->object, position), index, position);
    if (bitwise)
        return interlocked_on_float_bits(hlsl, call,
                                         name_intern(&checker->unit->names, name, (size_t)(bitwise - name)));
    /* The words are unsigned, so the value decides how they are compared. */
    bool is_ordering = name_is(call->name, "InterlockedMin") || name_is(call->name, "InterlockedMax");
    if (is_ordering && (arguments.count == 2 || arguments.count == 3) &&
        arguments.items[1]->type->scalar == SCALAR_INT && type_is_numeric(arguments.items[1]->type) &&
        !(arguments.items[1]->flags & EXPR_IS_LITERAL)) {
        Expr *old = hlsl_instruction(
            hlsl, name_is(call->name, "InterlockedMin") ? SpvOpAtomicSMin : SpvOpAtomicSMax,
            arguments.items[0]->type, position,
            OPERANDS(hlsl_address(hlsl, arguments.items[0]), hlsl_uint(hlsl, SpvScopeDevice, position),
                     hlsl_uint(hlsl, 0, position), hlsl_to_uint(hlsl, arguments.items[1], "in an argument")));
        return hlsl_void(hlsl, arguments.count == 2
                                   ? old
                                   : hlsl_assign(checker, TOKEN_ASSIGN, arguments.items[2], old, position));
    }
    return hlsl_call_intrinsic(hlsl, call->name, position, arguments);
}

Expr *hlsl_call_byte_buffer_method(Hlsl *hlsl, const CallRequest *call)
{
    Checker *checker = &hlsl->checker;
    const char *name = call->name->text;
    SourcePosition position = call->position;
    if (strncmp(name, "Load", strlen("Load")) == 0)
        return load_or_store(hlsl, call, false);
    if (name_is(call->name, "GetDimensions")) {
        if (!hlsl_expect_arguments(hlsl, call, TYPES(NULL)))
            return make_error(checker, position);
        Expr *words = make_length(checker, hlsl_buffer_elements(hlsl, call->object, position), position);
        Expr *size = hlsl_binary(checker, TOKEN_STAR, words, hlsl_uint(hlsl, WORD_SIZE, position), position);
        return hlsl_void(hlsl, hlsl_assign(checker, TOKEN_ASSIGN, call->arguments.items[0], size, position));
    }
    if (!object_has(call->object->type, OBJECT_WRITES))
        return NULL;
    if (strncmp(name, "Store", strlen("Store")) == 0)
        return load_or_store(hlsl, call, true);
    return strncmp(name, "Interlocked", strlen("Interlocked")) == 0 ? interlocked(hlsl, call) : NULL;
}
