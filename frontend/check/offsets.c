/* offsets.c: members of a block that the shader has placed itself. */
#include "frontend/check/checker.h"
#include "frontend/layout.h"

#include <stdlib.h>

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

/* A struct's base is a member without a name. */
static const char *member_name(const Member *member)
{
    return member->name ? member->name->text : type_name(member->type);
}

void report_overlaps(Checker *checker, Type *block)
{
    Layout layout = layout_within((Layout){ 0 }, block->block);
    const uint32_t *offsets = layout_offsets(block, layout);
    Span *spans = ARENA_ARRAY(checker->arena, Span, block->count);
    for (uint32_t i = 0; i < block->count; i++) {
        const Member *member = &block->members[i];
        uint64_t size = layout_extent(member->type, layout_within(layout, &member->qualifiers)).size;
        spans[i] = (Span){ offsets[i], member->type->sizing == ARRAY_RUNTIME ? UINT64_MAX : offsets[i] + size,
                           member };
    }
    qsort(spans, block->count, sizeof *spans, compare_spans);
    for (uint32_t i = 1; i < block->count; i++) {
        const Member *earlier = MIN(spans[i - 1].member, spans[i].member);
        const Member *later = MAX(spans[i - 1].member, spans[i].member);
        if (spans[i - 1].end > spans[i].start)
            diag_error(checker->diags, later->position, "'%s' overlaps '%s'", member_name(later),
                       member_name(earlier));
    }
}
