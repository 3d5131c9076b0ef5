/* functions.h: what GLSL's tables of built-in functions share. A row's `needs` is an Availability. */
#ifndef FRONTEND_GLSL_FUNCTIONS_FUNCTIONS_H
#define FRONTEND_GLSL_FUNCTIONS_FUNCTIONS_H

#include "frontend/glsl/glsl.h"
#include "frontend/intrinsics/rows.h"

/* clang-format off */
#define SINCE(desktop, es) .needs = &(const Availability){ desktop, es }
#define SINCE_OR(desktop, es, ...) .needs = &(const Availability){ desktop, es, { __VA_ARGS__ } }
#define WITH(...) SINCE_OR(0, 0, __VA_ARGS__)
/* clang-format on */

enum {
    ROLE_ACCELERATION_STRUCTURE = ROLE_LANGUAGE,
    ROLE_RAY_QUERY,
    ROLE_HIT_OBJECT_NV,
    ROLE_HIT_OBJECT_EXT,
    ROLE_ATOMIC_COUNTER,
    ROLE_PAYLOAD, /* these three are locations that stand for variables */
    ROLE_CALLABLE_DATA,
    ROLE_HIT_ATTRIBUTES,
    ROLE_COMMITTED, /* a bool that SPIR-V wants as an integer */
    ROLE_BUFFER,    /* an array that a cooperative type is loaded from or stored to */
    ROLE_START,     /* the offset into it, which may have 64 bits */
};

/* The explicit scope and semantics of an atomic operation. */
#define SEMANTICS(role) INT | KNOWN | FOR(role), INT | KNOWN
#define ORDERING INT | KNOWN | FOR(SCOPE), SEMANTICS(SEMANTICS)

extern const BuiltInTable GLSL_MATH, GLSL_BITS, GLSL_STAGE_FUNCTIONS, GLSL_BARRIERS, GLSL_ATOMICS,
    GLSL_IMAGE_ATOMICS, GLSL_TEXTURES, GLSL_SPARSE_TEXTURES, GLSL_IMAGES, GLSL_OTHER_IMAGES, GLSL_SUBGROUPS,
    GLSL_INVOCATION_GROUPS, GLSL_RAY_TRACING, GLSL_RAY_QUERIES, GLSL_HIT_OBJECTS, GLSL_COOPERATIVE,
    GLSL_TENSOR_ADDRESSING, GLSL_TENSORS;

static inline const char *called_name(const Expr *call)
{
    return overload_of(call)->row->name;
}

static inline Expr *passed_if(Checker *checker, Expr *call, bool is_right)
{
    return is_right ? call : make_error(checker, call->position);
}

/* Unless it `holds`, reports that the argument must be `what`. */
bool glsl_require_argument(Checker *checker, const Expr *call, uint32_t index, bool holds, const char *what);
/* The type of a parameter or result that depends on the image. */
Type *glsl_image_role_type(Checker *checker, const Overload *overload, Slot slot, const Expr *argument);
/* Reports a first argument that its qualifiers forbid the call to read, or to write. */
bool glsl_require_access(Checker *checker, const Expr *call, bool reads, bool writes);
/* A `check` for calls that every invocation must reach once: in main, and outside of control flow. */
Expr *glsl_check_outside_of_flow(Checker *checker, Expr *call);
/* Reports a stage that has no derivatives. */
bool glsl_require_derivatives(Checker *checker, const char *what, SourcePosition position);

#endif
