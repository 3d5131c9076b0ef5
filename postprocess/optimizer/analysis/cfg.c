/* cfg.c: the dominators, constructs and loops of a pruned function.
 *
 * Pruning's order lets one walk over the blocks find both. Each construct's blocks are together. And all
 * but the back edges into a block come from earlier ones, so its dominator is the common ancestor of those
 * in the tree so far (Cooper, Harvey and Kennedy, 2001). For blocks in any order, see dominators.h.
 */
#include "postprocess/optimizer/analysis/cfg.h"

/* The tree as indexes, which is all that the climbs need to touch. */
typedef struct Ancestor {
    uint32_t parent, size;
    uint32_t climbed_for; /* the block whose dominator was being sought when a climb last passed here */
    IrBlock *block;
} Ancestor;

/* Climbs stop where an earlier one has been, so a block with many predecessors costs each ancestor once. */
static uint32_t common_ancestor(Ancestor *tree, uint32_t found, uint32_t other, uint32_t join)
{
    while (found != other && tree[other].climbed_for != join) {
        uint32_t *later = found > other ? &found : &other;
        tree[*later].climbed_for = join;
        *later = tree[*later].parent;
    }
    return found;
}

static void place_in_tree(Cfg *cfg, Ancestor *tree, IrBlock *block)
{
    uint32_t parent = 0;
    bool is_entered = false;
    IR_FOR_EACH_PREDECESSOR (predecessor, block) {
        uint32_t from = predecessor->index;
        if (from < block->index && tree[from].size) {
            parent = is_entered ? common_ancestor(tree, parent, from, block->index) : from;
            is_entered = true;
        }
    }
    bool is_reachable = is_entered || !block->previous;
    tree[block->index] = (Ancestor){ .parent = parent, .size = is_reachable, .block = block };
    cfg->nodes[block->index] =
        (CfgNode){ .dominator = is_entered ? tree[parent].block : NULL, .is_reachable = is_reachable };
}

/* Gives each subtree the next free range within its parent's. Meanwhile `leave` is where that starts. */
static void number_tree(Cfg *cfg, Ancestor *tree, uint32_t count)
{
    for (uint32_t index = count - 1; index > 0; index--)
        tree[tree[index].parent].size += tree[index].size;
    cfg->reachable_count = tree[0].size;
    for (uint32_t index = 0; index < count; index++) {
        CfgNode *node = &cfg->nodes[index], *parent = &cfg->nodes[tree[index].parent];
        if (!node->is_reachable) {
            node->enter = node->leave = cfg->reachable_count;
            continue;
        }
        node->enter = parent->leave;
        parent->leave += tree[index].size;
        node->leave = node->enter + 1;
        cfg->tree[node->enter] = tree[index].block;
    }
}

static void place_in_constructs(Cfg *cfg, const IrBlock *block)
{
    CfgNode *node = &cfg->nodes[block->index];
    IrBlock *previous = block->previous;
    IrBlock *header = !previous || previous->merge ? previous : cfg_node(cfg, previous)->header;
    while (header && header->merge->index <= block->index)
        header = cfg_node(cfg, header)->header;

    node->is_continuing = block->continue_of;
    if (!header)
        return;
    const CfgNode *outer = cfg_node(cfg, header);
    node->header = header;
    node->loop = header->continue_target ? header : outer->loop;
    node->breakable = header->continue_target || header->last->op == SpvOpSwitch ? header : outer->breakable;
    node->depth = outer->depth + 1;
    node->is_continuing |=
        outer->is_continuing || (header->continue_target && header->continue_target->index <= block->index);
}

void cfg_renew(Cfg *cfg, IrFunction *function, Arena *arena, Arena *scratch)
{
    if (function->block_count > cfg->capacity) {
        cfg->capacity = MAX(function->block_count, 2 * cfg->capacity);
        cfg->nodes = arena_allocate_uninitialized(arena, cfg->capacity * sizeof(CfgNode));
        cfg->tree = arena_allocate_uninitialized(arena, cfg->capacity * sizeof(IrBlock *));
    }
    ArenaMark mark = arena_mark(scratch);
    Ancestor *tree = arena_allocate_uninitialized(scratch, function->block_count * sizeof *tree);
    IR_FOR_EACH_BLOCK (block, function) {
        place_in_tree(cfg, tree, block);
        place_in_constructs(cfg, block);
    }
    number_tree(cfg, tree, function->block_count);
    arena_roll_back(scratch, mark);
}

bool cfg_body_falls_through(const Cfg *cfg, const IrBlock *loop)
{
    const IrBlock *target = loop->continue_target;
    if (target == loop || target->predecessors.count == 0)
        return true;
    const IrBlock *last = target->predecessors.items[0];
    if (target->predecessors.count > 1 ||
        (last != loop && (last->merge || cfg_node(cfg, last)->header != loop)))
        return false;
    IR_FOR_EACH_SUCCESSOR (successor, last) {
        if (successor != target && successor != loop->merge)
            return false;
    }
    return true;
}
