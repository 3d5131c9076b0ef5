/* constants.c: making and taking apart the constants that types.h declares. */
#include "spirv_builder/types.h"

enum { MAX_COMPONENTS = 16 };

static IrInst *scalar_constant(IrModule *module, IrInst *type, uint64_t bits)
{
    if (type->op == SpvOpTypeBool)
        return ir_intern(module, bits & 1 ? SpvOpConstantTrue : SpvOpConstantFalse, type, 0, NULL);
    /* SPIR-V wants a narrow signed integer extended to the whole word by its sign, and others by zeros. */
    uint32_t width = ir_word(type, 0);
    bits = type->op == SpvOpTypeInt && ir_word(type, 1) ? (uint64_t)extend_sign(bits, width)
                                                        : bits & low_bits(width);
    IrArgument words[] = { IR_WORD((uint32_t)bits), IR_WORD((uint32_t)(bits >> 32)) };
    return ir_intern(module, SpvOpConstant, type, width > 32 ? 2 : 1, words);
}

IrInst *ir_constant(IrModule *module, IrInst *type, uint64_t bits)
{
    if (type->op != SpvOpTypeVector)
        return scalar_constant(module, type, bits);
    IrInst *component = scalar_constant(module, ir_operand(type, 0), bits);
    IrInst *components[MAX_COMPONENTS];
    uint32_t count = MIN(ir_component_count(type), MAX_COMPONENTS);
    for (uint32_t i = 0; i < count; i++)
        components[i] = component;
    return ir_constant_composite(module, type, count, components);
}

IrInst *ir_constant_float(IrModule *module, IrInst *type, double value)
{
    return ir_constant(module, type, float_encode(value, ir_float_format(type)));
}

IrInst *ir_constant_bool(IrModule *module, bool value)
{
    return scalar_constant(module, ir_type_bool(module), value);
}

IrInst *ir_constant_uint(IrModule *module, uint32_t value)
{
    return scalar_constant(module, ir_type_int(module, 32, false), value);
}

IrInst *ir_constant_int(IrModule *module, int32_t value)
{
    return scalar_constant(module, ir_type_int(module, 32, true), (uint32_t)value);
}

IrInst *ir_constant_composite(IrModule *module, IrInst *type, uint32_t count, IrInst *const *elements)
{
    IrArgument few[MAX_COMPONENTS];
    IrArgument *arguments = count <= MAX_COMPONENTS ? few : ARENA_ARRAY(module->arena, IrArgument, count);
    SpvOp op = SpvOpConstantComposite;
    for (uint32_t i = 0; i < count; i++) {
        arguments[i] = IR_ID(elements[i]);
        if (ir_is_spec_constant(elements[i]))
            op = SpvOpSpecConstantComposite;
    }
    return ir_intern(module, op, type, count, count ? arguments : NULL);
}

IrInst *ir_constant_null(IrModule *module, IrInst *type)
{
    if (type->op != SpvOpTypeMatrix && ir_scalar_width(type))
        return ir_constant(module, type, 0);
    return ir_intern(module, SpvOpConstantNull, type, 0, NULL);
}

IrInst *ir_undef(IrModule *module, IrInst *type)
{
    return ir_intern(module, SpvOpUndef, type, 0, NULL);
}

bool ir_is_constant(const IrInst *inst)
{
    SpvOp op = (SpvOp)inst->op;
    return ((op >= SpvOpConstantTrue && op <= SpvOpConstantComposite) || op == SpvOpConstantNull) &&
           !(inst->flags & IR_PARTLY_UNDEFINED);
}

bool ir_is_spec_constant(const IrInst *inst)
{
    return (inst->op >= SpvOpSpecConstantTrue && inst->op <= SpvOpSpecConstantOp) ||
           inst->op == SpvOpSpecConstantCompositeReplicateEXT;
}

uint64_t ir_constant_bits(const IrInst *constant)
{
    if (!constant->operand_count)
        return constant->op == SpvOpConstantTrue || constant->op == SpvOpSpecConstantTrue;
    uint64_t high = constant->operand_count > 1 ? ir_word(constant, 1) : 0;
    return (high << 32 | ir_word(constant, 0)) & low_bits(ir_word(constant->type, 0));
}

int64_t ir_constant_signed(const IrInst *constant)
{
    return extend_sign(ir_constant_bits(constant), ir_scalar_width(constant->type));
}

double ir_constant_double(const IrInst *constant)
{
    return float_decode(ir_constant_bits(constant), ir_float_format(constant->type));
}

IrInst *ir_constant_element(IrModule *module, IrInst *constant, uint32_t index)
{
    if (constant->op == SpvOpConstantNull)
        return ir_constant_null(module, ir_element_type(constant->type, index));
    if (constant->op == SpvOpUndef)
        return ir_undef(module, ir_element_type(constant->type, index));
    /* A cooperative matrix has one operand for all its elements. */
    return ir_operand(constant, constant->operand_count == 1 ? 0 : index);
}
