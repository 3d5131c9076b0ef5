/* cfg.c: the dominators, constructs and loops of a pruned function.
 *
 * Pruning keeps each construct's blocks together, so one walk over the blocks finds how they nest.
 */
#include "postprocess/optimizer/cfg.h"

#include "spirv_builder/dominators.h"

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
    IrDominators dominators = ir_dominators(function, scratch);
    cfg->reachable_count = dominators.count;
    memcpy(cfg->tree, dominators.order, dominators.count * sizeof(IrBlock *));
    IR_FOR_EACH_BLOCK (block, function) {
        uint32_t size = dominators.size[block->index];
        uint32_t enter = size ? dominators.position[block->index] : dominators.count;
        cfg->nodes[block->index] = (CfgNode){ .dominator = dominators.parent[block->index],
                                              .enter = enter,
                                              .leave = enter + size,
                                              .is_reachable = size };
        place_in_constructs(cfg, block);
    }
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
