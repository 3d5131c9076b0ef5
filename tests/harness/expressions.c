/* expressions.c: see expressions.h. */
#include "tests/harness/expressions.h"

#include "spirv_builder/evaluate.h"
#include "tests/harness/harness.h"

#include <math.h>

IrModule *new_test_module(void)
{
    IrModule *module =
        ir_module_new(test_arena(), (IrTarget){ IR_CLIENT_VULKAN, SPIRV_VERSION(1, 1), SPIRV_VERSION(1, 3) });
    module->memory_model = SpvMemoryModelGLSL450;
    ir_add_capability(module, SpvCapabilityInt8);
    ir_add_capability(module, SpvCapabilityInt16);
    ir_add_capability(module, SpvCapabilityFloat16);
    return module;
}

static IrInst *edge_scalar(IrModule *module, IrInst *type, uint64_t random)
{
    static const double REALS[] = { 0,    1,    0.5, 1.5,   2,     2.5,    3,        0.1,
                                    0.75, 7.25, 100, 255.5, 65504, 0x1p31, INFINITY, NAN };
    bool flips = random >> 40 & 1;
    if (type->op == SpvOpTypeFloat)
        return ir_constant_float(module, type, (flips ? -1 : 1) * REALS[random % COUNT_OF(REALS)]);
    uint64_t width = ir_scalar_width(type);
    uint64_t top = (uint64_t)1 << (width - 1);
    uint64_t integers[] = { 0,     1,         2,   3,       4,       7,           width - 1,
                            width, width / 2, top, top - 1, top + 1, random >> 3, random >> 20 };
    uint64_t bits = integers[random % COUNT_OF(integers)];
    return ir_constant(module, type, flips && random >> 41 & 1 ? -bits : bits);
}

IrInst *edge_value(IrModule *module, IrInst *type, uint64_t seed)
{
    IrInst *elements[4];
    uint32_t count = ir_element_count(type);
    for (uint32_t i = 0; i < count; i++)
        elements[i] = edge_value(module, ir_element_type(type, i), hash_mix(seed, i));
    return count ? ir_constant_composite(module, type, count, elements)
                 : edge_scalar(module, type, hash_mix(7, seed));
}

static bool is_special(IrInst *constant)
{
    IR_FOR_EACH_OPERAND (element, constant) {
        if (is_special(element))
            return true;
    }
    if (constant->type->op != SpvOpTypeFloat)
        return false;
    double size = fabs(ir_constant_double(constant));
    return !isfinite(size) ||
           (size > 0 && size < (ir_scalar_width(constant->type) == 16 ? 0x1p-14 : 0x1p-126));
}

IrInst *interpret(Interpreter *interpreter, IrInst *value)
{
    IrInst *constant = value->block ? map_get(&interpreter->values, map_key(value)) : value;
    if (!constant) {
        IrArgument arguments[8];
        for (uint32_t i = 0; i < value->operand_count; i++) {
            arguments[i] = ir_argument(value, i);
            if (arguments[i].value && !(arguments[i].value = interpret(interpreter, arguments[i].value)))
                return NULL;
        }
        constant = ir_evaluate(interpreter->module, IR_EVALUATE_IF_EXACT, value->op, value->type,
                               value->operand_count, arguments);
    }
    interpreter->met_specials |= constant && constant->type && is_special(constant);
    return constant;
}

bool constants_agree(IrInst *one, IrInst *other, double tolerance)
{
    if (one->type != other->type)
        return false;
    for (uint32_t i = 0; i < ir_element_count(one->type); i++) {
        if (!constants_agree(ir_operand(one, i), ir_operand(other, i), tolerance))
            return false;
    }
    if (one->type->op != SpvOpTypeFloat)
        return one == other || ir_element_count(one->type);
    double x = ir_constant_double(one);
    double y = ir_constant_double(other);
    return one == other || (isnan(x) && isnan(y)) ||
           (tolerance > 0 && fabs(x - y) <= tolerance * fmax(fabs(x), 1));
}

const char *describe_constant(IrInst *constant)
{
    if (!constant)
        return "nothing";
    if (constant->type->op == SpvOpTypeFloat)
        return FORMAT("%.17g", ir_constant_double(constant));
    if (!ir_element_count(constant->type))
        return FORMAT("%#llx", (unsigned long long)ir_constant_bits(constant));
    const char *text = "(";
    IR_FOR_EACH_OPERAND (element, constant)
        text = FORMAT("%s %s", text, describe_constant(element));
    return FORMAT("%s )", text);
}
