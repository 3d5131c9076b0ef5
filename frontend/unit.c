#include "frontend/unit.h"

static const struct {
    char name[24];
    SpvExecutionModel model;
} STAGES[STAGE_COUNT] = {
    [STAGE_VERTEX] = { "vertex", SpvExecutionModelVertex },
    [STAGE_TESS_CONTROL] = { "tessellation control", SpvExecutionModelTessellationControl },
    [STAGE_TESS_EVALUATION] = { "tessellation evaluation", SpvExecutionModelTessellationEvaluation },
    [STAGE_GEOMETRY] = { "geometry", SpvExecutionModelGeometry },
    [STAGE_FRAGMENT] = { "fragment", SpvExecutionModelFragment },
    [STAGE_COMPUTE] = { "compute", SpvExecutionModelGLCompute },
    [STAGE_TASK] = { "task", SpvExecutionModelTaskEXT },
    [STAGE_MESH] = { "mesh", SpvExecutionModelMeshEXT },
    [STAGE_RAY_GENERATION] = { "ray generation", SpvExecutionModelRayGenerationKHR },
    [STAGE_INTERSECTION] = { "intersection", SpvExecutionModelIntersectionKHR },
    [STAGE_ANY_HIT] = { "any-hit", SpvExecutionModelAnyHitKHR },
    [STAGE_CLOSEST_HIT] = { "closest-hit", SpvExecutionModelClosestHitKHR },
    [STAGE_MISS] = { "miss", SpvExecutionModelMissKHR },
    [STAGE_CALLABLE] = { "callable", SpvExecutionModelCallableKHR },
};

const char *stage_name(Stage stage)
{
    return STAGES[stage].name;
}

SpvExecutionModel stage_model(Stage stage)
{
    return STAGES[stage].model;
}

void unit_add_mode(Unit *unit, SpvExecutionMode mode, uint32_t count, const IrArgument *arguments)
{
    IrArgument *copy = arena_copy(unit->arena, arguments, count * sizeof *arguments);
    VEC_PUSH(unit->arena, unit->modes, (IrExecutionMode){ mode, count, copy });
}

IrInst *unit_default_value(Unit *unit, IrInst *constant)
{
    if (constant->op == SpvOpSpecConstantTrue || constant->op == SpvOpSpecConstantFalse)
        return ir_constant_bool(unit->module, constant->op == SpvOpSpecConstantTrue);
    if (constant->op == SpvOpSpecConstant) {
        uint64_t high = constant->operand_count > 1 ? ir_word(constant, 1) : 0;
        return ir_constant(unit->module, constant->type, high << 32 | ir_word(constant, 0));
    }
    return ir_is_constant(constant) ? constant : map_get(&unit->default_values, map_key(constant));
}
