/* legality.h: what HLSL allows and Vulkan does not, and legalization must therefore resolve. */
#ifndef POSTPROCESS_OPTIMIZER_ANALYSIS_LEGALITY_H
#define POSTPROCESS_OPTIMIZER_ANALYSIS_LEGALITY_H

#include "spirv_builder/ir.h"
#include "support/source.h"

typedef struct Illegality {
    const char *message; /* null if the module is legal */
    SourcePosition position;
} Illegality;

/* The first that there is. */
Illegality find_illegality(IrModule *module);

bool accesses_image(const IrInst *inst);
/* An InterpolateAt instruction that has a value in place of a pointer. */
bool interpolates_value(const IrInst *inst);

#endif
