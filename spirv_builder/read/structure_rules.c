/* structure_rules.c: checks that a function's branches respect its constructs.
 *
 * One depth-first search puts each reachable block in its innermost construct. A branch stays in that
 * construct and goes forwards, or else it is one of the exits that SPIR-V allows: to the construct's merge
 * block, a break, a continue, or a loop's one back edge.
 */
#include "spirv_builder/read/rules.h"

typedef struct Construct {
    const IrBlock *header;           /* null for the whole function */
    const IrBlock *loop, *breakable; /* the headers of the innermost loop, and loop or switch */
    bool is_continuing;              /* it is, or is in, the continue construct of `loop` */
} Construct;

typedef struct BlockState {
    const Construct *home;  /* the construct that it lies in */
    const Construct *inner; /* the one that its branches start in: for a header, its own */
    uint32_t next_operand;  /* of its terminator */
    bool is_on_path;
    const IrBlock *latch;  /* of a loop header: the block with the back edge */
    const IrBlock *onward; /* its successor within its construct */
} BlockState;

typedef struct Search {
    Arena *scratch;
    BlockState *states;
    VEC(const IrBlock *) path;
} Search;

static const Construct *keep(Search *search, Construct construct)
{
    return arena_copy(search->scratch, &construct, sizeof construct);
}

/* Nothing may have led to the block before its header does. */
static bool claim(Search *search, const IrBlock *block, const Construct *home)
{
    bool is_free = !search->states[block->index].home;
    search->states[block->index].home = home;
    return is_free;
}

static const char *enter(Search *search, const IrBlock *block)
{
    BlockState *state = &search->states[block->index];
    Construct own = *state->home;

    state->inner = state->home;
    state->is_on_path = true;
    VEC_PUSH(search->scratch, search->path, block);
    if (own.is_continuing && block->last->op != SpvOpUnreachable &&
        !ir_next_successor(block, &(uint32_t){ 0 }))
        return "a continue construct can only lead back to its loop's header";
    if (!block->merge)
        return NULL;

    own.header = block;
    if (block->continue_target)
        own = (Construct){ block, block, block };
    else if (block->last->op == SpvOpSwitch)
        own.breakable = block;
    state->inner = keep(search, own);
    own.is_continuing = true;
    bool has_continue_construct = block->continue_target && block->continue_target != block;
    if (!claim(search, block->merge, state->home) ||
        (has_continue_construct && !claim(search, block->continue_target, keep(search, own))))
        return "its merge block or continue target is reached from outside its construct";
    return NULL;
}

/* For a role that one block may have: notes the block, and tells whether no other had it. */
static bool is_only(const IrBlock **holder, const IrBlock *block)
{
    bool is_first = !*holder || *holder == block;
    *holder = block;
    return is_first;
}

static bool take_back_edge(Search *search, const IrBlock *block, const Construct *construct)
{
    const IrBlock *loop = construct->loop;
    return is_only(&search->states[loop->index].latch, block) && construct->header == loop &&
           (construct->is_continuing || loop->continue_target == loop);
}

static bool is_exit(const IrBlock *block, const Construct *construct, const IrBlock *target)
{
    const IrBlock *loop = construct->loop;

    if (loop && target == loop->merge)
        return !construct->is_continuing || (construct->header == loop && ir_branches_to(block, loop));
    if (loop && target == loop->continue_target)
        return !construct->is_continuing;
    return (construct->header && target == construct->header->merge) ||
           (construct->breakable && target == construct->breakable->merge);
}

static const char *follow(Search *search, const IrBlock *block, const IrBlock *target)
{
    const Construct *construct = search->states[block->index].inner;
    BlockState *state = &search->states[target->index];

    if (target == construct->loop)
        return take_back_edge(search, block, construct)
                   ? NULL
                   : "a loop has one back edge, from the end of its continue construct";
    if (!state->home)
        state->home = construct;
    if (state->home != construct && !is_exit(block, construct, target))
        return "it enters a construct past its header, or leaves one by no structured exit";
    bool is_selection = block->merge && !block->continue_target;
    if (state->home == construct && !is_selection && !is_only(&search->states[block->index].onward, target))
        return "a branch that goes two ways needs a merge instruction";
    if (state->is_on_path)
        return "it leads backwards, but not to the header of its loop";
    return state->inner ? NULL : enter(search, target);
}

IrFault check_constructs(const IrFunction *function, Arena *scratch)
{
    static const Construct WHOLE_FUNCTION = { 0 };
    Search search = { scratch, ARENA_ARRAY(scratch, BlockState, function->block_count) };

    claim(&search, function->first, &WHOLE_FUNCTION);
    IrFault fault = { enter(&search, function->first), function->first->last };
    while (search.path.count && !fault.message) {
        const IrBlock *block = VEC_LAST(search.path);
        BlockState *state = &search.states[block->index];
        const IrBlock *target = ir_next_successor(block, &state->next_operand);
        if (target) {
            fault.message = follow(&search, block, target);
            fault.inst = VEC_LAST(search.path)->last;
        } else {
            state->is_on_path = false;
            search.path.count--;
        }
    }
    return fault;
}
