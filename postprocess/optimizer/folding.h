/* folding.h: what the passes on values may assume and make. */
#ifndef POSTPROCESS_OPTIMIZER_FOLDING_H
#define POSTPROCESS_OPTIMIZER_FOLDING_H

#include "spirv_builder/types.h"

/* The liberties that may be taken with floats. */
typedef enum {
    FP_FOLD = 1 << 0,        /* rounding is to nearest, and denormals may be kept or flushed */
    FP_NO_SPECIALS = 1 << 1, /* NaNs, infinities and the sign of zero need not be preserved */
    FP_REARRANGE = 1 << 2,   /* products may be regrouped */
    FP_ANYTHING = FP_FOLD | FP_NO_SPECIALS | FP_REARRANGE,
} FloatLicence;

/* What the execution modes of all entry points allow. */
FloatLicence module_float_licence(const IrModule *module);

/* False for a narrow type that the module may only load, store and convert. */
bool can_compute_in(const IrModule *module, IrInst *type);

/* The constant that `inst` gives for these arguments, or null where that may not stand in for it. */
IrInst *fold_constants(IrModule *module, FloatLicence licence, const IrInst *inst,
                       const IrArgument *arguments);

/* A constant scalar itself, or the one that fills a constant vector; null for anything else. */
IrInst *uniform_constant(IrInst *value);

bool is_commutative(SpvOp op);
/* Each component of the result comes from the same component of each operand that is a vector. */
bool is_componentwise(const IrInst *inst);

/* Beyond the flags. Such decorations as FPRoundingMode change what an instruction means. */
static inline bool is_decorated(const IrInst *inst)
{
    return inst->extras && inst->extras->decorations;
}

static inline bool has_one_use(const IrInst *inst)
{
    return inst->uses && !inst->uses->next_use;
}

/* Known by the time that the pipeline is made. */
static inline bool is_any_constant(const IrInst *value)
{
    return !value->block && (ir_is_constant(value) || ir_is_spec_constant(value));
}

/* Where the values start: an extended instruction first names its set and its number. */
static inline uint32_t first_argument(const IrInst *inst)
{
    return inst->op == SpvOpExtInst ? 2 : 0;
}

#endif
