/* inlining.c: the locations of inlined code.
 *
 * Each has a chain of DebugInlinedAt, from the innermost call to the outermost.
 * Inlining copies the chains in the callee and ends each with the new call.
 */
#include "spirv_builder/debug/records.h"

/* A longer chain loses calls in its middle, or a long line of calls would take quadratic space. */
enum { CHAIN_LIMIT = 64 };

static DebugNode *inlined_at(IrModule *module, DebugOperand line, DebugOperand scope, DebugNode *outer)
{
    DebugNode *node = debug_node(module, DEBUG_INLINED_AT, outer ? 3 : 2,
                                 (DebugOperand[]){ line, scope, DEBUG_NODE(outer) });
    node->is_optional = true;
    return node;
}

/* False if there is nothing to say of the call. */
static bool describe_call(Inlining *inlining)
{
    if (inlining->site || !inlining->call || !inlining->module->debug || !inlining->module->debug->set)
        return inlining->site;
    const DebugLocation *call = debug_location_of(inlining->module, inlining->call->location);
    DebugNode *scope = call->scope ? call->scope : inlining->call->block->function->description;
    if (!scope)
        return false;
    inlining->site =
        inlined_at(inlining->module, DEBUG_NUMBER(call->line), DEBUG_NODE(scope), call->inlined_at);
    inlining->visit = ++inlining->module->debug->last_visit;
    return true;
}

static DebugNode *inline_chain(Inlining *inlining, DebugNode *node)
{
    DebugNode *chain[CHAIN_LIMIT];
    uint32_t length = 0;
    for (; node && node->visit != inlining->visit && length < CHAIN_LIMIT; length++) {
        chain[length] = node;
        node = node->operand_count > DEBUG_INLINED_OUTER ? node->operands[DEBUG_INLINED_OUTER].node : NULL;
    }
    DebugNode *outer = node && node->visit == inlining->visit ? node->copy : inlining->site;
    while (length) {
        node = chain[--length];
        node->visit = inlining->visit;
        node->copy = outer = inlined_at(inlining->module, node->operands[DEBUG_INLINED_LINE],
                                        node->operands[DEBUG_INLINED_SCOPE], outer);
    }
    return outer;
}

IrLocation inline_location(Inlining *inlining, IrLocation location)
{
    if (!location || !describe_call(inlining))
        return location;
    if (location != inlining->last) {
        DebugLocation inlined = *debug_location_of(inlining->module, location);
        inlined.inlined_at = inline_chain(inlining, inlined.inlined_at);
        inlining->last = location;
        inlining->last_inlined = debug_add_location(inlining->module, &inlined);
    }
    return inlining->last_inlined;
}

void inline_record(Inlining *inlining, IrRecord *record)
{
    record->location = inline_location(inlining, record->location);
    if (describe_call(inlining))
        record->frame = inline_chain(inlining, record->frame);
}
