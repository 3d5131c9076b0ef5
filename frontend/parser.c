#include "frontend/parser.h"

NodeList list_join(NodeList list, NodeList more)
{
    if (!list.first || !more.first)
        return list.first ? list : more;
    memcpy(list.last, (void *)&more.first, sizeof more.first);
    return (NodeList){ list.first, more.last };
}

NodeList list_append(NodeList list, void *node)
{
    return list_join(list, (NodeList){ node, node });
}

ExprVec exprs_append(Parser *parser, ExprVec list, Expr *expr)
{
    VEC_PUSH(parser->arena, list, expr);
    return list;
}

Expr *syntax_literal(Parser *parser, Token token)
{
    Expr *expr = expr_new(parser->arena, EXPR_LITERAL, token.position, 0, NULL);
    expr->token = arena_copy(parser->arena, &token, sizeof token);
    return expr;
}

Expr *syntax_name(Parser *parser, Token name)
{
    Expr *expr = expr_new(parser->arena, EXPR_NAME, name.position, 0, NULL);
    expr->name = name.name;
    return expr;
}

Expr *syntax_field(Parser *parser, Expr *base, Token name)
{
    Expr *expr = expr_new(parser->arena, EXPR_FIELD, name.position, OPERANDS(base));
    expr->name = name.name;
    return expr;
}

Expr *syntax_operator(Parser *parser, ExprKind kind, Token op, uint32_t count, Expr *const *operands)
{
    Expr *expr = expr_new(parser->arena, kind, op.position, count, operands);
    expr->op = op.kind;
    return expr;
}

Expr *syntax_with_list(Parser *parser, ExprKind kind, SourcePosition position, Expr *head, ExprVec list)
{
    uint32_t first = head ? 1 : 0;
    Expr *expr = expr_new(parser->arena, kind, position, first + list.count, NULL);
    if (head)
        expr->operands[0] = head;
    for (uint32_t i = 0; i < list.count; i++)
        expr->operands[first + i] = list.items[i];
    return expr;
}

Annotation *syntax_annotation(Parser *parser, AnnotationKind kind, Token name, ExprVec arguments)
{
    Annotation *annotation = ARENA_NEW(parser->arena, Annotation);
    *annotation =
        (Annotation){ .kind = kind, .position = name.position, .name = name.name, .arguments = arguments };
    return annotation;
}

Declarator *syntax_declarator(Parser *parser, Token name, ExprVec sizes, Expr *initializer)
{
    Declarator *declarator = ARENA_NEW(parser->arena, Declarator);
    *declarator = (Declarator){
        .position = name.position, .name = name.name, .sizes = sizes, .initializer = initializer
    };
    return declarator;
}

Declaration *syntax_declaration(Parser *parser, int kind, SourcePosition position, Annotation *annotations,
                                Expr *type, Declarator *declarators)
{
    Declaration *declaration = ARENA_NEW(parser->arena, Declaration);
    *declaration = (Declaration){ .kind = kind,
                                  .position = position,
                                  .annotations = annotations,
                                  .type = type,
                                  .declarators = declarators };
    return declaration;
}

Stmt *syntax_statement(Parser *parser, StmtKind kind, Token at, Expr *value, Stmt *body)
{
    Stmt *stmt = stmt_new(parser->arena, kind, at.position);
    stmt->value = value;
    stmt->body = body;
    return stmt;
}

Stmt *syntax_declaration_statement(Parser *parser, Declaration *declaration)
{
    Stmt *stmt = stmt_new(parser->arena, STMT_DECLARATION, declaration->position);
    stmt->declaration = declaration;
    return stmt;
}

Stmt *syntax_block(Parser *parser, Token open, Stmt *body, Token close)
{
    Stmt *stmt = syntax_statement(parser, STMT_BLOCK, open, NULL, body);
    stmt->end = close.position;
    return stmt;
}

Stmt *syntax_if(Parser *parser, Token at, Expr *condition, Stmt *body, Stmt *otherwise)
{
    Stmt *stmt = syntax_statement(parser, STMT_IF, at, condition, body);
    stmt->otherwise = otherwise;
    return stmt;
}

Stmt *syntax_loop(Parser *parser, Token at, Stmt *start, Expr *condition, Expr *step, Stmt *body)
{
    Stmt *stmt = syntax_statement(parser, STMT_LOOP, at, condition, body);
    stmt->start = start;
    stmt->step = step;
    return stmt;
}

const char *token_spelling(TokenKind kind)
{
    static const char SPELLINGS[TOKEN_KIND_COUNT][4] = {
#define X(name, spelling) [TOKEN_##name] = { spelling },
        PUNCTUATORS(X)
#undef X
    };
    return SPELLINGS[kind];
}

static void describe_token(Text *text, Token token)
{
    if (token.kind == TOKEN_END)
        text_add(text, "the end of the file");
    else if (token.kind == TOKEN_NAME)
        text_format(text, "'%s'", token.name->text);
    else if (token.kind == TOKEN_STRAY && (token.text[0] < '!' || token.text[0] > '~'))
        text_format(text, "the byte 0x%02X", (unsigned char)token.text[0]);
    else
        text_format(text, "'%.*s'", (int)token.length, token.text);
}

enum { MOST_EXPECTATIONS = 3 };

void parser_report_unexpected(Parser *parser, const Expectation *table, size_t count,
                              bool (*accepts)(void *state, int terminal), void *state)
{
    const char *wanted[MOST_EXPECTATIONS];
    uint32_t wanted_count = 0;
    for (size_t i = 0; i < count && wanted_count < MOST_EXPECTATIONS; i++) {
        if (!accepts(state, table[i].terminal))
            continue;
        wanted[wanted_count++] = table[i].description;
        if (table[i].covers_rest)
            break;
    }
    Text message = { .arena = parser->arena };
    for (uint32_t i = 0; i < wanted_count; i++)
        text_format(&message, "%s%s",
                    i == 0                  ? "expected "
                    : i + 1 == wanted_count ? " or "
                                            : ", ",
                    wanted[i]);
    text_add(&message, wanted_count ? ", but found " : "did not expect ");
    describe_token(&message, parser->token);
    diag_error(parser->diags, parser->token.position, "%s", text_string(&message));
    parser->has_failed = true;
}

void parser_report_overflow(Parser *parser)
{
    diag_fatal(parser->diags, parser->token.position, "the code is nested too deeply");
}
