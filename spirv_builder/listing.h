/* listing.h: a module's words, split into instructions and operands by the grammar.
 * The reader and the disassembler both start from one. */
#ifndef SPIRV_BUILDER_LISTING_H
#define SPIRV_BUILDER_LISTING_H

#include "spirv_builder/grammar.h"
#include "support/diagnostics.h"
#include "support/vec.h"

typedef struct SpirvInstruction {
    const uint32_t *operands; /* the words after the result type and id */
    struct IrInst *inst;      /* what the reader made of it; null for a merge, decoration, debug line... */
    uint32_t type, result;    /* ids, or zero */
    uint16_t op;              /* SpvOp */
    uint16_t operand_count;   /* in words */
} SpirvInstruction;

/* Each instruction has the operands that the grammar demands, strings end within it, and every id is
 * below the bound and defined at most once. Nothing more has been checked. */
typedef struct SpirvListing {
    const uint32_t *words; /* from the header on, in this machine's byte order */
    const uint8_t *kinds;  /* the SpvKind of the operand that each word is part of */
    SpirvInstruction *instructions;
    uint32_t count, bound;
    SpirvInstruction **definitions; /* by id; null for one that is not defined */
    uint8_t *set_kinds;             /* by the id of an import: its SpvKind, if the grammar has the set */
    VEC(const SpirvInstruction *) forward_users; /* those that name an id before any definition of it */
    Diagnostics *diags;
} SpirvListing;

/* Takes either byte order, and copies the words. A malformed module is a fatal error. */
SpirvListing *spirv_list(const uint32_t *words, size_t count, Arena *arena, Diagnostics *diags);

/* A fatal error that says which instruction is at fault. */
_Noreturn void spirv_malformed(const SpirvListing *listing, const SpirvInstruction *instruction,
                               const char *format, ...) PRINTF_LIKE(3, 4);

/* The string that starts at these words. */
char *spirv_string(Arena *arena, const uint32_t *words);

static inline uint32_t spirv_string_word_count(const char *string)
{
    return (uint32_t)(strlen(string) / sizeof(uint32_t) + 1);
}

static inline SpvKind spirv_operand_kind(const SpirvListing *listing, const SpirvInstruction *instruction,
                                         uint32_t index)
{
    return (SpvKind)listing->kinds[instruction->operands - listing->words + index];
}

static inline bool spirv_operand_is_id(const SpirvListing *listing, const SpirvInstruction *instruction,
                                       uint32_t index)
{
    return grammar_category(spirv_operand_kind(listing, instruction, index)) == GRAMMAR_ID;
}

static inline bool spirv_is_nonsemantic_set(const char *import_name)
{
    return strncmp(import_name, "NonSemantic.", strlen("NonSemantic.")) == 0;
}

#endif
