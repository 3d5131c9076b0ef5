/* syntax.c: the nodes that only GLSL's grammar makes. */
#include "frontend/glsl/syntax.h"

Expr *syntax_infix(Parser *parser, Token op, Expr *left, Expr *right)
{
    return syntax_operator(parser, EXPR_BINARY, op, OPERANDS(left, right));
}

Expr *syntax_glsl_form(Parser *parser, Special special, Token at, ExprVec operands)
{
    Expr *expr = syntax_with_list(parser, EXPR_SPECIAL, at.position, NULL, operands);
    expr->op = (uint8_t)special;
    return expr;
}

Expr *syntax_as_expression(Parser *parser, Declaration *declaration)
{
    Expr *expr = expr_new(parser->arena, EXPR_DEFINITION, declaration->position, 0, NULL);
    expr->declaration = declaration;
    return expr;
}

Expr *syntax_structure(Parser *parser, SourcePosition position, Name *name, NodeList members)
{
    Declaration *declaration = syntax_declaration(parser, DECLARATION_STRUCT, position, NULL, NULL, NULL);
    declaration->name = name;
    declaration->members = members.first;
    return syntax_as_expression(parser, declaration);
}

Declaration *syntax_variables(Parser *parser, NodeList qualifiers, Expr *type, NodeList declarators)
{
    Annotation *first = qualifiers.first;
    return syntax_declaration(parser, DECLARATION_VARIABLES, first ? first->position : type->position, first,
                              type, declarators.first);
}

Declaration *syntax_interface_block(Parser *parser, NodeList qualifiers, Token name, NodeList members,
                                    Declarator *instance)
{
    Declaration *declaration =
        syntax_declaration(parser, DECLARATION_BLOCK, name.position, qualifiers.first, NULL, instance);
    declaration->name = name.name;
    declaration->members = members.first;
    return declaration;
}

Declaration *syntax_inline_block(Parser *parser, NodeList qualifiers, Token brace, NodeList members,
                                 NodeList declarators)
{
    Declaration *block =
        syntax_interface_block(parser, qualifiers, (Token){ .position = brace.position }, members, NULL);
    return syntax_variables(parser, (NodeList){ 0 }, syntax_as_expression(parser, block), declarators);
}

Declaration *syntax_function(Parser *parser, NodeList qualifiers, Expr *result, Token name,
                             NodeList parameters)
{
    Declarator *declarator = syntax_declarator(parser, name, (ExprVec){ 0 }, NULL);
    Declaration *declaration =
        syntax_declaration(parser, DECLARATION_FUNCTION, name.position, qualifiers.first, result, declarator);
    declaration->members = parameters.first;
    return declaration;
}

Declaration *syntax_annotated(Declaration *declaration, NodeList attributes)
{
    Declarator *declarator = declaration->declarators;
    declarator->annotations = list_append(attributes, declarator->annotations).first;
    return declaration;
}

Stmt *syntax_instruction(Parser *parser, Token keyword)
{
    Stmt *stmt = syntax_statement(parser, STMT_INSTRUCTION, keyword, NULL, NULL);
    stmt->op = glsl_keyword(keyword.name)->value;
    return stmt;
}
