/* grammar.c: searches in the generated tables, and the walk over an instruction's operands. */
#include "spirv_builder/grammar.h"

#include <string.h>

const GrammarEntry *grammar_find(SpvKind kind, uint32_t value)
{
    const GrammarEntry *entries = grammar_entries + grammar_kinds[kind].first_entry;
    uint32_t low = 0, high = grammar_kinds[kind].entry_count;

    /* Values ascend from zero, so none comes later than its own index; most core ones are right there. */
    if (value < high) {
        if (entries[value].value == value)
            return &entries[value];
        high = value;
    }
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (entries[middle].value == value)
            return &entries[middle];
        if (entries[middle].value < value)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

static int compare_spelling(const char *spelling, const char *name, size_t length)
{
    size_t same = 0;
    while (same < length && spelling[same] && spelling[same] == name[same])
        same++;
    if (same == length)
        return spelling[same] != '\0';
    return (unsigned char)spelling[same] > (unsigned char)name[same] ? 1 : -1;
}

const GrammarEntry *grammar_find_name(SpvKind kind, const char *name, size_t length)
{
    const GrammarSpelling *spellings = grammar_spellings + grammar_kinds[kind].first_spelling;
    uint32_t low = 0, high = grammar_kinds[kind].spelling_count;

    while (low < high) {
        uint32_t middle = (low + high) / 2;
        int order = compare_spelling(grammar_strings + spellings[middle].name, name, length);
        if (order == 0)
            return &grammar_entries[spellings[middle].entry];
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

SpvKind grammar_extended_set(const char *import_name)
{
    for (SpvKind kind = SpvKindNone; kind < SpvKindCount; kind++) {
        if (grammar_category(kind) != GRAMMAR_EXTENDED_SET)
            continue;
        /* A name that ends with a dot stands for every version of its set. */
        const char *name = grammar_kind_name(kind);
        size_t length = strlen(name);
        if (strncmp(name, import_name, length + (name[length - 1] != '.')) == 0)
            return kind;
    }
    return SpvKindNone;
}

bool grammar_has_extension(const char *name)
{
    return grammar_find_name(SpvKindExtension, name, strlen(name));
}

bool grammar_implies(SpvCapability declared, SpvCapability wanted)
{
    if (declared == wanted)
        return true;
    const GrammarEntry *entry = grammar_find(SpvKindCapability, declared);
    for (uint32_t i = 0; entry && i < entry->capability_count; i++) {
        if (grammar_implies(grammar_capability(entry, i), wanted))
            return true;
    }
    return false;
}

/* The generator has checked that the cursor has room for any instruction of the grammar. */
static void expect_operands(GrammarCursor *cursor, const GrammarEntry *entry)
{
    for (uint32_t i = entry->operand_count; i-- > 0;)
        cursor->pending[cursor->count++] = grammar_operand(entry, i);
}

void grammar_start(GrammarCursor *cursor, const GrammarEntry *entry)
{
    cursor->count = 0;
    expect_operands(cursor, entry);
}

SpvKind grammar_next(GrammarCursor *cursor)
{
    if (!cursor->count)
        return SpvKindNone;
    GrammarOperand next = cursor->pending[cursor->count - 1];
    if (next.quantifier != GRAMMAR_MANY)
        cursor->count--;

    const GrammarKind *kind = &grammar_kinds[next.kind];
    if (kind->category != GRAMMAR_COMPOSITE)
        return (SpvKind)next.kind;
    cursor->pending[cursor->count++] = (GrammarOperand){ kind->parts[1], GRAMMAR_ONE };
    return (SpvKind)kind->parts[0];
}

static bool expect_parameters(GrammarCursor *cursor, SpvKind kind, uint32_t value)
{
    const GrammarEntry *entry = grammar_find(kind, value);
    if (entry)
        expect_operands(cursor, entry);
    return entry;
}

bool grammar_take_enumerant(GrammarCursor *cursor, SpvKind kind, uint32_t value)
{
    if (grammar_category(kind) == GRAMMAR_VALUE_ENUM)
        return expect_parameters(cursor, kind, value);

    /* The parameters of the lowest bit come first, so they are pushed last. */
    for (uint32_t bit = 1U << 31; value; bit >>= 1) {
        if ((value & bit) && !expect_parameters(cursor, kind, bit))
            return false;
        value &= ~bit;
    }
    return true;
}
