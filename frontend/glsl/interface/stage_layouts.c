/* stage_layouts.c: the table of the layout qualifiers that are about the whole shader. */
#include "frontend/glsl/qualifiers/specifiers.h"

#define IN SpvStorageClassInput
#define OUT SpvStorageClassOutput
#define FRAGMENT_WITH(...) NEEDS_IN(FRAGMENT_STAGE, __VA_ARGS__)
#define CONSERVATIVE_DEPTH CORE_IN(FRAGMENT_STAGE, 420, 310, ARB_conservative_depth)
#define INTERLOCK FRAGMENT_WITH(ARB_fragment_shader_interlock)
#define EARLY_AND_LATE FRAGMENT_WITH(AMD_shader_early_and_late_fragment_tests)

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
      NEEDS_IN(COMPUTE_STAGE, NV_compute_shader_derivatives) },
    { "derivative_group_linearNV", SpvExecutionModeDerivativeGroupLinearNV, GROUP_DERIVATIVES, IN, 0, 0,
      NEEDS_IN(COMPUTE_STAGE, NV_compute_shader_derivatives) },

    { "vertices", SpvExecutionModeOutputVertices, GROUP_VERTICES, OUT, 1, MAX_PATCH_VERTICES,
      IN_STAGES(CONTROL_STAGE) },
    { "triangles", SpvExecutionModeTriangles, GROUP_INPUT_PRIMITIVE, IN, 0, 0, IN_STAGES(EVALUATION_STAGE) },
    { "quads", SpvExecutionModeQuads, GROUP_INPUT_PRIMITIVE, IN, 0, 0, IN_STAGES(EVALUATION_STAGE) },
    { "isolines", SpvExecutionModeIsolines, GROUP_INPUT_PRIMITIVE, IN, 0, 0, IN_STAGES(EVALUATION_STAGE) },
    { "equal_spacing", SpvExecutionModeSpacingEqual, GROUP_SPACING, IN, 0, 0, IN_STAGES(EVALUATION_STAGE) },
    { "fractional_even_spacing", SpvExecutionModeSpacingFractionalEven, GROUP_SPACING, IN, 0, 0,
      IN_STAGES(EVALUATION_STAGE) },
    { "fractional_odd_spacing", SpvExecutionModeSpacingFractionalOdd, GROUP_SPACING, IN, 0, 0,
      IN_STAGES(EVALUATION_STAGE) },
    { "cw", SpvExecutionModeVertexOrderCw, GROUP_WINDING, IN, 0, 0, IN_STAGES(EVALUATION_STAGE) },
    { "ccw", SpvExecutionModeVertexOrderCcw, GROUP_WINDING, IN, 0, 0, IN_STAGES(EVALUATION_STAGE) },
    { "point_mode", SpvExecutionModePointMode, GROUP_NONE, IN, 0, 0, IN_STAGES(EVALUATION_STAGE) },

    { "points", SpvExecutionModeInputPoints, GROUP_INPUT_PRIMITIVE, IN, 1, 0, IN_STAGES(GEOMETRY_STAGE) },
    { "lines", SpvExecutionModeInputLines, GROUP_INPUT_PRIMITIVE, IN, 2, 0, IN_STAGES(GEOMETRY_STAGE) },
    { "lines_adjacency", SpvExecutionModeInputLinesAdjacency, GROUP_INPUT_PRIMITIVE, IN, 4, 0,
      IN_STAGES(GEOMETRY_STAGE) },
    { "triangles", SpvExecutionModeTriangles, GROUP_INPUT_PRIMITIVE, IN, 3, 0, IN_STAGES(GEOMETRY_STAGE) },
    { "triangles_adjacency", SpvExecutionModeInputTrianglesAdjacency, GROUP_INPUT_PRIMITIVE, IN, 6, 0,
      IN_STAGES(GEOMETRY_STAGE) },
    { "invocations", SpvExecutionModeInvocations, GROUP_INVOCATIONS, IN, 1, 127,
      CORE_IN(GEOMETRY_STAGE, 400, 310, ARB_gpu_shader5) },
    { "points", SpvExecutionModeOutputPoints, GROUP_OUTPUT_PRIMITIVE, OUT, 1, 0,
      IN_STAGES(GEOMETRY_STAGE | MESH_STAGE) },
    { "line_strip", SpvExecutionModeOutputLineStrip, GROUP_OUTPUT_PRIMITIVE, OUT, 0, 0,
      IN_STAGES(GEOMETRY_STAGE) },
    { "triangle_strip", SpvExecutionModeOutputTriangleStrip, GROUP_OUTPUT_PRIMITIVE, OUT, 0, 0,
      IN_STAGES(GEOMETRY_STAGE) },
    { "max_vertices", SpvExecutionModeOutputVertices, GROUP_VERTICES, OUT, 0, UINT16_MAX,
      IN_STAGES(GEOMETRY_STAGE | MESH_STAGE) },

    { "max_primitives", SpvExecutionModeOutputPrimitivesNV, GROUP_PRIMITIVES, OUT, 0, UINT16_MAX,
      IN_STAGES(MESH_STAGE) },
    { "lines", SpvExecutionModeOutputLinesNV, GROUP_OUTPUT_PRIMITIVE, OUT, 2, 0, IN_STAGES(MESH_STAGE) },
    { "triangles", SpvExecutionModeOutputTrianglesNV, GROUP_OUTPUT_PRIMITIVE, OUT, 3, 0,
      IN_STAGES(MESH_STAGE) },

    { "early_fragment_tests", SpvExecutionModeEarlyFragmentTests, GROUP_NONE, IN, 0, 0,
      CORE_IN(FRAGMENT_STAGE, 420, 310, ARB_shader_image_load_store) },
    { "post_depth_coverage", SpvExecutionModePostDepthCoverage, GROUP_NONE, IN, 0, 0,
      FRAGMENT_WITH(ARB_post_depth_coverage, EXT_post_depth_coverage) },
    { "origin_upper_left", SpvExecutionModeOriginUpperLeft, GROUP_ORIGIN, IN, 0, 0, IN_STAGES(FRAGMENT_STAGE),
      "gl_FragCoord" },
    { "pixel_center_integer", SpvExecutionModePixelCenterInteger, GROUP_NONE, IN, 0, 0,
      IN_STAGES(FRAGMENT_STAGE), "gl_FragCoord" },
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
      NEEDS_IN(FRAGMENT_STAGE | COMPUTE_STAGE, EXT_shader_quad_control) },
    { "non_coherent_attachment_readQCOM", SpvExecutionModeNonCoherentTileAttachmentReadQCOM, GROUP_NONE, IN,
      0, 0, FRAGMENT_WITH(QCOM_tile_shading) },
    { "shading_rate_xQCOM", NO_MODE, GROUP_RATE_X, IN, 1, INT32_MAX,
      NEEDS_IN(COMPUTE_STAGE, QCOM_tile_shading) },
    { "shading_rate_yQCOM", NO_MODE, GROUP_RATE_Y, IN, 1, INT32_MAX,
      NEEDS_IN(COMPUTE_STAGE, QCOM_tile_shading) },
    { "shading_rate_zQCOM", NO_MODE, GROUP_RATE_Z, IN, 1, INT32_MAX,
      NEEDS_IN(COMPUTE_STAGE, QCOM_tile_shading) },
    /* SPIR-V has no execution mode for these two. */
    { "num_views", NO_MODE, GROUP_NONE, IN, 1, UINT16_MAX, NEEDS(OVR_multiview, OVR_multiview2) },
    { "primitive_culling", NO_MODE, GROUP_NONE, NO_STORAGE, 0, 0, NEEDS(EXT_ray_flags_primitive_culling) },
};

const StageLayout *glsl_find_stage_layout(const Glsl *glsl, const char *name, SpvStorageClass storage)
{
    for (const StageLayout *row = STAGE_LAYOUTS; row < STAGE_LAYOUTS + COUNT_OF(STAGE_LAYOUTS); row++) {
        if (glsl_suits_stage(glsl, row->availability) && (storage == NO_STORAGE || row->storage == storage) &&
            glsl_is_layout_named(name, row->name))
            return row;
    }
    return NULL;
}
