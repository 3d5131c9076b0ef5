/* trace.h: watching one compilation, for `--print-after`, `--stop-after`, `--dump`, `--remarks` and
 * `sprig explain`. With none of those there is no Trace, and nothing here runs.
 *
 * After each stage the module is written and split into a listing, so what is shown is what a driver would
 * get. The writer numbers ids anew each time; the trace gives each instruction one name for its whole life.
 */
#ifndef API_TRACE_TRACE_H
#define API_TRACE_TRACE_H

#include "api/compilation.h"
#include "frontend/outline.h"
#include "postprocess/optimizer/optimizer.h"
#include "spirv_builder/assembly.h"
#include "spirv_builder/id_names.h"
#include "spirv_builder/types.h"

/* The stages before the passes. */
#define STAGE_BUILD "build"
#define STAGE_PRUNE "prune"

/* What the trace remembers of an instruction. */
typedef struct Traced {
    uint32_t number;  /* dense, from 1 */
    const char *name; /* of its id */
    const char *text; /* as it last was, kept only for remarks in the terminal */
    uint32_t section; /* of a function: one more than the index of its section in the JSON */
} Traced;

/* The module after one stage. It lives in the scratch arena. */
typedef struct Snapshot {
    const char *stage;
    IrModule *module;
    IrFunction *function; /* the only one that may have changed, or null */
    SpirvWords words;
    SpirvListing *listing; /* each instruction has the `inst` that it stands for, if any */
    IdNames names;
    uint32_t last_code_id; /* those above it serve only debug information */
} Snapshot;

typedef struct Trace {
    sprig_compiler *compiler;
    Arena *arena;
    IrModule *module;
    Outline tokens, tree;

    Map traced; /* by the address of the instruction */
    uint32_t traced_count, next_id;
    Map taken_names;

    bool has_printed;
    SpirvWords stop_words; /* the module where `stop_after` says */
    Text output;           /* its flow graphs, or at the end any other output that is the trace's */
    bool is_past_stop;
    struct Explanation *explanation; /* null unless the output is SPRIG_OUTPUT_EXPLANATION */
} Trace;

/* trace.c */

/* Null if the options ask for no trace. */
Trace *trace_new(sprig_compiler *compiler);
void trace_configure_frontend(Trace *trace, FrontendOptions *options);
OptimizerObserver trace_observer(Trace *trace);
/* After STAGE_BUILD and STAGE_PRUNE. */
void trace_stage(Trace *trace, const char *stage, IrModule *module);
/* The words that the compilation is to give, which are `final` unless it was to stop early. */
SpirvWords trace_finish(Trace *trace, SpirvWords final);
/* The outputs from SPRIG_OUTPUT_TOKENS on. */
Text *trace_output(Trace *trace);

/* snapshot.c */

Traced *traced(Trace *trace, const IrInst *inst);
Snapshot take_snapshot(Trace *trace, const char *stage, IrFunction *function);
/* False for names, source text and debug information, which would bury the code. */
bool is_shown(const Snapshot *snapshot, const SpirvInstruction *instruction);
SourcePlace place_of(const Trace *trace, const IrInst *inst);

/* module_source.c: gives the instructions of a module that was read positions in a text. */
void attach_module_source(Trace *trace);

/* graphs.c: in Graphviz's language. Each block is a node whose id is "n" and its label's number. */
void print_flow_graph(Text *text, Trace *trace, IrFunction *function);
void print_dominator_tree(Text *text, Trace *trace, IrFunction *function);

/* explanation.c: the JSON that docs/explain.md describes. */
struct Explanation *explanation_new(Trace *trace);
void explain_snapshot(Trace *trace, const Snapshot *snapshot);
void explain_remark(Trace *trace, const Remark *remark);
void print_explanation(Trace *trace, Text *text);

#endif
