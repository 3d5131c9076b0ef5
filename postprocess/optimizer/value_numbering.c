/* value_numbering.c: compute each value once.
 *
 * Does:    Looks each instruction up in a hash table of those before it, and uses an equal one that
 *          dominates it instead. Two reads are equal if the same write came last before both, and a load
 *          from where that write stored is the stored value. An equal one inside an `if` is moved before
 *          it, where that adds no work. Sums and products of integers are regrouped to use those at hand.
 *              %2 = fmul %0, %1;  %3 = fmul %1, %0;  %4 = fadd %2, %3    becomes    ...  %4 = fadd %2, %2
 * Assumes: Operands come before their users, so equal operands are already one value.
 * Keeps:   Blocks and edges; whatever is convergent, volatile or coherent.
 */
#include "postprocess/optimizer/analysis/memory_history.h"
#include "postprocess/optimizer/analysis/pointers.h"
#include "postprocess/optimizer/analysis/speculation.h"

typedef struct Numbered {
    IrInst *inst;
    const Write *after; /* for a read */
} Numbered;

/* One table for a large function would outgrow the cache. So there is one for each run of this many values,
 * and an instruction goes by the latest of those that it depends on, which is seldom far back. */
enum { VALUES_PER_TABLE = 1024 };

static Map *table_for(Pass *pass, Map *tables, const Numbered *key)
{
    const IrInst *inst = key->inst;
    uint32_t latest = inst->op == SpvOpPhi ? inst->block->label.index : key->after ? key->after->index : 0;
    for (uint32_t i = 0; i < inst->operand_count && inst->op != SpvOpPhi; i++) {
        if (ir_operand(inst, i) && ir_operand(inst, i)->block)
            latest = MAX(latest, ir_operand(inst, i)->index);
    }
    Map *table = &tables[latest / VALUES_PER_TABLE];
    if (!table->capacity)
        map_reserve(pass->scratch, table, MIN(pass->function->value_count, VALUES_PER_TABLE) / 2);
    return table;
}

static uint64_t hash_of_operand(const IrInst *inst, uint32_t index)
{
    return ir_operand(inst, index) ? map_key(ir_operand(inst, index)) : ir_word(inst, index);
}

static uint64_t hash_of(const Numbered *key)
{
    const IrInst *inst = key->inst;
    uint64_t hash = hash_mix(inst->op + map_key(inst->op == SpvOpPhi ? (void *)inst->block : key->after),
                             map_key(inst->type));
    if (inst->operand_count == 2) /* the same in either order */
        return hash + hash_mix(0, hash_of_operand(inst, 0)) + hash_mix(0, hash_of_operand(inst, 1));
    for (uint32_t i = 0; i < inst->operand_count; i++)
        hash = hash_mix(hash, hash_of_operand(inst, i));
    return hash;
}

static bool have_equal_operands(const IrInst *one, const IrInst *other)
{
    for (uint32_t i = 0; i < one->operand_count; i++) {
        if (ir_operand(one, i) != ir_operand(other, i) ||
            (!ir_operand(one, i) && ir_word(one, i) != ir_word(other, i)))
            return false;
    }
    return true;
}

static bool are_equal(const void *entered, const void *wanted)
{
    const IrInst *one = ((const Numbered *)entered)->inst;
    const IrInst *other = ((const Numbered *)wanted)->inst;
    if (ir_is_removed(one) || one->op != other->op || one->type != other->type ||
        one->operand_count != other->operand_count || ((one->flags ^ other->flags) & IR_DECORATION_FLAGS) ||
        (one->op == SpvOpPhi && one->block != other->block) ||
        ((const Numbered *)entered)->after != ((const Numbered *)wanted)->after)
        return false;
    return have_equal_operands(one, other) ||
           (is_commutative((SpvOp)one->op) && ir_operand(one, 0) == ir_operand(other, 1) &&
            ir_operand(one, 1) == ir_operand(other, 0));
}

static bool is_available(Pass *pass, const IrInst *earlier, const IrInst *inst, IrEffects effects)
{
    if (earlier->block == inst->block)
        return true;
    if (inst->op == SpvOpSampledImage)
        return false;
    /* Neighbours that leave a loop at different times have not taken its last derivative together. */
    const Cfg *cfg = pass_cfg(pass);
    return cfg_dominates(cfg, earlier->block, inst->block) &&
           !((effects & IR_DERIVATIVES) && cfg_repeating_loop(cfg, earlier->block));
}

/* The innermost selection around `earlier` that also dominates `later`, if no loop lies between. */
static IrBlock *header_above(const Cfg *cfg, const IrBlock *earlier, const IrBlock *later)
{
    IrBlock *header = cfg_node(cfg, earlier)->header;
    while (header && !header->continue_target && !cfg_dominates(cfg, header, later))
        header = cfg_node(cfg, header)->header;
    bool is_fit =
        header && !header->continue_target && cfg_node(cfg, header)->loop == cfg_node(cfg, later)->loop;
    return is_fit ? header : NULL;
}

/* Whether every way on from the header, bar early exits, runs one of the two blocks. */
static bool always_leads_to(const Cfg *cfg, const IrBlock *header, const IrBlock *earlier,
                            const IrBlock *later)
{
    if (cfg_node(cfg, later)->header == cfg_node(cfg, header)->header)
        return true;
    return header->last->op == SpvOpBranchConditional && cfg_node(cfg, earlier)->header == header &&
           cfg_node(cfg, later)->header == header;
}

/* Moves `earlier` to where it serves for `inst` too. */
static bool hoist(Pass *pass, IrInst *earlier, const IrInst *inst)
{
    const Cfg *cfg = pass_cfg(pass);
    IrBlock *header = header_above(cfg, earlier->block, inst->block);
    /* An input or a push constant is at hand anyway. */
    bool is_free = inst->op == SpvOpLoad || ir_is_access_chain(inst);
    if (!header || !(is_free || always_leads_to(cfg, header, earlier->block, inst->block)) ||
        !is_safe_to_speculate(earlier))
        return false;
    IR_FOR_EACH_OPERAND (operand, earlier) {
        if (operand->block && !cfg_dominates(cfg, operand->block, header))
            return false;
    }
    pass_remark(pass, REMARK_CHANGED, "hoist", earlier, NULL);
    ir_move_before(earlier, header->last);
    return true;
}

/* An operation like `inst`, on these operands, that can be used in its place. */
static IrInst *find_operation(Pass *pass, Map *tables, const IrInst *inst, IrInst *left, IrInst *right)
{
    IrInst wanted = *inst;
    wanted.operands = (IrOperand[]){ { left }, { right } };
    Numbered key = { &wanted };
    const Numbered *entry = map_find(table_for(pass, tables, &key), hash_of(&key), are_equal, &key);
    return entry && is_available(pass, entry->inst, inst, IR_PURE) ? entry->inst : NULL;
}

/* (a * b) * c becomes a * (b * c) if there is a b * c already. */
static bool regroup(Pass *pass, Map *tables, IrInst *inst)
{
    if (inst->op != SpvOpIAdd && inst->op != SpvOpIMul)
        return false;
    for (uint32_t choice = 0; choice < 4; choice++) {
        IrInst *inner = ir_operand(inst, choice / 2);
        if (inner->op != inst->op || !has_one_use(inner) || (inner->flags & IR_DECORATION_FLAGS))
            continue;
        IrInst *kept = ir_operand(inner, choice % 2);
        IrInst *found = find_operation(pass, tables, inst, ir_operand(inner, 1 - choice % 2),
                                       ir_operand(inst, 1 - choice / 2));
        if (found && found != inner) {
            pass_remark(pass, REMARK_CHANGED, "regroup", inst, found);
            ir_rewrite(inst, (SpvOp)inst->op, IR_ARGUMENTS(IR_ID(kept), IR_ID(found)));
            ir_remove(inner);
            return true;
        }
    }
    return false;
}

static IrInst *stored_value(const Numbered *key)
{
    IrInst *store = key->after ? key->after->store : NULL;
    if (!store || key->inst->op != SpvOpLoad || ir_operand(store, 0) != ir_operand(key->inst, 0) ||
        (key->inst->flags & IR_NON_UNIFORM))
        return NULL;
    /* What is stored to a Function variable may be a sampled image, which must stay in its block. */
    return ir_is_opaque(key->inst->type) ? NULL : ir_operand(store, 1);
}

static bool number(Pass *pass, Map *tables, Numbered key, IrEffects effects)
{
    IrInst *equal = stored_value(&key);
    const char *rule = "load-after-store";
    if (!equal) {
        uint64_t hash = hash_of(&key);
        Map *table = table_for(pass, tables, &key);
        Numbered *entry = map_find(table, hash, are_equal, &key);
        if (!entry) {
            /* Field by field: one wide copy would wait for the stores that have just made the key. */
            entry = ARENA_NEW(pass->scratch, Numbered);
            entry->inst = key.inst;
            entry->after = key.after;
            map_add(pass->scratch, table, hash, entry);
            return false;
        }
        /* Blocks come in the order of their nesting, so one that does not dominate this is done with. */
        if (!is_available(pass, entry->inst, key.inst, effects) && !hoist(pass, entry->inst, key.inst)) {
            *entry = key;
            return false;
        }
        equal = entry->inst;
        rule = "computed-before";
    }
    pass_remark(pass, REMARK_CHANGED, rule, key.inst, equal);
    ir_replace(key.inst, equal);
    return true;
}

static bool can_be_numbered(const IrInst *inst, IrEffects effects)
{
    return inst->type && inst->op != SpvOpVariable && !is_decorated(inst) &&
           !(effects & (IR_WRITES | IR_CONVERGENT));
}

PassResult value_numbering_run(Pass *pass)
{
    MemoryHistory history = { .arena = pass->scratch, .function = pass->function };
    Map *tables = ARENA_ARRAY(pass->scratch, Map, pass->function->value_count / VALUES_PER_TABLE + 1);
    bool changed = false;
    IR_FOR_EACH_BLOCK (block, pass->function) {
        history_enter_block(&history, block);
        IR_FOR_EACH_INST (inst, block) {
            IrEffects effects = ir_effects(inst);
            if (can_be_numbered(inst, effects)) {
                changed |= regroup(pass, tables, inst);
                Numbered key = { inst, effects & IR_READS ? history_last_write(&history, inst) : NULL };
                changed |= number(pass, tables, key, effects);
            } else {
                history_step(&history, inst, effects);
            }
        }
        history_leave_block(&history, block);
    }
    return changed;
}
