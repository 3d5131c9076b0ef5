/* spirv.h: the names of SPIR-V's opcodes and enumerants, whichever SPIRV-Headers the build uses. */
#ifndef SPIRV_BUILDER_SPIRV_H
#define SPIRV_BUILDER_SPIRV_H

#include <spirv/unified1/GLSL.std.450.h>
#include <spirv/unified1/spirv.h>

#define SPIRV_VERSION(major, minor) ((uint32_t)(major) << 16 | (uint32_t)(minor) << 8)

#endif
