/* worklist.h: the instructions of one function that are still to be visited, last in, first out. */
#ifndef POSTPROCESS_OPTIMIZER_WORKLIST_H
#define POSTPROCESS_OPTIMIZER_WORKLIST_H

#include "spirv_builder/ir.h"

/* Start one as `Worklist list = { .arena = arena }`. It grows with the function. */
typedef struct Worklist {
    Arena *arena;
    IrInstVec pending;
    VEC(bool) is_pending; /* by value index */
} Worklist;

/* Does nothing for a global, or for an instruction that is already waiting. */
static inline void worklist_add(Worklist *list, IrInst *inst)
{
    if (!inst->block)
        return;
    if (inst->index >= list->is_pending.count) {
        uint32_t known = list->is_pending.count, count = inst->block->function->value_count;
        VEC_RESERVE(list->arena, list->is_pending, count);
        memset(list->is_pending.items + known, 0, count - known);
        list->is_pending.count = count;
    }
    inst->flags &= ~IR_SETTLED;
    if (!list->is_pending.items[inst->index]) {
        list->is_pending.items[inst->index] = true;
        VEC_PUSH(list->arena, list->pending, inst);
    }
}

/* Not for a global, whose users are in many functions. */
static inline void worklist_add_users(Worklist *list, IrInst *inst)
{
    IR_FOR_EACH_USE (use, inst)
        worklist_add(list, use->user);
}

/* Null when none is left. Skips instructions that were removed while they waited. */
static inline IrInst *worklist_take(Worklist *list)
{
    while (list->pending.count) {
        IrInst *inst = VEC_POP(list->pending);
        list->is_pending.items[inst->index] = false;
        if (!ir_is_removed(inst))
            return inst;
    }
    return NULL;
}

#endif
