/* effects.c: the effects of instructions, by their class in the grammar and a table of exceptions. */
#include "spirv_builder/effects.h"

#include "spirv_builder/grammar.h"
#include "spirv_builder/types.h"

static const uint8_t CLASS_EFFECTS[] = {
    [GRAMMAR_CLASS_OTHER] = IR_EVERY_EFFECT,
    [GRAMMAR_CLASS_TYPE] = IR_PURE,
    [GRAMMAR_CLASS_CONSTANT] = IR_PURE,
    [GRAMMAR_CLASS_ARITHMETIC] = IR_PURE,
    [GRAMMAR_CLASS_BIT] = IR_PURE,
    [GRAMMAR_CLASS_RELATIONAL] = IR_PURE,
    [GRAMMAR_CLASS_CONVERSION] = IR_PURE,
    [GRAMMAR_CLASS_COMPOSITE] = IR_PURE,
    [GRAMMAR_CLASS_DERIVATIVE] = IR_DERIVATIVES,
    [GRAMMAR_CLASS_IMAGE] = IR_EVERY_EFFECT,
    [GRAMMAR_CLASS_ATOMIC] = IR_READS | IR_WRITES,
    [GRAMMAR_CLASS_NON_UNIFORM] = IR_CONVERGENT,
};

/* A row is stored with this bit, so that a missing one differs from a pure one. */
enum { LISTED = 0x80 };
#define ROW(op, effects) [SpvOp##op] = (LISTED | (effects))

static const uint8_t OPCODE_EFFECTS[] = {
    ROW(Nop, IR_PURE),
    ROW(Undef, IR_PURE),
    ROW(Phi, IR_PURE),
    ROW(FunctionParameter, IR_PURE),

    ROW(Variable, IR_PURE),
    ROW(AccessChain, IR_PURE),
    ROW(InBoundsAccessChain, IR_PURE),
    ROW(PtrAccessChain, IR_PURE),
    ROW(ImageTexelPointer, IR_PURE),
    ROW(ArrayLength, IR_PURE),
    ROW(PtrEqual, IR_PURE),
    ROW(PtrNotEqual, IR_PURE),
    ROW(PtrDiff, IR_PURE),
    ROW(UntypedAccessChainKHR, IR_PURE),
    ROW(UntypedInBoundsAccessChainKHR, IR_PURE),
    ROW(UntypedPtrAccessChainKHR, IR_PURE),
    ROW(UntypedArrayLengthKHR, IR_PURE),
    ROW(UntypedImageTexelPointerEXT, IR_PURE),
    ROW(BufferPointerEXT, IR_PURE),
    ROW(Load, IR_READS),
    ROW(Store, IR_WRITES),
    ROW(CopyMemory, IR_READS | IR_WRITES),

    ROW(SampledImage, IR_PURE),
    ROW(Image, IR_PURE),
    ROW(ImageQuerySizeLod, IR_PURE),
    ROW(ImageQuerySize, IR_PURE),
    ROW(ImageQueryLevels, IR_PURE),
    ROW(ImageQuerySamples, IR_PURE),
    ROW(ImageSparseTexelsResident, IR_PURE),
    ROW(ImageQueryLod, IR_DERIVATIVES),
    ROW(ImageSampleImplicitLod, IR_READS | IR_DERIVATIVES),
    ROW(ImageSampleDrefImplicitLod, IR_READS | IR_DERIVATIVES),
    ROW(ImageSampleProjImplicitLod, IR_READS | IR_DERIVATIVES),
    ROW(ImageSampleProjDrefImplicitLod, IR_READS | IR_DERIVATIVES),
    ROW(ImageSparseSampleImplicitLod, IR_READS | IR_DERIVATIVES),
    ROW(ImageSparseSampleDrefImplicitLod, IR_READS | IR_DERIVATIVES),
    ROW(ImageSampleExplicitLod, IR_READS),
    ROW(ImageSampleDrefExplicitLod, IR_READS),
    ROW(ImageSampleProjExplicitLod, IR_READS),
    ROW(ImageSampleProjDrefExplicitLod, IR_READS),
    ROW(ImageSparseSampleExplicitLod, IR_READS),
    ROW(ImageSparseSampleDrefExplicitLod, IR_READS),
    ROW(ImageFetch, IR_READS),
    ROW(ImageSparseFetch, IR_READS),
    ROW(ImageGather, IR_READS),
    ROW(ImageDrefGather, IR_READS),
    ROW(ImageSparseGather, IR_READS),
    ROW(ImageSparseDrefGather, IR_READS),
    ROW(ImageRead, IR_READS),
    ROW(ImageSparseRead, IR_READS),
    ROW(ImageWrite, IR_WRITES),

    ROW(GroupNonUniformBallotBitExtract, IR_PURE),
    ROW(SubgroupBallotKHR, IR_CONVERGENT),
    ROW(SubgroupFirstInvocationKHR, IR_CONVERGENT),
    ROW(SubgroupReadInvocationKHR, IR_CONVERGENT),
    ROW(SubgroupAllKHR, IR_CONVERGENT),
    ROW(SubgroupAnyKHR, IR_CONVERGENT),
    ROW(SubgroupAllEqualKHR, IR_CONVERGENT),
    ROW(GroupNonUniformRotateKHR, IR_CONVERGENT),
    ROW(IsHelperInvocationEXT, IR_READS | IR_CONVERGENT),

    ROW(CooperativeMatrixLengthKHR, IR_PURE),
    ROW(CooperativeMatrixMulAddKHR, IR_CONVERGENT),
    ROW(CooperativeMatrixConvertNV, IR_CONVERGENT),
    ROW(CooperativeMatrixTransposeNV, IR_CONVERGENT),
    ROW(CooperativeMatrixReduceNV, IR_EVERY_EFFECT), /* it calls a function */
    ROW(CooperativeMatrixLoadKHR, IR_READS | IR_CONVERGENT),
    ROW(CreateTensorLayoutNV, IR_PURE),
    ROW(TensorLayoutSetDimensionNV, IR_PURE),
    ROW(TensorLayoutSetStrideNV, IR_PURE),
    ROW(TensorLayoutSetClampValueNV, IR_PURE),
    ROW(TensorLayoutSetBlockSizeNV, IR_PURE),
    ROW(TensorLayoutSliceNV, IR_PURE),
    ROW(CreateTensorViewNV, IR_PURE),
    ROW(TensorViewSetDimensionNV, IR_PURE),
    ROW(TensorViewSetStrideNV, IR_PURE),
    ROW(TensorViewSetClipNV, IR_PURE),
    ROW(ConvertUToAccelerationStructureKHR, IR_PURE),
};

static IrEffects extended_effects(const IrInst *inst)
{
    switch (ir_glsl_instruction(inst)) {
    case GLSLstd450Bad:
        return strcmp(ir_name(ir_operand(inst, 0)), "SPV_AMD_shader_trinary_minmax") == 0 ? IR_PURE
                                                                                          : IR_EVERY_EFFECT;
    case GLSLstd450Modf:
    case GLSLstd450Frexp:
        return IR_WRITES;
    case GLSLstd450InterpolateAtCentroid:
    case GLSLstd450InterpolateAtSample:
    case GLSLstd450InterpolateAtOffset:
        return IR_READS | IR_DERIVATIVES;
    default:
        return IR_PURE;
    }
}

/* Another invocation may change coherent memory at any time, so an access to it stays where it is. */
enum { COHERENT_ACCESS = IR_CONVERGENT, VOLATILE_ACCESS = IR_CONVERGENT | IR_WRITES };

static IrEffects qualifier_effects(const IrInst *target)
{
    return (target->flags & IR_HAS_VOLATILE ? VOLATILE_ACCESS : 0) |
           (target->flags & IR_HAS_COHERENT ? COHERENT_ACCESS : 0);
}

/* What the declaration of the memory behind a pointer or image adds to an access. A qualifier on one member
 * of a block counts for them all. */
static IrEffects declared_effects(const IrInst *source)
{
    IrEffects effects = IR_PURE;

    for (;; source = ir_operand(source, 0)) {
        if (source->type && source->type->op == SpvOpTypePointer)
            effects |= qualifier_effects(ir_pointee(source->type));
        bool leads_on = ir_derives_pointer(source) || source->op == SpvOpPtrAccessChain ||
                        (source->op == SpvOpLoad && source->type->op == SpvOpTypeImage);
        if (!leads_on)
            break;
    }
    if (source->type && source->type->op == SpvOpTypePointer)
        effects |= qualifier_effects(ir_without_arrays(ir_pointee(source->type)));
    return effects | qualifier_effects(source);
}

static IrEffects operand_effects(const IrInst *inst, uint32_t volatile_bit, uint32_t coherent_bit)
{
    uint32_t mask = ir_operand_mask(inst);
    return (mask & volatile_bit ? VOLATILE_ACCESS : 0) | (mask & coherent_bit ? COHERENT_ACCESS : 0);
}

static IrEffects access_effects(const IrInst *inst)
{
    const IrInst *source = ir_operand(inst, 0);

    if (source->type->op == SpvOpTypeImage || source->type->op == SpvOpTypeSampledImage) {
        bool is_storage =
            inst->op == SpvOpImageRead || inst->op == SpvOpImageSparseRead || inst->op == SpvOpImageWrite;
        return !is_storage
                   ? IR_PURE
                   : declared_effects(source) | operand_effects(inst, SpvImageOperandsVolatileTexelMask,
                                                                SpvImageOperandsMakeTexelVisibleMask |
                                                                    SpvImageOperandsMakeTexelAvailableMask);
    }
    IrEffects effects =
        operand_effects(inst, SpvMemoryAccessVolatileMask,
                        SpvMemoryAccessMakePointerVisibleMask | SpvMemoryAccessMakePointerAvailableMask);
    /* Qualifiers on an image's variable are about its texels, and those on a local's type about a buffer. */
    SpvStorageClass storage = ir_storage_class(source->type);
    if (storage == SpvStorageClassFunction || storage == SpvStorageClassPrivate ||
        storage == SpvStorageClassUniformConstant)
        return effects;
    return effects | declared_effects(source);
}

IrEffects ir_effects(const IrInst *inst)
{
    uint8_t row = inst->op < COUNT_OF(OPCODE_EFFECTS) ? OPCODE_EFFECTS[inst->op] : 0;

    if (row) {
        IrEffects effects = row & ~LISTED;
        bool is_access = (effects & (IR_READS | IR_WRITES)) && inst->operand_count;
        return is_access ? effects | access_effects(inst) : effects;
    }
    if (inst->op == SpvOpExtInst)
        return extended_effects(inst);
    const GrammarEntry *entry = grammar_instruction(inst->op);
    return entry ? CLASS_EFFECTS[entry->instruction_class] : IR_EVERY_EFFECT;
}
