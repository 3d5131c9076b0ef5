/* lower.h: from the checked tree to the IR. Nothing here knows which language the tree came from. */
#ifndef FRONTEND_LOWER_LOWER_H
#define FRONTEND_LOWER_LOWER_H

#include "frontend/layout.h"
#include "frontend/unit.h"
#include "spirv_builder/flow.h"
#include "spirv_builder/grammar.h"

/* A function lowered for one list of parameter types. There are several where by-reference arguments
 * differ in what the language ignores and SPIR-V does not: storage class, layout and image format. */
typedef struct Instance {
    struct Instance *next;
    Function *function;
    IrFunction *ir;
    const struct Place **referents; /* by parameter: the argument that it points at, or null */
} Instance;

struct Lowering {
    Unit *unit;
    IrModule *module;
    Arena *arena;
    /* Without a block, the lowering evaluates a constant expression, and makes no code.
     * Its location and flags are those of the expression being lowered. */
    IrBuilder builder;
    bool is_not_constant; /* the evaluation has failed */

    IrEntryPoint *entry;
    Instance *instance; /* the one being lowered */
    VEC(Instance *) instances;
    IrBlock *break_target, *continue_target;
    bool is_in_loop_step;        /* or in the condition of a `do`, from where the way back must be open */
    SourcePosition position;     /* of the statement */
    VEC(const Expr *) pending;   /* the links of operator chains that wait for their left operand */
    IrBlockVec open_merges;      /* of the `if` statements being lowered */
    VariableVec locals;          /* those that have been given storage in this function */
    Map constant_tables;         /* from a constant to the variable that lets it be indexed */
    IrInst *heaps[2];            /* of resources and of samplers */
    IrInstVec precise_values;    /* stored to precise variables */
    struct DebugLowering *debug; /* null unless locations are wanted */
};

/* The whole module. Reports what only shows here, such as a block that is too large. */
void lower_unit(Unit *unit);
/* The value of a node whose operands are constants, or null if that is not a constant expression. */
IrInst *lower_constant(Unit *unit, const Expr *expr);

/* Types: type.c */

/* The type of values, and of memory that has no layout. */
IrInst *lower_type(Type *type);
/* The type in memory of that layout. It has offsets and strides, and integers in place of bools. */
IrInst *lower_stored_type(Type *type, Layout layout);
/* The class as the target spells it. */
SpvStorageClass lower_storage_class(const Unit *unit, SpvStorageClass storage);
/* Gives a storage buffer's block the decoration that the target wants. */
void mark_as_storage_buffer(const Unit *unit, Type *block);
/* Gives the physical pointer types made so far their targets. Call it before looking through one. */
void complete_pointers(TypeTable *table);

/* Values: value.c, convert.c, expression.c, operator.c */

/* Emits an instruction, or in a constant expression evaluates it. Use these rather than the builder. */
IrInst *emit(Lowering *lowering, SpvOp op, IrInst *type, uint32_t count, const IrArgument *arguments);
IrInst *emit_values(Lowering *lowering, SpvOp op, IrInst *type, uint32_t count, IrInst *const *values);
IrInst *emit_unary(Lowering *lowering, SpvOp op, IrInst *type, IrInst *operand);
IrInst *emit_binary(Lowering *lowering, SpvOp op, IrInst *type, IrInst *left, IrInst *right);
IrInst *emit_glsl(Lowering *lowering, enum GLSLstd450 instruction, IrInst *type, uint32_t count,
                  IrInst *const *values);
IrInst *emit_extract(Lowering *lowering, IrInst *composite, uint32_t index);
/* The scalar in each of `count` components. A value that is a vector already is returned as it is. */
IrInst *emit_splat(Lowering *lowering, IrInst *value, uint32_t count);
/* The components listed; one gives a scalar. */
IrInst *emit_swizzle(Lowering *lowering, IrInst *vector, Swizzle swizzle);
/* Of scalars or vectors, with a scalar or vector condition. */
IrInst *emit_select(Lowering *lowering, IrInst *condition, IrInst *if_true, IrInst *if_false);
/* These go by the front end's type, so they also serve for HLSL's vectors and matrices of size 1. */
IrInst *emit_part(Lowering *lowering, IrInst *value, Type *type, uint32_t index);
IrInst *emit_composite(Lowering *lowering, Type *type, IrInst *const *parts);
bool is_its_own_part(const Type *type);
IrInst *emit_matrix_swizzle(Lowering *lowering, IrInst *matrix, Type *type, Swizzle swizzle);
IrInst *emit_cooperative_splat(Lowering *lowering, IrInst *scalar, Type *type);
/* For an operation that takes instructions for each scalar of the type. Too many are fatal. */
void require_few_leaves(Lowering *lowering, const Type *type);
/* Says that the expression is not constant after all, and returns an undef to go on with. */
IrInst *give_up_evaluation(Lowering *lowering, IrInst *type);
/* What EXPR_CONVERT means. */
IrInst *emit_conversion(Lowering *lowering, IrInst *value, Type *from, Type *to);
/* What EXPR_BINARY means. */
IrInst *emit_operator(Lowering *lowering, TokenKind op, Type *result, IrInst *left, Type *left_type,
                      IrInst *right, Type *right_type);
/* Ends the block with an instruction such as OpKill. Code after it goes to a block that nothing reaches. */
void emit_terminator(Lowering *lowering, SpvOp op, uint32_t count, const IrArgument *arguments);
/* A block to be filled later; `start_block` moves the cursor there. */
IrBlock *new_block(Lowering *lowering);
void start_block(Lowering *lowering, IrBlock *block);

/* Null for a void expression. */
IrInst *lower_value(Lowering *lowering, const Expr *expr);
/* The values of all operands, left to right. */
IrInst **lower_operands(Lowering *lowering, const Expr *expr);
/* What `lower_value` does for some kinds. A binary step is given its left operand's value. */
IrInst *lower_unary(Lowering *lowering, const Expr *expr);
IrInst *lower_binary_step(Lowering *lowering, const Expr *expr, IrInst *left);
IrInst *lower_conditional(Lowering *lowering, const Expr *expr);
IrInst *lower_construct(Lowering *lowering, const Expr *expr);
IrInst *lower_resize(Lowering *lowering, const Expr *expr);
SpvOp cooperative_length_opcode(const IrInst *matrix_type);
/* IR_DECORATION_FLAGS for the instructions that compute it. */
uint16_t decoration_flags(const Expr *expr);
bool is_relaxed(Type *type, uint8_t precision);

/* Places: place.c, memory.c, heap.c */

enum { PLACE_INDEXES = 4 };

/* An assignable intrinsic. Its parts are reached in a variable that is filled from it and written back. */
typedef struct Accessor {
    const Expr *call;
    IrInst **operands;
    IrInst *stand_in;
} Accessor;

/* Somewhere that can be read or written. Its indexes have been evaluated; its access chain is made late. */
typedef struct Place {
    Type *type; /* of what `base` and `indexes` select, before the swizzle */
    IrInst *base;
    IrInst *indexes[PLACE_INDEXES];
    uint8_t index_count;
    Swizzle swizzle;
    Layout layout;
    uint16_t flags;      /* IR_DECORATION_FLAGS for its pointer and contents */
    uint32_t qualifiers; /* the flags of the variable and of each member on the way */
    uint32_t alignment;  /* behind a physical pointer */
    Accessor *accessor;
} Place;

/* Anything that is no l-value is put in a temporary. */
Place lower_place(Lowering *lowering, const Expr *expr);
Place place_of_variable(Lowering *lowering, Variable *variable);
/* The pointer to an image or sampler there is an untyped one. */
Place place_in_heap(Lowering *lowering, Variable *view, IrInst *index);
/* Selects an element or member; a member's index is a constant. */
void place_index(Lowering *lowering, Place *place, IrInst *index);
/* Selects one letter of a swizzle. */
void place_component(Lowering *lowering, Place *place, uint32_t letter);
/* Of a place without a swizzle. It points at the stored type. */
IrInst *place_pointer(Lowering *lowering, Place *place);
IrInst *place_load(Lowering *lowering, Place *place);
void place_store(Lowering *lowering, Place *place, IrInst *value);

enum { MAX_MEMORY_OPERANDS = 3 };

/* The memory operands that an access needs for its alignment and, under the Vulkan memory model, for its
 * qualifiers. Returns how many it wrote: none if the mask is empty. */
uint32_t place_memory_operands(Lowering *lowering, const Place *place, bool is_store, IrArgument *operands);
/* Whether other invocations can reach it. */
bool is_shared_memory(SpvStorageClass storage);
/* The scope at which accesses with these qualifier flags are coherent, or SpvScopeMax. */
SpvScope coherence_scope(uint32_t qualifiers);

/* Instructions that a shader names by number: numbered.c */

typedef struct NumberedInstruction {
    Intrinsic intrinsic; /* whose `lower` is `lower_numbered_instruction` */
    const char *set;     /* of extended instructions; null for the core */
    uint32_t number;
    const Function *function; /* whose parameters say how each operand is passed */
} NumberedInstruction;

typedef VEC(IrArgument) IrArgumentVec;

IrInst *lower_numbered_instruction(Lowering *lowering, const Expr *call);
/* What is wrong, unless the operands are as many as the grammar has, each an id or a literal as it says. */
const char *check_operand_kinds(const GrammarEntry *entry, uint32_t count, const IrArgument *operands);
/* A string or a known scalar, which can be spelt in words. */
bool is_literal_operand(const Expr *value);
void add_literal_words(Arena *arena, IrArgumentVec *operands, const IrInst *constant);

/* Variables and functions: variable.c, function.c, statement.c, precise.c */

/* Its address, or a parameter's value. Storage is made on first use. */
IrInst *lower_variable(Lowering *lowering, Variable *variable);
/* Gives a variable or parameter its name and precision. */
void describe_value(Lowering *lowering, IrInst *value, const Variable *variable);
/* Decorates a variable, or a member of a block, as its qualifiers say. */
void lower_qualifiers(IrModule *module, IrInst *target, int32_t member, const Qualifiers *qualifiers);
IrInst *lower_call(Lowering *lowering, const Expr *call);
/* A function that an instruction names. It has no by-reference parameters. */
IrFunction *lower_function_reference(Lowering *lowering, Function *function);
/* Code from here on is for this position, unless it is zero. */
void lower_position(Lowering *lowering, SourcePosition position);
void lower_statements(Lowering *lowering, const Stmt *first);
/* Marks NoContraction all arithmetic that the precise values depend on. */
void propagate_precise(Lowering *lowering);

#endif
