/* intrinsics.h: what HLSL's tables of intrinsic functions and texture methods share. */
#ifndef FRONTEND_HLSL_INTRINSICS_INTRINSICS_H
#define FRONTEND_HLSL_INTRINSICS_INTRINSICS_H

#include "frontend/hlsl/hlsl.h"
#include "frontend/intrinsics/rows.h"

/* The sets of scalars again, with the types that are 32 bits wide under another name. */
enum {
    FLOAT_LIKE = SHORT_FLOATS | ONLY(MIN_FLOAT) | ONLY(PLAIN_HALF),
    ANY_FLOAT = FLOAT_LIKE | ONLY(DOUBLE),
    ANY_INTEGER = INTEGERS | ONLY(MIN_INT) | ONLY(MIN_UINT),
    NUMERIC = ANY_FLOAT | ANY_INTEGER,
};

#define OVER_ALL(set) .scalars = (set), .forms = (FORM_SCALAR | FORM_VECTOR | FORM_MATRIX)

extern const BuiltInTable HLSL_MATH, HLSL_MATRICES, HLSL_BITS, HLSL_WAVES, HLSL_SYSTEM;

/* Calls the first of the rows that takes the arguments. A method's object is the first of those. */
Expr *hlsl_call_rows(Hlsl *hlsl, BuiltInTable rows, SourcePosition position, ExprVec arguments,
                     RoleType *role_type);
/* Where the place is a texel, makes it stand for the texel's address. */
void hlsl_address_texel(Lowering *lowering, Place *place);

/* `op` is OpAny or OpAll, which this applies to bools of any shape. */
IrInst *hlsl_emit_any_or_all(Lowering *lowering, SpvOp op, IrInst *value, Type *type);

#endif
