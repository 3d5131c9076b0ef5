/* glsl.h: the state that GLSL adds to the checker's core, and when each of its features may be used.
 *
 * parse.c hands each declaration to declarations/, which checks bodies through expressions/ and functions/,
 * and enters each global into interface/. built_ins/ declares a name such as gl_Position when it is first
 * used.
 */
#ifndef FRONTEND_GLSL_GLSL_H
#define FRONTEND_GLSL_GLSL_H

#include "frontend/check/checker.h"
#include "frontend/preprocessor.h"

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

static inline Stage glsl_stage(const Glsl *glsl)
{
    return glsl->checker.unit->stage;
}

static inline bool glsl_is_for_vulkan(const Glsl *glsl)
{
    return glsl->checker.module->target.client != IR_CLIENT_OPENGL;
}

static inline bool glsl_is_in(const Glsl *glsl, uint32_t stage_bits)
{
    return stage_bits & STAGE_BIT(glsl_stage(glsl));
}

/* Whether the target is SPIR-V 1.`minor` or later. */
static inline bool glsl_has_spirv(const Glsl *glsl, uint32_t minor)
{
    return glsl->checker.module->target.spirv_version >= SPIRV_VERSION(1, minor);
}

static inline bool glsl_is_reserved(const char *name)
{
    return strncmp(name, "gl_", strlen("gl_")) == 0;
}

#define GLSL_ERROR(glsl, position, ...) diag_error((glsl)->checker.diags, position, __VA_ARGS__)

/* The `details` of a built-in symbol are its Availability, if it has one. */
enum {
    SYMBOL_WORKGROUP_SIZE = SYMBOL_LANGUAGE,
    SYMBOL_VIEW,        /* a built-in `variable` in another form than SPIR-V has it */
    SYMBOL_PRECISION,   /* a default precision, in `member` */
    SYMBOL_HEAP_BLOCK,  /* `details` is the node for the whole block */
    SYMBOL_HEAP_MEMBER, /* likewise, with its `member` */
};

/* The driver: parse.c, rules.c, directives.c */

extern const LanguageRules GLSL_RULES;

PreprocessorHooks glsl_hooks(Glsl *glsl);
/* Reports a version or stage that is missing, or that do not go together. */
void glsl_begin(Glsl *glsl, SourcePosition position);
void glsl_finish(Glsl *glsl, SourcePosition end);
void glsl_check(Unit *unit);
void glsl_preprocess(Unit *unit, Text *output);

/* Versions and extensions: extensions.c */

bool glsl_has(const Glsl *glsl, Extension extension);
const char *glsl_extension_name(Extension extension);
/* NO_EXTENSION unless this build supports it. `missing` names what its SPIRV-Headers lack for that, if so. */
Extension glsl_find_extension(const char *name, const char **missing);
void glsl_set_extension(Glsl *glsl, Extension extension, bool is_enabled);
/* Whether the version or an extension has it, whatever the stage. */
bool glsl_has_feature(const Glsl *glsl, Availability availability);
bool glsl_suits_stage(const Glsl *glsl, Availability availability);
bool glsl_is_available(const Glsl *glsl, Availability availability);
/* Unless it is available, reports "'`name`' needs ..." with the stage, version or extensions that it lacks.
 */
bool glsl_require(Glsl *glsl, Availability availability, const char *name, SourcePosition position);
bool glsl_require_extension(Glsl *glsl, Extension extension, const char *name, SourcePosition position);

#endif
