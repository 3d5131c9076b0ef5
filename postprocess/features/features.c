/* features.c: declares the capabilities and extensions that a module needs.
 *
 * One walk gathers needs from every global and instruction. What the module declared before stays, except
 * the capabilities in DROPPABLE that nothing needs any more. A module that was read never gains a
 * capability: its author chose which devices it runs on.
 */
#include "postprocess/features/needs.h"

#include "postprocess/postprocess.h"
#include "spirv_builder/binary.h"

#include <stdlib.h>

/* The capabilities whose every use the walk finds. */
static const uint16_t DROPPABLE[] = {
    SpvCapabilityFloat16,
    SpvCapabilityFloat64,
    SpvCapabilityInt8,
    SpvCapabilityInt16,
    SpvCapabilityInt64,
    SpvCapabilityInt64Atomics,
    SpvCapabilityStorageBuffer16BitAccess,
    SpvCapabilityUniformAndStorageBuffer16BitAccess,
    SpvCapabilityStoragePushConstant16,
    SpvCapabilityStorageInputOutput16,
    SpvCapabilityStorageBuffer8BitAccess,
    SpvCapabilityUniformAndStorageBuffer8BitAccess,
    SpvCapabilityStoragePushConstant8,
    SpvCapabilityImageQuery,
    SpvCapabilityImageGatherExtended,
    SpvCapabilityMinLod,
    SpvCapabilitySparseResidency,
    SpvCapabilityDerivativeControl,
    SpvCapabilityInterpolationFunction,
    SpvCapabilityGroupNonUniform,
    SpvCapabilityGroupNonUniformVote,
    SpvCapabilityGroupNonUniformArithmetic,
    SpvCapabilityGroupNonUniformBallot,
    SpvCapabilityGroupNonUniformShuffle,
    SpvCapabilityGroupNonUniformShuffleRelative,
    SpvCapabilityGroupNonUniformClustered,
    SpvCapabilityGroupNonUniformQuad,
    SpvCapabilityDemoteToHelperInvocation,
    SpvCapabilityShaderClockKHR,
};

/* Among alternatives, these come last: they belong to another API, or have been superseded. */
static const uint16_t LAST_RESORTS[] = {
    SpvCapabilityKernel,
    SpvCapabilityAddresses,
    SpvCapabilityRayTracingNV,
    SpvCapabilityMeshShadingNV,
};

static bool table_has(const uint16_t *table, size_t count, SpvCapability capability)
{
    for (size_t i = 0; i < count; i++) {
        if (table[i] == capability)
            return true;
    }
    return false;
}

static bool names_have(const char *const *names, uint32_t count, const char *name)
{
    for (uint32_t i = 0; i < count; i++) {
        if (strcmp(names[i], name) == 0)
            return true;
    }
    return false;
}

/* Gathering. */

static void need_an_extension_of(Needs *needs, const GrammarEntry *entry)
{
    if (entry && entry->extension_count && !grammar_is_core(entry, needs->module->target.spirv_version))
        VEC_PUSH(needs->scratch, needs->extension_choices, entry);
}

static bool is_new_entry(Needs *needs, const GrammarEntry *entry)
{
    return entry && bitset_add(needs->seen_entries, (uint32_t)(entry - grammar_entries));
}

void need_capability(Needs *needs, SpvCapability capability)
{
    const GrammarEntry *entry = grammar_find(SpvKindCapability, capability);
    if (entry && !is_new_entry(needs, entry))
        return;
    VEC_PUSH(needs->scratch, needs->capabilities, capability);
    need_an_extension_of(needs, entry);
}

bool needs_capability(const Needs *needs, SpvCapability capability)
{
    VEC_FOR_EACH (SpvCapability, needed, needs->capabilities) {
        if (grammar_implies(*needed, capability))
            return true;
    }
    return false;
}

void need_extension(Needs *needs, const char *extension)
{
    if (!names_have(needs->extensions.items, needs->extensions.count, extension))
        VEC_PUSH(needs->scratch, needs->extensions, extension);
}

void need_entry(Needs *needs, const GrammarEntry *entry)
{
    if (!is_new_entry(needs, entry))
        return;
    if (entry->capability_count == 1)
        need_capability(needs, grammar_capability(entry, 0));
    else if (entry->capability_count > 1)
        VEC_PUSH(needs->scratch, needs->capability_choices, entry);
    need_an_extension_of(needs, entry);
}

void need_enumerant(Needs *needs, SpvKind kind, uint32_t value)
{
    if (grammar_category(kind) == GRAMMAR_VALUE_ENUM) {
        need_entry(needs, grammar_find(kind, value));
        return;
    }
    for (; value; value &= value - 1)
        need_entry(needs, grammar_find(kind, value & -value));
}

static void find_mode_needs(Needs *needs)
{
    IrModule *module = needs->module;

    need_capability(needs, SpvCapabilityShader);
    need_enumerant(needs, SpvKindMemoryModel, module->memory_model);
    VEC_FOR_EACH (IrEntryPoint *, entry, module->entry_points) {
        need_enumerant(needs, SpvKindExecutionModel, (*entry)->model);
        VEC_FOR_EACH (IrExecutionMode, mode, (*entry)->modes)
            need_enumerant(needs, SpvKindExecutionMode, mode->mode);
    }
}

static void find_stages(Needs *needs)
{
    needs->stages = ARENA_ARRAY(needs->scratch, uint8_t, needs->module->global_count);
    VEC_FOR_EACH (IrEntryPoint *, entry, needs->module->entry_points) {
        if ((*entry)->model > SpvExecutionModelGeometry)
            continue;
        VEC_FOR_EACH (IrInst *, variable, (*entry)->interface)
            needs->stages[(*variable)->index] |= 1U << (*entry)->model;
    }
}

static void visit_local(Needs *needs, IrInst *inst)
{
    complete_form(needs->module, inst);
    find_instruction_needs(needs, inst);
    if (inst->extras || (inst->flags & IR_NON_UNIFORM))
        find_decoration_needs(needs, inst);
    if (needs->narrow_contents)
        find_narrow_instruction_needs(needs, inst);
}

static void find_needs(Needs *needs)
{
    IrModule *module = needs->module;
    IrInstVec globals = ir_needed_globals(module, needs->scratch);

    find_mode_needs(needs);
    find_stages(needs);
    VEC_FOR_EACH (IrInst *, global, globals) {
        complete_form(module, *global);
        find_instruction_needs(needs, *global);
        find_declaration_needs(needs, *global);
        find_decoration_needs(needs, *global);
        find_narrow_global_needs(needs, *global);
    }
    IR_FOR_EACH_FUNCTION (function, module) {
        visit_local(needs, &function->inst);
        VEC_FOR_EACH (IrInst *, parameter, function->parameters)
            visit_local(needs, *parameter);
        IR_FOR_EACH_BLOCK (block, function) {
            IR_FOR_EACH_INST (inst, block)
                visit_local(needs, inst);
        }
    }
    finish_narrow_needs(needs, &globals);
    need_enumerant(needs, SpvKindAddressingModel, module->addressing_model);
}

/* Settling. Among alternatives, the lowest cost wins, and of equal ones the first. */

static int capability_cost(const Needs *needs, SpvCapability capability)
{
    if (needs_capability(needs, capability))
        return 0;
    if (ir_has_capability(needs->module, capability))
        return 1;
    if (table_has(LAST_RESORTS, COUNT_OF(LAST_RESORTS), capability))
        return 6;
    const GrammarEntry *entry = grammar_find(SpvKindCapability, capability);
    if (grammar_is_core(entry, needs->module->target.spirv_version))
        return 2;
    /* An acceleration structure outside the ray-tracing stages is for ray queries. */
    return !entry->extension_count ? 5 : capability == SpvCapabilityRayTracingKHR ? 4 : 3;
}

static void choose_capability(Needs *needs, const GrammarEntry *entry)
{
    SpvCapability best = grammar_capability(entry, 0);
    for (uint32_t i = 1; i < entry->capability_count; i++) {
        if (capability_cost(needs, grammar_capability(entry, i)) < capability_cost(needs, best))
            best = grammar_capability(entry, i);
    }
    need_capability(needs, best);
}

static int extension_cost(const Needs *needs, const char *extension)
{
    if (names_have(needs->extensions.items, needs->extensions.count, extension))
        return 0;
    if (names_have(needs->module->extensions.items, needs->module->extensions.count, extension))
        return 1;
    return strstr(extension, "_KHR_") ? 2 : strstr(extension, "_EXT_") ? 3 : 4;
}

static void choose_extension(Needs *needs, const GrammarEntry *entry)
{
    const char *best = grammar_extension(entry, 0);
    for (uint32_t i = 1; i < entry->extension_count; i++) {
        if (extension_cost(needs, grammar_extension(entry, i)) < extension_cost(needs, best))
            best = grammar_extension(entry, i);
    }
    need_extension(needs, best);
}

/* Those without alternatives come first, as they may settle the others. */
static void choose_extensions(Needs *needs)
{
    for (int has_alternatives = false; has_alternatives <= true; has_alternatives++) {
        VEC_FOR_EACH (const GrammarEntry *, entry, needs->extension_choices) {
            if (((*entry)->extension_count > 1) == has_alternatives)
                choose_extension(needs, *entry);
        }
    }
}

static bool declares_all_needs(const Needs *needs)
{
    VEC_FOR_EACH (SpvCapability, needed, needs->capabilities) {
        if (!ir_has_capability(needs->module, *needed))
            return false;
    }
    return true;
}

/* Declaring. */

static bool is_implied_by_another(const Needs *needs, SpvCapability capability)
{
    VEC_FOR_EACH (SpvCapability, other, needs->capabilities) {
        /* The grammar lists ray queries and ray tracing for primitive culling, but means either. */
        if (*other != capability && *other != SpvCapabilityRayTraversalPrimitiveCullingKHR &&
            grammar_implies(*other, capability))
            return true;
    }
    return false;
}

static bool served_a_dropped_capability(const Needs *needs, const char *extension)
{
    VEC_FOR_EACH (SpvCapability, declared, needs->module->capabilities) {
        const GrammarEntry *entry = grammar_find(SpvKindCapability, *declared);
        for (uint32_t i = 0; entry && i < entry->extension_count; i++) {
            if (strcmp(grammar_extension(entry, i), extension) == 0 && !needs_capability(needs, *declared))
                return true;
        }
    }
    return false;
}

static int compare_capabilities(const void *left, const void *right)
{
    return (int)*(const SpvCapability *)left - (int)*(const SpvCapability *)right;
}

/* Sorted, so that the order of the source does not show. */
static void declare_needs(Needs *needs)
{
    IrModule *module = needs->module;

    VEC_FOR_EACH (const char *, declared, module->extensions) {
        if (strcmp(*declared, NON_SEMANTIC_EXTENSION) != 0 && !served_a_dropped_capability(needs, *declared))
            need_extension(needs, *declared);
    }
    sort_strings(needs->extensions.items, needs->extensions.count);
    module->extensions.count = 0;
    VEC_FOR_EACH (const char *, extension, needs->extensions)
        VEC_PUSH(module->arena, module->extensions, *extension);

    qsort(needs->capabilities.items, needs->capabilities.count, sizeof(SpvCapability), compare_capabilities);
    module->capabilities.count = 0;
    VEC_FOR_EACH (SpvCapability, capability, needs->capabilities) {
        if (!is_implied_by_another(needs, *capability))
            VEC_PUSH(module->arena, module->capabilities, *capability);
    }
}

void derive_features(IrModule *module, Arena *scratch)
{
    ArenaMark mark = arena_mark(scratch);
    const GrammarKind *last_kind = &grammar_kinds[SpvKindCount - 1];
    Needs needs = { .module = module, .scratch = scratch };

    complete_interfaces(module, scratch);
    needs.seen_entries = bitset_new(scratch, last_kind->first_entry + last_kind->entry_count);
    find_needs(&needs);
    VEC_FOR_EACH (SpvCapability, declared, module->capabilities) {
        if (!table_has(DROPPABLE, COUNT_OF(DROPPABLE), *declared))
            need_capability(&needs, *declared);
    }
    VEC_FOR_EACH (const GrammarEntry *, entry, needs.capability_choices)
        choose_capability(&needs, *entry);

    /* Where a module that was read gets by with less than these rules ask, its own list is left alone. */
    if (!module->listing || declares_all_needs(&needs)) {
        choose_extensions(&needs);
        declare_needs(&needs);
    }
    arena_roll_back(scratch, mark);
}
