/* convert.c: conversions and constructors. */
#include "frontend/lower/lower.h"

static IrInst *convert_components(Lowering *lowering, IrInst *value, Type *from, Type *to);

static bool is_storage_only(const Lowering *lowering, const Type *type)
{
    return lowering->unit->storage_only_scalars & TYPE_HOLDS(type->scalar);
}

static Type *widened_to_32_bits(Type *type)
{
    static const Scalar SCALAR_OF[] = {
        [DOMAIN_SIGNED] = SCALAR_INT, [DOMAIN_UNSIGNED] = SCALAR_UINT, [DOMAIN_FLOAT] = SCALAR_FLOAT
    };
    return type_with_scalar(type, SCALAR_OF[type_domain(type)]);
}

/* A type that is only stored can change its width and nothing else, so other conversions take two steps. */
static Type *stepping_stone(const Lowering *lowering, Type *from, Type *to)
{
    if (type_domain(from) == type_domain(to) && type_width(from) != type_width(to))
        return NULL;
    if (is_storage_only(lowering, from))
        return widened_to_32_bits(from);
    return is_storage_only(lowering, to) ? widened_to_32_bits(to) : NULL;
}

static IrInst *change_signedness(Lowering *lowering, IrInst *value, IrInst *type)
{
    /* A specialization constant cannot be bitcast, but adding zero does the same. */
    if (!lowering->builder.block && ir_is_spec_constant(value))
        return emit_binary(lowering, SpvOpIAdd, type, value, ir_constant(lowering->module, type, 0));
    return emit_unary(lowering, SpvOpBitcast, type, value);
}

static IrInst *convert_integers(Lowering *lowering, IrInst *value, Type *from, Type *to)
{
    IrInst *type = lower_type(to);
    bool is_widening = type_width(to) > type_width(from);
    if (type_width(from) == type_width(to))
        return change_signedness(lowering, value, type);
    if (type_domain(is_widening ? from : to) == DOMAIN_SIGNED)
        return emit_unary(lowering, SpvOpSConvert, type, value);
    /* Nor can one be extended with zeros, before SPIR-V 1.4. */
    if (!lowering->builder.block && ir_is_spec_constant(value)) {
        IrInst *extended = emit_unary(lowering, SpvOpSConvert, type, value);
        uint64_t mask = UINT64_MAX >> (64 - type_width(from));
        return is_widening ? emit_binary(lowering, SpvOpBitwiseAnd, type, extended,
                                         ir_constant(lowering->module, type, mask))
                           : extended;
    }
    if (type_domain(to) == DOMAIN_UNSIGNED)
        return emit_unary(lowering, SpvOpUConvert, type, value);
    Scalar as_unsigned = type_width(to) == 64   ? SCALAR_UINT64
                         : type_width(to) == 32 ? SCALAR_UINT
                                                : SCALAR_UINT16;
    IrInst *widened =
        emit_unary(lowering, SpvOpUConvert, lower_type(type_with_scalar(to, as_unsigned)), value);
    return change_signedness(lowering, widened, type);
}

/* Between scalars, vectors or cooperative types of one shape. */
static IrInst *convert_components(Lowering *lowering, IrInst *value, Type *from, Type *to)
{
    IrModule *module = lowering->module;
    IrInst *type = lower_type(to);
    if (value->type == type)
        return value;
    Type *step = to->kind == TYPE_COOPERATIVE ? NULL : stepping_stone(lowering, from, to);
    if (step)
        return convert_components(lowering, convert_components(lowering, value, from, step), step, to);
    if (type_is_bool(to))
        return emit_binary(lowering, type_is_float(from) ? SpvOpFUnordNotEqual : SpvOpINotEqual, type, value,
                           ir_constant(module, value->type, 0));
    if (type_is_bool(from)) {
        IrInst *one = type_is_float(to) ? ir_constant_float(module, type, 1) : ir_constant(module, type, 1);
        return emit_select(lowering, value, one, ir_constant(module, type, 0));
    }
    if (type_is_integer(from) && type_is_integer(to))
        return convert_integers(lowering, value, from, to);
    static const uint16_t OPCODES[DOMAIN_COUNT][DOMAIN_COUNT] = {
        [DOMAIN_SIGNED] = { [DOMAIN_FLOAT] = SpvOpConvertSToF },
        [DOMAIN_UNSIGNED] = { [DOMAIN_FLOAT] = SpvOpConvertUToF },
        [DOMAIN_FLOAT] = { [DOMAIN_SIGNED] = SpvOpConvertFToS,
                           [DOMAIN_UNSIGNED] = SpvOpConvertFToU,
                           [DOMAIN_FLOAT] = SpvOpFConvert },
    };
    return emit_unary(lowering, (SpvOp)OPCODES[type_domain(from)][type_domain(to)], type, value);
}

static IrInst *convert_pointer(Lowering *lowering, IrInst *value, Type *from, Type *to)
{
    Type *address = type_scalar(to->table, SCALAR_UINT64);
    if ((from->kind == TYPE_SCALAR && from != address) || (to->kind == TYPE_SCALAR && to != address))
        return emit_conversion(lowering, emit_conversion(lowering, value, from, address), address, to);
    SpvOp op = from->kind == TYPE_SCALAR ? SpvOpConvertUToPtr
               : to->kind == TYPE_SCALAR ? SpvOpConvertPtrToU
                                         : SpvOpBitcast;
    return emit_unary(lowering, op, lower_type(to), value);
}

/* Every scalar of the result is the one given. */
static IrInst *spread(Lowering *lowering, IrInst *value, Type *from, Type *to)
{
    if (to->kind == TYPE_SCALAR)
        return convert_components(lowering, value, from, to);
    if (to->kind == TYPE_COOPERATIVE)
        return emit_cooperative_splat(lowering, spread(lowering, value, from, to->element), to);
    if (!type_is_numeric(to) && !type_is_aggregate(to))
        return ir_undef(lowering->module, lower_type(to));
    IrInst **parts = ARENA_ARRAY(lowering->arena, IrInst *, to->count);
    for (uint32_t i = 0; i < to->count; i++)
        parts[i] = i && to->kind != TYPE_STRUCT ? parts[0] : spread(lowering, value, from, type_part(to, i));
    return emit_composite(lowering, to, parts);
}

IrInst *emit_cooperative_splat(Lowering *lowering, IrInst *scalar, Type *type)
{
    bool is_matrix =
        type->ir->op == SpvOpTypeCooperativeMatrixKHR || type->ir->op == SpvOpTypeCooperativeMatrixNV;
    return emit_unary(lowering, is_matrix ? SpvOpCompositeConstruct : SpvOpCompositeConstructReplicateEXT,
                      type->ir, scalar);
}

/* Scalars, in the order in which constructors take and give them. */
typedef struct Leaf {
    IrInst *value;
    Type *type;
} Leaf;

typedef struct Leaves {
    VEC(Leaf) list;
    uint64_t wanted;
    uint32_t taken;
} Leaves;

static void flatten(Lowering *lowering, IrInst *value, Type *type, Leaves *leaves)
{
    if (!type_has_parts(type)) {
        VEC_PUSH(lowering->arena, leaves->list, (Leaf){ value, type });
        return;
    }
    for (uint32_t i = 0; i < type->count && leaves->list.count < leaves->wanted; i++)
        flatten(lowering, emit_part(lowering, value, type, i), type_part(type, i), leaves);
}

static IrInst *assemble(Lowering *lowering, Type *type, Leaves *leaves)
{
    if (!type_has_parts(type)) {
        Leaf leaf = leaves->list.items[leaves->taken++];
        return emit_conversion(lowering, leaf.value, leaf.type, type);
    }
    IrInst **parts = ARENA_ARRAY(lowering->arena, IrInst *, type->count);
    for (uint32_t i = 0; i < type->count; i++)
        parts[i] = assemble(lowering, type_part(type, i), leaves);
    return emit_composite(lowering, type, parts);
}

static IrInst *convert_vector(Lowering *lowering, IrInst *value, Type *from, Type *to)
{
    if (to->count < from->count)
        value = emit_swizzle(lowering, value, (Swizzle){ (uint8_t)to->count, { 0, 1, 2, 3 } });
    return convert_components(lowering, value, type_with_scalar(to, (Scalar)from->scalar), to);
}

/* A cooperative matrix may also change its use, from accumulator to operand. */
static IrInst *convert_cooperative(Lowering *lowering, IrInst *value, Type *from, Type *to)
{
    if (from->scalar == to->scalar)
        return emit_unary(lowering, SpvOpCooperativeMatrixConvertNV, to->ir, value);
    return convert_components(lowering, value, from, to);
}

IrInst *emit_conversion(Lowering *lowering, IrInst *value, Type *from, Type *to)
{
    if (to->kind == TYPE_VOID)
        return NULL;
    if (value->type == lower_type(to))
        return value;
    require_few_leaves(lowering, to);
    if (from->kind == TYPE_POINTER ||
        (to->kind == TYPE_POINTER && to->storage == SpvStorageClassPhysicalStorageBuffer))
        return convert_pointer(lowering, value, from, to);
    if (from->kind == TYPE_COOPERATIVE)
        return convert_cooperative(lowering, value, from, to);
    if (type_is_numeric(from) && type_leaf_count(from) == 1)
        return spread(lowering, value, type_scalar(from->table, (Scalar)from->scalar), to);
    if (from->kind == TYPE_VECTOR && type_is_scalar_or_vector(to) &&
        (to->count == from->count || to->count <= MAX_VECTOR))
        return convert_vector(lowering, value, from, to);
    if (from->kind == TYPE_MATRIX && to->kind == TYPE_MATRIX && from->count >= to->count &&
        from->element->count >= to->element->count) {
        IrInst *columns[MAX_VECTOR];
        for (uint32_t i = 0; i < to->count; i++)
            columns[i] =
                convert_vector(lowering, emit_part(lowering, value, from, i), from->element, to->element);
        return emit_composite(lowering, to, columns);
    }
    if (!type_has_parts(from))
        return value; /* opaque types that differ only in what SPIR-V ignores */
    Leaves leaves = { .wanted = type_leaf_count(to) };
    flatten(lowering, value, from, &leaves);
    return assemble(lowering, to, &leaves);
}

/* OpCompositeConstruct takes vectors among a vector's scalars, if none is left over. Constants do not. */
static bool can_construct_directly(const Lowering *lowering, const Expr *expr)
{
    uint64_t components = 0;
    for (uint32_t i = 0; i < expr->count; i++) {
        if (!type_is_scalar_or_vector(expr->operands[i]->type))
            return false;
        components += expr->operands[i]->type->count;
    }
    return lowering->builder.block && expr->type->kind == TYPE_VECTOR && expr->count > 1 &&
           components == expr->type->count;
}

IrInst *lower_construct(Lowering *lowering, const Expr *expr)
{
    require_few_leaves(lowering, expr->type);
    IrInst **values = lower_operands(lowering, expr);
    if (can_construct_directly(lowering, expr)) {
        for (uint32_t i = 0; i < expr->count; i++) {
            Type *from = expr->operands[i]->type;
            values[i] = convert_components(lowering, values[i], from,
                                           type_with_scalar(from, (Scalar)expr->type->scalar));
        }
        return emit_values(lowering, SpvOpCompositeConstruct, lower_type(expr->type), expr->count, values);
    }
    Leaves leaves = { .wanted = type_leaf_count(expr->type) };
    for (uint32_t i = 0; i < expr->count; i++)
        flatten(lowering, values[i], expr->operands[i]->type, &leaves);
    return assemble(lowering, expr->type, &leaves);
}

/* `source` is null beyond the columns of a smaller matrix. */
static IrInst *resized_column(Lowering *lowering, Type *type, uint32_t index, IrInst *diagonal,
                              IrInst *source, Type *source_type)
{
    if (source && source_type->count >= type->count)
        return convert_vector(lowering, source, source_type, type);
    IrInst *components[MAX_VECTOR];
    for (uint32_t row = 0; row < type->count; row++) {
        if (source && row < source_type->count)
            components[row] = convert_components(lowering, emit_part(lowering, source, source_type, row),
                                                 source_type->element, type->element);
        else
            components[row] = row == index ? diagonal : ir_constant(lowering->module, diagonal->type, 0);
    }
    return emit_composite(lowering, type, components);
}

IrInst *lower_resize(Lowering *lowering, const Expr *expr)
{
    Type *from = expr->operands[0]->type;
    Type *scalar = expr->type->element->element;
    IrInst *value = lower_value(lowering, expr->operands[0]);
    bool is_matrix = from->kind == TYPE_MATRIX;
    IrInst *diagonal = is_matrix ? ir_constant_float(lowering->module, lower_type(scalar), 1)
                                 : convert_components(lowering, value, from, scalar);
    IrInst *columns[MAX_VECTOR];
    for (uint32_t i = 0; i < expr->type->count; i++) {
        IrInst *source = is_matrix && i < from->count ? emit_part(lowering, value, from, i) : NULL;
        columns[i] = resized_column(lowering, expr->type->element, i, diagonal, source, from->element);
    }
    return emit_composite(lowering, expr->type, columns);
}
