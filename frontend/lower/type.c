/* type.c: the IR's type for each of the front end's, with and without a memory layout. */
#include "frontend/lower/lower.h"

SpvStorageClass lower_storage_class(const Unit *unit, SpvStorageClass storage)
{
    return storage == SpvStorageClassStorageBuffer && !unit->has_storage_buffer_class ? SpvStorageClassUniform
                                                                                      : storage;
}

/* SPIR-V has matrices only of floats, and only of two columns and rows or more. */
static bool is_spirv_matrix(const Type *type)
{
    return type->kind == TYPE_MATRIX && type_is_float(type) && type->count > 1 && type->element->count > 1;
}

/* A stride of zero is none. Equal arrays are one type, so that their values can be exchanged. */
static IrInst *array_of(TypeTable *table, IrInst *element, IrInst *length, uint32_t stride)
{
    IrModule *module = table->module;
    SpvOp op = length ? SpvOpTypeArray : SpvOpTypeRuntimeArray;
    IrArgument operands[] = { IR_ID(element), IR_ID(length) };
    IrInst *plain = ir_intern(module, op, NULL, length ? 2 : 1, operands);
    if (!stride)
        return plain;
    uint64_t key = (uint64_t)plain->index << 32 | stride;
    IrInst *array = map_get(&table->strided_arrays, key);
    if (!array) {
        array = ir_new_global(module, op, NULL, plain->operand_count, operands);
        ir_decorate_word(module, array, IR_WHOLE, SpvDecorationArrayStride, stride);
        map_put(table->arena, &table->strided_arrays, key, array);
    }
    return array;
}

static IrInst *lower_matrix(Type *type, Layout layout)
{
    IrModule *module = type->table->module;
    IrInst *column = lower_stored_type(type->element, layout);
    if (is_spirv_matrix(type))
        return ir_type_matrix(module, column, type->count);
    if (type->count == 1)
        return column;
    if (type->element->count == 1)
        return ir_type_vector(module, column, type->count);
    uint32_t stride = layout.packing ? layout_extent(type, layout).stride : 0;
    return array_of(type->table, column, ir_constant_uint(module, type->count), stride);
}

static IrInst *lower_array(Type *type, Layout layout)
{
    IrInst *length = type->specialized_length;
    if (!length && type->sizing != ARRAY_RUNTIME)
        length = ir_constant_uint(type->table->module, MAX(type->count, 1));
    uint32_t stride = layout.packing ? layout_extent(type, layout).stride : 0;
    return array_of(type->table, lower_stored_type(type->element, layout), length, stride);
}

static void decorate_layout(IrInst *structure, Type *type, Layout layout)
{
    IrModule *module = type->table->module;
    const uint32_t *offsets = layout_offsets(type, layout);
    for (int32_t i = 0; i < (int32_t)type->count; i++) {
        ir_decorate_word(module, structure, i, SpvDecorationOffset, offsets[i]);
        Type *held = type_innermost(type->members[i].type);
        if (is_spirv_matrix(held)) {
            Layout inner = layout_within(layout, &type->members[i].qualifiers);
            ir_decorate(module, structure, i,
                        inner.is_row_major ? SpvDecorationRowMajor : SpvDecorationColMajor);
            ir_decorate_word(module, structure, i, SpvDecorationMatrixStride,
                             layout_extent(held, inner).stride);
        }
    }
}

static IrInst *lower_struct(Type *type, Layout layout)
{
    IrModule *module = type->table->module;
    IrArgument *members = ARENA_ARRAY(type->table->arena, IrArgument, type->count);
    for (uint32_t i = 0; i < type->count; i++) {
        const Member *member = &type->members[i];
        members[i].value = lower_stored_type(member->type, layout_within(layout, &member->qualifiers));
    }
    IrInst *structure = ir_new_global(module, SpvOpTypeStruct, NULL, type->count, members);
    if (layout.packing)
        decorate_layout(structure, type, layout);
    if (type->block)
        ir_decorate(module, structure, IR_WHOLE, SpvDecorationBlock);
    for (uint32_t i = 0; type->block && i < type->count; i++)
        lower_qualifiers(module, structure, (int32_t)i, &type->members[i].qualifiers);
    if (type->table->unit->options->keeps_names && type->name) {
        ir_set_name(module, structure, type->name);
        for (uint32_t i = 0; i < type->count; i++) {
            if (type->members[i].name)
                ir_set_member_name(module, structure, i, type->members[i].name->text);
        }
    }
    return structure;
}

/* Before SPIR-V 1.3, a storage buffer is a uniform whose block is decorated otherwise. */
void mark_as_storage_buffer(const Unit *unit, Type *block)
{
    IrInst *structure = lower_type(block);
    IrDecoration *decoration = ir_find_decoration(structure, IR_WHOLE, SpvDecorationBlock);
    if (decoration && !unit->has_storage_buffer_class)
        decoration->kind = SpvDecorationBufferBlock;
}

static IrInst *lower_pointer(Type *type)
{
    IrModule *module = type->table->module;
    if (type->storage != SpvStorageClassPhysicalStorageBuffer) {
        const Unit *unit = type->table->unit;
        if (type->storage == SpvStorageClassStorageBuffer)
            mark_as_storage_buffer(unit, type_innermost(type->element));
        return ir_type_pointer(module, lower_storage_class(unit, type->storage), lower_type(type->element));
    }
    /* Its target may hold it, or be declared later; `complete_pointers` fills that in. */
    VEC_PUSH(type->table->arena, type->table->incomplete_pointers, type);
    return ir_new_global(module, SpvOpTypePointer, NULL,
                         IR_ARGUMENTS(IR_WORD(type->storage), IR_ID(ir_type_void(module))));
}

void complete_pointers(TypeTable *table)
{
    while (table->incomplete_pointers.count) {
        Type *pointer = VEC_POP(table->incomplete_pointers);
        ir_set_operand(pointer->ir, 1, lower_type(pointer->element));
    }
}

static IrInst *lower_image(Type *type)
{
    IrModule *module = type->table->module;
    ImageShape shape = type->image;
    IrInst *image = ir_intern(module, SpvOpTypeImage, NULL,
                              IR_ARGUMENTS(IR_ID(scalar_ir_type(module, (Scalar)type->scalar)),
                                           IR_WORD(shape.dimension), IR_WORD(shape.depth),
                                           IR_WORD(shape.is_arrayed), IR_WORD(shape.is_multisampled),
                                           IR_WORD(shape.is_storage ? 2 : 1), IR_WORD(shape.format)));
    /* A buffer is never sampled, and from SPIR-V 1.6 on cannot be said to be. */
    bool is_bare = shape.dimension == SpvDimBuffer && module->target.spirv_version >= SPIRV_VERSION(1, 6);
    return type->kind == TYPE_IMAGE || is_bare
               ? image
               : ir_intern(module, SpvOpTypeSampledImage, NULL, IR_ARGUMENTS(IR_ID(image)));
}

static IrInst *make_type(Type *type)
{
    IrModule *module = type->table->module;
    switch (type->kind) {
    case TYPE_SCALAR:
        return scalar_ir_type(module, (Scalar)type->scalar);
    case TYPE_VECTOR:
        return ir_type_vector(module, lower_type(type->element), type->count);
    case TYPE_MATRIX:
        return lower_matrix(type, (Layout){ 0 });
    case TYPE_ARRAY:
        return lower_array(type, (Layout){ 0 });
    case TYPE_STRUCT:
        return lower_struct(type, type->block ? layout_within((Layout){ 0 }, type->block) : (Layout){ 0 });
    case TYPE_POINTER:
        return lower_pointer(type);
    case TYPE_IMAGE:
    case TYPE_SAMPLED_IMAGE:
        return lower_image(type);
    case TYPE_SAMPLER:
        return ir_intern(module, SpvOpTypeSampler, NULL, 0, NULL);
    default:
        return ir_type_void(module);
    }
}

IrInst *lower_type(Type *type)
{
    if (!type->ir)
        type->ir = make_type(type);
    return type->ir;
}

IrInst *lower_stored_type(Type *type, Layout layout)
{
    if (!layout.packing || type->block)
        return lower_type(type);
    if (type->kind == TYPE_MATRIX)
        return lower_matrix(type, layout);
    if (!type_is_aggregate(type))
        return lower_type(type_is_bool(type) ? type_with_scalar(type, SCALAR_UINT) : type);
    LaidOut *laid_out = layout_of_aggregate(type, layout);
    if (!laid_out->ir)
        laid_out->ir = type->kind == TYPE_ARRAY ? lower_array(type, layout) : lower_struct(type, layout);
    return laid_out->ir;
}
