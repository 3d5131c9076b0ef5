/* array_copies.c: read the original in place of a local copy that never changes.
 *
 * An array that is indexed with a variable stays in memory, and is often a copy made just for that.
 *
 * Does:    Turns the constants that are stored in a variable into its initializer, if no element ever
 *          gets two different ones; equal tables become one. Sends the reads of a variable that is
 *          stored to once, with a copy of read-only memory, to that memory.
 *              store %a, (load %uniform);  load (chain %a, %i)    becomes    load (chain %uniform, %i)
 * Keeps:   Blocks and edges.
 */
#include "postprocess/optimizer/analysis/pointers.h"
#include "postprocess/optimizer/pass.h"

enum { MAX_TABLE = 65000 }; /* what one OpConstantComposite can hold */

typedef struct Copy {
    Pass *pass;
    Map tables; /* from a constant to the variable that it initializes */

    IrInst *variable;
    IrInstVec pointers, loads, stores;
} Copy;

/* False if the variable is used in some other way. */
static bool gather_accesses(Copy *copy)
{
    Arena *scratch = copy->pass->scratch;
    copy->loads.count = copy->stores.count = 0;
    find_derived_pointers(copy->variable, &copy->pointers, scratch);
    VEC_FOR_EACH (IrInst *, pointer, copy->pointers) {
        IR_FOR_EACH_USE (use, *pointer) {
            if (is_loaded_from(use))
                VEC_PUSH(scratch, copy->loads, use->user);
            else if (is_stored_to(use))
                VEC_PUSH(scratch, copy->stores, use->user);
            else if (!ir_is_access_chain(use->user))
                return false;
        }
    }
    return true;
}

static IrInst *constant_of_whole_stores(const Copy *copy)
{
    IrInst *value = ir_operand(copy->stores.items[0], 1);
    VEC_FOR_EACH (IrInst *, store, copy->stores) {
        if (ir_operand(*store, 0) != copy->variable || ir_operand(*store, 1) != value)
            return NULL;
    }
    return ir_is_constant(value) ? value : NULL;
}

static IrInst *constant_of_element_stores(const Copy *copy)
{
    IrInst *type = ir_pointee(copy->variable->type);
    uint32_t count = ir_element_count(type);
    if (count > MIN(copy->stores.count, MAX_TABLE))
        return NULL;
    IrInst **elements = ARENA_ARRAY(copy->pass->scratch, IrInst *, count);
    uint32_t known = 0;
    VEC_FOR_EACH (IrInst *, store, copy->stores) {
        IrInst *chain = ir_operand(*store, 0), *value = ir_operand(*store, 1);
        if (!ir_is_constant(value) || chain == copy->variable || chain->operand_count != 2 ||
            ir_operand(chain, 0) != copy->variable || !is_constant_index(type, ir_operand(chain, 1)))
            return NULL;
        IrInst **element = &elements[ir_constant_bits(ir_operand(chain, 1))];
        if (*element && *element != value)
            return NULL;
        known += !*element;
        *element = value;
    }
    return known == count ? ir_constant_composite(copy->pass->module, type, count, elements) : NULL;
}

/* A load that no store reached was undefined, so it may as well find the constant. */
static bool make_table(Copy *copy)
{
    IrInst *variable = copy->variable, *constant = constant_of_whole_stores(copy);
    if (!constant && !(constant = constant_of_element_stores(copy)))
        return false;
    VEC_FOR_EACH (IrInst *, store, copy->stores) {
        pass_remark(copy->pass, REMARK_CHANGED, "initializer", *store, variable);
        ir_remove(*store);
    }
    IrInst *equal = map_get(&copy->tables, map_key(constant));
    if (equal && (equal->flags & IR_DECORATION_FLAGS) == (variable->flags & IR_DECORATION_FLAGS)) {
        ir_replace(variable, equal);
        return true;
    }
    ir_rewrite(variable, SpvOpVariable, IR_ARGUMENTS(IR_WORD(SpvStorageClassFunction), IR_ID(constant)));
    map_put(copy->pass->scratch, &copy->tables, map_key(constant), variable);
    return true;
}

static bool store_precedes_loads(const Copy *copy, const IrInst *store, const IrInst *source)
{
    const Cfg *cfg = pass_cfg(copy->pass);
    VEC_FOR_EACH (IrInst *, load, copy->loads) {
        const IrBlock *block = (*load)->block;
        if (block == store->block ? (*load)->index < store->index : !cfg_dominates(cfg, store->block, block))
            return false;
    }
    /* The chains will use the source, so it must come before them too. */
    IR_FOR_EACH_USE (use, copy->variable) {
        const IrInst *user = use->user;
        if (source->block && (user->block == source->block ? user->index < source->index
                                                           : !cfg_dominates(cfg, source->block, user->block)))
            return false;
    }
    return true;
}

/* Types with a memory layout and without differ only in their structs and arrays. */
static bool loads_only_numbers(const Copy *copy)
{
    VEC_FOR_EACH (IrInst *, load, copy->loads) {
        SpvOp op = (SpvOp)(*load)->type->op;
        if (op == SpvOpTypeStruct || op == SpvOpTypeArray)
            return false;
    }
    return true;
}

static bool read_from_source(Copy *copy)
{
    IrInst *store = copy->stores.items[0], *original = ir_operand(store, 1);
    if (original->op == SpvOpCopyLogical && loads_only_numbers(copy))
        original = ir_operand(original, 0);
    if (copy->stores.count > 1 || ir_operand(store, 0) != copy->variable || original->op != SpvOpLoad ||
        ir_effects(original) != IR_READS)
        return false;
    IrInst *source = ir_operand(original, 0);
    if (!points_to_read_only(source) || !store_precedes_loads(copy, store, source))
        return false;

    pass_remark(copy->pass, REMARK_CHANGED, "copy-of-read-only", copy->variable, source);
    ir_remove(store);
    IR_FOR_EACH_USE (use, copy->variable)
        ir_set_operand(use->user, 0, source);
    ir_remove(copy->variable);
    retype_derived_pointers(copy->pass->module, source, copy->pass->scratch);
    for (uint32_t i = 1; i < copy->pointers.count; i++)
        copy->pointers.items[i]->flags |= source->flags & IR_NON_UNIFORM;
    return true;
}

PassResult array_copies_run(Pass *pass)
{
    Copy copy = { pass };
    bool changed = false, is_numbered = false;
    FOR_EACH_LOCAL (variable, pass->function) {
        copy.variable = variable;
        if (variable->op != SpvOpVariable || variable->operand_count > 1 || !gather_accesses(&copy) ||
            !copy.stores.count || !copy.loads.count)
            continue;
        /* Indexes then tell the order within a block. */
        if (!is_numbered && copy.stores.count == 1) {
            ir_renumber_values(pass->function);
            is_numbered = true;
        }
        changed |= make_table(&copy) || read_from_source(&copy);
    }
    return changed;
}
