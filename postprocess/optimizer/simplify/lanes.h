/* lanes.h: following one component of a vector back through the instructions that only move components. */
#ifndef POSTPROCESS_OPTIMIZER_SIMPLIFY_LANES_H
#define POSTPROCESS_OPTIMIZER_SIMPLIFY_LANES_H

#include "spirv_builder/types.h"

enum { MOST_LANES = 4 };

/* Where one component comes from: a scalar, a place in a vector, or both where one was extracted. */
typedef struct Lane {
    IrInst *scalar;
    IrInst *vector;
    uint32_t index;
} Lane;

static inline bool is_vector(const IrInst *value)
{
    return value->type->op == SpvOpTypeVector;
}

/* A construct of a vector from one scalar. */
bool is_splat(const IrInst *value);

Lane lane_of_scalar(IrInst *scalar);
/* Through one construct, insert or shuffle. */
Lane lane_step_back(IrInst *vector, uint32_t index);
/* Through all of them. */
Lane lane_trace(IrModule *module, IrInst *vector, uint32_t index);

#endif
