/* instructions.c: the capabilities and extensions that an opcode and its operands need. */
#include "postprocess/features/needs.h"

static void need_scope(Needs *needs, const IrInst *scope)
{
    if (needs->module->memory_model != SpvMemoryModelVulkan || !ir_is_constant(scope))
        return;
    if (ir_constant_bits(scope) == SpvScopeDevice)
        need_capability(needs, SpvCapabilityVulkanMemoryModelDeviceScope);
}

static void find_operand_needs(Needs *needs, const IrInst *inst, const GrammarEntry *entry)
{
    GrammarCursor cursor;

    grammar_start(&cursor, entry);
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        SpvKind kind = grammar_next(&cursor);
        GrammarCategory category = grammar_category(kind);
        if (ir_operand(inst, i)) {
            if (kind == SpvKindIdScope)
                need_scope(needs, ir_operand(inst, i));
        } else if (kind == SpvKindGroupOperation && ir_word(inst, i) <= SpvGroupOperationExclusiveScan) {
            continue; /* the opcode decides */
        } else if (category == GRAMMAR_VALUE_ENUM || category == GRAMMAR_BIT_ENUM) {
            need_enumerant(needs, kind, ir_word(inst, i));
            grammar_take_enumerant(&cursor, kind, ir_word(inst, i));
        }
    }
}

static void find_extended_needs(Needs *needs, const IrInst *inst)
{
    switch (ir_glsl_instruction(inst)) {
    case GLSLstd450InterpolateAtCentroid:
    case GLSLstd450InterpolateAtSample:
    case GLSLstd450InterpolateAtOffset:
        need_capability(needs, SpvCapabilityInterpolationFunction);
        break;
    default:
        break;
    }
}

static void find_texel_needs(Needs *needs, const IrInst *inst)
{
    const IrInst *image = ir_operand(inst, 0)->type;

    if (ir_operand_mask(inst) & SpvImageOperandsLodMask)
        need_capability(needs, SpvCapabilityImageReadWriteLodAMD);
    if (image->op == SpvOpTypeImage && ir_word(image, IMAGE_FORMAT) == SpvImageFormatUnknown &&
        ir_word(image, IMAGE_DIM) != SpvDimSubpassData)
        need_capability(needs, inst->op == SpvOpImageWrite ? SpvCapabilityStorageImageWriteWithoutFormat
                                                           : SpvCapabilityStorageImageReadWithoutFormat);
}

static void find_gather_needs(Needs *needs, const IrInst *inst)
{

    if (ir_operand_mask(inst) & (SpvImageOperandsBiasMask | SpvImageOperandsLodMask))
        need_capability(needs, SpvCapabilityImageGatherBiasLodAMD);
}

static void find_atomic_needs(Needs *needs, const IrInst *inst)
{
    static const uint16_t FLOAT_ATOMICS[][3] = {
        { SpvCapabilityAtomicFloat16MinMaxEXT, SpvCapabilityAtomicFloat32MinMaxEXT,
          SpvCapabilityAtomicFloat64MinMaxEXT },
        { SpvCapabilityAtomicFloat16AddEXT, SpvCapabilityAtomicFloat32AddEXT,
          SpvCapabilityAtomicFloat64AddEXT },
    };
    IrInst *type = inst->type ? inst->type : ir_operand(inst, inst->operand_count - 1)->type;
    bool adds = inst->op == SpvOpAtomicFAddEXT;

    if (type->op == SpvOpTypeVector)
        need_capability(needs, SpvCapabilityAtomicFloat16VectorNV);
    else if (type->op == SpvOpTypeInt && ir_scalar_width(type) == 64)
        need_capability(needs, SpvCapabilityInt64Atomics);
    else if (type->op == SpvOpTypeFloat &&
             (adds || inst->op == SpvOpAtomicFMinEXT || inst->op == SpvOpAtomicFMaxEXT))
        need_capability(needs, FLOAT_ATOMICS[adds][ir_scalar_width(type) / 32]);
}

static void find_integer_dot_needs(Needs *needs, const IrInst *inst)
{
    IrInst *type = ir_operand(inst, 0)->type;

    if (type->op != SpvOpTypeVector)
        need_capability(needs, SpvCapabilityDotProductInput4x8BitPacked);
    else if (ir_component_count(type) == 4 && ir_scalar_width(type) == 8)
        need_capability(needs, SpvCapabilityDotProductInput4x8Bit);
    else
        need_capability(needs, SpvCapabilityDotProductInputAll);
}

/* A conversion of components that also changes what a cooperative matrix is used for. */
static void find_conversion_needs(Needs *needs, const IrInst *inst)
{
    enum { MATRIX_USE = 4 };
    const IrInst *from = ir_operand(inst, 0)->type, *to = inst->type;

    if (to->op == SpvOpTypeCooperativeMatrixKHR && from->op == to->op &&
        ir_operand(from, MATRIX_USE) != ir_operand(to, MATRIX_USE))
        need_capability(needs, SpvCapabilityCooperativeMatrixConversionsNV);
}

static void find_matrix_layout_needs(Needs *needs, const IrInst *layout)
{
    if (layout->op == SpvOpConstant &&
        ir_constant_bits(layout) >= SpvCooperativeMatrixLayoutRowBlockedInterleavedARM)
        need_capability(needs, SpvCapabilityCooperativeMatrixLayoutsARM);
}

static void find_unlisted_needs(Needs *needs, IrInst *inst, const GrammarEntry *entry)
{
    if (entry->instruction_class == GRAMMAR_CLASS_ATOMIC)
        find_atomic_needs(needs, inst);
    else if (entry->instruction_class == GRAMMAR_CLASS_CONVERSION)
        find_conversion_needs(needs, inst);
    else if (ir_is_access_chain(inst) && inst->operand_count > 1 && is_descriptor_array(ir_operand(inst, 0)))
        find_indexing_needs(needs, inst);
    else if (inst->op == SpvOpExtInst)
        find_extended_needs(needs, inst);
    else if (inst->op == SpvOpImageRead || inst->op == SpvOpImageSparseRead || inst->op == SpvOpImageWrite)
        find_texel_needs(needs, inst);
    else if (inst->op == SpvOpImageGather || inst->op == SpvOpImageSparseGather)
        find_gather_needs(needs, inst);
    else if (inst->op == SpvOpCooperativeMatrixLoadKHR || inst->op == SpvOpCooperativeMatrixStoreKHR)
        find_matrix_layout_needs(needs, ir_operand(inst, inst->type ? 1 : 2));
    else if (inst->op >= SpvOpSDot && inst->op <= SpvOpSUDotAccSat)
        find_integer_dot_needs(needs, inst);
    else if (inst->op == SpvOpDot && inst->type->op == SpvOpTypeFloat &&
             ir_float_format(inst->type) == FLOAT_BRAIN)
        need_capability(needs, SpvCapabilityBFloat16DotProductKHR);
    /* The grammar would accept the clustered capability for a plain reduction or scan. */
    else if (inst->op >= SpvOpGroupNonUniformIAdd && inst->op <= SpvOpGroupNonUniformLogicalXor &&
             ir_word(inst, 1) <= SpvGroupOperationExclusiveScan)
        need_capability(needs, SpvCapabilityGroupNonUniformArithmetic);
}

void find_instruction_needs(Needs *needs, IrInst *inst)
{
    const GrammarEntry *entry = grammar_instruction(inst->op);
    if (!entry)
        return; /* a shader can spell out any opcode, and then says itself what that needs */

    if (entry->capability_count || entry->extension_count)
        need_entry(needs, entry);
    bool has_memory_scope = entry->instruction_class == GRAMMAR_CLASS_ATOMIC ||
                            inst->op == SpvOpControlBarrier || inst->op == SpvOpMemoryBarrier;
    /* A variable's storage class is also that of its type. */
    if (has_memory_scope ||
        (entry->has_enumerants && inst->op != SpvOpVariable && ir_first_literal(inst) < inst->operand_count))
        find_operand_needs(needs, inst, entry);
    find_unlisted_needs(needs, inst, entry);
}
