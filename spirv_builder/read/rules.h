/* rules.h: the rules that passes take for granted, for instructions that come from outside:
 * those of a module that is read, and those that a shader spells out by number.
 * They keep a malformed module from misleading a pass. They are not all that `spirv-val` checks. */
#ifndef SPIRV_BUILDER_READ_RULES_H
#define SPIRV_BUILDER_READ_RULES_H

#include "spirv_builder/checker.h"
#include "spirv_builder/grammar.h"
#include "spirv_builder/types.h"

/* An instruction that is yet to be made. It has the operands that the grammar demands. */
typedef struct Candidate {
    SpvOp op;
    IrInst *type;
    uint32_t count;
    const IrArgument *arguments;
    /* The module has the capability for vectors of any size. No pass runs on such a module, so what it
     * computes need not be checked. */
    bool has_long_vectors;
} Candidate;

/* Each gives what is wrong, or null. */
const char *check_operation(const Candidate *candidate);
/* For a type, a constant or a global variable. */
const char *check_declaration(const Candidate *candidate);
/* The rules that no row of the table in type_rules.c can express. The row has been checked. */
bool shapes_agree(const Candidate *candidate);
/* Whether the operands are exactly the elements of the result. */
bool elements_agree(const Candidate *candidate);

/* The message is null if the function's control flow is structured. */
IrFault check_constructs(const IrFunction *function, Arena *scratch);

static inline bool is_type(const IrInst *inst)
{
    return grammar_instruction(inst->op)->instruction_class == GRAMMAR_CLASS_TYPE;
}

/* Arithmetic, a comparison, a conversion or an operation on composites. */
static inline bool is_computation(SpvOp op)
{
    uint8_t instruction_class = grammar_instruction(op)->instruction_class;
    return instruction_class >= GRAMMAR_CLASS_ARITHMETIC && instruction_class <= GRAMMAR_CLASS_COMPOSITE;
}

static inline bool is_data_type(const IrInst *inst)
{
    return is_type(inst) && inst->op != SpvOpTypeVoid && inst->op != SpvOpTypeFunction;
}

static inline bool is_value(const IrInst *inst)
{
    return inst->type && inst->type->op != SpvOpTypeVoid && inst->op != SpvOpFunction;
}

/* Like a vector, but with a number of components that only the driver knows. */
static inline bool is_cooperative_type(const IrInst *type)
{
    return type->op == SpvOpTypeCooperativeMatrixKHR || type->op == SpvOpTypeCooperativeMatrixNV ||
           type->op == SpvOpTypeVectorIdEXT;
}

static inline IrInst *component_type(IrInst *type)
{
    return type->op == SpvOpTypeVector || is_cooperative_type(type) ? ir_operand(type, 0) : type;
}

static inline IrInst *argument_type(const Candidate *candidate, uint32_t index)
{
    return candidate->arguments[index].value->type;
}

#endif
