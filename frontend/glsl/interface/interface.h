/* interface.h: the globals through which a shader meets the pipeline and the application. */
#ifndef FRONTEND_GLSL_INTERFACE_INTERFACE_H
#define FRONTEND_GLSL_INTERFACE_INTERFACE_H

#include "frontend/glsl/qualifiers/specifiers.h"

typedef struct CapturedRange {
    uint32_t start, end;
} CapturedRange;

typedef struct FeedbackBuffer {
    uint32_t stride; /* zero unless it was given */
    uint32_t size, alignment;
    VEC(CapturedRange) ranges;
} FeedbackBuffer;

typedef struct GlobalUse {
    Variable *variable;
    Function *function; /* null in the initializer of a global */
} GlobalUse;

typedef struct Interface {
    StageChoice chosen[GROUP_COUNT];
    Qualifiers uniform_defaults, buffer_defaults, shared_defaults, output_defaults;
    FeedbackBuffer buffers[MAX_XFB_BUFFERS];
    bool has_xfb, has_streams, has_push_constants, has_shader_record;
    IrInst *workgroup_size;
    Variable *vertex_block;    /* gl_PerVertex without an instance name */
    VariableVec arrayed;       /* those that wait to hear how many vertices or primitives there are */
    VariableVec open_varyings; /* whose locations wait until their arrays have sizes */
    VEC(GlobalUse) uses;       /* of the globals for which it matters whether the entry point reaches them */

    Map reached;          /* those that it does, once that is known */
    Map built_ins;        /* variables, by storage class and BuiltIn */
    Map locations;        /* what is in each location of the inputs, outputs and tile images */
    Map located;          /* payloads and their kin, by storage class and location */
    Map block_names;      /* by name and storage class */
    Map constant_ids;     /* variables */
    Map counter_bindings; /* of atomic counters */
} Interface;

/* globals.c */

/* Of blocks with that storage; null if they have none. */
Qualifiers *glsl_defaults_for(Glsl *glsl, SpvStorageClass storage);
/* Qualifiers with nothing after them. */
void glsl_declare_defaults(Glsl *glsl, const Specifiers *specifiers);
/* Vets a new global, block or not, and adds it to the interface. It may change the type and storage. */
void glsl_admit_global(Glsl *glsl, Variable *variable, const Specifiers *specifiers);
/* The images' type with the format that the qualifiers give, which is part of it in SPIR-V. */
Type *glsl_apply_format(Glsl *glsl, Type *type, const Qualifiers *qualifiers, SourcePosition position);
void glsl_note_use(Glsl *glsl, Variable *variable);
/* Finds what the entry point reaches, and reports globals that cannot be in this shader. */
void glsl_finish_globals(Glsl *glsl);

/* stage.c */

/* Applies the choices of a lone `in` or `out`, or of the redeclaration of `variable`. */
void glsl_apply_choices(Glsl *glsl, const Specifiers *specifiers, const Name *variable);

/* varyings.c */

/* Vets an input or output, and takes its locations. */
void glsl_admit_varying(Glsl *glsl, Variable *variable);
/* Whether the variable's outermost array runs over vertices or primitives. */
bool glsl_is_arrayed(const Glsl *glsl, const Variable *variable);
/* Gives such an array its size, now or when a later `glsl_fit_arrayed` knows it. False if it is no array. */
bool glsl_admit_arrayed(Glsl *glsl, Variable *variable);
void glsl_fit_arrayed(Glsl *glsl, SourcePosition position);

/* locations.c */

void glsl_locate_varying(Glsl *glsl, Variable *variable);
/* Takes a location in a class that has one variable to each, such as the ray payloads. */
void glsl_admit_located(Glsl *glsl, Variable *variable);
/* The variable that took it, or null. */
Variable *glsl_find_by_location(Glsl *glsl, SpvStorageClass storage, uint32_t location);
void glsl_assign_locations(Glsl *glsl);

/* bindings.c */

bool glsl_is_resource(const Variable *variable);
void glsl_assign_bindings(Glsl *glsl);
void glsl_admit_binding(Glsl *glsl, Variable *variable, const Specifiers *specifiers);
void glsl_place_counter(Glsl *glsl, Variable *variable);
/* `layout(binding = 0, offset = 8) uniform atomic_uint;` says where the next counter goes. */
void glsl_set_counter_offset(Glsl *glsl, const Qualifiers *qualifiers);

/* feedback.c */

void glsl_set_feedback_defaults(Glsl *glsl, const Qualifiers *given, SourcePosition position);
void glsl_admit_output(Glsl *glsl, Variable *variable);
void glsl_finish_outputs(Glsl *glsl);

/* heaps.c */

void glsl_admit_to_heap(Glsl *glsl, Variable *variable, const Specifiers *specifiers);
void glsl_declare_heap_block(Glsl *glsl, const Declaration *declaration, const Specifiers *specifiers);
void glsl_admit_heap_member(Glsl *glsl, Member *member, const Specifiers *specifiers, SpvStorageClass heap);
/* What a SYMBOL_HEAP_BLOCK or SYMBOL_HEAP_MEMBER stands for. */
Expr *glsl_heap_value(Glsl *glsl, const Symbol *symbol, SourcePosition position);
/* Turns a member or element of something in a heap into an offset there. Passes on any other expression. */
Expr *glsl_select_in_heap(Glsl *glsl, Expr *selection);

#endif
