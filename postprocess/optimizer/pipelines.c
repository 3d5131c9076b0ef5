/* pipelines.c: the order in which -O and the other sequences run their passes. */
#include "postprocess/optimizer/analysis/call_graph.h"
#include "postprocess/optimizer/analysis/legality.h"
#include "postprocess/optimizer/driver.h"

/* Passes make work for each other, as when unrolling makes an index constant. This bounds the repeats. */
enum { MAX_ROUNDS = 8, MAX_LEGALIZING_ROUNDS = 64 };

static bool promote_variables(Pass *pass, IrFunction *function)
{
    bool changed = run_pass(pass, PASS_scalar_replacement, function);
    changed |= run_pass(pass, PASS_local_access_chains, function);
    return run_pass(pass, PASS_ssa_rewrite, function) || changed;
}

static bool tidy_flow(Pass *pass, IrFunction *function)
{
    bool changed = false;
    for (uint32_t round = 0; round < MAX_ROUNDS && run_pass(pass, PASS_dissolve_constructs, function);
         round++)
        changed = true;
    return run_pass(pass, PASS_merge_blocks, function) || changed;
}

/* Values decide branches and indexes, and those in turn make more values known. */
static bool simplify(Pass *pass, IrFunction *function)
{
    bool changed = promote_variables(pass, function), goes_on = true;
    for (uint32_t round = 0; goes_on && round < MAX_ROUNDS; round++) {
        changed |= run_pass(pass, PASS_simplify, function);
        goes_on = run_pass(pass, PASS_dead_branches, function);
        changed |= tidy_flow(pass, function);
        goes_on |= promote_variables(pass, function);
        changed |= goes_on;
    }
    return changed;
}

static void run_and_simplify(Pass *pass, PassId id, IrFunction *function)
{
    if (run_pass(pass, id, function))
        simplify(pass, function);
}

static void remove_dead_code(Pass *pass, IrFunction *function)
{
    run_pass(pass, PASS_dead_stores, function);
    if (run_pass(pass, PASS_dead_code, function))
        tidy_flow(pass, function);
}

/* Propagation finds more than simplification only where a constant that enters a loop may be what a choice
 * in the loop gives back. */
static bool may_carry_constant(const IrFunction *function)
{
    IR_FOR_EACH_BLOCK (block, function) {
        for (const IrInst *phi = block->first; block->continue_target && phi->op == SpvOpPhi;
             phi = phi->next) {
            bool has_constant = false, has_choice = false;
            IR_FOR_EACH_OPERAND (operand, phi) {
                has_constant |= ir_is_constant(operand);
                has_choice |= operand->op == SpvOpPhi || operand->op == SpvOpSelect;
            }
            if (has_constant && has_choice)
                return true;
        }
    }
    return false;
}

/* Most passes run once. They run again only after one that is known to make work for them. */
static void optimize_function(Pass *pass, IrFunction *function)
{
    run_pass(pass, PASS_output_to_local, function);
    simplify(pass, function);
    run_pass(pass, PASS_coalesce_variables, function);
    if (may_carry_constant(function))
        run_and_simplify(pass, PASS_ccp, function);
    for (uint32_t round = 0; round < MAX_ROUNDS && run_pass(pass, PASS_loop_unroll, function); round++)
        simplify(pass, function);
    run_and_simplify(pass, PASS_array_copies, function);
    run_pass(pass, PASS_loop_invariants, function);
    bool has_changed = run_pass(pass, PASS_value_numbering, function);
    has_changed |= run_pass(pass, PASS_dead_components, function);
    bool has_new_values = run_pass(pass, PASS_narrow_loads, function);
    remove_dead_code(pass, function);
    has_new_values |= run_pass(pass, PASS_if_conversion, function);
    if (has_changed || has_new_values)
        simplify(pass, function);
    if (has_new_values) {
        run_pass(pass, PASS_loop_invariants, function);
        run_pass(pass, PASS_value_numbering, function);
    }
}

/* A function with several calls is simplified once, before it is copied. One with a single call is not:
 * it moves to its caller as it is. */
PassResult inline_all_run(Pass *pass)
{
    IrModule *module = pass->module;
    bool changed = run_pass(pass, PASS_dead_functions, NULL);
    if (module->first_function == module->last_function)
        return changed;

    IrFunctionVec order = callers_first(module, pass->scratch);
    for (uint32_t i = order.count; i--;) {
        IrFunction *function = order.items[i];
        bool is_called = function->inst.uses;
        if (is_called && run_pass(pass, PASS_merge_return, function)) {
            run_pass(pass, PASS_dissolve_constructs, function);
            changed = true;
        }
        if (is_called_once(function))
            continue;
        changed |= run_pass(pass, PASS_inline_calls, function);
        if (is_called)
            changed |= simplify(pass, function);
    }
    changed |= run_pass(pass, PASS_dead_functions, NULL);
    VEC_FOR_EACH (IrFunction *, function, order) {
        if (!ir_is_removed(&(*function)->inst) && is_called_once(*function))
            changed |= run_pass(pass, PASS_inline_calls, *function);
    }
    return run_pass(pass, PASS_dead_functions, NULL) || changed;
}

PassResult aggressive_dce_run(Pass *pass)
{
    bool changed = run_pass(pass, PASS_dead_functions, NULL);
    changed |= run_pass(pass, PASS_dead_code, NULL);
    for (uint32_t round = 0; round < MAX_ROUNDS && run_pass(pass, PASS_unread_globals, NULL); round++) {
        run_pass(pass, PASS_dead_code, NULL);
        changed = true;
    }
    return run_pass(pass, PASS_dead_globals, NULL) || changed;
}

PassResult optimize_speed_run(Pass *pass)
{
    inline_all_run(pass);
    run_pass(pass, PASS_private_to_local, NULL);
    IR_FOR_EACH_FUNCTION (function, pass->module)
        optimize_function(pass, function);
    if (run_pass(pass, PASS_unread_globals, NULL))
        aggressive_dce_run(pass);
    run_pass(pass, PASS_dead_functions, NULL);
    run_pass(pass, PASS_dead_globals, NULL);
    return PASS_CHANGED;
}

PassResult optimize_size_run(Pass *pass)
{
    pass->policy->favors_size = true;
    PassResult result = optimize_speed_run(pass);
    pass->policy->favors_size = false;
    return result;
}

static bool legalize_once(Pass *pass)
{
    bool changed = inline_all_run(pass);
    changed |= run_pass(pass, PASS_private_to_local, NULL);
    IR_FOR_EACH_FUNCTION (function, pass->module) {
        changed |= simplify(pass, function);
        changed |= run_pass(pass, PASS_array_copies, function);
        changed |= run_pass(pass, PASS_resolve_resources, function);
        changed |= run_pass(pass, PASS_interpolants, function);
    }
    changed |= aggressive_dce_run(pass);
    return changed || run_pass(pass, PASS_loop_unroll, NULL);
}

/* A module that is legal stays as it is, and so remains easy to debug. */
PassResult legalize_hlsl_run(Pass *pass)
{
    Illegality left = find_illegality(pass->module);
    bool changed = false;
    pass->policy->is_legalizing = true;
    for (uint32_t round = 0; left.message && round < MAX_LEGALIZING_ROUNDS && legalize_once(pass); round++) {
        left = find_illegality(pass->module);
        changed = true;
    }
    pass->policy->is_legalizing = false;
    if (left.message)
        diag_error(pass->diags, left.position, "%s", left.message);
    return changed;
}
