/* outline.c: walks a syntax tree in the order of the source, with a stack of its own, since a chain of
 * operators is as deep as it is long. */
#include "frontend/outline.h"

#include "frontend/parser.h"

typedef enum { NODE_EXPR, NODE_STMT, NODE_DECLARATION, NODE_DECLARATOR, NODE_ANNOTATION } NodeKind;

typedef struct Visit {
    NodeKind kind;
    const void *node;
    uint32_t depth;
} Visit;

typedef struct Walk {
    Outline *outline;
    VEC(Visit) pending;
    uint32_t depth; /* of the node at hand */
} Walk;

static const char EXPR_WORDS[EXPR_KIND_COUNT][12] = {
    [EXPR_LITERAL] = "literal",
    [EXPR_NAME] = "name",
    [EXPR_FIELD] = "field",
    [EXPR_APPLY] = "call",
    [EXPR_TEMPLATE] = "template",
    [EXPR_CAST] = "cast",
    [EXPR_LIST] = "list",
    [EXPR_DEFINITION] = "definition",
    [EXPR_POSTFIX] = "postfix",
    [EXPR_SPECIAL] = "special",
    [EXPR_UNARY] = "unary",
    [EXPR_BINARY] = "binary",
    [EXPR_CONDITIONAL] = "conditional",
    [EXPR_ASSIGN] = "assign",
    [EXPR_INDEX] = "index",
    [EXPR_SEQUENCE] = "sequence",
};

static const char STMT_WORDS[][12] = {
    [STMT_EXPRESSION] = "statement",
    [STMT_BLOCK] = "block",
    [STMT_IF] = "if",
    [STMT_SWITCH] = "switch",
    [STMT_CASE] = "case",
    [STMT_LOOP] = "loop",
    [STMT_DO] = "do",
    [STMT_BREAK] = "break",
    [STMT_CONTINUE] = "continue",
    [STMT_RETURN] = "return",
    [STMT_INSTRUCTION] = "terminate",
};

static const char DECLARATION_WORDS[][12] = {
    [DECLARATION_VARIABLES] = "variables", [DECLARATION_FUNCTION] = "function",
    [DECLARATION_STRUCT] = "struct",       [DECLARATION_BLOCK] = "interface",
    [DECLARATION_PRECISION] = "precision", [DECLARATION_LANGUAGE] = "declaration",
};

static const char ANNOTATION_WORDS[][12] = {
    [ANNOTATION_KEYWORD] = "qualifier",
    [ANNOTATION_LAYOUT] = "layout",
    [ANNOTATION_ATTRIBUTE] = "attribute",
    [ANNOTATION_SEMANTIC] = "semantic",
};

static void add_row(Outline *outline, uint32_t depth, const char *kind, const char *text,
                    SourcePosition position)
{
    VEC_PUSH(outline->arena, outline->rows,
             (OutlineRow){ kind, arena_string(outline->arena, text, strlen(text)), depth, position });
}

static const char *text_of_token(Arena *arena, Token token)
{
    return token.kind == TOKEN_NAME ? token.name->text : arena_string(arena, token.text, token.length);
}

void outline_token(Outline *outline, Token token)
{
    static const char WORDS[][12] = { [TOKEN_NAME] = "name",
                                      [TOKEN_NUMBER] = "number",
                                      [TOKEN_STRING] = "string",
                                      [TOKEN_CHARACTER] = "character",
                                      [TOKEN_STRAY] = "stray" };

    if (token.kind != TOKEN_END)
        add_row(outline, 0, token.kind <= TOKEN_STRAY ? WORDS[token.kind] : "punctuator",
                text_of_token(outline->arena, token), token.position);
}

static void describe(Walk *walk, const char *kind, const Name *name, SourcePosition position)
{
    add_row(walk->outline, walk->depth, kind, name ? name->text : "", position);
}

static void add_child(Walk *walk, NodeKind kind, const void *node)
{
    if (node)
        VEC_PUSH(walk->outline->arena, walk->pending, (Visit){ kind, node, walk->depth + 1 });
}

/* For a list of any node whose first field is `next`. */
static void add_children(Walk *walk, NodeKind kind, const void *node)
{
    for (; node; memcpy((void *)&node, node, sizeof node))
        add_child(walk, kind, node);
}

static void add_exprs(Walk *walk, uint32_t count, Expr *const *exprs)
{
    for (uint32_t i = 0; i < count; i++)
        add_child(walk, NODE_EXPR, exprs[i]);
}

static void visit_expr(Walk *walk, const Expr *expr)
{
    const char *text = "";

    if (expr->kind == EXPR_LITERAL)
        text = text_of_token(walk->outline->arena, *expr->token);
    else if (expr->kind == EXPR_NAME || expr->kind == EXPR_FIELD)
        text = expr->name->text;
    else if (expr->kind == EXPR_UNARY || expr->kind == EXPR_BINARY || expr->kind == EXPR_POSTFIX ||
             expr->kind == EXPR_ASSIGN)
        text = token_spelling((TokenKind)expr->op);
    add_row(walk->outline, walk->depth, EXPR_WORDS[expr->kind], text, expr->position);
    if (expr->kind == EXPR_DEFINITION)
        add_child(walk, NODE_DECLARATION, expr->declaration);
    add_exprs(walk, expr->count, expr->operands);
}

static void visit_declaration(Walk *walk, const Declaration *declaration)
{
    bool is_function = declaration->kind == DECLARATION_FUNCTION;

    describe(walk, DECLARATION_WORDS[MIN(declaration->kind, DECLARATION_LANGUAGE)],
             is_function ? declaration->declarators->name : declaration->name, declaration->position);
    add_children(walk, NODE_ANNOTATION, declaration->annotations);
    add_child(walk, NODE_EXPR, declaration->type);
    add_children(walk, NODE_DECLARATION, declaration->members);
    if (is_function)
        add_children(walk, NODE_ANNOTATION, declaration->declarators->annotations);
    else
        add_children(walk, NODE_DECLARATOR, declaration->declarators);
    add_child(walk, NODE_STMT, declaration->body);
}

static void visit_stmt(Walk *walk, const Stmt *stmt)
{
    if (stmt->kind == STMT_DECLARATION) {
        visit_declaration(walk, stmt->declaration);
        return;
    }
    describe(walk, stmt->kind == STMT_CASE && !stmt->value ? "default" : STMT_WORDS[stmt->kind], NULL,
             stmt->position);
    add_children(walk, NODE_ANNOTATION, stmt->attributes);
    add_children(walk, NODE_STMT, stmt->kind == STMT_LOOP ? stmt->start : NULL);
    add_child(walk, NODE_EXPR, stmt->kind == STMT_DO ? NULL : stmt->value);
    add_child(walk, NODE_EXPR, stmt->step);
    add_children(walk, NODE_STMT, stmt->body);
    add_child(walk, NODE_EXPR, stmt->kind == STMT_DO ? stmt->value : NULL);
    add_child(walk, NODE_STMT, stmt->kind == STMT_IF ? stmt->otherwise : NULL);
}

static void visit_declarator(Walk *walk, const Declarator *declarator)
{
    describe(walk, "declarator", declarator->name, declarator->position);
    add_exprs(walk, declarator->sizes.count, declarator->sizes.items);
    add_children(walk, NODE_ANNOTATION, declarator->annotations);
    add_child(walk, NODE_EXPR, declarator->initializer);
}

static void visit_annotation(Walk *walk, const Annotation *annotation)
{
    describe(walk, ANNOTATION_WORDS[annotation->kind], annotation->name, annotation->position);
    add_exprs(walk, annotation->arguments.count, annotation->arguments.items);
}

static void visit(Walk *walk, Visit next)
{
    walk->depth = next.depth;
    if (next.kind == NODE_EXPR)
        visit_expr(walk, next.node);
    else if (next.kind == NODE_STMT)
        visit_stmt(walk, next.node);
    else if (next.kind == NODE_DECLARATION)
        visit_declaration(walk, next.node);
    else if (next.kind == NODE_DECLARATOR)
        visit_declarator(walk, next.node);
    else
        visit_annotation(walk, next.node);
}

void outline_declaration(Outline *outline, const Declaration *declaration)
{
    Walk walk = { .outline = outline };

    VEC_PUSH(outline->arena, walk.pending, (Visit){ NODE_DECLARATION, declaration, 0 });
    while (walk.pending.count) {
        Visit next = VEC_POP(walk.pending);
        uint32_t first = walk.pending.count;
        visit(&walk, next);
        /* The first child is to be taken first. */
        for (uint32_t end = walk.pending.count; first + 1 < end; first++, end--) {
            Visit child = walk.pending.items[first];
            walk.pending.items[first] = walk.pending.items[end - 1];
            walk.pending.items[end - 1] = child;
        }
    }
}
