/* parser.h: what the two lemon grammars share: node constructors for their actions, and syntax errors. */
#ifndef FRONTEND_PARSER_H
#define FRONTEND_PARSER_H

#include "frontend/tree.h"
#include "support/diagnostics.h"

/* For %stack_size. An `else if` takes six entries. */
#define PARSER_STACK_SIZE 5000

typedef struct Parser {
    Arena *arena; /* for syntax */
    Diagnostics *diags;
    Token token; /* the one being fed */
    bool has_failed;
} Parser;

/* Lists under construction: any node whose first field is `next`. */
typedef struct NodeList {
    void *first, *last;
} NodeList;

NodeList list_append(NodeList list, void *node);
NodeList list_join(NodeList list, NodeList more);
ExprVec exprs_append(Parser *parser, ExprVec list, Expr *expr);

Expr *syntax_literal(Parser *parser, Token token);
Expr *syntax_name(Parser *parser, Token name);
Expr *syntax_field(Parser *parser, Expr *base, Token name);
/* A node at the token's position, with the token's kind as its operator. */
Expr *syntax_operator(Parser *parser, ExprKind kind, Token op, uint32_t count, Expr *const *operands);
/* A node whose operands are `head`, unless that is null, and then the list. */
Expr *syntax_with_list(Parser *parser, ExprKind kind, SourcePosition position, Expr *head, ExprVec list);

Annotation *syntax_annotation(Parser *parser, AnnotationKind kind, Token name, ExprVec arguments);
Declarator *syntax_declarator(Parser *parser, Token name, ExprVec sizes, Expr *initializer);
Declaration *syntax_declaration(Parser *parser, int kind, SourcePosition position, Annotation *annotations,
                                Expr *type, Declarator *declarators);

Stmt *syntax_statement(Parser *parser, StmtKind kind, Token at, Expr *value, Stmt *body);
Stmt *syntax_declaration_statement(Parser *parser, Declaration *declaration);
Stmt *syntax_block(Parser *parser, Token open, Stmt *body, Token close);
Stmt *syntax_if(Parser *parser, Token at, Expr *condition, Stmt *body, Stmt *otherwise);
Stmt *syntax_loop(Parser *parser, Token at, Stmt *start, Expr *condition, Expr *step, Stmt *body);

const char *token_spelling(TokenKind kind);

/* What the parser might have wanted, most telling first: the first few that it would accept are named. */
typedef struct Expectation {
    int terminal;
    const char *description;
    bool covers_rest; /* naming those after it would add nothing */
} Expectation;

/* Reports the current token. `accepts` tells whether a terminal could have come in its place. */
void parser_report_unexpected(Parser *parser, const Expectation *table, size_t count,
                              bool (*accepts)(void *state, int terminal), void *state);
_Noreturn void parser_report_overflow(Parser *parser);

#endif
