/* layout.c: where the parts of a type lie in a block, by GLSL 4.60 section 4.4.5, GL_EXT_scalar_block_layout
 * and DXC's SPIR-V.rst. */
#include "tools/random/program.h"

typedef struct Extent {
    uint32_t size, alignment, stride;
} Extent;

static uint32_t round_up(uint32_t offset, uint32_t alignment)
{
    return (offset + alignment - 1) / alignment * alignment;
}

static Extent vector_extent(Layout layout, Scalar scalar, uint32_t count)
{
    uint32_t bytes = scalar_width(scalar) / 8;
    return (Extent){ bytes * count,
                     layout.packing == SCALAR_LAYOUT ? bytes : bytes * (count == 3 ? 4 : count), bytes };
}

static Extent array_extent(Layout layout, Extent element, uint32_t count)
{
    uint32_t alignment = layout.packing == STD140 ? MAX(element.alignment, 16) : element.alignment;
    uint32_t stride = round_up(element.size, alignment);
    return (Extent){ stride * (count - 1) + (layout.packing == SCALAR_LAYOUT ? element.size : stride),
                     alignment, stride };
}

static uint32_t place_member(Layout layout, const Type *type, Extent extent, uint32_t end)
{
    if (!layout.relaxes_vectors || type->shape != SHAPE_VECTOR || scalar_width(type->scalar) == 64)
        return round_up(end, extent.alignment);
    uint32_t offset = round_up(end, extent.stride);
    bool straddles = offset / 16 != (offset + extent.size - 1) / 16;
    return straddles ? round_up(offset, 16) : offset;
}

/* Also gives the offsets of a struct's members. */
static Extent extent_of(Layout layout, const Type *type, uint32_t offsets[MOST_MEMBERS])
{
    uint32_t inner[MOST_MEMBERS];
    if (type->shape <= SHAPE_VECTOR)
        return vector_extent(layout, type->scalar, type->count);
    if (type->shape == SHAPE_MATRIX && layout.transposes_matrices)
        return array_extent(layout, vector_extent(layout, FLOAT, type->count), type->parts[0]->count);
    if (type->shape != SHAPE_STRUCT)
        return array_extent(layout, extent_of(layout, type->parts[0], inner), type->count);
    Extent whole = { 0, layout.packing == STD140 ? 16 : 1 };
    for (uint32_t i = 0; i < type->count; i++) {
        Extent member = extent_of(layout, type->parts[i], inner);
        offsets[i] = place_member(layout, type->parts[i], member, whole.size);
        whole = (Extent){ offsets[i] + member.size, MAX(whole.alignment, member.alignment) };
    }
    if (layout.packing != SCALAR_LAYOUT)
        whole.size = round_up(whole.size, whole.alignment);
    return whole;
}

uint32_t layout_stride(Layout layout, const Type *type)
{
    return array_extent(layout, extent_of(layout, type, (uint32_t[MOST_MEMBERS]){ 0 }), 1).stride;
}

static void write_scalar(Scalar scalar, Number number, uint8_t *bytes)
{
    float single = scalar == FLOAT ? (float)number.real : 0;
    if (scalar == FLOAT)
        memcpy(bytes, &single, sizeof single);
    for (uint32_t i = 0; scalar != FLOAT && i < scalar_width(scalar) / 8; i++)
        bytes[i] = (uint8_t)(number.bits >> 8 * i);
}

void layout_write(Layout layout, const Type *type, const Number *numbers, uint8_t *bytes)
{
    uint32_t offsets[MOST_MEMBERS];
    Extent extent = extent_of(layout, type, offsets);
    if (type->shape == SHAPE_SCALAR) {
        write_scalar(type->scalar, *numbers, bytes);
    } else if (type->shape == SHAPE_MATRIX && layout.transposes_matrices) {
        uint32_t length = type->parts[0]->count;
        for (uint32_t i = 0; i < type->scalar_count; i++)
            write_scalar(FLOAT, numbers[i], bytes + i % length * extent.stride + i / length * sizeof(float));
    } else {
        for (uint32_t i = 0; i < type->count; i++) {
            uint32_t offset = type->shape == SHAPE_STRUCT ? offsets[i] : i * extent.stride;
            layout_write(layout, type_part(type, i), numbers + type_part_start(type, i), bytes + offset);
        }
    }
}

/* A structured buffer can only be indexed, so there the slot starts at a whole element. */
uint32_t buffer_offset(const Program *program, uint32_t slot, uint32_t invocation)
{
    uint32_t stride = layout_stride(program->buffer_layout, program->buffer->type);
    return round_up(slot * BUFFER_SLOT_BYTES, program->language == HLSL ? stride : 1) + invocation * stride;
}
