/* pointers.h: where a pointer points. */
#ifndef POSTPROCESS_OPTIMIZER_ANALYSIS_POINTERS_H
#define POSTPROCESS_OPTIMIZER_ANALYSIS_POINTERS_H

#include "spirv_builder/types.h"

static inline bool is_pointer(const IrInst *value)
{
    return value->type && value->type->op == SpvOpTypePointer;
}

/* What is left without access chains and copies: a variable, a parameter, or a pointer that was computed. */
static inline IrInst *pointer_root(IrInst *pointer)
{
    while (ir_derives_pointer(pointer))
        pointer = ir_operand(pointer, 0);
    return pointer;
}

static inline bool is_variable_in(const IrInst *inst, SpvStorageClass storage)
{
    return inst->op == SpvOpVariable && ir_storage_class(inst->type) == storage;
}

/* A load or store whose memory operands, if it has any, are only hints. */
static inline bool is_plain_access(const IrInst *access)
{
    uint32_t mask_at = access->op == SpvOpStore ? 2 : 1;
    return access->operand_count <= mask_at ||
           !(ir_word(access, mask_at) &
             ~(uint32_t)(SpvMemoryAccessAlignedMask | SpvMemoryAccessNontemporalMask));
}

/* Whether the use is the pointer of such a load, or of such a store. */
static inline bool is_loaded_from(const IrOperand *use)
{
    return use->user->op == SpvOpLoad && is_plain_access(use->user);
}

static inline bool is_stored_to(const IrOperand *use)
{
    return use->user->op == SpvOpStore && use == use->user->operands && is_plain_access(use->user);
}

/* The local variables, which start the entry block. Some may be untyped. */
#define FOR_EACH_LOCAL(variable, function)                                                                   \
    for (IrInst *variable = (function)->first->first, *variable##_after;                                     \
         ir_is_variable(variable) && (variable##_after = variable->next, true); variable = variable##_after)

/* Whether the pointer is into memory that nothing changes while the shader runs. */
bool points_to_read_only(IrInst *pointer);
/* Whether `index` is a constant that names an element of `type`. */
bool is_constant_index(const IrInst *type, const IrInst *index);

/* Fills `pointers` with `root` and all access chains and copies made from it, each after its base. */
void find_derived_pointers(IrInst *root, IrInstVec *pointers, Arena *arena);
/* After `root` has taken the place of a pointer of another type, gives those made from it their types. */
void retype_derived_pointers(IrModule *module, IrInst *root, Arena *scratch);

/* Memory of different regions never overlaps. */
typedef enum {
    REGION_LOCAL, /* Function and Private */
    REGION_OUTPUT,
    REGION_WORKGROUP,
    REGION_DEVICE, /* buffers, images and all else */
    REGION_COUNT,
} Region;

static inline Region region_of(const IrInst *pointer)
{
    if (!is_pointer(pointer))
        return REGION_DEVICE;
    switch (ir_storage_class(pointer->type)) {
    case SpvStorageClassFunction:
    case SpvStorageClassPrivate:
        return REGION_LOCAL;
    case SpvStorageClassOutput:
        return REGION_OUTPUT;
    case SpvStorageClassWorkgroup:
        return REGION_WORKGROUP;
    default:
        return REGION_DEVICE;
    }
}

#endif
