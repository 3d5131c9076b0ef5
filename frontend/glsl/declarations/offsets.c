/* offsets.c: checks the offsets that a block gives its members. */
#include "frontend/glsl/declarations/declarations.h"
#include "frontend/layout.h"

static void vet_placement(Glsl *glsl, const Member *member, Layout layout)
{
    Extent extent = layout_extent(member->type, layout_within(layout, &member->qualifiers));
    bool is_relaxed_vector = layout.packing >= PACKING_RELAXED_STD140 && member->type->kind == TYPE_VECTOR;
    uint32_t alignment = is_relaxed_vector ? extent.stride : extent.alignment;
    if (member->qualifiers.settings[SETTING_OFFSET] % alignment)
        GLSL_ERROR(glsl, member->position, "the offset of '%s' must be a multiple of %u", member->name->text,
                   alignment);
    if (member->type->sizing == ARRAY_UNSIZED)
        GLSL_ERROR(glsl, member->position, "in a block with offsets, '%s' needs a size", member->name->text);
}

static const Member *first_member_with(const Type *block, uint32_t settings)
{
    for (uint32_t i = 0; i < block->count; i++) {
        if (block->members[i].qualifiers.settings_given & settings)
            return &block->members[i];
    }
    return NULL;
}

/* In Vulkan the offsets need not ascend, as long as no two members overlap. */
void glsl_vet_offsets(Glsl *glsl, Type *block)
{
    const Member *placed = first_member_with(block, SETTING_BIT(SETTING_OFFSET) | SETTING_BIT(SETTING_ALIGN));
    if (placed && !block->block->packing) {
        GLSL_ERROR(glsl, placed->position, "'offset' and 'align' need a uniform or buffer block");
    } else if (first_member_with(block, SETTING_BIT(SETTING_OFFSET))) {
        for (uint32_t i = 0; i < block->count; i++)
            vet_placement(glsl, &block->members[i], layout_within((Layout){ 0 }, block->block));
        report_overlaps(&glsl->checker, block);
    }
}
