/* pass.h: what a pass is given and what it promises.
 *
 * A pass is one file with one function, `PassResult NAME_run(Pass *pass)`, and a row in pass_table.h.
 *
 * When it starts, each function is pruned: its blocks are in an order where each comes after its
 * dominators, only back edges go backwards, and a construct's blocks lie between its header and its merge
 * block. Blocks are numbered in that order. The pass edits only through builder.h, edit.h and flow.h, frees
 * nothing, and says what it changed. The driver then prunes, renews the analyses, checks and times.
 */
#ifndef POSTPROCESS_OPTIMIZER_PASS_H
#define POSTPROCESS_OPTIMIZER_PASS_H

#include "postprocess/optimizer/analysis/cfg.h"
#include "postprocess/optimizer/folding.h"
#include "postprocess/optimizer/optimizer.h"
#include "spirv_builder/effects.h"
#include "spirv_builder/flow.h"

/* Results can be joined with `|`, and a bool is one. */
typedef enum {
    PASS_UNCHANGED = 0,
    PASS_CHANGED = 1,          /* instructions, but no block, edge or construct: the analyses still hold */
    PASS_CHANGED_IN_ORDER = 3, /* those too, but the function is still as pruning leaves it */
    PASS_CHANGED_FLOW = 7,     /* blocks may also be unreachable or out of order */
} PassResult;

/* What the passes of one run share. */
typedef struct PassPolicy {
    int64_t growth_budget; /* the instructions that inlining and unrolling may still add */
    FloatLicence float_licence;
    bool favors_size;
    /* Resources must leave variables and parameters at any cost. Meanwhile a phi may choose one. */
    bool is_legalizing;
} PassPolicy;

typedef struct Pass {
    IrModule *module;
    IrFunction *function; /* null for a pass over the whole module */
    Arena *scratch;       /* rolled back when the pass ends */
    const char *name;
    const char *argument; /* what followed '=' in the flag, or null */
    const OptimizerOptions *options;
    PassPolicy *policy;
    Diagnostics *diags;
    struct Driver *driver;
} Pass;

#define FUNCTION_PASS(name, flag, argument, summary) PassResult name##_run(Pass *pass);
#define MODULE_PASS FUNCTION_PASS
#define PIPELINE FUNCTION_PASS
#include "postprocess/optimizer/pass_table.h"

/* Dominators and constructs of `pass->function`, computed when first asked for and kept until some pass
 * changes the flow. Ask before you change it yourself. */
const Cfg *pass_cfg(Pass *pass);

/* Say why, before the edit. `rule` is a constant string. Nothing is done unless someone is watching. */
static inline void pass_remark(const Pass *pass, RemarkKind kind, const char *rule, IrInst *inst,
                               IrInst *cause)
{
    const OptimizerObserver *observer = &pass->options->observer;
    if (observer->remark)
        observer->remark(observer->user, &(Remark){ kind, pass->name, rule, inst, cause });
}

#endif
