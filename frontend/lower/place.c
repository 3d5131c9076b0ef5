/* place.c: from an l-value to the pointer and indexes that reach it. */
#include "frontend/lower/lower.h"

enum { DEFAULT_POINTER_ALIGNMENT = 16 };

static uint32_t lowest_bit(uint64_t bits)
{
    return (uint32_t)(bits & (~bits + 1));
}

Place place_of_variable(Lowering *lowering, Variable *variable)
{
    Place place = variable->referent ? *variable->referent : (Place){ .type = variable->type };
    place.base = lower_variable(lowering, variable);
    place.qualifiers |= variable->qualifiers.flags;
    return place;
}

IrInst *place_pointer(Lowering *lowering, Place *place)
{
    if (place->index_count) {
        complete_pointers(&lowering->unit->types);
        IrBuilder builder = lowering->builder;
        builder.flags = place->flags & IR_NON_UNIFORM;
        place->base = ir_access_chain(&builder, place->base, place->index_count, place->indexes);
        place->index_count = 0;
    }
    return place->base;
}

/* How far from an aligned start the part may lie, as a number whose lowest bit tells. */
static uint64_t offset_of_part(const Place *place, IrInst *index)
{
    Type *type = place->type;
    if (type->kind == TYPE_STRUCT)
        return layout_offsets(type, place->layout)[ir_constant_bits(index)];
    uint64_t stride = layout_extent(type, place->layout).stride;
    if (type->kind == TYPE_MATRIX && place->layout.is_row_major)
        return type_width(type) / 8;
    return ir_is_constant(index) ? stride * ir_constant_bits(index) : stride;
}

void place_index(Lowering *lowering, Place *place, IrInst *index)
{
    Type *type = place->type;
    if (type->block) {
        place->layout = layout_within((Layout){ 0 }, type->block);
        place->qualifiers |= type->block->flags;
    }
    if (place->alignment)
        place->alignment = lowest_bit(place->alignment | offset_of_part(place, index));
    if (type->kind == TYPE_STRUCT) {
        const Member *member = &type->members[ir_constant_bits(index)];
        place->layout = layout_within(place->layout, &member->qualifiers);
        place->qualifiers |= member->qualifiers.flags;
        place->type = member->type;
    } else {
        place->type = type->element;
    }
    if (is_its_own_part(type))
        return;
    if (place->index_count == PLACE_INDEXES)
        place_pointer(lowering, place);
    place->indexes[place->index_count++] = index;
}

static IrInst *index_constant(Lowering *lowering, uint32_t index)
{
    return ir_constant_int(lowering->module, (int32_t)index);
}

void place_component(Lowering *lowering, Place *place, uint32_t letter)
{
    place->swizzle.count = 0;
    if (place->type->kind == TYPE_MATRIX) {
        place_index(lowering, place, index_constant(lowering, letter / MAX_VECTOR));
        letter %= MAX_VECTOR;
    }
    if (place->type->kind == TYPE_VECTOR)
        place_index(lowering, place, index_constant(lowering, letter));
}

static void place_swizzle(Lowering *lowering, Place *place, Swizzle swizzle)
{
    for (uint32_t i = 0; place->swizzle.count && i < swizzle.count; i++)
        swizzle.letters[i] = place->swizzle.letters[swizzle.letters[i]];
    place->swizzle = swizzle;
    if (swizzle.count == 1)
        place_component(lowering, place, swizzle.letters[0]);
}

/* In `v.zyx[i]`, the index first picks a letter. */
static void index_swizzle(Lowering *lowering, Place *place, IrInst *index)
{
    Swizzle swizzle = place->swizzle;
    if (ir_is_constant(index) || place->type->kind == TYPE_SCALAR) {
        place_component(lowering, place,
                        ir_is_constant(index) ? swizzle.letters[ir_constant_bits(index)] : 0);
        return;
    }
    IrInst *letters[MAX_VECTOR];
    for (uint32_t i = 0; i < swizzle.count; i++)
        letters[i] = index_constant(lowering, swizzle.letters[i]);
    IrInst *int_type = index_constant(lowering, 0)->type;
    IrInst *table = ir_constant_composite(
        lowering->module, ir_type_vector(lowering->module, int_type, swizzle.count), swizzle.count, letters);
    IrInst *letter = emit_binary(lowering, SpvOpVectorExtractDynamic, int_type, table, index);
    place->swizzle.count = 0;
    if (place->type->kind == TYPE_MATRIX) {
        place_index(lowering, place,
                    emit_binary(lowering, SpvOpSDiv, int_type, letter, index_constant(lowering, MAX_VECTOR)));
        letter = emit_binary(lowering, SpvOpSMod, int_type, letter, index_constant(lowering, MAX_VECTOR));
    }
    place_index(lowering, place, letter);
}

/* One variable serves all who index a constant, so that no function copies it. */
static IrInst *constant_table(Lowering *lowering, IrInst *constant)
{
    IrModule *module = lowering->module;
    IrInst *table = map_get(&lowering->constant_tables, map_key(constant));
    if (!table) {
        IrInst *type = ir_type_pointer(module, SpvStorageClassPrivate, constant->type);
        table = ir_new_global(module, SpvOpVariable, type,
                              IR_ARGUMENTS(IR_WORD(SpvStorageClassPrivate), IR_ID(constant)));
        if (module->target.spirv_version >= SPIRV_VERSION(1, 4))
            ir_decorate(module, table, IR_WHOLE, SpvDecorationNonWritable);
        map_put(lowering->arena, &lowering->constant_tables, map_key(constant), table);
    }
    return table;
}

static Place place_of_value(Lowering *lowering, const Expr *expr)
{
    IrInst *value = lower_value(lowering, expr);
    if (expr->kind == EXPR_CONSTANT)
        return (Place){ .type = expr->type, .base = constant_table(lowering, value) };
    IrInst *temporary = ir_local_variable(lowering->instance->ir, value->type);
    ir_store(&lowering->builder, temporary, value);
    return (Place){ .type = expr->type, .base = temporary };
}

static Place place_behind_pointer(Lowering *lowering, const Expr *expr)
{
    Place place = { .type = expr->type, .base = lower_value(lowering, expr->operands[0]) };
    if (expr->operands[0]->type->storage == SpvStorageClassPhysicalStorageBuffer) {
        const Qualifiers *block = expr->type->block;
        bool is_given = block && has_setting(block, SETTING_POINTER_ALIGNMENT);
        place.alignment = is_given ? block->settings[SETTING_POINTER_ALIGNMENT] : DEFAULT_POINTER_ALIGNMENT;
    }
    return place;
}

static Place place_of_accessor(Lowering *lowering, const Expr *expr)
{
    Accessor *accessor = ARENA_NEW(lowering->arena, Accessor);
    accessor->call = expr;
    accessor->operands = lower_operands(lowering, expr);
    accessor->stand_in = ir_local_variable(lowering->instance->ir, lower_type(expr->type));
    return (Place){ .type = expr->type, .base = accessor->stand_in, .accessor = accessor };
}

static Place place_of_root(Lowering *lowering, const Expr *expr)
{
    if (expr->kind == EXPR_VARIABLE && !expr->variable->ir_is_value)
        return place_of_variable(lowering, expr->variable);
    if (expr->kind == EXPR_DEREFERENCE)
        return place_behind_pointer(lowering, expr);
    if (expr->kind == EXPR_INTRINSIC && expr->intrinsic->store)
        return place_of_accessor(lowering, expr);
    return place_of_value(lowering, expr);
}

static void reach(Lowering *lowering, const Expr *expr, Place *place)
{
    if (!expr_selects_part(expr)) {
        *place = place_of_root(lowering, expr);
        return;
    }
    const Expr *whole = expr->operands[0];
    if (whole->kind == EXPR_VARIABLE && whole->variable->heap && expr->kind == EXPR_INDEX) {
        *place = place_in_heap(lowering, whole->variable, lower_value(lowering, expr->operands[1]));
        return;
    }
    reach(lowering, whole, place);
    if (expr->kind == EXPR_MEMBER) {
        place_index(lowering, place, index_constant(lowering, expr->member));
    } else if (expr->kind == EXPR_SWIZZLE) {
        place_swizzle(lowering, place, expr->swizzle);
    } else if (expr->kind == EXPR_INDEX) {
        IrInst *index = lower_value(lowering, expr->operands[1]);
        (place->swizzle.count ? index_swizzle : place_index)(lowering, place, index);
    }
    place->flags |= decoration_flags(expr) & IR_NON_UNIFORM;
}

Place lower_place(Lowering *lowering, const Expr *expr)
{
    Place place;
    reach(lowering, expr, &place);
    place.flags = decoration_flags(expr);
    return place;
}
