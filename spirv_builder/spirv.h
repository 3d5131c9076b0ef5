/* spirv.h: the names of SPIR-V's opcodes and enumerants, whichever SPIRV-Headers the build uses.
 *
 * spirv_names.h is generated. It spells the grammar's names as Khronos's spirv.h does, and adds those of
 * optional_names.txt that an older grammar lacks, so that no code needs an `#if`.
 */
#ifndef SPIRV_BUILDER_SPIRV_H
#define SPIRV_BUILDER_SPIRV_H

#include "spirv_names.h"

#include <spirv/unified1/GLSL.std.450.h>
#include <stdint.h>

#define SPIRV_VERSION(major, minor) ((uint32_t)(major) << 16 | (uint32_t)(minor) << 8)

enum { SpvMagicNumber = 0x07230203, SpvWordCountShift = 16, SpvOpCodeMask = 0xFFFF };

/* The words at the start of a module. */
enum {
    SPIRV_HEADER_MAGIC,
    SPIRV_HEADER_VERSION,
    SPIRV_HEADER_GENERATOR,
    SPIRV_HEADER_BOUND,
    SPIRV_HEADER_SCHEMA,
    SPIRV_HEADER_SIZE
};

#endif
