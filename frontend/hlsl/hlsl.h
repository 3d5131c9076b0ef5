/* hlsl.h: the state and the rules that HLSL adds to the checker's core. */
#ifndef FRONTEND_HLSL_HLSL_H
#define FRONTEND_HLSL_HLSL_H

#include "frontend/check/checker.h"

/* Where names are looked up and declared. */
typedef struct NameContext {
    struct Scope *scope;  /* the innermost function, struct, namespace or template; at last the global one */
    uint16_t local_floor; /* the core's scopes up to this depth are not those of the current function */
    bool declares_locals;
} NameContext;

typedef struct Hlsl {
    Checker checker;
    const HlslOptions *options;
    SourcePosition end; /* of the main file */
    NameContext names;
    uint32_t search_count;                /* marks the scopes that a lookup has been to */
    uint32_t instance_count;              /* of templates */
    bool uses_counters;                   /* the source names IncrementCounter or DecrementCounter */
    bool uses_wide_types;                 /* the source names a 64-bit type */
    Map wide_literals;                    /* from a literal to the same in 64 bits */
    Map objects;                          /* the built-in object types that have been made */
    Map hidden_variables;                 /* built-in inputs, payloads and descriptor heaps */
    VariableVec atomic_parameters;        /* that an Interlocked function is given */
    VEC(struct Forwarding *) forwardings; /* of parameters to other functions */
    struct Resources *resources;
    struct Entry *entry;
} Hlsl;

static inline Hlsl *hlsl_of(Checker *checker)
{
    return (Hlsl *)checker;
}

/* What `discard` and `clip` do. */
static inline SpvOp hlsl_discard_opcode(const IrModule *module)
{
    return module->target.spirv_version >= SPIRV_VERSION(1, 6) ? SpvOpDemoteToHelperInvocation : SpvOpKill;
}

void hlsl_check(Unit *unit);
void hlsl_preprocess(Unit *unit, Text *output);

/* Conversions: conversion.c */

/* The type that arithmetic on these numeric values takes place in: a literal takes its neighbour's scalar,
 * scalars spread, and longer vectors and matrices are cut. All bools give bool. Null if there is none. */
Type *hlsl_common_type(Hlsl *hlsl, uint32_t count, Expr *const *values);
/* What `(type) value` means. */
Expr *hlsl_cast(Hlsl *hlsl, Expr *value, Type *type, SourcePosition position);

/* arguments.c: an atomic operation works on this place, which may be part of a parameter. */
void hlsl_note_atomic(Hlsl *hlsl, const Expr *memory);

/* Stages: entry.c. A file may hold shaders of many stages, so these two count only if the entry point
 * reaches the function that is being checked. */

/* `stages` are STAGE_BITs. */
void hlsl_require_stages(Hlsl *hlsl, uint32_t stages, const char *name, SourcePosition position);
/* In a compute, mesh or amplification shader, this asks for a derivative group. */
void hlsl_require_derivatives(Hlsl *hlsl, const char *name, SourcePosition position);
/* The one input variable of this built-in, which has `type` if it is new. Left out unless it is used. */
Expr *hlsl_built_in_input(Hlsl *hlsl, SpvBuiltIn built_in, Type *type, SourcePosition position);

/* Intrinsic functions and the methods of textures: intrinsics/. No argument has an error.
 *
 * A texture, Buffer or SubpassInput is a TYPE_IMAGE, and vk::SampledTexture2D and its kin are
 * TYPE_SAMPLED_IMAGEs. `element` is the scalar or vector that it yields, and `scalar` that of its texels in
 * SPIR-V. A SamplerComparisonState has a `depth` of 1. */

/* Null, with nothing reported, if no intrinsic has that name. Those of `vk::` are spelt with it. */
Expr *hlsl_call_intrinsic(Hlsl *hlsl, Name *name, SourcePosition position, ExprVec arguments);
void hlsl_suggest_intrinsic(Suggestion *suggestion);
Expr *hlsl_call_texture_method(Hlsl *hlsl, Expr *texture, Name *name, SourcePosition position,
                               ExprVec arguments);
/* `texture[coordinate]`, an l-value in a writable one. `level` is null, or the n of `.mips[n][coordinate]`
 * or `.sample[n][coordinate]`. */
Expr *hlsl_index_texture(Hlsl *hlsl, Expr *texture, Expr *coordinate, Expr *level, SourcePosition position);

#endif
