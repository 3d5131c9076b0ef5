/* text.h: what the files of the assembler and the disassembler share. */
#ifndef SPIRV_BUILDER_TEXT_TEXT_H
#define SPIRV_BUILDER_TEXT_TEXT_H

#include "spirv_builder/assembly.h"
#include "spirv_builder/id_names.h"
#include "support/number.h"

/* Three characters that stand for a hash. */
const char *hash_tag(Arena *arena, uint64_t hash);
/* The instructions, with declarations and annotations in an order that depends only on their names. */
const SpirvInstruction **sort_declarations(const IdNames *names);
/* The number that starts at `words`, as its type would have it written. */
void print_number(Text *text, const SpirvInstruction *type, const uint32_t *words);
/* For the operands of an OpTypeFloat. */
FloatFormat float_format_of(const uint32_t *operands, uint32_t count);

#endif
