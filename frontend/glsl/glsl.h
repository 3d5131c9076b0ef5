/* glsl.h: the state and the rules that GLSL adds to the checker's core. */
#ifndef FRONTEND_GLSL_GLSL_H
#define FRONTEND_GLSL_GLSL_H

#include "frontend/check/checker.h"

typedef enum {
    NO_EXTENSION,
#define EXTENSION(name, spirv_extension) name,
#include "frontend/glsl/extensions.def"
#undef EXTENSION
    EXTENSION_COUNT
} Extension;

typedef struct ExtensionSet {
    uint64_t words[(EXTENSION_COUNT + 63) / 64];
} ExtensionSet;

/* When a feature may be used: from a version of either profile on, or with any one of some extensions.
 * A zero version is never; but with no version and no extension, the feature is in them all. */
typedef struct Availability {
    uint16_t desktop, es;
    uint8_t extensions[4];
    uint16_t stages; /* STAGE_BITs; zero for all */
} Availability;

/* clang-format off */
#define IN_STAGES(bits) { .stages = (bits) }
#define NEEDS(...) { .extensions = { __VA_ARGS__ } }
#define NEEDS_IN(bits, ...) { .extensions = { __VA_ARGS__ }, .stages = (bits) }
#define CORE(desktop, es, ...) { desktop, es, { __VA_ARGS__ } }
#define CORE_IN(bits, desktop, es, ...) { desktop, es, { __VA_ARGS__ }, (bits) }
/* clang-format on */

typedef struct Glsl {
    Checker checker;
    uint32_t version;
    bool is_es;
    /* The checker runs a declaration behind the lexer, so what `#extension` disables goes only after that. */
    ExtensionSet enabled, enabled_next;
    bool has_begun; /* a token has been read */
    bool is_all_invariant, has_precision_statement;
    Name *precision_names[2]; /* under which scopes hold the default precisions of int and float */

    bool uses_vulkan_memory_model;
    bool has_begun_interlock, has_ended_interlock;
    bool promotes_indexes; /* a uint is widened, so that SPIR-V cannot take it as negative */
    Map overloads;         /* from a name to the first function of that name */
    struct Interface *interface;
} Glsl;

static inline Glsl *glsl_of(Checker *checker)
{
    return (Glsl *)checker;
}

void glsl_check(Unit *unit);
void glsl_preprocess(Unit *unit, Text *output);

/* Versions and extensions: extensions.c */

bool glsl_has(const Glsl *glsl, Extension extension);
const char *glsl_extension_name(Extension extension);
bool glsl_is_available(const Glsl *glsl, Availability availability);
/* Unless it is available, reports "'`name`' needs ..." with the stage, version or extensions that it lacks.
 */
bool glsl_require(Glsl *glsl, Availability availability, const char *name, SourcePosition position);
bool glsl_require_extension(Glsl *glsl, Extension extension, const char *name, SourcePosition position);

/* Types: types.c */

/* When a scalar can be declared in a block, and when it can be computed with. */
Availability glsl_storage_availability(Scalar scalar);
Availability glsl_arithmetic_availability(Scalar scalar);
/* tensorLayoutNV or tensorViewNV, with these checked arguments. */
Type *glsl_template_type(Glsl *glsl, const char *name, ExprVec arguments, SourcePosition position);

/* Arithmetic on this scalar is enabled, and not only its storage. */
bool glsl_has_arithmetic(const Glsl *glsl, Scalar scalar);
/* The type that a built-in name such as "vec3" or "rayQueryEXT" stands for, whether or not it is enabled. */
Type *glsl_type_named(Glsl *glsl, const char *name);

/* glslang lets some reads of a writeonly buffer pass, and shaders rely on it. Such a buffer becomes readable.
 */
void glsl_allow_reading(const Expr *value);

/* Built-in functions: functions/ */

/* Checks a call of `name`, whose arguments have no errors. `candidates` are the shader's own overloads, to
 * which it adds the built-in ones. Null, with nothing reported, if no built-in function has that name, or if
 * the shader has overloads and no built-in one is available. */
Expr *glsl_call_built_in(Glsl *glsl, Name *name, SourcePosition position, CandidateVec candidates,
                         ExprVec arguments);
/* False unless the name is one of the structs of GL_NV_shader_texture_footprint. */
bool glsl_declare_footprint_type(Glsl *glsl, Name *name);
bool glsl_has_built_in_function(const Glsl *glsl, const Name *name);
/* Offers the name of each built-in function. */
void glsl_suggest_built_in(Suggestion *suggestion);

/* The variable with this storage class and location, such as a ray payload; or null. */
Variable *glsl_find_by_location(Glsl *glsl, SpvStorageClass storage, uint32_t location);

#endif
