/* specifiers.h: the qualifiers of one declaration: reading them, and which it may have. */
#ifndef FRONTEND_GLSL_QUALIFIERS_SPECIFIERS_H
#define FRONTEND_GLSL_QUALIFIERS_SPECIFIERS_H

#include "frontend/glsl/interface/stage.h"
#include "frontend/glsl/syntax.h"

/* Layout qualifiers that only the checker sees. Most say what kind of thing is declared. */
typedef enum {
    MARK_PUSH_CONSTANT = 1 << 0,
    MARK_BUFFER_REFERENCE = 1 << 1,
    MARK_SHADER_RECORD = 1 << 2,
    MARK_DESCRIPTOR_HEAP = 1 << 3,
    MARK_TILE_ATTACHMENT = 1 << 4,
    MARK_BUFFER_TYPE = 1 << 5,
    MARK_DESCRIPTOR_STRIDE = 1 << 6, /* these two set `descriptor_stride` */
    MARK_DESCRIPTOR_SIZE = 1 << 7,
    MARK_HEAP_OFFSET = 1 << 8,
} Mark;

#define NO_STORAGE SpvStorageClassMax

/* All the qualifiers of one declaration. */
typedef struct Specifiers {
    Qualifiers qualifiers;
    SpvStorageClass storage;
    uint32_t marks;
    uint32_t descriptor_stride;
    Expr *heap_offset;
    Variable *counter; /* from spirv_decorate_id */
    SourcePosition position;
    VEC(StageChoice) choices;
    const Intrinsic *instruction; /* from spirv_instruction */
    bool has_layout, has_spirv_qualifier, has_spirv_storage;
} Specifiers;

#define SETTING_BIT(setting) (1U << (setting))
#define BINDING_SETTINGS (SETTING_BIT(SETTING_BINDING) | SETTING_BIT(SETTING_SET))
#define OUTPUT_SETTINGS                                                                                      \
    (SETTING_BIT(SETTING_XFB_BUFFER) | SETTING_BIT(SETTING_XFB_STRIDE) | SETTING_BIT(SETTING_XFB_OFFSET) |   \
     SETTING_BIT(SETTING_STREAM))
#define ACCESS_QUALIFIERS QUALIFIER_RANGE(QUALIFIER_READ_ONLY, QUALIFIER_WRITE_ONLY)
#define VALUE_QUALIFIERS                                                                                     \
    (QUALIFIER_BIT(QUALIFIER_CONST) | QUALIFIER_BIT(QUALIFIER_PRECISE) | QUALIFIER_BIT(QUALIFIER_NON_UNIFORM))

enum { MAX_XFB_BUFFERS = 4 };

static inline bool glsl_is_varying(SpvStorageClass storage)
{
    return storage == SpvStorageClassInput || storage == SpvStorageClassOutput;
}

/* `uniform` or `buffer`. */
static inline bool glsl_is_buffer(SpvStorageClass storage)
{
    return storage == SpvStorageClassUniform || storage == SpvStorageClassStorageBuffer;
}

static inline bool glsl_is_heap(SpvStorageClass storage)
{
    return storage == STORAGE_RESOURCE_HEAP || storage == STORAGE_SAMPLER_HEAP;
}

/* What a declaration may have. */
typedef struct Allowed {
    uint32_t flags, settings, marks;
    bool has_storage, has_packing, has_order, has_choices;
} Allowed;

/* specifiers.c */

void glsl_read_specifiers(Glsl *glsl, const Declaration *declaration, bool is_parameter,
                          Specifiers *specifiers);
/* Reports the first qualifier that is not allowed. `what` is like "a parameter". */
void glsl_vet_specifiers(Glsl *glsl, const Specifiers *specifiers, Allowed allowed, const char *what);
const char *glsl_flag_name(Qualifier qualifier);
const char *glsl_storage_name(SpvStorageClass storage);

/* layouts.c */

void glsl_read_layout(Glsl *glsl, const Annotation *annotation, Specifiers *specifiers);
bool glsl_is_layout_named(const char *written, const char *name);
/* The name of a layout qualifier that is not allowed, or null. */
const char *glsl_excess_layout(const Specifiers *specifiers, Allowed allowed);

/* allowed.c */

Allowed glsl_allowed_on_local(const Type *type);
Allowed glsl_allowed_on_parameter(Type *type);
Allowed glsl_allowed_on_member(SpvStorageClass storage);
/* What any block in a buffer may have, and these besides. */
Allowed glsl_allowed_on_buffer(uint32_t settings, uint32_t marks);
/* `held` is the variable's type without its arrays. */
Allowed glsl_allowed_on_global(const Glsl *glsl, SpvStorageClass storage, const Type *held);
bool glsl_may_be_invariant(const Glsl *glsl, SpvStorageClass storage);

/* precision.c */

/* Fills in the default precision, and vets a given one. */
void glsl_settle_precision(Glsl *glsl, Qualifiers *qualifiers, Type *type, SourcePosition position);
void glsl_declare_precision(Glsl *glsl, const Declaration *declaration);

/* spirv_intrinsics.c */

void glsl_read_spirv_qualifier(Glsl *glsl, SpirvQualifier qualifier, const Annotation *annotation,
                               Specifiers *specifiers);
const Intrinsic *glsl_bind_instruction(Glsl *glsl, const Intrinsic *instruction, const Function *function);
Type *glsl_check_spirv_type(Glsl *glsl, const Expr *syntax);

#endif
