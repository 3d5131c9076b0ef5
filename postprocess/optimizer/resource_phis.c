/* resource_phis.c: replace a choice between equal resources by the resource.
 *
 * Does:    Where each operand of a phi is undefined or gets the same resource in the same way, gets that
 *          resource again in place of the phi. Only legalization makes such phis.
 *              phi(load %texture, load %texture, undef)    becomes    load %texture
 * Keeps:   Blocks and edges.
 */
#include "postprocess/optimizer/pass.h"
#include "postprocess/optimizer/pointers.h"

enum { MAX_DEPTH = 4 };

/* A way from a global variable to a resource. */
static bool can_be_repeated(const IrInst *inst)
{
    return is_access_chain(inst) ||
           (inst->op == SpvOpLoad && ir_is_opaque(inst->type) && is_pointer(ir_operand(inst, 0)) &&
            ir_storage_class(ir_operand(inst, 0)->type) == SpvStorageClassUniformConstant);
}

static bool is_available(const Cfg *cfg, const IrInst *value, const IrInst *phi)
{
    return !value->block || (value->block != phi->block && cfg_dominates(cfg, value->block, phi->block));
}

/* Whether both have the same value, and it can be had at the phi. */
static bool are_equal(const Cfg *cfg, const IrInst *left, const IrInst *right, const IrInst *phi,
                      uint32_t depth)
{
    if (left == right && is_available(cfg, left, phi))
        return true;
    if (depth == MAX_DEPTH || left->op != right->op || left->operand_count != right->operand_count ||
        !can_be_repeated(left))
        return false;
    for (uint32_t i = 0; i < left->operand_count; i++) {
        if (ir_operand(left, i) && !(ir_operand(right, i) && are_equal(cfg, ir_operand(left, i),
                                                                       ir_operand(right, i), phi, depth + 1)))
            return false;
    }
    return true;
}

static IrInst *repeat(const Cfg *cfg, IrInst *value, IrInst *phi, IrInst *before)
{
    if (is_available(cfg, value, phi))
        return value;
    IrBuilder builder = ir_builder_before(before);
    IrInst *copy = ir_clone(&builder, value);
    for (uint32_t i = 0; i < copy->operand_count; i++) {
        if (ir_operand(copy, i))
            ir_set_operand(copy, i, repeat(cfg, ir_operand(copy, i), phi, copy));
    }
    return copy;
}

static bool resolve(Pass *pass, IrInst *phi)
{
    const Cfg *cfg = pass_cfg(pass);
    IrInst *resource = NULL;
    IR_FOR_EACH_OPERAND (operand, phi) {
        if (operand == phi || operand->op == SpvOpUndef)
            continue;
        resource = resource ? resource : operand;
        if (!are_equal(cfg, resource, operand, phi, 0))
            return false;
    }
    if (!resource)
        return false;
    pass_remark(pass, REMARK_CHANGED, "one-resource", phi, resource);
    ir_replace(phi, repeat(cfg, resource, phi, ir_first_ordinary(phi->block)));
    return true;
}

PassResult resource_phis_run(Pass *pass)
{
    bool changed = false;
    IR_FOR_EACH_BLOCK (block, pass->function) {
        IR_FOR_EACH_PHI (phi, block)
            changed |= ir_is_opaque(phi->type) && resolve(pass, phi);
    }
    return changed;
}
