/* syntax.h: what GLSL's grammar, lexer and keyword table share. */
#ifndef FRONTEND_GLSL_SYNTAX_H
#define FRONTEND_GLSL_SYNTAX_H

#include "frontend/glsl/glsl.h"
#include "frontend/parser.h"

enum { DECLARATION_REQUALIFIED = DECLARATION_LANGUAGE };

/* The `op` of an EXPR_SPECIAL. */
typedef enum { SPECIAL_NON_UNIFORM, SPECIAL_SPIRV_TYPE, SPECIAL_SPIRV_ID } Special;

/* Keywords: keywords.c. The names of types are not keywords here, but built-in symbols. */

typedef enum {
    KEYWORD_PLAIN,
    KEYWORD_RESERVED,
    KEYWORD_FLAG,      /* `value` is a Qualifier */
    KEYWORD_PRECISION, /* a Precision */
    KEYWORD_STORAGE,   /* an SpvStorageClass */
    KEYWORD_DIRECTION, /* in, out or inout: Qualifier bits */
    KEYWORD_OBSOLETE,  /* attribute or varying */
    KEYWORD_SPIRV,     /* a SpirvQualifier */
} KeywordKind;

/* Storage qualifiers that have no storage class. */
#define STORAGE_RESOURCE_HEAP ((SpvStorageClass)(UINT16_MAX - 1))
#define STORAGE_SAMPLER_HEAP ((SpvStorageClass)UINT16_MAX)

typedef enum {
    SPIRV_INSTRUCTION,
    SPIRV_EXECUTION_MODE,
    SPIRV_EXECUTION_MODE_ID,
    SPIRV_DECORATE,
    SPIRV_DECORATE_ID,
    SPIRV_DECORATE_STRING,
    SPIRV_STORAGE_CLASS,
} SpirvQualifier;

typedef struct Keyword {
    const char *name;
    uint8_t terminal, kind;
    uint16_t value;            /* of a statement such as discard, its opcode */
    Availability availability; /* in other versions it is an ordinary name; the stages limit its use */
} Keyword;

/* Null for an ordinary name. */
const Keyword *glsl_keyword(Name *name);
/* Reports what a keyword lacks that was read as a plain name. */
void glsl_report_dormant_keyword(Glsl *glsl, const Keyword *keyword, SourcePosition position);
/* The spelling of a qualifier. */
const char *glsl_keyword_for(KeywordKind kind, uint32_t value);

/* Words: words.re */

/* A number's scalar, the length of its digits, and when it may be written so. False if it is malformed. */
typedef struct NumberForm {
    Scalar scalar;
    size_t length;
    Availability availability;
} NumberForm;

bool glsl_scan_number(const char *text, NumberForm *form);
/* The numeric, image or sampler type of that name, and when it exists; or null. */
Type *glsl_scan_type_name(TypeTable *types, const char *name, Availability *availability);

/* The parser: grammar.y, parse.c */

size_t glsl_grammar_size(void);
void glsl_grammarInit(void *state, Parser *parser);
void glsl_grammar(void *state, int terminal, Token token);

void glsl_accept_declaration(Parser *parser, const Declaration *declaration);
void glsl_report_syntax_error(Parser *parser, bool (*accepts)(void *state, int terminal), void *state);

/* Nodes: syntax.c */

Expr *syntax_infix(Parser *parser, Token op, Expr *left, Expr *right);
Expr *syntax_glsl_form(Parser *parser, Special special, Token at, ExprVec operands);
Expr *syntax_as_expression(Parser *parser, Declaration *declaration);
Expr *syntax_structure(Parser *parser, SourcePosition position, Name *name, NodeList members);
Declaration *syntax_variables(Parser *parser, NodeList qualifiers, Expr *type, NodeList declarators);
Declaration *syntax_interface_block(Parser *parser, NodeList qualifiers, Token name, NodeList members,
                                    Declarator *instance);
/* A member whose type is a block that is defined on the spot. */
Declaration *syntax_inline_block(Parser *parser, NodeList qualifiers, Token brace, NodeList members,
                                 NodeList declarators);
Declaration *syntax_function(Parser *parser, NodeList qualifiers, Expr *result, Token name,
                             NodeList parameters);
Declaration *syntax_annotated(Declaration *declaration, NodeList attributes);
Stmt *syntax_instruction(Parser *parser, Token keyword);

#endif
