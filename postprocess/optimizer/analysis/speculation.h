/* speculation.h: which instructions may run where the source would not have run them. */
#ifndef POSTPROCESS_OPTIMIZER_ANALYSIS_SPECULATION_H
#define POSTPROCESS_OPTIMIZER_ANALYSIS_SPECULATION_H

#include "spirv_builder/types.h"

/* Whether the instruction has no effect, gives the same result anywhere, and is defined for all operands. */
bool is_safe_to_speculate(IrInst *inst);

/* Zero is undefined behaviour, and so is -1 under the least signed integer. */
static inline bool is_safe_divisor(const IrInst *divisor)
{
    return divisor->op == SpvOpConstant && ir_constant_signed(divisor) > 0;
}

#endif
