/* call.h: calls of GLSL's built-in functions. */
#ifndef FRONTEND_GLSL_FUNCTIONS_CALL_H
#define FRONTEND_GLSL_FUNCTIONS_CALL_H

#include "frontend/glsl/glsl.h"

/* Checks a call of `name`, whose arguments have no errors. `candidates` are the shader's own overloads, to
 * which it adds the built-in ones. Null, with nothing reported, if no built-in function has that name, or if
 * the shader has overloads and no built-in one is available. */
Expr *glsl_call_built_in(Glsl *glsl, Name *name, SourcePosition position, CandidateVec candidates,
                         ExprVec arguments);
bool glsl_has_built_in_function(const Glsl *glsl, const Name *name);
/* Offers the name of each built-in function. */
void glsl_suggest_built_in(Suggestion *suggestion);
/* False unless the name is one of the structs of GL_NV_shader_texture_footprint. */
bool glsl_declare_footprint_type(Glsl *glsl, Name *name);

#endif
