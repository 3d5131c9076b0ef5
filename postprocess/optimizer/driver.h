/* driver.h: how a pipeline runs passes. */
#ifndef POSTPROCESS_OPTIMIZER_DRIVER_H
#define POSTPROCESS_OPTIMIZER_DRIVER_H

#include "postprocess/optimizer/pass.h"

typedef enum {
#define FUNCTION_PASS(name, flag, argument, summary) PASS_##name,
#define MODULE_PASS FUNCTION_PASS
#define PIPELINE FUNCTION_PASS
#include "postprocess/optimizer/pass_table.h"
    PASS_COUNT
} PassId;

/* Runs a function pass on `function`, or on each function if that is null. True if anything changed.
 * A pass that found nothing to do is not run again until something has changed. */
bool run_pass(Pass *pipeline, PassId id, IrFunction *function);

#endif
