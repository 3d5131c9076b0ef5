/* loop_unroll.c: replace a loop by a copy of its body for each iteration.
 *
 * Does:    Counts the iterations by running the loop's test and step on constants, so any form of counter
 *          will do. Unrolls a loop with one exit if it asks for that, or if that makes it hardly larger.
 *          The loop's own blocks become the last, partial iteration, so the code after it is untouched.
 *              for (i = 0; i < 2; i++) f(i);    becomes    f(0); f(0 + 1);
 * Assumes: SSA form. A loop around one that was unrolled waits for the next run, when its size is known.
 */
#include "postprocess/optimizer/analysis/pointers.h"
#include "postprocess/optimizer/pass.h"
#include "spirv_builder/evaluate.h"

enum {
    MAX_COUNTERS = 4,
    MAX_EXPRESSION_DEPTH = 6,
    MAX_OPERANDS = 5,
    MAX_REPEATS = 4096,
    LOOP_OVERHEAD = 10, /* instructions: labels, branches, merge, test and step */
};

/* How many instructions unrolling may add. It gains most where it makes the indexes of a local array
 * constant, so that the array leaves memory. A loop that is too large keeps its hint for the driver. */
enum {
    ROOM = 16,
    ROOM_FOR_ARRAYS = 64,
    ROOM_IF_ASKED = 256,
    ROOM_FOR_ARRAYS_IF_ASKED = 4096,
    ROOM_FOR_RESOURCES = 32768,
};

typedef struct Loop {
    IrBlock *header, *merge;
    IrBlock *entry, *latch; /* the header's predecessors */
    IrBlock *test;          /* the merge block's */
    uint32_t size;
    bool indexes_arrays, indexes_resources;

    /* The header's phis that start as constants, and their values in the iteration at hand. */
    IrInst *counters[MAX_COUNTERS], *values[MAX_COUNTERS];
    uint32_t counter_count;
} Loop;

typedef struct Unroller {
    Pass *pass;
    /* The cloner's tables, null between loops. */
    IrInstVec values;
    IrBlockVec blocks;
    IrBlockVec body;
} Unroller;

static bool has_simple_shape(const Cfg *cfg, Loop *loop)
{
    IrBlock *header = loop->header;
    if (header->predecessors.count != 2 || loop->merge->predecessors.count != 1 || header->merge_of ||
        (header->continue_of && header->continue_of != header))
        return false;
    bool latch_is_first = header->predecessors.items[0]->index >= header->index;
    loop->entry = header->predecessors.items[latch_is_first];
    loop->latch = header->predecessors.items[!latch_is_first];
    IrBlock *test = loop->test = loop->merge->predecessors.items[0];
    return test->last->op == SpvOpBranchConditional &&
           (test == header || (!test->merge && cfg_node(cfg, test)->header == header)) &&
           cfg_dominates(cfg, test, loop->latch) && cfg_body_falls_through(cfg, header);
}

/* The constant that `value` is in the iteration at hand, or null. */
static IrInst *evaluate(const Loop *loop, IrInst *value, uint32_t depth)
{
    if (!value->block)
        return value;
    for (uint32_t i = 0; i < loop->counter_count; i++) {
        if (loop->counters[i] == value)
            return loop->values[i];
    }
    if (depth == MAX_EXPRESSION_DEPTH || value->operand_count > MAX_OPERANDS || value->op == SpvOpPhi ||
        ir_effects(value) != IR_PURE)
        return NULL;
    IrArgument arguments[MAX_OPERANDS];
    for (uint32_t i = 0; i < value->operand_count; i++) {
        arguments[i] = ir_argument(value, i);
        if (arguments[i].value && !(arguments[i].value = evaluate(loop, arguments[i].value, depth + 1)))
            return NULL;
    }
    return ir_evaluate(loop->header->function->module, IR_EVALUATE_IF_EXACT, (SpvOp)value->op, value->type,
                       value->operand_count, arguments);
}

static void advance_counters(Loop *loop)
{
    uint32_t slot = ir_predecessor_index(loop->header, loop->latch);
    IrInst *next[MAX_COUNTERS];
    for (uint32_t i = 0; i < loop->counter_count; i++)
        next[i] = loop->values[i] ? evaluate(loop, ir_operand(loop->counters[i], slot), 0) : NULL;
    memcpy(loop->values, next, loop->counter_count * sizeof(IrInst *));
}

/* Takes as counters the phis that `value` is computed from. */
static void find_counters(Loop *loop, IrInst *value, uint32_t depth)
{
    if (!value->block || value->op == SpvOpLabel || depth == MAX_EXPRESSION_DEPTH ||
        value->operand_count > MAX_OPERANDS)
        return;
    if (value->op != SpvOpPhi) {
        IR_FOR_EACH_OPERAND (operand, value)
            find_counters(loop, operand, depth + 1);
        return;
    }
    if (value->block != loop->header || loop->counter_count == MAX_COUNTERS || evaluate(loop, value, 0))
        return;
    IrInst *start = ir_operand(value, ir_predecessor_index(loop->header, loop->entry));
    if (ir_is_constant(start)) {
        loop->counters[loop->counter_count] = value;
        loop->values[loop->counter_count++] = start;
        find_counters(loop, ir_operand(value, ir_predecessor_index(loop->header, loop->latch)), 0);
    }
}

/* How often the back edge is taken; more than `limit` if that is not known. */
static uint32_t count_repeats(Loop *loop, uint32_t limit)
{
    IrInst *branch = loop->test->last;
    bool leaves_if_true = ir_operand(branch, 1)->block == loop->merge;
    uint32_t repeats = 0;
    for (; repeats <= limit; repeats++, advance_counters(loop)) {
        const IrInst *condition = evaluate(loop, ir_operand(branch, 0), 0);
        if (!condition || !ir_is_constant(condition))
            return limit + 1;
        if (ir_constant_bits(condition) == leaves_if_true)
            break;
    }
    return repeats;
}

static void note_indexes(Loop *loop, const IrInst *chain)
{
    for (uint32_t i = 1; i < chain->operand_count; i++) {
        IrInst *index = ir_operand(chain, i);
        if (index->block && evaluate(loop, index, 0))
            loop->indexes_arrays |= ir_element_count(ir_pointee(ir_operand(chain, 0)->type)) > 0;
    }
    loop->indexes_resources |= ir_is_opaque(ir_pointee(chain->type));
}

static void measure(Loop *loop)
{
    for (const IrBlock *block = loop->header; block != loop->merge; block = block->next) {
        loop->size += block->merge ? 2 : 1;
        IR_FOR_EACH_INST (inst, block) {
            loop->size += inst->op != SpvOpPhi || block != loop->header;
            if (ir_is_access_chain(inst) && ir_storage_class(inst->type) == SpvStorageClassFunction)
                note_indexes(loop, inst);
        }
    }
}

static uint32_t room_for(const PassPolicy *policy, const Loop *loop)
{
    if (policy->is_legalizing && loop->indexes_resources)
        return ROOM_FOR_RESOURCES;
    if (policy->is_legalizing && loop->header->control & SpvLoopControlUnrollMask)
        return ROOM_FOR_ARRAYS_IF_ASKED; /* a texture offset may have to become a constant */
    if (policy->favors_size)
        return 0;
    if (loop->header->control & SpvLoopControlUnrollMask)
        return loop->indexes_arrays ? ROOM_FOR_ARRAYS_IF_ASKED : ROOM_IF_ASKED;
    return loop->indexes_arrays ? ROOM_FOR_ARRAYS : ROOM;
}

static uint32_t allowed_repeats(const PassPolicy *policy, const Loop *loop)
{
    if (loop->header->control & SpvLoopControlDontUnrollMask)
        return 0;
    uint32_t copy_size = MAX(loop->size, LOOP_OVERHEAD) - LOOP_OVERHEAD + 2;
    uint32_t room = policy->growth_budget > 0 ? room_for(policy, loop) : 0;
    return MIN((loop->size + room) / copy_size, MAX_REPEATS);
}

static void clear_tables(const Unroller *unroller, const IrBlock *block)
{
    unroller->blocks.items[block->index] = NULL;
    IR_FOR_EACH_INST (inst, block)
        unroller->values.items[inst->index] = NULL;
}

/* Puts a copy of the body on the edge from `loop->entry` to the header, which holds only its phis. */
static void peel(Unroller *unroller, Loop *loop)
{
    IrBlock *header = loop->header;
    IrCloner cloner = { header->function, NULL, unroller->values.items, unroller->blocks.items };
    uint32_t slot = ir_predecessor_index(header, loop->entry);
    IR_FOR_EACH_PHI (phi, header)
        cloner.values[phi->index] = ir_operand(phi, slot);
    ir_clone_blocks(&cloner, unroller->body.items, unroller->body.count, header);

    IrBlock *test = cloner.blocks[loop->test->index];
    ir_keep_only_edge(test,
                      ir_operand(test->last, ir_operand(test->last, 1)->block == loop->merge ? 2 : 1)->block);
    ir_redirect_edge(loop->entry, header, cloner.blocks[unroller->body.items[0]->index]);
    loop->entry = cloner.blocks[loop->latch->index];
}

static void unroll(Unroller *unroller, Loop *loop, uint32_t repeats)
{
    Arena *scratch = unroller->pass->scratch;
    IrBlock *header = loop->header;
    pass_remark(unroller->pass, REMARK_CHANGED, "unrolled", loop->test->last, NULL);
    ir_set_structure(header, NULL, NULL);
    IrBlock *start = ir_split_block(ir_first_ordinary(header));
    loop->test = loop->test == header ? start : loop->test;
    loop->latch = loop->latch == header ? start : loop->latch;

    unroller->body.count = 0;
    for (IrBlock *block = start; block != loop->merge; block = block->next)
        VEC_PUSH(scratch, unroller->body, block);
    while (unroller->values.count < header->function->value_count)
        VEC_PUSH(scratch, unroller->values, NULL);
    while (unroller->blocks.count < header->function->block_count)
        VEC_PUSH(scratch, unroller->blocks, NULL);

    for (uint32_t i = 0; i < repeats; i++)
        peel(unroller, loop);
    clear_tables(unroller, header);
    VEC_FOR_EACH (IrBlock *, block, unroller->body)
        clear_tables(unroller, *block);
    ir_keep_only_edge(loop->test, loop->merge);
    unroller->pass->policy->growth_budget -= (int64_t)repeats * loop->size;
}

static bool try_to_unroll(Unroller *unroller, IrBlock *header)
{
    Loop loop = { header, header->merge };
    if (!has_simple_shape(pass_cfg(unroller->pass), &loop))
        return false;
    find_counters(&loop, ir_operand(loop.test->last, 0), 0);
    if (!evaluate(&loop, ir_operand(loop.test->last, 0), 0))
        return false;
    measure(&loop);
    uint32_t limit = allowed_repeats(unroller->pass->policy, &loop);
    uint32_t repeats = count_repeats(&loop, limit);
    if (repeats > limit)
        return false;
    unroll(unroller, &loop, repeats);
    return true;
}

/* A loop is tried at its end, so inner ones come first and copies are made in the order of the code. */
PassResult loop_unroll_run(Pass *pass)
{
    Unroller unroller = { pass };
    uint32_t last_end = 0; /* the index of the block after the last loop that was unrolled */
    IR_FOR_EACH_BLOCK (block, pass->function) {
        IrBlock *header = block->merge_of;
        if (header && header->continue_target && header->index > last_end && try_to_unroll(&unroller, header))
            last_end = block->index;
    }
    return last_end ? PASS_CHANGED_FLOW : PASS_UNCHANGED;
}
