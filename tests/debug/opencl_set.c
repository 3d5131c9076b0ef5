/* opencl_set.c: translating sprig's debug information to OpenCL.DebugInfo.100, which no front end here
 * writes. */
#include "tests/debug/inspect.h"

enum { BASIC_FLAGS = 3, MATRIX_ORDER = 2, MEMBER_PARENT = 5 };

typedef struct Translator {
    const SpirvListing *listing;
    uint32_t set, none;
    uint32_t *owners; /* by id: a member's composite, and a DebugFunction's OpFunction */
    SpirvWords words;
} Translator;

static void put(Translator *translator, uint32_t word)
{
    VEC_PUSH(test_arena(), translator->words, word);
}

static bool is_debug(const Translator *translator, const SpirvInstruction *instruction, DebugOp op)
{
    return instruction->op == SpvOpExtInst && instruction->operands[0] == translator->set &&
           instruction->operands[1] == op;
}

static uint32_t constant(const Translator *translator, uint32_t id)
{
    return translator->listing->definitions[id]->operands[0];
}

static void survey(Translator *translator, const SpirvInstruction *instruction)
{
    const uint32_t *operands = instruction->operands + 2;
    if (instruction->op == SpvOpExtInstImport &&
        debug_set_named(spirv_string(test_arena(), instruction->operands)))
        translator->set = instruction->result;
    if (is_debug(translator, instruction, DEBUG_FUNCTION_DEFINITION))
        translator->owners[operands[0]] = operands[1];
    if (is_debug(translator, instruction, DEBUG_TYPE_COMPOSITE)) {
        for (uint32_t i = DEBUG_COMPOSITE_MEMBERS; i + 2 < instruction->operand_count; i++)
            translator->owners[operands[i]] = instruction->result;
    }
}

/* The other set's operands, in which numbers are still constants. */
static SpirvWords rearranged(const Translator *translator, const SpirvInstruction *instruction)
{
    DebugOp op = (DebugOp)instruction->operands[1];
    SpirvWords ids = { 0 };
    for (uint32_t i = 0; i + 2 < instruction->operand_count; i++) {
        if (op == DEBUG_TYPE_MEMBER && i == MEMBER_PARENT)
            VEC_PUSH(test_arena(), ids, translator->owners[instruction->result]);
        if (!(op == DEBUG_TYPE_BASIC && i == BASIC_FLAGS) && !(op == DEBUG_TYPE_MATRIX && i == MATRIX_ORDER))
            VEC_PUSH(test_arena(), ids, instruction->operands[2 + i]);
    }
    uint32_t function = translator->owners[instruction->result];
    if (op == DEBUG_FUNCTION)
        VEC_PUSH(test_arena(), ids, function ? function : translator->none);
    return ids;
}

static void translate_node(Translator *translator, const SpirvInstruction *instruction)
{
    enum { KNOWN_FLAGS = 0x1FFFF };
    uint32_t op = instruction->operands[1] == DEBUG_TYPE_MATRIX ? DEBUG_TYPE_ARRAY : instruction->operands[1];
    const GrammarEntry *entry = grammar_find(grammar_extended_set("OpenCL.DebugInfo.100"), op);
    const uint32_t head[] = { instruction->type, instruction->result, translator->set, op };
    for (uint32_t i = 0; i < COUNT_OF(head); i++)
        put(translator, head[i]);
    SpirvWords ids = rearranged(translator, instruction);
    for (uint32_t i = 0; i < ids.count; i++) {
        SpvKind kind = (SpvKind)grammar_operand(entry, MIN(i, entry->operand_count - 1U)).kind;
        put(translator, grammar_category(kind) == GRAMMAR_ID
                            ? ids.items[i]
                            : constant(translator, ids.items[i]) & KNOWN_FLAGS);
    }
}

/* Puts the operands, and returns the opcode. */
static SpvOp translate(Translator *translator, const SpirvInstruction *instruction)
{
    const uint32_t *operands = instruction->operands;
    if (instruction->result == translator->set) {
        uint32_t name[6] = { 0 };
        memcpy(name, "OpenCL.DebugInfo.100", sizeof "OpenCL.DebugInfo.100");
        put(translator, translator->set);
        for (uint32_t i = 0; i < COUNT_OF(name); i++)
            put(translator, name[i]);
    } else if (is_debug(translator, instruction, DEBUG_LINE)) {
        put(translator, translator->listing->definitions[operands[2]]->operands[2]);
        put(translator, constant(translator, operands[3]));
        put(translator, constant(translator, operands[5]));
        return SpvOpLine;
    } else if (is_debug(translator, instruction, DEBUG_NO_LINE)) {
        return SpvOpNoLine;
    } else if (instruction->op == SpvOpExtInst && operands[0] == translator->set) {
        translate_node(translator, instruction);
    } else {
        for (const uint32_t *word = operands - !!instruction->type - !!instruction->result;
             word < operands + instruction->operand_count; word++)
            put(translator, *word);
    }
    return (SpvOp)instruction->op;
}

static void put_instruction(Translator *translator, const SpirvInstruction *instruction)
{
    uint32_t start = translator->words.count;
    put(translator, 0);
    SpvOp op = translate(translator, instruction);
    translator->words.items[start] = (translator->words.count - start) << 16 | op;
}

/* In the other set a composite precedes its members. */
static void put_in_order(Translator *translator, const SpirvInstruction *instruction)
{
    if (is_debug(translator, instruction, DEBUG_ENTRY_POINT) ||
        is_debug(translator, instruction, DEBUG_FUNCTION_DEFINITION) ||
        is_debug(translator, instruction, DEBUG_TYPE_MEMBER))
        return;
    put_instruction(translator, instruction);
    if (is_debug(translator, instruction, DEBUG_COMPILATION_UNIT)) {
        const uint32_t operands[] = { translator->set, DEBUG_INFO_NONE };
        put_instruction(translator, &(SpirvInstruction){ operands, NULL, instruction->type, translator->none,
                                                         SpvOpExtInst, 2 });
    }
    if (is_debug(translator, instruction, DEBUG_TYPE_COMPOSITE)) {
        for (uint32_t i = 2 + DEBUG_COMPOSITE_MEMBERS; i < instruction->operand_count; i++)
            put_instruction(translator, translator->listing->definitions[instruction->operands[i]]);
    }
}

Module with_opencl_set(Module module)
{
    const SpirvListing *listing = list_module(module);
    Translator translator = { listing, .none = listing->bound,
                              .owners = ARENA_ARRAY(test_arena(), uint32_t, listing->bound + 1) };
    const uint32_t header[] = { module.words[0], module.words[1], module.words[2], listing->bound + 1, 0 };
    for (uint32_t i = 0; i < COUNT_OF(header); i++)
        put(&translator, header[i]);
    for (uint32_t i = 0; i < listing->count; i++)
        survey(&translator, &listing->instructions[i]);
    for (uint32_t i = 0; i < listing->count; i++)
        put_in_order(&translator, &listing->instructions[i]);
    module.words = translator.words.items;
    module.count = translator.words.count;
    return module;
}
