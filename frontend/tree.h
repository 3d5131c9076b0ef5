/* tree.h: the one tree of both languages.
 *
 * A parser makes a tree of syntax, which has no types. The checker leaves that as it is, so that a
 * template can be checked again, and makes a second tree in which names are resolved, conversions are
 * explicit and constant expressions are folded. The lowering sees only the second, and no language.
 */
#ifndef FRONTEND_TREE_H
#define FRONTEND_TREE_H

#include "frontend/token.h"
#include "frontend/type.h"

typedef struct Expr Expr;
typedef struct Stmt Stmt;
typedef struct Declaration Declaration;
typedef struct Variable Variable;
typedef struct Function Function;
typedef struct Intrinsic Intrinsic;
typedef VEC(Expr *) ExprVec;

/* In the comments, a, b and c are the operands. */
typedef enum {
    /* Syntax only. Types are written as expressions too: `vec3[2]` is an index of a name. */
    EXPR_LITERAL,    /* `token`: a number, string, or the name true or false */
    EXPR_NAME,       /* `name` */
    EXPR_FIELD,      /* a.`name` */
    EXPR_APPLY,      /* a(b, c...): a call, a method call or a constructor */
    EXPR_TEMPLATE,   /* a<b, c...> */
    EXPR_CAST,       /* (a) b */
    EXPR_LIST,       /* { a, b... } */
    EXPR_DEFINITION, /* `declaration`: a struct defined where a type is wanted */
    EXPR_POSTFIX,    /* a++ or a-- */
    EXPR_SPECIAL,    /* a form that one language has; `op` and `special` are its own */

    /* Both. `op` is the operator's TokenKind. */
    EXPR_UNARY,
    EXPR_BINARY,      /* checked: on each component, where one operand may be a scalar; == and != too */
    EXPR_CONDITIONAL, /* a ? b : c; checked: only one arm runs, unless a is a vector or matrix */
    EXPR_ASSIGN,      /* syntax: also compound */
    EXPR_INDEX,       /* a[b]; syntax: also a[] */
    EXPR_SEQUENCE,    /* a, b... */

    /* Checked only. */
    EXPR_ERROR,
    EXPR_CONSTANT,    /* `value`: a plain or specialization constant, or an OpString */
    EXPR_VARIABLE,    /* `variable` */
    EXPR_FUNCTION,    /* `function`, named as an argument of a built-in */
    EXPR_MEMBER,      /* a's `member` */
    EXPR_SWIZZLE,     /* a's components that `swizzle` lists */
    EXPR_DEREFERENCE, /* what the pointer a points at */
    EXPR_ADDRESS,     /* a pointer to a */
    EXPR_LENGTH,      /* of the runtime array or cooperative matrix a */
    EXPR_CONVERT,     /* a with other scalars, spread over more of them, or cut to fewer */
    EXPR_COMPOSE,     /* a composite of exactly these parts */
    EXPR_CONSTRUCT,   /* a composite of the operands' scalars, in order and converted */
    EXPR_RESIZE,      /* a matrix with the scalar a on its diagonal, or the matrix a over the identity */
    EXPR_PRODUCT,     /* of linear algebra, between matrices and vectors */
    EXPR_EQUALITY,    /* == or != on whole values: one bool */
    EXPR_LOGICAL,     /* && or || on scalars: b runs only if it matters */
    EXPR_UPDATE,      /* a = c, where c reads a's old value through the EXPR_SHARED b. A fourth operand is an
                       * EXPR_SHARED to evaluate before a is read. `op` is set to yield the old value. */
    EXPR_LET,         /* evaluates the EXPR_SHARED a, then yields b, which may use a many times */
    EXPR_SHARED, /* the `value` that an enclosing EXPR_LET or EXPR_UPDATE gave it, from a if it has one */
    EXPR_NON_UNIFORM, /* a, which may differ between invocations */
    EXPR_CALL,        /* `function`(a, b...) */
    EXPR_INTRINSIC,   /* `intrinsic`(a, b...) */
    EXPR_KIND_COUNT
} ExprKind;

/* A node has the flags of its operands too. */
typedef enum {
    EXPR_HAS_EFFECTS = 1 << 0,
    EXPR_NEEDS_GUARD = 1 << 1, /* unsafe or costly to evaluate where the source would not */
    EXPR_IS_NON_UNIFORM = 1 << 2,
    EXPR_READS_VARIABLE = 1 << 3,
    EXPR_IS_LITERAL = 1 << 4, /* a constant made of literals alone; not inherited from one operand */
} ExprFlag;

/* In a matrix, each letter is column * MAX_VECTOR + row. */
typedef struct Swizzle {
    uint8_t count;
    uint8_t letters[MAX_VECTOR];
} Swizzle;

struct Expr {
    uint8_t kind, op, flags;
    uint8_t precision;
    SourcePosition position;
    Type *type;
    union {
        const Token *token;
        Name *name;
        Declaration *declaration;
        void *special;
        IrInst *value;
        Variable *variable;
        Function *function;
        const Intrinsic *intrinsic;
        uint32_t member;
        Swizzle swizzle;
    };
    uint32_t count;
    Expr *operands[];
};

/* A word that qualifies something, with its arguments: a keyword, `location = 0`, `[unroll(4)]`, a semantic.
 */
typedef enum {
    ANNOTATION_KEYWORD,
    ANNOTATION_LAYOUT,
    ANNOTATION_ATTRIBUTE,
    ANNOTATION_SEMANTIC
} AnnotationKind;

typedef struct Annotation {
    struct Annotation *next;
    AnnotationKind kind;
    SourcePosition position;
    Name *scope, *name; /* `scope::name`; the scope is usually null */
    ExprVec arguments;
} Annotation;

typedef struct Declarator {
    struct Declarator *next;
    SourcePosition position;
    Name *name;    /* null for an unnamed parameter */
    ExprVec sizes; /* of arrays, outermost first; null for `[]` */
    Annotation *annotations;
    Expr *initializer;
} Declarator;

typedef enum {
    DECLARATION_VARIABLES, /* or members, or a parameter; may lack the type or the declarators */
    DECLARATION_FUNCTION,  /* one declarator; `members` are the parameters; no body in a prototype */
    DECLARATION_STRUCT,
    DECLARATION_BLOCK, /* at most one declarator, for the instance */
    DECLARATION_PRECISION,
    DECLARATION_LANGUAGE, /* the first of the kinds that a language adds */
} DeclarationKind;

/* Syntax only. */
struct Declaration {
    Declaration *next;
    int kind;
    SourcePosition position;
    Annotation *annotations;
    Expr *type;
    Name *name; /* of a struct or block */
    Declarator *declarators;
    Declaration *members;
    Stmt *body;
    void *special; /* the language's */
};

typedef enum {
    STMT_DECLARATION, /* syntax only */
    STMT_VARIABLE,    /* checked only: `variable` starts here, with the initial `value` if there is one */
    STMT_EXPRESSION,  /* `value` is null in an empty statement */
    STMT_BLOCK,       /* `body` is a list */
    STMT_IF,          /* `value`, `body`, `otherwise` */
    STMT_SWITCH,      /* `value`; `body` is a list, with the labels in it */
    STMT_CASE,        /* `value` is null for default */
    STMT_LOOP,        /* `start`, a list; the condition `value` and the `step`, each optional; `body` */
    STMT_DO,          /* `body`, `value` */
    STMT_BREAK,
    STMT_CONTINUE,
    STMT_RETURN,
    STMT_INSTRUCTION, /* `op`, without operands: discard and its kin */
} StmtKind;

typedef struct Control {
    uint32_t mask; /* SPIR-V's, for a selection or loop */
    VEC(uint32_t) arguments;
} Control;

struct Stmt {
    Stmt *next;
    uint16_t kind;
    uint16_t op;
    SourcePosition position;
    Expr *value;
    Stmt *body;
    union {
        Stmt *otherwise, *start;
        Declaration *declaration;
        Variable *variable;
        SourcePosition end; /* of a block: its closing brace */
    };
    Expr *step;
    union {
        Annotation *attributes; /* syntax */
        const Control *control; /* checked; may be null */
    };
};

Expr *expr_new(Arena *arena, ExprKind kind, SourcePosition position, uint32_t count, Expr *const *operands);
Stmt *stmt_new(Arena *arena, StmtKind kind, SourcePosition position);

/* Expands to a count and an array of operands. */
#define OPERANDS(...)                                                                                        \
    (uint32_t) COUNT_OF(((Expr *[]){ __VA_ARGS__ })), (Expr *[])                                             \
    {                                                                                                        \
        __VA_ARGS__                                                                                          \
    }

/* The next of a list. A tree lies in memory in about its own order, so this asks early for what follows: a
 * function of thousands of statements does not stay in the cache. */
static inline const Stmt *stmt_next(const Stmt *stmt)
{
    enum { LEAD = 4096, SPAN = 960 }; /* bytes */
    prefetch(stmt, LEAD, SPAN);
    return stmt->next;
}

static inline bool expr_is_error(const Expr *expr)
{
    return type_is_error(expr->type);
}

/* Where its first operand is an l-value, so is it. */
static inline bool expr_selects_part(const Expr *expr)
{
    return expr->kind == EXPR_MEMBER || expr->kind == EXPR_INDEX || expr->kind == EXPR_SWIZZLE ||
           expr->kind == EXPR_NON_UNIFORM;
}

/* Its value is known now, and no specialization can change it. */
static inline bool expr_is_known(const Expr *expr)
{
    return expr->kind == EXPR_CONSTANT && ir_is_constant(expr->value);
}

#endif
