/* limits.c: the built-in constants that tell the limits of an implementation. */
#include "frontend/glsl/built_ins/built_ins.h"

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

static const LimitOption *find_limit(const LimitOption *limits, size_t count, const char *name)
{
    while (count--) {
        if (strcmp(limits[count].name, name) == 0)
            return &limits[count];
    }
    return NULL;
}

static Expr *scalar_limit(Checker *checker, const char *name)
{
    const FrontendOptions *options = checker->unit->options;
    const LimitOption *limit = find_limit(LIMITS, COUNT_OF(LIMITS), name);
    if (!limit)
        return NULL;
    const LimitOption *given = find_limit(options->limits, options->limit_count, name);
    return make_number(checker, type_scalar(checker->types, SCALAR_INT), (given ? given : limit)->value, 0);
}

/* The limits of a workgroup are a vector, which has a row for each axis. */
static Expr *vector_limit(Checker *checker, const char *name)
{
    Expr *axes[3];
    for (int i = 0; i < 3; i++) {
        axes[i] = scalar_limit(checker, arena_format(checker->arena, "%s%c", name, 'X' + i));
        if (!axes[i])
            return NULL;
    }
    return fold(checker,
                make_node(checker, EXPR_COMPOSE, type_vector(checker->types, SCALAR_INT, 3), 0, 3, axes));
}

Expr *glsl_limit(Glsl *glsl, const char *name)
{
    Expr *scalar = scalar_limit(&glsl->checker, name);
    return scalar ? scalar : vector_limit(&glsl->checker, name);
}
