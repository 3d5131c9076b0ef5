/* grammar.y: the syntax of HLSL. Actions only build the tree, and tell the lexer which names are types.
 *
 * A type is written as a path, such as `a::b<c>`, just as a variable is. Two paths in a row start a
 * declaration, so the grammar needs no terminal for the names of types.
 */
%name hlsl_grammar
%token_prefix HLSL_
%token_type { Token }
%extra_context { HlslParser *hlsl }
%stack_size PARSER_STACK_SIZE
%start_symbol unit

%include {
#include "frontend/hlsl/syntax.h"

#define parser (&hlsl->base)
#define NO_NODES ((NodeList){ 0 })
#define NO_EXPRS ((ExprVec){ 0 })

static bool parser_would_accept(void *state, int terminal);
}

%syntax_error { (void)yymajor; (void)yyminor; hlsl_report_syntax_error(hlsl, parser_would_accept, yypParser); }
%parse_failure { hlsl->is_lost = true; }
%stack_overflow { parser_report_overflow(parser); }

%code {
#include "frontend/parser_simulation.h"

bool hlsl_parse(HlslParser *hlsl)
{
    yyParser *engine = arena_allocate_uninitialized(parser->arena, sizeof *engine);
    hlsl_grammarInit(engine, hlsl);
    int terminal = 0;
    do {
        terminal = hlsl_next_terminal(hlsl);
        hlsl_grammar(engine, terminal, parser->token);
    } while (terminal && !hlsl->is_lost);
    return !parser->has_failed;
}
}

/* The scanner makes these, and no rule takes them. */
%token STRAY ELLIPSIS XOR HASH PASTE.

%nonassoc THEN.
%nonassoc ELSE.
%right ASSIGN PLUS_ASSIGN MINUS_ASSIGN STAR_ASSIGN SLASH_ASSIGN PERCENT_ASSIGN SHIFT_LEFT_ASSIGN
       SHIFT_RIGHT_ASSIGN AMPERSAND_ASSIGN BAR_ASSIGN CARET_ASSIGN QUESTION COLON.
%left OR.
%left AND.
%left BAR.
%left CARET.
%left AMPERSAND.
%left EQUAL NOT_EQUAL.
%left LESS GREATER LESS_EQUAL GREATER_EQUAL.
%left SHIFT_LEFT SHIFT_RIGHT.
%left PLUS MINUS.
%left STAR SLASH PERCENT.
%right PREFIX.
%left INCREMENT DECREMENT DOT LEFT_BRACKET LEFT_PAREN.

%token_class assignment ASSIGN|PLUS_ASSIGN|MINUS_ASSIGN|STAR_ASSIGN|SLASH_ASSIGN|PERCENT_ASSIGN
                        |SHIFT_LEFT_ASSIGN|SHIFT_RIGHT_ASSIGN|AMPERSAND_ASSIGN|BAR_ASSIGN|CARET_ASSIGN.

unit ::= declarations(L). { hlsl->declarations = L.first; }

/* Paths */

%type path { Expr * }
path(P) ::= NAME(N).               { P = syntax_name(parser, N); }
path(P) ::= GLOBAL_SCOPE NAME(N).  { P = syntax_special(hlsl, SPECIAL_SCOPE, N.position, N.name, NULL); }
path(P) ::= path(A) SCOPE NAME(N). { P = syntax_special(hlsl, SPECIAL_SCOPE, N.position, N.name, A); }
path(P) ::= path(A) template_arguments(L). { P = syntax_with_list(parser, EXPR_TEMPLATE, A->position, A, L); }

%type template_arguments { ExprVec }
template_arguments(L) ::= TEMPLATE_OPEN TEMPLATE_CLOSE.                    { L = NO_EXPRS; }
template_arguments(L) ::= TEMPLATE_OPEN types_or_values(M) TEMPLATE_CLOSE. { L = M; }

%type types_or_values { ExprVec }
types_or_values(L) ::= type_or_value(T).                          { L = exprs_append(parser, NO_EXPRS, T); }
types_or_values(L) ::= types_or_values(L) COMMA type_or_value(T). { L = exprs_append(parser, L, T); }

%type type_or_value { Expr * }
type_or_value(T) ::= expr(T).
type_or_value(T) ::= STRUCT path(P). { T = P; }
type_or_value(T) ::= qualifier(Q) type_or_value(A).
    { T = syntax_special(hlsl, SPECIAL_QUALIFIED, Q->position, Q, A); }

/* Expressions */

%type expr { Expr * }
expr(E) ::= path(E).
expr(E) ::= NUMBER|BOOLEAN|CHARACTER(T).          { E = syntax_literal(parser, T); }
expr(E) ::= string(T).                            { E = syntax_literal(parser, T); }
expr(E) ::= LEFT_PAREN sequence(S) RIGHT_PAREN.   { E = S; }
expr(E) ::= SIZEOF(S) LEFT_PAREN type_or_value(T) RIGHT_PAREN.
    { E = syntax_special(hlsl, SPECIAL_SIZEOF, S.position, NULL, T); }

expr(E) ::= field(E).
expr(E) ::= field(F) template_arguments(L). { E = syntax_with_list(parser, EXPR_TEMPLATE, F->position, F, L); }
expr(E) ::= expr(A) LEFT_BRACKET(T) sequence(I) RIGHT_BRACKET.
    { E = syntax_operator(parser, EXPR_INDEX, T, OPERANDS(A, I)); }
expr(E) ::= expr(A) LEFT_PAREN arguments(L) RIGHT_PAREN.
    { E = syntax_with_list(parser, EXPR_APPLY, A->position, A, L); }
expr(E) ::= expr(A) INCREMENT|DECREMENT(T). { E = syntax_operator(parser, EXPR_POSTFIX, T, OPERANDS(A)); }

expr(E) ::= PLUS|MINUS|BANG|TILDE|INCREMENT|DECREMENT(T) expr(A). [PREFIX]
    { E = syntax_operator(parser, EXPR_UNARY, T, OPERANDS(A)); }
expr(E) ::= CAST_OPEN(T) type_or_value(A) RIGHT_PAREN expr(B). [PREFIX]
    { E = syntax_operator(parser, EXPR_CAST, T, OPERANDS(A, B)); }

expr(E) ::= expr(A) STAR|SLASH|PERCENT(T) expr(B).     { E = syntax_binary(hlsl, A, T, B); }
expr(E) ::= expr(A) PLUS|MINUS(T) expr(B).             { E = syntax_binary(hlsl, A, T, B); }
expr(E) ::= expr(A) SHIFT_LEFT|SHIFT_RIGHT(T) expr(B). { E = syntax_binary(hlsl, A, T, B); }
expr(E) ::= expr(A) LESS|GREATER|LESS_EQUAL|GREATER_EQUAL(T) expr(B). { E = syntax_binary(hlsl, A, T, B); }
expr(E) ::= expr(A) EQUAL|NOT_EQUAL(T) expr(B).        { E = syntax_binary(hlsl, A, T, B); }
expr(E) ::= expr(A) AMPERSAND(T) expr(B).              { E = syntax_binary(hlsl, A, T, B); }
expr(E) ::= expr(A) CARET(T) expr(B).                  { E = syntax_binary(hlsl, A, T, B); }
expr(E) ::= expr(A) BAR(T) expr(B).                    { E = syntax_binary(hlsl, A, T, B); }
expr(E) ::= expr(A) AND(T) expr(B).                    { E = syntax_binary(hlsl, A, T, B); }
expr(E) ::= expr(A) OR(T) expr(B).                     { E = syntax_binary(hlsl, A, T, B); }
expr(E) ::= expr(A) QUESTION(T) sequence(B) COLON expr(C).
    { E = syntax_operator(parser, EXPR_CONDITIONAL, T, OPERANDS(A, B, C)); }
expr(E) ::= expr(A) assignment(T) expr(B). { E = syntax_operator(parser, EXPR_ASSIGN, T, OPERANDS(A, B)); }

string(S) ::= STRING(S).
string(S) ::= string(S) STRING(T). { S = syntax_join_strings(hlsl, S, T); }

%type field { Expr * }
field(F) ::= expr(A) DOT NAME(N). { F = syntax_field(parser, A, N); }
field(F) ::= expr(A) DOT NAME(B) SCOPE NAME(N).
    { F = syntax_field(parser, syntax_special(hlsl, SPECIAL_BASE, B.position, B.name, A), N); }

%type sequence { Expr * }
sequence(S) ::= exprs(L). { S = L.count == 1 ? L.items[0]
                                             : syntax_with_list(parser, EXPR_SEQUENCE, L.items[0]->position, NULL, L); }

%type exprs { ExprVec }
exprs(L) ::= expr(E).                { L = exprs_append(parser, NO_EXPRS, E); }
exprs(L) ::= exprs(L) COMMA expr(E). { L = exprs_append(parser, L, E); }

%type arguments { ExprVec }
arguments(L) ::= .         { L = NO_EXPRS; }
arguments(L) ::= exprs(L).

%type optional_sequence { Expr * }
optional_sequence(S) ::= .            { S = NULL; }
optional_sequence(S) ::= sequence(S).

%type initializer { Expr * }
initializer(I) ::= expr(I).
initializer(I) ::= LEFT_BRACE(T) RIGHT_BRACE. { I = syntax_with_list(parser, EXPR_LIST, T.position, NULL, NO_EXPRS); }
initializer(I) ::= LEFT_BRACE(T) initializers(L) optional_comma RIGHT_BRACE.
    { I = syntax_with_list(parser, EXPR_LIST, T.position, NULL, L); }

%type initializers { ExprVec }
initializers(L) ::= initializer(I).                       { L = exprs_append(parser, NO_EXPRS, I); }
initializers(L) ::= initializers(L) COMMA initializer(I). { L = exprs_append(parser, L, I); }

optional_comma ::= .
optional_comma ::= COMMA.

/* Qualifiers, attributes and semantics */

%type qualifier { Annotation * }
qualifier(Q) ::= QUALIFIER(T). { Q = syntax_annotation(parser, ANNOTATION_KEYWORD, T, NO_EXPRS); }

%type qualifiers { NodeList }
qualifiers(L) ::= qualifier(Q).               { L = list_append(NO_NODES, Q); }
qualifiers(L) ::= qualifiers(L) qualifier(Q). { L = list_append(L, Q); }

%type optional_qualifiers { NodeList }
optional_qualifiers(L) ::= .              { L = NO_NODES; }
optional_qualifiers(L) ::= qualifiers(L).

%type optional_arguments { ExprVec }
optional_arguments(L) ::= .                                    { L = NO_EXPRS; }
optional_arguments(L) ::= LEFT_PAREN arguments(M) RIGHT_PAREN. { L = M; }

%type attribute { Annotation * }
attribute(A) ::= NAME(N) optional_arguments(L). { A = syntax_annotation(parser, ANNOTATION_ATTRIBUTE, N, L); }
attribute(A) ::= NAME(S) SCOPE attribute(B).    { A = B; A->scope = S.name; }

%type attribute_list { NodeList }
attribute_list(L) ::= attribute(A).                         { L = list_append(NO_NODES, A); }
attribute_list(L) ::= attribute_list(L) COMMA attribute(A). { L = list_append(L, A); }

%type attributes { NodeList }
attributes(L) ::= LEFT_BRACKET attribute_list(M) RIGHT_BRACKET.                            { L = M; }
attributes(L) ::= LEFT_BRACKET LEFT_BRACKET attribute_list(M) RIGHT_BRACKET RIGHT_BRACKET. { L = M; }

%type prefix { NodeList }
prefix(L) ::= .                        { L = NO_NODES; }
prefix(L) ::= prefix(L) qualifier(Q).  { L = list_append(L, Q); }
prefix(L) ::= prefix(L) attributes(M). { L = list_join(L, M); }

/* glslang's `layout(binding = 1)` means `[[vk::binding(1)]]`. */
prefix(L) ::= prefix(L) LAYOUT LEFT_PAREN layouts(M) RIGHT_PAREN. { L = list_join(L, M); }

%type layouts { NodeList }
layouts(L) ::= layout(A).                  { L = list_append(NO_NODES, A); }
layouts(L) ::= layouts(L) COMMA layout(A). { L = list_append(L, A); }

%type layout { Annotation * }
layout(A) ::= NAME(N).                { A = syntax_layout(hlsl, N, NO_EXPRS); }
layout(A) ::= NAME(N) ASSIGN expr(E). { A = syntax_layout(hlsl, N, exprs_append(parser, NO_EXPRS, E)); }

/* `register` and `packoffset` are written like semantics. */
%type semantics { NodeList }
semantics(L) ::= . { L = NO_NODES; }
semantics(L) ::= semantics(L) COLON NAME(N) optional_arguments(A).
    { L = list_append(L, syntax_annotation(parser, ANNOTATION_SEMANTIC, N, A)); }

/* Variables */

%type type { Expr * }
type(T) ::= path(T).
type(T) ::= definition(D). { T = syntax_definition(hlsl, D); }

%type array { HlslDeclarator * }
array(D) ::= path(P). { D = syntax_hlsl_declarator(hlsl, P); }
array(D) ::= array(D) LEFT_BRACKET optional_sequence(S) RIGHT_BRACKET. { D = syntax_with_size(hlsl, D, S); }

%type annotated { HlslDeclarator * }
annotated(D) ::= array(D) semantics(L). { D->base.annotations = L.first; }

%type initialized { HlslDeclarator * }
initialized(D) ::= annotated(D).
initialized(D) ::= annotated(D) ASSIGN initializer(I). { D->base.initializer = I; }

%type declarator { HlslDeclarator * }
declarator(D) ::= initialized(D).
declarator(D) ::= array(D) semantics COLON bit_width(W). { D->bit_width = W; }
declarator(D) ::= annotated(D) LEFT_BRACE(T) states RIGHT_BRACE.
    { diag_warning(parser->diags, T.position, "state blocks are ignored"); (void)D; }

%type bit_width { Expr * }
bit_width(W) ::= NUMBER(T).                          { W = syntax_literal(parser, T); }
bit_width(W) ::= LEFT_PAREN sequence(S) RIGHT_PAREN. { W = S; }

states ::= .
states ::= states array ASSIGN initializer SEMICOLON.
states ::= states array ASSIGN LESS NAME GREATER SEMICOLON.

%type declarators { NodeList }
declarators(L) ::= declarator(D).                      { L = list_append(NO_NODES, D); }
declarators(L) ::= declarators(L) COMMA declarator(D). { L = list_append(L, D); }

/* Functions */

%type function_name { Declaration * }
function_name(F) ::= prefix(P) type(T) optional_qualifiers(Q) path(N) LEFT_PAREN. {
    F = syntax_named(hlsl, DECLARATION_FUNCTION, list_join(P, Q), T,
                     list_append(NO_NODES, syntax_hlsl_declarator(hlsl, N)));
    hlsl_open_names(hlsl);
}

%type function_head { Declaration * }
function_head(F) ::= function_name(F) parameters(L) RIGHT_PAREN unnamed(A) optional_qualifiers semantics(S).
    { F->members = L.first; F->declarators->sizes = A->base.sizes; F->declarators->annotations = S.first; }

%type parameters { NodeList }
parameters(L) ::= . { L = NO_NODES; }
parameters(L) ::= parameter_list(L).

%type parameter_list { NodeList }
parameter_list(L) ::= parameter(P).                         { L = list_append(NO_NODES, P); }
parameter_list(L) ::= parameter_list(L) COMMA parameter(P). { L = list_append(L, P); }

%type parameter { Declaration * }
parameter(D) ::= prefix(P) parameter_type(T) optional_qualifiers(Q) parameter_name(N).
    { D = syntax_named(hlsl, DECLARATION_VARIABLES, list_join(P, Q), T, list_append(NO_NODES, N)); }

%type parameter_type { Expr * }
parameter_type(T) ::= path(T).
parameter_type(T) ::= struct_name(D). { T = syntax_definition(hlsl, D); }

%type parameter_name { HlslDeclarator * }
parameter_name(D) ::= initialized(D).
parameter_name(D) ::= unnamed(D) semantics(L).   { D->base.annotations = L.first; }
parameter_name(D) ::= unnamed(D) ASSIGN expr(E). { D->base.initializer = E; }

%type unnamed { HlslDeclarator * }
unnamed(D) ::= . { D = syntax_hlsl_declarator(hlsl, NULL); }
unnamed(D) ::= unnamed(D) LEFT_BRACKET optional_sequence(S) RIGHT_BRACKET. { D = syntax_with_size(hlsl, D, S); }

/* Structs and enums */

open ::= LEFT_BRACE. { hlsl_open_names(hlsl); }

%type body { Declaration * }
body(B) ::= open declarations(L) RIGHT_BRACE. { B = L.first; hlsl_close_names(hlsl); }

%type struct_name { Declaration * }
struct_name(D) ::= STRUCT(T) path(P).               { D = syntax_struct(hlsl, T, NO_NODES, P); }
struct_name(D) ::= STRUCT(T) attributes(L) path(P). { D = syntax_struct(hlsl, T, L, P); }

%type struct_head { Declaration * }
struct_head(D) ::= STRUCT(T).                     { D = syntax_struct(hlsl, T, NO_NODES, NULL); }
struct_head(D) ::= struct_name(D).
struct_head(D) ::= struct_name(D) COLON paths(L). { struct_head_of(D)->bases = L; }

%type paths { ExprVec }
paths(L) ::= path(P).                { L = exprs_append(parser, NO_EXPRS, P); }
paths(L) ::= paths(L) COMMA path(P). { L = exprs_append(parser, L, P); }

%type definition { Declaration * }
definition(D) ::= struct_name(D).
definition(D) ::= struct_head(D) body(B). { D->members = B; struct_head_of(D)->has_body = true; }
definition(D) ::= enum_name(D) underlying(T) LEFT_BRACE enumerators(L) optional_comma RIGHT_BRACE.
    { D->type = T; D->declarators = L.first; }

%type enum_name { Declaration * }
enum_name(D) ::= ENUM(T).             { D = syntax_container(hlsl, DECLARATION_ENUM, T.position, NULL); }
enum_name(D) ::= ENUM NAME(N).        { D = syntax_enum(hlsl, DECLARATION_ENUM, N); }
enum_name(D) ::= ENUM STRUCT NAME(N). { D = syntax_enum(hlsl, DECLARATION_SCOPED_ENUM, N); }

%type underlying { Expr * }
underlying(T) ::= .              { T = NULL; }
underlying(T) ::= COLON path(P). { T = P; }

%type enumerators { NodeList }
enumerators(L) ::= .                                   { L = NO_NODES; }
enumerators(L) ::= enumerator(D).                      { L = list_append(NO_NODES, D); }
enumerators(L) ::= enumerators(L) COMMA enumerator(D). { L = list_append(L, D); }

%type enumerator { Declarator * }
enumerator(D) ::= NAME(N).                { D = syntax_declarator(parser, N, NO_EXPRS, NULL); }
enumerator(D) ::= NAME(N) ASSIGN expr(E). { D = syntax_declarator(parser, N, NO_EXPRS, E); }

/* Templates */

template_open ::= TEMPLATE TEMPLATE_OPEN. { hlsl_open_names(hlsl); }

%type template_head { Declaration * }
template_head(D) ::= template_open template_parameters(L) TEMPLATE_CLOSE(T). {
    D = syntax_container(hlsl, DECLARATION_TEMPLATE, T.position, NULL);
    D->members = L.first;
    hlsl->is_in_template_head = true;
}

%type template_parameters { NodeList }
template_parameters(L) ::= . { L = NO_NODES; }
template_parameters(L) ::= template_parameter_list(L).

%type template_parameter_list { NodeList }
template_parameter_list(L) ::= template_parameter(P). { L = list_append(NO_NODES, P); }
template_parameter_list(L) ::= template_parameter_list(L) COMMA template_parameter(P). { L = list_append(L, P); }

%type template_parameter { Declaration * }
template_parameter(D) ::= TYPENAME|STRUCT parameter_name(N).
    { D = syntax_named(hlsl, DECLARATION_VARIABLES, NO_NODES, NULL, list_append(NO_NODES, N)); }
template_parameter(D) ::= optional_qualifiers path(T) parameter_name(N).
    { D = syntax_named(hlsl, DECLARATION_VARIABLES, NO_NODES, T, list_append(NO_NODES, N)); }

/* Declarations */

%type declarations { NodeList }
declarations(L) ::= .                               { L = NO_NODES; }
declarations(L) ::= declarations(L) declaration(D). { L = list_append(L, D); }
declarations(L) ::= declarations(L) SEMICOLON.

%type declaration { Declaration * }
declaration(D) ::= alias(D) SEMICOLON.
declaration(D) ::= prefix(P) type(T) optional_qualifiers(Q) declarators(L) SEMICOLON.
    { D = syntax_named(hlsl, DECLARATION_VARIABLES, list_join(P, Q), T, L); }
declaration(D) ::= prefix definition(E) SEMICOLON. { D = E; }
declaration(D) ::= function_head(D) SEMICOLON.     { (void)D; hlsl_close_names(hlsl); }
declaration(D) ::= function_head(D) block(B).      { D->body = B; hlsl_close_names(hlsl); }
declaration(D) ::= template_head(D) declaration(E). { D->special = E; hlsl_close_names(hlsl); }
declaration(D) ::= NAMESPACE NAME(N) body(B).
    { D = syntax_container(hlsl, DECLARATION_NAMESPACE, N.position, N.name); D->members = B; }
declaration(D) ::= NAMESPACE(T) body(B).
    { D = syntax_container(hlsl, DECLARATION_NAMESPACE, T.position, NULL); D->members = B; }
declaration(D) ::= prefix(P) block_name(E) semantics(S) LEFT_BRACE declarations(L) RIGHT_BRACE.
    { D = E; D->annotations = list_join(P, S).first; D->members = L.first; }

%type block_name { Declaration * }
block_name(D) ::= CBUFFER(T) optional_name(N). { D = syntax_container(hlsl, DECLARATION_BLOCK, T.position, N); }
block_name(D) ::= TBUFFER(T) optional_name(N).
    { D = syntax_container(hlsl, DECLARATION_TEXTURE_BLOCK, T.position, N); }

%type optional_name { Name * }
optional_name(N) ::= .        { N = NULL; }
optional_name(N) ::= NAME(T). { N = T.name; }

/* What may stand in a function as well as outside one, other than variables and types. */
%type alias { Declaration * }
alias(D) ::= TYPEDEF optional_qualifiers(P) type(T) optional_qualifiers(Q) declarators(L).
    { D = syntax_named(hlsl, DECLARATION_TYPEDEF, list_join(P, Q), T, L); }
alias(D) ::= USING path(N) ASSIGN type_or_value(T).
    { D = syntax_named(hlsl, DECLARATION_TYPEDEF, NO_NODES, T, list_append(NO_NODES, syntax_hlsl_declarator(hlsl, N))); }
alias(D) ::= USING path(P). { D = syntax_declaration(parser, DECLARATION_USING, P->position, NULL, P, NULL); }
alias(D) ::= USING NAMESPACE path(P).
    { D = syntax_declaration(parser, DECLARATION_USING_NAMESPACE, P->position, NULL, P, NULL); }
alias(D) ::= STATIC_ASSERT(T) LEFT_PAREN exprs(L) RIGHT_PAREN.
    { D = syntax_declaration(parser, DECLARATION_ASSERTION, T.position, NULL,
                             syntax_with_list(parser, EXPR_LIST, T.position, NULL, L), NULL); }

/* Statements */

%type local { Declaration * }
local(D) ::= alias(D).
local(D) ::= definition(D).
local(D) ::= type(T) optional_qualifiers(Q) declarators(L). { D = syntax_named(hlsl, DECLARATION_VARIABLES, Q, T, L); }
local(D) ::= qualifiers(P) type(T) optional_qualifiers(Q) declarators(L).
    { D = syntax_named(hlsl, DECLARATION_VARIABLES, list_join(P, Q), T, L); }

%type simple_statement { Stmt * }
simple_statement(S) ::= SEMICOLON(T).             { S = syntax_statement(parser, STMT_EXPRESSION, T, NULL, NULL); }
simple_statement(S) ::= sequence(E) SEMICOLON(T). { S = syntax_statement(parser, STMT_EXPRESSION, T, E, NULL);
                                                    S->position = E->position; }
simple_statement(S) ::= local(D) SEMICOLON.       { S = syntax_declaration_statement(parser, D); }

block_open(T) ::= LEFT_BRACE(B). { T = B; hlsl_open_names(hlsl); }

%type block { Stmt * }
block(S) ::= block_open(A) statements(L) RIGHT_BRACE(B).
    { S = syntax_block(parser, A, L.first, B); hlsl_close_names(hlsl); }

%type statements { NodeList }
statements(L) ::= .                           { L = NO_NODES; }
statements(L) ::= statements(L) statement(S). { L = list_append(L, S); }
/* After a syntax error, parsing goes on with the next statement. */
statements(L) ::= statements(L) error SEMICOLON.

%type condition { Expr * }
condition(C) ::= LEFT_PAREN sequence(E) RIGHT_PAREN. { C = E; }

%type tested { Declaration * }
tested(D) ::= LEFT_PAREN type(T) optional_qualifiers(Q) initialized(N) RIGHT_PAREN.
    { D = syntax_named(hlsl, DECLARATION_VARIABLES, Q, T, list_append(NO_NODES, N)); }
condition(C) ::= tested(D). { C = syntax_definition(hlsl, D); }

%type statement { Stmt * }
statement(S) ::= simple_statement(S).
statement(S) ::= block(S).
statement(S) ::= attributes(L) statement(A).                  { S = syntax_with_attributes(A, L); }
statement(S) ::= IF(T) condition(C) statement(A). [THEN]      { S = syntax_hoisted(hlsl, syntax_if(parser, T, C, A, NULL)); }
statement(S) ::= IF(T) condition(C) statement(A) ELSE statement(B). { S = syntax_hoisted(hlsl, syntax_if(parser, T, C, A, B)); }
statement(S) ::= SWITCH(T) condition(C) block(B).
    { S = syntax_hoisted(hlsl, syntax_statement(parser, STMT_SWITCH, T, C, B->body)); }
statement(S) ::= CASE(T) expr(E) COLON.           { S = syntax_statement(parser, STMT_CASE, T, E, NULL); }
statement(S) ::= DEFAULT(T) COLON.                { S = syntax_statement(parser, STMT_CASE, T, NULL, NULL); }
statement(S) ::= WHILE(T) condition(C) statement(B). { S = syntax_loop(parser, T, NULL, C, NULL, B); }
statement(S) ::= DO(T) statement(B) WHILE condition(C) SEMICOLON. { S = syntax_statement(parser, STMT_DO, T, C, B); }
statement(S) ::= FOR(T) LEFT_PAREN simple_statement(A) optional_sequence(C) SEMICOLON optional_sequence(N)
                 RIGHT_PAREN statement(B).        { S = syntax_loop(parser, T, syntax_loop_start(A), C, N, B); }
statement(S) ::= BREAK(T) SEMICOLON.              { S = syntax_statement(parser, STMT_BREAK, T, NULL, NULL); }
statement(S) ::= CONTINUE(T) SEMICOLON.           { S = syntax_statement(parser, STMT_CONTINUE, T, NULL, NULL); }
statement(S) ::= RETURN(T) optional_sequence(E) SEMICOLON. { S = syntax_statement(parser, STMT_RETURN, T, E, NULL); }
statement(S) ::= DISCARD(T) SEMICOLON.
    { S = syntax_statement(parser, STMT_EXPRESSION, T, syntax_special(hlsl, SPECIAL_DISCARD, T.position, NULL, NULL), NULL); }
