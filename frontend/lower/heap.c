/* heap.c: resources that come from a descriptor heap, and not from a variable of their own. */
#include "frontend/lower/lower.h"

static IrInst *heap_variable(Lowering *lowering, bool is_of_samplers)
{
    IrModule *module = lowering->module;
    IrInst **heap = &lowering->heaps[is_of_samplers];
    if (!*heap) {
        IrInst *type = ir_intern(module, SpvOpTypeUntypedPointerKHR, NULL,
                                 IR_ARGUMENTS(IR_WORD(SpvStorageClassUniformConstant)));
        *heap = ir_new_global(module, SpvOpUntypedVariableKHR, type,
                              IR_ARGUMENTS(IR_WORD(SpvStorageClassUniformConstant)));
        ir_decorate_word(module, *heap, IR_WHOLE, SpvDecorationBuiltIn,
                         is_of_samplers ? SpvBuiltInSamplerHeapEXT : SpvBuiltInResourceHeapEXT);
    }
    return *heap;
}

/* The heap has no type, so each access says as what array it is to be seen. */
static IrInst *array_of_descriptors(Lowering *lowering, const Variable *view)
{
    IrModule *module = lowering->module;
    Type *element = view->type->element;
    IrInst *descriptor =
        element->block ? ir_intern(module, SpvOpTypeBufferEXT, NULL, IR_ARGUMENTS(IR_WORD(view->storage)))
                       : lower_type(element);
    IrInst *array = ir_new_global(module, SpvOpTypeRuntimeArray, NULL, IR_ARGUMENTS(IR_ID(descriptor)));
    IrInst *stride = view->heap->stride
                         ? ir_constant_uint(module, view->heap->stride)
                         : ir_intern(module, SpvOpConstantSizeOfEXT, ir_type_int(module, 32, false),
                                     IR_ARGUMENTS(IR_ID(descriptor)));
    ir_decorate_with(module, array, IR_WHOLE, SpvDecorationArrayStrideIdEXT, IR_ARGUMENTS(IR_ID(stride)));
    return array;
}

Place place_in_heap(Lowering *lowering, Variable *view, IrInst *index)
{
    Type *element = view->type->element;
    if (!view->heap->array)
        view->heap->array = array_of_descriptors(lowering, view);
    IrInst *heap = heap_variable(lowering, element->kind == TYPE_SAMPLER);
    IrInst *pointer = emit_values(lowering, SpvOpUntypedAccessChainKHR, heap->type,
                                  IR_VALUES(view->heap->array, heap, index));
    if (element->block)
        pointer = emit_unary(lowering, SpvOpBufferPointerEXT,
                             ir_type_pointer(lowering->module, view->storage, lower_type(element)), pointer);
    return (Place){ .type = element, .base = pointer, .qualifiers = view->qualifiers.flags };
}
