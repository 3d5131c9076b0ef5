/* ccp.c: conditional constant propagation (Wegman and Zadeck, 1991).
 *
 * Does:    Presumes that no block runs and that every value is a constant not yet known, and gives up each
 *          presumption only when it must. So it finds what folding alone cannot: a value that goes round a
 *          loop and is changed only in code that the value itself keeps from running.
 *              x = 1;  while (...) { if (x != 1) x = 2; }  use(x)    becomes    ...  use(1)
 *          Each value changes at most twice.
 * Assumes: SSA form; it does not look into memory.
 * Keeps:   Blocks and edges: a branch on a constant is left for --eliminate-dead-branches.
 */
#include "postprocess/optimizer/pass.h"
#include "postprocess/optimizer/restructure.h"
#include "postprocess/optimizer/worklist.h"

typedef struct Reach {
    bool runs;
    bool takes_every_edge;
    IrBlock *taken; /* otherwise, the one successor that it is known to branch to */
} Reach;

typedef struct Propagation {
    Pass *pass;
    FloatLicence licence;
    /* By index: null while nothing is known, then a constant, and at last the value itself. */
    IrInst **values;
    Reach *blocks;
    Worklist pending;
    VEC(IrArgument) arguments;
} Propagation;

static IrInst *value_of(const Propagation *propagation, IrInst *value)
{
    return value->block && value->op != SpvOpFunctionParameter ? propagation->values[value->index] : value;
}

/* Takes in one more thing that the instruction may give. True if that is news. */
static bool meet(Propagation *propagation, IrInst *inst, IrInst *value)
{
    IrInst **known = &propagation->values[inst->index];
    if (!value || value == *known || *known == inst)
        return false;
    *known = *known || !ir_is_constant(value) ? inst : value;
    return true;
}

/* A phi takes in each operand by itself, so one with many is not read again and again. */
static void meet_operand(Propagation *propagation, IrInst *phi, uint32_t index)
{
    const Reach *from = &propagation->blocks[phi->block->predecessors.items[index]->index];
    if ((from->takes_every_edge || from->taken == phi->block) &&
        meet(propagation, phi, value_of(propagation, ir_operand(phi, index))))
        worklist_add(&propagation->pending, phi);
}

static void enter(Propagation *propagation, IrBlock *block)
{
    Reach *reach = &propagation->blocks[block->index];
    if (reach->runs)
        return;
    reach->runs = true;
    IR_FOR_EACH_INST_REVERSE (inst, block)
        worklist_add(&propagation->pending, inst);
}

static void take_edge(Propagation *propagation, const IrBlock *from, IrBlock *target)
{
    enter(propagation, target);
    IR_FOR_EACH_PHI (phi, target)
        meet_operand(propagation, phi, ir_predecessor_index(target, from));
}

static void visit_terminator(Propagation *propagation, IrInst *terminator)
{
    Reach *reach = &propagation->blocks[terminator->block->index];
    bool chooses = terminator->op == SpvOpBranchConditional || terminator->op == SpvOpSwitch;
    IrInst *selector = chooses ? value_of(propagation, ir_operand(terminator, 0)) : terminator;
    if (!selector || reach->takes_every_edge)
        return;
    if (ir_is_constant(selector)) {
        reach->taken = target_for_constant(terminator, selector);
        take_edge(propagation, terminator->block, reach->taken);
        return;
    }
    reach->takes_every_edge = true;
    IR_FOR_EACH_SUCCESSOR (successor, terminator->block)
        take_edge(propagation, terminator->block, successor);
}

static IrInst *compute(Propagation *propagation, IrInst *inst)
{
    if (inst->op == SpvOpSelect) {
        IrInst *condition = value_of(propagation, ir_operand(inst, 0));
        if (condition && (condition->op == SpvOpConstantTrue || condition->op == SpvOpConstantFalse))
            return value_of(propagation, ir_operand(inst, ir_constant_bits(condition) ? 1 : 2));
    }
    VEC_RESERVE(propagation->pass->scratch, propagation->arguments, inst->operand_count);
    IrArgument *arguments = propagation->arguments.items;
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        arguments[i] = ir_argument(inst, i);
        if (!arguments[i].value || i < first_argument(inst))
            continue;
        arguments[i].value = value_of(propagation, arguments[i].value);
        if (!arguments[i].value || !ir_is_constant(arguments[i].value))
            return arguments[i].value ? inst : NULL;
    }
    IrInst *constant = fold_constants(propagation->pass->module, propagation->licence, inst, arguments);
    return constant ? constant : inst;
}

static void visit_value(Propagation *propagation, IrInst *inst)
{
    if (inst->op != SpvOpPhi &&
        (propagation->values[inst->index] == inst || !meet(propagation, inst, compute(propagation, inst))))
        return;
    IR_FOR_EACH_USE (use, inst) {
        if (use->user->op == SpvOpPhi)
            meet_operand(propagation, use->user, ir_use_index(use));
        else if (propagation->blocks[use->user->block->index].runs)
            worklist_add(&propagation->pending, use->user);
    }
}

PassResult ccp_run(Pass *pass)
{
    IrFunction *function = pass->function;
    Propagation propagation = { .pass = pass,
                                .licence = pass->policy->float_licence,
                                .values = ARENA_ARRAY(pass->scratch, IrInst *, function->value_count),
                                .blocks = ARENA_ARRAY(pass->scratch, Reach, function->block_count),
                                .pending = { pass->scratch } };
    enter(&propagation, function->first);
    for (IrInst *inst; (inst = worklist_take(&propagation.pending));) {
        if (inst == inst->block->last)
            visit_terminator(&propagation, inst);
        else if (inst->type)
            visit_value(&propagation, inst);
    }

    bool changed = false;
    IR_FOR_EACH_BLOCK (block, function) {
        IR_FOR_EACH_INST (inst, block) {
            IrInst *constant = propagation.values[inst->index];
            if (constant && constant != inst) {
                pass_remark(pass, REMARK_CHANGED, "constant", inst, constant);
                ir_replace(inst, constant);
                changed = true;
            }
        }
    }
    return changed;
}
