/* type_names.c: the types of a module as GLSL spells them, for reflection. */
#include "api/compilation.h"
#include "spirv_builder/types.h"

typedef struct ScalarName {
    const char *scalar, *prefix; /* "int" and "i", as in ivec3 */
} ScalarName;

static ScalarName name_scalar(Arena *arena, IrInst *type)
{
    if (type->op == SpvOpTypeBool)
        return (ScalarName){ "bool", "b" };
    if (type->op != SpvOpTypeInt && type->op != SpvOpTypeFloat)
        return (ScalarName){ "", "" };
    uint32_t width = ir_scalar_width(type);
    if (type->op == SpvOpTypeInt) {
        ScalarName name = ir_word(type, 1) ? (ScalarName){ "int", "i" } : (ScalarName){ "uint", "u" };
        if (width == 32)
            return name;
        return (ScalarName){ arena_format(arena, "%s%u_t", name.scalar, width),
                             arena_format(arena, "%s%u", name.prefix, width) };
    }
    static const ScalarName floats[] = {
        [FLOAT_HALF] = { "float16_t", "f16" },     [FLOAT_SINGLE] = { "float", "" },
        [FLOAT_DOUBLE] = { "double", "d" },        [FLOAT_BRAIN] = { "bfloat16_t", "bf16" },
        [FLOAT_E4M3] = { "floate4m3_t", "fe4m3" }, [FLOAT_E5M2] = { "floate5m2_t", "fe5m2" },
    };
    return floats[ir_float_format(type)];
}

static const char *name_image(Arena *arena, const IrInst *image, bool has_sampler)
{
    static const char dimensions[][8] = { "1D", "2D", "3D", "Cube", "2DRect", "Buffer" };
    uint32_t dimension = ir_word(image, IMAGE_DIM);
    const char *kind = ir_is_storage_image(image) ? "image" : "texture";
    if (has_sampler || dimension >= COUNT_OF(dimensions))
        kind = has_sampler ? "sampler" : "subpassInput";
    return arena_format(
        arena, "%s%s%s%s%s%s", name_scalar(arena, ir_operand(image, IMAGE_SAMPLED_TYPE)).prefix, kind,
        dimension < COUNT_OF(dimensions) ? dimensions[dimension] : "",
        ir_word(image, IMAGE_MULTISAMPLED) ? "MS" : "", ir_word(image, IMAGE_ARRAYED) ? "Array" : "",
        has_sampler && ir_word(image, IMAGE_DEPTH) == 1 ? "Shadow" : "");
}

const char *glsl_name_of_type(Arena *arena, IrInst *type)
{
    ScalarName name = name_scalar(arena, ir_scalar_type(type));
    switch (type->op) {
    case SpvOpTypeVector:
        return arena_format(arena, "%svec%u", name.prefix, ir_element_count(type));
    case SpvOpTypeMatrix: {
        uint32_t columns = ir_element_count(type);
        uint32_t rows = ir_element_count(ir_element_type(type, 0));
        return columns == rows ? arena_format(arena, "%smat%u", name.prefix, rows)
                               : arena_format(arena, "%smat%ux%u", name.prefix, columns, rows);
    }
    case SpvOpTypeImage:
        return name_image(arena, type, false);
    case SpvOpTypeSampledImage:
        return name_image(arena, ir_operand(type, 0), true);
    case SpvOpTypeSampler:
        return "sampler";
    case SpvOpTypeAccelerationStructureKHR:
        return "accelerationStructureEXT";
    case SpvOpTypeStruct:
        return ir_name(type) ? ir_name(type) : "";
    case SpvOpTypePointer:
        return "buffer_reference";
    default:
        return name.scalar;
    }
}
