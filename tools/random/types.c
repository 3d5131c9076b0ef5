/* types.c: the types of random programs. */
#include "tools/random/program.h"

uint32_t scalar_width(Scalar scalar)
{
    static const uint8_t WIDTHS[SCALAR_KINDS] = { 32, 32, 32, 32, 8, 8, 16, 16, 64, 64 };
    return WIDTHS[scalar];
}

bool scalar_is_signed(Scalar scalar)
{
    return scalar == INT || scalar == INT8 || scalar == INT16 || scalar == INT64;
}

Number number_of(Scalar scalar, uint64_t bits)
{
    uint64_t top = (uint64_t)1 << (scalar_width(scalar) - 1);
    bits &= top * 2 - 1;
    return (Number){ scalar_is_signed(scalar) ? (bits ^ top) - top : bits };
}

static const Type *find_or_make(Types *types, Type wanted)
{
    VEC_FOR_EACH (const Type *, type, types->made) {
        if ((*type)->shape == wanted.shape && (*type)->scalar == wanted.scalar &&
            (*type)->count == wanted.count && (*type)->parts[0] == wanted.parts[0])
            return *type;
    }
    const Type *type = arena_copy(types->arena, &wanted, sizeof wanted);
    VEC_PUSH(types->arena, types->made, type);
    return type;
}

const Type *type_repeating(Types *types, Shape shape, const Type *part, uint32_t count)
{
    return find_or_make(types,
                        (Type){ shape, part->scalar, count, count * part->scalar_count, .parts = { part } });
}

const Type *type_numeric(Types *types, Scalar scalar, uint32_t count)
{
    const Type *type = find_or_make(types, (Type){ SHAPE_SCALAR, scalar, 1, 1 });
    return count == 1 ? type : type_repeating(types, SHAPE_VECTOR, type, count);
}

const Type *type_part(const Type *type, uint32_t index)
{
    return type->parts[type->shape == SHAPE_STRUCT ? index : 0];
}

uint32_t type_part_start(const Type *type, uint32_t index)
{
    uint32_t start = 0;
    for (uint32_t i = 0; i < index; i++)
        start += type_part(type, i)->scalar_count;
    return start;
}

Scalar type_scalar_at(const Type *type, uint32_t index)
{
    if (type->shape < SHAPE_ARRAY)
        return type->scalar;
    uint32_t part = 0;
    for (; index >= type_part(type, part)->scalar_count; part++)
        index -= type_part(type, part)->scalar_count;
    return type_scalar_at(type_part(type, part), index);
}
