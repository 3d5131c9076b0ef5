/* grammar.h: what the SPIR-V grammar says about each instruction and enumerant.
 *
 * The tables are generated from SPIRV-Headers. They hold indexes and no pointers, so they need no
 * relocation, and a run touches only the pages that it reads.
 *
 * Every set of named numbers is a kind: the opcodes (SpvKindOp), each enumeration (SpvKindCapability,
 * SpvKindImageOperands), each extended instruction set, and the extensions (SpvKindExtension).
 * Their members are all entries of one shape.
 */
#ifndef SPIRV_BUILDER_GRAMMAR_H
#define SPIRV_BUILDER_GRAMMAR_H

#include "spirv_builder/spirv.h"

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    GRAMMAR_ID,
    GRAMMAR_LITERAL,
    GRAMMAR_VALUE_ENUM,
    GRAMMAR_BIT_ENUM,
    GRAMMAR_COMPOSITE, /* a pair of other kinds */
    GRAMMAR_EXTENDED_SET,
} GrammarCategory;

typedef enum { GRAMMAR_ONE, GRAMMAR_OPTIONAL, GRAMMAR_MANY } GrammarQuantifier;

/* The classes of instruction that matter to sprig. */
typedef enum {
    GRAMMAR_CLASS_OTHER,
    GRAMMAR_CLASS_TYPE,
    GRAMMAR_CLASS_CONSTANT,
    GRAMMAR_CLASS_ARITHMETIC,
    GRAMMAR_CLASS_BIT,
    GRAMMAR_CLASS_RELATIONAL,
    GRAMMAR_CLASS_CONVERSION,
    GRAMMAR_CLASS_COMPOSITE,
    GRAMMAR_CLASS_DERIVATIVE,
    GRAMMAR_CLASS_IMAGE,
    GRAMMAR_CLASS_ATOMIC,
    GRAMMAR_CLASS_NON_UNIFORM,
} GrammarClass;

enum { GRAMMAR_NEVER_CORE = 0xFF };

typedef struct GrammarOperand {
    uint8_t kind;       /* SpvKind */
    uint8_t quantifier; /* GrammarQuantifier */
} GrammarOperand;

typedef struct GrammarEntry {
    uint32_t value;
    uint32_t name;
    uint16_t operands, needs; /* where its lists start */
    /* An instruction's operands, less its result type and id; or those that follow an enumerant. */
    uint8_t operand_count;
    /* Any one of the capabilities enables it. A capability's list is of those that it implies. */
    uint8_t capability_count;
    /* Before `core_minor_version`, it needs any one of the extensions. */
    uint8_t extension_count;
    uint8_t core_minor_version; /* 3 for SPIR-V 1.3, or GRAMMAR_NEVER_CORE */
    uint8_t instruction_class;  /* GrammarClass */
    bool has_type, has_result;
    bool has_enumerants; /* some operand is an enumeration */
} GrammarEntry;

typedef struct GrammarKind {
    uint32_t name;                     /* of an extended set, as it is imported */
    uint16_t first_entry, entry_count; /* sorted by value */
    uint16_t first_spelling, spelling_count;
    uint8_t category; /* GrammarCategory */
    uint8_t parts[2]; /* of a pair */
} GrammarKind;

/* A name or an alias. Those of a kind are sorted. */
typedef struct GrammarSpelling {
    uint32_t name, entry;
} GrammarSpelling;

extern const char grammar_strings[];
extern const GrammarKind grammar_kinds[SpvKindCount];
extern const GrammarEntry grammar_entries[];
extern const GrammarOperand grammar_operand_lists[];
extern const uint16_t grammar_need_lists[];
extern const GrammarSpelling grammar_spellings[];
extern const uint16_t grammar_opcode_entries[SpvOpLimit]; /* one more than the entry's index, or zero */

/* Each lookup gives null for what this build's grammar lacks. */
static inline const GrammarEntry *grammar_instruction(uint32_t opcode)
{
    uint32_t index = opcode < SpvOpLimit ? grammar_opcode_entries[opcode] : 0;
    return index ? &grammar_entries[index - 1] : NULL;
}

const GrammarEntry *grammar_find(SpvKind kind, uint32_t value);
/* An instruction's name has its "Op". */
const GrammarEntry *grammar_find_name(SpvKind kind, const char *name, size_t length);
/* The kind of the instructions that this OpExtInstImport gives, or SpvKindNone. */
SpvKind grammar_extended_set(const char *import_name);
/* For a name such as "SPV_KHR_cooperative_matrix". */
bool grammar_has_extension(const char *name);
/* Whether declaring `declared` gives `wanted`: it is the same, or implies it by any number of steps. */
bool grammar_implies(SpvCapability declared, SpvCapability wanted);

static inline const char *grammar_name(const GrammarEntry *entry)
{
    return grammar_strings + entry->name;
}

static inline const char *grammar_kind_name(SpvKind kind)
{
    return grammar_strings + grammar_kinds[kind].name;
}

static inline GrammarCategory grammar_category(SpvKind kind)
{
    return (GrammarCategory)grammar_kinds[kind].category;
}

static inline GrammarOperand grammar_operand(const GrammarEntry *entry, uint32_t index)
{
    return grammar_operand_lists[entry->operands + index];
}

static inline SpvCapability grammar_capability(const GrammarEntry *entry, uint32_t index)
{
    return (SpvCapability)grammar_need_lists[entry->needs + index];
}

static inline const char *grammar_extension(const GrammarEntry *entry, uint32_t index)
{
    return grammar_name(&grammar_entries[grammar_need_lists[entry->needs + entry->capability_count + index]]);
}

static inline bool grammar_is_core(const GrammarEntry *entry, uint32_t spirv_version)
{
    return SPIRV_VERSION(1, entry->core_minor_version) <= spirv_version;
}

/* The operands that an instruction may still have. Which they are depends on the earlier ones:
 * the image operand Bias, say, is followed by an id. */
typedef struct GrammarCursor {
    uint32_t count;
    GrammarOperand pending[254]; /* the next one is last */
} GrammarCursor;

/* Expects the operands of `entry`, and no others. */
void grammar_start(GrammarCursor *cursor, const GrammarEntry *entry);
/* The kind of the next operand, which is never a pair, or SpvKindNone if there can be no more. */
SpvKind grammar_next(GrammarCursor *cursor);
/* Tells the cursor the value of an enumeration operand. False if the grammar lacks that value. */
bool grammar_take_enumerant(GrammarCursor *cursor, SpvKind kind, uint32_t value);

static inline bool grammar_may_end(const GrammarCursor *cursor)
{
    return !cursor->count || cursor->pending[cursor->count - 1].quantifier != GRAMMAR_ONE;
}

#endif
