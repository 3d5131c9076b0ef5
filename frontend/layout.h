/* layout.h: where values lie in a buffer, and how many locations they take in an interface. */
#ifndef FRONTEND_LAYOUT_H
#define FRONTEND_LAYOUT_H

#include "frontend/type.h"

/* The rules in force for a value: those of its block, with the matrix order of the nearest member. */
typedef struct Layout {
    uint8_t packing;
    bool is_row_major;
} Layout;

typedef struct Extent {
    uint64_t size;
    uint32_t alignment;
    uint32_t stride; /* between an array's elements, or a matrix's vectors */
} Extent;

/* The layout inside a block or member that has these qualifiers. */
Layout layout_within(Layout outer, const Qualifiers *qualifiers);
Extent layout_extent(Type *type, Layout layout);
/* One for each member. */
const uint32_t *layout_offsets(Type *structure, Layout layout);

/* What is known of one struct or array under one layout. */
typedef struct LaidOut {
    struct LaidOut *next;
    Layout layout;
    Extent extent;
    uint32_t *offsets;
    IrInst *ir; /* the lowering's */
} LaidOut;

LaidOut *layout_of_aggregate(Type *type, Layout layout);

uint64_t layout_location_count(const Type *type);

#endif
