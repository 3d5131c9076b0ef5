/* restructure.h: larger edits of control flow that several passes make. */
#ifndef POSTPROCESS_OPTIMIZER_RESTRUCTURE_H
#define POSTPROCESS_OPTIMIZER_RESTRUCTURE_H

#include "spirv_builder/flow.h"

/* Where a conditional branch or a switch goes if its first operand is this constant. */
IrBlock *target_for_constant(const IrInst *terminator, const IrInst *selector);

/* A switch with only a default: a construct that runs once and that a branch can leave from any depth. */
static inline bool is_trivial_switch(const IrInst *terminator)
{
    return terminator->op == SpvOpSwitch && terminator->operand_count == 2;
}

/* Makes such a switch of a block that ends in a plain branch. */
void make_trivial_switch(IrBlock *block, IrBlock *merge);

/* Leads the edges from `sources` to `target` through a new block, with phis of its own, and returns it. */
IrBlock *funnel_edges(IrBlockVec sources, IrBlock *target, Arena *scratch);

/* After new edges: carries each value in a variable to the uses that it no longer dominates.
 * What no variable can hold is computed again there. */
void repair_dominance(IrFunction *function, Arena *scratch);

#endif
