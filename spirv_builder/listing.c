/* listing.c: splits words into instructions, and gives each word the kind that the grammar says. */
#include "spirv_builder/listing.h"

#include "support/bitset.h"

enum { MAX_MODULE_WORDS = 1 << 28 };

typedef struct Splitter {
    SpirvListing *listing;
    Arena *arena;
    uint8_t *kinds;
    Bitset checked_sets; /* by id: the imports whose instructions' operands the grammar gives */
    bool looks_forward;  /* the instruction at hand */
    GrammarCursor cursor;
} Splitter;

void spirv_malformed(const SpirvListing *listing, const SpirvInstruction *instruction, const char *format,
                     ...)
{
    Text text = { .arena = listing->diags->arena };
    const GrammarEntry *entry = grammar_instruction(instruction->op);
    va_list arguments;

    text_format(&text, "instruction %u", (uint32_t)(instruction - listing->instructions));
    if (entry && instruction->result)
        text_format(&text, " (%%%u = %s)", instruction->result, grammar_name(entry));
    else if (entry)
        text_format(&text, " (%s)", grammar_name(entry));
    text_add(&text, ": ");
    va_start(arguments, format);
    text_format_list(&text, format, arguments);
    va_end(arguments);
    diag_fatal(listing->diags, 0, "%s", text_string(&text));
}

static char string_byte(const uint32_t *words, size_t index)
{
    return (char)(words[index / 4] >> index % 4 * 8);
}

char *spirv_string(Arena *arena, const uint32_t *words)
{
    size_t length = 0;
    while (string_byte(words, length))
        length++;
    char *string = arena_allocate_uninitialized(arena, length + 1);
    for (size_t i = 0; i <= length; i++)
        string[i] = string_byte(words, i);
    return string;
}

static uint32_t swap_bytes(uint32_t word)
{
    return word << 24 | (word & 0xFF00) << 8 | (word >> 8 & 0xFF00) | word >> 24;
}

static void read_header(SpirvListing *listing, const uint32_t *words, size_t count, Arena *arena)
{
    Diagnostics *diags = listing->diags;

    if (!count || (words[0] != SpvMagicNumber && swap_bytes(words[0]) != SpvMagicNumber))
        diag_fatal(diags, 0, "not a SPIR-V module: it does not start with the magic number");
    if (count < SPIRV_HEADER_SIZE)
        diag_fatal(diags, 0, "the module ends within its header");
    if (count > MAX_MODULE_WORDS)
        diag_fatal(diags, 0, "the module has more than %d words", MAX_MODULE_WORDS);

    uint32_t *copy = arena_copy(arena, words, count * sizeof *words);
    for (size_t i = 0; words[0] != SpvMagicNumber && i < count; i++)
        copy[i] = swap_bytes(words[i]);
    listing->words = copy;

    uint32_t version = copy[SPIRV_HEADER_VERSION];
    if (version < SPIRV_VERSION(1, 0) || version > SPIRV_VERSION(1, 6) || (version & 0xFF))
        diag_fatal(diags, 0, "the module's version word 0x%08x is not that of SPIR-V 1.0 to 1.6", version);
    listing->bound = copy[SPIRV_HEADER_BOUND];
    if (listing->bound > SPIRV_MAX_ID_BOUND)
        diag_fatal(diags, 0, "the module's id bound %u is above the limit of %d", listing->bound,
                   SPIRV_MAX_ID_BOUND);
}

static uint32_t count_instructions(const SpirvListing *listing, size_t word_count)
{
    uint32_t count = 0;

    for (size_t at = SPIRV_HEADER_SIZE; at < word_count; count++) {
        uint32_t size = listing->words[at] >> SpvWordCountShift;
        if (!size)
            diag_fatal(listing->diags, 0, "instruction %u has a word count of zero", count);
        at += size;
        if (at > word_count)
            diag_fatal(listing->diags, 0, "the module ends within instruction %u", count);
    }
    return count;
}

static uint32_t checked_id(const SpirvListing *listing, const SpirvInstruction *instruction, uint32_t id)
{
    if (id == 0 || id >= listing->bound)
        spirv_malformed(listing, instruction, "id %u is not between zero and the bound of %u", id,
                        listing->bound);
    return id;
}

/* The words in a number of this type. */
static uint32_t number_size(const SpirvListing *listing, const SpirvInstruction *instruction,
                            uint32_t type_id)
{
    const SpirvInstruction *type = listing->definitions[type_id];
    bool may_be_float = instruction->op != SpvOpSwitch;

    if (!type || (type->op != SpvOpTypeInt && !(may_be_float && type->op == SpvOpTypeFloat)))
        spirv_malformed(listing, instruction, "a literal needs an integer%s type",
                        may_be_float ? " or float" : "");
    if (type->operands[0] == 0 || type->operands[0] > 64)
        spirv_malformed(listing, instruction, "numbers of %u bits are not supported", type->operands[0]);
    return (type->operands[0] + 31) / 32;
}

static bool has_zero_byte(uint32_t word)
{
    return (word - 0x01010101) & ~word & 0x80808080;
}

static uint32_t string_size(const SpirvInstruction *instruction, uint32_t at)
{
    uint32_t last = at;
    while (last < instruction->operand_count && !has_zero_byte(instruction->operands[last]))
        last++;
    return last - at + 1;
}

static void expect_operands_of(Splitter *splitter, const SpirvInstruction *instruction, SpvKind kind,
                               uint32_t number)
{
    const GrammarEntry *entry = grammar_find(kind, number);
    if (!entry)
        spirv_malformed(splitter->listing, instruction, "%s %u is unknown", grammar_kind_name(kind), number);
    grammar_start(&splitter->cursor, entry);
}

/* Checks the operand that starts at `at`, and returns its size in words. */
static uint32_t take_operand(Splitter *splitter, const SpirvInstruction *instruction, SpvKind kind,
                             uint32_t at)
{
    const SpirvListing *listing = splitter->listing;
    uint32_t word = instruction->operands[at];
    GrammarCategory category = grammar_category(kind);

    if (category == GRAMMAR_ID) {
        splitter->looks_forward |= !listing->definitions[checked_id(listing, instruction, word)];
    } else if (category != GRAMMAR_LITERAL) {
        if (!grammar_take_enumerant(&splitter->cursor, kind, word))
            spirv_malformed(listing, instruction, "%s %u is not in the SPIR-V grammar of this build",
                            grammar_kind_name(kind), word);
    } else if (kind == SpvKindLiteralString) {
        return string_size(instruction, at);
    } else if (kind == SpvKindLiteralContextDependentNumber) {
        return number_size(listing, instruction, instruction->type);
    } else if (instruction->op == SpvOpSwitch) {
        const SpirvInstruction *selector = listing->definitions[instruction->operands[0]];
        return number_size(listing, instruction, selector ? selector->type : 0);
    } else if (kind == SpvKindLiteralSpecConstantOpInteger) {
        expect_operands_of(splitter, instruction, SpvKindOp, word);
    } else if (kind == SpvKindLiteralExtInstInteger &&
               bitset_has(splitter->checked_sets, instruction->operands[at - 1])) {
        expect_operands_of(splitter, instruction, listing->set_kinds[instruction->operands[at - 1]], word);
    }
    return 1;
}

static void split_operands(Splitter *splitter, const SpirvInstruction *instruction)
{
    const SpirvListing *listing = splitter->listing;
    uint8_t *kinds = splitter->kinds + (instruction->operands - listing->words);

    for (uint32_t at = 0; at < instruction->operand_count;) {
        SpvKind kind = grammar_next(&splitter->cursor);
        if (kind == SpvKindNone)
            spirv_malformed(listing, instruction, "it has too many operands");
        uint32_t end = at + take_operand(splitter, instruction, kind, at);
        if (end > instruction->operand_count)
            spirv_malformed(listing, instruction, "it ends within a literal");
        while (at < end)
            kinds[at++] = (uint8_t)kind;
    }
    if (!grammar_may_end(&splitter->cursor))
        spirv_malformed(listing, instruction, "it has too few operands");
}

static void define(Splitter *splitter, SpirvInstruction *instruction)
{
    SpirvListing *listing = splitter->listing;

    if (listing->definitions[instruction->result])
        spirv_malformed(listing, instruction, "its id is already defined");
    listing->definitions[instruction->result] = instruction;
    if (instruction->op == SpvOpExtInstImport) {
        const char *name = spirv_string(splitter->arena, instruction->operands);
        listing->set_kinds[instruction->result] = (uint8_t)grammar_extended_set(name);
        /* A NonSemantic set takes only ids, and a later version of it may have more than the grammar says. */
        if (listing->set_kinds[instruction->result] && !spirv_is_nonsemantic_set(name))
            bitset_add(splitter->checked_sets, instruction->result);
    }
}

static void split_instruction(Splitter *splitter, SpirvInstruction *instruction, const uint32_t *words)
{
    SpirvListing *listing = splitter->listing;
    const uint32_t *end = words + (*words >> SpvWordCountShift);

    instruction->op = *words++ & SpvOpCodeMask;
    const GrammarEntry *entry = grammar_instruction(instruction->op);
    if (!entry)
        spirv_malformed(listing, instruction, "opcode %u is not in the SPIR-V grammar of this build",
                        instruction->op);
    if (end - words < entry->has_type + entry->has_result)
        spirv_malformed(listing, instruction, "it has too few operands");
    if (entry->has_type)
        instruction->type = checked_id(listing, instruction, *words++);
    if (entry->has_result)
        instruction->result = checked_id(listing, instruction, *words++);
    instruction->operands = words;
    instruction->operand_count = (uint16_t)(end - words);

    splitter->looks_forward = instruction->type && !listing->definitions[instruction->type];
    grammar_start(&splitter->cursor, entry);
    split_operands(splitter, instruction);
    if (splitter->looks_forward)
        VEC_PUSH(splitter->arena, listing->forward_users, instruction);
    if (entry->has_result)
        define(splitter, instruction);
}

SpirvListing *spirv_list(const uint32_t *words, size_t count, Arena *arena, Diagnostics *diags)
{
    SpirvListing *listing = ARENA_NEW(arena, SpirvListing);
    Splitter splitter = { .listing = listing, .arena = arena };

    listing->diags = diags;
    read_header(listing, words, count, arena);
    listing->count = count_instructions(listing, count);
    listing->instructions = ARENA_ARRAY(arena, SpirvInstruction, listing->count);
    listing->definitions = ARENA_ARRAY(arena, SpirvInstruction *, listing->bound + 1);
    listing->kinds = splitter.kinds = ARENA_ARRAY(arena, uint8_t, count);
    listing->set_kinds = ARENA_ARRAY(arena, uint8_t, listing->bound);
    splitter.checked_sets = bitset_new(arena, listing->bound);

    const uint32_t *next = listing->words + SPIRV_HEADER_SIZE;
    for (uint32_t i = 0; i < listing->count; i++) {
        split_instruction(&splitter, &listing->instructions[i], next);
        next += *next >> SpvWordCountShift;
    }
    return listing;
}
