/* expressions.h: GLSL's rules for expressions. Most are entries of its LanguageRules. */
#ifndef FRONTEND_GLSL_EXPRESSIONS_EXPRESSIONS_H
#define FRONTEND_GLSL_EXPRESSIONS_EXPRESSIONS_H

#include "frontend/glsl/glsl.h"

/* expression.c */

Expr *glsl_check_expression(Checker *checker, const Expr *syntax);

/* conversions.c */

int glsl_conversion_cost(Checker *checker, const Type *from, const Type *to);
bool glsl_has_same_shape(const Type *a, const Type *b);
/* Converts one operand to the scalar of the other, if either can be. */
bool glsl_unify_scalars(Checker *checker, Expr **left, Expr **right);

/* operators.c */

Expr *glsl_unary(Checker *checker, TokenKind op, Expr *operand, SourcePosition position);
Expr *glsl_binary(Checker *checker, TokenKind op, Expr *left, Expr *right, SourcePosition position);
Expr *glsl_conditional(Checker *checker, Expr *condition, Expr *if_true, Expr *if_false,
                       SourcePosition position);

/* access.c */

/* Passes on an expression whose value may be read, and reports any other. */
Expr *glsl_readable(Glsl *glsl, Expr *value);
/* glslang lets some reads of a writeonly buffer pass, and shaders rely on it. The buffer becomes readable. */
void glsl_allow_reading(const Expr *value);
Expr *glsl_index(Checker *checker, Expr *base, Expr *index, SourcePosition position);
Expr *glsl_assign(Checker *checker, TokenKind op, Expr *target, Expr *value, SourcePosition position);

/* constructors.c */

Expr *glsl_construct(Glsl *glsl, Type *type, ExprVec arguments, SourcePosition position);
/* Checks and converts an initializer, which may be a list. Its type has the sizes that `type` leaves open. */
Expr *glsl_check_initializer(Glsl *glsl, Type *type, const Expr *syntax);

#endif
