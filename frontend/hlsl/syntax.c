/* syntax.c: the node constructors that only HLSL's grammar needs. */
#include "frontend/hlsl/syntax.h"

Name *path_name(const Expr *path)
{
    while (path->kind == EXPR_TEMPLATE)
        path = path->operands[0];
    return path->kind == EXPR_SPECIAL ? path->special : path->name;
}

Expr *syntax_special(HlslParser *parser, int op, SourcePosition position, void *special, Expr *operand)
{
    Expr *expr = expr_new(parser->base.arena, EXPR_SPECIAL, position, operand != NULL, &operand);
    expr->op = (uint8_t)op;
    expr->special = special;
    return expr;
}

HlslDeclarator *syntax_hlsl_declarator(HlslParser *parser, Expr *path)
{
    HlslDeclarator *declarator = ARENA_NEW(parser->base.arena, HlslDeclarator);
    declarator->path = path;
    declarator->base.name = path ? path_name(path) : NULL;
    declarator->base.position = path ? path->position : parser->base.token.position;
    return declarator;
}

HlslDeclarator *syntax_with_size(HlslParser *parser, HlslDeclarator *declarator, Expr *size)
{
    VEC_PUSH(parser->base.arena, declarator->base.sizes, size);
    return declarator;
}

/* `#pragma pack_matrix` goes first among the qualifiers, so that a written one overrides it. */
static Annotation *with_matrix_order(HlslParser *parser, Annotation *annotations, SourcePosition position)
{
    if (!parser->matrix_order)
        return annotations;
    Name *name =
        name_of(parser->names, parser->matrix_order == WORD_ROW_MAJOR ? "row_major" : "column_major");
    name->keyword = KEYWORD_FIRST_WORD + parser->matrix_order;
    Token word = { .kind = TOKEN_NAME, .position = position, .name = name };
    Annotation *order = syntax_annotation(&parser->base, ANNOTATION_LAYOUT, word, (ExprVec){ 0 });
    order->next = annotations;
    return order;
}

Declaration *syntax_named(HlslParser *parser, int kind, NodeList prefix, Expr *type, NodeList declarators)
{
    bool is_type = kind == DECLARATION_TYPEDEF || !type;
    /* A name in a template's own declaration is told by the template's head, which is still open. */
    uint8_t role = (is_type ? ROLE_TYPE : 0) | (parser->is_in_template_head ? ROLE_TEMPLATE : 0);
    parser->is_in_template_head = false;
    LIST_FOR_EACH (Declarator, declarator, declarators.first) {
        if (declarator->name && (role || kind != DECLARATION_FUNCTION))
            hlsl_give_role(parser, declarator->name, role);
    }
    SourcePosition position = type ? type->position : ((Declarator *)declarators.first)->position;
    Annotation *annotations = with_matrix_order(parser, prefix.first, position);
    return syntax_declaration(&parser->base, kind, position, annotations, type, declarators.first);
}

Declaration *syntax_container(HlslParser *parser, int kind, SourcePosition position, Name *name)
{
    Declaration *declaration = syntax_declaration(&parser->base, kind, position, NULL, NULL, NULL);
    declaration->name = name;
    return declaration;
}

Declaration *syntax_struct(HlslParser *parser, Token at, NodeList attributes, Expr *path)
{
    Declaration *declaration = syntax_container(
        parser, DECLARATION_STRUCT, path ? path->position : at.position, path ? path_name(path) : NULL);
    StructHead *head = declaration->special = ARENA_NEW(parser->base.arena, StructHead);
    head->path = path;
    declaration->annotations = attributes.first;
    if (path)
        hlsl_give_role(parser, declaration->name,
                       ROLE_TYPE | (parser->is_in_template_head ? ROLE_TEMPLATE : 0));
    parser->is_in_template_head = false;
    return declaration;
}

Expr *syntax_definition(HlslParser *parser, Declaration *declaration)
{
    Expr *expr = expr_new(parser->base.arena, EXPR_DEFINITION, declaration->position, 0, NULL);
    expr->declaration = declaration;
    return expr;
}

Stmt *syntax_hoisted(HlslParser *parser, Stmt *statement)
{
    if (statement->value->kind != EXPR_DEFINITION)
        return statement;
    Declaration *declaration = statement->value->declaration;
    Token at = { .position = statement->position };
    Stmt *first = syntax_declaration_statement(&parser->base, declaration);
    first->next = statement;
    statement->value = ((HlslDeclarator *)declaration->declarators)->path;
    return syntax_block(&parser->base, at, first, at);
}

Stmt *syntax_loop_start(Stmt *start)
{
    if (start->kind == STMT_DECLARATION && start->declaration->kind == DECLARATION_VARIABLES)
        start->declaration->special = start->declaration;
    return start;
}

Stmt *syntax_with_attributes(Stmt *statement, NodeList attributes)
{
    Annotation **first =
        statement->kind == STMT_DECLARATION ? &statement->declaration->annotations : &statement->attributes;
    ((Annotation *)attributes.last)->next = *first;
    *first = attributes.first;
    return statement;
}

Annotation *syntax_layout(HlslParser *parser, Token name, ExprVec arguments)
{
    Annotation *attribute = syntax_annotation(&parser->base, ANNOTATION_ATTRIBUTE, name, arguments);
    attribute->scope = name_of(parser->names, "vk");
    return attribute;
}

Declaration *syntax_enum(HlslParser *parser, int kind, Token name)
{
    hlsl_give_role(parser, name.name, ROLE_TYPE);
    return syntax_container(parser, kind, name.position, name.name);
}

Expr *syntax_binary(HlslParser *parser, Expr *left, Token op, Expr *right)
{
    return syntax_operator(&parser->base, EXPR_BINARY, op, OPERANDS(left, right));
}

Token syntax_join_strings(HlslParser *parser, Token first, Token second)
{
    int length = first.length + second.length - 2;
    if (length > UINT16_MAX)
        diag_fatal(parser->base.diags, first.position, "this string is longer than %d bytes", UINT16_MAX);
    Text *joined = &parser->joined_string;
    if (first.text != joined->bytes.items) {
        *joined = (Text){ .arena = parser->base.arena };
        text_append(joined, first.text, first.length);
    }

    joined->bytes.count--;
    text_append(joined, second.text + 1, second.length - 1U);
    first.text = joined->bytes.items;
    first.length = (uint16_t)length;
    return first;
}

bool is_path(const Expr *syntax)
{
    while (syntax->kind == EXPR_TEMPLATE)
        syntax = syntax->operands[0];
    return syntax->kind == EXPR_NAME || (syntax->kind == EXPR_SPECIAL && syntax->op == SPECIAL_SCOPE);
}

bool is_qualified(const Expr *path)
{
    while (path->kind == EXPR_TEMPLATE)
        path = path->operands[0];
    return path->kind == EXPR_SPECIAL;
}
