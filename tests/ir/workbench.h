/* workbench.h: going between the harness's modules and the IR. A fatal error fails the test. */
#ifndef TESTS_IR_WORKBENCH_H
#define TESTS_IR_WORKBENCH_H

#include "spirv_builder/binary.h"
#include "spirv_builder/flow.h"
#include "spirv_builder/listing.h"
#include "tests/harness/harness.h"

const SpirvListing *list_module(Module module);
IrModule *read_ir(Module module);
/* Checks the IR and derives its features first. */
Module write_ir(IrModule *module);
/* What the writer says when it gives up; null if it does not. */
const char *writing_error(IrModule *module);

/* A compute shader for Vulkan 1.2, with the cursor in its empty entry block. */
IrBuilder new_compute_shader(void);
void emit_return(IrBuilder *builder);
/* Runs `sprig opt` with these flags. */
Module optimize(Module module, const char *flags);

#endif
