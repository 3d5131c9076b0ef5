#include "frontend/tree.h"

Expr *expr_new(Arena *arena, ExprKind kind, SourcePosition position, uint32_t count, Expr *const *operands)
{
    Expr *expr = arena_allocate_uninitialized(arena, sizeof *expr + count * sizeof(Expr *));
    *expr = (Expr){ .kind = (uint8_t)kind, .position = position, .count = count };
    for (uint32_t i = 0; i < count; i++)
        expr->operands[i] = operands ? operands[i] : NULL;
    return expr;
}

Stmt *stmt_new(Arena *arena, StmtKind kind, SourcePosition position)
{
    Stmt *stmt = ARENA_NEW(arena, Stmt);
    stmt->kind = (uint16_t)kind;
    stmt->position = position;
    return stmt;
}
