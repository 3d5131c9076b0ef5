/* combine_samplers.c: make each texture a combined image sampler, and remove the samplers.
 *
 *     %t = OpLoad %image %texture; %s = OpLoad %sampler %linear; %c = OpSampledImage %t %s
 * becomes
 *     %t = OpLoad %sampled_image %texture; %c = OpCopyObject %t
 */
#include "postprocess/combine_samplers.h"

#include "spirv_builder/edit.h"

/* What a variable holds one or an array of; null for a global that is no resource. */
static IrInst *resource_type(const IrInst *global)
{
    if (global->op != SpvOpVariable || ir_storage_class(global->type) != SpvStorageClassUniformConstant)
        return NULL;
    return ir_without_arrays(ir_pointee(global->type));
}

static bool is_texture(const IrInst *type)
{
    return type->op == SpvOpTypeImage && ir_word(type, IMAGE_SAMPLED) == 1 &&
           ir_word(type, IMAGE_DIM) != SpvDimBuffer;
}

static IrInst *combined_type(IrModule *module, IrInst *type)
{
    if (!ir_is_array_type(type))
        return ir_intern(module, SpvOpTypeSampledImage, NULL, IR_ARGUMENTS(IR_ID(type)));
    IrInst *element = combined_type(module, ir_operand(type, 0));
    return type->op == SpvOpTypeArray
               ? ir_type_array(module, element, ir_operand(type, 1))
               : ir_intern(module, SpvOpTypeRuntimeArray, NULL, IR_ARGUMENTS(IR_ID(element)));
}

static bool is_access(const IrInst *inst)
{
    return ir_derives_pointer(inst) || inst->op == SpvOpLoad;
}

/* The variable, and all that is derived or loaded from it, each before its users. */
static IrInstVec find_accesses(IrInst *variable, Arena *scratch)
{
    IrInstVec found = { 0 };
    VEC_PUSH(scratch, found, variable);
    for (uint32_t i = 0; i < found.count; i++) {
        IR_FOR_EACH_USE (use, found.items[i]) {
            if (is_access(use->user))
                VEC_PUSH(scratch, found, use->user);
        }
    }
    return found;
}

/* Gives the access its new type. Where a value is used as an image, the image is taken out of it again. */
static bool combine_access(IrModule *module, IrInst *access)
{
    IrInst *image_type = access->type;
    bool is_pointer = image_type->op == SpvOpTypePointer;
    IrInst *combined = combined_type(module, is_pointer ? ir_pointee(image_type) : image_type);
    access->type = is_pointer ? ir_type_pointer(module, SpvStorageClassUniformConstant, combined) : combined;

    IrInst *image = NULL;
    IR_FOR_EACH_USE (use, access) {
        IrInst *user = use->user;
        if (is_access(user))
            continue;
        if (image_type->op != SpvOpTypeImage)
            return false;
        if (user->op == SpvOpSampledImage) {
            ir_rewrite(user, SpvOpCopyObject, IR_ARGUMENTS(IR_ID(access)));
            user->type = combined;
            continue;
        }
        if (!image) {
            IrBuilder builder = ir_builder_before(access->next);
            builder.flags = access->flags & IR_DECORATION_FLAGS;
            image = ir_unary(&builder, SpvOpImage, image_type, access);
        }
        ir_set_operand(user, ir_use_index(use), image);
    }
    return true;
}

static bool combine_texture(IrModule *module, IrInst *variable, Arena *scratch)
{
    IrInstVec accesses = find_accesses(variable, scratch);
    VEC_FOR_EACH (IrInst *, access, accesses) {
        if (!combine_access(module, *access))
            return false;
    }
    return true;
}

static bool remove_sampler(IrModule *module, IrInst *variable, Arena *scratch)
{
    IrInstVec accesses = find_accesses(variable, scratch);
    while (accesses.count > 1) {
        IrInst *access = VEC_POP(accesses);
        if (access->uses)
            return false;
        ir_remove(access);
    }
    if (variable->uses)
        return false;
    ir_remove_global(module, variable);
    return true;
}

bool combine_samplers(IrModule *module, Arena *scratch)
{
    IR_FOR_EACH_GLOBAL (global, module) {
        const IrInst *type = resource_type(global);
        if (type && is_texture(type) && !combine_texture(module, global, scratch))
            return false;
    }
    IR_FOR_EACH_GLOBAL (global, module) {
        const IrInst *type = resource_type(global);
        if (type && type->op == SpvOpTypeSampler && !remove_sampler(module, global, scratch))
            return false;
    }
    return true;
}
