/* inline_calls.c: put the bodies of functions in place of their calls.
 *
 * Does:    Moves the body of a function that has one call, and goes on with the calls in it, so a long
 *          chain of calls costs no more than its length. Copies any other body while the budget lasts.
 * Assumes: merge_return.c has run on the callees. Those that have several calls had theirs inlined first.
 * Keeps:   A call to a function that asks for that, or that might not return to a continue construct,
 *          whose back edge must stay reachable.
 */
#include "postprocess/optimizer/analysis/call_graph.h"
#include "postprocess/optimizer/analysis/pointers.h"
#include "postprocess/optimizer/pass.h"

enum {
    MAX_DEPTH = 1000,  /* SPIR-V lets constructs nest 1023 deep */
    CALL_SIZE = 16,    /* instructions that inlining saves: the call, and what folds afterwards... */
    ARGUMENT_SIZE = 6, /* ...and for each argument its variable, stores and loads */
    LEGALIZING_OVERDRAFT = 1000000 /* how far past the budget legalization may go */
};

/* Where a call is, counting from the function that is being inlined into. */
typedef struct Site {
    IrInst *call;
    uint32_t depth;
    bool is_continuing;
} Site;

typedef struct Body {
    IrBlock *returning; /* the block that returns, if any does */
    uint32_t size, depth;
    bool returns_early, has_dead_end;
    VEC(Site) calls;
} Body;

typedef struct Inliner {
    Pass *pass;
    Cfg cfg;
    Map bodies;
    VEC(Site) pending;
} Inliner;

static bool has_successor(const IrBlock *block)
{
    return block->last->op >= SpvOpBranch && block->last->op <= SpvOpSwitch;
}

static void survey_block(Inliner *inliner, Body *body, IrBlock *block)
{
    const CfgNode *node = cfg_node(&inliner->cfg, block);
    body->depth = MAX(body->depth, node->depth);
    IR_FOR_EACH_INST (inst, block) {
        body->size++;
        if (inst->op == SpvOpFunctionCall)
            VEC_PUSH(inliner->pass->scratch, body->calls, (Site){ inst, node->depth, node->is_continuing });
    }
    if (block->last->op == SpvOpReturn || block->last->op == SpvOpReturnValue) {
        body->returns_early |= body->returning || node->header;
        body->returning = block;
    } else {
        body->has_dead_end |= !has_successor(block);
    }
}

static const Body *body_of(Inliner *inliner, IrFunction *function)
{
    Arena *scratch = inliner->pass->scratch;
    Body *body = map_get(&inliner->bodies, map_key(function));
    if (body)
        return body;
    body = ARENA_NEW(scratch, Body);
    map_put(scratch, &inliner->bodies, map_key(function), body);
    cfg_renew(&inliner->cfg, function, scratch, scratch);
    IR_FOR_EACH_BLOCK (block, function)
        survey_block(inliner, body, block);
    return body;
}

/* The first comes off the stack first. */
static void add_calls(Inliner *inliner, const Body *body, Site outer)
{
    for (uint32_t i = body->calls.count; i--;) {
        Site site = body->calls.items[i];
        VEC_PUSH(inliner->pass->scratch, inliner->pending,
                 (Site){ site.call, outer.depth + site.depth, outer.is_continuing || site.is_continuing });
    }
}

/* Null if there is none. */
static const char *reason_to_keep(const Pass *pass, Site site, const IrFunction *callee, const Body *body)
{
    const PassPolicy *policy = pass->policy;
    if (callee == pass->function)
        return "recursive";
    if (site.call->type->op == SpvOpTypeVoid && site.call->uses)
        return "call-is-named"; /* by a NonSemantic instruction, which nothing could then name */
    if (body->returns_early)
        return "returns-early";
    if (site.is_continuing && (body->has_dead_end || !body->returning))
        return "may-not-return-to-continue-construct";
    if (site.depth + body->depth >= MAX_DEPTH)
        return "nested-too-deeply";
    if (!policy->is_legalizing && ir_word(&callee->inst, 0) & SpvFunctionControlDontInlineMask)
        return "dont-inline";
    if (body->size <= CALL_SIZE + ARGUMENT_SIZE * callee->parameters.count || is_called_once(callee))
        return NULL;
    if (policy->is_legalizing)
        return body->size > policy->growth_budget + LEGALIZING_OVERDRAFT ? "growth-budget" : NULL;
    return policy->favors_size || body->size > policy->growth_budget ? "growth-budget" : NULL;
}

/* Puts a copy of the callee's blocks after `head`. Returns the copy of `returning`. */
static IrBlock *copy_body(Pass *pass, IrInst *call, IrBlock *head, const IrBlock *returning)
{
    Arena *scratch = pass->scratch;
    ArenaMark mark = arena_mark(scratch);
    IrFunction *callee = ir_as_function(ir_operand(call, 0));
    IrCloner cloner = { pass->function, call, ARENA_ARRAY(scratch, IrInst *, callee->value_count),
                        ARENA_ARRAY(scratch, IrBlock *, callee->block_count) };
    for (uint32_t i = 0; i < callee->parameters.count; i++)
        cloner.values[callee->parameters.items[i]->index] = ir_operand(call, i + 1);
    IrBlockVec blocks = { 0 };
    VEC_RESERVE(scratch, blocks, callee->block_count);
    IR_FOR_EACH_BLOCK (block, callee)
        VEC_PUSH(scratch, blocks, block);
    ir_clone_blocks(&cloner, blocks.items, blocks.count, head);
    IrBlock *copy = returning ? cloner.blocks[returning->index] : NULL;
    arena_roll_back(scratch, mark);
    return copy;
}

/* Before legalization, an argument may point to another storage class than its parameter does. */
static void retype_arguments(Pass *pass, const IrInst *call, const IrInst *function_type)
{
    for (uint32_t i = 1; i < call->operand_count; i++) {
        IrInst *argument = ir_operand(call, i);
        if (is_pointer(argument) && argument->type != ir_operand(function_type, i))
            retype_derived_pointers(pass->module, argument, pass->scratch);
    }
}

static void replace_call(IrModule *module, IrInst *call, const IrBlock *returning)
{
    for (uint32_t i = 1; i < call->operand_count; i++)
        ir_spread_sampled_image(ir_operand(call, i));
    if (call->type->op == SpvOpTypeVoid) {
        ir_remove(call);
        return;
    }
    IrInst *result = returning ? ir_operand(returning->last, 0) : ir_undef(module, call->type);
    if (result->block)
        result->flags |= call->flags & IR_NON_UNIFORM;
    ir_replace(call, result);
    ir_spread_sampled_image(result);
}

/* Leaves the call at the top of a block with one predecessor. Splitting moves all that follows, so for the
 * later calls of a long block, what precedes them is moved instead. */
static void put_at_top(IrInst *call)
{
    IrBlock *block = call->block;
    const IrBlock *before = block->predecessors.count == 1 ? block->predecessors.items[0] : NULL;
    if (before && before == block->previous && before->last->op == SpvOpBranch && !before->merge &&
        !block->last_leading && !block->merge_of && !block->continue_of)
        ir_pass_head_to_predecessor(call);
    else
        ir_split_block(call);
}

static void inline_call(Inliner *inliner, Site site, IrFunction *callee, const Body *body)
{
    Pass *pass = inliner->pass;
    IrInst *call = site.call;
    put_at_top(call);
    IrBlock *tail = call->block, *head = tail->previous, *returning = body->returning;
    if (is_called_once(callee)) {
        ir_move_body_to_call(call, head);
        add_calls(inliner, body, site);
    } else {
        returning = copy_body(pass, call, head, returning);
        pass->policy->growth_budget -= body->size;
    }
    ir_redirect_edge(head, tail, head->next);
    retype_arguments(pass, call, ir_operand(&callee->inst, 1));

    replace_call(pass->module, call, returning);
    if (returning) {
        IrBuilder builder = ir_remove_terminator(returning);
        ir_branch(&builder, tail);
    }
}

PassResult inline_calls_run(Pass *pass)
{
    if (pass->module->first_function == pass->module->last_function)
        return PASS_UNCHANGED;
    Inliner inliner = { pass };
    add_calls(&inliner, body_of(&inliner, pass->function), (Site){ 0 });

    PassResult result = PASS_UNCHANGED;
    while (inliner.pending.count) {
        Site site = VEC_POP(inliner.pending);
        if (site.call->block->previous && !site.call->block->predecessors.count)
            continue; /* after a call that never returns */
        IrFunction *callee = ir_as_function(ir_operand(site.call, 0));
        const Body *body = body_of(&inliner, callee);
        const char *reason = reason_to_keep(pass, site, callee, body);
        pass_remark(pass, reason ? REMARK_KEPT : REMARK_CHANGED, reason ? reason : "inlined", site.call,
                    NULL);
        if (!reason) {
            bool keeps_order = body->returning == callee->last;
            inline_call(&inliner, site, callee, body);
            result |= keeps_order ? PASS_CHANGED_IN_ORDER : PASS_CHANGED_FLOW;
        }
    }
    return result;
}
