/* built_ins.h: the variables and constants whose names start with gl_. */
#ifndef FRONTEND_GLSL_BUILT_INS_BUILT_INS_H
#define FRONTEND_GLSL_BUILT_INS_BUILT_INS_H

#include "frontend/glsl/qualifiers/specifiers.h"

/* variables.c */

bool glsl_declare_built_in_variable(Glsl *glsl, Name *name);
/* What a SYMBOL_VIEW stands for. */
Expr *glsl_view_of(Glsl *glsl, Variable *variable, SourcePosition position);
void glsl_suggest_variable(Glsl *glsl, Suggestion *suggestion);
/* Reports a name that is built in elsewhere than in this stage or client; false for any other. */
bool glsl_explain_missing_variable(Glsl *glsl, const Name *name, SourcePosition position);
void glsl_redeclare_variable(Glsl *glsl, Symbol *symbol, Type *type, const Specifiers *specifiers,
                             SourcePosition position);
void glsl_redeclare_block(Glsl *glsl, Variable *variable, const Specifiers *specifiers);

/* constants.c, limits.c */

void glsl_declare_built_in_constant(Glsl *glsl, Name *name);
/* A constant such as gl_MaxDrawBuffers, named without the "gl_"; null if there is none. */
Expr *glsl_limit(Glsl *glsl, const char *name);

#endif
