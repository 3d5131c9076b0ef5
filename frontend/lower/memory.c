/* memory.c: reading and writing places. Values have no layout, so one is added or shed on the way. */
#include "frontend/lower/lower.h"

SpvScope coherence_scope(uint32_t qualifiers)
{
    static const struct {
        uint8_t qualifier, scope;
    } SCOPES[] = {
        { QUALIFIER_DEVICE_COHERENT, SpvScopeDevice },
        { QUALIFIER_COHERENT, SpvScopeQueueFamily },
        { QUALIFIER_VOLATILE, SpvScopeQueueFamily },
        { QUALIFIER_QUEUE_FAMILY_COHERENT, SpvScopeQueueFamily },
        { QUALIFIER_WORKGROUP_COHERENT, SpvScopeWorkgroup },
        { QUALIFIER_SUBGROUP_COHERENT, SpvScopeSubgroup },
        { QUALIFIER_SHADER_CALL_COHERENT, SpvScopeShaderCallKHR },
    };
    for (size_t i = 0; i < COUNT_OF(SCOPES); i++) {
        if (qualifiers & QUALIFIER_BIT(SCOPES[i].qualifier))
            return (SpvScope)SCOPES[i].scope;
    }
    return SpvScopeMax;
}

bool is_shared_memory(SpvStorageClass storage)
{
    return storage == SpvStorageClassUniform || storage == SpvStorageClassStorageBuffer ||
           storage == SpvStorageClassWorkgroup || storage == SpvStorageClassPhysicalStorageBuffer;
}

/* Vulkan wants an access aligned to its largest scalar, whatever less the block has promised. */
static uint32_t largest_scalar(const Type *type)
{
    uint32_t size = type->contents & TYPE_HOLDS_POINTER ? 8 : 1;
    for (Scalar scalar = 0; scalar < SCALAR_COUNT; scalar++) {
        if (type->contents & TYPE_HOLDS(scalar))
            size = MAX(size, SCALARS[scalar].width / 8U);
    }
    return size;
}

uint32_t place_memory_operands(Lowering *lowering, const Place *place, bool is_store, IrArgument *operands)
{
    SpvStorageClass storage = ir_storage_class(place->base->type);
    if (!is_shared_memory(storage))
        return 0;
    uint32_t count = 1;
    uint32_t mask =
        place->qualifiers & QUALIFIER_BIT(QUALIFIER_NON_TEMPORAL) ? SpvMemoryAccessNontemporalMask : 0;
    if (place->alignment) {
        mask |= SpvMemoryAccessAlignedMask;
        operands[count++] = IR_WORD(MAX(place->alignment, largest_scalar(place->type)));
    }
    if (lowering->module->memory_model == SpvMemoryModelVulkan) {
        /* Shared variables are coherent within their workgroup without saying so. */
        uint32_t qualifiers =
            place->qualifiers |
            (storage == SpvStorageClassWorkgroup ? QUALIFIER_BIT(QUALIFIER_WORKGROUP_COHERENT) : 0);
        SpvScope scope = coherence_scope(qualifiers);
        if (qualifiers & QUALIFIER_BIT(QUALIFIER_VOLATILE))
            mask |= SpvMemoryAccessVolatileMask;
        if (scope != SpvScopeMax || qualifiers & QUALIFIER_BIT(QUALIFIER_NON_PRIVATE))
            mask |= SpvMemoryAccessNonPrivatePointerMask;
        if (scope != SpvScopeMax) {
            mask |=
                is_store ? SpvMemoryAccessMakePointerAvailableMask : SpvMemoryAccessMakePointerVisibleMask;
            operands[count++] = IR_ID(ir_constant_uint(lowering->module, scope));
        }
    }
    operands[0] = IR_WORD(mask);
    return mask ? count : 0;
}

static bool has_fixed_parts(Lowering *lowering, const Type *type)
{
    if (type->kind != TYPE_ARRAY || !type->specialized_length)
        return true;
    diag_error(lowering->unit->diags, lowering->position,
               "copying a whole array of specialized size into or out of a block needs SPIR-V 1.4 and no "
               "bools; copy its elements");
    return false;
}

static IrInst *change_layout(Lowering *lowering, IrInst *value, Type *type, Layout from, Layout to)
{
    IrInst *wanted = lower_stored_type(type, to);
    if (value->type == wanted || (!from.packing && !to.packing))
        return value;
    if (type_is_scalar_or_vector(type)) {
        Type *stored = type_with_scalar(type, SCALAR_UINT);
        return to.packing ? emit_conversion(lowering, value, type, stored)
                          : emit_conversion(lowering, value, stored, type);
    }
    if (lowering->module->target.spirv_version >= SPIRV_VERSION(1, 4) &&
        !(type->contents & TYPE_HOLDS(SCALAR_BOOL)))
        return emit_unary(lowering, SpvOpCopyLogical, wanted, value);
    if (!has_fixed_parts(lowering, type))
        return ir_undef(lowering->module, wanted);
    require_few_leaves(lowering, type);
    IrInst **parts = ARENA_ARRAY(lowering->arena, IrInst *, type->count);
    for (uint32_t i = 0; i < type->count; i++) {
        const Qualifiers *member = type->kind == TYPE_STRUCT ? &type->members[i].qualifiers : NULL;
        parts[i] = change_layout(lowering, emit_part(lowering, value, type, i), type_part(type, i),
                                 member ? layout_within(from, member) : from,
                                 member ? layout_within(to, member) : to);
    }
    return is_its_own_part(type) ? parts[0]
                                 : emit_values(lowering, SpvOpCompositeConstruct, wanted, type->count, parts);
}

/* What a swizzle selects from. */
static IrInst *load_whole(Lowering *lowering, Place *place)
{
    if (lowering->unit->model == SpvExecutionModelMeshEXT &&
        ir_storage_class(place->base->type) == SpvStorageClassOutput)
        diag_error(
            lowering->unit->diags, lowering->position,
            "a mesh shader cannot read its outputs: compute the value in a variable, and store it once");
    IrArgument operands[1 + MAX_MEMORY_OPERANDS] = { IR_ID(place_pointer(lowering, place)) };
    uint32_t count = 1 + place_memory_operands(lowering, place, false, operands + 1);
    if (place->qualifiers & QUALIFIER_BIT(QUALIFIER_VOLATILE) &&
        ir_storage_class(place->base->type) == SpvStorageClassInput &&
        lowering->module->memory_model == SpvMemoryModelVulkan)
        operands[count++] = IR_WORD(SpvMemoryAccessVolatileMask);
    complete_pointers(&lowering->unit->types);
    IrBuilder builder = lowering->builder;
    builder.flags = place->flags;
    bool is_typed = place->base->type->op == SpvOpTypePointer;
    IrInst *stored =
        ir_emit(&builder, SpvOpLoad, is_typed ? ir_pointee(place->base->type) : lower_type(place->type),
                count, operands);
    return change_layout(lowering, stored, place->type, place->layout, (Layout){ 0 });
}

static void store_whole(Lowering *lowering, Place *place, IrInst *value)
{
    value = change_layout(lowering, value, place->type, (Layout){ 0 }, place->layout);
    IrArgument operands[2 + MAX_MEMORY_OPERANDS] = { IR_ID(place_pointer(lowering, place)), IR_ID(value) };
    emit(lowering, SpvOpStore, NULL, 2 + place_memory_operands(lowering, place, true, operands + 2),
         operands);
}

static bool is_whole_accessor(const Place *place)
{
    return place->accessor && place->base == place->accessor->stand_in && !place->index_count &&
           !place->swizzle.count;
}

static IrInst *read_accessor(Lowering *lowering, const Accessor *accessor)
{
    return accessor->call->intrinsic->load(lowering, accessor->call, accessor->operands);
}

IrInst *place_load(Lowering *lowering, Place *place)
{
    if (is_whole_accessor(place))
        return read_accessor(lowering, place->accessor);
    if (place->accessor)
        ir_store(&lowering->builder, place->accessor->stand_in, read_accessor(lowering, place->accessor));
    IrInst *value = load_whole(lowering, place);
    if (!place->swizzle.count)
        return value;
    if (place->type->kind == TYPE_MATRIX)
        return emit_matrix_swizzle(lowering, value, place->type, place->swizzle);
    return emit_swizzle(lowering, value, place->swizzle);
}

/* Where nobody else can write the other components, they may be read and written back. */
static bool can_rewrite_whole(const Place *place)
{
    SpvStorageClass storage = ir_storage_class(place->base->type);
    bool is_private = storage == SpvStorageClassFunction || storage == SpvStorageClassPrivate;
    return place->type->kind == TYPE_VECTOR && place->type->count <= MAX_VECTOR &&
           (is_private || place->swizzle.count == place->type->count);
}

static void store_by_shuffle(Lowering *lowering, Place *place, IrInst *value)
{
    uint32_t count = place->type->count;
    IrInst *old = place->swizzle.count == count ? value : load_whole(lowering, place);
    IrArgument operands[2 + MAX_VECTOR] = { IR_ID(old), IR_ID(value), IR_WORD(0),
                                            IR_WORD(1), IR_WORD(2),   IR_WORD(3) };
    for (uint32_t i = 0; i < place->swizzle.count; i++)
        operands[2 + place->swizzle.letters[i]] = IR_WORD(count + i);
    store_whole(lowering, place, emit(lowering, SpvOpVectorShuffle, old->type, 2 + count, operands));
}

static void store_swizzled(Lowering *lowering, Place *place, IrInst *value)
{
    if (!place->swizzle.count) {
        store_whole(lowering, place, value);
    } else if (can_rewrite_whole(place)) {
        store_by_shuffle(lowering, place, value);
    } else {
        for (uint32_t i = 0; i < place->swizzle.count; i++) {
            Place component = *place;
            place_component(lowering, &component, place->swizzle.letters[i]);
            store_whole(lowering, &component, emit_extract(lowering, value, i));
        }
    }
}

void place_store(Lowering *lowering, Place *place, IrInst *value)
{
    if (place->qualifiers & QUALIFIER_BIT(QUALIFIER_PRECISE))
        VEC_PUSH(lowering->arena, lowering->precise_values, value);
    const Accessor *accessor = place->accessor;
    if (!accessor) {
        store_swizzled(lowering, place, value);
        return;
    }
    if (!is_whole_accessor(place)) {
        ir_store(&lowering->builder, accessor->stand_in, read_accessor(lowering, accessor));
        store_swizzled(lowering, place, value);
        value = ir_load(&lowering->builder, accessor->stand_in);
    }
    accessor->call->intrinsic->store(lowering, accessor->call, accessor->operands, value);
}
