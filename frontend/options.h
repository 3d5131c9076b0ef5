/* options.h: what a front end is asked to compile, and how. */
#ifndef FRONTEND_OPTIONS_H
#define FRONTEND_OPTIONS_H

#include "frontend/hlsl/options.h"
#include "spirv_builder/ir.h"

typedef enum { LANGUAGE_GLSL, LANGUAGE_HLSL } Language;

typedef enum {
    STAGE_VERTEX,
    STAGE_TESS_CONTROL,
    STAGE_TESS_EVALUATION,
    STAGE_GEOMETRY,
    STAGE_FRAGMENT,
    STAGE_COMPUTE,
    STAGE_TASK,
    STAGE_MESH,
    STAGE_RAY_GENERATION,
    STAGE_INTERSECTION,
    STAGE_ANY_HIT,
    STAGE_CLOSEST_HIT,
    STAGE_MISS,
    STAGE_CALLABLE,
    STAGE_COUNT,
    STAGE_UNKNOWN = STAGE_COUNT,
} Stage;

typedef enum {
    DEBUG_NONE,
    DEBUG_LINES,             /* -g */
    DEBUG_VARIABLES,         /* -gV */
    DEBUG_VARIABLES_AND_TEXT /* -gVS */
} DebugLevel;

/* The classes of resource whose bindings can be shifted. */
typedef enum {
    RESOURCE_SAMPLER,
    RESOURCE_TEXTURE,
    RESOURCE_IMAGE,
    RESOURCE_UNIFORM_BUFFER,
    RESOURCE_STORAGE_BUFFER,
    RESOURCE_UAV,
    RESOURCE_CLASS_COUNT
} ResourceClass;

#define ANY_SET UINT32_MAX

/* Added to the bindings of one class of resource. */
typedef struct BindingShift {
    Stage stage; /* STAGE_UNKNOWN for any */
    ResourceClass resources;
    uint32_t set; /* or ANY_SET */
    uint32_t shift;
} BindingShift;

/* Overrides a constant such as gl_MaxDrawBuffers, named without the "gl_". The last of a name counts. */
typedef struct LimitOption {
    const char *name;
    int32_t value;
} LimitOption;

typedef struct SourceText {
    const char *path;
    const char *text; /* no NUL need end it */
    size_t length;
} SourceText;

typedef struct MacroOption {
    const char *name;  /* may have a parameter list */
    const char *value; /* null undefines it */
} MacroOption;

typedef struct Includer {
    /* Finds `name`, written in the file `from`. The text need only last until the next call.
     * On failure it returns false, and may set `found->text` to the reason. */
    bool (*find)(void *user, const char *name, bool is_angled, const char *from, size_t depth,
                 SourceText *found);
    void *user;
} Includer;

typedef struct FrontendOptions {
    SourceText source;
    Language language;
    Stage stage;             /* if unknown, the source must name it */
    bool stage_is_guess;     /* from the path: what the source names overrides it */
    const char *entry_point; /* null for "main" */
    IrTarget target;
    const MacroOption *macros;
    uint32_t macro_count;
    Includer includer;

    DebugLevel debug;
    const char *command_line; /* for debug information */
    bool keeps_names;
    bool keeps_positions; /* of instructions, for later diagnostics, even without debug information */
    struct Outline *tokens, *tree; /* if not null, the parser adds to them: see outline.h */

    uint32_t forced_version; /* -std=: overrides #version unless zero */
    bool forced_es;
    bool binds_automatically, maps_locations_automatically;
    bool combines_image_samplers; /* samplers will be removed, so they use up no automatic binding */
    const BindingShift *shifts;
    const LimitOption *limits;
    uint32_t shift_count, limit_count;
    bool inverts_y, clamps_nan, uses_hlsl_offsets;
    HlslOptions hlsl;
} FrontendOptions;

/* Of the shifts that apply, the last counts. */
static inline uint32_t binding_shift(const FrontendOptions *options, Stage stage, ResourceClass resources,
                                     uint32_t set)
{
    for (uint32_t i = options->shift_count; i--;) {
        const BindingShift *row = &options->shifts[i];
        if (row->resources == resources && (row->stage == STAGE_UNKNOWN || row->stage == stage) &&
            (row->set == ANY_SET || row->set == set))
            return row->shift;
    }
    return 0;
}

#endif
