/* call_graph.h: who calls whom. */
#ifndef POSTPROCESS_OPTIMIZER_ANALYSIS_CALL_GRAPH_H
#define POSTPROCESS_OPTIMIZER_ANALYSIS_CALL_GRAPH_H

#include "spirv_builder/ir.h"

typedef VEC(IrFunction *) IrFunctionVec;

/* Its body can move to its caller. */
bool is_called_once(const IrFunction *function);
/* Those functions that can run, each before all that it names. */
IrFunctionVec callers_first(IrModule *module, Arena *arena);

#endif
