/* ssa_rewrite.c: turn local variables into values and phis.
 *
 * Does:    Replaces each load of a variable that is only loaded and stored by the value that reaches it.
 *          A phi may be needed in the iterated dominance frontier of the stores (Cytron et al., 1991),
 *          but is made only once a load asks for it. Each variable costs time for its own accesses and
 *          phis alone: the definition that reaches a block is found by binary search.
 *              store %v, %x;  %y = load %v;  use %y    becomes    use %x
 * Keeps:   Blocks and edges.
 */
#include "postprocess/optimizer/analysis/pointers.h"
#include "postprocess/optimizer/pass.h"

/* Here a block goes by its position in the dominator tree. It dominates those from there to its `leave`. */

/* A block that gives a variable a new value. */
typedef struct Site {
    struct Local *local;
    uint32_t position, leave;
    bool is_join; /* values meet at its top */
    IrInst *last_store, *phi;
    struct Site *outer; /* the nearest site of the variable that dominates it */
    struct Site *next;  /* of the variable, newest first */
    struct Site *next_in_block;
} Site;

/* From this position on, `site` is the nearest that dominates. */
typedef struct Span {
    uint32_t start;
    Site *site;
} Span;

typedef struct Local {
    IrInst *variable;
    Site *sites;
    bool is_read_across_blocks;
    /* Its first store, if that dominates all its loads, as an initializer does. Nothing outside matters then.
     */
    const Site *start;
    VEC(Span) spans;
} Local;

typedef struct Frontier {
    uint32_t position, leave;
    struct Frontier *next;
} Frontier;

typedef VEC(Site *) SiteVec;

typedef struct Rewriter {
    Pass *pass;
    Arena *scratch;
    const Cfg *cfg;
    VEC(Local) locals;
    Local **local_of;     /* by value index */
    Frontier **frontiers; /* by position */
    Site **sites;         /* by position */
    IrInstVec copies;     /* stores of what a load that is still to be replaced gives */
    SiteVec pending;
} Rewriter;

static bool is_promotable(const Pass *pass, const IrInst *variable)
{
    if (variable->op != SpvOpVariable ||
        (ir_is_opaque(ir_pointee(variable->type)) && !pass->policy->is_legalizing))
        return false;
    if (!(variable->flags & IR_HAS_OTHER_USES))
        return true;
    IR_FOR_EACH_USE (use, variable) {
        if (!is_loaded_from(use) && !is_stored_to(use))
            return false;
    }
    return true;
}

static void replace_load(const Pass *pass, IrInst *load, IrInst *value)
{
    pass_remark(pass, REMARK_CHANGED, "stored-value", load, value);
    if (value->block)
        value->flags |= load->flags & IR_NON_UNIFORM;
    ir_replace(load, value);
}

static void remove_promoted(const Pass *pass, IrInst *inst)
{
    pass_remark(pass, REMARK_CHANGED, "promoted", inst, NULL);
    ir_remove(inst);
}

/* ---- 1. Within each block ---- */

static Site *add_site(Rewriter *rewriter, Local *local, uint32_t position, uint32_t leave)
{
    Site *site = arena_allocate_uninitialized(rewriter->scratch, sizeof *site);
    *site = (Site){ local, position, leave, .next = local->sites };
    if (!local->sites && !local->is_read_across_blocks)
        local->start = site;
    return local->sites = site;
}

static bool is_after_start(const Local *local, uint32_t position)
{
    return !local->start || (position > local->start->position && position < local->start->leave);
}

/* Null unless it is a load or store of a promoted variable. */
static Local *local_accessed_by(const Rewriter *rewriter, const IrInst *inst)
{
    if (inst->op != SpvOpLoad && inst->op != SpvOpStore)
        return NULL;
    const IrInst *pointer = ir_operand(inst, 0);
    return pointer->op == SpvOpVariable && pointer->block ? rewriter->local_of[pointer->index] : NULL;
}

/* A removed store still tells its value, but would not learn of that being replaced. */
static void retire_store(Rewriter *rewriter, IrInst *store)
{
    if (local_accessed_by(rewriter, ir_operand(store, 1)))
        VEC_PUSH(rewriter->scratch, rewriter->copies, store);
    else
        remove_promoted(rewriter->pass, store);
}

/* What a store in the same block decides is settled at once. */
static void visit_access(Rewriter *rewriter, Local *local, IrInst *access, const CfgNode *node)
{
    Site *site = local->sites && local->sites->position == node->enter ? local->sites : NULL;
    if (access->op == SpvOpStore) {
        if (!site)
            site = add_site(rewriter, local, node->enter, node->leave);
        site->last_store = access;
        retire_store(rewriter, access);
    } else if (site) {
        replace_load(rewriter->pass, access, ir_operand(site->last_store, 1));
    } else {
        local->is_read_across_blocks = true;
        if (!is_after_start(local, node->enter))
            local->start = NULL;
    }
}

/* A join is in the frontier of each block from a predecessor up to, but without, its dominator. */
static void add_to_frontiers(Rewriter *rewriter, const IrBlock *join)
{
    const Cfg *cfg = rewriter->cfg;
    const CfgNode *node = cfg_node(cfg, join);
    IR_FOR_EACH_PREDECESSOR (predecessor, join) {
        if (!cfg_node(cfg, predecessor)->is_reachable)
            continue;
        for (const IrBlock *block = predecessor; block != node->dominator;
             block = cfg_node(cfg, block)->dominator) {
            Frontier **first = &rewriter->frontiers[cfg_node(cfg, block)->enter];
            if (*first && (*first)->position == node->enter)
                break;
            Frontier *frontier = ARENA_NEW(rewriter->scratch, Frontier);
            *frontier = (Frontier){ node->enter, node->leave, *first };
            *first = frontier;
        }
    }
}

static void visit_block(Rewriter *rewriter, IrBlock *block)
{
    add_to_frontiers(rewriter, block);
    IR_FOR_EACH_INST (inst, block) {
        Local *local = local_accessed_by(rewriter, inst);
        if (local)
            visit_access(rewriter, local, inst, cfg_node(rewriter->cfg, block));
    }
}

/* ---- 2. Where values meet ---- */

static void enter_site(Rewriter *rewriter, Site *site)
{
    site->next_in_block = rewriter->sites[site->position];
    rewriter->sites[site->position] = site;
    VEC_PUSH(rewriter->scratch, rewriter->pending, site);
}

/* Variables come one at a time, so if this one has a site in a block, it is the block's newest. */
static void find_joins(Rewriter *rewriter, Local *local)
{
    LIST_FOR_EACH (Site, site, local->sites)
        enter_site(rewriter, site);
    while (rewriter->pending.count) {
        LIST_FOR_EACH (Frontier, join, rewriter->frontiers[VEC_POP(rewriter->pending)->position]) {
            if (!is_after_start(local, join->position))
                continue;
            const Site *newest = rewriter->sites[join->position];
            if (!newest || newest->local != local)
                enter_site(rewriter, add_site(rewriter, local, join->position, join->leave));
            rewriter->sites[join->position]->is_join = true;
        }
    }
}

/* ---- 3. Which site dominates where ---- */

/* Ends the spans of the sites that dominate nothing from `position` on. Returns the site that is left. */
static Site *close_spans(Rewriter *rewriter, Local *local, uint32_t position)
{
    Site *site = local->spans.count ? VEC_LAST(local->spans).site : NULL;
    for (; site && site->leave <= position; site = site->outer)
        VEC_PUSH(rewriter->scratch, local->spans, (Span){ site->leave, site->outer });
    return site;
}

static void find_spans(Rewriter *rewriter)
{
    for (uint32_t position = 0; position < rewriter->cfg->reachable_count; position++) {
        for (Site *site = rewriter->sites[position]; site; site = site->next_in_block) {
            site->outer = close_spans(rewriter, site->local, position);
            VEC_PUSH(rewriter->scratch, site->local->spans, (Span){ position, site });
        }
    }
    VEC_FOR_EACH (Local, local, rewriter->locals)
        close_spans(rewriter, local, UINT32_MAX);
}

static Site *nearest_site(const Local *local, uint32_t position)
{
    uint32_t low = 0, high = local->spans.count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (local->spans.items[middle].start <= position)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? local->spans.items[low - 1].site : NULL;
}

/* ---- 4. Across blocks ---- */

static IrInst *phi_at(Rewriter *rewriter, Site *site)
{
    if (!site->phi) {
        site->phi = ir_phi_for_variable(rewriter->cfg->tree[site->position], site->local->variable);
        VEC_PUSH(rewriter->scratch, rewriter->pending, site);
    }
    return site->phi;
}

/* With no site, the value that the variable starts with. */
static IrInst *value_after(Rewriter *rewriter, const Local *local, Site *site)
{
    const IrInst *variable = local->variable;
    if (site)
        return site->last_store ? ir_operand(site->last_store, 1) : phi_at(rewriter, site);
    return variable->operand_count > 1 ? ir_operand(variable, 1)
                                       : ir_undef(rewriter->pass->module, ir_pointee(variable->type));
}

static IrInst *value_at_top(Rewriter *rewriter, const Local *local, const IrBlock *block)
{
    uint32_t position = cfg_node(rewriter->cfg, block)->enter;
    Site *site = nearest_site(local, position);
    if (!site || site->position != position)
        return value_after(rewriter, local, site);
    return site->is_join ? phi_at(rewriter, site) : value_after(rewriter, local, site->outer);
}

static void fill_phi(Rewriter *rewriter, const Site *site)
{
    IrInst *phi = site->phi;
    for (uint32_t i = 0; i < phi->operand_count; i++) {
        const CfgNode *from = cfg_node(rewriter->cfg, phi->block->predecessors.items[i]);
        if (from->is_reachable)
            ir_set_operand(phi, i,
                           value_after(rewriter, site->local, nearest_site(site->local, from->enter)));
    }
}

static void replace_loads(Rewriter *rewriter, IrBlock *block)
{
    IR_FOR_EACH_INST (inst, block) {
        const Local *local = inst->op == SpvOpLoad ? local_accessed_by(rewriter, inst) : NULL;
        if (local)
            replace_load(rewriter->pass, inst, value_at_top(rewriter, local, block));
        while (rewriter->pending.count)
            fill_phi(rewriter, VEC_POP(rewriter->pending));
    }
}

static void remove_variables(const Rewriter *rewriter)
{
    VEC_FOR_EACH (IrInst *, store, rewriter->copies)
        remove_promoted(rewriter->pass, *store);
    VEC_FOR_EACH (Local, local, rewriter->locals)
        remove_promoted(rewriter->pass, local->variable);
}

PassResult ssa_rewrite_run(Pass *pass)
{
    IrFunction *function = pass->function;
    Rewriter rewriter = { pass, pass->scratch };
    FOR_EACH_LOCAL (variable, function) {
        if (is_promotable(pass, variable))
            VEC_PUSH(pass->scratch, rewriter.locals, (Local){ variable });
    }
    if (!rewriter.locals.count)
        return PASS_UNCHANGED;

    rewriter.cfg = pass_cfg(pass);
    rewriter.local_of = ARENA_ARRAY(pass->scratch, Local *, function->value_count);
    rewriter.frontiers = ARENA_ARRAY(pass->scratch, Frontier *, function->block_count);
    rewriter.sites = ARENA_ARRAY(pass->scratch, Site *, function->block_count);
    VEC_FOR_EACH (Local, local, rewriter.locals)
        rewriter.local_of[local->variable->index] = local;
    IR_FOR_EACH_BLOCK (block, function)
        visit_block(&rewriter, block);
    VEC_FOR_EACH (Local, local, rewriter.locals) {
        if (local->is_read_across_blocks)
            find_joins(&rewriter, local);
    }
    find_spans(&rewriter);
    IR_FOR_EACH_BLOCK (block, function)
        replace_loads(&rewriter, block);
    remove_variables(&rewriter);
    return PASS_CHANGED;
}
