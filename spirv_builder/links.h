/* links.h: the linked lists under the IR. Only the builder and the editing calls use these. */
#ifndef SPIRV_BUILDER_LINKS_H
#define SPIRV_BUILDER_LINKS_H

#include "spirv_builder/ir.h"

static inline IrModule *ir_module_of(const IrInst *inst)
{
    return inst->block->function->module;
}

/* Whether the operand is the pointer of a load or store that has no memory operands. */
static inline bool is_bare_access(const IrInst *user, const IrOperand *operand)
{
    return operand == user->operands && ((user->op == SpvOpLoad && user->operand_count == 1) ||
                                         (user->op == SpvOpStore && user->operand_count == 2));
}

static inline void link_operand(IrInst *user, IrOperand *operand, IrArgument argument)
{
    IrInst *value = argument.value;
    if (!value) {
        *operand = (IrOperand){ .word = argument.word };
        return;
    }
    *operand =
        (IrOperand){ .value = value, .user = user, .next_use = value->uses, .link_to_this = &value->uses };
    user->flags &= ~IR_SETTLED;
    if (value->op == SpvOpVariable && !is_bare_access(user, operand))
        value->flags |= IR_HAS_OTHER_USES;
    if (value->uses)
        value->uses->link_to_this = &operand->next_use;
    value->uses = operand;
}

/* The operand stops being a use, but can still be read. */
static inline void unlink_operand(IrOperand *operand)
{
    if (!operand->link_to_this)
        return;
    *operand->link_to_this = operand->next_use;
    if (operand->next_use)
        operand->next_use->link_to_this = operand->link_to_this;
    operand->link_to_this = NULL;
}

/* The function's next free index. */
static inline void give_index(IrFunction *function, IrInst *inst)
{
    inst->index = function->value_count++;
}

static inline void give_block_index(IrBlock *block)
{
    block->index = block->function->block_count++;
}

void link_operands(IrInst *inst, uint32_t count, const IrArgument *arguments);
void unlink_operands(IrInst *inst);

/* Which of the module's arenas an instruction of a function belongs in. The operand may be null. */
Arena *arena_for(IrModule *module, SpvOp op, const IrInst *first_operand);
/* An instruction in no block and without operands, with room for `capacity` of them. */
IrInst *allocate_inst(Arena *arena, SpvOp op, IrInst *type, uint32_t capacity);
/* Before `before`, or last if that is null. */
void link_inst(IrInst *inst, IrBlock *block, IrInst *before);
void unlink_inst(IrInst *inst);
/* Takes it out of its block and its operands' use lists, for good. */
void discard_inst(IrInst *inst);

/* After `after`, or last if that is null. */
void link_block(IrBlock *block, IrBlock *after);
void unlink_block(IrBlock *block);

/* The edges of the block's terminator. A new edge gives each phi of its target an undef operand. */
void link_edges(IrBlock *block);
void unlink_edges(IrBlock *block);
void add_predecessor(IrBlock *block, IrBlock *predecessor);
/* Does nothing if there is no such edge. */
void remove_predecessor(IrBlock *block, const IrBlock *predecessor);
/* The edge keeps its phi operands. Does nothing if there is no such edge. */
void replace_predecessor(IrBlock *block, const IrBlock *old, IrBlock *predecessor);
/* The number of predecessors if this is not one of them. */
uint32_t find_predecessor(const IrBlock *block, const IrBlock *predecessor);

IrExtras *extras_of(IrModule *module, IrInst *inst);
/* The name, the decorations and the decoration flags. */
void copy_annotations(IrModule *module, IrInst *target, const IrInst *source);

#endif
