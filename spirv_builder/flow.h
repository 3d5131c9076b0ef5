/* flow.h: changing control flow. These calls keep predecessors, phis and structure in step. */
#ifndef SPIRV_BUILDER_FLOW_H
#define SPIRV_BUILDER_FLOW_H

#include "spirv_builder/edit.h"

/* Makes `header` a selection header, with a continue target a loop header, and with two nulls neither. */
void ir_set_structure(IrBlock *header, IrBlock *merge, IrBlock *continue_target);

/* Which operand of each phi in `block` belongs to `predecessor`. */
uint32_t ir_predecessor_index(const IrBlock *block, const IrBlock *predecessor);

/* Removes the terminator and its edges. Returns a cursor for the new one, with the location of the old. */
IrBuilder ir_remove_terminator(IrBlock *block);
/* Replaces a conditional branch or switch by a branch to one of its targets, whose phis stay as they are.
 * The caller decides whether the block remains a header. */
void ir_keep_only_edge(IrBlock *block, IrBlock *target);
/* Makes a header that is not needed branch straight to its merge block, whose phis get undef for the edge
 * if it is new. The blocks between, which must be in pruning's order, are left for it to remove. */
void ir_bypass_construct(IrBlock *header);
/* Removes a block that holds only a branch. Its one predecessor, which has no edge to the target yet, goes
 * there instead, and the target's phis keep their operands. */
void ir_skip_block(IrBlock *block);
/* Sends every edge from `block` to `old` to `target`. If the edge is new there, its phi operands are undef.
 */
void ir_redirect_edge(IrBlock *block, IrBlock *old, IrBlock *target);
/* Puts a new block on the edges from `block` to `target`, and returns it. */
IrBlock *ir_split_edge(IrBlock *block, IrBlock *target);

/* Moves `inst` and all after it to a new block, which the old one branches to. The role of selection
 * header goes with the terminator; the other roles stay. An OpSampledImage is copied to its uses.
 * A loop of one block gets the new block as its continue target. Takes time for each instruction moved. */
IrBlock *ir_split_block(IrInst *inst);
/* Moves all before `inst` to the end of its block's only predecessor, which has no other successor. The block
 * has no phis. Takes time for each instruction moved, so it serves to work through a long block from the top.
 */
void ir_pass_head_to_predecessor(IrInst *inst);
/* Appends the block's only successor, which has no other predecessor, and takes over its roles.
 * The caller has checked that one block may have them all. */
void ir_absorb_successor(IrBlock *block);
/* Removes the instructions, outgoing edges and role as a header of a block that never runs. */
void ir_empty_block(IrBlock *block);
/* Removes a block with its instructions and outgoing edges. Blocks that branch to it must go too. */
void ir_remove_block(IrBlock *block);
void ir_move_block_after(IrBlock *block, IrBlock *after);

#endif
