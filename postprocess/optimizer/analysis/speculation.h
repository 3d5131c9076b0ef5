/* speculation.h: which instructions may run where the source would not have run them. */
#ifndef POSTPROCESS_OPTIMIZER_SPECULATION_H
#define POSTPROCESS_OPTIMIZER_SPECULATION_H

#include "spirv_builder/ir.h"

/* Whether the instruction has no effect, gives the same result anywhere, and is defined for all operands. */
bool is_safe_to_speculate(IrInst *inst);

#endif
