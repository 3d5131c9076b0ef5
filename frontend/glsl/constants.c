/* constants.c: the built-in constants. */
#include "frontend/glsl/rules.h"

#define RAYS NEEDS(EXT_ray_tracing, EXT_ray_query)
#define SCOPES NEEDS(KHR_memory_scope_semantics, KHR_cooperative_matrix, NV_cooperative_matrix)

/* Names lack their "gl_". These are glslc's defaults, and -flimit changes them. */
static const LimitOption LIMITS[] = {
    { "MaxMeshViewCountNV", 4 },
    { "MaxVertexAttribs", 16 },
    { "MaxVertexUniformComponents", 4096 },
    { "MaxVertexUniformVectors", 256 },
    { "MaxVaryingFloats", 60 },
    { "MaxVaryingComponents", 60 },
    { "MaxVaryingVectors", 15 },
    { "MaxVertexOutputComponents", 64 },
    { "MaxVertexOutputVectors", 16 },
    { "MaxVertexTextureImageUnits", 16 },
    { "MaxVertexImageUniforms", 0 },
    { "MaxVertexAtomicCounters", 0 },
    { "MaxVertexAtomicCounterBuffers", 0 },
    { "MaxCombinedTextureImageUnits", 80 },
    { "MaxCombinedImageUniforms", 8 },
    { "MaxCombinedImageUnitsAndFragmentOutputs", 8 },
    { "MaxCombinedShaderOutputResources", 8 },
    { "MaxCombinedAtomicCounters", 8 },
    { "MaxCombinedAtomicCounterBuffers", 1 },
    { "MaxCombinedClipAndCullDistances", 8 },
    { "MaxTextureImageUnits", 16 },
    { "MaxImageUnits", 8 },
    { "MaxImageSamples", 0 },
    { "MaxFragmentUniformComponents", 1024 },
    { "MaxFragmentUniformVectors", 256 },
    { "MaxFragmentInputComponents", 128 },
    { "MaxFragmentInputVectors", 15 },
    { "MaxFragmentImageUniforms", 8 },
    { "MaxFragmentAtomicCounters", 8 },
    { "MaxFragmentAtomicCounterBuffers", 0 },
    { "MaxDrawBuffers", 8 },
    { "MaxDualSourceDrawBuffersEXT", 1 },
    { "MinProgramTexelOffset", -8 },
    { "MaxProgramTexelOffset", 7 },
    { "MaxClipDistances", 8 },
    { "MaxCullDistances", 8 },
    { "MaxSamples", 4 },
    { "MaxViewports", 16 },
    { "MaxComputeWorkGroupCountX", 65535 },
    { "MaxComputeWorkGroupCountY", 65535 },
    { "MaxComputeWorkGroupCountZ", 65535 },
    { "MaxComputeWorkGroupSizeX", 1024 },
    { "MaxComputeWorkGroupSizeY", 1024 },
    { "MaxComputeWorkGroupSizeZ", 64 },
    { "MaxComputeUniformComponents", 512 },
    { "MaxComputeTextureImageUnits", 16 },
    { "MaxComputeImageUniforms", 8 },
    { "MaxComputeAtomicCounters", 8 },
    { "MaxComputeAtomicCounterBuffers", 1 },
    { "MaxGeometryInputComponents", 64 },
    { "MaxGeometryOutputComponents", 128 },
    { "MaxGeometryImageUniforms", 0 },
    { "MaxGeometryTextureImageUnits", 16 },
    { "MaxGeometryOutputVertices", 256 },
    { "MaxGeometryTotalOutputComponents", 1024 },
    { "MaxGeometryUniformComponents", 512 },
    { "MaxGeometryVaryingComponents", 60 },
    { "MaxGeometryAtomicCounters", 0 },
    { "MaxGeometryAtomicCounterBuffers", 0 },
    { "MaxTessControlInputComponents", 128 },
    { "MaxTessControlOutputComponents", 128 },
    { "MaxTessControlTextureImageUnits", 16 },
    { "MaxTessControlUniformComponents", 1024 },
    { "MaxTessControlTotalOutputComponents", 4096 },
    { "MaxTessControlImageUniforms", 0 },
    { "MaxTessControlAtomicCounters", 0 },
    { "MaxTessControlAtomicCounterBuffers", 0 },
    { "MaxTessEvaluationInputComponents", 128 },
    { "MaxTessEvaluationOutputComponents", 128 },
    { "MaxTessEvaluationTextureImageUnits", 16 },
    { "MaxTessEvaluationUniformComponents", 1024 },
    { "MaxTessEvaluationImageUniforms", 0 },
    { "MaxTessEvaluationAtomicCounters", 0 },
    { "MaxTessEvaluationAtomicCounterBuffers", 0 },
    { "MaxTessPatchComponents", 120 },
    { "MaxPatchVertices", 32 },
    { "MaxTessGenLevel", 64 },
    { "MaxAtomicCounterBindings", 1 },
    { "MaxAtomicCounterBufferSize", 32 },
    { "MaxTransformFeedbackBuffers", 4 },
    { "MaxTransformFeedbackInterleavedComponents", 64 },
    { "MaxInputAttachments", 1 },
};

static const struct ConstantRow {
    const char *name;
    int32_t value;
    uint8_t scalar;
    Availability availability;
} CONSTANTS[] = {
    { "ScopeDevice", 1, SCALAR_INT, SCOPES },
    { "ScopeWorkgroup", 2, SCALAR_INT, SCOPES },
    { "ScopeSubgroup", 3, SCALAR_INT, SCOPES },
    { "ScopeInvocation", 4, SCALAR_INT, SCOPES },
    { "ScopeQueueFamily", 5, SCALAR_INT, SCOPES },
    { "ScopeShaderCallEXT", 6, SCALAR_INT, SCOPES },
    { "SemanticsRelaxed", 0, SCALAR_INT, SCOPES },
    { "SemanticsAcquire", 0x2, SCALAR_INT, SCOPES },
    { "SemanticsRelease", 0x4, SCALAR_INT, SCOPES },
    { "SemanticsAcquireRelease", 0x8, SCALAR_INT, SCOPES },
    { "SemanticsMakeAvailable", 0x2000, SCALAR_INT, SCOPES },
    { "SemanticsMakeVisible", 0x4000, SCALAR_INT, SCOPES },
    { "SemanticsVolatile", 0x8000, SCALAR_INT, SCOPES },
    { "StorageSemanticsNone", 0, SCALAR_INT, SCOPES },
    { "StorageSemanticsBuffer", 0x40, SCALAR_INT, SCOPES },
    { "StorageSemanticsShared", 0x100, SCALAR_INT, SCOPES },
    { "StorageSemanticsImage", 0x800, SCALAR_INT, SCOPES },
    { "StorageSemanticsOutput", 0x1000, SCALAR_INT, SCOPES },
    { "MatrixUseA", 0, SCALAR_INT, NEEDS(KHR_cooperative_matrix) },
    { "MatrixUseB", 1, SCALAR_INT, NEEDS(KHR_cooperative_matrix) },
    { "MatrixUseAccumulator", 2, SCALAR_INT, NEEDS(KHR_cooperative_matrix) },
    { "MatrixOperandsSaturatingAccumulation", 0x10, SCALAR_INT, NEEDS(KHR_cooperative_matrix) },
    { "CooperativeMatrixLayoutRowMajor", 0, SCALAR_INT, NEEDS(KHR_cooperative_matrix) },
    { "CooperativeMatrixLayoutColumnMajor", 1, SCALAR_INT, NEEDS(KHR_cooperative_matrix) },
    { "CooperativeMatrixLayoutRowBlockedInterleavedARM", 4202, SCALAR_INT, NEEDS(KHR_cooperative_matrix) },
    { "CooperativeMatrixLayoutColumnBlockedInterleavedARM", 4203, SCALAR_INT, NEEDS(KHR_cooperative_matrix) },
    { "CooperativeMatrixReduceRowNV", 1, SCALAR_INT, NEEDS(NV_cooperative_matrix2) },
    { "CooperativeMatrixReduceColumnNV", 2, SCALAR_INT, NEEDS(NV_cooperative_matrix2) },
    { "CooperativeMatrixReduceRowAndColumnNV", 3, SCALAR_INT, NEEDS(NV_cooperative_matrix2) },
    { "CooperativeMatrixReduce2x2NV", 4, SCALAR_INT, NEEDS(NV_cooperative_matrix2) },
    { "CooperativeMatrixClampModeUndefinedNV", 0, SCALAR_INT, NEEDS(NV_cooperative_matrix2) },
    { "CooperativeMatrixClampModeConstantNV", 1, SCALAR_INT, NEEDS(NV_cooperative_matrix2) },
    { "CooperativeMatrixClampModeClampToEdgeNV", 2, SCALAR_INT, NEEDS(NV_cooperative_matrix2) },
    { "CooperativeMatrixClampModeRepeatNV", 3, SCALAR_INT, NEEDS(NV_cooperative_matrix2) },
    { "CooperativeMatrixClampModeMirrorRepeatNV", 4, SCALAR_INT, NEEDS(NV_cooperative_matrix2) },
    { "ComponentTypeFloat16NV", 0, SCALAR_INT, NEEDS(NV_cooperative_vector) },
    { "ComponentTypeFloat32NV", 1, SCALAR_INT, NEEDS(NV_cooperative_vector) },
    { "ComponentTypeFloat64NV", 2, SCALAR_INT, NEEDS(NV_cooperative_vector) },
    { "ComponentTypeSignedInt8NV", 3, SCALAR_INT, NEEDS(NV_cooperative_vector) },
    { "ComponentTypeSignedInt16NV", 4, SCALAR_INT, NEEDS(NV_cooperative_vector) },
    { "ComponentTypeSignedInt32NV", 5, SCALAR_INT, NEEDS(NV_cooperative_vector) },
    { "ComponentTypeSignedInt64NV", 6, SCALAR_INT, NEEDS(NV_cooperative_vector) },
    { "ComponentTypeUnsignedInt8NV", 7, SCALAR_INT, NEEDS(NV_cooperative_vector) },
    { "ComponentTypeUnsignedInt16NV", 8, SCALAR_INT, NEEDS(NV_cooperative_vector) },
    { "ComponentTypeUnsignedInt32NV", 9, SCALAR_INT, NEEDS(NV_cooperative_vector) },
    { "ComponentTypeUnsignedInt64NV", 10, SCALAR_INT, NEEDS(NV_cooperative_vector) },
    { "ComponentTypeSignedInt8PackedNV", 1000491000, SCALAR_INT, NEEDS(NV_cooperative_vector) },
    { "ComponentTypeUnsignedInt8PackedNV", 1000491001, SCALAR_INT, NEEDS(NV_cooperative_vector) },
    { "ComponentTypeFloatE4M3NV", 1000491002, SCALAR_INT, NEEDS(NV_cooperative_vector) },
    { "ComponentTypeFloatE5M2NV", 1000491003, SCALAR_INT, NEEDS(NV_cooperative_vector) },
    { "CooperativeVectorMatrixLayoutRowMajorNV", 0, SCALAR_INT,
      NEEDS(NV_cooperative_vector, EXT_long_vector) },
    { "CooperativeVectorMatrixLayoutColumnMajorNV", 1, SCALAR_INT,
      NEEDS(NV_cooperative_vector, EXT_long_vector) },
    { "CooperativeVectorMatrixLayoutInferencingOptimalNV", 2, SCALAR_INT,
      NEEDS(NV_cooperative_vector, EXT_long_vector) },
    { "CooperativeVectorMatrixLayoutTrainingOptimalNV", 3, SCALAR_INT,
      NEEDS(NV_cooperative_vector, EXT_long_vector) },
    { "RayFlagsNoneEXT", 0, SCALAR_UINT, RAYS },
    { "RayFlagsOpaqueEXT", 1, SCALAR_UINT, RAYS },
    { "RayFlagsNoOpaqueEXT", 2, SCALAR_UINT, RAYS },
    { "RayFlagsTerminateOnFirstHitEXT", 4, SCALAR_UINT, RAYS },
    { "RayFlagsSkipClosestHitShaderEXT", 8, SCALAR_UINT, RAYS },
    { "RayFlagsCullBackFacingTrianglesEXT", 16, SCALAR_UINT, RAYS },
    { "RayFlagsCullFrontFacingTrianglesEXT", 32, SCALAR_UINT, RAYS },
    { "RayFlagsCullOpaqueEXT", 64, SCALAR_UINT, RAYS },
    { "RayFlagsCullNoOpaqueEXT", 128, SCALAR_UINT, RAYS },
    { "RayFlagsNoneNV", 0, SCALAR_UINT, NEEDS(NV_ray_tracing) },
    { "RayFlagsOpaqueNV", 1, SCALAR_UINT, NEEDS(NV_ray_tracing) },
    { "RayFlagsNoOpaqueNV", 2, SCALAR_UINT, NEEDS(NV_ray_tracing) },
    { "RayFlagsTerminateOnFirstHitNV", 4, SCALAR_UINT, NEEDS(NV_ray_tracing) },
    { "RayFlagsSkipClosestHitShaderNV", 8, SCALAR_UINT, NEEDS(NV_ray_tracing) },
    { "RayFlagsCullBackFacingTrianglesNV", 16, SCALAR_UINT, NEEDS(NV_ray_tracing) },
    { "RayFlagsCullFrontFacingTrianglesNV", 32, SCALAR_UINT, NEEDS(NV_ray_tracing) },
    { "RayFlagsCullOpaqueNV", 64, SCALAR_UINT, NEEDS(NV_ray_tracing) },
    { "RayFlagsCullNoOpaqueNV", 128, SCALAR_UINT, NEEDS(NV_ray_tracing) },
    { "RayFlagsSkipTrianglesEXT", 256, SCALAR_UINT, NEEDS(EXT_ray_flags_primitive_culling) },
    { "RayFlagsSkipAABBEXT", 512, SCALAR_UINT, NEEDS(EXT_ray_flags_primitive_culling) },
    { "RayFlagsForceOpacityMicromap2StateEXT", 1024, SCALAR_UINT, NEEDS(EXT_opacity_micromap) },
    { "HitKindFrontFacingTriangleEXT", 254, SCALAR_UINT, RAYS },
    { "HitKindBackFacingTriangleEXT", 255, SCALAR_UINT, RAYS },
    { "RayQueryCandidateIntersectionEXT", 0, SCALAR_UINT, NEEDS(EXT_ray_query) },
    { "RayQueryCommittedIntersectionEXT", 1, SCALAR_UINT, NEEDS(EXT_ray_query) },
    { "RayQueryCommittedIntersectionNoneEXT", 0, SCALAR_UINT, NEEDS(EXT_ray_query) },
    { "RayQueryCommittedIntersectionTriangleEXT", 1, SCALAR_UINT, NEEDS(EXT_ray_query) },
    { "RayQueryCommittedIntersectionGeneratedEXT", 2, SCALAR_UINT, NEEDS(EXT_ray_query) },
    { "RayQueryCandidateIntersectionTriangleEXT", 0, SCALAR_UINT, NEEDS(EXT_ray_query) },
    { "RayQueryCandidateIntersectionAABBEXT", 1, SCALAR_UINT, NEEDS(EXT_ray_query) },
    { "ClusterIDNoneNV", -1, SCALAR_INT, NEEDS(NV_cluster_acceleration_structure) },
    { "ShadingRateFlag2VerticalPixelsEXT", 1, SCALAR_INT, NEEDS(EXT_fragment_shading_rate) },
    { "ShadingRateFlag4VerticalPixelsEXT", 2, SCALAR_INT, NEEDS(EXT_fragment_shading_rate) },
    { "ShadingRateFlag2HorizontalPixelsEXT", 4, SCALAR_INT, NEEDS(EXT_fragment_shading_rate) },
    { "ShadingRateFlag4HorizontalPixelsEXT", 8, SCALAR_INT, NEEDS(EXT_fragment_shading_rate) },
    { "TensorOperandsNonTemporalARM", 1, SCALAR_UINT, NEEDS(ARM_tensors) },
    { "TensorOperandsOutOfBoundsValueARM", 2, SCALAR_UINT, NEEDS(ARM_tensors) },
};

static const LimitOption *find_limit(const LimitOption *limits, size_t count, const char *name)
{
    while (count--) {
        if (strcmp(limits[count].name, name) == 0)
            return &limits[count];
    }
    return NULL;
}

/* Null if there is no such limit. */
static Expr *limit_value(Glsl *glsl, const char *name)
{
    const FrontendOptions *options = glsl->checker.unit->options;
    const LimitOption *limit = find_limit(LIMITS, COUNT_OF(LIMITS), name);
    const LimitOption *given = find_limit(options->limits, options->limit_count, name);
    return limit ? make_number(&glsl->checker, type_scalar(glsl->checker.types, SCALAR_INT),
                               (given ? given : limit)->value, 0)
                 : NULL;
}

/* The limits of a workgroup are one vector each. */
static Expr *limit_vector(Glsl *glsl, const char *name)
{
    Checker *checker = &glsl->checker;
    Expr *axes[3];
    for (int i = 0; i < 3; i++) {
        if (!(axes[i] = limit_value(glsl, arena_format(checker->arena, "%s%c", name, 'X' + i))))
            return NULL;
    }
    return fold(checker,
                make_node(checker, EXPR_COMPOSE, type_vector(checker->types, SCALAR_INT, 3), 0, 3, axes));
}

static Symbol *declare_constant(Glsl *glsl, Name *name, Expr *value)
{
    Symbol *symbol = scope_declare_built_in(&glsl->checker, name, SYMBOL_VARIABLE);
    symbol->variable = variable_new(&glsl->checker, name, value->type, SpvStorageClassFunction, 0);
    symbol->variable->qualifiers.flags = QUALIFIER_BIT(QUALIFIER_CONST);
    symbol->variable->constant = value->value;
    return symbol;
}

void glsl_declare_built_in_constant(Glsl *glsl, Name *name)
{
    const char *text = name->text + strlen("gl_");
    for (const struct ConstantRow *row = CONSTANTS; row < CONSTANTS + COUNT_OF(CONSTANTS); row++) {
        if (row->name[0] == text[0] && strcmp(row->name, text) == 0) {
            Expr *value = make_number(&glsl->checker, type_scalar(glsl->checker.types, (Scalar)row->scalar),
                                      row->value, 0);
            declare_constant(glsl, name, value)->details = &row->availability;
            return;
        }
    }
    if (glsl_declare_footprint_type(glsl, name))
        return;
    Expr *limit = limit_value(glsl, text);
    if (limit || (limit = limit_vector(glsl, text)))
        declare_constant(glsl, name, limit);
}
