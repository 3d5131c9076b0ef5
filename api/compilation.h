/* compilation.h: what the files of api/ share. */
#ifndef API_COMPILATION_H
#define API_COMPILATION_H

#include "api/sprig.h"
#include "frontend/options.h"
#include "spirv_builder/binary.h"

/* One call of the library at a time. */
struct sprig_compiler {
    Heap heap;
    Arena arena;   /* the module, the sources and the result: reset by the next call */
    Arena scratch; /* reset between stages */
    Diagnostics diags;
    Text report;         /* what passes have to say; it follows the diagnostics in the result's messages */
    struct Trace *trace; /* null unless the options ask to watch the compilation */
    sprig_source source;
    sprig_source printf_buffer; /* the second input of sprig_printf_messages */
    sprig_options options;
    sprig_result result;
};

typedef void Work(sprig_compiler *compiler);

/* Runs `work`, catches its failures, and completes the result. */
const sprig_result *compiler_run(sprig_compiler *compiler, const sprig_source *source,
                                 const sprig_options *options, Work *work);

/* A copy in the scratch arena, since the caller's bytes need not be aligned. `what` is for a fatal error. */
SpirvWords words_of_input(sprig_compiler *compiler, const sprig_source *input, const char *what);

/* Reports options that are out of range. */
void check_options(sprig_compiler *compiler);
IrTarget target_of(const sprig_options *options);
FrontendOptions *frontend_options_of(sprig_compiler *compiler);

const sprig_reflection *reflect_module(IrModule *module, Arena *arena, Diagnostics *diags);
/* Of a type that is no array. A struct has its own name, which may be empty. */
const char *glsl_name_of_type(Arena *arena, IrInst *type);

#endif
