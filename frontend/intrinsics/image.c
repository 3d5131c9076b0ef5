/* image.c: sampling, gathering, reading, writing and querying images. */
#include "frontend/intrinsics/call.h"

enum { MAX_IMAGE_ARGUMENTS = 12 };

/* An image instruction under construction. */
typedef struct Access {
    Type *image;
    bool is_sparse;
    IrInst *lod, *gradients[2]; /* these need not come from operands of their own */
    uint32_t count;
    IrArgument arguments[MAX_IMAGE_ARGUMENTS];
} Access;

static void add(Access *access, IrInst *value)
{
    access->arguments[access->count++] = IR_ID(value);
}

static Access start_access(const Call *call, IrInst *image)
{
    const Operand *texel = call_operand(call, ROLE_TEXEL), *gradients = call_operand(call, ROLE_GRADIENT);
    return (Access){ .image = call->operands[0].type,
                     .is_sparse = (texel && texel->slot & SLOT_OUT) || call_operand(call, ROLE_RESIDENCY),
                     .gradients = { gradients ? gradients[0].value : NULL,
                                    gradients ? gradients[1].value : NULL },
                     .lod = call_value(call, ROLE_LOD),
                     .count = 1,
                     .arguments = { IR_ID(image) } };
}

IrInst *inherit_non_uniform(IrInst *derived, const Operand *source)
{
    derived->flags |= decoration_flags(source->expr) & IR_NON_UNIFORM;
    return derived;
}

IrInst *call_image(Lowering *lowering, const Call *call)
{
    IrInst *image = call_value(call, ROLE_IMAGE);
    if (image->type->op != SpvOpTypeSampledImage)
        return image;
    if (image->op == SpvOpSampledImage)
        return ir_operand(image, 0);
    return inherit_non_uniform(emit_unary(lowering, SpvOpImage, ir_operand(image->type, 0), image),
                               call->operands);
}

IrInst *call_sampled_image(Lowering *lowering, const Call *call)
{
    IrInst *image = call_value(call, ROLE_IMAGE);
    const Operand *sampler = call_operand(call, ROLE_SAMPLER);
    if (!sampler)
        return image;
    IrInst *type = ir_intern(lowering->module, SpvOpTypeSampledImage, NULL, IR_ARGUMENTS(IR_ID(image->type)));
    IrInst *combined = emit_binary(lowering, SpvOpSampledImage, type, image, sampler->value);
    return inherit_non_uniform(inherit_non_uniform(combined, call->operands), sampler);
}

static bool is_any_constant(const IrInst *value)
{
    return ir_is_constant(value) || ir_is_spec_constant(value);
}

/* What the memory qualifiers of a storage image ask of each access. */
static uint32_t memory_mask(const Lowering *lowering, uint32_t qualifiers, bool is_store)
{
    uint32_t mask = 0;
    if (qualifiers & QUALIFIER_BIT(QUALIFIER_NON_TEMPORAL) &&
        lowering->module->target.spirv_version >= SPIRV_VERSION(1, 6))
        mask |= SpvImageOperandsNontemporalMask;
    if (lowering->module->memory_model != SpvMemoryModelVulkan)
        return mask;
    if (coherence_scope(qualifiers) != SpvScopeMax)
        mask |= SpvImageOperandsNonPrivateTexelMask |
                (is_store ? SpvImageOperandsMakeTexelAvailableMask : SpvImageOperandsMakeTexelVisibleMask);
    if (qualifiers & QUALIFIER_BIT(QUALIFIER_NON_PRIVATE))
        mask |= SpvImageOperandsNonPrivateTexelMask;
    if (qualifiers & QUALIFIER_BIT(QUALIFIER_VOLATILE))
        mask |= SpvImageOperandsVolatileTexelMask;
    return mask;
}

static uint32_t extension_mask(const Lowering *lowering, const Type *image)
{
    if (!image->image.is_storage || image->image.dimension > SpvDimBuffer ||
        type_domain(image) == DOMAIN_FLOAT || lowering->module->target.spirv_version < SPIRV_VERSION(1, 4))
        return 0;
    return type_domain(image) == DOMAIN_SIGNED ? SpvImageOperandsSignExtendMask
                                               : SpvImageOperandsZeroExtendMask;
}

/* Adds the mask and its operands, which come in the order of their bits. */
static void add_image_operands(Lowering *lowering, const Call *call, Access *access, bool is_store)
{
    IrInst *offset = call_value(call, ROLE_OFFSET);
    uint32_t qualifiers = origin_of(call->operands[0].expr).qualifiers;
    uint32_t mask = memory_mask(lowering, qualifiers, is_store) | extension_mask(lowering, access->image);
    uint32_t coherence =
        mask & (SpvImageOperandsMakeTexelAvailableMask | SpvImageOperandsMakeTexelVisibleMask);
    const struct {
        uint32_t bit;
        IrInst *value;
    } operands[] = {
        { SpvImageOperandsBiasMask, call_value(call, ROLE_BIAS) },
        { SpvImageOperandsLodMask, access->lod },
        { SpvImageOperandsGradMask, access->gradients[0] },
        { SpvImageOperandsGradMask, access->gradients[1] },
        { offset && is_any_constant(offset) ? SpvImageOperandsConstOffsetMask : SpvImageOperandsOffsetMask,
          offset },
        { SpvImageOperandsConstOffsetsMask, call_value(call, ROLE_OFFSETS) },
        { SpvImageOperandsSampleMask, call_value(call, ROLE_SAMPLE) },
        { SpvImageOperandsMinLodMask, call_value(call, ROLE_MIN_LOD) },
        { coherence, coherence ? ir_constant_uint(lowering->module, coherence_scope(qualifiers)) : NULL },
    };

    uint32_t mask_at = access->count++;
    for (size_t i = 0; i < COUNT_OF(operands); i++) {
        if (operands[i].value) {
            mask |= operands[i].bit;
            add(access, operands[i].value);
        }
    }
    access->arguments[mask_at] = IR_WORD(mask);
    if (!mask)
        access->count--;
}

/* Emits the instruction, and hands out the texel and, of a sparse access, the residency code. */
static IrInst *finish_read(Lowering *lowering, const Call *call, Access *access, const SpvOp ops[2],
                           uint32_t component_count)
{
    add_image_operands(lowering, call, access, false);
    Type *texel_type = type_vector(&lowering->unit->types, (Scalar)access->image->scalar, component_count);
    Operand *residency = call_operand(call, ROLE_RESIDENCY);
    IrInst *type = lower_type(texel_type);
    if (access->is_sparse) {
        IrInst *code_type = lower_type(residency ? residency->type : call->result);
        type =
            ir_intern(lowering->module, SpvOpTypeStruct, NULL, IR_ARGUMENTS(IR_ID(code_type), IR_ID(type)));
    }

    IrInst *texel = emit(lowering, ops[access->is_sparse], type, access->count, access->arguments);
    if (access->is_sparse) {
        IrInst *code = emit_extract(lowering, texel, 0);
        texel = emit_extract(lowering, texel, 1);
        if (!residency) {
            call_operand(call, ROLE_TEXEL)->value = texel;
            return code;
        }
        residency->value = code;
    }
    return texel_type == call->result ? texel : emit_conversion(lowering, texel, texel_type, call->result);
}

static IrInst *first_components(Lowering *lowering, IrInst *vector, uint32_t count)
{
    return emit_swizzle(lowering, vector, (Swizzle){ (uint8_t)count, { 0, 1, 2, 3 } });
}

/* GLSL packs a depth reference after the coordinates, but never before the third component. */
static IrInst *depth_reference(Lowering *lowering, const Call *call, const Type *image)
{
    IrInst *reference = call_value(call, ROLE_REFERENCE);
    if (reference || image->kind != TYPE_SAMPLED_IMAGE || image->image.depth != 1)
        return reference;
    return emit_extract(lowering, call_value(call, ROLE_COORDINATE), MAX(image_coordinate_count(image), 2));
}

/* SPIR-V wants the divisor straight after the coordinates; the source has it last. */
static IrInst *projective_coordinate(Lowering *lowering, IrInst *coordinate, const Type *image)
{
    uint32_t count = image_dimension_count(image), last = ir_component_count(coordinate->type) - 1;
    if (last == count)
        return coordinate;
    Swizzle swizzle = { (uint8_t)(count + 1), { 0, 1, 2, 3 } };
    swizzle.letters[count] = (uint8_t)last;
    return emit_swizzle(lowering, coordinate, swizzle);
}

IrInst *emit_image_sample(Lowering *lowering, Call *call)
{
    /* By projection, depth comparison and explicit level. No language has sparse projection. */
    static const SpvOp OPS[2][2][2][2] = {
        { { { SpvOpImageSampleImplicitLod, SpvOpImageSparseSampleImplicitLod },
            { SpvOpImageSampleExplicitLod, SpvOpImageSparseSampleExplicitLod } },
          { { SpvOpImageSampleDrefImplicitLod, SpvOpImageSparseSampleDrefImplicitLod },
            { SpvOpImageSampleDrefExplicitLod, SpvOpImageSparseSampleDrefExplicitLod } } },
        { { { SpvOpImageSampleProjImplicitLod }, { SpvOpImageSampleProjExplicitLod } },
          { { SpvOpImageSampleProjDrefImplicitLod }, { SpvOpImageSampleProjDrefExplicitLod } } },
    };
    Access access = start_access(call, call_sampled_image(lowering, call));
    bool is_projective = call->row->flags & BUILT_IN_PROJECTIVE;
    IrInst *coordinate = call_value(call, ROLE_COORDINATE);
    add(&access, is_projective ? projective_coordinate(lowering, coordinate, access.image) : coordinate);
    IrInst *reference = depth_reference(lowering, call, access.image);
    if (reference)
        add(&access, reference);

    /* Without derivatives, sampling takes the first level. So do the rows whose `constant` is set. */
    bool is_explicit = access.lod || access.gradients[0];
    if (!is_explicit && (call->row->constant || !has_derivatives(lowering->unit))) {
        /* A rectangle has no levels to name, but gradients of zero mean the same. */
        if (access.image->image.dimension == SpvDimRect)
            access.gradients[0] = access.gradients[1] =
                emit_number(lowering, vector_of(lowering, SCALAR_FLOAT, 2), 0);
        else
            access.lod = emit_number(lowering, vector_of(lowering, SCALAR_FLOAT, 1), 0);
        is_explicit = true;
    }
    return finish_read(lowering, call, &access, OPS[is_projective][reference != NULL][is_explicit],
                       reference ? 1 : 4);
}

IrInst *emit_image_gather(Lowering *lowering, Call *call)
{
    static const SpvOp OPS[2][2] = { { SpvOpImageGather, SpvOpImageSparseGather },
                                     { SpvOpImageDrefGather, SpvOpImageSparseDrefGather } };
    Access access = start_access(call, call_sampled_image(lowering, call));
    IrInst *reference = call_value(call, ROLE_REFERENCE), *component = call_value(call, ROLE_COMPONENT);
    add(&access, call_value(call, ROLE_COORDINATE));
    if (reference)
        add(&access, reference);
    else
        add(&access, component ? component : ir_constant_int(lowering->module, call->row->constant));
    return finish_read(lowering, call, &access, OPS[reference != NULL], 4);
}

/* The instruction yields one struct: the result, and then the members of the output. */
IrInst *emit_image_footprint(Lowering *lowering, Call *call)
{
    enum { MEMBER_COUNT = 5 };
    Access access = start_access(call, call_sampled_image(lowering, call));
    Operand *granularity = call_operand(call, ROLE_GRANULARITY),
            *footprint = call_operand(call, ROLE_FOOTPRINT);
    add(&access, call_value(call, ROLE_COORDINATE));
    add(&access, granularity[0].value);
    add(&access, granularity[1].value);
    add_image_operands(lowering, call, &access, false);

    IrArgument types[1 + MEMBER_COUNT] = { IR_ID(lower_type(call->result)) };
    for (uint32_t i = 0; i < MEMBER_COUNT; i++)
        types[1 + i] = IR_ID(lower_type(type_part(footprint->type, i)));
    IrInst *type = ir_intern(lowering->module, SpvOpTypeStruct, NULL, COUNT_OF(types), types);
    IrInst *all = emit(lowering, SpvOpImageSampleFootprintNV, type, access.count, access.arguments);
    IrInst *members[MEMBER_COUNT];
    for (uint32_t i = 0; i < MEMBER_COUNT; i++)
        members[i] = emit_extract(lowering, all, 1 + i);
    footprint->value = emit_composite(lowering, footprint->type, members);
    return emit_extract(lowering, all, 0);
}

IrInst *emit_image_load(Lowering *lowering, Call *call)
{
    static const SpvOp OPS[2][2] = { { SpvOpImageFetch, SpvOpImageSparseFetch },
                                     { SpvOpImageRead, SpvOpImageSparseRead } };
    IrModule *module = lowering->module;
    Access access = start_access(call, call_image(lowering, call));
    IrInst *packed = call_value(call, ROLE_COORDINATE_AND_LOD);
    bool is_subpass = access.image->image.dimension == SpvDimSubpassData;
    if (packed) {
        uint32_t count = image_coordinate_count(access.image);
        add(&access, first_components(lowering, packed, count));
        access.lod = emit_extract(lowering, packed, count);
    } else if (is_subpass) {
        add(&access, ir_constant(module, ir_type_vector(module, ir_type_int(module, 32, true), 2), 0));
    } else {
        add(&access, call_value(call, ROLE_COORDINATE));
    }
    if (!access.lod && image_has_levels(access.image))
        access.lod = ir_constant_uint(module, 0);
    return finish_read(lowering, call, &access, OPS[access.image->image.is_storage || is_subpass], 4);
}

IrInst *emit_image_store(Lowering *lowering, Call *call)
{
    Access access = start_access(call, call_image(lowering, call));
    const Operand *texel = call_operand(call, ROLE_TEXEL);
    Type *stored = type_with_scalar(texel->type, (Scalar)access.image->scalar);
    add(&access, call_value(call, ROLE_COORDINATE));
    add(&access,
        stored == texel->type ? texel->value : emit_conversion(lowering, texel->value, texel->type, stored));
    add_image_operands(lowering, call, &access, true);
    return emit(lowering, SpvOpImageWrite, NULL, access.count, access.arguments);
}

IrInst *emit_image_query(Lowering *lowering, Call *call)
{
    call->operands[0].value = call_image(lowering, call);
    return emit_instruction(lowering, call);
}

IrInst *emit_image_size(Lowering *lowering, Call *call)
{
    IrInst *image = call_image(lowering, call), *lod = call_value(call, ROLE_LOD);
    if (!image_has_levels(call->operands[0].type))
        return emit_unary(lowering, SpvOpImageQuerySize, lower_type(call->result), image);
    return emit_binary(lowering, SpvOpImageQuerySizeLod, lower_type(call->result), image,
                       lod ? lod : ir_constant_int(lowering->module, 0));
}
