/* pointers.c: where a pointer points. */
#include "postprocess/optimizer/analysis/pointers.h"

bool points_to_read_only(IrInst *pointer)
{
    if (!is_pointer(pointer))
        return false;
    SpvStorageClass storage = ir_storage_class(pointer->type);
    if (storage != SpvStorageClassUniform)
        return storage == SpvStorageClassInput || storage == SpvStorageClassPushConstant ||
               storage == SpvStorageClassUniformConstant || storage == SpvStorageClassShaderRecordBufferKHR;

    /* A storage buffer is never taken as read-only: the same memory may be bound again for writing. */
    const IrInst *root = pointer_root(pointer);
    if (root->op != SpvOpVariable)
        return false;
    const IrInst *block = ir_without_arrays(ir_pointee(root->type));
    return !ir_find_decoration(block, IR_WHOLE, SpvDecorationBufferBlock);
}

bool is_constant_index(const IrInst *type, const IrInst *index)
{
    return index->op == SpvOpConstant && ir_constant_bits(index) < ir_element_count(type);
}

void find_derived_pointers(IrInst *root, IrInstVec *pointers, Arena *arena)
{
    pointers->count = 0;
    VEC_PUSH(arena, *pointers, root);
    for (uint32_t i = 0; i < pointers->count; i++) {
        IR_FOR_EACH_USE (use, pointers->items[i]) {
            if (ir_derives_pointer(use->user))
                VEC_PUSH(arena, *pointers, use->user);
        }
    }
}

void retype_derived_pointers(IrModule *module, IrInst *root, Arena *scratch)
{
    IrInstVec pointers = { 0 };
    find_derived_pointers(root, &pointers, scratch);
    for (uint32_t i = 1; i < pointers.count; i++) {
        IrInst *pointer = pointers.items[i], *pointee = ir_pointee(ir_operand(pointer, 0)->type);
        for (uint32_t at = 1; at < pointer->operand_count; at++)
            pointee = ir_indexed_type(pointee, ir_operand(pointer, at));
        pointer->type = ir_type_pointer(module, ir_storage_class(root->type), pointee);
    }
}
