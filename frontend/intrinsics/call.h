/* call.h: the lowering of built-in functions. `lower_built_in` evaluates a call's arguments, hands them to
 * the row's emitter, and stores the outputs that it leaves. */
#ifndef FRONTEND_INTRINSICS_CALL_H
#define FRONTEND_INTRINSICS_CALL_H

#include "frontend/intrinsics/built_in.h"
#include "frontend/lower/lower.h"

typedef struct Operand {
    const Expr *expr;
    Slot slot;
    Type *type;    /* the parameter's */
    IrInst *value; /* null for a pointer; the emitter sets that of an output */
    Place *place;  /* of a pointer or an output */
} Operand;

struct Call {
    const BuiltIn *row;
    Type *generic;
    Type *result;
    uint32_t count;
    Operand *operands;
};

/* The instruction that the row gives for this T. */
static inline uint32_t call_code(const Call *call)
{
    return call->row->codes[call->generic ? type_domain(call->generic) : DOMAIN_FLOAT];
}

static inline IrInst *call_argument(const Call *call, uint32_t index)
{
    return call->operands[index].value;
}

/* The first operand with this role, or null; and its value. */
Operand *call_operand(const Call *call, uint32_t role);
IrInst *call_value(const Call *call, uint32_t role);
/* Its value, or its address if the slot asks for that. */
IrInst *operand_id(Lowering *lowering, const Operand *operand);
/* Emits the row's instruction with these operands. If the call has a ROLE_RESULT, the value goes there. */
IrInst *emit_row(Lowering *lowering, Call *call, uint32_t count, const IrArgument *arguments);

/* Shorthand for emitters, on scalars and vectors. */

static inline IrInst *emit_infix(Lowering *lowering, Type *type, IrInst *left, TokenKind op, IrInst *right)
{
    bool compares = op >= TOKEN_LESS && op <= TOKEN_NOT_EQUAL;
    return emit_operator(lowering, op, compares ? type_with_scalar(type, SCALAR_BOOL) : type, left, type,
                         right, type);
}

static inline IrInst *emit_number(Lowering *lowering, Type *type, double value)
{
    return type_is_float(type) ? ir_constant_float(lowering->module, lower_type(type), value)
                               : ir_constant(lowering->module, lower_type(type), (uint64_t)(int64_t)value);
}

static inline Type *vector_of(Lowering *lowering, Scalar scalar, uint32_t count)
{
    return type_vector(&lowering->unit->types, scalar, count);
}

/* Whether the stage is a fragment shader, or has a derivative group. */
bool has_derivatives(const Unit *unit);

/* Emitters: call.c */

/* The row's instruction, with the call's operands in order. */
IrInst *emit_instruction(Lowering *lowering, Call *call);
/* An instruction that yields a struct of two: the result and an output, or else two outputs, last first. */
IrInst *emit_pair(Lowering *lowering, Call *call);
IrInst *emit_bitcast(Lowering *lowering, Call *call);
IrInst *emit_derivative(Lowering *lowering, Call *call);
/* Of the input that the first operand points at. */
IrInst *emit_interpolation(Lowering *lowering, Call *call);
/* Of floats or integers, and scalars too. */
IrInst *emit_dot(Lowering *lowering, Call *call);
IrInst *emit_dot_product(Lowering *lowering, IrInst *type, IrInst *left, IrInst *right);
/* OpSDot and its kin, for any signs, with an accumulator if there is one. Scalars are packed bytes. */
IrInst *emit_integer_dot(Lowering *lowering, Call *call);

/* Bits of integers of any width: bits.c */

IrInst *emit_bit_count(Lowering *lowering, Call *call);
IrInst *emit_first_bit(Lowering *lowering, Call *call);
IrInst *emit_bit_reversal(Lowering *lowering, Call *call);
/* Extracts or inserts. Not for 64 bits. */
IrInst *emit_bit_field(Lowering *lowering, Call *call);

/* Synchronization: atomic.c */

/* The row's `constant` is a BARRIER. Explicit scopes and semantics take its place. */
IrInst *emit_barrier(Lowering *lowering, Call *call);
/* On ROLE_MEMORY or on a texel. An output receives the old value. */
IrInst *emit_atomic(Lowering *lowering, Call *call);
/* Reports an image type whose format does not allow atomic operations on such data. */
bool require_atomic_format(Diagnostics *diags, SourcePosition position, const IrInst *image,
                           const Type *data);
/* Into the image at that address, where the call's coordinate and sample say. */
IrInst *emit_texel_pointer(Lowering *lowering, const Call *call, IrInst *image, Type *texel);

/* The storage classes that a barrier orders, packed with its memory scope and, if it is an OpControlBarrier,
 * its execution scope. */
#define BARRIER(storage, scope, execution) ((storage) | (scope) << 3 | (execution))

/* Images: image.c. The operands' roles choose the instruction and its image operands. */

IrInst *emit_image_sample(Lowering *lowering, Call *call);
/* Without a ROLE_COMPONENT, the row's `constant` is the component. */
IrInst *emit_image_gather(Lowering *lowering, Call *call);
IrInst *emit_image_footprint(Lowering *lowering, Call *call);
/* A fetch from a texture, or a read from a storage image. */
IrInst *emit_image_load(Lowering *lowering, Call *call);
IrInst *emit_image_store(Lowering *lowering, Call *call);
/* The row's instruction, on the image without its sampler. */
IrInst *emit_image_query(Lowering *lowering, Call *call);
IrInst *emit_image_size(Lowering *lowering, Call *call);
/* The call's ROLE_IMAGE, without its sampler and with it. */
IrInst *call_image(Lowering *lowering, const Call *call);
IrInst *call_sampled_image(Lowering *lowering, const Call *call);
/* Marks an image or pointer NonUniform if the operand that it was made from is. */
IrInst *inherit_non_uniform(IrInst *derived, const Operand *source);

#endif
