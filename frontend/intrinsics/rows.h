/* rows.h: the shorthand in which tables of built-in functions are written. For example,
 *
 *     PURE("step", T, (SPREAD, T), OVER(FLOATS), STD(Step))
 *
 * says that step takes a scalar and a T and gives a T, for each scalar or vector of floats, that it folds,
 * and that it is GLSL.std.450's Step once the scalar has been spread over a vector.
 */
#ifndef FRONTEND_INTRINSICS_ROWS_H
#define FRONTEND_INTRINSICS_ROWS_H

#include "frontend/intrinsics/call.h"

/* clang-format off */
#define SLOTS(...) (const Slot[]){ __VA_ARGS__, 0 }
#define CALL(text, returned, list, ...) \
    { .name = (text), .name_length = sizeof(text) - 1, .result = (returned), .parameters = SLOTS list, __VA_ARGS__ }
#define PURE(text, returned, list, ...) CALL(text, returned, list, .flags = BUILT_IN_PURE, __VA_ARGS__)
/* A pure function of each component, which also takes matrices where the row says so. */
#define EACH(text, returned, list, ...) \
    CALL(text, returned, list, .flags = BUILT_IN_PURE | BUILT_IN_EACH_COLUMN, __VA_ARGS__)
#define TABLE(prefix, rows) { prefix, rows, COUNT_OF(rows) }

#define CODES(boolean, with_sign, without_sign, real) .codes = { boolean, with_sign, without_sign, real }
#define CODE(code) CODES(code, code, code, code)
#define OP(name) CODE(SpvOp##name)
#define OPS(with_sign, without_sign, real) CODES(0, SpvOp##with_sign, SpvOp##without_sign, SpvOp##real)
#define STD(name) .set = SET_GLSL, CODE(GLSLstd450##name)
#define STDS(with_sign, without_sign, real) \
    .set = SET_GLSL, CODES(0, GLSLstd450##with_sign, GLSLstd450##without_sign, GLSLstd450##real)
/* clang-format on */

#define OVER(set) .scalars = (set), .forms = (FORM_SCALAR | FORM_VECTOR)
#define OVER_SCALARS(set) .scalars = (set), .forms = FORM_SCALAR
#define OVER_VECTORS(set) .scalars = (set), .forms = FORM_VECTOR
#define SHADOW(forms) ((forms) << FORM_SHADOW_SHIFT)

#define SHAPED(scalar, shape) ((scalar) | (shape) << SLOT_SHAPE_SHIFT)
#define VECTOR(scalar, count) SHAPED(SCALAR_FIXED + SCALAR_##scalar, count)
#define ONE(scalar) VECTOR(scalar, 1)
/* Of T's shape. */
#define AS(scalar) VECTOR(scalar, SHAPE_OF_T)
#define ARRAY(slot, length) ((slot) | (length) << SLOT_LENGTH_SHIFT)
#define FOR(role) (ROLE_##role << SLOT_ROLE_SHIFT)
#define ONLY(scalar) TYPE_HOLDS(SCALAR_##scalar)

enum {
    NOTHING = 0, /* an empty list of parameters */
    VOID = SHAPED(0, SHAPE_VOID),
    ANY = SHAPED(0, SHAPE_ANY),

    T = SHAPED(SCALAR_OF_T, SHAPE_OF_T),
    S = SHAPED(SCALAR_OF_T, 1),
    S2 = SHAPED(SCALAR_OF_T, 2),
    S3 = SHAPED(SCALAR_OF_T, 3),
    S4 = SHAPED(SCALAR_OF_T, 4),
    SPREAD = S | SLOT_SPREAD,
    SIGNED_S = SHAPED(SCALAR_SIGNED_T, 1),
    SIGNED_T = SHAPED(SCALAR_SIGNED_T, SHAPE_OF_T),
    UNSIGNED_T = SHAPED(SCALAR_UNSIGNED_T, SHAPE_OF_T),
    FLOAT_T = SHAPED(SCALAR_FLOAT_T, SHAPE_OF_T),
    TRANSPOSED_T = SHAPED(SCALAR_OF_T, SHAPE_TRANSPOSED_T),
    WIDENED_S = SHAPED(SCALAR_WIDENED_T, 1),

    BOOL = ONE(BOOL),
    INT = ONE(INT),
    UINT = ONE(UINT),
    FLOAT = ONE(FLOAT),
    IVEC2 = VECTOR(INT, 2),
    UVEC2 = VECTOR(UINT, 2),
    UVEC3 = VECTOR(UINT, 3),
    UVEC4 = VECTOR(UINT, 4),
    VEC2 = VECTOR(FLOAT, 2),
    VEC3 = VECTOR(FLOAT, 3),
    VEC4 = VECTOR(FLOAT, 4),
    AFFINE = VECTOR(FLOAT, SHAPE_AFFINE),

    OUT = SLOT_OUT,
    IN_OUT = SLOT_IN_OUT,
    POINTER = SLOT_POINTER,
    WRITTEN = SLOT_POINTER | SLOT_WRITTEN,
    CONSTANT = SLOT_CONSTANT,
    KNOWN = SLOT_CONSTANT | SLOT_KNOWN,
    OPTIONAL = SLOT_OPTIONAL,
    REPEATED = SLOT_REPEATED,
    RESULT = SLOT_OUT | FOR(RESULT),

    IMAGE = ANY | FOR(IMAGE),
    COORDINATE = FOR(COORDINATE),
    GRADIENT = FOR(GRADIENT),
    OFFSET = FOR(OFFSET),
    SAMPLE = FOR(SAMPLE),
    TEXEL = FOR(TEXEL),
    BIAS = FLOAT | FOR(BIAS),
    LOD = FLOAT | FOR(LOD),
    MIN_LOD = FLOAT | FOR(MIN_LOD),
    DATA = S | FOR(DATA),
    COMPARAND = S | FOR(COMPARAND),
};

/* Sets of scalars. */
enum {
    BOOLS = ONLY(BOOL),
    SIGNED = ONLY(INT8) | ONLY(INT16) | ONLY(INT) | ONLY(INT64),
    UNSIGNED = ONLY(UINT8) | ONLY(UINT16) | ONLY(UINT) | ONLY(UINT64),
    INTEGERS = SIGNED | UNSIGNED,
    WORDS = ONLY(INT) | ONLY(UINT),
    LONG_WORDS = ONLY(INT64) | ONLY(UINT64),
    SHORT_FLOATS = ONLY(HALF) | ONLY(FLOAT),
    FLOATS = SHORT_FLOATS | ONLY(DOUBLE),
    NUMBERS = INTEGERS | FLOATS,
};

/* Sets of images. */
enum {
    FLAT_IMAGES = FORM_1D | FORM_2D | FORM_1D_ARRAY | FORM_2D_ARRAY,
    CUBE_IMAGES = FORM_CUBE | FORM_CUBE_ARRAY,
    LEVELLED_IMAGES = FLAT_IMAGES | CUBE_IMAGES | FORM_3D,
    MULTISAMPLED_IMAGES = FORM_MULTISAMPLED | FORM_MULTISAMPLED_ARRAY,
    ALL_IMAGES = LEVELLED_IMAGES | MULTISAMPLED_IMAGES | FORM_RECTANGLE | FORM_BUFFER,
    SUBPASS_IMAGES = FORM_SUBPASS | FORM_MULTISAMPLED_SUBPASS,
};

/* What barriers order. */
enum {
    BUFFER_MEMORY = SpvMemorySemanticsUniformMemoryMask,
    SHARED_MEMORY = SpvMemorySemanticsWorkgroupMemoryMask,
    COUNTER_MEMORY = SpvMemorySemanticsAtomicCounterMemoryMask,
    IMAGE_MEMORY = SpvMemorySemanticsImageMemoryMask,
    ALL_MEMORY = BUFFER_MEMORY | SHARED_MEMORY | COUNTER_MEMORY | IMAGE_MEMORY,
};

#endif
