/* assembly.h: between SPIR-V's words and its standard text form. Neither direction needs the IR. */
#ifndef SPIRV_BUILDER_ASSEMBLY_H
#define SPIRV_BUILDER_ASSEMBLY_H

#include "spirv_builder/binary.h"
#include "spirv_builder/listing.h"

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

#endif
