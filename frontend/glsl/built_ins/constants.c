/* constants.c: the built-in constants that name scopes, flags and the like. */
#include "frontend/glsl/built_ins/built_ins.h"
#include "frontend/glsl/functions/call.h"

#define RAYS NEEDS(EXT_ray_tracing, EXT_ray_query)
#define SCOPES NEEDS(KHR_memory_scope_semantics, KHR_cooperative_matrix, NV_cooperative_matrix)

/* Names lack their "gl_". */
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
    Expr *limit = glsl_limit(glsl, text);
    if (limit)
        declare_constant(glsl, name, limit);
}
