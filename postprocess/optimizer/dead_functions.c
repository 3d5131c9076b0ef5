/* dead_functions.c: remove the functions that no entry point reaches.
 *
 * Does:    Follows calls, and other instructions that name a function, from the entry points.
 * Keeps:   Each function that stays, as it is.
 */
#include "postprocess/optimizer/analysis/call_graph.h"
#include "postprocess/optimizer/pass.h"
#include "support/bitset.h"

PassResult dead_functions_run(Pass *pass)
{
    IrModule *module = pass->module;
    if (module->first_function == module->last_function)
        return PASS_UNCHANGED;

    Bitset live = bitset_new(pass->scratch, module->global_count);
    IrFunctionVec reached = callers_first(module, pass->scratch);
    VEC_FOR_EACH (IrFunction *, function, reached)
        bitset_add(live, (*function)->inst.index);

    bool changed = false;
    IR_FOR_EACH_FUNCTION (function, module) {
        if (!bitset_has(live, function->inst.index)) {
            pass_remark(pass, REMARK_CHANGED, "never-called", &function->inst, NULL);
            ir_remove_function(function);
            changed = true;
        }
    }
    return changed;
}
