/* id_names.h: names for a module's ids, and instructions printed with them. */
#ifndef SPIRV_BUILDER_ID_NAMES_H
#define SPIRV_BUILDER_ID_NAMES_H

#include "spirv_builder/listing.h"
#include "support/map.h"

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
uint64_t hash_string(uint64_t hash, const char *text);
/* What OpName calls each id, or null. */
const char **find_source_names(const SpirvListing *listing, Arena *arena);
/* Names everything outside the functions, and the functions themselves, after what it is. */
void name_globals(IdNames *names, const char *const *source_names);
/* Names only those ids in the functions that the module names. */
void name_named_locals(IdNames *names, const char *const *source_names);
/* Names everything in the functions after the statement that it is part of. */
void name_locals(IdNames *names, const char *const *source_names);

/* Without indentation or a line end. */
void print_instruction(Text *text, const IdNames *names, const SpirvInstruction *instruction);

#endif
