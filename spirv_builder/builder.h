/* builder.h: making functions, blocks and instructions at a cursor. */
#ifndef SPIRV_BUILDER_BUILDER_H
#define SPIRV_BUILDER_BUILDER_H

#include "spirv_builder/types.h"

typedef struct IrBuilder {
    IrModule *module;
    IrBlock *block;
    IrInst *before;      /* null: at the end of the block */
    IrLocation location; /* of each new instruction */
    uint16_t flags;      /* IR_DECORATION_FLAGS for each new instruction that can have them */
} IrBuilder;

/* A cursor for making what takes the place of `inst`: it inherits the location and the decoration flags.
 * For a phi or variable it stands after the last of those. */
IrBuilder ir_builder_replacing(IrInst *inst);
/* These two inherit only the location, of `inst` and of the block's last instruction. */
IrBuilder ir_builder_before(IrInst *inst);
IrBuilder ir_builder_at_end(IrBlock *block);

/* Comes with its parameters and an empty entry block. */
IrFunction *ir_function_new(IrModule *module, IrInst *function_type, SpvFunctionControlMask control);
/* Placed after `after`, or last if that is null. Pruning puts blocks in their final order. */
IrBlock *ir_block_new(IrFunction *function, IrBlock *after);

/* Makes exactly this instruction. A terminator also makes its edges; where a target has phis, each gets
 * an undef operand for the new edge, for the caller to set. */
IrInst *ir_emit(IrBuilder *builder, SpvOp op, IrInst *type, uint32_t count, const IrArgument *arguments);
IrInst *ir_emit_values(IrBuilder *builder, SpvOp op, IrInst *type, uint32_t count, IrInst *const *values);
/* A copy of one instruction at the cursor, with the same operands and decorations. */
IrInst *ir_clone(IrBuilder *builder, const IrInst *inst);

/* Expands to the count and the array that many calls take: ir_emit(..., IR_ARGUMENTS(IR_ID(v), IR_WORD(0))).
 */
#define IR_ARGUMENTS(...)                                                                                    \
    (uint32_t) COUNT_OF(((IrArgument[]){ __VA_ARGS__ })), (IrArgument[])                                     \
    {                                                                                                        \
        __VA_ARGS__                                                                                          \
    }
#define IR_VALUES(...)                                                                                       \
    (uint32_t) COUNT_OF(((IrInst *[]){ __VA_ARGS__ })), (IrInst *[])                                         \
    {                                                                                                        \
        __VA_ARGS__                                                                                          \
    }

IrInst *ir_unary(IrBuilder *builder, SpvOp op, IrInst *type, IrInst *operand);
IrInst *ir_binary(IrBuilder *builder, SpvOp op, IrInst *type, IrInst *left, IrInst *right);
IrInst *ir_extract(IrBuilder *builder, IrInst *composite, uint32_t index);
IrInst *ir_load(IrBuilder *builder, IrInst *pointer);
IrInst *ir_store(IrBuilder *builder, IrInst *pointer, IrInst *value);
/* Works out the result's type from the indexes. */
IrInst *ir_access_chain(IrBuilder *builder, IrInst *base, uint32_t count, IrInst *const *indexes);
/* A Function variable for values of `type`, among those at the top of the entry block. Constant time. */
IrInst *ir_local_variable(IrFunction *function, IrInst *type);
/* At the top of the block, with an undef for each predecessor. */
IrInst *ir_phi(IrBlock *block, IrInst *type);
IrInst *ir_branch(IrBuilder *builder, IrBlock *target);
IrInst *ir_branch_if(IrBuilder *builder, IrInst *condition, IrBlock *if_true, IrBlock *if_false);

bool ir_is_terminator(SpvOp op);

static inline bool ir_is_terminated(const IrBlock *block)
{
    return block->last && ir_is_terminator((SpvOp)block->last->op);
}

#endif
