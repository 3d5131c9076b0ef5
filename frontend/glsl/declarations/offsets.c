/* offsets.c: checks the offsets that a block gives its members. */
#include "frontend/glsl/declarations/declarations.h"
#include "frontend/layout.h"

#include <stdlib.h>

/* The bytes that a member takes. */
typedef struct Span {
    uint64_t start, end;
    const Member *member;
} Span;

static int compare_spans(const void *first, const void *second)
{
    const Span *a = first;
    const Span *b = second;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    return a->member < b->member ? -1 : 1;
}

static Span vet_placement(Glsl *glsl, const Member *member, uint32_t offset, Layout layout)
{
    Extent extent = layout_extent(member->type, layout_within(layout, &member->qualifiers));
    bool is_relaxed_vector = layout.packing >= PACKING_RELAXED_STD140 && member->type->kind == TYPE_VECTOR;
    uint32_t alignment = is_relaxed_vector ? extent.stride : extent.alignment;
    if (member->qualifiers.settings[SETTING_OFFSET] % alignment)
        GLSL_ERROR(glsl, member->position, "the offset of '%s' must be a multiple of %u", member->name->text,
                   alignment);
    if (member->type->sizing == ARRAY_UNSIZED)
        GLSL_ERROR(glsl, member->position, "in a block with offsets, '%s' needs a size", member->name->text);
    return (Span){ offset, member->type->sizing == ARRAY_RUNTIME ? UINT64_MAX : offset + extent.size,
                   member };
}

/* In Vulkan the offsets need not ascend, as long as no two members overlap. */
static void vet_spans(Glsl *glsl, Type *block)
{
    Layout layout = layout_within((Layout){ 0 }, block->block);
    const uint32_t *offsets = layout_offsets(block, layout);
    Span *spans = ARENA_ARRAY(glsl->checker.arena, Span, block->count);
    for (uint32_t i = 0; i < block->count; i++)
        spans[i] = vet_placement(glsl, &block->members[i], offsets[i], layout);
    qsort(spans, block->count, sizeof *spans, compare_spans);
    for (uint32_t i = 1; i < block->count; i++) {
        const Member *earlier = MIN(spans[i - 1].member, spans[i].member);
        const Member *later = MAX(spans[i - 1].member, spans[i].member);
        if (spans[i - 1].end > spans[i].start)
            GLSL_ERROR(glsl, later->position, "'%s' overlaps '%s'", later->name->text, earlier->name->text);
    }
}

static const Member *first_member_with(const Type *block, uint32_t settings)
{
    for (uint32_t i = 0; i < block->count; i++) {
        if (block->members[i].qualifiers.settings_given & settings)
            return &block->members[i];
    }
    return NULL;
}

void glsl_vet_offsets(Glsl *glsl, Type *block)
{
    const Member *placed = first_member_with(block, SETTING_BIT(SETTING_OFFSET) | SETTING_BIT(SETTING_ALIGN));
    if (placed && !block->block->packing)
        GLSL_ERROR(glsl, placed->position, "'offset' and 'align' need a uniform or buffer block");
    else if (first_member_with(block, SETTING_BIT(SETTING_OFFSET)))
        vet_spans(glsl, block);
}
