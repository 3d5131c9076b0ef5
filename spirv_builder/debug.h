/* debug.h: debug information, kept where it cannot change the code.
 *
 * It has three parts, and none is an instruction or a use:
 * - Nodes describe the source: its files, types, functions, scopes and variables.
 * - Each instruction has a location: a line, a scope, and the calls through which it was inlined.
 * - Records, which stand between instructions, say where a variable lives or what it holds from there on.
 *
 * Front ends and the reader make these, and the editing calls keep them true. Passes need nothing here.
 */
#ifndef SPIRV_BUILDER_DEBUG_H
#define SPIRV_BUILDER_DEBUG_H

#include "spirv_builder/builder.h"
#include "support/source.h"

/* The instructions that sprig makes or looks into. Both DebugInfo sets number them alike. */
typedef enum {
    DEBUG_INFO_NONE = 0,
    DEBUG_COMPILATION_UNIT = 1,
    DEBUG_TYPE_BASIC = 2,
    DEBUG_TYPE_POINTER = 3,
    DEBUG_TYPE_ARRAY = 5,
    DEBUG_TYPE_VECTOR = 6,
    DEBUG_TYPE_FUNCTION = 8,
    DEBUG_TYPE_COMPOSITE = 10,
    DEBUG_TYPE_MEMBER = 11,
    DEBUG_GLOBAL_VARIABLE = 18,
    DEBUG_FUNCTION = 20,
    DEBUG_LEXICAL_BLOCK = 21,
    DEBUG_BLOCK_DISCRIMINATOR = 22,
    DEBUG_SCOPE = 23,
    DEBUG_NO_SCOPE = 24,
    DEBUG_INLINED_AT = 25,
    DEBUG_LOCAL_VARIABLE = 26,
    DEBUG_DECLARE = 28,
    DEBUG_VALUE = 29,
    DEBUG_OPERATION = 30,
    DEBUG_EXPRESSION = 31,
    DEBUG_SOURCE = 35,
    DEBUG_FUNCTION_DEFINITION = 101,
    DEBUG_SOURCE_CONTINUED = 102,
    DEBUG_LINE = 103,
    DEBUG_NO_LINE = 104,
    DEBUG_ENTRY_POINT = 107,
    DEBUG_TYPE_MATRIX = 108,
} DebugOp;

/* The operands that local and global variables share, and those that follow in a global one. */
enum {
    DEBUG_VARIABLE_NAME,
    DEBUG_VARIABLE_TYPE,
    DEBUG_VARIABLE_SOURCE,
    DEBUG_VARIABLE_LINE,
    DEBUG_VARIABLE_COLUMN,
    DEBUG_VARIABLE_SCOPE,
    DEBUG_GLOBAL_LINKAGE_NAME,
    DEBUG_GLOBAL_STORAGE,
};

enum { DEBUG_COMPOSITE_MEMBERS = 9 };
enum { DEBUG_INLINED_LINE, DEBUG_INLINED_SCOPE, DEBUG_INLINED_OUTER };
enum { DEBUG_FLAG_PUBLIC = 3, DEBUG_FLAG_LOCAL = 4, DEBUG_FLAG_DEFINITION = 8, DEBUG_FLAG_FORWARD = 0x10 };
enum { DEBUG_OPERATION_DEREFERENCE = 0 };

typedef struct DebugNode DebugNode;

/* A node, or a global, or else a number. The global is not kept alive: if it goes, so does the operand. */
typedef struct DebugOperand {
    DebugNode *node;
    IrInst *global;
    uint32_t number;
} DebugOperand;

#define DEBUG_NODE(value) ((DebugOperand){ .node = (value) })
#define DEBUG_GLOBAL(value) ((DebugOperand){ .global = (value) })
#define DEBUG_NUMBER(value) ((DebugOperand){ .number = (value) })
#define DEBUG_OPERANDS(...)                                                                                  \
    (uint32_t) COUNT_OF(((DebugOperand[]){ __VA_ARGS__ })), (DebugOperand[])                                 \
    {                                                                                                        \
        __VA_ARGS__                                                                                          \
    }

/* An instruction of the module's DebugInfo set that stands outside of functions. */
struct DebugNode {
    uint32_t op;         /* DebugOp */
    uint32_t index;      /* dense: below `nodes.count` */
    bool is_optional;    /* written only if something refers to it */
    bool is_out_of_date; /* of a global variable: its storage does not always hold its value */
    uint32_t visit;      /* a number from `last_visit`, for walks that take each node once... */
    DebugNode *copy;     /* ...and what such a walk made of it */
    uint32_t operand_count;
    DebugOperand operands[];
};

/* What an IrLocation stands for. */
typedef struct DebugLocation {
    DebugNode *source; /* for a DebugLine */
    IrInst *path;      /* otherwise the string for an OpLine, or null if there is no line */
    DebugNode *scope, *inlined_at;
    uint32_t line, column, last_line, last_column;
    SourcePosition position; /* for diagnostics; zero in a module that was read */
} DebugLocation;

typedef enum { DEBUG_SET_NONE, DEBUG_SET_SHADER, DEBUG_SET_OPENCL } DebugSet;

typedef struct IrDebug {
    DebugSet set;
    const char *set_name; /* as it is imported */
    VEC(DebugNode *) nodes;
    VEC(DebugLocation) locations;
    uint32_t last_visit;
    /* Where each stretch of code that pruning has removed began. */
    VEC(SourcePosition) unreachable;
} IrDebug;

/* Starts tracking locations. Those without a source or path are never written, and serve only diagnostics. */
IrDebug *debug_enable(IrModule *module);

/* Nodes are written in the order that they were made. Without `operands`, the caller fills them in. */
DebugNode *debug_node(IrModule *module, DebugOp op, uint32_t count, const DebugOperand *operands);
/* A DebugSource, with as many continuations as the text needs. It may be null. */
DebugNode *debug_source(IrModule *module, const char *path, const char *text);
/* The scope around a variable or a lexical block; null for anything else. */
DebugNode *debug_parent_scope(const DebugNode *node);
/* A number or a constant as a number; UINT32_MAX for anything else. */
uint32_t debug_number(DebugOperand operand);
/* Whether a DebugExpression does nothing but follow a pointer. */
bool debug_is_dereference(const DebugNode *expression);

IrLocation debug_add_location(IrModule *module, const DebugLocation *location);
/* Zero if it is not known. */
SourcePosition debug_position(const IrModule *module, IrLocation location);

static inline const DebugLocation *debug_location_of(const IrModule *module, IrLocation location)
{
    return &module->debug->locations.items[location];
}

/* At the cursor: a DebugLocalVariable lives at `pointer`, or holds `value` from here on. */
void debug_declare(IrBuilder *builder, DebugNode *variable, IrInst *pointer);
void debug_assign(IrBuilder *builder, DebugNode *variable, IrInst *value);
/* Lets a DebugGlobalVariable follow its storage, should that become a local variable. */
void debug_declare_global(IrModule *module, DebugNode *variable);

/* For the reader, once it has built all else: takes in the lines and either DebugInfo set. */
void debug_lift(IrModule *module, const struct SpirvListing *listing, Arena *scratch);
DebugSet debug_set_named(const char *import_name);

/* Removes names, sources, lines and DebugInfo. True if there were any. */
bool debug_strip(IrModule *module, Arena *scratch);
/* Removes all NonSemantic instructions, and the decorations that only serve reflection. Likewise. */
bool debug_strip_nonsemantic(IrModule *module, Arena *scratch);

#endif
