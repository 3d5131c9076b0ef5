/* simplify.c: replace each instruction by a constant, by another value, or by something cheaper.
 *
 * Does:    Visits instructions in order, so operands come before their users. Each is folded if its
 *          operands are constants, and else offered to the rules for its opcode. Whatever changes, its
 *          users are visited again, and whatever loses its last use is removed.
 *              %2 = iadd %1, 3;  %3 = iadd %2, 4    becomes    %3 = iadd %1, 7
 *          Algebraic rules are rows in rules.c; those that need code are in the other files here.
 * Assumes: Nothing, though it finds little before variables have become values.
 * Keeps:   Blocks and edges: a branch on a constant is left for --eliminate-dead-branches.
 */
#include "postprocess/optimizer/simplify/simplifier.h"

#include "support/bitset.h"

IrInst *simplifier_emit(Simplifier *simplifier, SpvOp op, IrInst *type, uint32_t count,
                        const IrArgument *arguments)
{
    IrBuilder builder = ir_builder_replacing(simplifier->inst);
    IrInst *inst = ir_emit(&builder, op, type, count, arguments);
    worklist_add(&simplifier->pending, inst);
    return inst;
}

IrArgument *simplifier_arguments(Simplifier *simplifier, const IrInst *inst)
{
    IrArgument *arguments = ARENA_ARRAY(simplifier->pass->scratch, IrArgument, inst->operand_count);
    for (uint32_t i = 0; i < inst->operand_count; i++)
        arguments[i] = ir_argument(inst, i);
    return arguments;
}

IrInst *simplifier_cast(Simplifier *simplifier, IrInst *value, IrInst *type)
{
    if (value->type == type)
        return value;
    return simplifier_emit(simplifier, SpvOpBitcast, type, IR_ARGUMENTS(IR_ID(value)));
}

static void strand_operands(Simplifier *simplifier, const IrInst *inst)
{
    IR_FOR_EACH_OPERAND (operand, inst) {
        if (operand->block && operand->type)
            VEC_PUSH(simplifier->pass->scratch, simplifier->stranded, operand);
    }
}

void simplifier_rewrite(Simplifier *simplifier, const char *rule, SpvOp op, uint32_t count,
                        const IrArgument *arguments)
{
    IrInst *inst = simplifier->inst;
    pass_remark(simplifier->pass, REMARK_CHANGED, rule, inst, NULL);
    strand_operands(simplifier, inst);
    ir_rewrite(inst, op, count, arguments);
    worklist_add_users(&simplifier->pending, inst);
    worklist_add(&simplifier->pending, inst);
    simplifier->changed = true;
}

static bool is_unused(const IrInst *inst)
{
    return !inst->uses && inst->type && !ir_is_variable(inst) && inst->op != SpvOpFunctionParameter &&
           !(ir_effects(inst) & IR_WRITES);
}

static void remove_stranded(Simplifier *simplifier)
{
    while (simplifier->stranded.count) {
        IrInst *value = VEC_POP(simplifier->stranded);
        if (ir_is_removed(value))
            continue;
        if (has_one_use(value)) {
            /* Some rules wait until a value is not shared. */
            worklist_add(&simplifier->pending, value->uses->user);
        } else if (is_unused(value)) {
            pass_remark(simplifier->pass, REMARK_CHANGED, "unused", value, NULL);
            strand_operands(simplifier, value);
            ir_remove(value);
            simplifier->changed = true;
        }
    }
}

static void replace(Simplifier *simplifier, IrInst *inst, IrInst *simpler)
{
    pass_remark(simplifier->pass, REMARK_CHANGED, simplifier->rule, inst, simpler);
    if (simpler->block && simpler->op != SpvOpVariable)
        simpler->flags |= inst->flags & IR_NON_UNIFORM;
    worklist_add_users(&simplifier->pending, inst);
    strand_operands(simplifier, inst);
    ir_replace(inst, simpler);
    simplifier->changed = true;
}

static bool has_constant_operands(const IrInst *inst)
{
    for (uint32_t i = first_argument(inst); i < inst->operand_count; i++) {
        if (ir_operand(inst, i) && !is_any_constant(ir_operand(inst, i)))
            return false;
    }
    return inst->op != SpvOpPhi;
}

static IrInst *fold(Simplifier *simplifier, IrInst *inst)
{
    const IrArgument *arguments = simplifier_arguments(simplifier, inst);
    return by_rule(simplifier, "constant",
                   fold_constants(simplifier->module, simplifier->licence, inst, arguments));
}

/* The rules that belong to one opcode. */
static Simplification *own_rules(const IrInst *inst)
{
    bool is_vector = inst->type && inst->type->op == SpvOpTypeVector;
    /* clang-format off */
    switch (inst->op) {
    case SpvOpPhi:                  return simplify_phi;
    case SpvOpBranchConditional:    return simplify_branch;
    case SpvOpSelect:               return simplify_select;
    case SpvOpLogicalNot:           return simplify_not;
    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain:  return simplify_access_chain;
    case SpvOpLoad:                 return simplify_load;
    case SpvOpCopyObject:
    case SpvOpCopyLogical:          return simplify_copy;
    case SpvOpCompositeExtract:     return simplify_extract;
    case SpvOpCompositeInsert:      return is_vector ? simplify_vector : simplify_insert;
    case SpvOpCompositeConstruct:   return simplify_construct;
    case SpvOpVectorShuffle:        return simplify_vector;
    case SpvOpVectorExtractDynamic:
    case SpvOpVectorInsertDynamic:  return simplify_dynamic_index;
    case SpvOpFMul:                 return is_vector ? simplify_scaling : NULL;
    case SpvOpDot:                  return simplify_dot;
    case SpvOpBitcast:              return simplify_bitcast;
    case SpvOpUConvert:
    case SpvOpSConvert:
    case SpvOpFConvert:             return simplify_conversion;
    case SpvOpBitwiseAnd:
    case SpvOpShiftRightLogical:
    case SpvOpUDiv:
    case SpvOpUMod:
    case SpvOpULessThan:
    case SpvOpUGreaterThanEqual:    return simplify_by_known_bits;
    case SpvOpExtInst:              return simplify_output_pointer;
    default:                        break;
    }
    /* clang-format on */
    bool reads_image =
        (inst->op >= SpvOpImageSampleImplicitLod && inst->op <= SpvOpImageRead) ||
        (inst->op >= SpvOpImageSparseSampleImplicitLod && inst->op <= SpvOpImageSparseDrefGather);
    return reads_image ? simplify_image_offset : NULL;
}

static bool is_arithmetic(SpvOp op)
{
    return (op >= SpvOpConvertFToU && op <= SpvOpBitCount) || op == SpvOpExtInst || op == SpvOpTranspose;
}

static IrInst *find_simpler(Simplifier *simplifier, IrInst *inst)
{
    Simplification *rules = own_rules(inst);
    bool computes = is_arithmetic((SpvOp)inst->op);
    if ((!rules && !computes) || (is_decorated(inst) && inst->op != SpvOpPhi))
        return NULL;
    bool is_constant = has_constant_operands(inst);
    IrInst *simpler = is_constant ? fold(simplifier, inst) : NULL;
    if (!simpler && rules)
        simpler = rules(simplifier, inst);
    if (simpler || !computes)
        return simpler;
    simpler = simplify_by_rules(simplifier, inst);
    if (simpler || is_constant)
        return simpler ? simpler : simplify_to_spec_constant(simplifier, inst);
    simpler = simplify_over_select(simplifier, inst);
    return simpler ? simpler : simplify_signedness(simplifier, inst);
}

static void visit(Simplifier *simplifier, IrInst *inst)
{
    simplifier->inst = inst;
    inst->flags |= IR_SETTLED;
    IrInst *simpler = find_simpler(simplifier, inst);
    if (simpler)
        replace(simplifier, inst, simpler);
    else if (!inst->uses && inst->type)
        VEC_PUSH(simplifier->pass->scratch, simplifier->stranded, inst);
    remove_stranded(simplifier);
}

/* What an earlier run has settled can be skipped, unless it uses something that has changed since:
 * rules also look at the operands of operands. Those for phis and constructs look further still. */
static bool needs_visit(IrInst *inst, Bitset uses_changed, uint32_t count)
{
    if (inst->flags & IR_SETTLED)
        return (inst->index < count && bitset_has(uses_changed, inst->index)) || inst->op == SpvOpPhi ||
               inst->op == SpvOpCompositeConstruct || (inst->type && !inst->uses);
    IR_FOR_EACH_USE (use, inst) {
        if (use->user->flags & IR_SETTLED && use->user->index < count)
            bitset_add(uses_changed, use->user->index);
    }
    return true;
}

PassResult simplify_run(Pass *pass)
{
    Simplifier simplifier = { pass, pass->module, pass->policy->float_licence, { pass->scratch } };
    /* All count as waiting until the walk has passed them, so the list itself holds only second visits. */
    Worklist *pending = &simplifier.pending;
    uint32_t count = pass->function->value_count;
    VEC_RESERVE(pass->scratch, pending->is_pending, count);
    pending->is_pending.count = count;
    memset(pending->is_pending.items, true, count);
    Bitset uses_changed = bitset_new(pass->scratch, count);

    IR_FOR_EACH_BLOCK (block, pass->function) {
        /* A removed instruction still leads to the next. */
        for (IrInst *next = block->first; next; next = ir_next_inst(next)) {
            pending->is_pending.items[next->index] = false;
            if (!needs_visit(next, uses_changed, count))
                continue;
            for (IrInst *inst = next; inst && !ir_is_removed(inst); inst = worklist_take(pending))
                visit(&simplifier, inst);
        }
    }
    return simplifier.changed;
}
