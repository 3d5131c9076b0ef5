/* dead_globals.c: remove the global variables and specialization constants that nothing needs.
 *
 * Does:    Marks what code, execution modes and the pipeline's interface need, through types, constants
 *          and decorations, and removes the rest. A buffer does not keep its counter alive, so an unused
 *          counter goes, with the decoration that names it. The writer leaves out unused types by itself.
 * Keeps:   Outputs, inputs that turn on sample shading, and what the options say to preserve.
 */
#include "postprocess/optimizer/pass.h"
#include "support/bitset.h"

typedef struct Marker {
    Arena *scratch;
    Bitset live;
    IrInstVec pending;
} Marker;

static void mark(Marker *marker, IrInst *inst)
{
    if (inst && !inst->block && bitset_add(marker->live, inst->index))
        VEC_PUSH(marker->scratch, marker->pending, inst);
}

static void mark_arguments(Marker *marker, uint32_t count, const IrArgument *arguments)
{
    for (uint32_t i = 0; i < count; i++)
        mark(marker, arguments[i].value);
}

static void mark_what_it_names(Marker *marker, const IrInst *inst)
{
    mark(marker, inst->type);
    for (uint32_t i = 0; i < inst->operand_count; i++)
        mark(marker, ir_operand(inst, i));
    IR_FOR_EACH_DECORATION (decoration, inst) {
        if (decoration->kind != SpvDecorationCounterBuffer)
            mark_arguments(marker, decoration->argument_count, decoration->arguments);
    }
}

static bool asks_for_sample_shading(const IrInst *target)
{
    IR_FOR_EACH_DECORATION (decoration, target) {
        uint32_t built_in = decoration->kind == SpvDecorationBuiltIn ? decoration->arguments[0].word : 0;
        if (decoration->kind == SpvDecorationSample || built_in == SpvBuiltInSampleId ||
            built_in == SpvBuiltInSamplePosition)
            return true;
    }
    return false;
}

static bool is_variable_kept(const OptimizerOptions *options, const IrInst *variable)
{
    switch (ir_storage_class(variable->type)) {
    case SpvStorageClassInput:
        return options->preserves_interface || asks_for_sample_shading(variable) ||
               (variable->op == SpvOpVariable && asks_for_sample_shading(ir_pointee(variable->type)));
    case SpvStorageClassUniformConstant:
    case SpvStorageClassUniform:
    case SpvStorageClassStorageBuffer:
    case SpvStorageClassAtomicCounter:
        return options->preserves_bindings;
    case SpvStorageClassPushConstant:
    case SpvStorageClassShaderRecordBufferKHR:
    case SpvStorageClassWorkgroup:
    case SpvStorageClassPrivate:
        return false;
    default:
        return true; /* outputs, and payloads, which another stage sees or a number names */
    }
}

static bool is_kept_unused(const OptimizerOptions *options, const IrInst *global)
{
    if (ir_is_variable(global))
        return is_variable_kept(options, global);
    if (ir_find_decoration(global, IR_WHOLE, SpvDecorationBuiltIn))
        return true;
    return ir_is_spec_constant(global) ? options->preserves_spec_constants : !ir_is_constant(global);
}

static bool is_used_by_code(const IrInst *global)
{
    IR_FOR_EACH_USE (use, global) {
        if (use->user->block)
            return true;
    }
    return false;
}

/* Types and decorations are not uses, so what code needs through them takes a walk to find. */
static void mark_all_that_code_names(Marker *marker, IrModule *module)
{
    IR_FOR_EACH_FUNCTION (function, module) {
        mark(marker, &function->inst);
        IR_FOR_EACH_BLOCK (block, function) {
            IR_FOR_EACH_INST (inst, block)
                mark_what_it_names(marker, inst);
        }
    }
}

static void mark_roots(Marker *marker, const Pass *pass)
{
    bool has_doubt = false;
    IR_FOR_EACH_GLOBAL (global, pass->module) {
        if (is_kept_unused(pass->options, global) || is_used_by_code(global))
            mark(marker, global);
        else
            has_doubt |= global->uses || !ir_is_variable(global);
    }
    VEC_FOR_EACH (IrEntryPoint *, entry, pass->module->entry_points) {
        VEC_FOR_EACH (IrExecutionMode, mode, (*entry)->modes)
            mark_arguments(marker, mode->argument_count, mode->arguments);
    }
    if (has_doubt)
        mark_all_that_code_names(marker, pass->module);
}

static void forget_dead_counter(const Marker *marker, IrInst *buffer)
{
    IrDecoration *counter = ir_find_decoration(buffer, IR_WHOLE, SpvDecorationCounterBuffer);
    if (counter && !bitset_has(marker->live, counter->arguments[0].value->index))
        ir_remove_decoration(buffer, counter);
}

PassResult dead_globals_run(Pass *pass)
{
    Marker marker = { pass->scratch, bitset_new(pass->scratch, pass->module->global_count) };
    mark_roots(&marker, pass);
    while (marker.pending.count)
        mark_what_it_names(&marker, VEC_POP(marker.pending));

    bool changed = false;
    IR_FOR_EACH_GLOBAL (global, pass->module) {
        forget_dead_counter(&marker, global);
        if (!bitset_has(marker.live, global->index)) {
            pass_remark(pass, REMARK_CHANGED, "unused", global, NULL);
            ir_remove_global(pass->module, global);
            changed = true;
        }
    }
    return changed;
}
