/* options.h: what a front end is asked to compile, and how. */
#ifndef FRONTEND_OPTIONS_H
#define FRONTEND_OPTIONS_H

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
    const char *entry_point; /* null for "main" */
    IrTarget target;
    const MacroOption *macros;
    uint32_t macro_count;
    Includer includer;

    DebugLevel debug;
    const char *command_line; /* for debug information */
    bool keeps_names;
    bool warns_unreachable_code;

    uint32_t forced_version; /* -std=: overrides #version unless zero */
    bool forced_es;
    bool binds_automatically, maps_locations_automatically;
    uint32_t binding_bases[STAGE_COUNT][RESOURCE_CLASS_COUNT];
    bool inverts_y, clamps_nan, uses_hlsl_offsets;
} FrontendOptions;

#endif
