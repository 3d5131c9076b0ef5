/* unit.h: a checked translation unit, which is all that the lowering is given. */
#ifndef FRONTEND_UNIT_H
#define FRONTEND_UNIT_H

#include "frontend/stage_sets.h"
#include "frontend/tree.h"
#include "support/diagnostics.h"

/* An array of resources that is a view of a descriptor heap, and has no binding. */
typedef struct HeapView {
    uint32_t stride; /* zero for the size of a descriptor */
    IrInst *array;   /* the lowering's: the type that indexes the heap */
} HeapView;

struct Variable {
    Name *name; /* null for a temporary, or a block without an instance name */
    Type *type;
    SourcePosition position; /* zero for a built-in */
    SpvStorageClass storage; /* a storage buffer is StorageBuffer in any SPIR-V version */
    Qualifiers qualifiers;
    IrInst *constant;    /* the value of a constant, which then has no storage */
    IrInst *initializer; /* a constant that a global starts with */
    Expr *default_value; /* of a parameter; checked */
    Variable *counter;   /* the buffer that CounterBuffer names */
    HeapView *heap;
    bool is_parameter, is_used, is_written;
    bool is_atomic;    /* an output parameter that an atomic operation reaches, so a copy will not do */
    bool is_on_demand; /* a global that is left out unless lowered code uses it */

    /* The lowering's: its address, or the value of a parameter that is never written. */
    IrInst *ir;
    bool ir_is_value;
    const struct Place *referent; /* what a parameter points at, if that is not a copy */
};

typedef VEC(Variable *) VariableVec;

typedef struct CallSite {
    Function *callee;
    SourcePosition position;
} CallSite;

struct Function {
    Name *name;
    SourcePosition position;
    Type *result;
    Qualifiers qualifiers; /* of the result */
    VariableVec parameters;
    Stmt *body; /* a block; null until it is defined */
    SpvFunctionControlMask control;
    const Intrinsic *intrinsic; /* what a call means, if the function is declared to be an instruction */
    Function *next_overload;
    VEC(CallSite) calls;
    bool is_reachable;          /* from the entry point */
    uint8_t visit;              /* for finding recursion */
    struct Instance *instances; /* the lowering's */
};

typedef struct Lowering Lowering;

/* A built-in operation. A table row may begin with one, and `call->intrinsic` then finds the row again. */
struct Intrinsic {
    /* Evaluates the call's operands, left to right, and makes the code. Null for a void result. */
    IrInst *(*lower)(Lowering *lowering, const Expr *call);
    /* A pure one is folded if its operands are constant. The others count as having effects. */
    bool is_pure;
    /* If it has these, a call is an l-value, such as a texel or a bit field. They get the operands' values.
     */
    IrInst *(*load)(Lowering *lowering, const Expr *call, IrInst *const *operands);
    void (*store)(Lowering *lowering, const Expr *call, IrInst *const *operands, IrInst *value);
    /* What `store` keeps of a value, if not all of it. */
    IrInst *(*narrow)(Lowering *lowering, const Expr *call, IrInst *value);
};

typedef struct Unit {
    const FrontendOptions *options;
    Arena *arena; /* for all but the IR */
    Diagnostics *diags;
    NameTable names;
    TypeTable types;
    IrModule *module; /* holds the constants from the start; its memory model is final after checking */
    Stage stage;
    SpvExecutionModel model;
    uint32_t language_version;

    VariableVec globals;
    VEC(Function *) functions;
    Function *entry;
    const char *entry_name;
    Stmt *first_initializer, *last_initializer; /* of globals: they run before the entry function's body */
    VEC(IrExecutionMode) modes;
    Map default_values; /* of specialization constants that are made from others */

    /* TYPE_HOLDS bits of the scalars that may only be stored and converted. No constant is made of them. */
    uint32_t storage_only_scalars;
    bool has_storage_buffer_class; /* the StorageBuffer class may be used, rather than BufferBlock */
    bool has_truncating_remainder; /* % takes the sign of its left operand, as in C */
} Unit;

void unit_add_mode(Unit *unit, SpvExecutionMode mode, uint32_t count, const IrArgument *arguments);
/* The plain constant that a constant is if nothing is specialized; null if that cannot be told. */
IrInst *unit_default_value(Unit *unit, IrInst *constant);
const char *stage_name(Stage stage);
SpvExecutionModel stage_model(Stage stage);

#endif
