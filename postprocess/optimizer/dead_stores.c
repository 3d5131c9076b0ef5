/* dead_stores.c: remove stores that make no difference.
 *
 * Does:    Within a block, removes a store when another through the same pointer follows before anything
 *          can read it. Also removes a store of an undefined value.
 *              store %p, %x;  store %p, %y    becomes    store %p, %y
 * Assumes: Equal pointers are one instruction, as after redundancy elimination.
 * Keeps:   Blocks and edges. Stores to variables that nothing loads are for dead_code.c.
 */
#include "postprocess/optimizer/analysis/pointers.h"
#include "postprocess/optimizer/pass.h"

typedef struct LastStore {
    IrInst *store;
    uint32_t time;
} LastStore;

typedef struct Sweep {
    Pass *pass;
    Map last_stores; /* by pointer */
    uint32_t now, last_read[REGION_COUNT];
} Sweep;

static void read_everything(Sweep *sweep)
{
    for (Region region = 0; region < REGION_COUNT; region++)
        sweep->last_read[region] = sweep->now;
}

static void remove_store(const Pass *pass, IrInst *store, const char *rule, IrInst *cause)
{
    pass_remark(pass, REMARK_CHANGED, rule, store, cause);
    ir_remove(store);
}

static bool visit_store(Sweep *sweep, IrInst *store)
{
    Arena *scratch = sweep->pass->scratch;
    IrInst *pointer = ir_operand(store, 0);
    if (ir_operand(store, 1)->op == SpvOpUndef) {
        remove_store(sweep->pass, store, "stores-undefined", NULL);
        return true;
    }
    if (!pointer->uses->next_use)
        return false;
    LastStore *last = map_get(&sweep->last_stores, map_key(pointer));
    if (!last)
        map_put(scratch, &sweep->last_stores, map_key(pointer), last = ARENA_NEW(scratch, LastStore));
    bool overwrites = last->time > sweep->last_read[region_of(pointer)] &&
                      last->store->operand_count == store->operand_count &&
                      ir_operand(last->store, 1)->type == ir_operand(store, 1)->type;
    if (overwrites)
        remove_store(sweep->pass, last->store, "overwritten", store);
    *last = (LastStore){ store, sweep->now };
    return overwrites;
}

PassResult dead_stores_run(Pass *pass)
{
    Sweep sweep = { pass };
    bool changed = false;
    IR_FOR_EACH_BLOCK (block, pass->function) {
        read_everything(&sweep);
        IR_FOR_EACH_INST (inst, block) {
            sweep.now++;
            IrEffects effects = ir_effects(inst);
            if (effects == IR_PURE)
                continue;
            if (inst->op == SpvOpStore && effects == IR_WRITES && is_plain_access(inst))
                changed |= visit_store(&sweep, inst);
            else if (inst->op != SpvOpLoad || effects != IR_READS)
                read_everything(&sweep);
            else if (!points_to_read_only(ir_operand(inst, 0)))
                sweep.last_read[region_of(ir_operand(inst, 0))] = sweep.now;
        }
    }
    return changed;
}
