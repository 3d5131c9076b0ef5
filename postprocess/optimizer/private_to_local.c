/* private_to_local.c: make a Private variable local, so that the passes for locals apply to it.
 *
 * Does:    Gives each entry point that uses the variable a Function variable of its own. Any other
 *          function might be called twice and expect to find the value again, so it keeps the global.
 * Keeps:   Blocks and edges.
 */
#include "postprocess/optimizer/analysis/pointers.h"
#include "postprocess/optimizer/pass.h"

static bool runs_once(const IrFunction *function)
{
    return !function->inst.uses && function->is_entry_point;
}

/* Any other use would see the type of the pointer change. */
static bool takes_any_storage_class(const IrOperand *use)
{
    const IrInst *user = use->user;
    return ir_derives_pointer(use->user) || user->op == SpvOpLoad || user->op == SpvOpCopyMemory ||
           (user->op == SpvOpStore && ir_use_index(use) == 0) || ir_glsl_instruction(user) != GLSLstd450Bad;
}

static bool can_localize(IrInst *global, IrInstVec *pointers, Arena *scratch)
{
    if (!global->uses || !is_variable_in(global, SpvStorageClassPrivate))
        return false;
    find_derived_pointers(global, pointers, scratch);
    VEC_FOR_EACH (IrInst *, pointer, *pointers) {
        IR_FOR_EACH_USE (use, *pointer) {
            if (!use->user->block || !runs_once(use->user->block->function) || !takes_any_storage_class(use))
                return false;
        }
    }
    return true;
}

static void localize(Pass *pass, IrInst *global)
{
    pass_remark(pass, REMARK_CHANGED, "only-used-by-entry-point", global, NULL);
    while (global->uses) {
        IrFunction *function = global->uses->user->block->function;
        IrInst *local = ir_localize_variable(function, global);
        IR_FOR_EACH_USE (use, global) {
            if (use->user->block->function == function)
                ir_set_operand(use->user, ir_use_index(use), local);
        }
        retype_derived_pointers(pass->module, local, pass->scratch);
    }
    ir_remove_global(pass->module, global);
}

PassResult private_to_local_run(Pass *pass)
{
    IrInstVec pointers = { 0 };
    bool changed = false;
    IR_FOR_EACH_GLOBAL (global, pass->module) {
        if (can_localize(global, &pointers, pass->scratch)) {
            localize(pass, global);
            changed = true;
        }
    }
    return changed;
}
