/* strip.c: removing what a driver does not need. */
#include "spirv_builder/binary.h"
#include "spirv_builder/debug.h"
#include "spirv_builder/edit.h"
#include "spirv_builder/listing.h"

/* True if it changed the instruction. */
typedef bool Stripper(IrModule *module, IrInst *inst);

static bool strip_everywhere(IrModule *module, Stripper *strip, Arena *scratch)
{
    bool changed = false;
    IrInstVec globals = ir_needed_globals(module, scratch);
    VEC_FOR_EACH (IrInst *, global, globals)
        changed |= strip(module, *global);
    IR_FOR_EACH_FUNCTION (function, module) {
        changed |= strip(module, &function->inst);
        VEC_FOR_EACH (IrInst *, parameter, function->parameters)
            changed |= strip(module, *parameter);
        IR_FOR_EACH_BLOCK (block, function) {
            changed |= strip(module, &block->label);
            IR_FOR_EACH_INST (inst, block)
                changed |= strip(module, inst);
        }
    }
    return changed;
}

/* The records stay where they are, and are never written. */
static bool forget_set(IrModule *module)
{
    IrDebug *debug = module->debug;
    if (!debug || !debug->set)
        return false;
    debug->set = DEBUG_SET_NONE;
    VEC_FOR_EACH (DebugLocation, location, debug->locations)
        location->source = NULL;
    return true;
}

static bool forget_lines(IrModule *module)
{
    bool changed = false;
    for (uint32_t i = 0; module->debug && i < module->debug->locations.count; i++) {
        DebugLocation *location = &module->debug->locations.items[i];
        changed |= location->path != NULL;
        location->path = NULL;
    }
    return changed;
}

static bool strip_names(IrModule *module, IrInst *inst)
{
    (void)module;
    IrExtras *extras = inst->extras;
    if (!extras || inst->op == SpvOpString || inst->op == SpvOpExtInstImport)
        return false;
    bool had_names = extras->name;
    extras->name = NULL;
    for (uint32_t i = 0; extras->members && i < inst->operand_count; i++) {
        had_names |= extras->members[i].name != NULL;
        extras->members[i].name = NULL;
    }
    return had_names;
}

bool debug_strip(IrModule *module, Arena *scratch)
{
    bool changed = module->sources.count || module->source_extensions.count || module->processes.count;
    module->sources.count = module->source_extensions.count = module->processes.count = 0;
    changed |= forget_set(module);
    changed |= forget_lines(module);
    return strip_everywhere(module, strip_names, scratch) || changed;
}

static bool strip_nonsemantic(IrModule *module, IrInst *inst)
{
    if (spirv_is_extended(inst->op) && spirv_is_nonsemantic_set(ir_name(ir_operand(inst, 0)))) {
        if (inst->block)
            ir_remove(inst);
        else
            ir_remove_global(module, inst);
        return true;
    }
    bool changed = false;
    IR_FOR_EACH_DECORATION (decoration, inst) {
        SpvDecoration kind = decoration->kind;
        if (kind == SpvDecorationUserSemantic || kind == SpvDecorationUserTypeGOOGLE ||
            kind == SpvDecorationCounterBuffer) {
            ir_remove_decoration(inst, decoration);
            changed = true;
        }
    }
    return changed;
}

static bool serves_only_nonsemantic(const char *extension)
{
    return strcmp(extension, NON_SEMANTIC_EXTENSION) == 0 ||
           strcmp(extension, "SPV_KHR_relaxed_extended_instruction") == 0 ||
           strcmp(extension, "SPV_GOOGLE_hlsl_functionality1") == 0 ||
           strcmp(extension, "SPV_GOOGLE_user_type") == 0;
}

bool debug_strip_nonsemantic(IrModule *module, Arena *scratch)
{
    uint32_t kept = 0;
    VEC_FOR_EACH (const char *, extension, module->extensions) {
        if (!serves_only_nonsemantic(*extension))
            module->extensions.items[kept++] = *extension;
    }
    bool changed = kept < module->extensions.count;
    module->extensions.count = kept;
    if (module->debug && module->debug->set == DEBUG_SET_SHADER)
        changed |= forget_set(module);
    return strip_everywhere(module, strip_nonsemantic, scratch) || changed;
}
