/* cfg.h: the dominators, constructs and loops of a pruned function. */
#ifndef POSTPROCESS_OPTIMIZER_ANALYSIS_CFG_H
#define POSTPROCESS_OPTIMIZER_ANALYSIS_CFG_H

#include "spirv_builder/ir.h"

typedef struct CfgNode {
    /* The immediate dominator. Null for the entry, and for a stub: a merge block or continue target that
     * no branch reaches. Stubs are not in the tree, and their edges do not count. */
    IrBlock *dominator;
    uint32_t enter, leave; /* what this block dominates has its `enter` in [enter, leave) */

    /* Headers of the innermost constructs around the block, or null. A header is outside its own. */
    IrBlock *header;    /* of any kind */
    IrBlock *loop;      /* a loop */
    IrBlock *breakable; /* a loop or a switch */
    uint32_t depth;     /* how many there are in all */
    bool is_reachable;
    bool is_continuing; /* in the continue construct of some loop around it */
} CfgNode;

typedef struct Cfg {
    CfgNode *nodes; /* by block index */
    IrBlock **tree; /* the reachable blocks in preorder of the dominator tree: a block is at its `enter` */
    uint32_t reachable_count, capacity;
} Cfg;

/* Analyzes the function. A zeroed Cfg gets its arrays from `arena`; a used one keeps them if they suffice. */
void cfg_renew(Cfg *cfg, IrFunction *function, Arena *arena, Arena *scratch);

static inline const CfgNode *cfg_node(const Cfg *cfg, const IrBlock *block)
{
    return &cfg->nodes[block->index];
}

/* A reachable block dominates itself. Constant time. */
static inline bool cfg_dominates(const Cfg *cfg, const IrBlock *above, const IrBlock *below)
{
    const CfgNode *node = cfg_node(cfg, above);
    return cfg_node(cfg, below)->enter - node->enter < node->leave - node->enter;
}

/* The innermost loop that repeats the block: for a loop header, its own. */
static inline IrBlock *cfg_repeating_loop(const Cfg *cfg, IrBlock *block)
{
    return block->continue_target ? block : cfg_node(cfg, block)->loop;
}

/* Whether the loop has no `continue` statement: only the end of its body leads to its continue target. */
bool cfg_body_falls_through(const Cfg *cfg, const IrBlock *loop);

#endif
