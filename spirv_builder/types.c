/* types.c: interning globals, and making and taking apart types. */
#include "spirv_builder/types.h"

#include "spirv_builder/links.h"

/* The Floating Point Encoding operand of OpTypeFloat, which IEEE formats go without. */
enum { ENCODING_IEEE = -1 };

static const struct {
    uint32_t width;
    int32_t encoding;
} float_types[] = {
    [FLOAT_HALF] = { 16, ENCODING_IEEE },
    [FLOAT_SINGLE] = { 32, ENCODING_IEEE },
    [FLOAT_DOUBLE] = { 64, ENCODING_IEEE },
    [FLOAT_BRAIN] = { 16, SpvFPEncodingBFloat16KHR },
    [FLOAT_E4M3] = { 8, SpvFPEncodingFloat8E4M3EXT },
    [FLOAT_E5M2] = { 8, SpvFPEncodingFloat8E5M2EXT },
};

typedef struct GlobalKey {
    SpvOp op;
    IrInst *type;
    uint32_t count;
    const IrArgument *arguments;
    const char *text; /* of a string or an import */
} GlobalKey;

static bool any_operand_has(const IrInst *global, uint16_t flag)
{
    IR_FOR_EACH_OPERAND (operand, global) {
        if (operand->flags & flag)
            return true;
    }
    return false;
}

/* Facts about the whole come from the parts, so that no query has to recurse. */
static uint16_t derived_flags(const IrInst *global)
{
    switch (global->op) {
    case SpvOpTypeImage:
    case SpvOpTypeSampler:
    case SpvOpTypeSampledImage:
    case SpvOpTypeOpaque:
    case SpvOpTypeAccelerationStructureKHR:
    case SpvOpTypeRayQueryKHR:
    case SpvOpTypeHitObjectNV:
    case SpvOpTypeHitObjectEXT:
    case SpvOpTypeTensorARM:
    case SpvOpTypeBufferEXT:
    case SpvOpTypeRuntimeArray:
        return IR_OPAQUE;
    case SpvOpTypePointer:
    case SpvOpTypeUntypedPointerKHR:
        return ir_storage_class(global) == SpvStorageClassPhysicalStorageBuffer ? 0 : IR_OPAQUE;
    case SpvOpTypeArray:
    case SpvOpTypeStruct:
        return any_operand_has(global, IR_OPAQUE) ? IR_OPAQUE : 0;
    case SpvOpUndef:
        return IR_PARTLY_UNDEFINED;
    case SpvOpConstantComposite:
        return any_operand_has(global, IR_PARTLY_UNDEFINED) ? IR_PARTLY_UNDEFINED : 0;
    default:
        return 0;
    }
}

static IrInst *make_global(IrModule *module, const GlobalKey *key)
{
    IrInst *global = allocate_inst(module->global_arena, key->op, key->type, key->count);
    global->index = module->global_count++;
    link_operands(global, key->count, key->arguments);
    global->flags = derived_flags(global);
    if (key->text)
        ir_set_name(module, global, key->text);
    return global;
}

static bool matches_key(const void *object, const void *wanted)
{
    const IrInst *global = object;
    const GlobalKey *key = wanted;
    if (global->op != key->op || global->type != key->type || global->operand_count != key->count)
        return false;
    for (uint32_t i = 0; i < key->count; i++) {
        IrArgument argument = key->arguments[i];
        if (ir_operand(global, i) != argument.value ||
            (!argument.value && ir_word(global, i) != argument.word))
            return false;
    }
    return !ir_is_removed(global) && (!key->text || strcmp(ir_name(global), key->text) == 0);
}

static IrInst *intern(IrModule *module, const GlobalKey *key)
{
    uint64_t hash = key->text ? hash_bytes(key->text, strlen(key->text)) : map_key(key->type);
    hash = hash_mix(hash_mix(0, key->op), hash);
    for (uint32_t i = 0; i < key->count; i++) {
        IrArgument argument = key->arguments[i];
        hash = hash_mix(hash, argument.value ? map_key(argument.value) : argument.word);
    }
    IrInst *global = map_find(&module->interned, hash, matches_key, key);
    if (!global) {
        global = make_global(module, key);
        global->flags |= IR_INTERNED;
        map_add(module->arena, &module->interned, hash, global);
    }
    return global;
}

IrInst *ir_intern(IrModule *module, SpvOp op, IrInst *type, uint32_t count, const IrArgument *arguments)
{
    return intern(module, &(GlobalKey){ op, type, count, arguments });
}

IrInst *ir_string(IrModule *module, const char *text)
{
    return intern(module, &(GlobalKey){ .op = SpvOpString, .text = text });
}

IrInst *ir_import(IrModule *module, const char *set_name)
{
    IrInst *import = intern(module, &(GlobalKey){ .op = SpvOpExtInstImport, .text = set_name });
    if (strcmp(set_name, "GLSL.std.450") == 0)
        import->flags |= IR_GLSL_SET;
    return import;
}

enum GLSLstd450 ir_glsl_instruction(const IrInst *inst)
{
    if (inst->op != SpvOpExtInst || !(ir_operand(inst, 0)->flags & IR_GLSL_SET))
        return GLSLstd450Bad;
    return ir_word(inst, 1) < GLSLstd450Count ? (enum GLSLstd450)ir_word(inst, 1) : GLSLstd450Bad;
}

void ir_list_global(IrModule *module, IrInst *global)
{
    if (global->flags & IR_LISTED)
        return;
    global->flags |= IR_LISTED;
    global->previous = module->last_global;
    *(module->last_global ? &module->last_global->next : &module->first_global) = global;
    module->last_global = global;
}

IrInst *ir_new_global(IrModule *module, SpvOp op, IrInst *type, uint32_t count, const IrArgument *arguments)
{
    IrInst *global = make_global(module, &(GlobalKey){ op, type, count, arguments });
    if (spirv_is_variable(op) || op == SpvOpSpecConstant || op == SpvOpSpecConstantTrue ||
        op == SpvOpSpecConstantFalse)
        ir_list_global(module, global);
    return global;
}

static IrInst *intern_pair(IrModule *module, SpvOp op, IrArgument first, IrArgument second)
{
    return ir_intern(module, op, NULL, 2, (IrArgument[]){ first, second });
}

IrInst *ir_type_void(IrModule *module)
{
    return ir_intern(module, SpvOpTypeVoid, NULL, 0, NULL);
}

IrInst *ir_type_bool(IrModule *module)
{
    return ir_intern(module, SpvOpTypeBool, NULL, 0, NULL);
}

IrInst *ir_type_int(IrModule *module, uint32_t width, bool is_signed)
{
    return intern_pair(module, SpvOpTypeInt, IR_WORD(width), IR_WORD(is_signed));
}

IrInst *ir_type_float(IrModule *module, FloatFormat format)
{
    int32_t encoding = float_types[format].encoding;
    IrArgument arguments[] = { IR_WORD(float_types[format].width), IR_WORD((uint32_t)encoding) };
    return ir_intern(module, SpvOpTypeFloat, NULL, encoding == ENCODING_IEEE ? 1 : 2, arguments);
}

IrInst *ir_type_vector(IrModule *module, IrInst *component, uint32_t count)
{
    return count == 1 ? component : intern_pair(module, SpvOpTypeVector, IR_ID(component), IR_WORD(count));
}

IrInst *ir_type_matrix(IrModule *module, IrInst *column, uint32_t count)
{
    return intern_pair(module, SpvOpTypeMatrix, IR_ID(column), IR_WORD(count));
}

IrInst *ir_type_array(IrModule *module, IrInst *element, IrInst *length)
{
    return intern_pair(module, SpvOpTypeArray, IR_ID(element), IR_ID(length));
}

IrInst *ir_type_pointer(IrModule *module, SpvStorageClass storage, IrInst *pointee)
{
    return intern_pair(module, SpvOpTypePointer, IR_WORD(storage), IR_ID(pointee));
}

IrInst *ir_type_function(IrModule *module, IrInst *result, uint32_t count, IrInst *const *parameters)
{
    IrArgument *arguments = ARENA_ARRAY(module->arena, IrArgument, count + 1);
    arguments[0] = IR_ID(result);
    for (uint32_t i = 0; i < count; i++)
        arguments[i + 1] = IR_ID(parameters[i]);
    return ir_intern(module, SpvOpTypeFunction, NULL, count + 1, arguments);
}

IrInst *ir_scalar_type(IrInst *type)
{
    while (type->op == SpvOpTypeVector || type->op == SpvOpTypeMatrix)
        type = ir_operand(type, 0);
    return type;
}

uint32_t ir_scalar_width(IrInst *type)
{
    IrInst *scalar = ir_scalar_type(type);
    if (scalar->op == SpvOpTypeBool)
        return 1;
    return scalar->op == SpvOpTypeInt || scalar->op == SpvOpTypeFloat ? ir_word(scalar, 0) : 0;
}

FloatFormat ir_float_format(IrInst *type)
{
    IrInst *scalar = ir_scalar_type(type);
    int32_t encoding = scalar->operand_count > 1 ? (int32_t)ir_word(scalar, 1) : ENCODING_IEEE;
    for (uint32_t format = 0; format < COUNT_OF(float_types); format++) {
        if (float_types[format].width == ir_word(scalar, 0) && float_types[format].encoding == encoding)
            return (FloatFormat)format;
    }
    return FLOAT_SINGLE;
}

uint32_t ir_component_count(const IrInst *type)
{
    return type->op == SpvOpTypeVector ? ir_word(type, 1) : 1;
}

uint32_t ir_element_count(const IrInst *type)
{
    if (type->op == SpvOpTypeVector || type->op == SpvOpTypeMatrix)
        return ir_word(type, 1);
    if (type->op == SpvOpTypeStruct)
        return type->operand_count;
    if (type->op != SpvOpTypeArray || ir_operand(type, 1)->op != SpvOpConstant)
        return 0;
    uint64_t length = ir_constant_bits(ir_operand(type, 1));
    return length <= UINT32_MAX ? (uint32_t)length : 0;
}

IrInst *ir_element_type(const IrInst *type, uint32_t index)
{
    return ir_operand(type, type->op == SpvOpTypeStruct ? index : 0);
}

IrInst *ir_indexed_type(const IrInst *type, const IrInst *index)
{
    return ir_operand(type, type->op == SpvOpTypeStruct ? (uint32_t)ir_constant_bits(index) : 0);
}

bool ir_is_opaque(const IrInst *type)
{
    return type->flags & IR_OPAQUE;
}
