/* allowed.c: the qualifiers that each kind of declaration may have. */
#include "frontend/glsl/qualifiers/specifiers.h"
#include "frontend/glsl/types/types.h"

#define PRECISE QUALIFIER_BIT(QUALIFIER_PRECISE)
#define INVARIANT QUALIFIER_BIT(QUALIFIER_INVARIANT)
#define NON_UNIFORM QUALIFIER_BIT(QUALIFIER_NON_UNIFORM)
#define VARYING_QUALIFIERS (INTERPOLATION_QUALIFIERS | AUXILIARY_QUALIFIERS | INVARIANT | PRECISE)
/* These decide whether a variable is an array of vertices, so no member has them alone. */
#define OF_WHOLE_VARYINGS                                                                                    \
    (QUALIFIER_BIT(QUALIFIER_PATCH) | QUALIFIER_BIT(QUALIFIER_PER_TASK) | QUALIFIER_BIT(QUALIFIER_PER_VERTEX))

enum {
    LOCATED = SETTING_BIT(SETTING_LOCATION) | SETTING_BIT(SETTING_COMPONENT) | SETTING_BIT(SETTING_BUILT_IN),
    PLACED = SETTING_BIT(SETTING_OFFSET) | SETTING_BIT(SETTING_ALIGN),
};

/* Until GLSL 4.20, an input could repeat what the earlier stage said. */
bool glsl_may_be_invariant(const Glsl *glsl, SpvStorageClass storage)
{
    if (storage == SpvStorageClassInput)
        return !glsl->is_es && glsl->version < 420 && glsl_stage(glsl) != STAGE_VERTEX;
    return storage == SpvStorageClassOutput;
}

Allowed glsl_allowed_on_local(const Type *type)
{
    return (Allowed){ .flags =
                          VALUE_QUALIFIERS | (type->contents & TYPE_HOLDS_POINTER ? MEMORY_QUALIFIERS : 0) };
}

Allowed glsl_allowed_on_parameter(Type *type)
{
    return (Allowed){
        .flags = VALUE_QUALIFIERS | QUALIFIER_RANGE(QUALIFIER_IN, QUALIFIER_LITERAL) | MEMORY_QUALIFIERS,
        .settings = type_innermost(type)->kind == TYPE_IMAGE ? SETTING_BIT(SETTING_IMAGE_FORMAT) : 0
    };
}

Allowed glsl_allowed_on_member(SpvStorageClass storage)
{
    Allowed allowed = {
        .flags = MEMORY_QUALIFIERS | PRECISE, .settings = PLACED, .has_storage = true, .has_order = true
    };
    if (glsl_is_varying(storage)) {
        allowed.flags = VARYING_QUALIFIERS & ~OF_WHOLE_VARYINGS;
        allowed.settings |= LOCATED | (storage == SpvStorageClassOutput ? OUTPUT_SETTINGS : 0);
    }
    return allowed;
}

Allowed glsl_allowed_on_buffer(uint32_t settings, uint32_t marks)
{
    return (Allowed){ .flags = MEMORY_QUALIFIERS,
                      .settings = SETTING_BIT(SETTING_ALIGN) | settings,
                      .marks = marks,
                      .has_storage = true,
                      .has_packing = true,
                      .has_order = true };
}

static Allowed allowed_on_loose_uniform(const Glsl *glsl, const Type *held)
{
    Allowed allowed = { .flags = QUALIFIER_BIT(QUALIFIER_NON_PRIVATE),
                        .settings = BINDING_SETTINGS,
                        .marks = MARK_DESCRIPTOR_HEAP | MARK_TILE_ATTACHMENT,
                        .has_storage = true };
    if (!glsl_is_for_vulkan(glsl))
        allowed.settings |=
            SETTING_BIT(SETTING_LOCATION) | (glsl_is_atomic_counter(held) ? SETTING_BIT(SETTING_OFFSET) : 0);
    if (held->kind == TYPE_IMAGE && held->image.dimension == SpvDimSubpassData) {
        allowed.settings |= SETTING_BIT(SETTING_ATTACHMENT_INDEX);
    } else if (held->kind == TYPE_IMAGE && held->image.is_storage) {
        allowed.settings |= SETTING_BIT(SETTING_IMAGE_FORMAT);
        allowed.flags = MEMORY_QUALIFIERS;
    } else if (held->kind == TYPE_SPIRV && held->ir->op == SpvOpTypeTensorARM) {
        allowed.flags = MEMORY_QUALIFIERS;
    }
    return allowed;
}

/* A packing or an order is allowed if it is a block. */
static Allowed allowed_on_stored(const Type *held, uint32_t flags, uint32_t settings)
{
    return (Allowed){ .flags = flags,
                      .settings = settings,
                      .has_storage = true,
                      .has_packing = held->block,
                      .has_order = held->block };
}

Allowed glsl_allowed_on_global(const Glsl *glsl, SpvStorageClass storage, const Type *held)
{
    uint32_t varying = VARYING_QUALIFIERS & ~(glsl_may_be_invariant(glsl, storage) ? 0 : INVARIANT);
    switch (storage) {
    case SpvStorageClassPrivate:
        return (Allowed){ .flags = VALUE_QUALIFIERS | (held->kind == TYPE_POINTER ? MEMORY_QUALIFIERS : 0),
                          .settings = SETTING_BIT(SETTING_CONSTANT_ID) };
    case SpvStorageClassInput:
        return allowed_on_stored(held, varying | NON_UNIFORM, LOCATED);
    case SpvStorageClassOutput:
        return allowed_on_stored(held, varying, LOCATED | OUTPUT_SETTINGS | SETTING_BIT(SETTING_INDEX));
    case SpvStorageClassUniform:
        if (!held->block)
            return allowed_on_loose_uniform(glsl, held);
        return glsl_allowed_on_buffer(BINDING_SETTINGS, MARK_PUSH_CONSTANT | MARK_DESCRIPTOR_HEAP);
    case SpvStorageClassStorageBuffer:
        return glsl_allowed_on_buffer(BINDING_SETTINGS, MARK_SHADER_RECORD | MARK_DESCRIPTOR_HEAP);
    case SpvStorageClassWorkgroup:
    case SpvStorageClassTaskPayloadWorkgroupEXT:
        return allowed_on_stored(held, (MEMORY_QUALIFIERS & ~ACCESS_QUALIFIERS) | PRECISE, 0);
    default:
        return (Allowed){ .flags = PRECISE, .settings = SETTING_BIT(SETTING_LOCATION), .has_storage = true };
    }
}
