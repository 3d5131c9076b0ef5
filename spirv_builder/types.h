/* types.h: making and taking apart the IR's types and constants. */
#ifndef SPIRV_BUILDER_TYPES_H
#define SPIRV_BUILDER_TYPES_H

#include "spirv_builder/ir.h"
#include "support/number.h"

/* The one global with this opcode, type and operands. */
IrInst *ir_intern(IrModule *module, SpvOp op, IrInst *type, uint32_t count, const IrArgument *arguments);
/* A global with an identity of its own, which may be decorated: a struct, an array with a stride, a
 * variable, a specialization constant. Variables and OpSpecConstant{,True,False} join the module's list. */
IrInst *ir_new_global(IrModule *module, SpvOp op, IrInst *type, uint32_t count, const IrArgument *arguments);
/* Puts any other global in that list, such as the WorkgroupSize constant or a NonSemantic instruction. */
void ir_list_global(IrModule *module, IrInst *global);

IrInst *ir_type_void(IrModule *module);
IrInst *ir_type_bool(IrModule *module);
IrInst *ir_type_int(IrModule *module, uint32_t width, bool is_signed);
IrInst *ir_type_float(IrModule *module, FloatFormat format);
/* With a count of 1, the component type itself. */
IrInst *ir_type_vector(IrModule *module, IrInst *component, uint32_t count);
IrInst *ir_type_matrix(IrModule *module, IrInst *column, uint32_t count);
IrInst *ir_type_array(IrModule *module, IrInst *element, IrInst *length);
/* For a type that refers to itself, make a new global OpTypePointer and `ir_set_operand` its pointee later.
 * The writer adds the OpTypeForwardPointer. */
IrInst *ir_type_pointer(IrModule *module, SpvStorageClass storage, IrInst *pointee);
IrInst *ir_type_function(IrModule *module, IrInst *result, uint32_t count, IrInst *const *parameters);

/* The scalar in a scalar, vector or matrix type; any other type itself. */
IrInst *ir_scalar_type(IrInst *type);
uint32_t ir_scalar_width(IrInst *type);
FloatFormat ir_float_format(IrInst *type);
/* The components of a vector, and 1 for anything else. */
uint32_t ir_component_count(const IrInst *type);
/* The parts of a vector, matrix, struct or array; 0 where that is not a plain constant, or no composite. */
uint32_t ir_element_count(const IrInst *type);
IrInst *ir_element_type(const IrInst *type, uint32_t index);
/* The type of the element that an access chain's index selects. */
IrInst *ir_indexed_type(const IrInst *type, const IrInst *index);
/* Is or holds an image, sampler or other value that no phi or select may choose. */
bool ir_is_opaque(const IrInst *type);

static inline SpvStorageClass ir_storage_class(const IrInst *pointer_type)
{
    return (SpvStorageClass)ir_word(pointer_type, 0);
}

static inline IrInst *ir_pointee(const IrInst *pointer_type)
{
    return ir_operand(pointer_type, 1);
}

static inline bool ir_is_pointer_type(const IrInst *type)
{
    return type->op == SpvOpTypePointer || type->op == SpvOpTypeUntypedPointerKHR;
}

static inline bool ir_is_array_type(const IrInst *type)
{
    return type->op == SpvOpTypeArray || type->op == SpvOpTypeRuntimeArray;
}

static inline IrInst *ir_without_arrays(IrInst *type)
{
    while (ir_is_array_type(type))
        type = ir_operand(type, 0);
    return type;
}

/* Or an array of them. A variable of such a type must say whether they alias, and no other variable may. */
static inline bool ir_is_physical_pointer(IrInst *type)
{
    type = ir_without_arrays(type);
    return type->op == SpvOpTypePointer && ir_storage_class(type) == SpvStorageClassPhysicalStorageBuffer;
}

/* The operands of OpTypeImage. */
enum {
    IMAGE_SAMPLED_TYPE,
    IMAGE_DIM,
    IMAGE_DEPTH,
    IMAGE_ARRAYED,
    IMAGE_MULTISAMPLED,
    IMAGE_SAMPLED,
    IMAGE_FORMAT
};

static inline bool ir_is_storage_image(const IrInst *image_type)
{
    return ir_word(image_type, IMAGE_SAMPLED) == 2;
}

/* A bool, integer or float from its low bits. For a vector type, that value in each component. */
IrInst *ir_constant(IrModule *module, IrInst *type, uint64_t bits);
IrInst *ir_constant_float(IrModule *module, IrInst *type, double value);
IrInst *ir_constant_bool(IrModule *module, bool value);
IrInst *ir_constant_uint(IrModule *module, uint32_t value);
IrInst *ir_constant_int(IrModule *module, int32_t value);
/* An OpSpecConstantComposite if any element is a specialization constant. */
IrInst *ir_constant_composite(IrModule *module, IrInst *type, uint32_t count, IrInst *const *elements);
/* All zeros. Scalars and vectors have one spelling, that of `ir_constant`; the rest get OpConstantNull. */
IrInst *ir_constant_null(IrModule *module, IrInst *type);
IrInst *ir_undef(IrModule *module, IrInst *type);
IrInst *ir_string(IrModule *module, const char *text);
IrInst *ir_import(IrModule *module, const char *set_name);

/* Known now: neither a specialization constant nor undefined in any part. */
bool ir_is_constant(const IrInst *inst);
bool ir_is_spec_constant(const IrInst *inst);
/* A scalar constant's bits, extended with zeros, and its value as a signed integer or a float. */
uint64_t ir_constant_bits(const IrInst *constant);
int64_t ir_constant_signed(const IrInst *constant);
double ir_constant_double(const IrInst *constant);
/* A part of a constant composite, a null or an undef. */
IrInst *ir_constant_element(IrModule *module, IrInst *constant, uint32_t index);

/* The instruction's number if it is of GLSL.std.450, else GLSLstd450Bad. Its arguments start at operand 2. */
enum GLSLstd450 ir_glsl_instruction(const IrInst *inst);

static inline bool ir_only_changes_signedness(const IrInst *inst)
{
    IrInst *from = inst->op == SpvOpBitcast ? ir_operand(inst, 0)->type : NULL;
    return from && ir_scalar_type(from)->op == SpvOpTypeInt &&
           ir_scalar_type(inst->type)->op == SpvOpTypeInt &&
           ir_scalar_width(from) == ir_scalar_width(inst->type);
}

#endif
