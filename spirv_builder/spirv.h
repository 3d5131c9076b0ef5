/* spirv.h: the names of SPIR-V's opcodes and enumerants, whichever SPIRV-Headers the build uses.
 *
 * spirv_names.h is generated. It spells the grammar's names as Khronos's spirv.h does, and adds those of
 * optional_names.txt that an older grammar lacks, so that no code needs an `#if`.
 */
#ifndef SPIRV_BUILDER_SPIRV_H
#define SPIRV_BUILDER_SPIRV_H

#include "spirv_names.h"

#include <spirv/unified1/GLSL.std.450.h>
#include <stdbool.h>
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

/* The least that the specification lets a consumer accept. */
enum { SPIRV_MAX_ID_BOUND = 0x3FFFFF };

enum { SPIRV_MAX_INSTRUCTION_WORDS = 0xFFFF };

#define NON_SEMANTIC_EXTENSION "SPV_KHR_non_semantic_info"

static inline bool spirv_is_variable(SpvOp op)
{
    return op == SpvOpVariable || op == SpvOpUntypedVariableKHR;
}

/* An instruction of an imported set. */
static inline bool spirv_is_extended(SpvOp op)
{
    return op == SpvOpExtInst || op == SpvOpExtInstWithForwardRefsKHR;
}

#endif
