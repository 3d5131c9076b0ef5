/* stage.h: the layout qualifiers that are about the whole shader. */
#ifndef FRONTEND_GLSL_INTERFACE_STAGE_H
#define FRONTEND_GLSL_INTERFACE_STAGE_H

#include "frontend/glsl/glsl.h"

enum { NO_MODE = UINT16_MAX, MAX_PATCH_VERTICES = 32 };

/* Of the execution modes in a group, a shader has at most one. */
typedef enum {
    GROUP_NONE,
    GROUP_INPUT_PRIMITIVE,
    GROUP_OUTPUT_PRIMITIVE,
    GROUP_SPACING,
    GROUP_WINDING,
    GROUP_VERTICES,
    GROUP_PRIMITIVES,
    GROUP_INVOCATIONS,
    GROUP_ORIGIN,
    GROUP_DEPTH,
    GROUP_STENCIL_FRONT,
    GROUP_STENCIL_BACK,
    GROUP_INTERLOCK,
    GROUP_DERIVATIVES,
    GROUP_RATE_X,
    GROUP_RATE_Y,
    GROUP_RATE_Z,
    GROUP_SIZE_X,
    GROUP_SIZE_Y,
    GROUP_SIZE_Z,
    GROUP_SIZE_X_ID,
    GROUP_SIZE_Y_ID,
    GROUP_SIZE_Z_ID,
    GROUP_COUNT
} ModeGroup;

/* A layout qualifier that is about the whole shader. */
typedef struct StageLayout {
    const char *name;
    uint16_t mode; /* SpvExecutionMode */
    uint8_t group;
    SpvStorageClass storage; /* it goes on a lone `in` or `out` */
    uint32_t least, most;    /* of its value; if it takes none, `least` counts a primitive's vertices */
    Availability availability;
    const char *variable; /* or else where this variable is redeclared */
} StageLayout;

typedef struct StageChoice {
    const StageLayout *layout;
    uint32_t value;
    SourcePosition position;
} StageChoice;

/* Null if the name is no such qualifier in this stage. NO_STORAGE stands for any. */
const StageLayout *glsl_find_stage_layout(const Glsl *glsl, const char *name, SpvStorageClass storage);
Expr *glsl_workgroup_size(Glsl *glsl, SourcePosition position);
void glsl_finish_stage(Glsl *glsl);

#endif
