/* unread_globals.c: remove the stores to Private and Workgroup variables that nothing reads.
 *
 * Keeps:   Blocks and edges. dead_code.c then removes what was stored, and dead_globals.c the variable.
 */
#include "postprocess/optimizer/analysis/pointers.h"
#include "postprocess/optimizer/pass.h"

/* Workgroup blocks all name the same memory. */
static bool is_only_reached_by_name(const IrInst *global)
{
    if (is_variable_in(global, SpvStorageClassWorkgroup))
        return !ir_find_decoration(ir_pointee(global->type), IR_WHOLE, SpvDecorationBlock);
    return is_variable_in(global, SpvStorageClassPrivate);
}

static bool is_only_stored_to(IrInstVec pointers)
{
    VEC_FOR_EACH (IrInst *, pointer, pointers) {
        IR_FOR_EACH_USE (use, *pointer) {
            if (!is_stored_to(use) && !ir_derives_pointer(use->user))
                return false;
        }
    }
    return true;
}

PassResult unread_globals_run(Pass *pass)
{
    IrInstVec pointers = { 0 };
    bool changed = false;
    IR_FOR_EACH_GLOBAL (global, pass->module) {
        if (!is_only_reached_by_name(global))
            continue;
        find_derived_pointers(global, &pointers, pass->scratch);
        if (!is_only_stored_to(pointers))
            continue;
        VEC_FOR_EACH (IrInst *, pointer, pointers) {
            IR_FOR_EACH_USE (use, *pointer) {
                if (!is_stored_to(use))
                    continue;
                pass_remark(pass, REMARK_CHANGED, "never-read", use->user, NULL);
                ir_remove(use->user);
                changed = true;
            }
        }
    }
    return changed;
}
