/* keywords.c: GLSL's keywords and reserved words. */
#include "frontend/glsl/grammar.h"
#include "frontend/glsl/syntax.h"

#include <stdlib.h>

/* In the order of strcmp. */
static const Keyword KEYWORDS[] = {
    { "__explicitInterpAMD", GLSL_QUALIFIER, KEYWORD_FLAG, QUALIFIER_EXPLICIT_INTERPOLATION, { .extensions = { AMD_shader_explicit_vertex_parameter } } },
    { "active", GLSL_STRAY, KEYWORD_RESERVED },
    { "asm", GLSL_STRAY, KEYWORD_RESERVED },
    { "attribute", GLSL_QUALIFIER, KEYWORD_OBSOLETE, 0, { .stages = STAGE_BIT(STAGE_VERTEX) } },
    { "break", GLSL_BREAK },
    { "buffer", GLSL_QUALIFIER, KEYWORD_STORAGE, SpvStorageClassStorageBuffer, { 430, 310, { ARB_shader_storage_buffer_object } } },
    { "callableDataEXT", GLSL_QUALIFIER, KEYWORD_STORAGE, SpvStorageClassCallableDataKHR, { .extensions = { EXT_ray_tracing }, .stages = TRACING_STAGES | STAGE_BIT(STAGE_CALLABLE) } },
    { "callableDataInEXT", GLSL_QUALIFIER, KEYWORD_STORAGE, SpvStorageClassIncomingCallableDataKHR, { .extensions = { EXT_ray_tracing }, .stages = STAGE_BIT(STAGE_CALLABLE) } },
    { "callableDataInNV", GLSL_QUALIFIER, KEYWORD_STORAGE, SpvStorageClassIncomingCallableDataKHR, { .extensions = { NV_ray_tracing }, .stages = STAGE_BIT(STAGE_CALLABLE) } },
    { "callableDataNV", GLSL_QUALIFIER, KEYWORD_STORAGE, SpvStorageClassCallableDataKHR, { .extensions = { NV_ray_tracing }, .stages = TRACING_STAGES | STAGE_BIT(STAGE_CALLABLE) } },
    { "case", GLSL_CASE },
    { "cast", GLSL_STRAY, KEYWORD_RESERVED },
    { "centroid", GLSL_QUALIFIER, KEYWORD_FLAG, QUALIFIER_CENTROID },
    { "class", GLSL_STRAY, KEYWORD_RESERVED },
    { "coherent", GLSL_QUALIFIER, KEYWORD_FLAG, QUALIFIER_COHERENT, { 420, 310, { ARB_shader_image_load_store, ARB_shader_storage_buffer_object } } },
    { "common", GLSL_STRAY, KEYWORD_RESERVED },
    { "const", GLSL_QUALIFIER, KEYWORD_FLAG, QUALIFIER_CONST },
    { "continue", GLSL_CONTINUE },
    { "coopmat", GLSL_TEMPLATE_NAME, KEYWORD_PLAIN, 0, { .extensions = { KHR_cooperative_matrix } } },
    { "coopvecNV", GLSL_TEMPLATE_NAME, KEYWORD_PLAIN, 0, { .extensions = { NV_cooperative_vector } } },
    { "default", GLSL_DEFAULT },
    { "demote", GLSL_INSTRUCTION, KEYWORD_PLAIN, SpvOpDemoteToHelperInvocation, { .extensions = { EXT_demote_to_helper_invocation }, .stages = STAGE_BIT(STAGE_FRAGMENT) } },
    { "devicecoherent", GLSL_QUALIFIER, KEYWORD_FLAG, QUALIFIER_DEVICE_COHERENT, { .extensions = { KHR_memory_scope_semantics } } },
    { "discard", GLSL_INSTRUCTION, KEYWORD_PLAIN, SpvOpKill, { .stages = STAGE_BIT(STAGE_FRAGMENT) } },
    { "do", GLSL_DO },
    { "else", GLSL_ELSE },
    { "enum", GLSL_STRAY, KEYWORD_RESERVED },
    { "extern", GLSL_STRAY, KEYWORD_RESERVED },
    { "external", GLSL_STRAY, KEYWORD_RESERVED },
    { "false", GLSL_LITERAL },
    { "fcoopmatNV", GLSL_TEMPLATE_NAME, KEYWORD_PLAIN, 0, { .extensions = { NV_cooperative_matrix } } },
    { "filter", GLSL_STRAY, KEYWORD_RESERVED },
    { "fixed", GLSL_STRAY, KEYWORD_RESERVED },
    { "flat", GLSL_QUALIFIER, KEYWORD_FLAG, QUALIFIER_FLAT },
    { "for", GLSL_FOR },
    { "fvec2", GLSL_STRAY, KEYWORD_RESERVED },
    { "fvec3", GLSL_STRAY, KEYWORD_RESERVED },
    { "fvec4", GLSL_STRAY, KEYWORD_RESERVED },
    { "goto", GLSL_STRAY, KEYWORD_RESERVED },
    { "half", GLSL_STRAY, KEYWORD_RESERVED },
    { "highp", GLSL_QUALIFIER, KEYWORD_PRECISION, PRECISION_HIGH },
    { "hitAttributeEXT", GLSL_QUALIFIER, KEYWORD_STORAGE, SpvStorageClassHitAttributeKHR, { .extensions = { EXT_ray_tracing }, .stages = CANDIDATE_STAGES } },
    { "hitAttributeNV", GLSL_QUALIFIER, KEYWORD_STORAGE, SpvStorageClassHitAttributeKHR, { .extensions = { NV_ray_tracing }, .stages = CANDIDATE_STAGES } },
    { "hitObjectAttributeEXT", GLSL_QUALIFIER, KEYWORD_STORAGE, SpvStorageClassHitObjectAttributeEXT, { .extensions = { EXT_shader_invocation_reorder }, .stages = TRACING_STAGES } },
    { "hitObjectAttributeNV", GLSL_QUALIFIER, KEYWORD_STORAGE, SpvStorageClassHitObjectAttributeNV, { .extensions = { NV_shader_invocation_reorder }, .stages = TRACING_STAGES } },
    { "hvec2", GLSL_STRAY, KEYWORD_RESERVED },
    { "hvec3", GLSL_STRAY, KEYWORD_RESERVED },
    { "hvec4", GLSL_STRAY, KEYWORD_RESERVED },
    { "icoopmatNV", GLSL_TEMPLATE_NAME, KEYWORD_PLAIN, 0, { .extensions = { NV_integer_cooperative_matrix } } },
    { "if", GLSL_IF },
    { "ignoreIntersectionEXT", GLSL_INSTRUCTION, KEYWORD_PLAIN, SpvOpIgnoreIntersectionKHR, { .extensions = { EXT_ray_tracing }, .stages = STAGE_BIT(STAGE_ANY_HIT) } },
    { "in", GLSL_QUALIFIER, KEYWORD_DIRECTION, QUALIFIER_BIT(QUALIFIER_IN) },
    { "inline", GLSL_STRAY, KEYWORD_RESERVED },
    { "inout", GLSL_QUALIFIER, KEYWORD_DIRECTION, QUALIFIER_RANGE(QUALIFIER_IN, QUALIFIER_OUT) },
    { "input", GLSL_STRAY, KEYWORD_RESERVED },
    { "interface", GLSL_STRAY, KEYWORD_RESERVED },
    { "invariant", GLSL_QUALIFIER, KEYWORD_FLAG, QUALIFIER_INVARIANT },
    { "layout", GLSL_LAYOUT },
    { "long", GLSL_STRAY, KEYWORD_RESERVED },
    { "lowp", GLSL_QUALIFIER, KEYWORD_PRECISION, PRECISION_LOW },
    { "mediump", GLSL_QUALIFIER, KEYWORD_PRECISION, PRECISION_MEDIUM },
    { "namespace", GLSL_STRAY, KEYWORD_RESERVED },
    { "noinline", GLSL_STRAY, KEYWORD_RESERVED },
    { "nonprivate", GLSL_QUALIFIER, KEYWORD_FLAG, QUALIFIER_NON_PRIVATE, { .extensions = { KHR_memory_scope_semantics } } },
    { "nontemporal", GLSL_QUALIFIER, KEYWORD_FLAG, QUALIFIER_NON_TEMPORAL, { .extensions = { EXT_nontemporal_keyword } } },
    { "nonuniformEXT", GLSL_NON_UNIFORM, KEYWORD_FLAG, QUALIFIER_NON_UNIFORM, { .extensions = { EXT_nonuniform_qualifier } } },
    { "noperspective", GLSL_QUALIFIER, KEYWORD_FLAG, QUALIFIER_NO_PERSPECTIVE, { 130, 0, { NV_shader_noperspective_interpolation } } },
    { "out", GLSL_QUALIFIER, KEYWORD_DIRECTION, QUALIFIER_BIT(QUALIFIER_OUT) },
    { "output", GLSL_STRAY, KEYWORD_RESERVED },
    { "partition", GLSL_STRAY, KEYWORD_RESERVED },
    { "patch", GLSL_QUALIFIER, KEYWORD_FLAG, QUALIFIER_PATCH, { 400, 320, { ARB_tessellation_shader, EXT_tessellation_shader, OES_tessellation_shader }, TESSELLATION_STAGES } },
    { "perprimitiveEXT", GLSL_QUALIFIER, KEYWORD_FLAG, QUALIFIER_PER_PRIMITIVE, { .extensions = { EXT_mesh_shader }, .stages = STAGE_BIT(STAGE_MESH) | STAGE_BIT(STAGE_FRAGMENT) } },
    { "perprimitiveNV", GLSL_QUALIFIER, KEYWORD_FLAG, QUALIFIER_PER_PRIMITIVE, { .extensions = { NV_mesh_shader }, .stages = STAGE_BIT(STAGE_MESH) | STAGE_BIT(STAGE_FRAGMENT) } },
    { "pervertexEXT", GLSL_QUALIFIER, KEYWORD_FLAG, QUALIFIER_PER_VERTEX, { .extensions = { EXT_fragment_shader_barycentric }, .stages = STAGE_BIT(STAGE_FRAGMENT) } },
    { "pervertexNV", GLSL_QUALIFIER, KEYWORD_FLAG, QUALIFIER_PER_VERTEX, { .extensions = { NV_fragment_shader_barycentric }, .stages = STAGE_BIT(STAGE_FRAGMENT) } },
    { "perviewNV", GLSL_QUALIFIER, KEYWORD_FLAG, QUALIFIER_PER_VIEW, { .extensions = { NV_mesh_shader }, .stages = STAGE_BIT(STAGE_MESH) } },
    { "precise", GLSL_QUALIFIER, KEYWORD_FLAG, QUALIFIER_PRECISE, { 400, 320, { ARB_gpu_shader5, EXT_gpu_shader5, OES_gpu_shader5 } } },
    { "precision", GLSL_PRECISION },
    { "public", GLSL_STRAY, KEYWORD_RESERVED },
    { "queuefamilycoherent", GLSL_QUALIFIER, KEYWORD_FLAG, QUALIFIER_QUEUE_FAMILY_COHERENT, { .extensions = { KHR_memory_scope_semantics } } },
    { "rayPayloadEXT", GLSL_QUALIFIER, KEYWORD_STORAGE, SpvStorageClassRayPayloadKHR, { .extensions = { EXT_ray_tracing }, .stages = TRACING_STAGES | STAGE_BIT(STAGE_ANY_HIT) } },
    { "rayPayloadInEXT", GLSL_QUALIFIER, KEYWORD_STORAGE, SpvStorageClassIncomingRayPayloadKHR, { .extensions = { EXT_ray_tracing }, .stages = HIT_STAGES | STAGE_BIT(STAGE_MISS) } },
    { "rayPayloadInNV", GLSL_QUALIFIER, KEYWORD_STORAGE, SpvStorageClassIncomingRayPayloadKHR, { .extensions = { NV_ray_tracing }, .stages = HIT_STAGES | STAGE_BIT(STAGE_MISS) } },
    { "rayPayloadNV", GLSL_QUALIFIER, KEYWORD_STORAGE, SpvStorageClassRayPayloadKHR, { .extensions = { NV_ray_tracing }, .stages = TRACING_STAGES | STAGE_BIT(STAGE_ANY_HIT) } },
    { "readonly", GLSL_QUALIFIER, KEYWORD_FLAG, QUALIFIER_READ_ONLY, { 420, 310, { ARB_shader_image_load_store, ARB_shader_storage_buffer_object } } },
    { "resource", GLSL_STRAY, KEYWORD_RESERVED },
    { "restrict", GLSL_QUALIFIER, KEYWORD_FLAG, QUALIFIER_RESTRICT, { 420, 310, { ARB_shader_image_load_store, ARB_shader_storage_buffer_object } } },
    { "return", GLSL_RETURN },
    { "sample", GLSL_QUALIFIER, KEYWORD_FLAG, QUALIFIER_SAMPLE, { 400, 320, { ARB_gpu_shader5, OES_shader_multisample_interpolation } } },
    { "sampler3DRect", GLSL_STRAY, KEYWORD_RESERVED },
    { "shadercallcoherent", GLSL_QUALIFIER, KEYWORD_FLAG, QUALIFIER_SHADER_CALL_COHERENT, { .extensions = { EXT_ray_tracing } } },
    { "shared", GLSL_QUALIFIER, KEYWORD_STORAGE, SpvStorageClassWorkgroup, { .stages = WORKGROUP_STAGES } },
    { "short", GLSL_STRAY, KEYWORD_RESERVED },
    { "sizeof", GLSL_STRAY, KEYWORD_RESERVED },
    { "smooth", GLSL_QUALIFIER, KEYWORD_FLAG, QUALIFIER_SMOOTH },
    { "spirv_by_reference", GLSL_QUALIFIER, KEYWORD_FLAG, QUALIFIER_BY_REFERENCE, { .extensions = { EXT_spirv_intrinsics } } },
    { "spirv_decorate", GLSL_SPIRV_QUALIFIER, KEYWORD_SPIRV, SPIRV_DECORATE, { .extensions = { EXT_spirv_intrinsics } } },
    { "spirv_decorate_id", GLSL_SPIRV_QUALIFIER, KEYWORD_SPIRV, SPIRV_DECORATE_ID, { .extensions = { EXT_spirv_intrinsics } } },
    { "spirv_decorate_string", GLSL_SPIRV_QUALIFIER, KEYWORD_SPIRV, SPIRV_DECORATE_STRING, { .extensions = { EXT_spirv_intrinsics } } },
    { "spirv_execution_mode", GLSL_SPIRV_QUALIFIER, KEYWORD_SPIRV, SPIRV_EXECUTION_MODE, { .extensions = { EXT_spirv_intrinsics } } },
    { "spirv_execution_mode_id", GLSL_SPIRV_QUALIFIER, KEYWORD_SPIRV, SPIRV_EXECUTION_MODE_ID, { .extensions = { EXT_spirv_intrinsics } } },
    { "spirv_id", GLSL_SPIRV_ID, KEYWORD_PLAIN, 0, { .extensions = { EXT_spirv_intrinsics } } },
    { "spirv_instruction", GLSL_SPIRV_QUALIFIER, KEYWORD_SPIRV, SPIRV_INSTRUCTION, { .extensions = { EXT_spirv_intrinsics } } },
    { "spirv_literal", GLSL_QUALIFIER, KEYWORD_FLAG, QUALIFIER_LITERAL, { .extensions = { EXT_spirv_intrinsics } } },
    { "spirv_storage_class", GLSL_SPIRV_QUALIFIER, KEYWORD_SPIRV, SPIRV_STORAGE_CLASS, { .extensions = { EXT_spirv_intrinsics } } },
    { "spirv_type", GLSL_SPIRV_TYPE, KEYWORD_PLAIN, 0, { .extensions = { EXT_spirv_intrinsics } } },
    { "static", GLSL_STRAY, KEYWORD_RESERVED },
    { "struct", GLSL_STRUCT },
    { "subgroupcoherent", GLSL_QUALIFIER, KEYWORD_FLAG, QUALIFIER_SUBGROUP_COHERENT, { .extensions = { KHR_memory_scope_semantics } } },
    { "subroutine", GLSL_STRAY, KEYWORD_RESERVED },
    { "superp", GLSL_STRAY, KEYWORD_RESERVED },
    { "switch", GLSL_SWITCH },
    { "taskNV", GLSL_QUALIFIER, KEYWORD_FLAG, QUALIFIER_PER_TASK, { .extensions = { NV_mesh_shader }, .stages = MESH_STAGES } },
    { "taskPayloadSharedEXT", GLSL_QUALIFIER, KEYWORD_STORAGE, SpvStorageClassTaskPayloadWorkgroupEXT, { .extensions = { EXT_mesh_shader }, .stages = MESH_STAGES } },
    { "template", GLSL_STRAY, KEYWORD_RESERVED },
    { "tensorLayoutNV", GLSL_TEMPLATE_NAME, KEYWORD_PLAIN, 0, { .extensions = { NV_cooperative_matrix2 } } },
    { "tensorViewNV", GLSL_TEMPLATE_NAME, KEYWORD_PLAIN, 0, { .extensions = { NV_cooperative_matrix2 } } },
    { "terminateInvocation", GLSL_INSTRUCTION, KEYWORD_PLAIN, SpvOpTerminateInvocation, { .extensions = { EXT_terminate_invocation }, .stages = STAGE_BIT(STAGE_FRAGMENT) } },
    { "terminateRayEXT", GLSL_INSTRUCTION, KEYWORD_PLAIN, SpvOpTerminateRayKHR, { .extensions = { EXT_ray_tracing }, .stages = STAGE_BIT(STAGE_ANY_HIT) } },
    { "this", GLSL_STRAY, KEYWORD_RESERVED },
    { "tileImageEXT", GLSL_QUALIFIER, KEYWORD_STORAGE, SpvStorageClassTileImageEXT, { .extensions = { EXT_shader_tile_image }, .stages = STAGE_BIT(STAGE_FRAGMENT) } },
    { "true", GLSL_LITERAL },
    { "typedef", GLSL_STRAY, KEYWORD_RESERVED },
    { "ucoopmatNV", GLSL_TEMPLATE_NAME, KEYWORD_PLAIN, 0, { .extensions = { NV_integer_cooperative_matrix } } },
    { "uniform", GLSL_QUALIFIER, KEYWORD_STORAGE, SpvStorageClassUniform },
    { "union", GLSL_STRAY, KEYWORD_RESERVED },
    { "unsigned", GLSL_STRAY, KEYWORD_RESERVED },
    { "using", GLSL_STRAY, KEYWORD_RESERVED },
    { "varying", GLSL_QUALIFIER, KEYWORD_OBSOLETE, 1 },
    { "vector", GLSL_TEMPLATE_NAME, KEYWORD_PLAIN, 0, { .extensions = { EXT_long_vector } } },
    { "volatile", GLSL_QUALIFIER, KEYWORD_FLAG, QUALIFIER_VOLATILE, { 420, 310, { ARB_shader_image_load_store, ARB_shader_storage_buffer_object } } },
    { "while", GLSL_WHILE },
    { "workgroupcoherent", GLSL_QUALIFIER, KEYWORD_FLAG, QUALIFIER_WORKGROUP_COHERENT, { .extensions = { KHR_memory_scope_semantics } } },
    { "writeonly", GLSL_QUALIFIER, KEYWORD_FLAG, QUALIFIER_WRITE_ONLY, { 420, 310, { ARB_shader_image_load_store, ARB_shader_storage_buffer_object } } },
};

enum { NOT_A_KEYWORD = UINT16_MAX };

static int compare_with_keyword(const void *text, const void *keyword)
{
    return strcmp(text, ((const Keyword *)keyword)->name);
}

const Keyword *glsl_keyword(Name *name)
{
    if (!name->keyword) {
        const Keyword *found = bsearch(name->text, KEYWORDS, COUNT_OF(KEYWORDS), sizeof *KEYWORDS, compare_with_keyword);
        name->keyword = found ? (uint16_t)(found - KEYWORDS + 1) : NOT_A_KEYWORD;
    }
    return name->keyword == NOT_A_KEYWORD ? NULL : &KEYWORDS[name->keyword - 1];
}

const char *glsl_keyword_for(KeywordKind kind, uint32_t value)
{
    for (size_t i = 0; i < COUNT_OF(KEYWORDS); i++) {
        if (KEYWORDS[i].kind == kind && KEYWORDS[i].value == value)
            return KEYWORDS[i].name;
    }
    return "spirv_storage_class";
}
