/* output_to_local.c: build an output's value in a local variable, and store it once.
 *
 * Does:    Where an entry point reads an output back, or writes it in parts or several times, gives it a
 *          local variable that is stored to the output on returning. The passes for locals do the rest.
 *              color.rgb = a;  color.a = 1;    becomes    t.rgb = a;  t.a = 1;  color = t;
 * Assumes: What a shader leaves unwritten in an output is undefined, so any value may be stored there.
 * Keeps:   Blocks and edges, and the outputs of stages that share them or emit them midway.
 */
#include "postprocess/optimizer/analysis/pointers.h"
#include "postprocess/optimizer/pass.h"

/* An output of scalar or vector type: a whole variable, or one member of a block. */
typedef struct Output {
    IrInst *variable;
    IrInst *member; /* a constant, or null */
    IrInst *type;
} Output;

static bool owns_its_outputs(const IrFunction *function)
{
    if (!function->is_entry_point || function->inst.uses)
        return false;
    VEC_FOR_EACH (IrEntryPoint *, entry, function->module->entry_points) {
        SpvExecutionModel model = (*entry)->model;
        if ((*entry)->function != function)
            continue;
        if (model != SpvExecutionModelVertex && model != SpvExecutionModelFragment &&
            model != SpvExecutionModelTessellationEvaluation)
            return false;
    }
    return true;
}

/* Null unless there is exactly one. */
static IrInst *only_return(const IrFunction *function)
{
    IrInst *found = NULL;
    IR_FOR_EACH_BLOCK (block, function) {
        if (found && block->last->op == SpvOpReturn)
            return NULL;
        if (block->last->op == SpvOpReturn)
            found = block->last;
    }
    return found;
}

static bool names_output(const IrOperand *use, const Output *output)
{
    return !output->member || ir_constant_bits(ir_operand(use->user, 1)) == ir_constant_bits(output->member);
}

static bool is_simply_accessed(const Pass *pass, const IrInst *variable, IrInstVec pointers)
{
    bool is_block = ir_pointee(variable->type)->op == SpvOpTypeStruct;
    VEC_FOR_EACH (IrInst *, pointer, pointers) {
        IR_FOR_EACH_USE (use, *pointer) {
            bool is_chain = ir_is_access_chain(use->user) && use->user->operand_count > 1;
            bool is_access =
                (is_loaded_from(use) || is_stored_to(use)) && !(is_block && *pointer == variable);
            if (!(is_chain || is_access) || !use->user->block || use->user->block->function != pass->function)
                return false;
        }
    }
    return true;
}

/* A single store is as good as it gets. */
static bool is_worth_it(const Output *output)
{
    uint32_t accesses = 0;
    IR_FOR_EACH_USE (use, output->variable) {
        if (!names_output(use, output))
            continue;
        if (!ir_is_access_chain(use->user))
            accesses++;
        IR_FOR_EACH_USE (access, use->user)
            accesses += ir_is_access_chain(use->user);
    }
    return accesses > 1;
}

static void localize(Pass *pass, const Output *output, IrInst *end)
{
    pass_remark(pass, REMARK_CHANGED, "stored-once", output->variable, NULL);
    IrInst *local =
        ir_stand_in_variable(pass->function, output->variable,
                             output->member ? (int32_t)ir_constant_bits(output->member) : IR_WHOLE);
    IR_FOR_EACH_USE (use, output->variable) {
        IrInst *user = use->user;
        if (!output->member)
            ir_set_operand(user, 0, local);
        else if (names_output(use, output) && user->operand_count == 2)
            ir_replace(user, local);
        else if (names_output(use, output))
            ir_rewrite(user, (SpvOp)user->op, IR_ARGUMENTS(IR_ID(local), ir_argument(user, 2)));
    }
    retype_derived_pointers(pass->module, local, pass->scratch);

    IrBuilder builder = ir_builder_before(end);
    IrInst *pointer = output->variable;
    if (output->member)
        pointer = ir_access_chain(&builder, pointer, IR_VALUES(output->member));
    ir_store(&builder, pointer, ir_load(&builder, local));
}

static bool try_output(Pass *pass, Output output, IrInst *end)
{
    /* Narrow types may be allowed in the interface alone. */
    bool is_simple = output.type->op != SpvOpTypeMatrix && ir_scalar_width(output.type) >= 32;
    if (!is_simple || !is_worth_it(&output))
        return false;
    localize(pass, &output, end);
    return true;
}

PassResult output_to_local_run(Pass *pass)
{
    IrInst *end = owns_its_outputs(pass->function) ? only_return(pass->function) : NULL;
    if (!end)
        return PASS_UNCHANGED;
    IrInstVec pointers = { 0 };
    bool changed = false;
    IR_FOR_EACH_GLOBAL (global, pass->module) {
        if (!is_variable_in(global, SpvStorageClassOutput) || global->operand_count > 1)
            continue;
        find_derived_pointers(global, &pointers, pass->scratch);
        if (!is_simply_accessed(pass, global, pointers))
            continue;
        IrInst *type = ir_pointee(global->type);
        if (type->op != SpvOpTypeStruct)
            changed |= try_output(pass, (Output){ global, NULL, type }, end);
        for (uint32_t i = 0; type->op == SpvOpTypeStruct && i < type->operand_count; i++) {
            IrInst *member = ir_constant_int(pass->module, (int32_t)i);
            changed |= try_output(pass, (Output){ global, member, ir_element_type(type, i) }, end);
        }
    }
    return changed;
}
