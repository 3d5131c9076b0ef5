/* dissolve_constructs.c: remove the constructs that are only there to be broken out of.
 *
 * Merging returns leaves switches with one target, and `do { ... } while (false)` is a loop that never
 * repeats.
 *
 * Does:    Removes such a construct if its few breaks can be had by nesting: what follows a selection
 *          that breaks moves into the arm that does not. Otherwise a loop at least becomes a switch.
 *              switch (0) { if (c) { a; break; } b; }    becomes    if (c) a; else b;
 * Keeps:   All instructions, and the invocations that run each.
 */
#include "postprocess/optimizer/pass.h"
#include "postprocess/optimizer/restructure.h"

/* Each but the first costs a merge block, and a level of nesting. */
enum { MAX_SELECTIONS = 3, MAX_DEPTH = 500 };

typedef struct Construct {
    const Cfg *cfg;
    IrBlock *header, *merge;
    /* The blocks that decide whether to break, in their order. They will be headers. */
    IrBlock *selections[MAX_SELECTIONS];
    uint32_t selection_count;
} Construct;

static bool add_selection(Construct *construct, IrBlock *block)
{
    uint32_t at = 0;
    while (at < construct->selection_count && construct->selections[at]->index < block->index)
        at++;
    if (at < construct->selection_count && construct->selections[at] == block)
        return true;
    if (construct->selection_count == MAX_SELECTIONS)
        return false;
    for (uint32_t i = construct->selection_count++; i > at; i--)
        construct->selections[i] = construct->selections[i - 1];
    construct->selections[at] = block;
    return true;
}

/* Whether what follows the selection is the end of one of its arms. */
static bool can_extend(const IrBlock *header)
{
    IrBlockVec arms = header->merge->predecessors;
    return header->last->op == SpvOpBranchConditional && !header->continue_target &&
           (arms.count == 0 ||
            (arms.count == 1 && (arms.items[0] == header || arms.items[0]->last->op == SpvOpBranch)));
}

static bool find_selections(Construct *construct)
{
    const IrBlock *header = construct->header;
    IR_FOR_EACH_PREDECESSOR (source, construct->merge) {
        bool has_own_merge = source->merge && source != header;
        if (!has_own_merge && source->last->op == SpvOpBranchConditional && !add_selection(construct, source))
            return false;
        if (source == header)
            continue;
        for (IrBlock *around = has_own_merge ? source : cfg_node(construct->cfg, source)->header;
             around != header; around = cfg_node(construct->cfg, around)->header) {
            if (!around || !can_extend(around) || !add_selection(construct, around))
                return false;
        }
    }
    return true;
}

/* Each selection now reaches to the end of the construct, so an inner one needs a merge block there. */
static void nest_selections(const Construct *construct, Arena *scratch)
{
    IrBlockVec sources = { 0 };
    for (uint32_t i = construct->selection_count; i-- > 1;) {
        IrBlock *selection = construct->selections[i];
        sources.count = 0;
        IR_FOR_EACH_PREDECESSOR (source, construct->merge) {
            bool is_new = source->index > construct->merge->index;
            if (cfg_dominates(construct->cfg, selection, is_new ? source->merge_of : source))
                VEC_PUSH(scratch, sources, source);
        }
        ir_set_structure(selection, funnel_edges(sources, construct->merge, scratch), NULL);
    }
    if (construct->selection_count)
        ir_set_structure(construct->selections[0], construct->merge, NULL);
}

static bool dissolve(Pass *pass, const Cfg *cfg, IrBlock *header)
{
    Construct construct = { cfg, header, header->merge };
    if (header->merge->continue_target || cfg_node(cfg, header)->depth > MAX_DEPTH ||
        !find_selections(&construct))
        return false;
    pass_remark(pass, REMARK_CHANGED, "only-for-breaks", header->last, NULL);
    ir_set_structure(header, NULL, NULL);
    if (header->last->op == SpvOpSwitch)
        ir_keep_only_edge(header, ir_operand(header->last, 1)->block);
    nest_selections(&construct, pass->scratch);
    return true;
}

static IrBlock *back_edge_source(const IrBlock *loop)
{
    IR_FOR_EACH_PREDECESSOR (predecessor, loop) {
        if (predecessor->index >= loop->index && predecessor->index < loop->merge->index)
            return predecessor;
    }
    return NULL;
}

static bool never_repeats(const IrBlock *loop, const IrBlock *latch)
{
    const IrInst *branch = latch->last;
    if (!latch->predecessors.count)
        return true;
    if (branch->op != SpvOpBranchConditional || !ir_is_constant(ir_operand(branch, 0)))
        return false;
    return target_for_constant(branch, ir_operand(branch, 0)) == loop->merge;
}

/* A switch in it may break out of a loop, but not out of another switch. */
static bool can_be_a_switch(const Cfg *cfg, const IrBlock *loop)
{
    IR_FOR_EACH_PREDECESSOR (source, loop->merge) {
        if (source != loop && (cfg_node(cfg, source)->breakable != loop || source->last->op == SpvOpSwitch))
            return false;
    }
    return !loop->merge->continue_target && cfg_body_falls_through(cfg, loop);
}

static bool dissolve_loop(Pass *pass, IrBlock *loop)
{
    IrBlock *latch = back_edge_source(loop), *merge = loop->merge;
    if (!latch || !never_repeats(loop, latch) || !can_be_a_switch(pass_cfg(pass), loop))
        return false;
    const Cfg *cfg = pass_cfg(pass);
    pass_remark(pass, REMARK_CHANGED, "never-repeats", latch->last, NULL);
    if (latch->predecessors.count)
        ir_keep_only_edge(latch, merge);
    if (!dissolve(pass, cfg, loop)) {
        ir_set_structure(loop, NULL, NULL);
        ir_split_block(loop->last);
        make_trivial_switch(loop, merge);
    }
    return true;
}

PassResult dissolve_constructs_run(Pass *pass)
{
    /* A change makes blocks that the analysis does not know, so what is around it waits for the next run. */
    uint32_t last_changed = UINT32_MAX, block_count = pass->function->block_count;
    IR_FOR_EACH_BLOCK_REVERSE (block, pass->function) {
        if (!block->merge || block->merge->index >= block_count || block->merge->index > last_changed)
            continue;
        if (block->continue_target ? dissolve_loop(pass, block)
                                   : is_trivial_switch(block->last) && dissolve(pass, pass_cfg(pass), block))
            last_changed = block->index;
    }
    return last_changed == UINT32_MAX ? PASS_UNCHANGED : PASS_CHANGED_FLOW;
}
