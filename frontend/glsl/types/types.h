/* types.h: GLSL's built-in types, and the syntax that spells a type. */
#ifndef FRONTEND_GLSL_TYPES_TYPES_H
#define FRONTEND_GLSL_TYPES_TYPES_H

#include "frontend/glsl/glsl.h"

/* TYPE_HOLDS bits of the floats that are only converted, and multiplied as cooperative matrices. */
#define UNCOMPUTED_FLOATS (TYPE_HOLDS(SCALAR_BFLOAT) | TYPE_HOLDS(SCALAR_E4M3) | TYPE_HOLDS(SCALAR_E5M2))

/* Names and syntax: types.c */

const char *glsl_spell_type(const Type *type);
/* The type that a built-in name such as "vec3" or "rayQueryEXT" stands for, whether or not it is enabled. */
Type *glsl_type_named(Glsl *glsl, const char *name);
void glsl_declare_built_in_type(Glsl *glsl, Name *name);
void glsl_suggest_type(Suggestion *suggestion);
/* Whether this syntax, in front of a parenthesis, is a type and so a constructor. */
bool glsl_is_type(Glsl *glsl, const Expr *syntax);
Type *glsl_check_type(Glsl *glsl, const Expr *syntax);

/* An opaque type that is the state of a computation, such as a ray query, and not a resource. */
bool glsl_may_be_local(const Type *type);
bool glsl_is_cooperative_matrix(const Type *type);
bool glsl_is_atomic_counter(const Type *type);

/* When a scalar can be declared in a block, and when it can be computed with. */
Availability glsl_storage_availability(Scalar scalar);
Availability glsl_arithmetic_availability(Scalar scalar);
bool glsl_has_arithmetic(const Glsl *glsl, Scalar scalar);
/* Reports if the type holds a scalar that may only be stored. */
bool glsl_require_arithmetic(Glsl *glsl, const Type *type, SourcePosition position);
void glsl_update_storage_only_scalars(Glsl *glsl);

/* Types with arguments: templates.c */

Type *glsl_check_template(Glsl *glsl, const Expr *syntax);
/* A tensorViewNV or tensorLayoutNV, with these checked arguments. */
Type *glsl_tensor_addressing_type(Glsl *glsl, bool is_view, ExprVec arguments, SourcePosition position);

#endif
