/* call_graph.c: who calls whom. */
#include "postprocess/optimizer/analysis/call_graph.h"

#include "support/bitset.h"

bool is_called_once(const IrFunction *function)
{
    const IrOperand *use = function->inst.uses;
    return use && !use->next_use && use->user->op == SpvOpFunctionCall && !function->is_entry_point;
}

typedef struct Edge {
    IrFunction *callee;
    struct Edge *next;
} Edge;

/* By the caller's index, in the order of the functions. They come from the use lists, so no body is read. */
static Edge **find_edges(IrModule *module, Arena *arena)
{
    Edge **edges = ARENA_ARRAY(arena, Edge *, module->global_count);
    IR_WALK (IrFunction, callee, module->last_function, previous) {
        IR_FOR_EACH_USE (use, &callee->inst) {
            if (!use->user->block)
                continue;
            Edge **first = &edges[use->user->block->function->inst.index], *edge = ARENA_NEW(arena, Edge);
            *edge = (Edge){ callee, *first };
            *first = edge;
        }
    }
    return edges;
}

/* A NonSemantic instruction outside the functions may name one that nothing calls. */
static bool is_root(const IrFunction *function)
{
    IR_FOR_EACH_USE (use, &function->inst) {
        if (!use->user->block)
            return true;
    }
    return function->is_entry_point;
}

IrFunctionVec callers_first(IrModule *module, Arena *arena)
{
    Edge **edges = find_edges(module, arena);
    Bitset seen = bitset_new(arena, module->global_count);
    IrFunctionVec path = { 0 }, order = { 0 };
    IR_FOR_EACH_FUNCTION (root, module) {
        if (is_root(root) && bitset_add(seen, root->inst.index))
            VEC_PUSH(arena, path, root);
        while (path.count) {
            Edge **edge = &edges[VEC_LAST(path)->inst.index];
            if (!*edge) {
                VEC_PUSH(arena, order, VEC_POP(path));
                continue;
            }
            if (bitset_add(seen, (*edge)->callee->inst.index))
                VEC_PUSH(arena, path, (*edge)->callee);
            *edge = (*edge)->next;
        }
    }
    for (uint32_t i = 0; i < order.count / 2; i++) {
        IrFunction *first = order.items[i];
        order.items[i] = order.items[order.count - 1 - i];
        order.items[order.count - 1 - i] = first;
    }
    return order;
}
