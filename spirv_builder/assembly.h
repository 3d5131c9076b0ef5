/* assembly.h: between SPIR-V's words and its standard text form. Neither direction needs the IR. */
#ifndef SPIRV_BUILDER_ASSEMBLY_H
#define SPIRV_BUILDER_ASSEMBLY_H

#include "spirv_builder/binary.h"
#include "spirv_builder/listing.h"
#include "support/number.h"

typedef enum {
    ASSEMBLY_FRIENDLY, /* names for types, constants and what the module names; numbers for the rest */
    ASSEMBLY_RAW,      /* numbers only, so assembling gives the same ids */
    ASSEMBLY_STABLE,   /* for golden files: nothing in it depends on the numbering of ids */
} AssemblyStyle;

/* Appends the text. Takes either byte order. Words that do not follow the grammar are a fatal error. */
void spirv_disassemble(const uint32_t *words, size_t count, AssemblyStyle style, Text *output, Arena *scratch,
                       Diagnostics *diags);

/* The words are allocated in `output`. The first mistake is a fatal error, with its line in the file, which
 * is added to `diags->sources`. With a version of zero, a "; Version: 1.N" comment decides, or else 1.6.
 * An id that is written as a number keeps it. */
SpirvWords spirv_assemble(const char *path, const char *text, size_t length, uint32_t spirv_version,
                          Arena *output, Arena *scratch, Diagnostics *diags);

/* The parts of the disassembler. */

typedef struct IdNames {
    const SpirvListing *listing;
    Arena *arena;
    Arena *lasting; /* for the names themselves and `taken`; the same arena, unless the caller changes it */
    const char **names; /* by id, without the '%'; null where the number serves */
    Map taken;
} IdNames;

IdNames id_names_new(const SpirvListing *listing, Arena *arena);
/* Gives the id a name like `wanted` that no other has, unless it has one. Returns the id's name. */
const char *name_id(IdNames *names, uint32_t id, const char *wanted);
/* Three characters that stand for a hash. */
const char *hash_tag(Arena *arena, uint64_t hash);
uint64_t hash_string(uint64_t hash, const char *text);
/* What OpName calls each id, or null. */
const char **find_source_names(const SpirvListing *listing, Arena *arena);
/* Names everything outside the functions, and the functions themselves, after what it is. */
void name_globals(IdNames *names, const char *const *source_names);
/* Names only those ids in the functions that the module names. */
void name_named_locals(IdNames *names, const char *const *source_names);
/* Names everything in the functions after the statement that it is part of. */
void name_locals(IdNames *names, const char *const *source_names);
/* The instructions, with declarations and annotations in an order that depends only on their names. */
const SpirvInstruction **sort_declarations(const IdNames *names);

/* Without indentation or a line end. */
void print_instruction(Text *text, const IdNames *names, const SpirvInstruction *instruction);
/* The number that starts at `words`, as its type would have it written. */
void print_number(Text *text, const SpirvInstruction *type, const uint32_t *words);
/* For the operands of an OpTypeFloat. */
FloatFormat float_format_of(const uint32_t *operands, uint32_t count);

#endif
