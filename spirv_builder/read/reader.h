/* reader.h: what the files behind `spirv_read` share. */
#ifndef SPIRV_BUILDER_READ_READER_H
#define SPIRV_BUILDER_READ_READER_H

#include "spirv_builder/builder.h"
#include "spirv_builder/listing.h"
#include "spirv_builder/read/rules.h"
#include "support/bitset.h"

/* Each of these lists is searched item by item. docs/limits.md states the limits. */
enum { MOST_DECORATIONS = 128, MOST_ENTRY_POINTS = 1024, MOST_MODES = 128, MOST_EXTENSIONS = 1024 };

typedef struct Reader {
    SpirvListing *listing;
    IrModule *module;
    Arena *scratch;
    Bitset debug_sets;         /* by id: the imports whose instructions are debug information */
    VEC(IrArgument) arguments; /* of the instruction at hand */
    uint8_t *type_depths;      /* by id */
    bool has_long_vectors;
} Reader;

/* reader.c */

/* What has been made of the id. It is an error if nothing has. */
IrInst *read_id(const Reader *reader, const SpirvInstruction *user, uint32_t id);
/* The instruction with its ids looked up, from operand `first` on. It holds until the next call. */
Candidate read_candidate(Reader *reader, const SpirvInstruction *instruction, uint32_t first);
/* An error unless `fault` is null. */
void refuse_if(const Reader *reader, const SpirvInstruction *instruction, const char *fault);
/* An error if `count` is above the limit. `what` names the things counted. */
void check_limit(const Reader *reader, const SpirvInstruction *instruction, uint32_t count, uint32_t limit,
                 const char *what);
/* These are left to `debug_lift`. */
bool is_debug_instruction(const Reader *reader, const SpirvInstruction *instruction);

/* code.c. Both take an OpFunction. Reading returns the OpFunctionEnd. */
void read_function_declaration(Reader *reader, SpirvInstruction *start);
SpirvInstruction *read_function(Reader *reader, SpirvInstruction *start);

/* annotations.c: entry points, modes, sources, names and decorations. */
bool is_annotation(SpvOp op);
/* The ids that have a decoration which cannot be dropped. */
Bitset find_decorated_ids(const Reader *reader);
void read_annotations(Reader *reader, const SpirvInstruction *end);

#endif
