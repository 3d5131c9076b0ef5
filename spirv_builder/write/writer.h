/* writer.h: what the files that write a module's words share. Others call `spirv_write`, in binary.h. */
#ifndef SPIRV_BUILDER_WRITE_WRITER_H
#define SPIRV_BUILDER_WRITE_WRITER_H

#include "spirv_builder/binary.h"
#include "spirv_builder/global_order.h"

/* In the order of SPIR-V's logical layout. Each fills separately, and they are joined at the end. */
typedef enum {
    SECTION_FEATURES,
    SECTION_IMPORTS,
    SECTION_ENTRY_POINTS,
    SECTION_MODES,
    SECTION_SOURCES,
    SECTION_NAMES,
    SECTION_PROCESSES,
    SECTION_DECORATIONS,
    SECTION_GLOBALS,
    SECTION_DECLARATIONS,
    SECTION_CODE,
    SECTION_AFTER_CODE, /* NonSemantic instructions that name functions */
    SECTION_COUNT
} Section;

typedef struct WrittenGlobal {
    uint32_t id;
    bool is_declared, follows_code, has_modes;
    uint32_t *value_ids; /* of a function, by index */
} WrittenGlobal;

typedef struct Writer {
    IrModule *module;
    Arena *scratch;
    Diagnostics *diags;
    SpirvWords sections[SECTION_COUNT];
    SpirvOrigins *origins; /* null, or a list for each section */
    uint32_t next_id;

    GlobalOrder order;
    uint32_t numbered_count, written_count; /* of those in `order` */
    VEC(WrittenGlobal) globals;             /* by index */
    uint32_t *value_ids;                    /* of the function being written */
    uint32_t id_after_written;              /* the values of that function with lower ids have been written */
    struct DebugWriter *debug;              /* null if the module has no locations */
} Writer;

/* An instruction that is being written. */
typedef struct Output {
    Writer *writer;
    SpirvWords *words;
    uint32_t start;
} Output;

static inline void output_word(Output *output, uint32_t word)
{
    VEC_PUSH(output->writer->scratch, *output->words, word);
}

static inline Output output_begin(Writer *writer, Section section, SpvOp op)
{
    Output output = { writer, &writer->sections[section], writer->sections[section].count };
    output_word(&output, op);
    return output;
}

void output_text(Output *output, const char *text, size_t length);
void output_end(Output *output);

/* The id of a global that has been written, or of a value in the current function. */
static inline uint32_t writer_id(const Writer *writer, const IrInst *inst)
{
    return inst->block ? writer->value_ids[inst->index] : writer->globals.items[inst->index].id;
}

static inline bool writer_has(const Writer *writer, const IrInst *global)
{
    return global->index < writer->globals.count && writer->globals.items[global->index].id;
}

/* The id of a global that the code may not need. It is written now if it has not been. */
uint32_t writer_require(Writer *writer, IrInst *global);
/* The name and the decorations. */
void write_annotations(Writer *writer, const IrInst *inst, uint32_t id);
/* All that precedes the names: features, entry points, modes and sources. */
void write_preamble(Writer *writer);

/* Debug information: after the globals that the code needs, before each function, and before each
 * instruction other than a phi or variable; for a terminator, before its merge instruction. */
void write_debug_globals(Writer *writer);
void write_debug_function(Writer *writer, const IrFunction *function);
void write_debug_before(Writer *writer, const IrInst *inst);

#endif
