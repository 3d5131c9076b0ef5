/* pointers.h: where a pointer points. */
#ifndef POSTPROCESS_OPTIMIZER_POINTERS_H
#define POSTPROCESS_OPTIMIZER_POINTERS_H

#include "spirv_builder/types.h"

static inline bool is_pointer(const IrInst *value)
{
    return value->type && value->type->op == SpvOpTypePointer;
}

static inline bool is_access_chain(const IrInst *inst)
{
    return inst->op == SpvOpAccessChain || inst->op == SpvOpInBoundsAccessChain;
}

/* What is left without access chains and copies: a variable, a parameter, or a pointer that was computed. */
static inline IrInst *pointer_root(IrInst *pointer)
{
    while (is_access_chain(pointer) || pointer->op == SpvOpCopyObject)
        pointer = ir_operand(pointer, 0);
    return pointer;
}

static inline bool is_variable_in(const IrInst *inst, SpvStorageClass storage)
{
    return inst->op == SpvOpVariable && ir_storage_class(inst->type) == storage;
}

/* Whether the pointer is into memory that nothing changes while the shader runs. */
bool points_to_read_only(IrInst *pointer);

#endif
