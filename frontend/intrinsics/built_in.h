/* built_in.h: built-in functions as rows of constant data, for both languages.
 *
 * One row covers a family of overloads: its signature is written in terms of a generic type T. At a call, the
 * language picks the T's that the arguments suggest, and only those overloads are ever made.
 * rows.h has the shorthand in which tables are written, and call.h says how a row is lowered.
 */
#ifndef FRONTEND_INTRINSICS_BUILT_IN_H
#define FRONTEND_INTRINSICS_BUILT_IN_H

#include "frontend/check/checker.h"

/* A parameter or a result: a scalar, a shape, an array length, a role and flags. Zero ends a list. */
typedef uint32_t Slot;

/* A slot's scalar is one of these, or SCALAR_FIXED plus a Scalar. */
typedef enum {
    SCALAR_OF_T,
    SCALAR_SIGNED_T, /* these three are as wide as T's */
    SCALAR_UNSIGNED_T,
    SCALAR_FLOAT_T,
    SCALAR_WIDENED_T, /* T's, but of 32 bits at least */
    SCALAR_FIXED,
} SlotScalar;

/* Shapes 1 to 4 are that many components. */
typedef enum {
    SHAPE_BY_ROLE,
    SHAPE_OF_T = MAX_VECTOR + 1,
    SHAPE_OF_ARGUMENT,
    SHAPE_TRANSPOSED_T,
    SHAPE_OUTER_PRODUCT,
    SHAPE_AFFINE, /* four columns of three */
    SHAPE_ANY,    /* the argument's own type, for the row's `check` to judge */
    SHAPE_VOID,
} SlotShape;

/* What an operand is for, where its position does not say. */
typedef enum {
    ROLE_NONE,
    ROLE_RESULT, /* an output that receives what the instruction yields */

    ROLE_IMAGE,
    ROLE_SAMPLER,
    ROLE_COORDINATE,
    ROLE_COORDINATE_AND_LOD, /* the level is the last component */
    ROLE_REFERENCE,          /* for depth comparison */
    ROLE_BIAS,
    ROLE_LOD,
    ROLE_GRADIENT, /* there are two */
    ROLE_OFFSET,
    ROLE_OFFSETS,
    ROLE_SAMPLE,
    ROLE_MIN_LOD,
    ROLE_COMPONENT,
    ROLE_TEXEL,
    ROLE_RESIDENCY,
    ROLE_SIZE,
    ROLE_GRANULARITY, /* of a footprint; whether it is coarse comes next, and then the output */
    ROLE_FOOTPRINT,

    ROLE_MEMORY, /* of an atomic operation */
    ROLE_DATA,
    ROLE_COMPARAND,
    ROLE_EXECUTION_SCOPE,
    ROLE_SCOPE,
    ROLE_SEMANTICS, /* storage classes, then ordering */
    ROLE_UNEQUAL_SEMANTICS,

    ROLE_LANGUAGE, /* the first of the roles that a language adds */
} Role;

enum {
    SLOT_SHAPE_SHIFT = 5,
    SLOT_LENGTH_SHIFT = 9,
    SLOT_ROLE_SHIFT = 12,

    SLOT_OUT = 1 << 18,
    SLOT_IN_OUT = 1 << 19,
    SLOT_POINTER = 1 << 20,  /* the instruction takes its address */
    SLOT_WRITTEN = 1 << 21,  /* and writes through it */
    SLOT_CONSTANT = 1 << 22, /* which may specialize */
    SLOT_KNOWN = 1 << 23,    /* a constant that may not */
    SLOT_OPTIONAL = 1 << 24, /* the arguments may end before this one */
    SLOT_REPEATED = 1 << 25, /* takes all the remaining arguments, if there are any */
    SLOT_SPREAD = 1 << 26,   /* a scalar that the instruction wants in each of T's components */
};

static inline uint32_t slot_scalar(Slot slot)
{
    return slot & ((1U << SLOT_SHAPE_SHIFT) - 1);
}

static inline uint32_t slot_shape(Slot slot)
{
    return slot % (1U << SLOT_LENGTH_SHIFT) >> SLOT_SHAPE_SHIFT;
}

static inline uint32_t slot_length(Slot slot)
{
    return slot % (1U << SLOT_ROLE_SHIFT) >> SLOT_LENGTH_SHIFT;
}

static inline uint32_t slot_role(Slot slot)
{
    return slot % SLOT_OUT >> SLOT_ROLE_SHIFT;
}

/* The shapes that T may have. Where the first parameter is an image, T is that image, and it must match one
 * form and one use. */
enum {
    FORM_SCALAR = 1 << 0,
    FORM_VECTOR = 1 << 1, /* also a cooperative one, or one whose length specializes */
    FORM_MATRIX = 1 << 2,
    FORM_SQUARE_MATRIX = 1 << 3,

    FORM_1D = 1 << 5,
    FORM_2D = 1 << 6,
    FORM_CUBE = 1 << 7,
    FORM_RECTANGLE = 1 << 8,
    FORM_1D_ARRAY = 1 << 9,
    FORM_2D_ARRAY = 1 << 10,
    FORM_CUBE_ARRAY = 1 << 11,
    FORM_SHADOW_SHIFT = 7, /* from each of those seven to its shadow sampler */
    FORM_3D = 1 << 19,
    FORM_BUFFER = 1 << 20,
    FORM_MULTISAMPLED = 1 << 21,
    FORM_MULTISAMPLED_ARRAY = 1 << 22,
    FORM_SUBPASS = 1 << 23,
    FORM_MULTISAMPLED_SUBPASS = 1 << 24,
    FORM_ATTACHMENT = 1 << 25,

    USE_COMBINED = 1 << 26, /* with a sampler */
    USE_TEXTURE = 1 << 27,
    USE_STORAGE = 1 << 28,
};

typedef enum {
    SET_CORE,
    SET_GLSL,
    SET_DEBUG_PRINTF,
    SET_DEBUG_BREAK,
    SET_AMD_BALLOT,
    SET_AMD_GCN,
    SET_AMD_TRINARY,
    SET_AMD_VERTEX_PARAMETER,
} InstructionSet;

enum { DEBUG_PRINTF = 1, DEBUG_BREAK = 1 }; /* each is the one instruction of its set */

typedef enum {
    BUILT_IN_PURE = 1 << 0,
    BUILT_IN_EACH_COLUMN = 1 << 1,     /* of a matrix: the instruction takes only vectors */
    BUILT_IN_EACH_COMPONENT = 1 << 2,  /* and of a vector: it takes only scalars */
    BUILT_IN_SUBGROUP = 1 << 3,        /* the instruction's first operand is that scope */
    BUILT_IN_GROUP_OPERATION = 1 << 4, /* and its second is `constant`, as a word */
    BUILT_IN_APPENDS_CONSTANT = 1 << 5,
    BUILT_IN_PROJECTIVE = 1 << 6,
    BUILT_IN_NEEDS_DERIVATIVES = 1 << 7,
    BUILT_IN_HIGH_PRECISION = 1 << 8,
    BUILT_IN_NO_ARITHMETIC = 1 << 9, /* T may be a type that the shader can only store */
} BuiltInFlag;

typedef struct Call Call;

typedef struct BuiltIn {
    const char *name;
    uint8_t name_length;
    uint8_t set;                  /* InstructionSet */
    uint16_t flags;               /* BuiltInFlag */
    uint16_t codes[DOMAIN_COUNT]; /* the instruction, by the domain of T */
    uint16_t stages;              /* STAGE_BITs; zero for all */
    uint16_t constant;            /* for `emit` */
    uint32_t scalars, forms;      /* of T: TYPE_HOLDS and FORM bits. A row without forms has no T. */
    Slot result;
    const Slot *parameters;
    const void *needs; /* the language's */
    /* Applies the rules that a signature cannot express. Returns the call, another node, or an error. */
    Expr *(*check)(Checker *checker, Expr *call);
    /* Null for `emit_instruction`. */
    IrInst *(*emit)(Lowering *lowering, Call *call);
} BuiltIn;

/* Rows of one name are adjacent. All the names start with the prefix, which spares most searches the table.
 */
typedef struct BuiltInTable {
    const char *prefix;
    const BuiltIn *rows;
    uint32_t count;
} BuiltInTable;

/* Each list ends with a null. */
extern const BuiltInTable *const GLSL_FUNCTIONS[], *const HLSL_INTRINSICS[];

/* A row with its T, and the parameters that a call uses. The call's `intrinsic` points at one. */
typedef struct Overload {
    Intrinsic intrinsic;
    const BuiltIn *row;
    Type *generic;
    Slot *slots;
    Parameter *parameters;
} Overload;

static inline const Overload *overload_of(const Expr *call)
{
    return (const Overload *)call->intrinsic;
}

/* Finding and matching: signature.c */

/* The rows of that name; none if there is no such function. `tables` ends with a null. */
BuiltInTable built_in_find(const BuiltInTable *const *tables, const Name *name);
void built_in_suggest(const BuiltInTable *const *tables, Suggestion *suggestion);
/* Whether T may have this type's shape. */
bool built_in_takes_form(const BuiltIn *row, const Type *type);

/* The language's type for a slot of SHAPE_BY_ROLE, given its argument if there is one. Null leaves the
 * parameter out, as for the level of an image that has none. */
typedef Type *RoleType(Checker *checker, const Overload *overload, Slot slot, const Expr *argument);

typedef enum { FIT_NONE, FIT_CONVERTED, FIT_EXACT } Fit;

/* Has as many parameters as there are arguments, if the row allows that number. */
Candidate built_in_candidate(Checker *checker, const BuiltIn *row, Type *generic, ExprVec arguments,
                             RoleType *role_type);
/* That of the argument that fits its parameter worst. */
Fit built_in_fit(Checker *checker, const Candidate *candidate, ExprVec arguments);
/* `make_call`, then the row's rules. */
Expr *built_in_call(Checker *checker, const Candidate *candidate, SourcePosition position, ExprVec arguments);
/* A `check` for a format string and the values to print. */
Expr *built_in_check_printf(Checker *checker, Expr *call);
/* The call's first operand with this role, or null. */
Expr **operand_with_role(Expr *call, uint32_t role);

/* The coordinates within one layer of an image, and those with the layer. */
uint32_t image_dimension_count(const Type *image);
uint32_t image_coordinate_count(const Type *image);
/* The components of its size. */
uint32_t image_size_count(const Type *image);
bool image_has_levels(const Type *image);

/* The lowering of all overloads: call.c */
IrInst *lower_built_in(Lowering *lowering, const Expr *expr);

#endif
