/* program.h: a random program, as a tree that can be printed in either language and run.
 *
 * Nothing here comes from the compiler but the arena, so that a mistake there is not repeated here.
 * A program reads a uniform block and changes a struct in a storage buffer; that struct is its result.
 * It runs in a few invocations, each with a struct of its own and other values in it.
 */
#ifndef TOOLS_RANDOM_PROGRAM_H
#define TOOLS_RANDOM_PROGRAM_H

#include "support/text.h"

enum { INVOCATIONS = 3, MOST_SCALARS = 48, MOST_MEMBERS = 6 };

typedef enum { GLSL, HLSL } Language;

/* ---- Types ---- */

typedef enum { BOOL, FLOAT, INT, UINT, INT8, UINT8, INT16, UINT16, INT64, UINT64, SCALAR_KINDS } Scalar;
typedef enum { SHAPE_SCALAR, SHAPE_VECTOR, SHAPE_MATRIX, SHAPE_ARRAY, SHAPE_STRUCT } Shape;

/* A matrix is `count` vectors: GLSL's columns, and HLSL's rows. Equal types are one object. */
typedef struct Type {
    Shape shape;
    Scalar scalar;
    uint32_t count, scalar_count;
    uint32_t number;                        /* of a struct, for its name */
    const struct Type *parts[MOST_MEMBERS]; /* only a struct has more than one */
} Type;

typedef struct Types {
    Arena *arena;
    VEC(const Type *) made;
} Types;

const Type *type_numeric(Types *types, Scalar scalar, uint32_t count); /* a scalar or a vector */
const Type *type_repeating(Types *types, Shape shape, const Type *part, uint32_t count);
const Type *type_part(const Type *type, uint32_t index);
/* How many scalars come before a part. */
uint32_t type_part_start(const Type *type, uint32_t index);
Scalar type_scalar_at(const Type *type, uint32_t index);
uint32_t scalar_width(Scalar scalar);
bool scalar_is_signed(Scalar scalar);

/* Integers are extended to 64 bits as their type says. */
typedef union Number {
    uint64_t bits;
    int64_t integer;
    double real;
} Number;

typedef struct Value {
    Number at[MOST_SCALARS];
} Value;

Number number_of(Scalar scalar, uint64_t bits);

typedef enum { STD140, STD430, SCALAR_LAYOUT } Packing;

typedef struct Layout {
    Packing packing;
    bool relaxes_vectors;     /* as DXC does */
    bool transposes_matrices; /* each vector in memory holds one component of each of the matrix's */
} Layout;

uint32_t layout_stride(Layout layout, const Type *type);
/* Leaves the padding as it is. */
void layout_write(Layout layout, const Type *type, const Number *numbers, uint8_t *bytes);

/* ---- Operators ---- */

/* clang-format off */
typedef enum {
    NO_OPERATOR, ADD, SUBTRACT, MULTIPLY, DIVIDE, REMAINDER, BIT_AND, BIT_OR, BIT_XOR, SHIFT_LEFT, SHIFT_RIGHT,
    MINIMUM, MAXIMUM, STEP, NEGATE, BIT_NOT, ABSOLUTE, SIGN, FLOOR, FRACTION, COUNT_BITS, REVERSE_BITS,
    HIGHEST_BIT, MULTIPLY_ADD, BLEND, NOT, SELECT, LESS, AT_MOST, GREATER, AT_LEAST, EQUAL, UNEQUAL,
    /* The rest do not work component by component. */
    ANY, ALL, SAME, DOT, MATRIX_TIMES_VECTOR, VECTOR_TIMES_MATRIX, MATRIX_TIMES_MATRIX, TRANSPOSE,
    OPERATOR_COUNT
} Operator;
/* clang-format on */

typedef struct OperatorForm {
    uint32_t arity;
    uint32_t scalars; /* a bit for each kind that its operands may have */
    /* $0 to $2 are the operands and $T is the result's type. A missing form is the same as the first. */
    const char *glsl, *hlsl, *glsl_vector;
} OperatorForm;

extern const OperatorForm OPERATORS[OPERATOR_COUNT];

/* These are false where the result is undefined, or is a float that rounding could change. */
bool operate(Operator op, const Type *type, const Type *const *types, const Value *operands, Value *result);
bool convert(Scalar from, Scalar to, Number *number);

/* ---- The tree ---- */

/* clang-format off */
typedef enum {
    LOCAL, PARAMETER_IN, PARAMETER_OUT, PARAMETER_INOUT, PRIVATE, SHARED, CONSTANT, SPECIALIZED, UNIFORM, BUFFER
} Storage;
/* clang-format on */

typedef struct Variable {
    const Type *type;
    Storage storage;
    uint32_t number; /* for its name */
    bool is_read_only, is_unset;
    Value value;
    const Value *inputs; /* what the host gives it in each invocation; null if nothing */
} Variable;

typedef enum {
    /* Expressions, with their children. */
    LITERAL,
    VARIABLE,
    MEMBER,    /* a struct */
    ELEMENT,   /* a vector, matrix or array; an index */
    SWIZZLE,   /* a vector */
    CONSTRUCT, /* the parts */
    CONVERT,   /* a value */
    OPERATION, /* the operands */
    AND_THEN,  /* two bools */
    OR_ELSE,
    CHOICE,    /* a bool; two values */
    SEQUENCE,  /* two values */
    ASSIGN,    /* a place; a value */
    INCREMENT, /* a place */
    CALL,      /* the arguments */

    /* Statements. An expression is one too. */
    BLOCK,   /* statements */
    DECLARE, /* the initial value, if it has one */
    IF,      /* a bool; one or two blocks */
    FOR,     /* a declaration; a bool; a step; a block */
    WHILE,   /* a bool; a block */
    DO,      /* likewise */
    SWITCH,  /* an int; cases */
    CASE,    /* statements */
    BREAK,
    CONTINUE,
    RETURN,   /* the value, if the function has one */
    FUNCTION, /* declarations of the parameters; a block */
    STRUCT,
} Kind;

enum { DEFAULT_CASE = 1000 };
typedef enum { NO_HINT, HINT_EXPAND, HINT_KEEP } Hint;

typedef struct Node {
    Kind kind;
    const Type *type; /* of a value, or of a function's result; otherwise null */
    VEC(struct Node *) children;
    Operator op;
    /* A member, a case's label, a function's name, a Hint, two bits for each component of a swizzle, or
     * whether an increment gives the old value. */
    uint32_t detail;
    bool is_fixed; /* it keeps the program valid or defined, so it must stay */
    bool is_pure;  /* of a function: it changes nothing outside itself */
    Variable *variable;
    struct Node *function;
    const Number *numbers;
} Node;

typedef struct Program {
    uint64_t seed;
    Language language;
    Node *root; /* a block of structs, globals and functions; the last function is the one that runs */
    Variable *uniform, *buffer;
    Layout uniform_layout, buffer_layout;
} Program;

static inline Node *child(const Node *node, uint32_t index)
{
    return node->children.items[index];
}

/* A program whose every step is defined. */
Program *generate_program(Arena *arena, uint64_t seed, Language language);
/* A literal, or a construct of literals, with the same number everywhere. */
Node *plain_value(Arena *arena, const Type *type, uint32_t number);

/* Leaves the result in the buffer's variable. Gives the node at which the program is undefined, or null. */
Node *run_program(const Program *program, uint32_t invocation);

/* Programs that share a shader each have a slot, which sets their names and places in the buffers apart. */
enum { MOST_SLOTS = 32, BUFFER_SLOT_BYTES = 4096, UNIFORM_SLOT_BYTES = 1024, SPEC_IDS_PER_SLOT = 16 };
enum { BUFFER_BINDING, UNIFORM_BINDING };

/* Where in the buffer an invocation's struct lies. */
uint32_t buffer_offset(const Program *program, uint32_t slot, uint32_t invocation);
void print_shader(Text *text, Program *const *programs, uint32_t count);

/* SplitMix64. */
static inline uint64_t random_next(uint64_t *state)
{
    uint64_t bits = *state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

#endif
