/* debug_state.h: what debug.c and debug_type.c share. */
#ifndef FRONTEND_LOWER_DEBUG_STATE_H
#define FRONTEND_LOWER_DEBUG_STATE_H

#include "frontend/lower/lower.h"
#include "spirv_builder/debug.h"

typedef struct DebugLowering {
    Unit *unit;
    IrModule *module;
    DebugLevel level;
    DebugLocation *files; /* by index: only the source or the path is set */
    Map renamed_files;    /* likewise, from the string of a path that `#line` gave */
    DebugNode *compilation_unit;
    DebugNode *scope;
    IrLocation last_location;

    Map types; /* by type and layout */
    uint32_t pointer_depth;
    DebugNode *none;
} DebugLowering;

/* The three operands with which a node says where something is declared. */
typedef struct DebugPlace {
    DebugOperand source, line, column;
} DebugPlace;

DebugPlace debug_place(DebugLowering *debug, SourcePosition position);
DebugOperand debug_text(DebugLowering *debug, const char *text);
DebugOperand debug_none(DebugLowering *debug);
DebugOperand debug_type(DebugLowering *debug, Type *type, Layout layout);

#endif
