/* effects.h: what an instruction does besides computing its result. */
#ifndef SPIRV_BUILDER_EFFECTS_H
#define SPIRV_BUILDER_EFFECTS_H

#include "spirv_builder/ir.h"

typedef enum {
    IR_PURE = 0,
    IR_READS = 1 << 0,       /* its result depends on memory or other state */
    IR_WRITES = 1 << 1,      /* it must run even if its result is unused; so must a volatile read */
    IR_CONVERGENT = 1 << 2,  /* its result depends on which invocations run it */
    IR_DERIVATIVES = 1 << 3, /* it needs the neighbouring invocations */
    IR_EVERY_EFFECT = IR_READS | IR_WRITES | IR_CONVERGENT | IR_DERIVATIVES,
} IrEffects;

/* An instruction that the table does not know has every effect. */
IrEffects ir_effects(const IrInst *inst);

#endif
