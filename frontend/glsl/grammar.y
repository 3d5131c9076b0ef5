/* grammar.y: the syntax of GLSL. The actions only build the tree.
 *
 * A type is written as an expression: `vec3[2]` indexes a name, and `S(1)` applies one. An expression
 * that a name follows starts a declaration, so the parser never needs to know which names are types.
 */
%name glsl_grammar
%token_prefix GLSL_
%token_type { Token }
%extra_context { Parser *parser }
%stack_size PARSER_STACK_SIZE
%start_symbol unit

%include {
#include "frontend/glsl/syntax.h"

#define NO_NODES ((NodeList){ 0 })
#define NO_EXPRS ((ExprVec){ 0 })

static bool parser_would_accept(void *state, int terminal);
}

%syntax_error { (void)yymajor; (void)yyminor; glsl_report_syntax_error(parser, parser_would_accept, yypParser); }
%stack_overflow { parser_report_overflow(parser); }

%code {
#include "frontend/parser_simulation.h"

size_t glsl_grammar_size(void)
{
    return sizeof(yyParser);
}
}

/* The lexer makes these, and no rule takes them. */
%token STRAY SCOPE ELLIPSIS HASH PASTE.

%nonassoc THEN.
%nonassoc ELSE.
%right ASSIGN PLUS_ASSIGN MINUS_ASSIGN STAR_ASSIGN SLASH_ASSIGN PERCENT_ASSIGN SHIFT_LEFT_ASSIGN
       SHIFT_RIGHT_ASSIGN AMPERSAND_ASSIGN BAR_ASSIGN CARET_ASSIGN QUESTION COLON.
%left OR.
%left XOR.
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
/* After nonuniformEXT, a parenthesis makes it a constructor. */
%left LEFT_PAREN.

/* Each declaration is checked as soon as it is whole, and its syntax is then thrown away. */
unit ::= externals.
externals ::= .
externals ::= externals external(D). { glsl_accept_declaration(parser, D); }

%type external { Declaration * }
external(D) ::= SEMICOLON. { D = NULL; }
external(D) ::= declaration(D).
external(D) ::= postfix(T) SEMICOLON. { D = syntax_variables(parser, NO_NODES, T, NO_NODES); }
external(D) ::= definition(D).
external(D) ::= attributes(A) definition(F).          { D = syntax_annotated(F, A); }
external(D) ::= attributes(A) prototype(F) SEMICOLON. { D = syntax_annotated(F, A); }

/* Expressions */

%type postfix { Expr * }
postfix(E) ::= NAME(N).                               { E = syntax_name(parser, N); }
postfix(E) ::= LITERAL(L).                            { E = syntax_literal(parser, L); }
postfix(E) ::= LEFT_PAREN expression(A) RIGHT_PAREN.  { E = A; }
postfix(E) ::= postfix(A) DOT NAME(N).                { E = syntax_field(parser, A, N); }
postfix(E) ::= postfix(A) INCREMENT|DECREMENT(Op).    { E = syntax_operator(parser, EXPR_POSTFIX, Op, OPERANDS(A)); }
postfix(E) ::= postfix(A) LEFT_BRACKET(Op) RIGHT_BRACKET. { E = syntax_operator(parser, EXPR_INDEX, Op, OPERANDS(A)); }
postfix(E) ::= postfix(A) LEFT_BRACKET(Op) expression(I) RIGHT_BRACKET.
    { E = syntax_operator(parser, EXPR_INDEX, Op, OPERANDS(A, I)); }
postfix(E) ::= postfix(A) arguments(L). { E = syntax_with_list(parser, EXPR_APPLY, A->position, A, L); }
postfix(E) ::= TEMPLATE_NAME(N) LESS template_arguments(L) GREATER.
    { E = syntax_with_list(parser, EXPR_TEMPLATE, N.position, syntax_name(parser, N), L); }
postfix(E) ::= NON_UNIFORM(T) LEFT_PAREN expr(A) RIGHT_PAREN.
    { E = syntax_glsl_form(parser, SPECIAL_NON_UNIFORM, T, exprs_append(parser, NO_EXPRS, A)); }
postfix(E) ::= SPIRV_TYPE(T) LEFT_PAREN spirv_arguments(L) RIGHT_PAREN.
    { E = syntax_glsl_form(parser, SPECIAL_SPIRV_TYPE, T, L); }

%type expr { Expr * }
expr(E) ::= postfix(E).
expr(E) ::= PLUS|MINUS|BANG|TILDE|INCREMENT|DECREMENT(Op) expr(A). [PREFIX]
    { E = syntax_operator(parser, EXPR_UNARY, Op, OPERANDS(A)); }
expr(E) ::= expr(A) STAR|SLASH|PERCENT(Op) expr(B).     { E = syntax_infix(parser, Op, A, B); }
expr(E) ::= expr(A) PLUS|MINUS(Op) expr(B).             { E = syntax_infix(parser, Op, A, B); }
expr(E) ::= expr(A) SHIFT_LEFT|SHIFT_RIGHT(Op) expr(B). { E = syntax_infix(parser, Op, A, B); }
expr(E) ::= expr(A) LESS|GREATER|LESS_EQUAL|GREATER_EQUAL(Op) expr(B). { E = syntax_infix(parser, Op, A, B); }
expr(E) ::= expr(A) EQUAL|NOT_EQUAL(Op) expr(B).        { E = syntax_infix(parser, Op, A, B); }
expr(E) ::= expr(A) AMPERSAND(Op) expr(B).              { E = syntax_infix(parser, Op, A, B); }
expr(E) ::= expr(A) CARET(Op) expr(B).                  { E = syntax_infix(parser, Op, A, B); }
expr(E) ::= expr(A) BAR(Op) expr(B).                    { E = syntax_infix(parser, Op, A, B); }
expr(E) ::= expr(A) AND(Op) expr(B).                    { E = syntax_infix(parser, Op, A, B); }
expr(E) ::= expr(A) XOR(Op) expr(B).                    { E = syntax_infix(parser, Op, A, B); }
expr(E) ::= expr(A) OR(Op) expr(B).                     { E = syntax_infix(parser, Op, A, B); }
expr(E) ::= expr(C) QUESTION(Op) expression(A) COLON expr(B).
    { E = syntax_operator(parser, EXPR_CONDITIONAL, Op, OPERANDS(C, A, B)); }
expr(E) ::= expr(A) ASSIGN|PLUS_ASSIGN|MINUS_ASSIGN|STAR_ASSIGN|SLASH_ASSIGN|PERCENT_ASSIGN|SHIFT_LEFT_ASSIGN
            |SHIFT_RIGHT_ASSIGN|AMPERSAND_ASSIGN|BAR_ASSIGN|CARET_ASSIGN(Op) expr(B).
    { E = syntax_operator(parser, EXPR_ASSIGN, Op, OPERANDS(A, B)); }

%type expression { Expr * }
expression(E) ::= expr(E).
expression(E) ::= sequence(L). { E = syntax_with_list(parser, EXPR_SEQUENCE, L.items[0]->position, NULL, L); }

%type sequence { ExprVec }
sequence(L) ::= expr(A) COMMA expr(B).     { L = exprs_append(parser, exprs_append(parser, NO_EXPRS, A), B); }
sequence(L) ::= sequence(L) COMMA expr(A). { L = exprs_append(parser, L, A); }

%type optional_expression { Expr * }
optional_expression(E) ::= . { E = NULL; }
optional_expression(E) ::= expression(E).

%type arguments { ExprVec }
arguments(L) ::= LEFT_PAREN RIGHT_PAREN.             { L = NO_EXPRS; }
arguments(L) ::= LEFT_PAREN expr(A) RIGHT_PAREN.     { L = exprs_append(parser, NO_EXPRS, A); }
arguments(L) ::= LEFT_PAREN sequence(M) RIGHT_PAREN. { L = M; }

/* Between angle brackets, only the operators that cannot be taken for the closing one. */
%type template_argument { Expr * }
template_argument(E) ::= postfix(E).
template_argument(E) ::= PLUS|MINUS|BANG|TILDE(Op) template_argument(A). [PREFIX]
    { E = syntax_operator(parser, EXPR_UNARY, Op, OPERANDS(A)); }
template_argument(E) ::= template_argument(A) STAR|SLASH|PERCENT(Op) template_argument(B). { E = syntax_infix(parser, Op, A, B); }
template_argument(E) ::= template_argument(A) PLUS|MINUS(Op) template_argument(B).         { E = syntax_infix(parser, Op, A, B); }

%type template_arguments { ExprVec }
template_arguments(L) ::= template_argument(A).                             { L = exprs_append(parser, NO_EXPRS, A); }
template_arguments(L) ::= template_arguments(L) COMMA template_argument(A). { L = exprs_append(parser, L, A); }

%type initializer { Expr * }
initializer(E) ::= expr(E).
initializer(E) ::= LEFT_BRACE(T) RIGHT_BRACE. { E = syntax_with_list(parser, EXPR_LIST, T.position, NULL, NO_EXPRS); }
initializer(E) ::= LEFT_BRACE(T) initializers(L) RIGHT_BRACE.       { E = syntax_with_list(parser, EXPR_LIST, T.position, NULL, L); }
initializer(E) ::= LEFT_BRACE(T) initializers(L) COMMA RIGHT_BRACE. { E = syntax_with_list(parser, EXPR_LIST, T.position, NULL, L); }

%type initializers { ExprVec }
initializers(L) ::= initializer(A).                       { L = exprs_append(parser, NO_EXPRS, A); }
initializers(L) ::= initializers(L) COMMA initializer(A). { L = exprs_append(parser, L, A); }

/* Qualifiers and attributes */

%type qualifiers { NodeList }
qualifiers(L) ::= qualifier(L).
qualifiers(L) ::= qualifiers(L) qualifier(M). { L = list_join(L, M); }

%type qualifier { NodeList }
qualifier(L) ::= QUALIFIER(N).   { L = list_append(NO_NODES, syntax_annotation(parser, ANNOTATION_KEYWORD, N, NO_EXPRS)); }
qualifier(L) ::= NON_UNIFORM(N). [THEN] { L = list_append(NO_NODES, syntax_annotation(parser, ANNOTATION_KEYWORD, N, NO_EXPRS)); }
qualifier(L) ::= SPIRV_QUALIFIER(N) LEFT_PAREN spirv_arguments(A) RIGHT_PAREN.
    { L = list_append(NO_NODES, syntax_annotation(parser, ANNOTATION_KEYWORD, N, A)); }
qualifier(L) ::= LAYOUT LEFT_PAREN layouts(M) RIGHT_PAREN. { L = M; }

%type layouts { NodeList }
layouts(L) ::= layout(A).                  { L = list_append(NO_NODES, A); }
layouts(L) ::= layouts(L) COMMA layout(A). { L = list_append(L, A); }

%type layout { Annotation * }
layout(A) ::= QUALIFIER(N).           { A = syntax_annotation(parser, ANNOTATION_LAYOUT, N, NO_EXPRS); }
layout(A) ::= NAME(N).                     { A = syntax_annotation(parser, ANNOTATION_LAYOUT, N, NO_EXPRS); }
layout(A) ::= NAME(N) ASSIGN expr(E). { A = syntax_annotation(parser, ANNOTATION_LAYOUT, N, exprs_append(parser, NO_EXPRS, E)); }

%type spirv_arguments { ExprVec }
spirv_arguments(L) ::= spirv_argument(A).                          { L = exprs_append(parser, NO_EXPRS, A); }
spirv_arguments(L) ::= spirv_arguments(L) COMMA spirv_argument(A). { L = exprs_append(parser, L, A); }

%type spirv_argument { Expr * }
spirv_argument(E) ::= template_argument(E).
spirv_argument(E) ::= postfix(A) ASSIGN(Op) expr(B). { E = syntax_operator(parser, EXPR_ASSIGN, Op, OPERANDS(A, B)); }
spirv_argument(E) ::= SPIRV_ID(T) expr(A). { E = syntax_glsl_form(parser, SPECIAL_SPIRV_ID, T, exprs_append(parser, NO_EXPRS, A)); }
spirv_argument(E) ::= postfix(A) ASSIGN(Op) LEFT_BRACKET(T) initializers(L) RIGHT_BRACKET.
    { E = syntax_operator(parser, EXPR_ASSIGN, Op, OPERANDS(A, syntax_with_list(parser, EXPR_LIST, T.position, NULL, L))); }

%type attributes { NodeList }
attributes(L) ::= LEFT_BRACKET LEFT_BRACKET attribute_list(M) RIGHT_BRACKET RIGHT_BRACKET. { L = M; }

%type attribute_list { NodeList }
attribute_list(L) ::= attribute(A).                         { L = list_append(NO_NODES, A); }
attribute_list(L) ::= attribute_list(L) COMMA attribute(A). { L = list_append(L, A); }

%type attribute { Annotation * }
attribute(A) ::= NAME(N).              { A = syntax_annotation(parser, ANNOTATION_ATTRIBUTE, N, NO_EXPRS); }
attribute(A) ::= NAME(N) arguments(L). { A = syntax_annotation(parser, ANNOTATION_ATTRIBUTE, N, L); }

/* Declarations */

%type type { Expr * }
type(T) ::= postfix(T).
type(T) ::= structure(T).

%type structure { Expr * }
structure(T) ::= STRUCT(K) LEFT_BRACE members(L) RIGHT_BRACE.      { T = syntax_structure(parser, K.position, NULL, L); }
structure(T) ::= STRUCT NAME(N) LEFT_BRACE members(L) RIGHT_BRACE. { T = syntax_structure(parser, N.position, N.name, L); }
structure(T) ::= structure(A) LEFT_BRACKET(Op) RIGHT_BRACKET.         { T = syntax_operator(parser, EXPR_INDEX, Op, OPERANDS(A)); }
structure(T) ::= structure(A) LEFT_BRACKET(Op) expr(I) RIGHT_BRACKET. { T = syntax_operator(parser, EXPR_INDEX, Op, OPERANDS(A, I)); }

%type member { Declaration * }
member(D) ::= variables(D).
member(D) ::= qualifiers(Q) LEFT_BRACE(T) members(M) RIGHT_BRACE declarators(L). { D = syntax_inline_block(parser, Q, T, M, L); }

%type members { NodeList }
members(L) ::= member(D) SEMICOLON.            { L = list_append(NO_NODES, D); }
members(L) ::= members(L) member(D) SEMICOLON. { L = list_append(L, D); }

%type sizes { ExprVec }
sizes(L) ::= .                                            { L = NO_EXPRS; }
sizes(L) ::= sizes(L) LEFT_BRACKET RIGHT_BRACKET.         { L = exprs_append(parser, L, NULL); }
sizes(L) ::= sizes(L) LEFT_BRACKET expr(E) RIGHT_BRACKET. { L = exprs_append(parser, L, E); }

%type declarator { Declarator * }
declarator(D) ::= NAME(N) sizes(L).                       { D = syntax_declarator(parser, N, L, NULL); }
declarator(D) ::= NAME(N) sizes(L) ASSIGN initializer(E). { D = syntax_declarator(parser, N, L, E); }

%type declarators { NodeList }
declarators(L) ::= declarator(D).                      { L = list_append(NO_NODES, D); }
declarators(L) ::= declarators(L) COMMA declarator(D). { L = list_append(L, D); }

%type variables { Declaration * }
variables(D) ::= type(T) declarators(L).               { D = syntax_variables(parser, NO_NODES, T, L); }
variables(D) ::= qualifiers(Q) type(T) declarators(L). { D = syntax_variables(parser, Q, T, L); }

%type declaration { Declaration * }
declaration(D) ::= variables(D) SEMICOLON.
declaration(D) ::= prototype(D) SEMICOLON.
declaration(D) ::= structure(T) SEMICOLON.          { D = syntax_variables(parser, NO_NODES, T, NO_NODES); }
declaration(D) ::= qualifiers(Q) SEMICOLON.         { D = syntax_variables(parser, Q, NULL, NO_NODES); }
/* In `invariant a;` and `invariant a, b;` what looks like a type is the first variable. */
declaration(D) ::= qualifiers(Q) type(T) SEMICOLON. { D = syntax_variables(parser, Q, T, NO_NODES); }
declaration(D) ::= qualifiers(Q) type(T) COMMA declarators(L) SEMICOLON.
    { D = syntax_variables(parser, Q, T, L); D->kind = DECLARATION_REQUALIFIED; }
declaration(D) ::= PRECISION qualifiers(Q) type(T) SEMICOLON.
    { D = syntax_variables(parser, Q, T, NO_NODES); D->kind = DECLARATION_PRECISION; }
declaration(D) ::= qualifiers(Q) NAME(N) LEFT_BRACE members(L) RIGHT_BRACE SEMICOLON.
    { D = syntax_interface_block(parser, Q, N, L, NULL); }
declaration(D) ::= qualifiers(Q) NAME(N) LEFT_BRACE members(L) RIGHT_BRACE declarator(I) SEMICOLON.
    { D = syntax_interface_block(parser, Q, N, L, I); }

%type parameter { Declaration * }
parameter(D) ::= type(T).                             { D = syntax_variables(parser, NO_NODES, T, NO_NODES); }
parameter(D) ::= qualifiers(Q) type(T).               { D = syntax_variables(parser, Q, T, NO_NODES); }
parameter(D) ::= type(T) declarator(N).               { D = syntax_variables(parser, NO_NODES, T, list_append(NO_NODES, N)); }
parameter(D) ::= qualifiers(Q) type(T) declarator(N). { D = syntax_variables(parser, Q, T, list_append(NO_NODES, N)); }

%type parameter_list { NodeList }
parameter_list(L) ::= parameter(D).                         { L = list_append(NO_NODES, D); }
parameter_list(L) ::= parameter_list(L) COMMA parameter(D). { L = list_append(L, D); }

%type parameters { NodeList }
parameters(L) ::= LEFT_PAREN RIGHT_PAREN.                   { L = NO_NODES; }
parameters(L) ::= LEFT_PAREN parameter_list(M) RIGHT_PAREN. { L = M; }

%type prototype { Declaration * }
prototype(D) ::= type(T) NAME(N) parameters(L).               { D = syntax_function(parser, NO_NODES, T, N, L); }
prototype(D) ::= qualifiers(Q) type(T) NAME(N) parameters(L). { D = syntax_function(parser, Q, T, N, L); }
prototype(D) ::= prototype(F) attributes(A).                  { D = syntax_annotated(F, A); }

%type definition { Declaration * }
definition(D) ::= prototype(D) block(B). { D->body = B; }

/* Statements */

%type block { Stmt * }
block(S) ::= LEFT_BRACE(A) statements(L) RIGHT_BRACE(B). { S = syntax_block(parser, A, L.first, B); }

%type statements { NodeList }
statements(L) ::= .                           { L = NO_NODES; }
statements(L) ::= statements(L) statement(S). { L = list_append(L, S); }
/* After a syntax error, parsing goes on with the next statement. */
statements(L) ::= statements(L) error SEMICOLON.

%type simple_statement { Stmt * }
simple_statement(S) ::= SEMICOLON(T).               { S = syntax_statement(parser, STMT_EXPRESSION, T, NULL, NULL); }
simple_statement(S) ::= expression(E) SEMICOLON(T). { S = syntax_statement(parser, STMT_EXPRESSION, T, E, NULL);
                                                      S->position = E->position; }
simple_statement(S) ::= declaration(D).             { S = syntax_declaration_statement(parser, D); }

%type condition { Expr * }
condition(E) ::= expression(E).
condition(E) ::= variables(D). { E = syntax_as_expression(parser, D); }

%type optional_condition { Expr * }
optional_condition(E) ::= . { E = NULL; }
optional_condition(E) ::= condition(E).

%type controlled { Stmt * }
controlled(S) ::= IF(T) LEFT_PAREN expression(C) RIGHT_PAREN statement(A). [THEN]          { S = syntax_if(parser, T, C, A, NULL); }
controlled(S) ::= IF(T) LEFT_PAREN expression(C) RIGHT_PAREN statement(A) ELSE statement(B). { S = syntax_if(parser, T, C, A, B); }
controlled(S) ::= SWITCH(T) LEFT_PAREN expression(C) RIGHT_PAREN block(B).   { S = syntax_statement(parser, STMT_SWITCH, T, C, B->body); }
controlled(S) ::= WHILE(T) LEFT_PAREN condition(C) RIGHT_PAREN statement(B). { S = syntax_loop(parser, T, NULL, C, NULL, B); }
controlled(S) ::= DO(T) statement(B) WHILE LEFT_PAREN expression(C) RIGHT_PAREN SEMICOLON.
    { S = syntax_statement(parser, STMT_DO, T, C, B); }
controlled(S) ::= FOR(T) LEFT_PAREN simple_statement(A) optional_condition(C) SEMICOLON optional_expression(N)
                  RIGHT_PAREN statement(B).
    { S = syntax_loop(parser, T, A, C, N, B); }

%type statement { Stmt * }
statement(S) ::= simple_statement(S).
statement(S) ::= block(S).
statement(S) ::= controlled(S).
statement(S) ::= attributes(L) controlled(A).                 { S = A; S->attributes = L.first; }
statement(S) ::= CASE(T) expression(E) COLON.                 { S = syntax_statement(parser, STMT_CASE, T, E, NULL); }
statement(S) ::= DEFAULT(T) COLON.                            { S = syntax_statement(parser, STMT_CASE, T, NULL, NULL); }
statement(S) ::= BREAK(T) SEMICOLON.                          { S = syntax_statement(parser, STMT_BREAK, T, NULL, NULL); }
statement(S) ::= CONTINUE(T) SEMICOLON.                       { S = syntax_statement(parser, STMT_CONTINUE, T, NULL, NULL); }
statement(S) ::= RETURN(T) optional_expression(E) SEMICOLON.  { S = syntax_statement(parser, STMT_RETURN, T, E, NULL); }
statement(S) ::= INSTRUCTION(T) SEMICOLON.                    { S = syntax_instruction(parser, T); }
