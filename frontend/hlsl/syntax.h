/* syntax.h: what HLSL adds to the syntax tree, and the state of its parser. */
#ifndef FRONTEND_HLSL_SYNTAX_H
#define FRONTEND_HLSL_SYNTAX_H

#include "frontend/parser.h"
#include "frontend/preprocessor.h"

/* The words that qualify a declaration. */
typedef enum {
    WORD_CONST,
    WORD_STATIC,
    WORD_UNIFORM,
    WORD_GROUPSHARED,
    WORD_IN,
    WORD_OUT,
    WORD_INOUT,
    WORD_ROW_MAJOR,
    WORD_COLUMN_MAJOR,
    WORD_NOINTERPOLATION,
    WORD_NOPERSPECTIVE,
    WORD_HINT, /* one that means nothing in SPIR-V, such as `inline` */

    /* These are names unless a name follows them. */
    WORD_CONTEXTUAL_HINT,
    WORD_CENTROID,
    WORD_SAMPLE,
    WORD_PRECISE,
    WORD_GLOBALLYCOHERENT,
    WORD_POINT,
    WORD_LINE,
    WORD_TRIANGLE,
    WORD_LINEADJ,
    WORD_TRIANGLEADJ,
    WORD_VERTICES,
    WORD_PRIMITIVES,
    WORD_INDICES,
    WORD_PAYLOAD,
    WORD_COUNT
} Word;

/* The values of `Name.keyword`: these, and the grammar's terminals. */
enum {
    KEYWORD_FIRST_WORD = 256,
    KEYWORD_OPERATOR = KEYWORD_FIRST_WORD + WORD_COUNT,
    KEYWORD_UNSIGNED,
    KEYWORD_LAYOUT,
    KEYWORD_SUBOBJECT,
    KEYWORD_TECHNIQUE,
    KEYWORD_SAMPLER_STATE,
    KEYWORD_PRAGMA,
};

/* The bits of `Name.role`. The first two stay once any scope has given the name that meaning. */
enum { ROLE_TYPE = 1, ROLE_TEMPLATE = 2, ROLE_HIDDEN = 4 /* by a variable */ };

enum {
    DECLARATION_NAMESPACE = DECLARATION_LANGUAGE, /* `name`, `members` */
    DECLARATION_TYPEDEF,                          /* also `using name = type` */
    DECLARATION_ENUM,            /* `name`; `type` is the underlying one; `declarators` are the constants */
    DECLARATION_SCOPED_ENUM,     /* `enum class` */
    DECLARATION_TEMPLATE,        /* `members` are the parameters, without a `type` for `typename`;
                                  * `special` is the Declaration that they apply to */
    DECLARATION_USING,           /* `type` is the path */
    DECLARATION_USING_NAMESPACE, /* likewise */
    DECLARATION_TEXTURE_BLOCK,   /* a tbuffer; a cbuffer is a DECLARATION_BLOCK */
    DECLARATION_ASSERTION,       /* `type` lists the condition and the message */
};

/* The `op` of an EXPR_SPECIAL. */
enum {
    SPECIAL_SCOPE,     /* a::name, or ::name without an operand; `special` is the Name */
    SPECIAL_QUALIFIED, /* a type after a qualifier; `special` is the Annotation */
    SPECIAL_SIZEOF,
    SPECIAL_DISCARD,
    SPECIAL_BASE, /* the `a.b` of `a.b::name` */
};

/* Every declarator of HLSL's is one of these. */
typedef struct HlslDeclarator {
    Declarator base;
    Expr *path; /* the name with its scopes and template arguments; null if there is no name */
    Expr *bit_width;
} HlslDeclarator;

/* The `special` of a DECLARATION_STRUCT. */
typedef struct StructHead {
    Expr *path; /* null if it has no name */
    ExprVec bases;
    bool has_body;
} StructHead;

static inline StructHead *struct_head_of(const Declaration *declaration)
{
    return declaration->special;
}

/* A name such as `min16float4x3`. A dimension that it lacks is zero. */
typedef struct NumericName {
    Scalar scalar, scalar_with_16bit_types;
    uint8_t rows, columns;
} NumericName;

typedef struct HiddenName {
    Name *name; /* null marks the start of a scope */
    uint8_t was_hidden;
} HiddenName;

typedef struct HlslParser {
    Parser base;
    const FrontendOptions *options;
    NameTable *names;
    Preprocessor *preprocessor;
    VEC(Token) ahead; /* read, and from `taken` on not yet fed */
    uint32_t taken;
    int previous;             /* the terminal fed last */
    bool expects_template;    /* so a `<` opens its arguments */
    bool is_in_template_head; /* the next name to be declared is that of a template */
    VEC(uint8_t) brackets;    /* the terminals of those that are open */
    VEC(HiddenName) hidden;
    Text joined_string;
    /* The Word that `#pragma pack_matrix` has chosen, or zero: as far as has been read, and at the last token
     * that the grammar has shifted. In between, each token carries it in `flags`. */
    uint8_t latest_order, matrix_order;
    bool is_lost; /* after a syntax error outside any function, where there is no telling how to go on */
    bool names_counter, names_wide_type;
    Declaration *declarations;
} HlslParser;

/* words.re */
int hlsl_keyword(const char *text);
bool hlsl_numeric_name(const char *text, NumericName *numeric);

/* objects.c: the ROLE bits of a built-in type that is not numeric, or zero. */
uint8_t hlsl_object_role(const char *name);

static inline bool name_is_counter_method(const Name *name)
{
    return name_is(name, "IncrementCounter") || name_is(name, "DecrementCounter");
}

/* directives.c */
void hlsl_parser_init(HlslParser *parser, const FrontendOptions *options, NameTable *names,
                      Diagnostics *diags);
/* Reads what follows the name `_Pragma`. */
void hlsl_obey_pragma_operator(HlslParser *parser, SourcePosition position);

/* lexer.c */
/* Sets `parser->base.token`, and returns its terminal. */
int hlsl_next_terminal(HlslParser *parser);
void hlsl_report_syntax_error(HlslParser *parser, bool (*accepts)(void *state, int terminal), void *state);
void hlsl_open_names(HlslParser *parser);
void hlsl_close_names(HlslParser *parser);
/* With no ROLE bits, the name is a variable's. */
void hlsl_give_role(HlslParser *parser, Name *name, uint8_t role);

/* grammar.y. False after a syntax error. */
bool hlsl_parse(HlslParser *parser);

/* syntax.c */
/* The last name of a path. */
Name *path_name(const Expr *path);
bool is_path(const Expr *syntax);
bool is_qualified(const Expr *path);
Expr *syntax_special(HlslParser *parser, int op, SourcePosition position, void *special, Expr *operand);
HlslDeclarator *syntax_hlsl_declarator(HlslParser *parser, Expr *path);
HlslDeclarator *syntax_with_size(HlslParser *parser, HlslDeclarator *declarator, Expr *size);
/* Variables or typedefs, whose names take that role. */
Declaration *syntax_named(HlslParser *parser, int kind, NodeList prefix, Expr *type, NodeList declarators);
Declaration *syntax_struct(HlslParser *parser, Token at, NodeList attributes, Expr *path);
Declaration *syntax_container(HlslParser *parser, int kind, SourcePosition position, Name *name);
Expr *syntax_definition(HlslParser *parser, Declaration *declaration);
Annotation *syntax_layout(HlslParser *parser, Token name, ExprVec arguments);
Declaration *syntax_enum(HlslParser *parser, int kind, Token name);
Expr *syntax_binary(HlslParser *parser, Expr *left, Token op, Expr *right);
Token syntax_join_strings(HlslParser *parser, Token first, Token second);
/* `if (int a = b) c` as `{ int a = b; if (a) c }`, and a switch likewise. */
Stmt *syntax_hoisted(HlslParser *parser, Stmt *statement);
/* A declaration there gets itself as its `special`. */
Stmt *syntax_loop_start(Stmt *start);
Stmt *syntax_with_attributes(Stmt *statement, NodeList attributes);

#endif
