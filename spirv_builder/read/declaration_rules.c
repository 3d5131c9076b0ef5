/* declaration_rules.c: what types, constants and global variables may be made of. */
#include "spirv_builder/read/rules.h"

static bool is_usual_size(uint32_t count)
{
    return count >= 2 && count <= 4;
}

static bool is_scalar_type(const IrInst *type)
{
    return type->op == SpvOpTypeBool || type->op == SpvOpTypeInt || type->op == SpvOpTypeFloat;
}

static bool is_length(const IrInst *length)
{
    if (!is_value(length) || length->type->op != SpvOpTypeInt)
        return false;
    return length->op == SpvOpConstant ? ir_constant_bits(length) > 0
                                       : ir_is_spec_constant(length) || length->op == SpvOpConstantSizeOfEXT;
}

static bool are_all(const Candidate *candidate, uint32_t first, bool (*test)(const IrInst *))
{
    for (uint32_t i = first; i < candidate->count; i++) {
        if (candidate->arguments[i].value && !test(candidate->arguments[i].value))
            return false;
    }
    return true;
}

static bool is_number_format(const Candidate *candidate)
{
    uint32_t width = candidate->arguments[0].word;

    if (candidate->op == SpvOpTypeInt)
        return (width == 8 || width == 16 || width == 32 || width == 64) && candidate->arguments[1].word <= 1;
    if (candidate->count == 1)
        return width == 16 || width == 32 || width == 64;
    return width == (candidate->arguments[1].word == SpvFPEncodingBFloat16KHR ? 16 : 8);
}

static bool is_type_or_value(const IrInst *inst)
{
    return is_data_type(inst) || is_value(inst);
}

static bool type_is_sound(const Candidate *candidate)
{
    const IrArgument *arguments = candidate->arguments;

    switch (candidate->op) {
    case SpvOpTypeInt:
    case SpvOpTypeFloat:
        return is_number_format(candidate);
    case SpvOpTypeVector:
        return is_scalar_type(arguments[0].value) &&
               (candidate->has_long_vectors ? arguments[1].word > 0 : is_usual_size(arguments[1].word));
    case SpvOpTypeMatrix:
        return arguments[0].value->op == SpvOpTypeVector &&
               component_type(arguments[0].value)->op == SpvOpTypeFloat && is_usual_size(arguments[1].word);
    case SpvOpTypeImage:
        return is_scalar_type(arguments[0].value) || arguments[0].value->op == SpvOpTypeVoid;
    case SpvOpTypeSampledImage:
        return arguments[0].value->op == SpvOpTypeImage;
    case SpvOpTypeArray:
        return is_data_type(arguments[0].value) && is_length(arguments[1].value);
    case SpvOpTypeRuntimeArray:
    case SpvOpTypeStruct:
    case SpvOpTypePointer:
        return are_all(candidate, 0, is_data_type);
    case SpvOpTypeFunction:
        return (arguments[0].value->op == SpvOpTypeVoid || is_data_type(arguments[0].value)) &&
               are_all(candidate, 1, is_data_type);
    case SpvOpTypeCooperativeMatrixKHR:
    case SpvOpTypeCooperativeMatrixNV:
    case SpvOpTypeVectorIdEXT:
        return is_scalar_type(arguments[0].value) && are_all(candidate, 1, is_value);
    default:
        return are_all(candidate, 0, is_type_or_value);
    }
}

static bool is_constant_operand(const IrInst *inst)
{
    return is_value(inst) && (inst->op == SpvOpUndef ||
                              grammar_instruction(inst->op)->instruction_class == GRAMMAR_CLASS_CONSTANT);
}

static const char *check_spec_constant_op(const Candidate *candidate)
{
    Candidate inner = { (SpvOp)candidate->arguments[0].word, candidate->type, candidate->count - 1,
                        candidate->arguments + 1, candidate->has_long_vectors };
    bool takes_type =
        inner.op == SpvOpCooperativeMatrixLengthKHR || inner.op == SpvOpCooperativeMatrixLengthNV;

    if (!takes_type && !(is_computation(inner.op) && are_all(&inner, 0, is_constant_operand)))
        return "this is no operation on constants";
    return check_operation(&inner);
}

static bool constant_is_sound(const Candidate *candidate)
{
    switch (candidate->op) {
    case SpvOpConstantTrue:
    case SpvOpConstantFalse:
    case SpvOpSpecConstantTrue:
    case SpvOpSpecConstantFalse:
        return candidate->type->op == SpvOpTypeBool;
    case SpvOpConstantComposite:
    case SpvOpSpecConstantComposite:
        return are_all(candidate, 0, is_constant_operand) &&
               (candidate->has_long_vectors || elements_agree(candidate));
    default:
        return is_data_type(candidate->type) && are_all(candidate, 0, is_type_or_value);
    }
}

const char *check_declaration(const Candidate *candidate)
{
    GrammarClass instruction_class = (GrammarClass)grammar_instruction(candidate->op)->instruction_class;

    if (instruction_class == GRAMMAR_CLASS_TYPE)
        return type_is_sound(candidate) ? NULL : "a type cannot be made of these operands";
    if (candidate->op == SpvOpSpecConstantOp)
        return check_spec_constant_op(candidate);
    if (instruction_class == GRAMMAR_CLASS_CONSTANT)
        return constant_is_sound(candidate) ? NULL : "its operands do not make a constant of its type";
    if (candidate->op == SpvOpUntypedVariableKHR && candidate->type->op != SpvOpTypeUntypedPointerKHR)
        return "its type is not an untyped pointer";
    return check_operation(candidate);
}
