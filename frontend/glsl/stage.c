/* stage.c: the layout qualifiers of the whole shader, which become its execution modes. */
#include "frontend/glsl/rules.h"
#include "spirv_builder/builder.h"

#define IN SpvStorageClassInput
#define OUT SpvStorageClassOutput
#define ONLY(stage) IN_STAGES(STAGE_BIT(STAGE_##stage))
#define FRAGMENT_WITH(...) NEEDS_IN(STAGE_BIT(STAGE_FRAGMENT), __VA_ARGS__)
#define CONSERVATIVE_DEPTH CORE_IN(STAGE_BIT(STAGE_FRAGMENT), 420, 310, ARB_conservative_depth)
#define INTERLOCK FRAGMENT_WITH(ARB_fragment_shader_interlock)
#define EARLY_AND_LATE FRAGMENT_WITH(AMD_shader_early_and_late_fragment_tests)

enum { NO_MODE = UINT16_MAX, MAX_PATCH_VERTICES = 32 };

static const StageLayout STAGE_LAYOUTS[] = {
    { "local_size_x", NO_MODE, GROUP_SIZE_X, IN, 1, INT32_MAX, IN_STAGES(WORKGROUP_STAGES) },
    { "local_size_y", NO_MODE, GROUP_SIZE_Y, IN, 1, INT32_MAX, IN_STAGES(WORKGROUP_STAGES) },
    { "local_size_z", NO_MODE, GROUP_SIZE_Z, IN, 1, INT32_MAX, IN_STAGES(WORKGROUP_STAGES) },
    { "local_size_x_id", NO_MODE, GROUP_SIZE_X_ID, IN, 0, INT32_MAX, IN_STAGES(WORKGROUP_STAGES) },
    { "local_size_y_id", NO_MODE, GROUP_SIZE_Y_ID, IN, 0, INT32_MAX, IN_STAGES(WORKGROUP_STAGES) },
    { "local_size_z_id", NO_MODE, GROUP_SIZE_Z_ID, IN, 0, INT32_MAX, IN_STAGES(WORKGROUP_STAGES) },
    { "derivative_group_quadsKHR", SpvExecutionModeDerivativeGroupQuadsNV, GROUP_DERIVATIVES, IN, 0, 0,
      NEEDS_IN(WORKGROUP_STAGES, KHR_compute_shader_derivatives) },
    { "derivative_group_linearKHR", SpvExecutionModeDerivativeGroupLinearNV, GROUP_DERIVATIVES, IN, 0, 0,
      NEEDS_IN(WORKGROUP_STAGES, KHR_compute_shader_derivatives) },
    { "derivative_group_quadsNV", SpvExecutionModeDerivativeGroupQuadsNV, GROUP_DERIVATIVES, IN, 0, 0,
      NEEDS_IN(STAGE_BIT(STAGE_COMPUTE), NV_compute_shader_derivatives) },
    { "derivative_group_linearNV", SpvExecutionModeDerivativeGroupLinearNV, GROUP_DERIVATIVES, IN, 0, 0,
      NEEDS_IN(STAGE_BIT(STAGE_COMPUTE), NV_compute_shader_derivatives) },

    { "vertices", SpvExecutionModeOutputVertices, GROUP_VERTICES, OUT, 1, MAX_PATCH_VERTICES,
      ONLY(TESS_CONTROL) },
    { "triangles", SpvExecutionModeTriangles, GROUP_INPUT_PRIMITIVE, IN, 0, 0, ONLY(TESS_EVALUATION) },
    { "quads", SpvExecutionModeQuads, GROUP_INPUT_PRIMITIVE, IN, 0, 0, ONLY(TESS_EVALUATION) },
    { "isolines", SpvExecutionModeIsolines, GROUP_INPUT_PRIMITIVE, IN, 0, 0, ONLY(TESS_EVALUATION) },
    { "equal_spacing", SpvExecutionModeSpacingEqual, GROUP_SPACING, IN, 0, 0, ONLY(TESS_EVALUATION) },
    { "fractional_even_spacing", SpvExecutionModeSpacingFractionalEven, GROUP_SPACING, IN, 0, 0,
      ONLY(TESS_EVALUATION) },
    { "fractional_odd_spacing", SpvExecutionModeSpacingFractionalOdd, GROUP_SPACING, IN, 0, 0,
      ONLY(TESS_EVALUATION) },
    { "cw", SpvExecutionModeVertexOrderCw, GROUP_WINDING, IN, 0, 0, ONLY(TESS_EVALUATION) },
    { "ccw", SpvExecutionModeVertexOrderCcw, GROUP_WINDING, IN, 0, 0, ONLY(TESS_EVALUATION) },
    { "point_mode", SpvExecutionModePointMode, GROUP_NONE, IN, 0, 0, ONLY(TESS_EVALUATION) },

    { "points", SpvExecutionModeInputPoints, GROUP_INPUT_PRIMITIVE, IN, 1, 0, ONLY(GEOMETRY) },
    { "lines", SpvExecutionModeInputLines, GROUP_INPUT_PRIMITIVE, IN, 2, 0, ONLY(GEOMETRY) },
    { "lines_adjacency", SpvExecutionModeInputLinesAdjacency, GROUP_INPUT_PRIMITIVE, IN, 4, 0,
      ONLY(GEOMETRY) },
    { "triangles", SpvExecutionModeTriangles, GROUP_INPUT_PRIMITIVE, IN, 3, 0, ONLY(GEOMETRY) },
    { "triangles_adjacency", SpvExecutionModeInputTrianglesAdjacency, GROUP_INPUT_PRIMITIVE, IN, 6, 0,
      ONLY(GEOMETRY) },
    { "invocations", SpvExecutionModeInvocations, GROUP_INVOCATIONS, IN, 1, 127,
      CORE_IN(STAGE_BIT(STAGE_GEOMETRY), 400, 310, ARB_gpu_shader5) },
    { "points", SpvExecutionModeOutputPoints, GROUP_OUTPUT_PRIMITIVE, OUT, 1, 0,
      IN_STAGES(STAGE_BIT(STAGE_GEOMETRY) | STAGE_BIT(STAGE_MESH)) },
    { "line_strip", SpvExecutionModeOutputLineStrip, GROUP_OUTPUT_PRIMITIVE, OUT, 0, 0, ONLY(GEOMETRY) },
    { "triangle_strip", SpvExecutionModeOutputTriangleStrip, GROUP_OUTPUT_PRIMITIVE, OUT, 0, 0,
      ONLY(GEOMETRY) },
    { "max_vertices", SpvExecutionModeOutputVertices, GROUP_VERTICES, OUT, 0, UINT16_MAX,
      IN_STAGES(STAGE_BIT(STAGE_GEOMETRY) | STAGE_BIT(STAGE_MESH)) },

    { "max_primitives", SpvExecutionModeOutputPrimitivesNV, GROUP_PRIMITIVES, OUT, 0, UINT16_MAX,
      ONLY(MESH) },
    { "lines", SpvExecutionModeOutputLinesNV, GROUP_OUTPUT_PRIMITIVE, OUT, 2, 0, ONLY(MESH) },
    { "triangles", SpvExecutionModeOutputTrianglesNV, GROUP_OUTPUT_PRIMITIVE, OUT, 3, 0, ONLY(MESH) },

    { "early_fragment_tests", SpvExecutionModeEarlyFragmentTests, GROUP_NONE, IN, 0, 0,
      CORE_IN(STAGE_BIT(STAGE_FRAGMENT), 420, 310, ARB_shader_image_load_store) },
    { "post_depth_coverage", SpvExecutionModePostDepthCoverage, GROUP_NONE, IN, 0, 0,
      FRAGMENT_WITH(ARB_post_depth_coverage, EXT_post_depth_coverage) },
    { "origin_upper_left", SpvExecutionModeOriginUpperLeft, GROUP_ORIGIN, IN, 0, 0, ONLY(FRAGMENT),
      "gl_FragCoord" },
    { "pixel_center_integer", SpvExecutionModePixelCenterInteger, GROUP_NONE, IN, 0, 0, ONLY(FRAGMENT),
      "gl_FragCoord" },
    { "depth_any", NO_MODE, GROUP_DEPTH, OUT, 0, 0, CONSERVATIVE_DEPTH, "gl_FragDepth" },
    { "depth_greater", SpvExecutionModeDepthGreater, GROUP_DEPTH, OUT, 0, 0, CONSERVATIVE_DEPTH,
      "gl_FragDepth" },
    { "depth_less", SpvExecutionModeDepthLess, GROUP_DEPTH, OUT, 0, 0, CONSERVATIVE_DEPTH, "gl_FragDepth" },
    { "depth_unchanged", SpvExecutionModeDepthUnchanged, GROUP_DEPTH, OUT, 0, 0, CONSERVATIVE_DEPTH,
      "gl_FragDepth" },
    { "pixel_interlock_ordered", SpvExecutionModePixelInterlockOrderedEXT, GROUP_INTERLOCK, IN, 0, 0,
      INTERLOCK },
    { "pixel_interlock_unordered", SpvExecutionModePixelInterlockUnorderedEXT, GROUP_INTERLOCK, IN, 0, 0,
      INTERLOCK },
    { "sample_interlock_ordered", SpvExecutionModeSampleInterlockOrderedEXT, GROUP_INTERLOCK, IN, 0, 0,
      INTERLOCK },
    { "sample_interlock_unordered", SpvExecutionModeSampleInterlockUnorderedEXT, GROUP_INTERLOCK, IN, 0, 0,
      INTERLOCK },
    { "shading_rate_interlock_ordered", SpvExecutionModeShadingRateInterlockOrderedEXT, GROUP_INTERLOCK, IN,
      0, 0, FRAGMENT_WITH(NV_shading_rate_image) },
    { "shading_rate_interlock_unordered", SpvExecutionModeShadingRateInterlockUnorderedEXT, GROUP_INTERLOCK,
      IN, 0, 0, FRAGMENT_WITH(NV_shading_rate_image) },
    { "early_and_late_fragment_tests_amd", SpvExecutionModeEarlyAndLateFragmentTestsAMD, GROUP_NONE, IN, 0, 0,
      EARLY_AND_LATE },
    { "stencil_ref_unchanged_front_amd", SpvExecutionModeStencilRefUnchangedFrontAMD, GROUP_STENCIL_FRONT,
      OUT, 0, 0, EARLY_AND_LATE, "gl_FragStencilRefARB" },
    { "stencil_ref_greater_front_amd", SpvExecutionModeStencilRefGreaterFrontAMD, GROUP_STENCIL_FRONT, OUT, 0,
      0, EARLY_AND_LATE, "gl_FragStencilRefARB" },
    { "stencil_ref_less_front_amd", SpvExecutionModeStencilRefLessFrontAMD, GROUP_STENCIL_FRONT, OUT, 0, 0,
      EARLY_AND_LATE, "gl_FragStencilRefARB" },
    { "stencil_ref_unchanged_back_amd", SpvExecutionModeStencilRefUnchangedBackAMD, GROUP_STENCIL_BACK, OUT,
      0, 0, EARLY_AND_LATE, "gl_FragStencilRefARB" },
    { "stencil_ref_greater_back_amd", SpvExecutionModeStencilRefGreaterBackAMD, GROUP_STENCIL_BACK, OUT, 0, 0,
      EARLY_AND_LATE, "gl_FragStencilRefARB" },
    { "stencil_ref_less_back_amd", SpvExecutionModeStencilRefLessBackAMD, GROUP_STENCIL_BACK, OUT, 0, 0,
      EARLY_AND_LATE, "gl_FragStencilRefARB" },
    { "non_coherent_color_attachment_readEXT", SpvExecutionModeNonCoherentColorAttachmentReadEXT, GROUP_NONE,
      IN, 0, 0, FRAGMENT_WITH(EXT_shader_tile_image) },
    { "non_coherent_depth_attachment_readEXT", SpvExecutionModeNonCoherentDepthAttachmentReadEXT, GROUP_NONE,
      IN, 0, 0, FRAGMENT_WITH(EXT_shader_tile_image) },
    { "non_coherent_stencil_attachment_readEXT", SpvExecutionModeNonCoherentStencilAttachmentReadEXT,
      GROUP_NONE, IN, 0, 0, FRAGMENT_WITH(EXT_shader_tile_image) },
    { "full_quads", SpvExecutionModeRequireFullQuadsKHR, GROUP_NONE, IN, 0, 0,
      FRAGMENT_WITH(EXT_shader_quad_control) },
    { "quad_derivatives", SpvExecutionModeQuadDerivativesKHR, GROUP_NONE, IN, 0, 0,
      NEEDS_IN(STAGE_BIT(STAGE_FRAGMENT) | STAGE_BIT(STAGE_COMPUTE), EXT_shader_quad_control) },
    { "non_coherent_attachment_readQCOM", SpvExecutionModeNonCoherentTileAttachmentReadQCOM, GROUP_NONE, IN,
      0, 0, FRAGMENT_WITH(QCOM_tile_shading) },
    { "shading_rate_xQCOM", NO_MODE, GROUP_RATE_X, IN, 1, INT32_MAX,
      NEEDS_IN(STAGE_BIT(STAGE_COMPUTE), QCOM_tile_shading) },
    { "shading_rate_yQCOM", NO_MODE, GROUP_RATE_Y, IN, 1, INT32_MAX,
      NEEDS_IN(STAGE_BIT(STAGE_COMPUTE), QCOM_tile_shading) },
    { "shading_rate_zQCOM", NO_MODE, GROUP_RATE_Z, IN, 1, INT32_MAX,
      NEEDS_IN(STAGE_BIT(STAGE_COMPUTE), QCOM_tile_shading) },
    /* SPIR-V has no execution mode for these two. */
    { "num_views", NO_MODE, GROUP_NONE, IN, 1, UINT16_MAX, NEEDS(OVR_multiview, OVR_multiview2) },
    { "primitive_culling", NO_MODE, GROUP_NONE, NO_STORAGE, 0, 0, NEEDS(EXT_ray_flags_primitive_culling) },
};

const StageLayout *glsl_find_stage_layout(const Glsl *glsl, const char *name, SpvStorageClass storage)
{
    for (const StageLayout *row = STAGE_LAYOUTS; row < STAGE_LAYOUTS + COUNT_OF(STAGE_LAYOUTS); row++) {
        bool suits_stage =
            !row->availability.stages || row->availability.stages & STAGE_BIT(glsl_stage(glsl));
        if (suits_stage && (storage == NO_STORAGE || row->storage == storage) &&
            glsl_is_layout_named(name, row->name))
            return row;
    }
    return NULL;
}

static void add_mode(Glsl *glsl, SpvExecutionMode mode)
{
    unit_add_mode(glsl->checker.unit, mode, 0, NULL);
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
    if (layout->mode == SpvExecutionModePixelCenterInteger && glsl_is_for_vulkan(glsl))
        GLSL_ERROR(glsl, choice.position, "Vulkan has no 'pixel_center_integer'");
    if (layout->mode == SpvExecutionModePostDepthCoverage)
        add_mode(glsl, SpvExecutionModeEarlyFragmentTests);
    if (layout->availability.extensions[0] == NV_compute_shader_derivatives)
        ir_add_extension(glsl->checker.module, "SPV_NV_compute_shader_derivatives");
    if (layout->storage == NO_STORAGE)
        ir_add_capability(glsl->checker.module, SpvCapabilityRayTraversalPrimitiveCullingKHR);
    if (layout->mode != NO_MODE)
        unit_add_mode(glsl->checker.unit, (SpvExecutionMode)layout->mode, layout->most ? 1 : 0,
                      &IR_WORD(choice.value));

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
    bool is_old_target = unit->module->target.spirv_version < SPIRV_VERSION(1, 4);
    unit->model = stage_model(unit->stage);
    if (stage & MESH_STAGES && glsl_has(glsl, NV_mesh_shader) && !glsl_has(glsl, EXT_mesh_shader))
        unit->model = unit->stage == STAGE_TASK ? SpvExecutionModelTaskNV : SpvExecutionModelMeshNV;
    else if (stage & RAY_STAGES && !glsl_has(glsl, EXT_ray_tracing) && glsl_has(glsl, NV_ray_tracing))
        ir_add_capability(unit->module, SpvCapabilityRayTracingNV);
    else if (stage & MESH_STAGES && is_old_target)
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
