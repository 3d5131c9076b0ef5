/* combine_samplers.h: -fauto-combined-image-sampler. */
#ifndef POSTPROCESS_COMBINE_SAMPLERS_H
#define POSTPROCESS_COMBINE_SAMPLERS_H

#include "spirv_builder/ir.h"

/* Calls must have been inlined. False, with the module unfit for use, if a texture or a sampler is used in
 * another way than being indexed and loaded. Derive the features again afterwards. */
bool combine_samplers(IrModule *module, Arena *scratch);

#endif
