/* declarations.h: GLSL's rules for declarations. */
#ifndef FRONTEND_GLSL_DECLARATIONS_DECLARATIONS_H
#define FRONTEND_GLSL_DECLARATIONS_DECLARATIONS_H

#include "frontend/glsl/qualifiers/specifiers.h"

/* declarations.c */

Stmt *glsl_check_declaration(Checker *checker, const Declaration *declaration);
/* Reports a name that is not the shader's to declare. */
void glsl_vet_name(Glsl *glsl, Name *name, SourcePosition position);
Type *glsl_declarator_type(Glsl *glsl, Type *element, const Declarator *declarator);
/* Gives an unsized array its size, in place. */
void glsl_size_array(Glsl *glsl, Type *array, uint32_t count, SourcePosition position);

/* definitions.c */

void glsl_declare_function(Glsl *glsl, const Declaration *declaration);

/* structs.c */

Type *glsl_declare_struct(Glsl *glsl, const Declaration *declaration);
/* `block` is null for a struct. */
void glsl_check_members(Glsl *glsl, Type *structure, const Declaration *first, const Specifiers *block);

/* blocks.c, offsets.c */

void glsl_declare_block(Glsl *glsl, const Declaration *declaration);
/* Returns the block that it points at, which may have no members yet. */
Type *glsl_declare_reference(Glsl *glsl, Name *name, SourcePosition position);
/* The type of a reference to a block that is defined as a member of a heap. */
Type *glsl_define_inline_reference(Glsl *glsl, const Declaration *declaration);
void glsl_vet_offsets(Glsl *glsl, Type *block);

#endif
