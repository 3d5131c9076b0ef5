/* simplifier.h: what the parts of --simplify-instructions share. See simplify.c. */
#ifndef POSTPROCESS_OPTIMIZER_SIMPLIFY_SIMPLIFIER_H
#define POSTPROCESS_OPTIMIZER_SIMPLIFY_SIMPLIFIER_H

#include "postprocess/optimizer/pass.h"
#include "postprocess/optimizer/worklist.h"

typedef struct Simplifier {
    Pass *pass;
    IrModule *module;
    FloatLicence licence;
    Worklist pending;
    IrInstVec stranded; /* values that have just lost a use */
    IrInst *inst;       /* the one that is being simplified */
    const char *rule;   /* the name of the rule that has found something simpler */
    bool changed;
} Simplifier;

/* Returns a simpler value to take the place of the instruction, or null. One that has no result is edited
 * with `simplifier_rewrite`. Either way, repeating rules must come to an end. */
typedef IrInst *Simplification(Simplifier *simplifier, IrInst *inst);

/* Makes an instruction before the current one, to be simplified in its turn. */
IrInst *simplifier_emit(Simplifier *simplifier, SpvOp op, IrInst *type, uint32_t count,
                        const IrArgument *arguments);
/* Changes the current instruction in place. */
void simplifier_rewrite(Simplifier *simplifier, const char *rule, SpvOp op, uint32_t count,
                        const IrArgument *arguments);
/* A copy of an instruction's operands, to be changed and passed to one of the above. */
IrArgument *simplifier_arguments(Simplifier *simplifier, const IrInst *inst);
/* The value as one of `type`, from which its own differs at most in signedness. */
IrInst *simplifier_cast(Simplifier *simplifier, IrInst *value, IrInst *type);

/* For returning from a Simplification. */
static inline IrInst *by_rule(Simplifier *simplifier, const char *rule, IrInst *simpler)
{
    simplifier->rule = rule;
    return simpler;
}

/* algebra.c */
Simplification simplify_by_rules;

/* integers.c */
Simplification simplify_bitcast, simplify_conversion, simplify_signedness, simplify_by_known_bits;
Simplification simplify_to_spec_constant;

/* choices.c */
Simplification simplify_phi, simplify_select, simplify_over_select, simplify_not, simplify_branch;

/* vectors.c */
Simplification simplify_vector;

/* vector_math.c */
Simplification simplify_component, simplify_dynamic_index, simplify_scaling, simplify_dot;
Simplification simplify_to_vector_operation, simplify_to_transpose;

/* composites.c */
Simplification simplify_extract, simplify_insert, simplify_construct, simplify_copy;

/* accesses.c */
Simplification simplify_access_chain, simplify_load, simplify_image_offset, simplify_output_pointer;

#endif
