/* postprocess.h: the steps that make any module fit to be written. They always run. */
#ifndef POSTPROCESS_POSTPROCESS_H
#define POSTPROCESS_POSTPROCESS_H

#include "spirv_builder/ir.h"

/* Keeps the blocks that branches reach, in a readable order, and stubs for the unreachable merge blocks
 * and continue targets of those. True if any code went. */
bool prune_function(IrFunction *function, Arena *scratch);

/* Adds the capabilities and extensions that the module needs, and completes the entry points' interfaces.
 * Capabilities whose every use is known are dropped when the last use has gone. */
void derive_features(IrModule *module, Arena *scratch);

#endif
