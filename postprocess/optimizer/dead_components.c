/* dead_components.c: stop computing the components of vectors that nothing reads.
 *
 * Does:    Works out, backwards from each use, which components of each vector are live. An insert into
 *          a dead component is bypassed, and an operand of which nothing is live becomes undefined, so that
 *          what computed it can go. Each vector is visited at most once for each component.
 *              %2 = insert %x, %1, 3;  %3 = shuffle %2, 0 1 2    becomes    %3 = shuffle %1, 0 1 2
 * Assumes: SSA form.
 * Keeps:   Blocks and edges, and every live component.
 */
#include "postprocess/optimizer/pass.h"
#include "postprocess/optimizer/worklist.h"
#include "support/bitset.h"

typedef uint32_t Components; /* a bit for each */

typedef struct Liveness {
    Components *live; /* by value index */
    Bitset passed;    /* by the walk, so that a change to these needs another visit */
    Worklist pending;
} Liveness;

static bool is_tracked(const IrInst *value)
{
    return value->block && value->type && value->type->op == SpvOpTypeVector &&
           ir_component_count(value->type) < 32;
}

static Components all_of(const IrInst *value)
{
    return (1U << ir_component_count(value->type) % 32) - 1;
}

/* Whether what the instruction reads depends on which of its own components are live. */
static bool passes_liveness_on(const IrInst *inst)
{
    return is_tracked(inst) &&
           (inst->op == SpvOpPhi || inst->op == SpvOpVectorShuffle || inst->op == SpvOpCompositeConstruct ||
            inst->op == SpvOpCompositeInsert || is_componentwise(inst));
}

static Components read_by_shuffle(const IrInst *shuffle, uint32_t operand, Components live)
{
    uint32_t start = operand ? ir_component_count(ir_operand(shuffle, 0)->type) : 0;
    Components read = 0;
    for (uint32_t i = 0; i + 2 < shuffle->operand_count; i++) {
        uint32_t index = ir_word(shuffle, i + 2) - start;
        if (live >> i & 1 && index < 32)
            read |= 1U << index;
    }
    return read;
}

/* The components of one operand that the instruction needs. A scalar has one. */
static Components read_by(const Liveness *liveness, const IrInst *inst, uint32_t operand)
{
    Components all = all_of(ir_operand(inst, operand));
    if (inst->op == SpvOpCompositeExtract && inst->operand_count == 2)
        return 1U << ir_word(inst, 1) % 32;
    if (!passes_liveness_on(inst))
        return all;
    Components live = liveness->live[inst->index];
    if (inst->op == SpvOpVectorShuffle)
        return read_by_shuffle(inst, operand, live) & all;
    if (inst->op == SpvOpCompositeInsert)
        return operand ? live & ~(1U << ir_word(inst, 2) % 32) : live >> ir_word(inst, 2) % 32 & 1;
    if (inst->op == SpvOpCompositeConstruct) {
        for (uint32_t i = 0; i < operand; i++)
            live >>= ir_component_count(ir_operand(inst, i)->type);
        return live & all;
    }
    /* Dividing by an undefined integer might not be harmless. */
    if (inst->op >= SpvOpUDiv && inst->op <= SpvOpSMod && inst->op != SpvOpFDiv)
        return all;
    return all == 1 ? live != 0 : live;
}

static void mark_operands(Liveness *liveness, IrInst *inst)
{
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        IrInst *operand = ir_operand(inst, i);
        if (!operand || !is_tracked(operand))
            continue;
        Components read = read_by(liveness, inst, i);
        if (read & ~liveness->live[operand->index]) {
            liveness->live[operand->index] |= read;
            if (bitset_has(liveness->passed, operand->index))
                worklist_add(&liveness->pending, operand);
        }
    }
}

/* Last to first, since users mostly come after what they read. Returns the instructions that move components,
 * last first. */
static IrInstVec find_live_components(Pass *pass, Liveness *liveness)
{
    IrInstVec movers = { 0 };
    IR_FOR_EACH_BLOCK_REVERSE (block, pass->function) {
        IR_FOR_EACH_INST_REVERSE (inst, block) {
            bool passes_on = passes_liveness_on(inst);
            if (passes_on)
                bitset_add(liveness->passed, inst->index);
            if (passes_on && inst->op != SpvOpPhi && !is_componentwise(inst))
                VEC_PUSH(pass->scratch, movers, inst);
            if (passes_on && !liveness->live[inst->index])
                continue;
            for (IrInst *next = inst; next; next = worklist_take(&liveness->pending))
                mark_operands(liveness, next);
        }
    }
    return movers;
}

/* Only where it is the last use, or nothing would be saved. */
static bool is_wasted(const Liveness *liveness, const IrInst *inst, uint32_t index)
{
    IrInst *operand = ir_operand(inst, index);
    if (!operand || !operand->block || read_by(liveness, inst, index))
        return false;
    return has_one_use(operand) || (is_tracked(operand) && !liveness->live[operand->index]);
}

static bool has_wasted_operand(const Liveness *liveness, const IrInst *inst)
{
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        if (is_wasted(liveness, inst, i))
            return true;
    }
    return false;
}

/* The dead components of these vectors are about to change, and with them those of what they flow into. */
static void abandon(Pass *pass, const Liveness *liveness, IrInstVec changing)
{
    Bitset seen = bitset_new(pass->scratch, pass->function->value_count);
    VEC_FOR_EACH (IrInst *, inst, changing)
        bitset_add(seen, (*inst)->index);
    for (uint32_t i = 0; i < changing.count; i++) {
        IrInst *vector = changing.items[i];
        ir_abandon_components(vector, liveness->live[vector->index]);
        IR_FOR_EACH_USE (use, vector) {
            IrInst *user = use->user;
            if (passes_liveness_on(user) && liveness->live[user->index] != all_of(user) &&
                bitset_add(seen, user->index))
                VEC_PUSH(pass->scratch, changing, user);
        }
    }
}

static void cut_operands(Pass *pass, const Liveness *liveness, IrInst *inst)
{
    if (inst->op == SpvOpCompositeInsert && !read_by(liveness, inst, 0)) {
        pass_remark(pass, REMARK_CHANGED, "dead-insert", inst, ir_operand(inst, 1));
        ir_replace(inst, ir_operand(inst, 1));
        return;
    }
    pass_remark(pass, REMARK_CHANGED, "dead-component", inst, NULL);
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        if (is_wasted(liveness, inst, i))
            ir_set_operand(inst, i, ir_undef(pass->module, ir_operand(inst, i)->type));
    }
}

PassResult dead_components_run(Pass *pass)
{
    uint32_t count = pass->function->value_count;
    Liveness liveness = { ARENA_ARRAY(pass->scratch, Components, count),
                          bitset_new(pass->scratch, count),
                          { pass->scratch } };
    IrInstVec movers = find_live_components(pass, &liveness), wasteful = { 0 };
    while (movers.count) {
        IrInst *inst = VEC_POP(movers);
        bool is_dead_insert = inst->op == SpvOpCompositeInsert && !read_by(&liveness, inst, 0);
        if (liveness.live[inst->index] && (is_dead_insert || has_wasted_operand(&liveness, inst)))
            VEC_PUSH(pass->scratch, wasteful, inst);
    }
    abandon(pass, &liveness, wasteful);
    VEC_FOR_EACH (IrInst *, inst, wasteful)
        cut_operands(pass, &liveness, *inst);
    return wasteful.count > 0;
}
