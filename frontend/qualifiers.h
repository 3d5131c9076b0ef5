/* qualifiers.h: all that a declaration says about a variable or member, other than its type.
 * Each language fills these in from its own syntax; the lowering turns them into decorations. */
#ifndef FRONTEND_QUALIFIERS_H
#define FRONTEND_QUALIFIERS_H

#include "spirv_builder/ir.h"

typedef enum {
    QUALIFIER_CONST,
    QUALIFIER_IN,
    QUALIFIER_OUT,          /* the last two, of parameters only */
    QUALIFIER_BY_REFERENCE, /* a parameter that takes its argument's address */
    QUALIFIER_LITERAL,      /* a parameter of an instruction that takes its argument as a word */
    QUALIFIER_PRECISE,
    QUALIFIER_INVARIANT,
    QUALIFIER_NON_UNIFORM,
    QUALIFIER_SMOOTH,
    QUALIFIER_FLAT,
    QUALIFIER_NO_PERSPECTIVE,
    QUALIFIER_EXPLICIT_INTERPOLATION,
    QUALIFIER_PER_VERTEX,
    QUALIFIER_CENTROID,
    QUALIFIER_SAMPLE,
    QUALIFIER_PATCH,
    QUALIFIER_PER_PRIMITIVE,
    QUALIFIER_PER_VIEW,
    QUALIFIER_PER_TASK,
    QUALIFIER_READ_ONLY,
    QUALIFIER_WRITE_ONLY,
    QUALIFIER_RESTRICT,
    QUALIFIER_VOLATILE,
    QUALIFIER_NON_TEMPORAL,
    QUALIFIER_NON_PRIVATE,
    QUALIFIER_COHERENT,
    QUALIFIER_DEVICE_COHERENT,
    QUALIFIER_QUEUE_FAMILY_COHERENT,
    QUALIFIER_WORKGROUP_COHERENT,
    QUALIFIER_SUBGROUP_COHERENT,
    QUALIFIER_SHADER_CALL_COHERENT,
    QUALIFIER_COUNT
} Qualifier;

#define QUALIFIER_BIT(qualifier) ((uint32_t)1 << (qualifier))
#define QUALIFIER_RANGE(first, last) ((QUALIFIER_BIT(last) << 1) - QUALIFIER_BIT(first))
#define INTERPOLATION_QUALIFIERS QUALIFIER_RANGE(QUALIFIER_SMOOTH, QUALIFIER_PER_VERTEX)
#define AUXILIARY_QUALIFIERS QUALIFIER_RANGE(QUALIFIER_CENTROID, QUALIFIER_PER_TASK)
#define MEMORY_QUALIFIERS QUALIFIER_RANGE(QUALIFIER_READ_ONLY, QUALIFIER_SHADER_CALL_COHERENT)
#define COHERENCE_QUALIFIERS QUALIFIER_RANGE(QUALIFIER_COHERENT, QUALIFIER_SHADER_CALL_COHERENT)

/* Qualifiers that have a number. */
typedef enum {
    SETTING_BUILT_IN,
    SETTING_LOCATION,
    SETTING_COMPONENT,
    SETTING_INDEX,
    SETTING_BINDING,
    SETTING_SET,
    SETTING_ATTACHMENT_INDEX,
    SETTING_XFB_BUFFER,
    SETTING_XFB_STRIDE,
    SETTING_XFB_OFFSET,
    SETTING_STREAM,
    SETTING_OFFSET,
    SETTING_ALIGN,
    SETTING_POINTER_ALIGNMENT, /* of the block that a buffer reference points at */
    SETTING_CONSTANT_ID,
    SETTING_IMAGE_FORMAT,
    SETTING_COUNT
} Setting;

typedef enum { PRECISION_NONE, PRECISION_LOW, PRECISION_MEDIUM, PRECISION_HIGH } Precision;

/* The rules by which memory is laid out. */
typedef enum {
    PACKING_NONE,
    PACKING_STD140,
    PACKING_STD430,
    PACKING_SCALAR,
    PACKING_RELAXED_STD140, /* these two let a vector follow a scalar, unless it would straddle 16 bytes */
    PACKING_RELAXED_STD430,
    PACKING_CONSTANT_BUFFER, /* Direct3D's */
} Packing;

typedef enum { ORDER_INHERITED, ORDER_COLUMN_MAJOR, ORDER_ROW_MAJOR } MatrixOrder; /* as SPIR-V means them */

typedef struct Qualifiers {
    uint32_t flags;          /* a bit for each Qualifier */
    uint16_t settings_given; /* a bit for each Setting */
    uint8_t precision, packing, order;
    uint32_t settings[SETTING_COUNT];
    IrDecoration *decorations; /* any others, passed on as they are */
} Qualifiers;

static inline bool has_qualifier(const Qualifiers *qualifiers, Qualifier qualifier)
{
    return qualifiers->flags & QUALIFIER_BIT(qualifier);
}

static inline bool has_setting(const Qualifiers *qualifiers, Setting setting)
{
    return qualifiers->settings_given >> setting & 1;
}

static inline void set_setting(Qualifiers *qualifiers, Setting setting, uint32_t value)
{
    qualifiers->settings_given |= (uint16_t)(1U << setting);
    qualifiers->settings[setting] = value;
}

static inline bool precision_is_relaxed(uint8_t precision)
{
    return precision == PRECISION_LOW || precision == PRECISION_MEDIUM;
}

void qualifiers_add_decoration(Arena *arena, Qualifiers *qualifiers, SpvDecoration kind, uint32_t count,
                               const IrArgument *arguments);

#endif
