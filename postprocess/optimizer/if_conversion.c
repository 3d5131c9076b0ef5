/* if_conversion.c: turn a small selection into selects.
 *
 * Does:    Runs both arms before the branch, if they are short and can do no harm, and picks each result
 *          with OpSelect. Inner selections go first. Flatten raises the limit, and DontFlatten forbids it.
 *              if (c) x = a + 1; else x = b;    becomes    x = c ? a + 1 : b
 * Keeps:   Everything with an effect, where it is.
 */
#include "postprocess/optimizer/analysis/speculation.h"
#include "postprocess/optimizer/pass.h"

/* In simple instructions: about what a branch costs. */
enum { MAX_COST = 4, MAX_FLATTENED_COST = 64, COSTLY = 4, MAX_ARM_BLOCKS = 8 };

typedef struct Selection {
    IrBlock *header, *merge;
    IrBlock *arm_ends[2]; /* the merge block's predecessor if the condition is true, and if false */
    IrBlock *blocks[2 * MAX_ARM_BLOCKS];
    uint32_t block_count;
    int32_t allowance;
} Selection;

static int32_t cost_of(const IrInst *inst)
{
    enum GLSLstd450 glsl = ir_glsl_instruction(inst);
    if (glsl != GLSLstd450Bad)
        return glsl <= GLSLstd450Fract || (glsl >= GLSLstd450FMin && glsl <= GLSLstd450Step) ? 1 : COSTLY;
    return inst->op >= SpvOpMatrixTimesScalar && inst->op <= SpvOpOuterProduct ? COSTLY : 1;
}

static bool follow_arm(Selection *selection, uint32_t arm)
{
    IrBlock *end = selection->header, *block = ir_operand(end->last, arm + 1)->block;
    for (uint32_t length = 0; block != selection->merge; length++) {
        if (length == MAX_ARM_BLOCKS || block->last->op != SpvOpBranch || block->predecessors.count > 1 ||
            block->merge || block->merge_of || block->continue_of)
            return false;
        for (IrInst *inst = block->last->previous; inst; inst = ir_previous_inst(inst)) {
            selection->allowance -= cost_of(inst);
            if (selection->allowance < 0 || !is_safe_to_speculate(inst))
                return false;
        }
        end = selection->blocks[selection->block_count++] = block;
        block = ir_operand(block->last, 0)->block;
    }
    selection->arm_ends[arm] = end;
    return true;
}

static bool selects_whole_composites(const IrModule *module)
{
    return module->target.spirv_version >= SPIRV_VERSION(1, 4);
}

static bool can_select(const IrModule *module, const IrInst *type)
{
    if (type->op >= SpvOpTypeBool && type->op <= SpvOpTypeVector)
        return ir_component_count(type) <= 4;
    return type->op == SpvOpTypeMatrix && selects_whole_composites(module);
}

static bool can_convert(const IrModule *module, Selection *selection)
{
    const IrBlock *header = selection->header;
    if (header->control & SpvSelectionControlDontFlattenMask || selection->merge->predecessors.count != 2 ||
        selection->merge->continue_target)
        return false;
    selection->allowance = header->control & SpvSelectionControlFlattenMask ? MAX_FLATTENED_COST : MAX_COST;
    IR_FOR_EACH_PHI (phi, selection->merge) {
        if (!can_select(module, phi->type))
            return false;
    }
    return follow_arm(selection, 0) && follow_arm(selection, 1);
}

static void convert(Pass *pass, const Selection *selection)
{
    IrModule *module = pass->module;
    IrInst *branch = selection->header->last, *condition = ir_operand(branch, 0);
    pass_remark(pass, REMARK_CHANGED, "select", branch, NULL);
    for (uint32_t i = 0; i < selection->block_count; i++) {
        while (selection->blocks[i]->first != selection->blocks[i]->last)
            ir_move_before(selection->blocks[i]->first, branch);
    }

    uint32_t if_true = ir_predecessor_index(selection->merge, selection->arm_ends[0]);
    IrBuilder builder = ir_builder_before(branch);
    IR_FOR_EACH_PHI (phi, selection->merge) {
        IrInst *choice = condition;
        uint32_t count = ir_component_count(phi->type);
        builder.flags = 0;
        if (count > 1 && !selects_whole_composites(module)) {
            choice = ir_emit_values(&builder, SpvOpCompositeConstruct,
                                    ir_type_vector(module, condition->type, count), count,
                                    (IrInst *[]){ condition, condition, condition, condition });
        }
        builder.flags = phi->flags & IR_DECORATION_FLAGS;
        ir_replace(phi,
                   ir_emit_values(&builder, SpvOpSelect, phi->type,
                                  IR_VALUES(choice, ir_operand(phi, if_true), ir_operand(phi, !if_true))));
    }
    ir_bypass_construct(selection->header);
    for (uint32_t i = 0; i < selection->block_count; i++)
        ir_remove_block(selection->blocks[i]);
}

PassResult if_conversion_run(Pass *pass)
{
    PassResult result = PASS_UNCHANGED;
    IR_FOR_EACH_BLOCK_REVERSE (block, pass->function) {
        if (!block->merge || block->continue_target || block->last->op != SpvOpBranchConditional)
            continue;
        Selection selection = { block, block->merge };
        if (can_convert(pass->module, &selection)) {
            convert(pass, &selection);
            result = PASS_CHANGED_IN_ORDER;
        }
    }
    return result;
}
