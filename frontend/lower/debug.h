/* debug.h: describing the source to a debugger. Each call does nothing if no such information is wanted. */
#ifndef FRONTEND_LOWER_DEBUG_H
#define FRONTEND_LOWER_DEBUG_H

#include "frontend/lower/lower.h"

/* Sets `lowering->debug` if locations are wanted. The others are called only if it did. */
void debug_begin_unit(Lowering *lowering);
void debug_end_unit(Lowering *lowering);

/* The location of code made for this position, in the current scope. */
IrLocation debug_location(Lowering *lowering, SourcePosition position);

/* Around the body of `lowering->instance`; the cursor is in its entry block. */
void debug_begin_function(Lowering *lowering);
void debug_end_function(Lowering *lowering);
void debug_enter_scope(Lowering *lowering, SourcePosition position);
void debug_leave_scope(Lowering *lowering);

/* Each is called once `variable->ir` is set, or for a constant once it is declared. A local is described at
 * the cursor; `argument_number` counts parameters from 1, and is 0 for other locals. */
void debug_describe_global(Lowering *lowering, const Variable *variable);
void debug_describe_local(Lowering *lowering, const Variable *variable, uint32_t argument_number);

#endif
