/* specialization.c: constants whose values the application may replace. */
#include "frontend/check/checker.h"
#include "spirv_builder/builder.h"

IrInst *make_specialization_constant(Checker *checker, IrInst *value, uint32_t id)
{
    IrArgument words[2];
    for (uint32_t i = 0; i < value->operand_count; i++)
        words[i] = ir_argument(value, i);
    SpvOp op = value->op == SpvOpConstant       ? SpvOpSpecConstant
               : value->op == SpvOpConstantTrue ? SpvOpSpecConstantTrue
                                                : SpvOpSpecConstantFalse;
    IrInst *constant = ir_new_global(checker->module, op, value->type, value->operand_count, words);
    ir_decorate_word(checker->module, constant, IR_WHOLE, SpvDecorationSpecId, id);
    return constant;
}

static bool has_size_mode_with_ids(const IrModule *module)
{
    return module->target.spirv_version >= SPIRV_VERSION(1, 6);
}

IrInst *make_workgroup_size(Checker *checker, IrInst *const *sizes)
{
    Unit *unit = checker->unit;
    IrModule *module = checker->module;
    IrInst *type = ir_type_vector(module, sizes[0]->type, 3);
    IrInst *size = ir_constant_composite(module, type, 3, sizes);
    if (ir_is_constant(size))
        return size;
    if (!has_size_mode_with_ids(module)) {
        size = ir_new_global(module, SpvOpSpecConstantComposite, type,
                             IR_ARGUMENTS(IR_ID(sizes[0]), IR_ID(sizes[1]), IR_ID(sizes[2])));
        ir_decorate_word(module, size, IR_WHOLE, SpvDecorationBuiltIn, SpvBuiltInWorkgroupSize);
        ir_list_global(module, size);
    }
    IrInst *defaults[3];
    for (uint32_t axis = 0; axis < 3; axis++)
        defaults[axis] = unit_default_value(unit, sizes[axis]);
    map_put(unit->arena, &unit->default_values, map_key(size),
            ir_constant_composite(module, type, 3, defaults));
    return size;
}

void add_workgroup_size_mode(Checker *checker, IrInst *size)
{
    bool has_ids = !ir_is_constant(size) && has_size_mode_with_ids(checker->module);
    IrArgument sizes[3];
    for (uint32_t axis = 0; axis < 3; axis++) {
        IrInst *along = ir_operand(size, axis);
        sizes[axis] = has_ids ? IR_ID(along)
                              : IR_WORD((uint32_t)ir_constant_bits(unit_default_value(checker->unit, along)));
    }
    unit_add_mode(checker->unit, has_ids ? SpvExecutionModeLocalSizeId : SpvExecutionModeLocalSize, 3, sizes);
}
