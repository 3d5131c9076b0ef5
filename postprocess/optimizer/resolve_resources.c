/* resolve_resources.c: the steps of legalization that are about resources alone.
 *
 * Inlining and SSA construction carry most resources from their global variables to their uses.
 *
 * Does:    Takes each of the rest a step closer to naming its variable:
 *              phi(load %texture, load %texture, undef)    becomes    load %texture
 *              extract (load %textures), 1                 becomes    load (chain %textures, 1)
 *              texel pointer %local                        becomes    texel pointer (load %local)
 *              texel pointer (load %image)                 becomes    texel pointer %image
 *              read (bitcast (load %image))                becomes    read (load %image)
 *              sampled (image %pair), %its_sampler         becomes    %pair
 *          Then lets NonUniform follow an index to the resource that it picks.
 * Keeps:   Blocks and edges.
 */
#include "postprocess/optimizer/analysis/legality.h"
#include "postprocess/optimizer/analysis/pointers.h"
#include "postprocess/optimizer/pass.h"

enum { MAX_DEPTH = 4 };

static bool is_global_resource(const IrInst *value)
{
    return value->op == SpvOpLoad && ir_is_opaque(value->type) &&
           ir_storage_class(ir_operand(value, 0)->type) == SpvStorageClassUniformConstant;
}

/* A way from a global variable to a resource. */
static bool can_be_repeated(const IrInst *inst)
{
    return ir_is_access_chain(inst) || is_global_resource(inst);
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

static bool resolve_phi(Pass *pass, IrInst *phi)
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

static bool resolve_extract(const Pass *pass, IrInst *extract)
{
    const IrInst *array = ir_operand(extract, 0);
    if (!is_global_resource(array))
        return false;
    pass_remark(pass, REMARK_CHANGED, "element-of-global", extract, NULL);
    IrBuilder builder = ir_builder_replacing(extract);
    IrInst *pointer = ir_operand(array, 0);
    for (uint32_t i = 1; i < extract->operand_count; i++)
        pointer = ir_access_chain(&builder, pointer,
                                  IR_VALUES(ir_constant_uint(pass->module, ir_word(extract, i))));
    ir_rewrite(extract, SpvOpLoad, IR_ARGUMENTS(IR_ID(pointer)));
    return true;
}

/* In between it holds the image itself, which other passes know how to follow. */
static bool resolve_texel_pointer(const Pass *pass, IrInst *inst)
{
    IrInst *image = ir_operand(inst, 0);
    bool is_local = is_pointer(image) && ir_storage_class(image->type) != SpvStorageClassUniformConstant;
    if (!is_local && !is_global_resource(image))
        return false;
    pass_remark(pass, REMARK_CHANGED, "image-of-texel", inst, NULL);
    IrBuilder builder = ir_builder_before(inst);
    ir_set_operand(inst, 0, is_local ? ir_load(&builder, image) : ir_operand(image, 0));
    return true;
}

/* A cast between formats lets an image be held as another type. An access takes either. */
static bool resolve_cast(const Pass *pass, IrInst *cast)
{
    bool changed = false;
    IR_FOR_EACH_USE (use, cast) {
        if (accesses_image(use->user) && ir_use_index(use) == 0) {
            pass_remark(pass, REMARK_CHANGED, "any-format", use->user, NULL);
            ir_set_operand(use->user, 0, ir_operand(cast, 0));
            changed = true;
        }
    }
    return changed;
}

/* Of the variable that a resource is loaded from, or -1. */
static int64_t binding_word(const IrInst *resource, SpvDecoration kind)
{
    while (can_be_repeated(resource))
        resource = ir_operand(resource, 0);
    const IrDecoration *decoration = ir_find_decoration(resource, IR_WHOLE, kind);
    return decoration ? (int64_t)decoration->arguments[0].word : -1;
}

/* The halves of a combined image sampler come apart to be passed to a function. */
static bool resolve_pair(const Pass *pass, IrInst *inst)
{
    const IrInst *image = ir_operand(inst, 0), *sampler = ir_operand(inst, 1);
    IrInst *pair = image->op == SpvOpImage ? ir_operand(image, 0) : NULL;
    if (!pair || pair->type != inst->type || binding_word(pair, SpvDecorationBinding) < 0 ||
        binding_word(pair, SpvDecorationBinding) != binding_word(sampler, SpvDecorationBinding) ||
        binding_word(pair, SpvDecorationDescriptorSet) != binding_word(sampler, SpvDecorationDescriptorSet))
        return false;
    pass_remark(pass, REMARK_CHANGED, "combined-pair", inst, pair);
    ir_replace(inst, pair);
    return true;
}

static bool resolve(Pass *pass, IrInst *inst)
{
    switch (inst->op) {
    case SpvOpPhi:
        return resolve_phi(pass, inst);
    case SpvOpCompositeExtract:
        return resolve_extract(pass, inst);
    case SpvOpImageTexelPointer:
        return resolve_texel_pointer(pass, inst);
    case SpvOpSampledImage:
        return resolve_pair(pass, inst);
    case SpvOpBitcast:
        return resolve_cast(pass, inst);
    default:
        return false;
    }
}

static bool inherit_non_uniform(IrInst *inst)
{
    bool is_local = is_pointer(inst) && ir_storage_class(inst->type) == SpvStorageClassFunction;
    if (is_local || inst->flags & IR_NON_UNIFORM)
        return false;
    IR_FOR_EACH_OPERAND (operand, inst)
        inst->flags |= operand->flags & IR_NON_UNIFORM;
    return inst->flags & IR_NON_UNIFORM;
}

PassResult resolve_resources_run(Pass *pass)
{
    bool changed = false;
    IR_FOR_EACH_BLOCK (block, pass->function) {
        IR_FOR_EACH_INST (inst, block) {
            if (!inst->type || !ir_is_opaque(inst->type))
                continue;
            changed |= resolve(pass, inst);
            changed |= !ir_is_removed(inst) && inherit_non_uniform(inst);
        }
    }
    return changed;
}
