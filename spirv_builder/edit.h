/* edit.h: changing instructions. These calls keep the use lists and the debug information right,
 * so a pass that edits only through them need not know that debug information exists. */
#ifndef SPIRV_BUILDER_EDIT_H
#define SPIRV_BUILDER_EDIT_H

#include "spirv_builder/builder.h"

/* Not for labels: see flow.h. */
void ir_set_operand(IrInst *inst, uint32_t index, IrInst *value);
/* Changes how an instruction computes its value; it keeps its uses, type, place and location.
 * Not for phis, nor for terminators with edges. */
void ir_rewrite(IrInst *inst, SpvOp op, uint32_t count, const IrArgument *arguments);
void ir_replace_uses(IrInst *old, IrInst *replacement);
/* Replaces the uses, then removes `old`. */
void ir_replace(IrInst *old, IrInst *replacement);
/* Any uses that remain must be removed before the pass ends. Not for terminators: see flow.h.
 * To a debugger, the variable of a removed store holds the stored value from there on. */
void ir_remove(IrInst *inst);
void ir_remove_global(IrModule *module, IrInst *global);
void ir_remove_function(IrFunction *function);
/* In another block it takes the location of `before`, since its own would no longer be true. */
void ir_move_before(IrInst *inst, IrInst *before);
/* An OpSampledImage must be in the block of its uses, so this copies it to any that are elsewhere.
 * It does nothing to another value. */
void ir_spread_sampled_image(IrInst *value);
/* Replacing or rewriting a value promises an equal one. A pass that will change components that nothing
 * reads says so first, for every vector whose value changes: `kept_mask` has a bit for each that stays. */
void ir_abandon_components(IrInst *vector, uint32_t kept_mask);
/* Numbers the blocks in their order, and the values too if most have gone. Side tables become
 * invalid. */
void ir_renumber(IrFunction *function);
/* For a pass that compares the indexes of values to tell which comes first. */
void ir_renumber_values(IrFunction *function);

/* Variables. Each call says what happens to the contents, which the debug information then follows. */

/* A new phi that holds the contents of `variable` from the top of `block` on. */
IrInst *ir_phi_for_variable(IrBlock *block, IrInst *variable);
/* A new Function variable that takes over one element of `variable`, with that part of its initializer
 * and the decorations that a part may have. */
IrInst *ir_split_off_variable(IrInst *variable, uint32_t element);
/* A new Function variable that takes over a Private one, with its name, decorations and initializer.
 * The caller moves the uses and removes the global. */
IrInst *ir_localize_variable(IrFunction *function, IrInst *global);

/* A new Function variable that stands in for an output, or for one member of it, until the caller stores
 * it there. `member` may be IR_WHOLE. */
IrInst *ir_stand_in_variable(IrFunction *function, IrInst *output, int32_t member);

/* Copying code, for inlining and unrolling. */
typedef struct IrCloner {
    IrFunction *into;
    IrInst *call;     /* the call that is being inlined; null for a copy within one function */
    IrInst **values;  /* by index in the source: what stands for each value; null means the value itself */
    IrBlock **blocks; /* likewise */
} IrCloner;

/* Copies the blocks to after `after` and enters them and their values in the cloner's tables, over any
 * earlier entries. Operands, edges, merge blocks and continue targets go through those tables, so enter
 * parameters first. Variables go to the entry block of `into`, and their initializers become stores.
 * A copied phi keeps the operands of its copied predecessors only; a phi outside gets, for each new edge,
 * the copy of what the old edge gave it. */
void ir_clone_blocks(IrCloner *cloner, IrBlock *const *blocks, uint32_t count, IrBlock *after);
/* Inlines the only call of a function by moving its blocks to after `after`, as they would be copied.
 * The callee is removed, and the call is left for the caller to remove. */
void ir_move_body_to_call(IrInst *call, IrBlock *after);

#endif
