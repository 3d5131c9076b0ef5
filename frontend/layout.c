/* layout.c: the rules of GLSL 4.60, 7.6.2.2, of Vulkan's "Offset and Stride Assignment", and Direct3D's. */
#include "frontend/layout.h"

enum { REGISTER_SIZE = 16, POINTER_SIZE = 8 };

static const struct PackingRules {
    bool aligns_vectors;      /* to two or four components; otherwise to one */
    bool relaxes_vectors;     /* a member that is a vector only avoids straddling a register */
    bool aligns_to_registers; /* arrays, matrices and structs */
    bool pads_end;            /* of arrays, matrices and structs, to their alignment */
} RULES[] = {
    [PACKING_STD140] = { true, false, true, true },
    [PACKING_STD430] = { true, false, false, true },
    [PACKING_SCALAR] = { false, false, false, false },
    [PACKING_RELAXED_STD140] = { true, true, true, true },
    [PACKING_RELAXED_STD430] = { true, true, false, true },
    [PACKING_CONSTANT_BUFFER] = { false, true, true, false },
};

static uint64_t round_up(uint64_t value, uint32_t alignment)
{
    return (value + alignment - 1) / alignment * alignment;
}

Layout layout_within(Layout outer, const Qualifiers *qualifiers)
{
    if (qualifiers->packing != PACKING_NONE)
        outer.packing = qualifiers->packing;
    if (qualifiers->order != ORDER_INHERITED && outer.packing != PACKING_NONE)
        outer.is_row_major = qualifiers->order == ORDER_ROW_MAJOR;
    return outer;
}

static Extent vector_extent(const Type *type, uint32_t count, Layout layout)
{
    uint32_t component = type_width(type) / 8;
    uint32_t aligned_count = !RULES[layout.packing].aligns_vectors ? 1 : count > 2 ? 4 : count;
    return (Extent){ (uint64_t)component * count, component * aligned_count, component };
}

/* Sizes stop growing just past what an offset can hold, so that they cannot wrap around. */
static Extent repeated(Extent element, uint32_t count, Layout layout)
{
    struct PackingRules rules = RULES[layout.packing];
    uint32_t alignment =
        rules.aligns_to_registers ? MAX(element.alignment, REGISTER_SIZE) : element.alignment;
    uint64_t stride = round_up(MAX(element.size, 1), alignment);
    if (stride > UINT32_MAX) /* even in a runtime array, which has no size of its own */
        return (Extent){ (uint64_t)UINT32_MAX + 1, alignment, UINT32_MAX };
    uint64_t size = rules.pads_end || !count ? stride * count : stride * (count - 1) + element.size;
    return (Extent){ MIN(size, (uint64_t)UINT32_MAX + 1), alignment, (uint32_t)stride };
}

static bool is_laid_out_as_vector(const Type *type)
{
    return type->kind == TYPE_VECTOR ||
           (type->kind == TYPE_MATRIX && (type->count == 1 || type->element->count == 1));
}

static Extent matrix_extent(const Type *type, Layout layout)
{
    uint32_t columns = type->count;
    uint32_t rows = type->element->count;
    if (is_laid_out_as_vector(type))
        return vector_extent(type, columns * rows, layout);
    /* A matrix of anything but floats is an array of vectors, which has no order to choose. */
    if (layout.is_row_major && type_is_float(type))
        return repeated(vector_extent(type, columns, layout), rows, layout);
    return repeated(vector_extent(type, rows, layout), columns, layout);
}

static uint64_t member_offset(const Member *member, Extent extent, uint64_t free, Layout layout)
{
    const Qualifiers *qualifiers = &member->qualifiers;
    uint64_t offset = round_up(free, extent.alignment);
    if (has_setting(qualifiers, SETTING_OFFSET)) {
        offset = qualifiers->settings[SETTING_OFFSET];
    } else if (RULES[layout.packing].relaxes_vectors && is_laid_out_as_vector(member->type) &&
               (type_width(member->type) <= 32 || !RULES[layout.packing].aligns_vectors)) {
        offset = round_up(free, extent.stride);
        if (offset % REGISTER_SIZE + extent.size > REGISTER_SIZE)
            offset = round_up(offset, REGISTER_SIZE);
    }
    return has_setting(qualifiers, SETTING_ALIGN) ? round_up(offset, qualifiers->settings[SETTING_ALIGN])
                                                  : offset;
}

static Extent place_members(const Type *structure, Layout layout, uint32_t *offsets)
{
    struct PackingRules rules = RULES[layout.packing];
    Extent whole = { .alignment = rules.aligns_to_registers ? REGISTER_SIZE : 1 };
    uint64_t free = 0;
    for (uint32_t i = 0; i < structure->count; i++) {
        const Member *member = &structure->members[i];
        Extent extent = layout_extent(member->type, layout_within(layout, &member->qualifiers));
        uint64_t offset = member_offset(member, extent, free, layout);
        offsets[i] = (uint32_t)offset;
        free = offset + extent.size;
        whole.size = MAX(whole.size, free);
        whole.alignment = MAX(whole.alignment, extent.alignment);
    }
    if (rules.pads_end)
        whole.size = round_up(whole.size, whole.alignment);
    whole.size = MIN(whole.size, (uint64_t)UINT32_MAX + 1);
    return whole;
}

LaidOut *layout_of_aggregate(Type *type, Layout layout)
{
    if (type->block)
        layout = layout_within((Layout){ 0 }, type->block);
    layout.is_row_major &= (type->contents & TYPE_HOLDS_MATRIX) != 0;
    LIST_FOR_EACH (LaidOut, known, type->layouts) {
        if (known->layout.packing == layout.packing && known->layout.is_row_major == layout.is_row_major)
            return known;
    }
    LaidOut *laid_out = ARENA_NEW(type->table->arena, LaidOut);
    laid_out->layout = layout;
    if (type->kind == TYPE_ARRAY) {
        uint32_t count = type->sizing == ARRAY_UNSIZED ? MAX(type->count, 1) : type->count;
        laid_out->extent = repeated(layout_extent(type->element, layout), count, layout);
    } else {
        laid_out->offsets = ARENA_ARRAY(type->table->arena, uint32_t, type->count);
        laid_out->extent = place_members(type, layout, laid_out->offsets);
    }
    laid_out->next = type->layouts;
    return type->layouts = laid_out;
}

Extent layout_extent(Type *type, Layout layout)
{
    if (type_is_aggregate(type))
        return layout_of_aggregate(type, layout)->extent;
    if (type->kind == TYPE_MATRIX)
        return matrix_extent(type, layout);
    if (type_is_scalar_or_vector(type))
        return vector_extent(type, type->count, layout);
    return (Extent){ POINTER_SIZE, POINTER_SIZE, 0 };
}

const uint32_t *layout_offsets(Type *structure, Layout layout)
{
    return layout_of_aggregate(structure, layout)->offsets;
}

uint64_t layout_location_count(const Type *type)
{
    if (type->kind == TYPE_ARRAY || type->kind == TYPE_MATRIX)
        return MIN(MAX(type->count, 1) * layout_location_count(type->element), UINT32_MAX);
    if (type->kind != TYPE_STRUCT)
        return type->kind == TYPE_VECTOR && type->count > 2 && type_width(type) == 64 ? 2 : 1;
    uint64_t count = 0;
    for (uint32_t i = 0; i < type->count && count < UINT32_MAX; i++)
        count += layout_location_count(type->members[i].type);
    return MIN(count, UINT32_MAX);
}
