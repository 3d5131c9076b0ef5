/* dead_code.c: remove all in a function that no side effect depends on, branches and loops included.
 *
 * Does:    Presumes everything dead. Marks the side effects, then what live code reads, the stores to the
 *          local variables that it uses, and the constructs that decide whether it runs. Sweeps the rest,
 *          and branches past each dead construct. Linear in instructions plus operands.
 *              %2 = fmul %1, %1;  store %out, %1    becomes    store %out, %1
 * Assumes: A loop ends, unless nothing leaves it.
 * Keeps:   Every break and continue of a live construct, as they decide what else in it runs.
 */
#include "postprocess/optimizer/analysis/pointers.h"
#include "postprocess/optimizer/pass.h"
#include "support/bitset.h"

/* An instruction that was not live when the walk passed it. Most become so later, which the index tells. */
typedef struct Doubt {
    IrInst *inst;
    uint32_t index;
} Doubt;

typedef struct Marker {
    Pass *pass;
    const Cfg *cfg;
    Bitset live, live_blocks;
    Bitset passed;       /* by the walk; what is marked before that waits for it */
    VEC(Doubt) doubtful; /* last first */
    IrInstVec pending, pointers;
} Marker;

/* `user` is why; null for a side effect. A construct is live when its header's terminator is. */
static void mark(Marker *marker, IrInst *inst, IrInst *user)
{
    if (bitset_add(marker->live, inst->index)) {
        pass_remark(marker->pass, REMARK_KEPT, user ? "needed" : "side-effect", inst, user);
        if (bitset_has(marker->passed, inst->index))
            VEC_PUSH(marker->pass->scratch, marker->pending, inst);
    }
}

static void mark_edges_into(Marker *marker, const IrBlock *block, IrInst *user)
{
    IR_FOR_EACH_PREDECESSOR (predecessor, block)
        mark(marker, predecessor->last, user);
}

/* The branches at the construct's own level, and those that leave it from deeper inside. */
static void mark_construct(Marker *marker, const IrBlock *header)
{
    const IrBlock *block = header->next;
    while (block && block->index < header->merge->index) {
        if (!block->merge)
            mark(marker, block->last, header->last);
        block = block->merge ? block->merge : block->next;
    }
    mark_edges_into(marker, header->merge, header->last);
    if (header->continue_target)
        mark_edges_into(marker, header->continue_target, header->last);
}

static void mark_stores(Marker *marker, IrInst *variable)
{
    find_derived_pointers(variable, &marker->pointers, marker->pass->scratch);
    VEC_FOR_EACH (IrInst *, pointer, marker->pointers) {
        IR_FOR_EACH_USE (use, *pointer) {
            if (is_stored_to(use))
                mark(marker, use->user, variable);
        }
    }
}

static void mark_what_it_needs(Marker *marker, IrInst *inst)
{
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        IrInst *operand = ir_operand(inst, i);
        if (operand && operand->block && operand->op != SpvOpLabel)
            mark(marker, operand, inst);
    }
    const IrBlock *block = inst->block;
    if (bitset_add(marker->live_blocks, block->index)) {
        const IrBlock *header = cfg_node(marker->cfg, block)->header;
        if (header)
            mark(marker, header->last, inst);
        if (block->continue_target)
            mark(marker, block->last, inst);
    }
    if (inst->op == SpvOpPhi)
        mark_edges_into(marker, block, inst);
    else if (inst->op == SpvOpVariable)
        mark_stores(marker, inst);
    else if (inst == block->last && block->merge)
        mark_construct(marker, block);
}

static bool is_local_store(const IrInst *inst)
{
    return inst->op == SpvOpStore && is_plain_access(inst) &&
           is_variable_in(pointer_root(ir_operand(inst, 0)), SpvStorageClassFunction);
}

static bool has_effect(const Cfg *cfg, const IrInst *inst)
{
    IrEffects effects = ir_effects(inst);
    /* A loop that reads coherent memory may be waiting for another invocation. */
    if (inst->op == SpvOpLoad && effects == (IR_READS | IR_CONVERGENT))
        return cfg_repeating_loop(cfg, inst->block);
    return effects & IR_WRITES && !is_local_store(inst);
}

static bool terminator_has_effect(const Cfg *cfg, const IrBlock *block)
{
    const CfgNode *node = cfg_node(cfg, block);
    if (block->merge)
        return block->continue_target && !cfg_node(cfg, block->merge)->is_reachable;
    bool is_branch = block->last->op == SpvOpBranch || block->last->op == SpvOpBranchConditional;
    return node->is_reachable && (!is_branch || !node->header);
}

/* Last to first, since users mostly come after what they need. */
static void mark_all(Marker *marker)
{
    IR_FOR_EACH_BLOCK_REVERSE (block, marker->pass->function) {
        IR_FOR_EACH_INST_REVERSE (inst, block) {
            bitset_add(marker->passed, inst->index);
            if (bitset_has(marker->live, inst->index))
                mark_what_it_needs(marker, inst);
            else if (inst == block->last ? terminator_has_effect(marker->cfg, block)
                                         : has_effect(marker->cfg, inst))
                mark(marker, inst, NULL);
            else if (inst != block->last || block->merge)
                VEC_PUSH(marker->pass->scratch, marker->doubtful, (Doubt){ inst, inst->index });
            while (marker->pending.count)
                mark_what_it_needs(marker, VEC_POP(marker->pending));
        }
    }
}

/* Users go before what they use. Dead headers are only gathered, last first. */
static bool sweep_instructions(const Marker *marker, IrBlockVec *headers)
{
    bool changed = false;
    VEC_FOR_EACH (Doubt, doubt, marker->doubtful) {
        IrInst *inst = doubt->inst;
        if (bitset_has(marker->live, doubt->index))
            continue;
        if (inst == inst->block->last) {
            VEC_PUSH(marker->pass->scratch, *headers, inst->block);
            continue;
        }
        pass_remark(marker->pass, REMARK_CHANGED, "dead", inst, NULL);
        ir_remove(inst);
        changed = true;
    }
    return changed;
}

/* A construct takes those inside it along. */
static void sweep_constructs(Pass *pass, IrBlockVec headers)
{
    for (uint32_t end = 0; headers.count;) {
        IrBlock *header = VEC_POP(headers);
        if (header->index < end)
            continue;
        end = header->merge->index;
        pass_remark(pass, REMARK_CHANGED, "dead-construct", header->last, NULL);
        ir_bypass_construct(header);
    }
}

PassResult dead_code_run(Pass *pass)
{
    IrFunction *function = pass->function;
    Marker marker = { pass, pass_cfg(pass), bitset_new(pass->scratch, function->value_count),
                      bitset_new(pass->scratch, function->block_count),
                      bitset_new(pass->scratch, function->value_count) };
    mark_all(&marker);
    IrBlockVec headers = { 0 };
    bool changed = sweep_instructions(&marker, &headers);
    sweep_constructs(pass, headers);
    return headers.count ? PASS_CHANGED_FLOW : changed;
}
