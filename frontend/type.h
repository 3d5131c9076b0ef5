/* type.h: the types of both languages. */
#ifndef FRONTEND_TYPE_H
#define FRONTEND_TYPE_H

#include "frontend/qualifiers.h"
#include "spirv_builder/types.h"
#include "support/source.h"

typedef enum {
    SCALAR_BOOL,
    SCALAR_INT8,
    SCALAR_UINT8,
    SCALAR_INT16,
    SCALAR_UINT16,
    SCALAR_INT,
    SCALAR_UINT,
    SCALAR_INT64,
    SCALAR_UINT64,
    SCALAR_HALF,
    SCALAR_FLOAT,
    SCALAR_DOUBLE,
    SCALAR_BFLOAT,
    SCALAR_E4M3,
    SCALAR_E5M2,
    SCALAR_MIN_INT,
    SCALAR_MIN_UINT,
    SCALAR_MIN_FLOAT,  /* HLSL's min16 types: 32 bits of relaxed precision */
    SCALAR_PLAIN_HALF, /* HLSL's half where there are no 16-bit types: a float by another name */
    SCALAR_COUNT
} Scalar;

/* Also the column of an operator's opcode table. */
typedef enum { DOMAIN_BOOL, DOMAIN_SIGNED, DOMAIN_UNSIGNED, DOMAIN_FLOAT, DOMAIN_COUNT } Domain;

typedef struct ScalarInfo {
    uint8_t domain, width, float_format;
    bool is_relaxed;
} ScalarInfo;

extern const ScalarInfo SCALARS[SCALAR_COUNT];

typedef enum {
    TYPE_ERROR, /* fits everywhere, so that one mistake gives one message */
    TYPE_VOID,
    TYPE_SCALAR,
    TYPE_VECTOR,
    TYPE_MATRIX,
    TYPE_COOPERATIVE, /* scalars whose number the compiler cannot know: cooperative matrices and vectors */
    TYPE_ARRAY,
    TYPE_STRUCT,
    TYPE_POINTER, /* a buffer reference, or a handle to one of HLSL's buffers */
    TYPE_IMAGE,
    TYPE_SAMPLER,
    TYPE_SAMPLED_IMAGE,
    TYPE_SPIRV, /* any other SPIR-V type, such as a ray query */
    TYPE_STRING,
    TYPE_FUNCTION, /* of a function's name given to a built-in */
} TypeKind;

typedef struct Type Type;
typedef struct TypeTable TypeTable;

typedef struct ImageShape {
    uint16_t dimension; /* SpvDim */
    uint8_t depth;      /* 1 for a shadow sampler, 2 for unknown */
    bool is_arrayed, is_multisampled, is_storage;
    uint8_t format; /* SpvImageFormat; no part of the type's identity */
} ImageShape;

typedef struct Member {
    Name *name;
    Type *type;
    SourcePosition position;
    Qualifiers qualifiers;
} Member;

typedef enum {
    ARRAY_SIZED,
    ARRAY_UNSIZED, /* declared with `[]`: `count` grows with the constant indexes, until something sizes it */
    ARRAY_RUNTIME,
} ArraySizing;

/* A matrix is `count` columns, each an `element`, as in SPIR-V. HLSL calls those its rows. */
struct Type {
    uint8_t kind;            /* TypeKind */
    uint8_t scalar;          /* of a scalar, vector, matrix or cooperative type, and of an image's texels */
    uint8_t sizing;          /* ArraySizing */
    uint16_t depth;          /* of nested arrays and structs */
    uint32_t count;          /* of elements or members; for a length that specializes, its default */
    uint32_t contents;       /* TYPE_HOLDS bits for all that is in it, not following pointers */
    uint32_t nested_members; /* of a struct: its members, theirs, and so on */
    SourcePosition position;
    Type *element; /* also a pointer's target, and what HLSL's textures yield */
    TypeTable *table;
    const char *name; /* null where the language's `spell` can derive it */
    union {
        IrInst *specialized_length; /* of an array; null if it is plain */
        Member *members;
        ImageShape image;        /* a sampler uses only `depth` */
        SpvStorageClass storage; /* of a pointer */
    };
    const Qualifiers *block; /* makes a struct an interface block, with these qualifiers */
    IrInst *ir;              /* without a layout; given from the start to cooperative and SPIR-V types */
    struct LaidOut *layouts; /* the lowering's */
    void *details;           /* the language's */
};

/* Bits of `contents`: one for each scalar, then these. */
#define TYPE_HOLDS(scalar) (1U << (scalar))
enum {
    TYPE_HOLDS_OPAQUE = 1 << SCALAR_COUNT,
    TYPE_HOLDS_POINTER = TYPE_HOLDS_OPAQUE << 1,
    TYPE_HOLDS_MATRIX = TYPE_HOLDS_OPAQUE << 2,
    TYPE_HOLDS_ARRAY = TYPE_HOLDS_OPAQUE << 3,
    TYPE_HOLDS_STRUCT = TYPE_HOLDS_OPAQUE << 4,
    TYPE_HOLDS_RUNTIME_ARRAY = TYPE_HOLDS_OPAQUE << 5,
    TYPE_HOLDS_SPECIALIZED_ARRAY = TYPE_HOLDS_OPAQUE << 6,
    TYPE_HOLDS_COOPERATIVE = TYPE_HOLDS_OPAQUE << 7,
};

enum { MAX_VECTOR = 4 };

/* Numeric types are made on first use, once each, so they compare by address. For others use `type_equal`. */
struct TypeTable {
    Arena *arena;
    IrModule *module;
    const char *(*spell)(const Type *type); /* the language's name for a numeric, image or sampler type */
    Type *error, *void_type, *string;
    Type *scalars[SCALAR_COUNT];
    Map shapes, member_indexes;

    /* The lowering's. */
    const struct Unit *unit;
    Map strided_arrays;
    VEC(Type *) incomplete_pointers;
};

/* The language then sets `spell`. */
void type_table_init(TypeTable *table, Arena *arena, IrModule *module);
/* A type with an identity of its own, for the caller to fill in. */
Type *type_new(TypeTable *table, TypeKind kind, const char *name);
Type *type_scalar(TypeTable *table, Scalar scalar);
/* With a count of 1, the scalar. */
Type *type_vector(TypeTable *table, Scalar scalar, uint32_t count);
/* A vector even of one component, as HLSL has them. */
Type *type_true_vector(TypeTable *table, Scalar scalar, uint32_t count);
Type *type_matrix(TypeTable *table, Scalar scalar, uint32_t columns, uint32_t rows);
/* `ir` is the finished SPIR-V type, whose first operand is the component type. */
Type *type_cooperative(TypeTable *table, Scalar scalar, IrInst *ir);
Type *type_array(Type *element, uint32_t count);
Type *type_unsized_array(Type *element, ArraySizing sizing);
Type *type_specialized_array(Type *element, IrInst *length, uint32_t default_count);
/* Completes a type of kind TYPE_STRUCT. It keeps `members`. */
void type_set_members(Type *structure, Member *members, uint32_t count);
Type *type_pointer(Type *target, SpvStorageClass storage);
Type *type_image(TypeTable *table, TypeKind kind, Scalar scalar, ImageShape shape);
Type *type_spirv(TypeTable *table, const char *name, IrInst *ir);
/* The same shape of other scalars. */
Type *type_with_scalar(Type *type, Scalar scalar);
/* The same arrays, if `type` is any, of another innermost element. */
Type *type_with_innermost(Type *type, Type *innermost);

IrInst *scalar_ir_type(IrModule *module, Scalar scalar);
bool type_equal(const Type *a, const Type *b);
const char *type_name(const Type *type);
/* -1 if there is none. */
int32_t type_find_member(const Type *structure, const Name *name);
/* How many scalars, or opaque values, it flattens to; at most UINT32_MAX. */
uint64_t type_leaf_count(const Type *type);
/* The most leaves that a value may be taken apart into, or put together from. Each costs an instruction. */
enum { FLATTENING_LIMIT = 1 << 18 };

static inline bool type_is_error(const Type *type)
{
    return type->kind == TYPE_ERROR;
}

/* A scalar, vector or matrix, of any scalar. */
static inline bool type_is_numeric(const Type *type)
{
    return type->kind >= TYPE_SCALAR && type->kind <= TYPE_MATRIX;
}

static inline bool type_is_scalar_or_vector(const Type *type)
{
    return type->kind == TYPE_SCALAR || type->kind == TYPE_VECTOR;
}

/* Numeric or cooperative: arithmetic applies to each of its scalars. */
static inline bool type_has_scalar(const Type *type)
{
    return type->kind >= TYPE_SCALAR && type->kind <= TYPE_COOPERATIVE;
}

static inline bool type_is_aggregate(const Type *type)
{
    return type->kind == TYPE_ARRAY || type->kind == TYPE_STRUCT;
}

/* Whether `count` and `type_part` tell what it is made of. Of cooperative types, only vectors may. */
static inline bool type_has_parts(const Type *type)
{
    return type->kind >= TYPE_VECTOR && type->kind <= TYPE_STRUCT &&
           (type->kind != TYPE_COOPERATIVE || type->count);
}

static inline Domain type_domain(const Type *type)
{
    return (Domain)SCALARS[type->scalar].domain;
}

static inline uint32_t type_width(const Type *type)
{
    return SCALARS[type->scalar].width;
}

/* These three hold for any shape that has a scalar. */
static inline bool type_is_bool(const Type *type)
{
    return type_has_scalar(type) && type_domain(type) == DOMAIN_BOOL;
}

static inline bool type_is_float(const Type *type)
{
    return type_has_scalar(type) && type_domain(type) == DOMAIN_FLOAT;
}

static inline bool type_is_integer(const Type *type)
{
    return type_has_scalar(type) &&
           (type_domain(type) == DOMAIN_SIGNED || type_domain(type) == DOMAIN_UNSIGNED);
}

static inline Type *type_part(const Type *type, uint32_t index)
{
    return type->kind == TYPE_STRUCT ? type->members[index].type : type->element;
}

static inline Type *type_innermost(Type *type)
{
    while (type->kind == TYPE_ARRAY)
        type = type->element;
    return type;
}

#endif
