/* merge_return.c: give a function one return, at its end, so that it can be inlined.
 *
 * Does:    Wraps the body in a switch with only a default, and turns each return into a break. A break
 *          leaves just one loop or switch, so after each of those a flag says whether to break again.
 *              for (;;) { if (c) return 1; ... }  rest
 *          becomes
 *              switch (0) { for (;;) { if (c) break; ... }  if (returning) break;  rest }  return result
 * Keeps:   What the function computes. dissolve_constructs.c makes plain selections of simple cases.
 */
#include "postprocess/optimizer/pass.h"
#include "postprocess/optimizer/restructure.h"

/* An edge on which the function is returning. */
typedef struct Exit {
    IrBlock *from;
    IrInst *value; /* null in a void function */
    struct Exit *next;
} Exit;

typedef struct Merger {
    Pass *pass;
    const Cfg *cfg;
    IrBlock *end;
    Exit *final_exits;
    Exit **exits; /* by the index of the header that they leave */
} Merger;

static bool is_return(const IrInst *inst)
{
    return inst->op == SpvOpReturn || inst->op == SpvOpReturnValue;
}

static bool returns_early(Pass *pass)
{
    const IrBlock *found = NULL;
    IR_FOR_EACH_BLOCK (block, pass->function) {
        if (found && is_return(block->last))
            return true;
        if (is_return(block->last))
            found = block;
    }
    return found && found != pass->function->last && cfg_node(pass_cfg(pass), found)->header;
}

/* Notes an exit at the depth of `place`, and returns the block that it must branch to. */
static IrBlock *add_exit(Merger *merger, const IrBlock *place, IrBlock *from, IrInst *value)
{
    const CfgNode *node = cfg_node(merger->cfg, place);
    IrBlock *header = node->loop ? node->loop : node->breakable; /* a switch in a loop may leave the loop */
    Exit **first = header ? &merger->exits[header->index] : &merger->final_exits;
    Exit *exit = ARENA_NEW(merger->pass->scratch, Exit);
    *exit = (Exit){ from, value, *first };
    *first = exit;
    return header ? header->merge : merger->end;
}

static IrInst *join_results(IrBlock *block, const Exit *exits)
{
    if (!exits->value)
        return NULL;
    IrInst *phi = ir_phi(block, exits->value->type);
    phi->flags |= block->function->inst.flags & IR_RELAXED_PRECISION;
    LIST_FOR_EACH (const Exit, exit, exits)
        ir_set_operand(phi, ir_predecessor_index(block, exit->from), exit->value);
    return phi;
}

static IrInst *returning_flag(IrModule *module, IrBlock *block, const Exit *exits)
{
    IrInst *flag = ir_phi(block, ir_type_bool(module));
    for (uint32_t i = 0; i < flag->operand_count; i++)
        ir_set_operand(flag, i, ir_constant_bool(module, false));
    LIST_FOR_EACH (const Exit, exit, exits)
        ir_set_operand(flag, ir_predecessor_index(block, exit->from), ir_constant_bool(module, true));
    return flag;
}

/* Gives the construct a new merge block, which passes its exits on outwards. */
static void relay_exits(Merger *merger, IrBlock *header)
{
    Arena *scratch = merger->pass->scratch;
    IrBlock *rest = header->merge;
    IrBlockVec sources = { 0 };
    IR_FOR_EACH_PREDECESSOR (source, rest) {
        bool is_back_edge =
            rest->continue_target && source->index >= rest->index && source->index < merger->end->index;
        if (!is_back_edge)
            VEC_PUSH(scratch, sources, source);
    }
    IrBlock *relay = funnel_edges(sources, rest, scratch);
    ir_set_structure(header, relay, header->continue_target);

    const Exit *exits = merger->exits[header->index];
    IrBlock *outer = add_exit(merger, header, relay, join_results(relay, exits));
    if (!cfg_node(merger->cfg, rest)->is_reachable) {
        ir_redirect_edge(relay, rest, outer);
        return;
    }
    IrInst *flag = returning_flag(merger->pass->module, relay, exits);
    IrBlock *onward = ir_split_edge(relay, rest);
    IrBuilder builder = ir_remove_terminator(relay);
    ir_branch_if(&builder, flag, outer, onward);
}

PassResult merge_return_run(Pass *pass)
{
    IrFunction *function = pass->function;
    if (!returns_early(pass) || (ir_is_opaque(function->inst.type) && !pass->policy->is_legalizing))
        return PASS_UNCHANGED;

    uint32_t block_count = function->block_count;
    Merger merger = { pass, pass_cfg(pass), .exits = ARENA_ARRAY(pass->scratch, Exit *, block_count) };
    merger.end = ir_block_new(function, NULL);
    IrBuilder at_end = ir_builder_at_end(merger.end);
    bool has_relays = false;
    for (IrBlock *block = function->first; block != merger.end; block = ir_next_block(block)) {
        if (block->merge_of && merger.exits[block->merge_of->index]) {
            relay_exits(&merger, block->merge_of);
            has_relays = true;
        }
        if (block->index < block_count && is_return(block->last)) {
            pass_remark(pass, REMARK_CHANGED, "return-to-break", block->last, NULL);
            IrInst *value = block->last->operand_count ? ir_operand(block->last, 0) : NULL;
            IrBuilder builder = ir_remove_terminator(block);
            ir_branch(&builder, add_exit(&merger, block, block, value));
            at_end.location = builder.location;
        }
    }
    IrInst *result = join_results(merger.end, merger.final_exits);
    ir_emit_values(&at_end, result ? SpvOpReturnValue : SpvOpReturn, NULL, result ? 1 : 0, &result);
    ir_split_block(ir_first_ordinary(function->first));
    make_trivial_switch(function->first, merger.end);
    if (has_relays)
        repair_dominance(function, pass->scratch);
    return PASS_CHANGED_FLOW;
}
