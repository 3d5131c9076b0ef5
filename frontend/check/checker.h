/* checker.h: the core of the checker, which both languages drive.
 *
 * A `check_` function takes syntax, and a `make_` function checked operands; both return checked nodes.
 * Given an operand of the error type, they return an error and report nothing more.
 */
#ifndef FRONTEND_CHECK_CHECKER_H
#define FRONTEND_CHECK_CHECKER_H

#include "frontend/unit.h"

typedef struct Checker Checker;

enum { MAX_NESTING = 256 }; /* of expressions, statements and types */

/* Scopes: scope.c */

typedef enum {
    SYMBOL_VARIABLE,
    SYMBOL_MEMBER,   /* of a block without an instance name: `variable` and `member` */
    SYMBOL_FUNCTION, /* the first of the overloads; null if there are only built-in ones */
    SYMBOL_TYPE,
    SYMBOL_LANGUAGE, /* the first of the kinds that a language adds */
} SymbolKind;

enum { SCOPE_BUILT_IN, SCOPE_GLOBAL };

typedef struct Symbol {
    struct Symbol *shadowed;
    Name *name;
    uint16_t kind;
    uint16_t depth; /* of its scope */
    SourcePosition position;
    union {
        Variable *variable;
        Function *function;
        Type *type;
    };
    uint32_t member;
    const void *details; /* the language's */
} Symbol;

void scope_enter(Checker *checker);
void scope_leave(Checker *checker);
/* The innermost declaration, built-ins included, or null. */
Symbol *scope_find(Checker *checker, Name *name);
/* Reports a name that the current scope already has, and then declares it all the same. */
Symbol *scope_declare(Checker *checker, Name *name, int kind, SourcePosition position);
/* For `declare_built_in`: the symbol goes outside all others. */
Symbol *scope_declare_built_in(Checker *checker, Name *name, int kind);
/* Suggests a similar name, and declares this one as an error so that it is reported once. `what` is a noun.
 */
Expr *report_undeclared(Checker *checker, Name *name, SourcePosition position, const char *what);

/* A variable that is in no scope yet. Unless its storage is Function, it joins the unit's globals. */
Variable *variable_new(Checker *checker, Name *name, Type *type, SpvStorageClass storage,
                       SourcePosition position);
void declare_variable(Checker *checker, Variable *variable);
/* Gives a declared variable its checked, converted initial value, which may be null. A const with a
 * constant value becomes that constant. Returns the statement for a local, and null otherwise. */
Stmt *initialize_variable(Checker *checker, Variable *variable, Expr *value);

/* Nodes: node.c */

Expr *make_error(Checker *checker, SourcePosition position);
/* Reports the error too. */
Expr *fail_at(Checker *checker, SourcePosition position, const char *format, ...) PRINTF_LIKE(3, 4);
/* Takes its flags and precision from the operands. Fill in the rest, then pass it through `fold`. */
Expr *make_node(Checker *checker, ExprKind kind, Type *type, SourcePosition position, uint32_t count,
                Expr *const *operands);
/* The constant that a node with constant operands gives; else the node. */
Expr *fold(Checker *checker, Expr *expr);
Expr *make_constant(Checker *checker, Type *type, IrInst *value, SourcePosition position);
/* A whole number, in any scalar or vector type. */
Expr *make_number(Checker *checker, Type *type, int64_t value, SourcePosition position);
Expr *make_variable(Checker *checker, Variable *variable, SourcePosition position);
Expr *make_intrinsic(Checker *checker, const Intrinsic *intrinsic, Type *type, SourcePosition position,
                     uint32_t count, Expr *const *operands);
/* Wraps a value that is to be used more than once, inside `make_let(shared, body)`. */
Expr *make_shared(Checker *checker, Expr *value);
Expr *make_let(Checker *checker, Expr *shared, Expr *body);
/* The value of an integer constant, with the defaults of specialization constants where `may_specialize`.
 * Otherwise reports that `what` must be one. */
bool constant_integer(Checker *checker, const Expr *expr, bool may_specialize, const char *what,
                      int64_t *value);
/* An array of that checked size; unsized if it is null. */
Type *make_array_type(Checker *checker, Type *element, Expr *size, SourcePosition position);
/* `type_set_members`, within the limits on a struct's size. */
void complete_struct(Checker *checker, Type *structure, Member *members, uint32_t count);
/* Applies a declarator's sizes. */
Type *check_array_sizes(Checker *checker, Type *element, const Declarator *declarator);

/* offsets.c. In Vulkan a block's offsets need not ascend, as long as no two members overlap. */
void report_overlaps(Checker *checker, Type *block);

/* Specialization constants: specialization.c */

/* A new one, with this plain scalar as its default. */
IrInst *make_specialization_constant(Checker *checker, IrInst *value, uint32_t id);
/* The uvec3 of three uint constants. Before SPIR-V 1.6, one that specializes overrides the execution mode. */
IrInst *make_workgroup_size(Checker *checker, IrInst *const *sizes);
void add_workgroup_size_mode(Checker *checker, IrInst *size);

/* Literals: literal.c. `length` is that of the number without its suffix. */

/* Decimal, octal or hexadecimal. Reports what is malformed or too large. */
bool read_integer(Checker *checker, const Token *token, size_t length, uint64_t *value);
Expr *make_float_literal(Checker *checker, const Token *token, size_t length, Scalar scalar);
/* What is between the quotes, with its escape sequences replaced. */
const char *read_quoted(Checker *checker, const Token *token);
Expr *make_string_literal(Checker *checker, const Token *token);

/* Parts of values: access.c */

Expr *make_member(Checker *checker, Expr *base, uint32_t member, SourcePosition position);
Expr *make_swizzle(Checker *checker, Expr *base, Swizzle swizzle, SourcePosition position);
/* A member of a struct, through a pointer too, or a swizzle. */
Expr *make_field(Checker *checker, Expr *base, Name *name, SourcePosition position);
Expr *make_index(Checker *checker, Expr *base, Expr *index, SourcePosition position);
Expr *make_dereference(Checker *checker, Expr *pointer);
/* An int. */
Expr *make_length(Checker *checker, Expr *base, SourcePosition position);
/* What a variable's or member's symbol stands for. */
Expr *make_symbol_value(Checker *checker, const Symbol *symbol, SourcePosition position);

/* What an expression is a part of. */
typedef struct Origin {
    Variable *variable;      /* null behind a pointer, or if it is no l-value */
    SpvStorageClass storage; /* SpvStorageClassMax if it is no l-value */
    uint32_t qualifiers;     /* the flags of the variable and of each member on the way */
} Origin;

Origin origin_of(const Expr *expr);
/* Takes it from the variable and from each member on the way to the place, for all their uses. */
void drop_qualifier(const Expr *place, Qualifier qualifier);
/* Reports what cannot be written, and notes the write. */
bool require_writable(Checker *checker, Expr *target);

/* Operators: operator.c. The language has checked the operands and converted them. */

Expr *make_conversion(Checker *checker, Expr *value, Type *type);
/* Converts implicitly, or reports "cannot convert 'A' to 'B' `context`". */
Expr *convert_implicitly(Checker *checker, Expr *value, Type *type, const char *context);
/* Any of the kinds that have an operator. */
Expr *make_operation(Checker *checker, ExprKind kind, TokenKind op, Type *type, SourcePosition position,
                     uint32_t count, Expr *const *operands);
Expr *make_conditional(Checker *checker, Expr *condition, Expr *if_true, Expr *if_false,
                       SourcePosition position);
/* These two check and convert by the language's rules. `op` is = or a compound assignment. */
Expr *make_assignment(Checker *checker, TokenKind op, Expr *target, Expr *value, SourcePosition position);
Expr *make_increment(Checker *checker, TokenKind op, bool is_postfix, Expr *target, SourcePosition position);
Expr *report_operands(Checker *checker, TokenKind op, const Expr *left, const Expr *right,
                      SourcePosition position);

/* Expressions and statements: expression.c, statement.c, attribute.c */

Expr *check_expression(Checker *checker, const Expr *syntax);
/* For a value that no operator or call is given. */
Expr *check_full_expression(Checker *checker, const Expr *syntax);
/* Checks `syntax->operands` from `first` on. False if any has an error. */
bool check_operands(Checker *checker, const Expr *syntax, uint32_t first, ExprVec *checked);
/* Brackets recursion; too much of it is fatal. */
void nest(Checker *checker, SourcePosition position);
void unnest(Checker *checker);

/* The statements of a list, in the current scope. */
Stmt *check_statements(Checker *checker, const Stmt *first);
/* The control mask of a loop, or else a selection, that has these attributes; null if there are none. */
const Control *check_control_attributes(Checker *checker, const Annotation *attributes, bool is_loop);

/* Functions: call.c, function.c */

typedef struct Parameter {
    Type *type;
    uint32_t qualifiers; /* flags; with neither in nor out, it is in */
} Parameter;

/* One overload that a call might mean. */
typedef struct Candidate {
    Type *result;
    const Parameter *parameters; /* must last until the call is made */
    uint32_t count;
    Function *function;         /* either this */
    const Intrinsic *intrinsic; /* or this */
} Candidate;

typedef VEC(Candidate) CandidateVec;

void add_function_candidates(Checker *checker, CandidateVec *candidates, Function *first);
/* The one that the arguments fit best; of equals, the first. Otherwise reports why, lists them, and gives
 * null. */
const Candidate *choose_overload(Checker *checker, const Name *name, SourcePosition position,
                                 CandidateVec candidates, ExprVec arguments);
/* Adds default arguments, converts those that go in, and requires l-values of those that come out, which keep
 * their own type. */
Expr *make_call(Checker *checker, const Candidate *callee, SourcePosition position, ExprVec arguments);

/* Adds a function to a list of overloads. Returns the earlier declaration if there is one with these
 * parameter types, which takes over the new parameters if `is_definition`. */
Function *add_overload(Checker *checker, Function **first, Function *function, bool is_definition);
/* May be called in the middle of another function. */
void check_function_body(Checker *checker, Function *function, const Stmt *body);
/* Adds an edge to the call graph, from the function being checked. */
void note_call(Checker *checker, Function *callee, SourcePosition position);
/* Reports recursion, and calls from the entry point to functions that were never defined. */
void check_call_graph(Checker *checker);

enum { CONVERSION_NONE = -1, CONVERSION_EXACT = 0 };

/* What differs between the languages. */
typedef struct LanguageRules {
    /* Called once for each name, when it is first looked up. */
    void (*declare_built_in)(Checker *checker, Name *name);
    /* Offers the built-in names as corrections of a misspelt one. May be null. */
    void (*suggest_built_in)(Checker *checker, Suggestion *suggestion);
    /* The kinds that are syntax only, except EXPR_POSTFIX. */
    Expr *(*check_expression)(Checker *checker, const Expr *syntax);
    /* A local declaration. Returns a list of statements, which may be empty. */
    Stmt *(*check_declaration)(Checker *checker, const Declaration *declaration);
    /* Sees each statement first, to report what this stage or version lacks. May be null. */
    void (*vet_statement)(Checker *checker, const Stmt *syntax);

    /* Sees each value that a statement or a comma uses or discards, and gives it or an error. May be null. */
    Expr *(*vet_value)(Checker *checker, Expr *value);

    /* Operands are checked, and free of errors. `unary` gets + - ! and ~. */
    Expr *(*unary)(Checker *checker, TokenKind op, Expr *operand, SourcePosition position);
    Expr *(*binary)(Checker *checker, TokenKind op, Expr *left, Expr *right, SourcePosition position);
    Expr *(*conditional)(Checker *checker, Expr *condition, Expr *if_true, Expr *if_false,
                         SourcePosition position);
    Expr *(*index)(Checker *checker, Expr *base, Expr *index, SourcePosition position);
    /* Usually vets the operands and calls `make_assignment`. */
    Expr *(*assign)(Checker *checker, TokenKind op, Expr *target, Expr *value, SourcePosition position);
    /* Why this variable cannot be written, beyond being const, read-only or uniform; or null. */
    const char *(*why_read_only)(Checker *checker, const Variable *variable);

    /* CONVERSION_NONE, or a cost from CONVERSION_EXACT up: in an overload, the lower one is better. */
    int (*conversion_cost)(Checker *checker, const Type *from, const Type *to);
    /* Makes an implicit conversion that `conversion_cost` has allowed. Usually `make_conversion`. */
    Expr *(*convert)(Checker *checker, Expr *value, Type *type);
    /* Of overloads where each is better in some argument, the lowest total wins; otherwise it is ambiguous.
     */
    bool sums_conversion_costs;
    /* A loop's body cannot declare again what its head has declared. */
    bool has_one_scope_per_loop;
} LanguageRules;

/* Where in a function the checker is. */
typedef struct FunctionContext {
    Function *function; /* null outside of any */
    uint32_t loop_depth, switch_depth, branch_depth;
    bool has_returned; /* a return statement has been seen */
} FunctionContext;

/* A language's own state begins with one of these. */
struct Checker {
    Unit *unit;
    const LanguageRules *rules;
    Arena *arena; /* these four are the unit's */
    Diagnostics *diags;
    TypeTable *types;
    IrModule *module;

    VEC(Symbol *) symbols; /* those of the open scopes, outermost first */
    uint16_t depth;        /* of the current scope */
    uint32_t nesting;
    FunctionContext context;
    Function outside; /* stands for the initializers of globals in the call graph */
};

void checker_init(Checker *checker, Unit *unit, const LanguageRules *rules);

#endif
