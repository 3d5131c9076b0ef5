/* interfaces.c: completes each entry point's list of variables with those that its call tree uses. */
#include "postprocess/features/needs.h"

typedef struct InterfaceFinder {
    IrModule *module;
    Arena *scratch;
    IrInstVec *references; /* by the index of a function: the functions and global variables that it names */
    const IrEntryPoint **seen_by; /* by global index */
} InterfaceFinder;

static void note_references_to(InterfaceFinder *finder, IrInst *global)
{
    IR_FOR_EACH_USE (use, global) {
        if (!use->user->block)
            continue;
        IrInstVec *references = &finder->references[use->user->block->function->inst.index];
        if (!references->count || VEC_LAST(*references) != global)
            VEC_PUSH(finder->scratch, *references, global);
    }
}

static bool is_first_sight(InterfaceFinder *finder, const IrEntryPoint *entry, const IrInst *global)
{
    bool is_first = finder->seen_by[global->index] != entry;
    finder->seen_by[global->index] = entry;
    return is_first;
}

static bool belongs_in_interface(const IrModule *module, const IrInst *variable)
{
    SpvStorageClass storage = ir_storage_class(variable->type);
    return module->target.spirv_version >= SPIRV_VERSION(1, 4) || storage == SpvStorageClassInput ||
           storage == SpvStorageClassOutput;
}

static void complete_interface(InterfaceFinder *finder, IrEntryPoint *entry)
{
    IrModule *module = finder->module;
    IrInstVec pending = { 0 };
    uint32_t kept = 0;

    VEC_FOR_EACH (IrInst *, listed, entry->interface) {
        if (!ir_is_removed(*listed) && is_first_sight(finder, entry, *listed) &&
            belongs_in_interface(module, *listed))
            entry->interface.items[kept++] = *listed;
    }
    entry->interface.count = kept;

    VEC_PUSH(finder->scratch, pending, &entry->function->inst);
    while (pending.count) {
        const IrInstVec *references = &finder->references[VEC_POP(pending)->index];
        VEC_FOR_EACH (IrInst *, global, *references) {
            if (!is_first_sight(finder, entry, *global))
                continue;
            if (!ir_is_variable(*global))
                VEC_PUSH(finder->scratch, pending, *global);
            else if (belongs_in_interface(module, *global))
                VEC_PUSH(module->arena, entry->interface, *global);
        }
    }
}

void complete_interfaces(IrModule *module, Arena *scratch)
{
    InterfaceFinder finder = { module, scratch, ARENA_ARRAY(scratch, IrInstVec, module->global_count),
                               ARENA_ARRAY(scratch, const IrEntryPoint *, module->global_count) };

    IR_FOR_EACH_GLOBAL (global, module) {
        if (ir_is_variable(global) && belongs_in_interface(module, global))
            note_references_to(&finder, global);
    }
    IR_FOR_EACH_FUNCTION (function, module)
        note_references_to(&finder, &function->inst);
    VEC_FOR_EACH (IrEntryPoint *, entry, module->entry_points)
        complete_interface(&finder, *entry);
}
