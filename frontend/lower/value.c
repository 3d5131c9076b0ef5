/* value.c: making instructions, or in a constant expression the constants that they would give. */
#include "frontend/lower/lower.h"
#include "spirv_builder/evaluate.h"

/* SPIR-V 3.56.7: what OpSpecConstantOp may do in a shader. */
static bool can_specialize(const IrModule *module, SpvOp op)
{
    static const struct {
        uint16_t first, last;
    } RANGES[] = {
        { SpvOpVectorShuffle, SpvOpVectorShuffle },
        { SpvOpCompositeExtract, SpvOpCompositeInsert },
        { SpvOpSConvert, SpvOpQuantizeToF16 },
        { SpvOpSNegate, SpvOpSNegate },
        { SpvOpIAdd, SpvOpIAdd },
        { SpvOpISub, SpvOpISub },
        { SpvOpIMul, SpvOpIMul },
        { SpvOpUDiv, SpvOpSDiv },
        { SpvOpUMod, SpvOpSMod },
        { SpvOpLogicalEqual, SpvOpSLessThanEqual },
        { SpvOpShiftRightLogical, SpvOpNot },
    };
    for (size_t i = 0; i < COUNT_OF(RANGES); i++) {
        if (op >= RANGES[i].first && op <= RANGES[i].last)
            return true;
    }
    return op == SpvOpUConvert && module->target.spirv_version >= SPIRV_VERSION(1, 4);
}

static bool are_constants(uint32_t count, const IrArgument *arguments)
{
    for (uint32_t i = 0; i < count; i++) {
        if (arguments[i].value && !ir_is_constant(arguments[i].value) &&
            !ir_is_spec_constant(arguments[i].value))
            return false;
    }
    return true;
}

/* An array's size and a layout need a number now, so each derived constant's default is worked out with it.
 */
static IrInst *with_default(Lowering *lowering, IrInst *constant, SpvOp op, uint32_t count,
                            const IrArgument *arguments)
{
    IrArgument *defaults = arena_copy(lowering->arena, arguments, count * sizeof *arguments);
    for (uint32_t i = 0; i < count; i++) {
        if (defaults[i].value && !(defaults[i].value = unit_default_value(lowering->unit, defaults[i].value)))
            return constant;
    }
    IrInst *value = ir_evaluate(lowering->module, IR_EVALUATE_ALWAYS, op, constant->type, count, defaults);
    if (value)
        map_put(lowering->arena, &lowering->unit->default_values, map_key(constant), value);
    return constant;
}

/* Putting constants together and taking them apart needs no instruction, even in a function. */
static IrInst *regroup_constants(Lowering *lowering, SpvOp op, IrInst *type, uint32_t count,
                                 const IrArgument *arguments)
{
    if ((op != SpvOpCompositeConstruct && op != SpvOpCompositeExtract) || !are_constants(count, arguments))
        return NULL;
    if (op == SpvOpCompositeExtract) {
        IrInst *composite = arguments[0].value;
        if (composite->op == SpvOpSpecConstantComposite && count == 2 &&
            arguments[1].word < composite->operand_count)
            return ir_operand(composite, arguments[1].word);
        return ir_evaluate(lowering->module, IR_EVALUATE_ALWAYS, op, type, count, arguments);
    }
    if (type->op == SpvOpTypeVector && count != ir_element_count(type))
        return NULL;
    IrInst **elements = ARENA_ARRAY(lowering->arena, IrInst *, count);
    for (uint32_t i = 0; i < count; i++)
        elements[i] = arguments[i].value;
    IrInst *composite = ir_constant_composite(lowering->module, type, count, elements);
    return ir_is_constant(composite) ? composite : with_default(lowering, composite, op, count, arguments);
}

static IrInst *evaluate(Lowering *lowering, SpvOp op, IrInst *type, uint32_t count,
                        const IrArgument *arguments)
{
    IrModule *module = lowering->module;
    IrInst *value = ir_evaluate(module, IR_EVALUATE_ALWAYS, op, type, count, arguments);
    if (value && ir_is_constant(value))
        return value;
    if (!can_specialize(module, op) || !are_constants(count, arguments))
        return give_up_evaluation(lowering, type);
    IrArgument *operands = ARENA_ARRAY(lowering->arena, IrArgument, count + 1);
    operands[0] = IR_WORD(op);
    memcpy(operands + 1, arguments, count * sizeof *arguments);
    return with_default(lowering, ir_intern(module, SpvOpSpecConstantOp, type, count + 1, operands), op,
                        count, arguments);
}

IrInst *give_up_evaluation(Lowering *lowering, IrInst *type)
{
    lowering->is_not_constant = true;
    return type ? ir_undef(lowering->module, type) : NULL;
}

IrInst *emit(Lowering *lowering, SpvOp op, IrInst *type, uint32_t count, const IrArgument *arguments)
{
    IrInst *constant = regroup_constants(lowering, op, type, count, arguments);
    if (constant)
        return constant;
    if (!lowering->builder.block)
        return evaluate(lowering, op, type, count, arguments);

    IrInst *inst = ir_emit(&lowering->builder, op, type, count, arguments);
    /* OpSampledImage must be in the block of its use, which a later argument's branches may have left. */
    IrInst *image = count ? arguments[0].value : NULL;
    if (image && image->op == SpvOpSampledImage && image->block != inst->block) {
        IrBuilder before = ir_builder_before(inst);
        ir_set_operand(inst, 0, ir_clone(&before, image));
    }
    return inst;
}

/* `lead` comes before the values. */
static IrInst *emit_with_lead(Lowering *lowering, SpvOp op, IrInst *type, uint32_t lead_count,
                              const IrArgument *lead, uint32_t count, IrInst *const *values)
{
    IrArgument few[8];
    uint32_t total = lead_count + count;
    IrArgument *arguments = total <= COUNT_OF(few) ? few : ARENA_ARRAY(lowering->arena, IrArgument, total);
    for (uint32_t i = 0; i < total; i++)
        arguments[i] = i < lead_count ? lead[i] : IR_ID(values[i - lead_count]);
    return emit(lowering, op, type, total, total ? arguments : NULL);
}

IrInst *emit_values(Lowering *lowering, SpvOp op, IrInst *type, uint32_t count, IrInst *const *values)
{
    return emit_with_lead(lowering, op, type, 0, NULL, count, values);
}

IrInst *emit_glsl(Lowering *lowering, enum GLSLstd450 instruction, IrInst *type, uint32_t count,
                  IrInst *const *values)
{
    IrInst *set = ir_import(lowering->module, "GLSL.std.450");
    return emit_with_lead(lowering, SpvOpExtInst, type, IR_ARGUMENTS(IR_ID(set), IR_WORD(instruction)), count,
                          values);
}

IrInst *emit_unary(Lowering *lowering, SpvOp op, IrInst *type, IrInst *operand)
{
    return emit(lowering, op, type, IR_ARGUMENTS(IR_ID(operand)));
}

IrInst *emit_binary(Lowering *lowering, SpvOp op, IrInst *type, IrInst *left, IrInst *right)
{
    return emit(lowering, op, type, IR_ARGUMENTS(IR_ID(left), IR_ID(right)));
}

IrInst *emit_extract(Lowering *lowering, IrInst *composite, uint32_t index)
{
    return emit(lowering, SpvOpCompositeExtract, ir_element_type(composite->type, index),
                IR_ARGUMENTS(IR_ID(composite), IR_WORD(index)));
}

IrInst *emit_splat(Lowering *lowering, IrInst *value, uint32_t count)
{
    if (count == 1 || value->type->op == SpvOpTypeVector)
        return value;
    IrInst **copies = ARENA_ARRAY(lowering->arena, IrInst *, count);
    for (uint32_t i = 0; i < count; i++)
        copies[i] = value;
    return emit_values(lowering, SpvOpCompositeConstruct,
                       ir_type_vector(lowering->module, value->type, count), count, copies);
}

IrInst *emit_swizzle(Lowering *lowering, IrInst *vector, Swizzle swizzle)
{
    if (vector->type->op != SpvOpTypeVector)
        return emit_splat(lowering, vector, swizzle.count);
    if (swizzle.count == 1)
        return emit_extract(lowering, vector, swizzle.letters[0]);
    IrArgument operands[2 + MAX_VECTOR] = { IR_ID(vector), IR_ID(vector) };
    bool is_identity = swizzle.count == ir_component_count(vector->type);
    for (uint32_t i = 0; i < swizzle.count; i++) {
        operands[2 + i] = IR_WORD(swizzle.letters[i]);
        is_identity &= swizzle.letters[i] == i;
    }
    IrInst *type = ir_type_vector(lowering->module, ir_scalar_type(vector->type), swizzle.count);
    return is_identity ? vector : emit(lowering, SpvOpVectorShuffle, type, 2U + swizzle.count, operands);
}

IrInst *emit_select(Lowering *lowering, IrInst *condition, IrInst *if_true, IrInst *if_false)
{
    /* Before SPIR-V 1.4 there is a condition for each component. Mesa needs that in a specialization constant
     * too. */
    if (lowering->module->target.spirv_version < SPIRV_VERSION(1, 4) || !lowering->builder.block)
        condition = emit_splat(lowering, condition, ir_component_count(if_true->type));
    return emit_values(lowering, SpvOpSelect, if_true->type, IR_VALUES(condition, if_true, if_false));
}

bool is_its_own_part(const Type *type)
{
    return type_is_numeric(type) && type->count == 1;
}

IrInst *emit_part(Lowering *lowering, IrInst *value, Type *type, uint32_t index)
{
    return is_its_own_part(type) ? value : emit_extract(lowering, value, index);
}

IrInst *emit_composite(Lowering *lowering, Type *type, IrInst *const *parts)
{
    return is_its_own_part(type)
               ? parts[0]
               : emit_values(lowering, SpvOpCompositeConstruct, lower_type(type), type->count, parts);
}

void require_few_leaves(Lowering *lowering, const Type *type)
{
    if (type_is_aggregate(type) && type_leaf_count(type) > FLATTENING_LIMIT)
        diag_fatal(lowering->unit->diags, lowering->position,
                   "'%s' has more than %d scalars, too many to handle one by one: use a loop",
                   type_name(type), FLATTENING_LIMIT);
}

IrBlock *new_block(Lowering *lowering)
{
    return ir_block_new(lowering->instance->ir, NULL);
}

void start_block(Lowering *lowering, IrBlock *block)
{
    lowering->builder.block = block;
}

void emit_terminator(Lowering *lowering, SpvOp op, uint32_t count, const IrArgument *arguments)
{
    if (lowering->is_in_loop_step)
        diag_error(lowering->unit->diags, lowering->position,
                   "the shader cannot end in a loop's step, or in the condition of a 'do'");
    ir_emit(&lowering->builder, op, NULL, count, arguments);
    start_block(lowering, new_block(lowering));
}
