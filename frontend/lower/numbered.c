/* numbered.c: instructions that a shader names by number, with `spirv_instruction` or `vk::ext_instruction`.
 *
 * No signature of the compiler's vouches for them, so they are held to the rules for a module that is read.
 */
#include "frontend/lower/lower.h"
#include "spirv_builder/listing.h"
#include "spirv_builder/read/rules.h"

bool is_literal_operand(const Expr *value)
{
    return value->type->kind == TYPE_STRING || (expr_is_known(value) && value->type->kind == TYPE_SCALAR);
}

void add_literal_words(Arena *arena, IrArgumentVec *operands, const IrInst *constant)
{
    if (constant->op == SpvOpString) {
        const char *text = ir_name(constant);
        size_t size = strlen(text) + 1;
        for (size_t at = 0; at < size; at += sizeof(uint32_t)) {
            uint32_t word = 0;
            for (size_t i = 0; i < sizeof word && at + i < size; i++)
                word |= (uint32_t)(unsigned char)text[at + i] << 8 * i;
            VEC_PUSH(arena, *operands, IR_WORD(word));
        }
        return;
    }
    uint64_t bits = ir_constant_bits(constant);
    VEC_PUSH(arena, *operands, IR_WORD((uint32_t)bits));
    if (constant->operand_count > 1)
        VEC_PUSH(arena, *operands, IR_WORD((uint32_t)(bits >> 32)));
}

/* False after an error. */
static bool add_operand(Lowering *lowering, IrArgumentVec *operands, const Variable *parameter,
                        const Expr *argument)
{
    const Qualifiers *qualifiers = &parameter->qualifiers;
    if (has_qualifier(qualifiers, QUALIFIER_BY_REFERENCE) || has_qualifier(qualifiers, QUALIFIER_OUT)) {
        Place place = lower_place(lowering, argument);
        if (place.swizzle.count || place.accessor) {
            diag_error(lowering->unit->diags, argument->position, "this argument has no address");
            return false;
        }
        VEC_PUSH(lowering->arena, *operands, IR_ID(place_pointer(lowering, &place)));
    } else if (!has_qualifier(qualifiers, QUALIFIER_LITERAL)) {
        VEC_PUSH(lowering->arena, *operands, IR_ID(lower_value(lowering, argument)));
    } else if (is_literal_operand(argument)) {
        add_literal_words(lowering->arena, operands, argument->value);
    } else {
        diag_error(lowering->unit->diags, argument->position, "a literal argument must be a constant");
        return false;
    }
    return true;
}

/* Declarations, and what gives a module and its functions their structure. */
static bool is_structural(const GrammarEntry *entry)
{
    static const uint16_t RANGES[][2] = {
        { SpvOpSourceContinued, SpvOpExtInstImport },
        { SpvOpMemoryModel, SpvOpCapability },
        { SpvOpFunction, SpvOpVariable },
        { SpvOpDecorate, SpvOpGroupMemberDecorate },
        { SpvOpPhi, SpvOpSwitch },
        { SpvOpReturn, SpvOpReturnValue },
        { SpvOpModuleProcessed, SpvOpDecorateId },
        { SpvOpDecorateString, SpvOpMemberDecorateString },
    };
    for (size_t i = 0; i < COUNT_OF(RANGES); i++) {
        if (entry->value >= RANGES[i][0] && entry->value <= RANGES[i][1])
            return true;
    }
    return entry->instruction_class == GRAMMAR_CLASS_TYPE ||
           entry->instruction_class == GRAMMAR_CLASS_CONSTANT;
}

const char *check_operand_kinds(const GrammarEntry *entry, uint32_t count, const IrArgument *operands)
{
    GrammarCursor cursor;
    grammar_start(&cursor, entry);
    for (uint32_t i = 0; i < count; i++) {
        SpvKind kind = grammar_next(&cursor);
        if (kind == SpvKindNone)
            return "it is given too many operands";
        GrammarCategory category = grammar_category(kind);
        if ((category == GRAMMAR_ID) != (operands[i].value != NULL))
            return operands[i].value ? "it is given a value in place of a literal"
                                     : "it is given a literal in place of a value";
        bool is_enumerant = category == GRAMMAR_VALUE_ENUM || category == GRAMMAR_BIT_ENUM;
        if (is_enumerant && !grammar_take_enumerant(&cursor, kind, operands[i].word))
            return "a literal has no meaning there";
        /* A string ends with the word whose last byte is zero. */
        while (kind == SpvKindLiteralString && i < count && operands[i].word >> 24)
            i++;
    }
    return grammar_may_end(&cursor) ? NULL : "it is given too few operands";
}

static bool is_long_vector(const IrInst *type)
{
    return type && type->op == SpvOpTypeVector && ir_component_count(type) > MAX_VECTOR;
}

/* What is wrong with the instruction, or null. A NonSemantic set may have any instructions. */
static const char *find_fault(const NumberedInstruction *instruction, Candidate *candidate)
{
    SpvKind kind = instruction->set ? grammar_extended_set(instruction->set) : SpvKindOp;
    if (kind == SpvKindNone)
        return spirv_is_nonsemantic_set(instruction->set) ? NULL : "Vulkan has no such set of instructions";
    const GrammarEntry *entry = grammar_find(kind, instruction->number);
    if (!entry)
        return "its set has no such instruction";
    if (!instruction->set && (is_structural(entry) || entry->value == SpvOpExtInst))
        return "it is no operation that a function can stand for";

    uint32_t first = instruction->set ? 2 : 0;
    const char *fault = check_operand_kinds(entry, candidate->count - first, candidate->arguments + first);
    for (uint32_t i = first; i < candidate->count; i++)
        candidate->has_long_vectors |=
            candidate->arguments[i].value && is_long_vector(argument_type(candidate, i));
    return fault ? fault : check_operation(candidate);
}

IrInst *lower_numbered_instruction(Lowering *lowering, const Expr *call)
{
    const NumberedInstruction *instruction = (const NumberedInstruction *)call->intrinsic;
    const Function *function = instruction->function;
    IrArgumentVec operands = { 0 };
    if (instruction->set) {
        VEC_PUSH(lowering->arena, operands, IR_ID(ir_import(lowering->module, instruction->set)));
        VEC_PUSH(lowering->arena, operands, IR_WORD(instruction->number));
    }
    bool is_sound = true;
    for (uint32_t i = 0; i < call->count; i++)
        is_sound &= add_operand(lowering, &operands, function->parameters.items[i], call->operands[i]);

    SpvOp op = instruction->set ? SpvOpExtInst : (SpvOp)instruction->number;
    IrInst *type = grammar_instruction(op)->has_type ? lower_type(call->type) : NULL;
    Candidate candidate = { op, type, operands.count, operands.items, is_long_vector(type) };
    const char *fault = is_sound ? find_fault(instruction, &candidate) : NULL;
    if (fault)
        diag_error(lowering->unit->diags, call->position, "'%s' does not fit instruction %u: %s",
                   function->name->text, instruction->number, fault);

    IrInst *result = NULL;
    if (!is_sound || fault)
        result = type ? ir_undef(lowering->module, type) : NULL;
    else if (ir_is_terminator(op))
        emit_terminator(lowering, op, operands.count, operands.items);
    else
        result = emit(lowering, op, type, operands.count, operands.items);
    return call->type->kind == TYPE_VOID ? NULL : result;
}
