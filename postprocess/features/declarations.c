/* declarations.c: the capabilities and extensions that types, variables and decorations need,
 * beyond what the grammar lists for their opcodes. */
#include "postprocess/features/needs.h"

#include "spirv_builder/listing.h"

/* Types. */

static void find_image_needs(Needs *needs, const IrInst *image)
{
    static const struct {
        uint8_t dim;
        bool only_if_arrayed;
        uint16_t sampled, storage;
    } SHAPES[] = {
        { SpvDim1D, false, SpvCapabilitySampled1D, SpvCapabilityImage1D },
        { SpvDimBuffer, false, SpvCapabilitySampledBuffer, SpvCapabilityImageBuffer },
        { SpvDimRect, false, SpvCapabilitySampledRect, SpvCapabilityImageRect },
        { SpvDimCube, true, SpvCapabilitySampledCubeArray, SpvCapabilityImageCubeArray },
    };
    uint32_t dim = ir_word(image, IMAGE_DIM);
    bool is_arrayed = ir_word(image, IMAGE_ARRAYED);
    const IrInst *texel = ir_operand(image, IMAGE_SAMPLED_TYPE);

    for (size_t i = 0; i < COUNT_OF(SHAPES); i++) {
        if (SHAPES[i].dim == dim && (is_arrayed || !SHAPES[i].only_if_arrayed))
            need_capability(needs, ir_is_storage_image(image) ? SHAPES[i].storage : SHAPES[i].sampled);
    }
    if (ir_word(image, IMAGE_MULTISAMPLED) && ir_is_storage_image(image) && dim <= SpvDimBuffer) {
        need_capability(needs, SpvCapabilityStorageImageMultisample);
        if (is_arrayed)
            need_capability(needs, SpvCapabilityImageMSArray);
    }
    if (texel->op == SpvOpTypeInt && ir_word(texel, 0) == 64)
        need_capability(needs, SpvCapabilityInt64ImageEXT);
    if (texel->op == SpvOpTypeFloat && ir_word(texel, 0) == 16)
        need_capability(needs, SpvCapabilityFloat16ImageAMD);
}

static void find_cooperative_matrix_needs(Needs *needs, IrInst *component)
{
    if (component->op != SpvOpTypeFloat)
        return;
    if (ir_float_format(component) == FLOAT_BRAIN)
        need_capability(needs, SpvCapabilityBFloat16CooperativeMatrixKHR);
    else if (ir_scalar_width(component) == 8)
        need_capability(needs, SpvCapabilityFloat8CooperativeMatrixEXT);
}

static void find_import_needs(Needs *needs, const char *name)
{
    if (spirv_is_nonsemantic_set(name) && needs->module->target.spirv_version < SPIRV_VERSION(1, 6))
        need_extension(needs, NON_SEMANTIC_EXTENSION);
    /* AMD's sets have the names of their extensions. */
    else if (strncmp(name, "SPV_", strlen("SPV_")) == 0)
        need_extension(needs, name);
}

/* Arrays of descriptors. */

bool is_descriptor_array(const IrInst *pointer)
{
    if (pointer->type->op != SpvOpTypePointer)
        return false;
    IrInst *array = ir_pointee(pointer->type);
    if (!ir_is_array_type(array))
        return false;
    SpvStorageClass storage = ir_storage_class(pointer->type);
    if (storage != SpvStorageClassUniform && storage != SpvStorageClassStorageBuffer)
        return storage == SpvStorageClassUniformConstant;
    return ir_find_decoration(ir_without_arrays(array), IR_WHOLE, SpvDecorationBlock) ||
           ir_find_decoration(ir_without_arrays(array), IR_WHOLE, SpvDecorationBufferBlock);
}

typedef struct IndexingNeeds {
    uint16_t non_uniform;
    uint16_t dynamic; /* zero where Shader is enough */
} IndexingNeeds;

static IndexingNeeds indexing_needs(const IrInst *array_pointer_type)
{
    const IrInst *element = ir_without_arrays(ir_pointee(array_pointer_type));

    if (element->op == SpvOpTypeSampledImage)
        element = ir_operand(element, 0);
    if (element->op == SpvOpTypeStruct) {
        bool is_uniform = ir_storage_class(array_pointer_type) == SpvStorageClassUniform &&
                          ir_find_decoration(element, IR_WHOLE, SpvDecorationBlock);
        return (IndexingNeeds){ is_uniform ? SpvCapabilityUniformBufferArrayNonUniformIndexing
                                           : SpvCapabilityStorageBufferArrayNonUniformIndexing };
    }
    if (element->op == SpvOpTypeSampler)
        return (IndexingNeeds){ SpvCapabilitySampledImageArrayNonUniformIndexing };
    if (element->op != SpvOpTypeImage)
        return (IndexingNeeds){ SpvCapabilityShaderNonUniform };
    if (ir_word(element, IMAGE_DIM) == SpvDimSubpassData)
        return (IndexingNeeds){ SpvCapabilityInputAttachmentArrayNonUniformIndexing,
                                SpvCapabilityInputAttachmentArrayDynamicIndexing };
    if (ir_word(element, IMAGE_DIM) != SpvDimBuffer)
        return (IndexingNeeds){ ir_is_storage_image(element)
                                    ? SpvCapabilityStorageImageArrayNonUniformIndexing
                                    : SpvCapabilitySampledImageArrayNonUniformIndexing };
    if (ir_is_storage_image(element))
        return (IndexingNeeds){ SpvCapabilityStorageTexelBufferArrayNonUniformIndexing,
                                SpvCapabilityStorageTexelBufferArrayDynamicIndexing };
    return (IndexingNeeds){ SpvCapabilityUniformTexelBufferArrayNonUniformIndexing,
                            SpvCapabilityUniformTexelBufferArrayDynamicIndexing };
}

void find_indexing_needs(Needs *needs, IrInst *chain)
{
    const IrInst *index = ir_operand(chain, 1);
    if (!index->block)
        return;
    IndexingNeeds indexing = indexing_needs(ir_operand(chain, 0)->type);
    if (index->flags & IR_NON_UNIFORM)
        need_capability(needs, indexing.non_uniform);
    else if (indexing.dynamic)
        need_capability(needs, indexing.dynamic);
}

/* Built-in variables. */

static void need_built_in_for_stages(Needs *needs, SpvBuiltIn built_in, uint8_t stages)
{
    enum {
        VERTEX = 1 << SpvExecutionModelVertex,
        TESSELLATION =
            1 << SpvExecutionModelTessellationControl | 1 << SpvExecutionModelTessellationEvaluation,
        GEOMETRY = 1 << SpvExecutionModelGeometry,
    };
    if (built_in == SpvBuiltInPointSize && (stages & GEOMETRY))
        need_capability(needs, SpvCapabilityGeometryPointSize);
    if (built_in == SpvBuiltInPointSize && (stages & TESSELLATION))
        need_capability(needs, SpvCapabilityTessellationPointSize);
    if ((built_in != SpvBuiltInLayer && built_in != SpvBuiltInViewportIndex) ||
        !(stages & (VERTEX | TESSELLATION)))
        return;
    if (needs->module->target.spirv_version < SPIRV_VERSION(1, 5) ||
        ir_has_capability(needs->module, SpvCapabilityShaderViewportIndexLayerEXT))
        need_capability(needs, SpvCapabilityShaderViewportIndexLayerEXT);
    else
        need_capability(needs, built_in == SpvBuiltInLayer ? SpvCapabilityShaderLayer
                                                           : SpvCapabilityShaderViewportIndex);
}

/* These are members of every gl_PerVertex block, so only an access counts. */
static bool needs_only_if_accessed(SpvBuiltIn built_in)
{
    return built_in == SpvBuiltInPointSize || built_in == SpvBuiltInClipDistance ||
           built_in == SpvBuiltInCullDistance;
}

/* Whether some use of `pointer` reaches a member of the struct that lies `depth` arrays down. */
static bool accesses_member(const IrInst *pointer, uint32_t depth, int32_t member)
{
    IR_FOR_EACH_USE (use, pointer) {
        const IrInst *chain = use->user;
        if (member == IR_WHOLE || !ir_is_access_chain(chain) || chain->operand_count < 2)
            return true;
        uint32_t index_count = chain->operand_count - 1;
        if (index_count > depth ? ir_constant_bits(ir_operand(chain, 1 + depth)) == (uint64_t)member
                                : accesses_member(chain, depth - index_count, member))
            return true;
    }
    return false;
}

/* `target` is the variable, or its block type. */
static void find_built_in_needs(Needs *needs, const IrInst *variable, const IrInst *target, uint32_t depth)
{
    IR_FOR_EACH_DECORATION (decoration, target) {
        if (decoration->kind != SpvDecorationBuiltIn)
            continue;
        SpvBuiltIn built_in = (SpvBuiltIn)decoration->arguments[0].word;
        if (needs_only_if_accessed(built_in) && !accesses_member(variable, depth, decoration->member))
            continue;
        need_enumerant(needs, SpvKindBuiltIn, built_in);
        need_built_in_for_stages(needs, built_in, needs->stages[variable->index]);
    }
}

static void find_variable_needs(Needs *needs, const IrInst *variable)
{
    SpvStorageClass storage = ir_storage_class(variable->type);
    const IrInst *type = ir_pointee(variable->type);

    if (type->op == SpvOpTypeRuntimeArray && is_descriptor_array(variable))
        need_capability(needs, SpvCapabilityRuntimeDescriptorArray);
    if (storage == SpvStorageClassWorkgroup && ir_find_decoration(type, IR_WHOLE, SpvDecorationBlock))
        need_capability(needs, SpvCapabilityWorkgroupMemoryExplicitLayoutKHR);
    if (storage != SpvStorageClassInput && storage != SpvStorageClassOutput)
        return;

    find_built_in_needs(needs, variable, variable, 0);
    if (type->op == SpvOpTypeArray)
        find_built_in_needs(needs, variable, ir_operand(type, 0), 1);
    else
        find_built_in_needs(needs, variable, type, 0);
}

void find_declaration_needs(Needs *needs, IrInst *global)
{
    switch (global->op) {
    case SpvOpTypeInt:
    case SpvOpTypeFloat:
        if (ir_word(global, 0) == 64)
            need_capability(needs, global->op == SpvOpTypeInt ? SpvCapabilityInt64 : SpvCapabilityFloat64);
        break;
    case SpvOpTypeVector:
        if (ir_component_count(global) < 2 || ir_component_count(global) > 4)
            need_capability(needs, SpvCapabilityLongVectorEXT);
        break;
    case SpvOpTypeImage:
        find_image_needs(needs, global);
        break;
    case SpvOpTypeCooperativeMatrixKHR:
        find_cooperative_matrix_needs(needs, ir_operand(global, 0));
        break;
    case SpvOpTypePointer:
    case SpvOpTypeUntypedPointerKHR:
        if (ir_storage_class(global) == SpvStorageClassPhysicalStorageBuffer)
            needs->module->addressing_model = SpvAddressingModelPhysicalStorageBuffer64;
        break;
    case SpvOpVariable:
        find_variable_needs(needs, global);
        break;
    case SpvOpExtInstImport:
        find_import_needs(needs, ir_name(global));
        break;
    default:
        break;
    }
}

void find_decoration_needs(Needs *needs, IrInst *target)
{
    if (target->flags & IR_NON_UNIFORM)
        need_enumerant(needs, SpvKindDecoration, SpvDecorationNonUniform);
    IR_FOR_EACH_DECORATION (decoration, target) {
        const GrammarEntry *entry = grammar_find(SpvKindDecoration, decoration->kind);
        need_entry(needs, entry);
        if (!entry || !entry->operand_count || !decoration->argument_count)
            continue;
        SpvKind kind = (SpvKind)grammar_operand(entry, 0).kind;
        uint32_t word = decoration->arguments[0].word;
        if (kind == SpvKindLiteralString)
            need_entry(needs, grammar_instruction(SpvOpDecorateString));
        else if (entry->has_enumerants && !(kind == SpvKindBuiltIn && needs_only_if_accessed(word)))
            need_enumerant(needs, kind, word);
    }
}
