/* narrow_types.c: the capabilities for 8- and 16-bit numbers.
 *
 * Many devices can keep such numbers in buffers but cannot compute with them. A module that only loads
 * and stores them and changes their width needs the storage capability of each storage class that holds
 * them. Any other use needs Int8, Int16 or Float16.
 */
#include "postprocess/features/needs.h"

/* What a type holds, not counting what it points to. */
enum { HOLDS_INT8 = 1, HOLDS_INT16 = 2, HOLDS_FLOAT16 = 4 };
enum { HOLDS_8_BITS = HOLDS_INT8, HOLDS_16_BITS = HOLDS_INT16 | HOLDS_FLOAT16 };

typedef struct StorageRule {
    uint16_t storage;
    uint16_t for_8_bits, for_16_bits; /* zero where there is no such capability */
} StorageRule;

static const StorageRule STORAGE_RULES[] = {
    { SpvStorageClassStorageBuffer, SpvCapabilityStorageBuffer8BitAccess,
      SpvCapabilityStorageBuffer16BitAccess },
    { SpvStorageClassPhysicalStorageBuffer, SpvCapabilityStorageBuffer8BitAccess,
      SpvCapabilityStorageBuffer16BitAccess },
    { SpvStorageClassUniform, SpvCapabilityUniformAndStorageBuffer8BitAccess,
      SpvCapabilityUniformAndStorageBuffer16BitAccess },
    { SpvStorageClassPushConstant, SpvCapabilityStoragePushConstant8, SpvCapabilityStoragePushConstant16 },
    { SpvStorageClassInput, 0, SpvCapabilityStorageInputOutput16 },
    { SpvStorageClassOutput, 0, SpvCapabilityStorageInputOutput16 },
};

static uint8_t contents_of(const Needs *needs, const IrInst *type)
{
    return type ? needs->narrow_contents[type->index] : 0;
}

static void need_arithmetic(Needs *needs, uint8_t contents)
{
    if (contents & HOLDS_INT8)
        need_capability(needs, SpvCapabilityInt8);
    if (contents & HOLDS_INT16)
        need_capability(needs, SpvCapabilityInt16);
    if (contents & HOLDS_FLOAT16)
        need_capability(needs, SpvCapabilityFloat16);
}

static uint8_t scalar_contents(const IrInst *type)
{
    if ((type->op != SpvOpTypeInt && type->op != SpvOpTypeFloat) || ir_word(type, 0) > 16)
        return 0;
    if (type->op == SpvOpTypeInt)
        return ir_word(type, 0) == 8 ? HOLDS_INT8 : HOLDS_INT16;
    /* Floats with another encoding, such as bfloat16, have one capability for all uses. */
    return type->operand_count > 1 ? 0 : HOLDS_FLOAT16;
}

static bool is_plain_number(const IrInst *type)
{
    return type->op == SpvOpTypeInt || type->op == SpvOpTypeFloat || type->op == SpvOpTypeVector ||
           type->op == SpvOpTypeMatrix;
}

void find_narrow_global_needs(Needs *needs, IrInst *global)
{
    uint8_t contents = scalar_contents(global);

    if (contents && !needs->narrow_contents)
        needs->narrow_contents = ARENA_ARRAY(needs->scratch, uint8_t, needs->module->global_count);
    if (!needs->narrow_contents || global->op == SpvOpTypePointer)
        return;
    if (global->type) {
        need_arithmetic(needs, contents_of(needs, global->type));
        return;
    }
    IR_FOR_EACH_OPERAND (part, global)
        contents |= contents_of(needs, part);
    needs->narrow_contents[global->index] = contents;

    /* A function, an image or a cooperative matrix is more than storage. */
    if (!is_plain_number(global) && ir_without_arrays(global) == global && global->op != SpvOpTypeStruct)
        need_arithmetic(needs, contents);
}

void find_narrow_instruction_needs(Needs *needs, const IrInst *inst)
{
    bool only_moves = inst->op == SpvOpLoad || inst->op == SpvOpStore || inst->op == SpvOpCopyObject ||
                      inst->op == SpvOpFConvert || inst->op == SpvOpUConvert || inst->op == SpvOpSConvert;
    uint8_t contents = 0;

    if (inst->op == SpvOpCopyMemory && ir_operand(inst, 0)->type->op == SpvOpTypePointer)
        contents = contents_of(needs, ir_pointee(ir_operand(inst, 0)->type));
    if (inst->type && !(only_moves && is_plain_number(inst->type)))
        contents |= contents_of(needs, inst->type);
    for (uint32_t i = 0; !only_moves && i < inst->operand_count; i++) {
        if (ir_operand(inst, i))
            contents |= contents_of(needs, ir_operand(inst, i)->type);
    }
    if (contents)
        need_arithmetic(needs, contents);
}

static StorageRule storage_rule(const Needs *needs, const IrInst *pointer_type)
{
    SpvStorageClass storage = ir_storage_class(pointer_type);
    StorageRule rule = { 0 };

    for (size_t i = 0; i < COUNT_OF(STORAGE_RULES); i++) {
        if (STORAGE_RULES[i].storage == storage)
            rule = STORAGE_RULES[i];
    }
    if (ir_find_decoration(ir_without_arrays(ir_pointee(pointer_type)), IR_WHOLE, SpvDecorationBufferBlock))
        rule.for_16_bits = SpvCapabilityStorageBuffer16BitAccess;
    if (storage == SpvStorageClassWorkgroup &&
        needs_capability(needs, SpvCapabilityWorkgroupMemoryExplicitLayoutKHR)) {
        rule.for_8_bits = SpvCapabilityWorkgroupMemoryExplicitLayout8BitAccessKHR;
        rule.for_16_bits = SpvCapabilityWorkgroupMemoryExplicitLayout16BitAccessKHR;
    }
    return rule;
}

/* Returns the widths whose types a storage capability now allows. */
static uint8_t need_storage(Needs *needs, const IrInst *pointer_type)
{
    uint8_t contents = contents_of(needs, ir_pointee(pointer_type)), stored = 0;
    if (!contents)
        return 0;

    StorageRule rule = storage_rule(needs, pointer_type);
    if ((contents & HOLDS_8_BITS) && rule.for_8_bits) {
        need_capability(needs, rule.for_8_bits);
        stored |= HOLDS_8_BITS;
    }
    if ((contents & HOLDS_16_BITS) && rule.for_16_bits) {
        need_capability(needs, rule.for_16_bits);
        stored |= HOLDS_16_BITS;
    }
    need_arithmetic(needs, contents & ~stored);
    return stored;
}

/* Comes last because a pointer type may precede its pointee. */
void finish_narrow_needs(Needs *needs, const IrInstVec *globals)
{
    uint8_t declared = 0, stored = 0;

    if (!needs->narrow_contents)
        return;
    VEC_FOR_EACH (IrInst *, item, *globals) {
        const IrInst *global = *item;
        declared |= scalar_contents(global);
        /* Only a variable's type tells a uniform buffer from a storage buffer of the old kind. */
        if (global->op == SpvOpVariable)
            stored |= need_storage(needs, global->type);
        else if (global->op == SpvOpTypePointer && ir_storage_class(global) != SpvStorageClassUniform)
            stored |= need_storage(needs, global);
    }
    need_arithmetic(needs, declared & ~stored);
}
