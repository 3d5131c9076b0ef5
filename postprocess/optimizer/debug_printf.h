/* debug_printf.h: the buffer that --inst-debug-printf writes, for those who read it. */
#ifndef POSTPROCESS_OPTIMIZER_DEBUG_PRINTF_H
#define POSTPROCESS_OPTIMIZER_DEBUG_PRINTF_H

#include "spirv_builder/listing.h"

/* The members of the buffer. `written` also counts the words of records that did not fit. */
enum { PRINTF_BUFFER_FLAGS, PRINTF_BUFFER_WRITTEN, PRINTF_BUFFER_DATA };

/* The words of a record. */
enum {
    PRINTF_RECORD_SIZE,
    PRINTF_RECORD_SHADER,
    PRINTF_RECORD_INSTRUCTION, /* its index in the original module */
    PRINTF_RECORD_FORMAT,      /* the string's id there */
    PRINTF_RECORD_VALUES,
};

/* The operands of a DebugPrintf, after its set and its number. */
enum { PRINTF_OPERAND_FORMAT = 2, PRINTF_OPERAND_VALUES };

/* Whether it is a DebugPrintf, with a string for its format. */
bool is_printf_instruction(const SpirvListing *listing, const SpirvInstruction *instruction, Arena *scratch);

#endif
