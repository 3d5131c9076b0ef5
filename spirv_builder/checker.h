/* checker.h: testing that a module keeps the rules of the IR. */
#ifndef SPIRV_BUILDER_CHECKER_H
#define SPIRV_BUILDER_CHECKER_H

#include "spirv_builder/ir.h"

typedef struct IrFault {
    const char *message; /* null if all is well */
    const IrInst *inst;  /* where; a label stands for its block */
} IrFault;

/* Uses and predecessors are right in whatever the builder has made, even from a malformed module. */
typedef enum { IR_CHECK_MEANING, IR_CHECK_LINKS_TOO } IrCheckDepth;

/* Checks the lists, indexes and uses, predecessors and phis, dominance, the nesting of constructs, and the
 * types that passes get wrong most easily: of phis, loads, stores, conditions, calls and returns.
 * Blocks that nothing reaches may be present. Linear, and safe on any types. */
IrFault ir_check_module(IrModule *module, IrCheckDepth depth, Arena *scratch);

/* The fault as a sentence that names the function and the opcode, or null if all is well. */
const char *ir_check(IrModule *module, Arena *scratch);

#endif
