/* dominators.c: the semi-NCA algorithm, a simpler form of Lengauer and Tarjan's.
 *
 * It finds each block's semidominator with path compression, and then its immediate dominator as the
 * nearest common ancestor of that and its parent in a depth-first search. Unlike the iterative algorithm,
 * it does not slow down on a block with thousands of predecessors.
 */
#include "spirv_builder/dominators.h"

/* Vertices are numbered from 1 in the order of the search; 0 is none. */
typedef struct Vertex {
    IrBlock *block;
    uint32_t next_edge;
    uint32_t dominator; /* at first the parent in the search */
    uint32_t semidominator;
    uint32_t ancestor, least; /* the compressed path upwards, and the least semidominator on it */
} Vertex;

typedef struct Search {
    Vertex *vertices;
    uint32_t count;
    uint32_t *numbers; /* by block index */
    uint32_t *path;
} Search;

static void search_depth_first(Search *search, IrBlock *entry)
{
    uint32_t current = 0;
    for (IrBlock *block = entry; block || current;) {
        if (!block) {
            current = search->vertices[current].dominator;
        } else if (!search->numbers[block->index]) {
            uint32_t number = search->numbers[block->index] = ++search->count;
            search->vertices[number] = (Vertex){ block, 0, current, number, current, number };
            current = number;
        }
        Vertex *vertex = &search->vertices[current];
        block = current ? ir_next_successor(vertex->block, &vertex->next_edge) : NULL;
    }
}

/* The least semidominator on the path up from `start` through the vertices after `limit`. */
static uint32_t least_on_path(Search *search, uint32_t start, uint32_t limit)
{
    Vertex *vertices = search->vertices;
    uint32_t length = 0;
    for (uint32_t at = start; vertices[at].ancestor > limit; at = vertices[at].ancestor)
        search->path[length++] = at;
    while (length) {
        Vertex *vertex = &vertices[search->path[--length]], *above = &vertices[vertex->ancestor];
        vertex->least = MIN(vertex->least, above->least);
        vertex->ancestor = above->ancestor;
    }
    return vertices[start].least;
}

static void find_immediate_dominators(Search *search)
{
    Vertex *vertices = search->vertices;
    for (uint32_t number = search->count; number > 1; number--) {
        Vertex *vertex = &vertices[number];
        IR_FOR_EACH_PREDECESSOR (predecessor, vertex->block) {
            uint32_t from = search->numbers[predecessor->index];
            uint32_t candidate = from > number ? least_on_path(search, from, number) : from;
            if (candidate)
                vertex->semidominator = MIN(vertex->semidominator, candidate);
        }
        vertex->least = vertex->semidominator;
    }
    for (Vertex *vertex = &vertices[2]; vertex <= &vertices[search->count]; vertex++) {
        while (vertex->dominator > vertex->semidominator)
            vertex->dominator = vertices[vertex->dominator].dominator;
    }
}

/* Gives each subtree a range of positions within its parent's. */
static void lay_out(IrDominators *tree, const Search *search, const IrFunction *function)
{
    const Vertex *vertices = search->vertices;
    for (uint32_t number = search->count; number > 0; number--) {
        uint32_t index = vertices[number].block->index;
        IrBlock *parent = tree->parent[index] = vertices[vertices[number].dominator].block;
        tree->size[index]++;
        if (parent)
            tree->size[parent->index] += tree->size[index];
    }
    uint32_t *taken = memset(search->path, 0, function->block_count * sizeof *taken);
    IR_FOR_EACH_BLOCK (block, function) {
        IrBlock *parent = tree->parent[block->index];
        if (parent) {
            tree->position[block->index] = 1 + taken[parent->index];
            taken[parent->index] += tree->size[block->index];
        }
    }
    for (uint32_t number = 1; number <= search->count; number++) {
        IrBlock *block = vertices[number].block, *parent = tree->parent[block->index];
        if (parent)
            tree->position[block->index] += tree->position[parent->index];
        tree->order[tree->position[block->index]] = block;
    }
}

IrDominators ir_dominators(const IrFunction *function, Arena *arena)
{
    uint32_t count = function->block_count;
    IrDominators tree = { .order = ARENA_ARRAY(arena, IrBlock *, count),
                          .parent = ARENA_ARRAY(arena, IrBlock *, count),
                          .position = ARENA_ARRAY(arena, uint32_t, count),
                          .size = ARENA_ARRAY(arena, uint32_t, count) };
    ArenaMark mark = arena_mark(arena);
    Search search = { .vertices = ARENA_ARRAY(arena, Vertex, count + 1),
                      .numbers = ARENA_ARRAY(arena, uint32_t, count),
                      .path = ARENA_ARRAY(arena, uint32_t, count) };
    search_depth_first(&search, function->first);
    find_immediate_dominators(&search);
    tree.count = search.count;
    lay_out(&tree, &search, function);
    arena_roll_back(arena, mark);
    return tree;
}
