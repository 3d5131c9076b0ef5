/* checker.c: testing the rules of the IR that the editing calls keep and that passes rely on.
 *
 * The checks of a function go from its lists to its meaning, and each may assume that the earlier ones
 * passed.
 */
#include "spirv_builder/checker.h"

#include "spirv_builder/builder.h"
#include "spirv_builder/dominators.h"
#include "spirv_builder/grammar.h"
#include "spirv_builder/links.h"
#include "support/text.h"

typedef struct Checker {
    IrFunction *function;
    Arena *scratch;
    IrFault fault;
    const IrInst **values; /* by index */
    uint32_t *positions;   /* by index: the place of each value in the function's list */
    IrDominators dominators;
} Checker;

/* Keeps the first fault. Returns whether the rule holds. */
static bool require(Checker *checker, bool holds, const IrInst *inst, const char *otherwise)
{
    if (!holds && !checker->fault.message)
        checker->fault = (IrFault){ otherwise, inst };
    return holds;
}

static void enter_value(Checker *checker, const IrInst *inst, uint32_t *position)
{
    require(checker, !ir_is_removed(inst), inst, "a removed instruction is still in its list");
    if (!require(checker, inst->index < checker->function->value_count && !checker->values[inst->index], inst,
                 "an index is out of range or used twice"))
        return;
    checker->values[inst->index] = inst;
    checker->positions[inst->index] = (*position)++;
}

static void check_instruction_list(Checker *checker, const IrBlock *block, uint32_t *position)
{
    const IrInst *previous = NULL, *last_leading = NULL;
    IR_FOR_EACH_INST (inst, block) {
        enter_value(checker, inst, position);
        require(checker, inst->block == block && inst->previous == previous, inst,
                "a block's list is broken");
        require(checker, ir_is_terminator((SpvOp)inst->op) == !inst->next, inst,
                "a block must end with its only terminator");
        if (inst->op == SpvOpPhi || ir_is_variable(inst)) {
            require(checker,
                    previous == last_leading && ir_is_variable(inst) == (block == checker->function->first),
                    inst, "variables must be at the top of the entry block, and phis at the top of another");
            last_leading = inst;
        }
        previous = inst;
    }
    require(checker, previous, &block->label, "a block is empty");
    require(checker, block->last == previous && block->last_leading == last_leading, &block->label,
            "a block's list is broken");
}

static void check_lists(Checker *checker)
{
    const IrFunction *function = checker->function;
    bool *has_index = ARENA_ARRAY(checker->scratch, bool, function->block_count);
    const IrBlock *previous = NULL;
    uint32_t position = 0;
    VEC_FOR_EACH (IrInst *, parameter, function->parameters)
        enter_value(checker, *parameter, &position);
    IR_FOR_EACH_BLOCK (block, function) {
        require(checker, block->function == function && block->previous == previous, &block->label,
                "a function's list is broken");
        if (require(checker, block->index < function->block_count && !has_index[block->index], &block->label,
                    "a block's index is out of range or used twice"))
            has_index[block->index] = true;
        enter_value(checker, &block->label, &position);
        check_instruction_list(checker, block, &position);
        previous = block;
    }
    require(checker, function->last == previous, &function->inst, "a function's list is broken");
}

static bool is_here(const Checker *checker, const IrInst *value)
{
    return value->index < checker->function->value_count && checker->values[value->index] == value;
}

static void check_operands(Checker *checker, const IrInst *inst)
{
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        const IrOperand *operand = &inst->operands[i];
        const IrInst *value = operand->value;
        if (!value)
            continue;
        require(checker, !ir_is_removed(value), inst, "an operand has been removed");
        require(checker, !value->block || (inst->block && is_here(checker, value)), inst,
                "an operand belongs to another function");
        require(checker, operand->user == inst && operand->link_to_this && *operand->link_to_this == operand,
                inst, "an operand is missing from its value's uses");
        require(checker,
                value->op != SpvOpVariable || is_bare_access(inst, operand) ||
                    value->flags & IR_HAS_OTHER_USES,
                inst, "a variable does not know of this use");
    }
    require(checker, !inst->type || (!inst->type->block && !inst->type->type && !ir_is_removed(inst->type)),
            inst, "a result type is not a type");
}

static void check_uses_of(Checker *checker, const IrInst *value)
{
    IR_FOR_EACH_USE (use, value) {
        require(checker,
                use->value == value && !ir_is_removed(use->user) &&
                    ir_use_index(use) < use->user->operand_count,
                value, "a use is out of date");
    }
}

static void check_uses(Checker *checker)
{
    for (uint32_t i = 0; i < checker->function->value_count; i++) {
        if (checker->values[i]) {
            check_operands(checker, checker->values[i]);
            check_uses_of(checker, checker->values[i]);
        }
    }
}

static void check_edges(Checker *checker)
{
    const IrFunction *function = checker->function;
    uint32_t *counts = ARENA_ARRAY(checker->scratch, uint32_t, function->block_count);
    const IrBlock **last_from = ARENA_ARRAY(checker->scratch, const IrBlock *, function->block_count);
    IR_FOR_EACH_BLOCK (block, function) {
        IR_FOR_EACH_SUCCESSOR (successor, block) {
            if (last_from[successor->index] == block)
                continue;
            last_from[successor->index] = block;
            counts[successor->index]++;
            require(checker, find_predecessor(successor, block) < successor->predecessors.count, block->last,
                    "an edge is missing from its target's predecessors");
        }
    }
    require(checker, !counts[function->first->index], &function->first->label,
            "a branch goes to the entry block");
    IR_FOR_EACH_BLOCK (block, function) {
        require(checker, counts[block->index] == block->predecessors.count, &block->label,
                "a predecessor has no edge");
        IR_FOR_EACH_PHI (phi, block)
            require(checker, phi->operand_count == block->predecessors.count, phi,
                    "a phi needs one operand for each predecessor");
    }
}

static const IrInst *operand_type(const IrInst *inst, uint32_t index)
{
    return index < inst->operand_count && ir_operand(inst, index) ? ir_operand(inst, index)->type : NULL;
}

/* An untyped pointer may point at anything. */
static bool points_at(const IrInst *pointer_type, const IrInst *type)
{
    return pointer_type && type &&
           (pointer_type->op == SpvOpTypeUntypedPointerKHR ||
            (pointer_type->op == SpvOpTypePointer && ir_pointee(pointer_type) == type));
}

static bool fits_callee(const IrInst *call)
{
    IrInst *callee = call->operand_count ? ir_operand(call, 0) : NULL;
    if (!callee || callee->op != SpvOpFunction || call->type != callee->type)
        return false;
    return ir_as_function(callee)->parameters.count == call->operand_count - 1;
}

static bool has_labels_from(const IrInst *terminator, uint32_t first)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < terminator->operand_count; i++) {
        const IrInst *value = ir_operand(terminator, i);
        if (value && (value->op == SpvOpLabel) != (i >= first))
            return false;
        count += value && i >= first;
    }
    return count > 0;
}

static bool has_right_types(const IrFunction *function, const IrInst *inst)
{
    const IrInst *first = operand_type(inst, 0);
    switch (inst->op) {
    case SpvOpPhi:
        for (uint32_t i = 0; i < inst->operand_count; i++) {
            if (operand_type(inst, i) != inst->type)
                return false;
        }
        return true;
    case SpvOpLoad:
        return points_at(first, inst->type);
    case SpvOpStore:
        return points_at(first, operand_type(inst, 1));
    case SpvOpFunctionCall:
        return fits_callee(inst);
    case SpvOpBranch:
        return has_labels_from(inst, 0);
    case SpvOpBranchConditional:
        return first && first->op == SpvOpTypeBool && has_labels_from(inst, 1);
    case SpvOpSwitch:
        return first && first->op == SpvOpTypeInt && has_labels_from(inst, 1);
    case SpvOpReturn:
        return function->inst.type->op == SpvOpTypeVoid;
    case SpvOpReturnValue:
        return first == function->inst.type;
    default:
        return true;
    }
}

static void check_types(Checker *checker)
{
    IR_FOR_EACH_BLOCK (block, checker->function) {
        IR_FOR_EACH_INST (inst, block)
            require(checker, has_right_types(checker->function, inst), inst,
                    "the operands have the wrong types");
    }
}

static void check_definitions_reach(Checker *checker, const IrInst *inst)
{
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        const IrInst *value = ir_operand(inst, i);
        if (!value || !value->block || value->op == SpvOpLabel)
            continue;
        const IrInst *use = inst->op == SpvOpPhi ? inst->block->predecessors.items[i]->last : inst;
        bool reaches = value->block == use->block
                           ? checker->positions[value->index] < checker->positions[use->index]
                           : ir_dominates(&checker->dominators, value->block, use->block);
        require(checker, reaches || !ir_is_reachable(&checker->dominators, use->block), inst,
                "an operand does not dominate its use");
        require(checker, value->op != SpvOpSampledImage || value->block == inst->block, inst,
                "an OpSampledImage is used outside its block");
    }
}

static void check_dominance(Checker *checker)
{
    checker->dominators = ir_dominators(checker->function, checker->scratch);
    for (uint32_t i = 0; i < checker->dominators.count; i++) {
        IR_FOR_EACH_INST (inst, checker->dominators.order[i])
            check_definitions_reach(checker, inst);
    }
}

static void check_header(Checker *checker, const IrBlock *header)
{
    const IrDominators *tree = &checker->dominators;
    const IrBlock *merge = header->merge, *target = header->continue_target;
    const IrInst *at = header->last;
    if (!require(checker, is_here(checker, &merge->label) && (!target || is_here(checker, &target->label)),
                 at, "a merge block or continue target has been removed"))
        return;
    require(checker, merge->merge_of == header && (!target || target->continue_of == header), at,
            "a merge block or continue target has two headers");
    require(checker, merge != header && merge != target, at,
            "a merge block has another role in its own construct");
    require(checker, at->op == SpvOpBranchConditional || at->op == (target ? SpvOpBranch : SpvOpSwitch), at,
            "a header has the wrong kind of terminator");
    require(checker, !ir_is_reachable(tree, merge) || ir_dominates(tree, header, merge), at,
            "a header does not dominate its merge block");
    require(checker, !target || !ir_is_reachable(tree, target) || ir_dominates(tree, header, target), at,
            "a header does not dominate its continue target");
}

static void check_back_edges(Checker *checker, const IrBlock *block)
{
    const IrDominators *tree = &checker->dominators;
    uint32_t count = 0;
    IR_FOR_EACH_PREDECESSOR (predecessor, block) {
        if (!ir_dominates(tree, block, predecessor))
            continue;
        require(
            checker,
            ++count == 1 && block->continue_target && ir_dominates(tree, block->continue_target, predecessor),
            predecessor->last, "only a loop's continue construct may branch back, and only from one block");
    }
}

/* Whether an edge to this block needs no construct of its own: it leaves one, or ends an iteration. */
static bool is_exit(const Checker *checker, const IrBlock *from, const IrBlock *to)
{
    if (to->merge_of || to->continue_of || ir_dominates(&checker->dominators, to, from))
        return true;
    const IrBlock *parent = checker->dominators.parent[to->index];
    return parent && parent->last->op == SpvOpSwitch;
}

static void check_divergence(Checker *checker, const IrBlock *block)
{
    const IrBlock *inside = NULL;
    require(checker, block->last->op != SpvOpSwitch, block->last, "a switch needs a merge block");
    IR_FOR_EACH_SUCCESSOR (successor, block) {
        if (is_exit(checker, block, successor))
            continue;
        require(checker, !inside || inside == successor, block->last, "a selection needs a merge block");
        inside = successor;
    }
}

static void check_structure(Checker *checker)
{
    if (!ir_has_capability(checker->function->module, SpvCapabilityKernel)) {
        for (uint32_t i = 0; i < checker->dominators.count; i++) {
            const IrBlock *block = checker->dominators.order[i];
            if (block->merge)
                check_header(checker, block);
            if (!block->merge || block->continue_target)
                check_divergence(checker, block);
            check_back_edges(checker, block);
            require(checker, !block->merge_of || block->merge_of->merge == block, &block->label,
                    "a block is no longer the merge block of its header");
            require(checker, !block->continue_of || block->continue_of->continue_target == block,
                    &block->label, "a block is no longer the continue target of its header");
        }
    }
}

static IrFault check_function(IrFunction *function, IrCheckDepth depth, Arena *scratch)
{
    static const struct {
        void (*run)(Checker *);
        IrCheckDepth depth;
    } checks[] = {
        { check_lists, IR_CHECK_MEANING },     { check_uses, IR_CHECK_LINKS_TOO },
        { check_edges, IR_CHECK_LINKS_TOO },   { check_types, IR_CHECK_MEANING },
        { check_dominance, IR_CHECK_MEANING }, { check_structure, IR_CHECK_MEANING },
    };
    if (ir_is_only_declared(function) && function->first == function->last)
        return (IrFault){ 0 };
    ArenaMark mark = arena_mark(scratch);
    Checker checker = { .function = function,
                        .scratch = scratch,
                        .values = ARENA_ARRAY(scratch, const IrInst *, function->value_count),
                        .positions = ARENA_ARRAY(scratch, uint32_t, function->value_count) };
    for (uint32_t i = 0; i < COUNT_OF(checks) && !checker.fault.message; i++) {
        if (checks[i].depth <= depth)
            checks[i].run(&checker);
    }
    arena_roll_back(scratch, mark);
    return checker.fault;
}

IrFault ir_check_module(IrModule *module, IrCheckDepth depth, Arena *scratch)
{
    Checker checker = { 0 };
    for (IrInst *global = module->first_global; global && depth == IR_CHECK_LINKS_TOO;
         global = global->next) {
        check_operands(&checker, global);
        check_uses_of(&checker, global);
    }
    VEC_FOR_EACH (IrEntryPoint *, entry, module->entry_points)
        require(&checker, !ir_is_removed(&(*entry)->function->inst), &(*entry)->function->inst,
                "an entry point has been removed");
    for (IrFunction *function = module->first_function; function && !checker.fault.message;
         function = function->next)
        checker.fault = check_function(function, depth, scratch);
    return checker.fault;
}

const char *ir_check(IrModule *module, Arena *scratch)
{
    IrFault fault = ir_check_module(module, IR_CHECK_LINKS_TOO, scratch);
    if (!fault.message)
        return NULL;
    const GrammarEntry *entry = grammar_instruction(fault.inst->op);
    const char *opcode = entry ? grammar_name(entry) : "an unknown instruction";
    const IrBlock *block = fault.inst->block;
    if (!block)
        return arena_format(scratch, "%s (%s)", fault.message, opcode);
    const char *function = ir_name(&block->function->inst);
    return arena_format(scratch, "%s (%s in block %u of %s)", fault.message, opcode, block->index,
                        function ? function : "a function");
}
