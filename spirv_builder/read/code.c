/* code.c: reads functions. All blocks are made first and phis are filled in last, as only those
 * are named before they are defined. */
#include "spirv_builder/read/reader.h"

#include "spirv_builder/flow.h"

typedef struct BodyReader {
    Reader *reader;
    IrFunction *function;
    IrBuilder builder;
    const SpirvInstruction *merge; /* waiting for the block's terminator */
} BodyReader;

void read_function_declaration(Reader *reader, SpirvInstruction *start)
{
    IrInst *type = read_id(reader, start, start->operands[1]);

    if (type->op != SpvOpTypeFunction || ir_operand(type, 0) != read_id(reader, start, start->type))
        refuse_if(reader, start, "its function type does not have its result type");
    start->inst = &ir_function_new(reader->module, type, (SpvFunctionControlMask)start->operands[0])->inst;
}

/* Gives each parameter and label its IR, and returns the OpFunctionEnd. */
static SpirvInstruction *outline_function(Reader *reader, SpirvInstruction *start)
{
    const SpirvInstruction *limit = reader->listing->instructions + reader->listing->count;
    IrFunction *function = ir_as_function(start->inst);
    uint32_t parameter_count = 0, block_count = 0;
    SpirvInstruction *at = start + 1;

    for (; at < limit && at->op != SpvOpFunctionEnd && at->op != SpvOpFunction; at++) {
        if (at->op == SpvOpLabel) {
            at->inst = &(block_count++ ? ir_block_new(function, NULL) : function->first)->label;
        } else if (at->op == SpvOpFunctionParameter) {
            if (block_count || parameter_count == function->parameters.count ||
                function->parameters.items[parameter_count]->type != read_id(reader, at, at->type))
                refuse_if(reader, at, "the function's type has no such parameter");
            at->inst = function->parameters.items[parameter_count++];
        }
    }
    if (at == limit || at->op != SpvOpFunctionEnd)
        refuse_if(reader, start, "the function has no OpFunctionEnd");
    if (parameter_count != function->parameters.count)
        refuse_if(reader, start, "the function has fewer parameters than its type");
    if (!block_count)
        refuse_if(reader, start, "the function has no body");
    return at;
}

static void check_belongs(const BodyReader *body, const SpirvInstruction *user, const IrInst *operand)
{
    if (operand->block && operand->block->function != body->function)
        refuse_if(body->reader, user, "it uses what belongs to another function");
    if (operand == &body->function->first->label && user->op != SpvOpPhi)
        refuse_if(body->reader, user, "nothing may lead to the entry block");
}

static IrBlock *read_label(const BodyReader *body, const SpirvInstruction *user, uint32_t id)
{
    IrInst *label = read_id(body->reader, user, id);

    if (label->op != SpvOpLabel)
        spirv_malformed(body->reader->listing, user, "%%%u is not a label", id);
    check_belongs(body, user, label);
    return label->block;
}

static void read_merge(BodyReader *body, const SpirvInstruction *terminator)
{
    const SpirvInstruction *merge = body->merge;
    IrBlock *header = body->builder.block;
    bool is_loop = merge->op == SpvOpLoopMerge;
    IrBlock *merge_block = read_label(body, merge, merge->operands[0]);
    IrBlock *continue_target = is_loop ? read_label(body, merge, merge->operands[1]) : NULL;
    uint32_t control_at = is_loop ? 2 : 1;

    if (terminator->op != SpvOpBranchConditional && terminator->op != (is_loop ? SpvOpBranch : SpvOpSwitch))
        refuse_if(body->reader, merge, "it is not followed by a branch of its kind");
    if (merge_block->merge_of || merge_block == header || merge_block == continue_target ||
        (continue_target && continue_target->continue_of))
        refuse_if(body->reader, merge, "it names a block that has another role");
    ir_set_structure(header, merge_block, continue_target);
    header->control = merge->operands[control_at];
    header->control_arguments = merge->operands + control_at + 1;
    header->control_argument_count = merge->operand_count - control_at - 1;
    body->merge = NULL;
}

static void check_place(const BodyReader *body, const SpirvInstruction *instruction,
                        const Candidate *candidate)
{
    const IrBlock *block = body->builder.block;
    const IrInst *result_type = body->function->inst.type;
    uint8_t instruction_class = grammar_instruction(candidate->op)->instruction_class;
    const char *fault = NULL;

    if (instruction_class == GRAMMAR_CLASS_TYPE || instruction_class == GRAMMAR_CLASS_CONSTANT ||
        is_annotation(candidate->op) || (instruction->result && !instruction->type) ||
        candidate->op == SpvOpCapability || candidate->op == SpvOpExtension ||
        candidate->op == SpvOpMemoryModel)
        fault = "it cannot be in a function";
    else if (candidate->op == SpvOpUntypedVariableKHR || candidate->op == SpvOpExtInstWithForwardRefsKHR)
        fault = "it is not supported in a function";
    else if (candidate->op == SpvOpVariable && (block != body->function->first || ir_first_ordinary(block) ||
                                                candidate->arguments[0].word != SpvStorageClassFunction))
        fault = "a function's variables have Function storage and come first in its first block";
    else if (candidate->op == SpvOpReturn        ? result_type->op != SpvOpTypeVoid
             : candidate->op == SpvOpReturnValue ? result_type != argument_type(candidate, 0)
                                                 : false)
        fault = "it does not return the function's type";
    refuse_if(body->reader, instruction, fault);
}

static void read_operation(BodyReader *body, SpirvInstruction *instruction)
{
    Candidate candidate = read_candidate(body->reader, instruction, 0);

    for (uint32_t i = 0; i < candidate.count; i++) {
        if (candidate.arguments[i].value)
            check_belongs(body, instruction, candidate.arguments[i].value);
    }
    check_place(body, instruction, &candidate);
    refuse_if(body->reader, instruction, check_operation(&candidate));
    if (body->merge)
        read_merge(body, instruction);

    /* Two array types without decorations have become one, and a logical copy needs two. */
    if (candidate.op == SpvOpCopyLogical && candidate.type == argument_type(&candidate, 0))
        candidate.op = SpvOpCopyObject;
    instruction->inst = candidate.op == SpvOpUndef ? ir_undef(body->reader->module, candidate.type)
                                                   : ir_emit(&body->builder, candidate.op, candidate.type,
                                                             candidate.count, candidate.arguments);
}

static void begin_phi(BodyReader *body, SpirvInstruction *instruction)
{
    IrInst *type = read_id(body->reader, instruction, instruction->type);
    IrBlock *block = body->builder.block;

    if (block == body->function->first || ir_first_ordinary(block) || body->merge)
        refuse_if(body->reader, instruction, "a phi comes first in a block that has predecessors");
    if (!is_data_type(type))
        refuse_if(body->reader, instruction, "its result type is not the type of a value");
    instruction->inst = ir_phi(block, type);
}

static void read_instruction(BodyReader *body, SpirvInstruction *instruction)
{
    bool is_in_block = body->builder.block && !ir_is_terminated(body->builder.block);
    bool starts_or_ends = instruction->op == SpvOpLabel || instruction->op == SpvOpFunctionEnd;

    if (starts_or_ends == is_in_block)
        refuse_if(body->reader, instruction,
                  is_in_block ? "the block before it has no terminator" : "it is not in a block");
    if (instruction->op == SpvOpLabel)
        body->builder.block = instruction->inst->block;
    else if (instruction->op == SpvOpPhi)
        begin_phi(body, instruction);
    else if ((instruction->op == SpvOpSelectionMerge || instruction->op == SpvOpLoopMerge) && !body->merge)
        body->merge = instruction;
    else if (!starts_or_ends)
        read_operation(body, instruction);
}

/* `slots` is by block index, and all zero before and after. */
static void fill_phi(const BodyReader *body, const SpirvInstruction *instruction, uint32_t *slots)
{
    IrInst *phi = instruction->inst;
    const IrBlockVec *predecessors = &phi->block->predecessors;
    const char *mismatch = "it must have one operand for each predecessor of its block";

    if (instruction->operand_count != 2 * predecessors->count)
        refuse_if(body->reader, instruction, mismatch);
    for (uint32_t i = 0; i < predecessors->count; i++)
        slots[predecessors->items[i]->index] = i + 1;
    for (uint32_t i = 0; i < instruction->operand_count; i += 2) {
        IrInst *value = read_id(body->reader, instruction, instruction->operands[i]);
        uint32_t *slot = &slots[read_label(body, instruction, instruction->operands[i + 1])->index];
        check_belongs(body, instruction, value);
        if (!*slot)
            refuse_if(body->reader, instruction, mismatch);
        if (!is_value(value) || value->type != phi->type)
            refuse_if(body->reader, instruction, "an operand is not a value of its type");
        ir_set_operand(phi, *slot - 1, value);
        *slot = 0;
    }
}

SpirvInstruction *read_function(Reader *reader, SpirvInstruction *start)
{
    SpirvInstruction *end = outline_function(reader, start);
    BodyReader body = { reader, ir_as_function(start->inst), { .module = reader->module } };

    for (SpirvInstruction *instruction = start + 1; instruction <= end; instruction++) {
        if (instruction->op != SpvOpFunctionParameter && instruction->op != SpvOpNop &&
            !is_debug_instruction(reader, instruction))
            read_instruction(&body, instruction);
    }
    uint32_t *slots = ARENA_ARRAY(reader->scratch, uint32_t, body.function->block_count);
    for (const SpirvInstruction *instruction = start; instruction < end; instruction++) {
        if (instruction->op == SpvOpPhi)
            fill_phi(&body, instruction, slots);
    }
    return end;
}
