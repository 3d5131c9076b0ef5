/* stage.c: turns what a shader chooses for its whole stage into execution modes. */
#include "frontend/glsl/interface/interface.h"
#include "spirv_builder/builder.h"

static void add_mode(Glsl *glsl, SpvExecutionMode mode)
{
    unit_add_mode(glsl->checker.unit, mode, 0, NULL);
}

static void declare_choice(Glsl *glsl, StageChoice choice)
{
    const StageLayout *layout = choice.layout;
    Extension extension = layout->availability.extensions[0];
    if (layout->mode == SpvExecutionModePostDepthCoverage)
        add_mode(glsl, SpvExecutionModeEarlyFragmentTests);
    /* No instruction or mode would show that the module needs these two. */
    if (extension == NV_compute_shader_derivatives)
        ir_add_extension(glsl->checker.module, "SPV_NV_compute_shader_derivatives");
    if (extension == EXT_ray_flags_primitive_culling)
        ir_add_capability(glsl->checker.module, SpvCapabilityRayTraversalPrimitiveCullingKHR);
    if (layout->mode != NO_MODE)
        unit_add_mode(glsl->checker.unit, (SpvExecutionMode)layout->mode, layout->most ? 1 : 0,
                      &IR_WORD(choice.value));
}

static void choose(Glsl *glsl, StageChoice choice)
{
    const StageLayout *layout = choice.layout;
    StageChoice *earlier = &glsl->interface->chosen[layout->group];
    if (layout->group != GROUP_NONE && earlier->layout) {
        if (earlier->layout->mode != layout->mode || earlier->value != choice.value) {
            GLSL_ERROR(glsl, choice.position, "'%s' contradicts an earlier layout qualifier", layout->name);
            diag_note(glsl->checker.diags, earlier->position, "the earlier one is here");
        }
        return;
    }
    if (layout->group >= GROUP_SIZE_X && glsl->interface->workgroup_size)
        GLSL_ERROR(glsl, choice.position, "'%s' must come before gl_WorkGroupSize is used", layout->name);
    if ((layout->group == GROUP_RATE_X || layout->group == GROUP_RATE_Y) && choice.value & (choice.value - 1))
        GLSL_ERROR(glsl, choice.position, "'%s' must be a power of two", layout->name);
    if (layout->mode == SpvExecutionModePixelCenterInteger && glsl_is_for_vulkan(glsl))
        GLSL_ERROR(glsl, choice.position, "Vulkan has no 'pixel_center_integer'");
    declare_choice(glsl, choice);
    *earlier = choice;
}

void glsl_apply_choices(Glsl *glsl, const Specifiers *specifiers, const Name *variable)
{
    VEC_FOR_EACH (const StageChoice, written, specifiers->choices) {
        const StageLayout *layout = glsl_find_stage_layout(glsl, written->layout->name, specifiers->storage);
        const char *owner = written->layout->variable;
        if (layout && (owner ? variable && name_is(variable, owner) : !variable))
            choose(glsl, (StageChoice){ layout, written->value, written->position });
        else if (owner)
            GLSL_ERROR(glsl, written->position, "'%s' can only qualify %s", written->layout->name, owner);
        else
            GLSL_ERROR(glsl, written->position, "'%s' goes in 'layout(...) %s;'", written->layout->name,
                       glsl_storage_name((SpvStorageClass)written->layout->storage));
    }
    glsl_fit_arrayed(glsl, specifiers->position);
}

static uint32_t size_along(const Glsl *glsl, uint32_t axis)
{
    return MAX(glsl->interface->chosen[GROUP_SIZE_X + axis].value, 1);
}

static IrInst *chosen_workgroup_size(Glsl *glsl)
{
    IrInst *sizes[3];
    for (uint32_t axis = 0; axis < 3; axis++) {
        StageChoice id = glsl->interface->chosen[GROUP_SIZE_X_ID + axis];
        sizes[axis] = ir_constant_uint(glsl->checker.module, size_along(glsl, axis));
        if (id.layout)
            sizes[axis] = make_specialization_constant(&glsl->checker, sizes[axis], id.value);
    }
    return make_workgroup_size(&glsl->checker, sizes);
}

Expr *glsl_workgroup_size(Glsl *glsl, SourcePosition position)
{
    Interface *interface = glsl->interface;
    bool is_declared = false;
    for (ModeGroup group = GROUP_SIZE_X; group <= GROUP_SIZE_Z_ID; group++)
        is_declared |= interface->chosen[group].layout != NULL;
    if (!is_declared && position)
        return fail_at(&glsl->checker, position,
                       "gl_WorkGroupSize needs an earlier 'layout(local_size_x = ...) in;'");
    if (!interface->workgroup_size)
        interface->workgroup_size = chosen_workgroup_size(glsl);
    Expr *size = make_constant(&glsl->checker, type_vector(glsl->checker.types, SCALAR_UINT, 3),
                               interface->workgroup_size, position);
    size->precision = PRECISION_HIGH;
    return size;
}

static void vet_derivative_group(Glsl *glsl)
{
    StageChoice group = glsl->interface->chosen[GROUP_DERIVATIVES];
    if (!group.layout || !ir_is_constant(glsl->interface->workgroup_size))
        return;
    if (group.layout->mode == SpvExecutionModeDerivativeGroupQuadsNV &&
        (size_along(glsl, 0) | size_along(glsl, 1)) % 2)
        GLSL_ERROR(glsl, group.position, "'%s' needs even sizes in x and y", group.layout->name);
    else if (size_along(glsl, 0) * size_along(glsl, 1) * size_along(glsl, 2) % 4)
        GLSL_ERROR(glsl, group.position, "'%s' needs a workgroup that is a multiple of four",
                   group.layout->name);
}

static void finish_workgroup(Glsl *glsl)
{
    const StageChoice *rates = &glsl->interface->chosen[GROUP_RATE_X];
    if (rates[0].layout || rates[1].layout || rates[2].layout) {
        unit_add_mode(glsl->checker.unit, SpvExecutionModeTileShadingRateQCOM,
                      IR_ARGUMENTS(IR_WORD(MAX(rates[0].value, 1)), IR_WORD(MAX(rates[1].value, 1)),
                                   IR_WORD(MAX(rates[2].value, 1))));
        return;
    }
    uint64_t area = (uint64_t)size_along(glsl, 0) * size_along(glsl, 1);
    if (area > UINT32_MAX / size_along(glsl, 2))
        GLSL_ERROR(glsl, glsl->checker.unit->entry->position,
                   "the workgroup has too many invocations to count");
    add_workgroup_size_mode(&glsl->checker, glsl_workgroup_size(glsl, 0)->value);
    vet_derivative_group(glsl);
}

/* Null if the shader has not named it. */
static const Variable *built_in_named(Glsl *glsl, const char *name)
{
    const Symbol *symbol = name_of(&glsl->checker.unit->names, name)->symbol;
    return symbol && symbol->kind == SYMBOL_VARIABLE ? symbol->variable : NULL;
}

static bool is_written(Glsl *glsl, const char *built_in)
{
    const Variable *variable = built_in_named(glsl, built_in);
    return variable && variable->is_written;
}

static void finish_mesh(Glsl *glsl)
{
    /* In the order of their numbers of vertices. */
    static const char *const INDICES[] = { "gl_PrimitivePointIndicesEXT", "gl_PrimitiveLineIndicesEXT",
                                           "gl_PrimitiveTriangleIndicesEXT" };
    const StageChoice *chosen = glsl->interface->chosen;
    for (ModeGroup group = GROUP_VERTICES; group <= GROUP_PRIMITIVES; group++) {
        if (chosen[group].layout && !chosen[group].value)
            GLSL_ERROR(glsl, chosen[group].position, "in a mesh shader, '%s' cannot be zero",
                       chosen[group].layout->name);
    }
    StageChoice primitive = chosen[GROUP_OUTPUT_PRIMITIVE];
    for (uint32_t i = 0; primitive.layout && i < COUNT_OF(INDICES); i++) {
        const Variable *indices = built_in_named(glsl, INDICES[i]);
        if (indices && indices->is_used && primitive.layout->least != i + 1)
            GLSL_ERROR(glsl, primitive.position, "a shader that makes '%s' cannot use %s",
                       primitive.layout->name, INDICES[i]);
    }
}

static void finish_fragment(Glsl *glsl)
{
    const StageChoice *chosen = glsl->interface->chosen;
    if (!chosen[GROUP_ORIGIN].layout)
        add_mode(glsl, glsl_is_for_vulkan(glsl) ? SpvExecutionModeOriginUpperLeft
                                                : SpvExecutionModeOriginLowerLeft);
    if (is_written(glsl, "gl_FragDepth"))
        add_mode(glsl, SpvExecutionModeDepthReplacing);
    if (is_written(glsl, "gl_FragStencilRefARB"))
        add_mode(glsl, SpvExecutionModeStencilRefReplacingEXT);
    if (!chosen[GROUP_INTERLOCK].layout && (glsl->has_begun_interlock || glsl->has_ended_interlock))
        add_mode(glsl, SpvExecutionModePixelInterlockOrderedEXT);
}

/* What a stage has where the shader chooses nothing of a group. Without a mode, it must choose. */
static const struct {
    uint8_t stage, group;
    uint16_t mode;
    const char *example;
} DEFAULTS[] = {
    { STAGE_TESS_CONTROL, GROUP_VERTICES, NO_MODE, "layout(vertices = 3) out;" },
    { STAGE_TESS_EVALUATION, GROUP_INPUT_PRIMITIVE, NO_MODE, "layout(triangles) in;" },
    { STAGE_TESS_EVALUATION, GROUP_SPACING, SpvExecutionModeSpacingEqual },
    { STAGE_TESS_EVALUATION, GROUP_WINDING, SpvExecutionModeVertexOrderCcw },
    { STAGE_GEOMETRY, GROUP_INPUT_PRIMITIVE, NO_MODE, "layout(triangles) in;" },
    { STAGE_GEOMETRY, GROUP_OUTPUT_PRIMITIVE, NO_MODE, "layout(triangle_strip) out;" },
    { STAGE_GEOMETRY, GROUP_VERTICES, NO_MODE, "layout(max_vertices = 3) out;" },
    { STAGE_GEOMETRY, GROUP_INVOCATIONS, SpvExecutionModeInvocations },
    { STAGE_MESH, GROUP_OUTPUT_PRIMITIVE, NO_MODE, "layout(triangles) out;" },
    { STAGE_MESH, GROUP_VERTICES, NO_MODE, "layout(max_vertices = 3) out;" },
    { STAGE_MESH, GROUP_PRIMITIVES, NO_MODE, "layout(max_primitives = 1) out;" },
};

/* NVIDIA's extensions came first, and have the same stages under other names. */
static void choose_model(Glsl *glsl)
{
    Unit *unit = glsl->checker.unit;
    uint32_t stage = STAGE_BIT(unit->stage);

    unit->model = stage_model(unit->stage);
    if (stage & TASK_MESH_STAGES && glsl_has(glsl, NV_mesh_shader) && !glsl_has(glsl, EXT_mesh_shader))
        unit->model = unit->stage == STAGE_TASK ? SpvExecutionModelTaskNV : SpvExecutionModelMeshNV;
    else if (stage & RAY_STAGES && !glsl_has(glsl, EXT_ray_tracing) && glsl_has(glsl, NV_ray_tracing))
        ir_add_capability(unit->module, SpvCapabilityRayTracingNV);
    else if (stage & TASK_MESH_STAGES && !glsl_has_spirv(glsl, 4))
        GLSL_ERROR(glsl, unit->entry->position, "%s shaders need SPIR-V 1.4: give --target-env=vulkan1.2",
                   stage_name(unit->stage));
}

void glsl_finish_stage(Glsl *glsl)
{
    Unit *unit = glsl->checker.unit;
    choose_model(glsl);

    for (size_t i = 0; i < COUNT_OF(DEFAULTS); i++) {
        if (DEFAULTS[i].stage != unit->stage || glsl->interface->chosen[DEFAULTS[i].group].layout)
            continue;
        if (DEFAULTS[i].mode == NO_MODE)
            GLSL_ERROR(glsl, unit->entry->position, "a %s shader needs a declaration such as '%s'",
                       stage_name(unit->stage), DEFAULTS[i].example);
        else
            unit_add_mode(unit, (SpvExecutionMode)DEFAULTS[i].mode, DEFAULTS[i].group == GROUP_INVOCATIONS,
                          &IR_WORD(1));
    }
    if (unit->stage == STAGE_FRAGMENT)
        finish_fragment(glsl);
    if (unit->model == SpvExecutionModelMeshEXT)
        finish_mesh(glsl);
    if (STAGE_BIT(unit->stage) & WORKGROUP_STAGES)
        finish_workgroup(glsl);
}
