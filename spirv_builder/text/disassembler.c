/* disassembler.c: prints instructions in the standard assembly syntax. */
#include "spirv_builder/text/text.h"

/* Opcodes start in this column, unless a result's name is too long. */
enum { OPCODE_COLUMN = 15 };

static void print_unsigned(Text *text, uint64_t number)
{
    char digits[20];
    size_t first = sizeof digits;
    do {
        digits[--first] = (char)('0' + number % 10);
        number /= 10;
    } while (number);
    text_append(text, digits + first, sizeof digits - first);
}

static void print_id(Text *text, const IdNames *names, uint32_t id)
{
    text_add_char(text, '%');
    if (names->names[id])
        text_add(text, names->names[id]);
    else
        print_unsigned(text, id);
}

FloatFormat float_format_of(const uint32_t *operands, uint32_t count)
{
    if (operands[0] > 16)
        return operands[0] > 32 ? FLOAT_DOUBLE : FLOAT_SINGLE;
    if (count < 2)
        return FLOAT_HALF;
    return operands[1] == SpvFPEncodingBFloat16KHR     ? FLOAT_BRAIN
           : operands[1] == SpvFPEncodingFloat8E4M3EXT ? FLOAT_E4M3
                                                       : FLOAT_E5M2;
}

void print_number(Text *text, const SpirvInstruction *type, const uint32_t *words)
{
    uint32_t width = type->operands[0];
    uint64_t sign = (uint64_t)1 << (width - 1), mask = low_bits(width);
    uint64_t bits = (words[0] | (width > 32 ? (uint64_t)words[1] << 32 : 0)) & mask;

    if (type->op == SpvOpTypeFloat) {
        float_print(text, bits, float_format_of(type->operands, type->operand_count));
    } else if (type->operands[1] && (bits & sign)) {
        text_add_char(text, '-');
        print_unsigned(text, -bits & mask);
    } else {
        print_unsigned(text, bits);
    }
}

/* Returns the number of words in the string. */
static uint32_t print_string(Text *text, const uint32_t *words)
{
    text_add_char(text, '"');
    for (uint32_t i = 0;; i++) {
        char byte = (char)(words[i / 4] >> i % 4 * 8);
        if (!byte) {
            text_add_char(text, '"');
            return i / 4 + 1;
        }
        if (byte == '"' || byte == '\\')
            text_add_char(text, '\\');
        text_add_char(text, byte);
    }
}

static void print_enumerant(Text *text, SpvKind kind, uint32_t value)
{
    const GrammarEntry *entry = grammar_find(kind, value);
    if (entry)
        text_add(text, grammar_name(entry));
    else
        print_unsigned(text, value);
}

static void print_mask(Text *text, SpvKind kind, uint32_t mask)
{
    if (!mask)
        text_add(text, "None");
    while (mask) {
        print_enumerant(text, kind, mask & -mask);
        mask &= mask - 1;
        if (mask)
            text_add_char(text, '|');
    }
}

/* spirv-as takes DebugPrintf and DebugBreak only by number. */
static bool has_named_instructions(SpvKind set)
{
    return strncmp(grammar_kind_name(set), "NonSemantic.Debug", strlen("NonSemantic.Debug")) != 0;
}

/* Returns the number of words in the literal. */
static uint32_t print_literal(Text *text, const IdNames *names, const SpirvInstruction *instruction,
                              uint32_t at)
{
    SpirvInstruction *const *definitions = names->listing->definitions;
    SpvKind kind = spirv_operand_kind(names->listing, instruction, at);
    const uint32_t *words = instruction->operands + at;

    if (kind == SpvKindLiteralString)
        return print_string(text, words);
    if (kind == SpvKindLiteralContextDependentNumber || instruction->op == SpvOpSwitch) {
        const SpirvInstruction *typed =
            instruction->type ? instruction : definitions[instruction->operands[0]];
        print_number(text, definitions[typed->type], words);
        return (definitions[typed->type]->operands[0] + 31) / 32;
    }
    if (kind == SpvKindLiteralFloat)
        float_print(text, *words, FLOAT_SINGLE);
    else if (kind == SpvKindLiteralSpecConstantOpInteger)
        text_add(text, grammar_name(grammar_instruction(*words)) + strlen("Op"));
    else if (kind == SpvKindLiteralExtInstInteger &&
             has_named_instructions(names->listing->set_kinds[words[-1]]))
        print_enumerant(text, (SpvKind)names->listing->set_kinds[words[-1]], *words);
    else
        print_unsigned(text, *words);
    return 1;
}

void print_instruction(Text *text, const IdNames *names, const SpirvInstruction *instruction)
{
    if (instruction->result) {
        print_id(text, names, instruction->result);
        text_add(text, " = ");
    }
    text_add(text, grammar_name(grammar_instruction(instruction->op)));
    if (instruction->type) {
        text_add_char(text, ' ');
        print_id(text, names, instruction->type);
    }
    for (uint32_t at = 0; at < instruction->operand_count;) {
        SpvKind kind = spirv_operand_kind(names->listing, instruction, at);
        GrammarCategory category = grammar_category(kind);
        text_add_char(text, ' ');
        if (category == GRAMMAR_ID)
            print_id(text, names, instruction->operands[at++]);
        else if (category == GRAMMAR_VALUE_ENUM)
            print_enumerant(text, kind, instruction->operands[at++]);
        else if (category == GRAMMAR_BIT_ENUM)
            print_mask(text, kind, instruction->operands[at++]);
        else
            at += print_literal(text, names, instruction, at);
    }
}

static void print_header(Text *text, const uint32_t *header)
{
    text_format(text, "; SPIR-V\n; Version: %u.%u\n; Generator: %u; %u\n; Bound: %u\n; Schema: %u\n",
                header[SPIRV_HEADER_VERSION] >> 16, header[SPIRV_HEADER_VERSION] >> 8 & 0xFF,
                header[SPIRV_HEADER_GENERATOR] >> 16, header[SPIRV_HEADER_GENERATOR] & 0xFFFF,
                header[SPIRV_HEADER_BOUND], header[SPIRV_HEADER_SCHEMA]);
}

static size_t result_width(const IdNames *names, uint32_t id)
{
    size_t width = strlen("% = ");
    if (id && names->names[id])
        return width + strlen(names->names[id]);
    for (uint32_t rest = id; rest; rest /= 10)
        width++;
    return id ? width : 0;
}

static void print_aligned(Text *text, const IdNames *names)
{
    static const char SPACES[] = "               ";
    const SpirvListing *listing = names->listing;

    for (uint32_t i = 0; i < listing->count; i++) {
        const SpirvInstruction *instruction = &listing->instructions[i];
        text_append(text, SPACES,
                    OPCODE_COLUMN - MIN(result_width(names, instruction->result), OPCODE_COLUMN));
        print_instruction(text, names, instruction);
        text_add_char(text, '\n');
    }
}

/* An interface is in the order of first use, which one new statement can change. */
static void print_sorted_entry_point(Text *text, const IdNames *names, const SpirvInstruction *instruction)
{
    SpirvInstruction head = *instruction;
    const char **interface = ARENA_ARRAY(names->arena, const char *, instruction->operand_count);
    uint32_t count = 0;

    while (spirv_operand_is_id(names->listing, &head, head.operand_count - 1)) {
        uint32_t id = head.operands[--head.operand_count];
        interface[count++] = names->names[id] ? names->names[id] : arena_format(names->arena, "%u", id);
    }
    sort_strings(interface, count);
    print_instruction(text, names, &head);
    for (uint32_t i = 0; i < count; i++)
        text_format(text, " %%%s", interface[i]);
}

static void print_stable(Text *text, const IdNames *names)
{
    const SpirvInstruction **sorted = sort_declarations(names);
    bool is_in_block = false;

    for (uint32_t i = 0; i < names->listing->count; i++) {
        SpvOp op = (SpvOp)sorted[i]->op;
        if (op == SpvOpFunction)
            text_add_char(text, '\n');
        if (is_in_block && op != SpvOpLabel && op != SpvOpFunctionEnd)
            text_add(text, "    ");
        is_in_block = (is_in_block || op == SpvOpLabel) && op != SpvOpFunctionEnd;
        if (op == SpvOpEntryPoint)
            print_sorted_entry_point(text, names, sorted[i]);
        else
            print_instruction(text, names, sorted[i]);
        text_add_char(text, '\n');
    }
}

void spirv_disassemble(const uint32_t *words, size_t count, AssemblyStyle style, Text *output, Arena *scratch,
                       Diagnostics *diags)
{
    const SpirvListing *listing = spirv_list(words, count, scratch, diags);
    IdNames names = id_names_new(listing, scratch);

    if (style != ASSEMBLY_RAW) {
        const char **source_names = find_source_names(listing, scratch);
        name_globals(&names, source_names);
        (style == ASSEMBLY_STABLE ? name_locals : name_named_locals)(&names, source_names);
    }
    if (style == ASSEMBLY_STABLE) {
        print_stable(output, &names);
    } else {
        print_header(output, listing->words);
        print_aligned(output, &names);
    }
}
