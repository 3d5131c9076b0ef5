/* binary.h: between the IR and SPIR-V's words. */
#ifndef SPIRV_BUILDER_BINARY_H
#define SPIRV_BUILDER_BINARY_H

#include "spirv_builder/ir.h"
#include "support/diagnostics.h"

typedef VEC(uint32_t) SpirvWords;

/* Every global that the module needs, each after those that it depends on: what is listed, and the types,
 * constants, strings and imports that code uses. What only debug information uses is not among them. */
IrInstVec ir_needed_globals(IrModule *module, Arena *arena);

/* The words are allocated in `output`. What SPIR-V cannot hold is a fatal error. */
SpirvWords spirv_write(IrModule *module, Arena *output, Arena *scratch, Diagnostics *diags);

/* Which instruction of the IR the words at an offset stand for. */
typedef struct SpirvOrigin {
    uint32_t offset;
    const IrInst *inst;
} SpirvOrigin;
typedef VEC(SpirvOrigin) SpirvOrigins;

/* Also lists, by rising offset and in `output`, each global, function, parameter, label and instruction.
 * A merge instruction stands for its header's terminator. The module need not have been pruned. */
SpirvWords spirv_write_with_origins(IrModule *module, Arena *output, Arena *scratch, Diagnostics *diags,
                                    SpirvOrigins *origins);

/* Takes either byte order. A malformed module is a fatal error. */
IrModule *spirv_read(const uint32_t *words, size_t count, Arena *arena, Arena *scratch, Diagnostics *diags);

/* How many bytes of a text go in one instruction: as many as fit, without cutting a character. */
size_t spirv_text_piece_length(const char *text, size_t length);

#endif
