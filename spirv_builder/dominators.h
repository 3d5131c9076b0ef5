/* dominators.h: the dominator tree of a function's branches. It holds until an edge or an index changes. */
#ifndef SPIRV_BUILDER_DOMINATORS_H
#define SPIRV_BUILDER_DOMINATORS_H

#include "spirv_builder/ir.h"

typedef struct IrDominators {
    /* The reachable blocks. Each is followed at once by all that it dominates; siblings keep the order
     * that they have in the function. */
    IrBlock **order;
    uint32_t count;

    /* By block index. */
    IrBlock **parent;   /* null for the entry and for an unreachable block */
    uint32_t *position; /* in `order` */
    uint32_t *size;     /* of the block's subtree; zero if it is unreachable */
} IrDominators;

IrDominators ir_dominators(const IrFunction *function, Arena *arena);

static inline bool ir_is_reachable(const IrDominators *tree, const IrBlock *block)
{
    return tree->size[block->index];
}

/* A reachable block dominates itself. False if either is unreachable. */
static inline bool ir_dominates(const IrDominators *tree, const IrBlock *above, const IrBlock *below)
{
    return ir_is_reachable(tree, below) &&
           tree->position[below->index] - tree->position[above->index] < tree->size[above->index];
}

#endif
