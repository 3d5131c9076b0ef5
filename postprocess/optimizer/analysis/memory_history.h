/* memory_history.h: which write a read may see, for one walk over a function's blocks in their order.
 *
 * Memory is divided into regions that cannot overlap. Each has a history: a list of its writes, newest first,
 * which ends where different histories have met or something has written that is not a plain store.
 */
#ifndef POSTPROCESS_OPTIMIZER_ANALYSIS_MEMORY_HISTORY_H
#define POSTPROCESS_OPTIMIZER_ANALYSIS_MEMORY_HISTORY_H

#include "postprocess/optimizer/analysis/pointers.h"
#include "postprocess/optimizer/pass.h"

typedef struct Write {
    IrInst *store; /* null at the end of a history: anything may have been written */
    const struct Write *earlier;
    uint32_t index; /* of the instruction or label at which it happens */
} Write;

typedef struct MemoryState {
    const Write *latest[REGION_COUNT];
} MemoryState;

typedef struct MemoryHistory {
    Arena *arena;
    MemoryState now;
    MemoryState *at_end;        /* by block index */
    uint32_t nest_end;          /* the index of the block after the latest nest of loops */
    uint32_t *next_local_write; /* by block index: the next block of its nest that writes a local */
    IrFunction *function;
} MemoryHistory;

void history_enter_block(MemoryHistory *history, const IrBlock *block);
/* Call it for each instruction in turn. */
void history_step(MemoryHistory *history, IrInst *inst, IrEffects effects);
void history_leave_block(MemoryHistory *history, const IrBlock *block);

/* The latest write that may have changed what an instruction reads; null if nothing ever can.
 * Two equal reads that get the same answer give the same value. */
const Write *history_last_write(const MemoryHistory *history, const IrInst *read);

#endif
