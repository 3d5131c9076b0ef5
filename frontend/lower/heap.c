/* heap.c: resources that come from a descriptor heap, and not from a variable of their own. */
#include "frontend/lower/heap.h"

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

static IrInst *descriptor_type(Type *resource, SpvStorageClass storage)
{
    if (!resource->block)
        return lower_type(resource);
    return ir_intern(resource->table->module, SpvOpTypeBufferEXT, NULL, IR_ARGUMENTS(IR_WORD(storage)));
}

IrInst *heap_descriptor_size(Type *resource, SpvStorageClass storage)
{
    IrModule *module = resource->table->module;
    return ir_intern(module, SpvOpConstantSizeOfEXT, ir_type_int(module, 32, false),
                     IR_ARGUMENTS(IR_ID(descriptor_type(resource, storage))));
}

static IrInst *array_of_descriptors(IrModule *module, const Variable *view)
{
    Type *element = view->type->element;
    IrInst *array = ir_new_global(module, SpvOpTypeRuntimeArray, NULL,
                                  IR_ARGUMENTS(IR_ID(descriptor_type(element, view->storage))));
    IrInst *stride = view->heap->stride ? ir_constant_uint(module, view->heap->stride)
                                        : heap_descriptor_size(element, view->storage);
    ir_decorate_with(module, array, IR_WHOLE, SpvDecorationArrayStrideIdEXT, IR_ARGUMENTS(IR_ID(stride)));
    return array;
}

/* The heap has no type, so each access says as what array it is to be seen. */
static IrInst *pointer_into(Lowering *lowering, HeapView *view, bool is_of_samplers, IrInst *index)
{
    IrModule *module = lowering->module;
    if (!view->array) {
        view->array = ir_new_global(module, SpvOpTypeRuntimeArray, NULL,
                                    IR_ARGUMENTS(IR_ID(ir_type_int(module, 8, false))));
        ir_decorate_word(module, view->array, IR_WHOLE, SpvDecorationArrayStride, HEAP_STRIDE_OF_BYTES);
    }
    IrInst *heap = heap_variable(lowering, is_of_samplers);
    return emit_values(lowering, SpvOpUntypedAccessChainKHR, heap->type, IR_VALUES(view->array, heap, index));
}

Place place_in_heap(Lowering *lowering, Variable *view, IrInst *index)
{
    IrModule *module = lowering->module;
    Type *element = view->type->element;
    if (!view->heap->array && view->heap->stride != HEAP_STRIDE_OF_BYTES)
        view->heap->array = array_of_descriptors(module, view);
    IrInst *pointer = pointer_into(lowering, view->heap, element->kind == TYPE_SAMPLER, index);
    if (element->block)
        pointer = emit_unary(lowering, SpvOpBufferPointerEXT,
                             ir_type_pointer(module, view->storage, lower_type(element)), pointer);
    return (Place){ .type = element, .base = pointer, .qualifiers = view->qualifiers.flags };
}

typedef struct Reader {
    Lowering *lowering;
    HeapView *bytes;
    bool is_of_samplers;
    IrInst *start;
} Reader;

static IrInst *read_leaf(const Reader *reader, uint32_t offset, Type *type)
{
    Lowering *lowering = reader->lowering;
    IrInst *index = emit_binary(lowering, SpvOpIAdd, reader->start->type, reader->start,
                                ir_constant_uint(lowering->module, offset));
    Type *stored = type_is_bool(type) ? type_with_scalar(type, SCALAR_UINT) : type;
    Place place = { .type = stored,
                    .base = pointer_into(lowering, reader->bytes, reader->is_of_samplers, index) };
    return emit_conversion(lowering, place_load(lowering, &place), stored, type);
}

/* A column of a matrix that is stored by rows. */
static IrInst *read_scattered(const Reader *reader, uint32_t offset, Type *column, uint32_t stride)
{
    IrInst *components[MAX_VECTOR];
    for (uint32_t row = 0; row < column->count; row++)
        components[row] = read_leaf(reader, offset + row * stride, column->element);
    return emit_composite(reader->lowering, column, components);
}

/* An untyped pointer says nothing of strides and offsets, so a composite is read part by part. */
static IrInst *read_value(const Reader *reader, uint32_t offset, Type *type, Layout layout)
{
    if (type->kind != TYPE_MATRIX && !type_is_aggregate(type))
        return read_leaf(reader, offset, type);
    uint32_t stride = layout_extent(type, layout).stride;
    IrInst **parts = ARENA_ARRAY(reader->lowering->arena, IrInst *, type->count);
    for (uint32_t i = 0; i < type->count; i++) {
        if (type->kind == TYPE_STRUCT)
            parts[i] = read_value(reader, offset + layout_offsets(type, layout)[i], type->members[i].type,
                                  layout_within(layout, &type->members[i].qualifiers));
        else if (type->kind == TYPE_MATRIX && layout.is_row_major)
            parts[i] = read_scattered(reader, offset + i * type_width(type) / 8, type->element, stride);
        else
            parts[i] = read_value(reader, offset + i * stride, type->element, layout);
    }
    return emit_composite(reader->lowering, type, parts);
}

IrInst *heap_load(Lowering *lowering, HeapView *bytes, bool is_of_samplers, IrInst *offset, Type *type,
                  Layout layout)
{
    require_few_leaves(lowering, type);
    return read_value(&(Reader){ lowering, bytes, is_of_samplers, offset }, 0, type, layout);
}
