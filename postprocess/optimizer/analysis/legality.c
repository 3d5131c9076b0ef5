/* legality.c: what HLSL allows and Vulkan does not.
 *
 * In HLSL a texture or buffer is a value like any other. In Vulkan each use of one must name its global
 * variable, so none may pass through a local variable, a phi, a struct or a function's result.
 */
#include "postprocess/optimizer/analysis/legality.h"

#include "postprocess/optimizer/analysis/pointers.h"
#include "spirv_builder/debug.h"
#include "spirv_builder/grammar.h"

static const char NOT_KNOWN[] = "cannot tell at compile time which resource is used here";

/* Ray queries and hit objects are opaque too, but do live in local variables. */
static bool is_or_holds_resource(const IrModule *module, const IrInst *type)
{
    if (!ir_is_opaque(type))
        return false;
    while (type->op == SpvOpTypeArray)
        type = ir_element_type(type, 0);
    if (ir_is_pointer_type(type))
        return !ir_has_capability(module, SpvCapabilityVariablePointersStorageBuffer);
    return type->op != SpvOpTypeRayQueryKHR && type->op != SpvOpTypeHitObjectNV &&
           type->op != SpvOpTypeHitObjectEXT;
}

static bool points_to_local_resource(const IrModule *module, const IrInst *value)
{
    if (!is_pointer(value))
        return false;
    SpvStorageClass storage = ir_storage_class(value->type);
    return (storage == SpvStorageClassFunction || storage == SpvStorageClassPrivate) &&
           is_or_holds_resource(module, ir_pointee(value->type));
}

static bool is_legal_argument(const IrModule *module, const IrInst *argument, const IrInst *parameter)
{
    if (argument->type != parameter->type)
        return false;
    if (!ir_is_opaque(argument->type))
        return true;
    if (!is_pointer(argument))
        return false;
    switch (ir_storage_class(argument->type)) {
    case SpvStorageClassUniformConstant:
        return true;
    case SpvStorageClassFunction:
    case SpvStorageClassPrivate:
    case SpvStorageClassWorkgroup:
        return argument->op == SpvOpVariable || argument->op == SpvOpFunctionParameter;
    default:
        return !is_or_holds_resource(module, argument->type);
    }
}

static bool is_legal_call(const IrModule *module, const IrInst *call)
{
    const IrFunction *callee = ir_as_function(ir_operand(call, 0));
    for (uint32_t i = 0; i < callee->parameters.count; i++) {
        if (!is_legal_argument(module, ir_operand(call, i + 1), callee->parameters.items[i]))
            return false;
    }
    return !is_or_holds_resource(module, call->type);
}

bool accesses_image(const IrInst *inst)
{
    const GrammarEntry *entry = grammar_instruction(inst->op);
    return inst->op == SpvOpImageTexelPointer || (entry && entry->instruction_class == GRAMMAR_CLASS_IMAGE);
}

/* Only a gather may compute its offset. */
static bool has_variable_offset(const IrInst *inst)
{
    if (!accesses_image(inst) || inst->op == SpvOpImageGather || inst->op == SpvOpImageDrefGather ||
        inst->op == SpvOpImageSparseGather || inst->op == SpvOpImageSparseDrefGather)
        return false;
    return ir_operand_mask(inst) & SpvImageOperandsOffsetMask;
}

bool interpolates_value(const IrInst *inst)
{
    enum GLSLstd450 glsl = ir_glsl_instruction(inst);
    return glsl >= GLSLstd450InterpolateAtCentroid && glsl <= GLSLstd450InterpolateAtOffset &&
           !is_pointer(ir_operand(inst, 2));
}

static const char *illegality_of(const IrModule *module, const IrInst *inst)
{
    switch (inst->op) {
    case SpvOpFunctionCall:
        return is_legal_call(module, inst)
                   ? NULL
                   : "this call passes a resource or a reference, and cannot be inlined";
    case SpvOpBitcast:
    case SpvOpPhi:
    case SpvOpSelect:
    case SpvOpCompositeConstruct:
    case SpvOpCompositeInsert:
    case SpvOpCompositeExtract:
        return is_or_holds_resource(module, inst->type) ? NOT_KNOWN : NULL;
    case SpvOpImageTexelPointer:
        return is_pointer(ir_operand(inst, 0)) ? NULL : NOT_KNOWN;
    case SpvOpExtInst:
        return interpolates_value(inst) ? "only an input of the shader can be interpolated" : NULL;
    case SpvOpVariable:
        return points_to_local_resource(module, inst) ? NOT_KNOWN : NULL;
    default:
        IR_FOR_EACH_OPERAND (operand, inst) {
            if (operand->op == SpvOpUndef && ir_is_opaque(operand->type))
                return "this resource was never assigned";
        }
        return has_variable_offset(inst) ? "the offset of a texture access must be a constant" : NULL;
    }
}

/* A phi or variable has no line of its own; the author knows it by a use. */
static SourcePosition position_of(const IrModule *module, const IrInst *inst)
{
    enum { MAX_STEPS = 16 };
    for (uint32_t step = 0; step < MAX_STEPS && inst->uses; step++) {
        if (inst->location && inst->op != SpvOpPhi && inst->op != SpvOpVariable)
            break;
        inst = inst->uses->user;
    }
    return debug_position(module, inst->location);
}

Illegality find_illegality(IrModule *module)
{
    IR_FOR_EACH_FUNCTION (function, module) {
        IR_FOR_EACH_BLOCK (block, function) {
            IR_FOR_EACH_INST (inst, block) {
                const char *message = illegality_of(module, inst);
                if (message)
                    return (Illegality){ message, position_of(module, inst) };
            }
        }
    }
    IR_FOR_EACH_GLOBAL (global, module) {
        if (points_to_local_resource(module, global))
            return (Illegality){ NOT_KNOWN, position_of(module, global) };
    }
    return (Illegality){ 0 };
}
