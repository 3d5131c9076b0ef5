/* ssa_rewrite.c: turn local variables into values and phis.
 *
 * Does:    Replaces each load of a variable that is only loaded and stored by the value that reaches it.
 *          A phi may be needed in the iterated dominance frontier of the stores (Cytron et al., 1991),
 *          but is made only once a load asks for it. Each variable costs time for its own accesses and
 *          phis alone: the definition that reaches a block is found by binary search.
 *              store %v, %x;  %y = load %v;  use %y    becomes    use %x
 * Keeps:   Blocks and edges.
 */
#include "postprocess/optimizer/pass.h"
#include "postprocess/optimizer/pointers.h"

#include <stdlib.h>

/* A load with no store before it in its block, or a block's last store. A variable's are linked last first.
 */
typedef struct Access {
    IrInst *inst;
    IrBlock *block;
    struct Access *next;
} Access;

typedef struct Frontier {
    IrBlock *block;
    struct Frontier *next;
} Frontier;

/* What a block does with the variable in hand. */
typedef struct Site {
    const IrInst *variable; /* the rest is about an earlier variable unless this is the one in hand */
    IrBlock *block;
    IrInst *last_store, *phi;
    bool is_join;       /* values meet at its top */
    struct Site *outer; /* the nearest site that dominates it */
} Site;

/* From this position in the dominator tree on, `site` is the nearest that dominates. */
typedef struct Span {
    uint32_t start;
    Site *site;
} Span;

typedef struct Rewriter {
    Pass *pass;
    const Cfg *cfg;
    Frontier **frontiers; /* by block index */
    Site *sites;          /* likewise */

    IrInst *variable;
    VEC(uint32_t) positions; /* of its sites in the dominator tree */
    VEC(Span) spans;
    IrInstVec unfinished_phis;
} Rewriter;

static bool is_promotable(const Pass *pass, const IrInst *variable)
{
    if (variable->op != SpvOpVariable ||
        (ir_is_opaque(ir_pointee(variable->type)) && !pass->policy->is_legalizing))
        return false;
    IR_FOR_EACH_USE (use, variable) {
        ir_look_ahead(use, -1);
        if (!is_loaded_from(use) && !is_stored_to(use))
            return false;
    }
    return true;
}

/* A join is in the frontier of each block from a predecessor up to, but without, its dominator. */
static Frontier **find_frontiers(const Cfg *cfg, IrFunction *function, Arena *scratch)
{
    Frontier **frontiers = ARENA_ARRAY(scratch, Frontier *, function->block_count);
    IR_FOR_EACH_BLOCK (join, function) {
        IR_FOR_EACH_PREDECESSOR (predecessor, join) {
            if (!cfg_node(cfg, predecessor)->is_reachable)
                continue;
            for (const IrBlock *block = predecessor; block != cfg_node(cfg, join)->dominator;
                 block = cfg_node(cfg, block)->dominator) {
                Frontier **first = &frontiers[block->index];
                if (*first && (*first)->block == join)
                    break;
                Frontier *frontier = ARENA_NEW(scratch, Frontier);
                *frontier = (Frontier){ join, *first };
                *first = frontier;
            }
        }
    }
    return frontiers;
}

static Site *existing_site(const Rewriter *rewriter, const IrBlock *block)
{
    Site *site = &rewriter->sites[block->index];
    return site->variable == rewriter->variable ? site : NULL;
}

static Site *site_at(Rewriter *rewriter, IrBlock *block)
{
    Site *site = &rewriter->sites[block->index];
    if (site->variable != rewriter->variable) {
        *site = (Site){ rewriter->variable, block };
        VEC_PUSH(rewriter->pass->scratch, rewriter->positions, cfg_node(rewriter->cfg, block)->enter);
    }
    return site;
}

static void mark_joins(Rewriter *rewriter)
{
    const Cfg *cfg = rewriter->cfg;
    if (!rewriter->frontiers)
        rewriter->frontiers = find_frontiers(cfg, rewriter->pass->function, rewriter->pass->scratch);
    for (uint32_t i = 0; i < rewriter->positions.count; i++) {
        LIST_FOR_EACH (Frontier, frontier,
                       rewriter->frontiers[cfg->tree[rewriter->positions.items[i]]->index])
            site_at(rewriter, frontier->block)->is_join = true;
    }
}

static int compare_positions(const void *left, const void *right)
{
    uint32_t first = *(const uint32_t *)left, second = *(const uint32_t *)right;
    return (first > second) - (first < second);
}

/* Ends the spans of the sites from `site` outwards that dominate nothing from `position` on. */
static Site *close_spans(Rewriter *rewriter, Site *site, uint32_t position)
{
    for (; site && cfg_node(rewriter->cfg, site->block)->leave <= position; site = site->outer) {
        VEC_PUSH(rewriter->pass->scratch, rewriter->spans,
                 (Span){ cfg_node(rewriter->cfg, site->block)->leave, site->outer });
    }
    return site;
}

static void find_spans(Rewriter *rewriter)
{
    Arena *scratch = rewriter->pass->scratch;
    if (rewriter->positions.count > 1)
        qsort(rewriter->positions.items, rewriter->positions.count, sizeof(uint32_t), compare_positions);
    rewriter->spans.count = 0;
    VEC_PUSH(scratch, rewriter->spans, (Span){ 0, NULL });
    Site *open = NULL;
    VEC_FOR_EACH (uint32_t, position, rewriter->positions) {
        Site *site = &rewriter->sites[rewriter->cfg->tree[*position]->index];
        site->outer = close_spans(rewriter, open, *position);
        VEC_PUSH(scratch, rewriter->spans, (Span){ *position, site });
        open = site;
    }
    close_spans(rewriter, open, UINT32_MAX);
}

static Site *nearest_site(const Rewriter *rewriter, const IrBlock *block)
{
    uint32_t position = cfg_node(rewriter->cfg, block)->enter, low = 0, high = rewriter->spans.count;
    while (high - low > 1) {
        uint32_t middle = (low + high) / 2;
        *(rewriter->spans.items[middle].start <= position ? &low : &high) = middle;
    }
    return rewriter->spans.items[low].site;
}

static IrInst *phi_at(Rewriter *rewriter, Site *site)
{
    if (!site->phi) {
        site->phi = ir_phi_for_variable(site->block, rewriter->variable);
        VEC_PUSH(rewriter->pass->scratch, rewriter->unfinished_phis, site->phi);
    }
    return site->phi;
}

/* With no site, the value that the variable starts with. */
static IrInst *value_after(Rewriter *rewriter, Site *site)
{
    const IrInst *variable = rewriter->variable;
    if (site)
        return site->last_store ? ir_operand(site->last_store, 1) : phi_at(rewriter, site);
    return variable->operand_count > 1 ? ir_operand(variable, 1)
                                       : ir_undef(rewriter->pass->module, ir_pointee(variable->type));
}

static IrInst *value_at_top(Rewriter *rewriter, const IrBlock *block)
{
    Site *site = existing_site(rewriter, block);
    if (!site)
        return value_after(rewriter, nearest_site(rewriter, block));
    return site->is_join ? phi_at(rewriter, site) : value_after(rewriter, site->outer);
}

static void replace_load(const Pass *pass, IrInst *load, IrInst *value)
{
    pass_remark(pass, REMARK_CHANGED, "stored-value", load, value);
    if (value->block)
        value->flags |= load->flags & IR_NON_UNIFORM;
    ir_replace(load, value);
}

static void replace_loads(Rewriter *rewriter, const Access *accesses)
{
    mark_joins(rewriter);
    find_spans(rewriter);
    LIST_FOR_EACH (const Access, access, accesses) {
        if (access->inst->op == SpvOpLoad)
            replace_load(rewriter->pass, access->inst, value_at_top(rewriter, access->block));
    }
    while (rewriter->unfinished_phis.count) {
        IrInst *phi = VEC_POP(rewriter->unfinished_phis);
        for (uint32_t i = 0; i < phi->operand_count; i++) {
            const IrBlock *from = phi->block->predecessors.items[i];
            if (cfg_node(rewriter->cfg, from)->is_reachable)
                ir_set_operand(phi, i, value_after(rewriter, nearest_site(rewriter, from)));
        }
    }
}

static void remove_promoted(const Pass *pass, IrInst *inst)
{
    pass_remark(pass, REMARK_CHANGED, "promoted", inst, NULL);
    ir_remove(inst);
}

static void promote(Rewriter *rewriter, IrInst *variable, const Access *accesses)
{
    rewriter->variable = variable;
    rewriter->positions.count = 0;
    bool has_loads = false;
    LIST_FOR_EACH (const Access, access, accesses) {
        if (access->inst->op == SpvOpStore)
            site_at(rewriter, access->block)->last_store = access->inst;
        else
            has_loads = true;
    }
    if (has_loads)
        replace_loads(rewriter, accesses);
    LIST_FOR_EACH (const Access, access, accesses) {
        if (access->inst->op == SpvOpStore)
            remove_promoted(rewriter->pass, access->inst);
    }
    remove_promoted(rewriter->pass, variable);
}

/* What a store in the same block decides is settled at once. */
static void add_access(const Pass *pass, Access *head, IrInst *inst)
{
    Access *latest = head->next;
    if (!latest || latest->block != inst->block || latest->inst->op != SpvOpStore) {
        head->next = ARENA_NEW(pass->scratch, Access);
        *head->next = (Access){ inst, inst->block, latest };
    } else if (inst->op == SpvOpLoad) {
        replace_load(pass, inst, ir_operand(latest->inst, 1));
    } else {
        remove_promoted(pass, latest->inst);
        latest->inst = inst;
    }
}

PassResult ssa_rewrite_run(Pass *pass)
{
    IrFunction *function = pass->function;
    IrInstVec variables = { 0 };
    FOR_EACH_LOCAL (variable, function) {
        if (is_promotable(pass, variable))
            VEC_PUSH(pass->scratch, variables, variable);
    }
    if (!variables.count)
        return PASS_UNCHANGED;

    Rewriter rewriter = { pass, pass_cfg(pass),
                          .sites = ARENA_ARRAY(pass->scratch, Site, function->block_count) };
    /* By value index: an empty head for each variable that is to be promoted. */
    Access **lists = ARENA_ARRAY(pass->scratch, Access *, function->value_count);
    VEC_FOR_EACH (IrInst *, variable, variables)
        lists[(*variable)->index] = ARENA_NEW(pass->scratch, Access);
    IR_FOR_EACH_BLOCK (block, function) {
        IR_FOR_EACH_INST (inst, block) {
            bool is_local_access =
                (inst->op == SpvOpLoad || inst->op == SpvOpStore) && ir_operand(inst, 0)->block;
            if (is_local_access && lists[ir_operand(inst, 0)->index])
                add_access(pass, lists[ir_operand(inst, 0)->index], inst);
        }
    }
    VEC_FOR_EACH (IrInst *, variable, variables)
        promote(&rewriter, *variable, lists[(*variable)->index]->next);
    return PASS_CHANGED;
}
