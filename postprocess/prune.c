/* prune.c: remove the blocks that no branch reaches, and put the rest in order.
 *
 * This is not an optimization: it follows branches, and never evaluates a condition. A header must name
 * its merge block and continue target even if nothing reaches them, so those stay as stubs:
 *
 *     merge block:      OpLabel, OpUnreachable
 *     continue target:  OpLabel, OpBranch to the loop header
 *
 * Afterwards only back edges go backwards, and each construct is contiguous from its header to just before
 * its merge block, with a loop's continue construct last. Linear in blocks and edges.
 */
#include "postprocess/postprocess.h"

#include "spirv_builder/debug.h"
#include "spirv_builder/flow.h"
#include "support/bitset.h"

typedef struct Pruner {
    IrFunction *function;
    Arena *scratch;
    Bitset reached;
    IrBlock **queue;
    bool changed;
} Pruner;

static bool is_reached(const Pruner *pruner, const IrBlock *block)
{
    return block && bitset_has(pruner->reached, block->index);
}

/* Adds to the set all that branches reach from `start`, and returns how many are new. */
static uint32_t follow_branches(const Pruner *pruner, IrBlock *start, Bitset reached)
{
    IrBlock **queue = pruner->queue;
    uint32_t count = 1;
    queue[0] = start;
    bitset_add(reached, start->index);
    for (uint32_t i = 0; i < count; i++) {
        ir_look_ahead_of_block(queue[i], IR_FORWARDS);
        IR_FOR_EACH_SUCCESSOR (successor, queue[i]) {
            if (bitset_add(reached, successor->index))
                queue[count++] = successor;
        }
    }
    return count;
}

static bool is_stub(const IrBlock *block, const IrBlock *loop)
{
    if (!block->first || block->first != block->last || block->merge)
        return false;
    if (!loop)
        return block->first->op == SpvOpUnreachable;
    if (block->first->op != SpvOpBranch || ir_operand(block->first, 0) != &loop->label)
        return false;
    IR_FOR_EACH_PHI (phi, loop) {
        if (ir_operand(phi, ir_predecessor_index(loop, block))->op != SpvOpUndef)
            return false;
    }
    return true;
}

/* The stub branches to `loop`, or nowhere if that is null. */
static void make_stub(Pruner *pruner, IrBlock *block, IrBlock *loop)
{
    if (is_stub(block, loop)) {
        block->first->location = 0;
        return;
    }
    pruner->changed = true;
    ir_empty_block(block);
    IrBuilder builder = ir_builder_at_end(block);
    if (loop)
        ir_branch(&builder, loop);
    else
        ir_emit(&builder, SpvOpUnreachable, NULL, 0, NULL);
}

/* Every loop needs a back edge. Where a continue construct is entered but never left, as when it holds an
 * endless loop, the stub at which it is cut off takes that edge. */
static void restore_back_edge(Pruner *pruner, IrBlock *loop)
{
    IrBlock *block = loop->continue_target;
    if (block == loop)
        return;
    for (uint32_t steps = pruner->function->block_count; steps && is_reached(pruner, block); steps--) {
        if (block->merge)
            block = block->merge;
        else if (block->last->op == SpvOpBranch && ir_operand(block->last, 0) != &loop->label)
            block = ir_operand(block->last, 0)->block;
        else
            return;
    }
    if (!is_reached(pruner, block) && block->last->op == SpvOpUnreachable) {
        IrBuilder builder = ir_remove_terminator(block);
        ir_branch(&builder, loop);
    }
}

/* Branches and the return at a function's end are made for blocks that have no statement. */
static SourcePosition first_statement(const IrBlock *block)
{
    IR_FOR_EACH_INST (inst, block) {
        bool is_implied = inst->op == SpvOpBranch || inst->op == SpvOpReturn ||
                          inst->op == SpvOpUnreachable ||
                          (inst->op == SpvOpReturnValue && ir_operand(inst, 0)->op == SpvOpUndef);
        SourcePosition position = debug_position(block->function->module, inst->location);
        if (position && !is_implied)
            return position;
    }
    return 0;
}

/* Notes where each stretch of unreached code begins, for a warning. What that leads to is part of it. */
static void note_unreached(const Pruner *pruner)
{
    IrModule *module = pruner->function->module;
    Bitset covered = bitset_new(pruner->scratch, pruner->function->block_count);
    follow_branches(pruner, pruner->function->first, covered);
    IR_FOR_EACH_BLOCK (block, pruner->function) {
        SourcePosition position = bitset_has(covered, block->index) ? 0 : first_statement(block);
        if (position) {
            VEC_PUSH(module->arena, module->debug->unreachable, position);
            follow_branches(pruner, block, covered);
        }
    }
}

static void remove_unreached(Pruner *pruner)
{
    if (pruner->function->module->debug)
        note_unreached(pruner);
    IR_FOR_EACH_BLOCK (block, pruner->function) {
        if (is_reached(pruner, block))
            continue;
        if (is_reached(pruner, block->continue_of)) {
            make_stub(pruner, block, block->continue_of);
        } else if (is_reached(pruner, block->merge_of)) {
            make_stub(pruner, block, NULL);
        } else {
            ir_remove_block(block);
            pruner->changed = true;
        }
    }
    IR_FOR_EACH_BLOCK (block, pruner->function) {
        if (is_reached(pruner, block->continue_target))
            restore_back_edge(pruner, block);
    }
}

typedef struct Visit {
    IrBlock *block;
    uint32_t step;
} Visit;

/* What must come last is searched first: the merge block, the continue target, then the targets backwards. */
static IrBlock *next_to_search(Visit *visit)
{
    const IrBlock *block = visit->block;
    const IrInst *terminator = block->last;
    while (visit->step + ir_first_target(terminator) < 2 + terminator->operand_count) {
        uint32_t step = visit->step++;
        IrInst *value = step < 2 ? NULL : ir_operand(terminator, terminator->operand_count + 1 - step);
        if (step == 0 && block->merge)
            return block->merge;
        if (step == 1 && block->continue_target)
            return block->continue_target;
        if (value && value->op == SpvOpLabel)
            return value->block;
    }
    return NULL;
}

/* Reverse postorder: each block that the search finishes goes before all that it finished earlier. */
static void order_blocks(IrFunction *function, Arena *scratch)
{
    Bitset seen = bitset_new(scratch, function->block_count);
    Visit *stack = ARENA_ARRAY(scratch, Visit, function->block_count);
    IrBlock *entry = function->first;
    uint32_t depth = 1;
    stack[0].block = entry;
    bitset_add(seen, entry->index);
    while (depth) {
        Visit *visit = &stack[depth - 1];
        ir_look_ahead_of_block(visit->block, visit->step ? IR_BACKWARDS : IR_FORWARDS);
        IrBlock *next = next_to_search(visit);
        if (next && bitset_add(seen, next->index))
            stack[depth++] = (Visit){ next };
        else if (!next && --depth)
            ir_move_block_after(stack[depth].block, entry);
    }
}

bool prune_function(IrFunction *function, Arena *scratch)
{
    if (ir_is_only_declared(function))
        return false;
    ArenaMark mark = arena_mark(scratch);
    Pruner pruner = { function, scratch, bitset_new(scratch, function->block_count),
                      ARENA_ARRAY(scratch, IrBlock *, function->block_count) };
    if (follow_branches(&pruner, function->first, pruner.reached) < function->block_count)
        remove_unreached(&pruner);
    order_blocks(function, scratch);
    arena_roll_back(scratch, mark);
    return pruner.changed;
}
