/* evaluate.h: the one constant evaluator, for constant expressions, specialization and folding. */
#ifndef SPIRV_BUILDER_EVALUATE_H
#define SPIRV_BUILDER_EVALUATE_H

#include "spirv_builder/types.h"

typedef enum {
    IR_EVALUATE_IF_EXACT, /* an optimization: declines undefined results and 64-bit transcendentals */
    IR_EVALUATE_ALWAYS,   /* the language needs a value */
} IrEvaluation;

/* The constant that the instruction would give, or null. Takes any instruction, OpExtInst too, with any
 * operands, and is quick to decline. */
IrInst *ir_evaluate(IrModule *module, IrEvaluation mode, SpvOp op, IrInst *type, uint32_t count,
                    const IrArgument *arguments);

#endif
