/* optimizer.h: running passes over a module. To write a pass, see pass.h. */
#ifndef POSTPROCESS_OPTIMIZER_OPTIMIZER_H
#define POSTPROCESS_OPTIMIZER_OPTIMIZER_H

#include "spirv_builder/ir.h"
#include "support/diagnostics.h"

typedef enum {
    REMARK_CHANGED, /* `inst` is about to be rewritten, replaced or removed */
    REMARK_KEPT,    /* `inst` stays as it is */
} RemarkKind;

/* Why a pass did something, or did not. */
typedef struct Remark {
    RemarkKind kind;
    const char *pass, *rule; /* both are constant strings */
    IrInst *inst;
    IrInst *cause; /* what replaces it, or the user that keeps it alive; may be null */
} Remark;

/* Watches the optimizer at work. Either function may be null. */
typedef struct OptimizerObserver {
    /* `function` is null after a pass over the whole module. The module is fit to be written. */
    void (*after_pass)(void *user, const char *pass, IrModule *module, IrFunction *function, bool changed);
    void (*remark)(void *user, const Remark *remark);
    void *user;
} OptimizerObserver;

typedef struct OptimizerOptions {
    /* What to run, in spirv-opt's spelling: "-O", "-Os", "--legalize-hlsl", "--scalar-replacement=8". */
    const char *const *passes;
    uint32_t pass_count;

    bool preserves_bindings, preserves_interface, preserves_spec_constants;
    bool checks_ir;    /* after each pass; a fault is a fatal error that names the pass */
    Text *time_report; /* if not null, gets a table of the time that each pass took */
    OptimizerObserver observer;
} OptimizerOptions;

/* The functions must be pruned and the features derived; derive them again afterwards.
 * An unknown pass, a bad argument and HLSL that cannot be legalized are errors in `diags`. */
void optimize_module(IrModule *module, const OptimizerOptions *options, Arena *scratch, Diagnostics *diags);

typedef struct PassDescription {
    const char *flag;     /* "--ccp" */
    const char *argument; /* for help texts: "[=N]", or "" if the pass takes none */
    const char *summary;
} PassDescription;

/* Each pass in turn, for help texts and suggestions; null after the last. */
const PassDescription *optimizer_describe_pass(uint32_t index);
/* The pass that a flag names, whatever follows its '='; null if there is none. */
const PassDescription *optimizer_find_pass(const char *flag);

#endif
