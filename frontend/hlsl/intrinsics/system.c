/* system.c: HLSL's functions that reach beyond one invocation: derivatives, barriers, atomics and debugging.
 */
#include "frontend/hlsl/intrinsics/intrinsics.h"

static IrInst *emit_clip(Lowering *lowering, Call *call)
{
    Type *type = call->generic, *tests = type_with_scalar(type, SCALAR_BOOL);
    Type *scalar = vector_of(lowering, (Scalar)type->scalar, 1);
    IrInst *are_negative = emit_operator(lowering, TOKEN_LESS, tests, call_argument(call, 0), type,
                                         emit_number(lowering, scalar, 0), scalar);
    IrInst *discards = hlsl_emit_any_or_all(lowering, SpvOpAny, are_negative, tests);

    IrBlock *discard = new_block(lowering), *merge = new_block(lowering);
    ir_set_structure(lowering->builder.block, merge, NULL);
    ir_branch_if(&lowering->builder, discards, discard, merge);
    start_block(lowering, discard);
    SpvOp op = hlsl_discard_opcode(lowering->module);
    emit(lowering, op, NULL, 0, NULL);
    if (!ir_is_terminator(op))
        ir_branch(&lowering->builder, merge);
    start_block(lowering, merge);
    return NULL;
}

/* The interpolant is a value here, since the entry point's parameters are copies of its inputs. Legalization
 * traces it back to its variable. A snapped offset counts sixteenths of a pixel, in four bits. */
static IrInst *emit_evaluation(Lowering *lowering, Call *call)
{
    enum { OFFSET_BITS = 4 };
    if (call_code(call) != GLSLstd450InterpolateAtOffset)
        return emit_instruction(lowering, call);
    Type *type = vector_of(lowering, SCALAR_FLOAT, 2);
    IrInst *offset = call_argument(call, 1);
    offset = emit_values(lowering, SpvOpBitFieldSExtract, offset->type,
                         IR_VALUES(offset, ir_constant_uint(lowering->module, 0),
                                   ir_constant_uint(lowering->module, OFFSET_BITS)));
    offset = emit_infix(lowering, type, emit_conversion(lowering, offset, call->operands[1].type, type),
                        TOKEN_STAR, emit_number(lowering, type, 1.0 / (1 << OFFSET_BITS)));
    return emit_row(lowering, call, IR_ARGUMENTS(IR_ID(call_argument(call, 0)), IR_ID(offset)));
}

static Expr *check_interlocked(Checker *checker, Expr *call)
{
    hlsl_note_atomic(hlsl_of(checker), call->operands[0]);
    return call;
}

static Expr *refuse_float_comparison(Checker *checker, Expr *call)
{
    return fail_at(
        checker, call->position,
        "Vulkan cannot compare floats atomically; keep their bits in a 'uint' or a RWByteAddressBuffer");
}

static IrInst *emit_interlocked(Lowering *lowering, Call *call)
{
    Place *place = call->operands[0].place;
    hlsl_address_texel(lowering, place);
    /* Only here is it known what a parameter refers to. */
    SpvStorageClass storage = ir_storage_class(place->base->type);
    if (!place->accessor && (storage == SpvStorageClassFunction || storage == SpvStorageClassPrivate))
        diag_error(lowering->unit->diags, call->operands[0].expr->position,
                   "'%s' needs a groupshared variable or a writable resource", call->row->name);
    return emit_atomic(lowering, call);
}

static Expr *check_non_uniform(Checker *checker, Expr *call)
{
    Expr *marked = make_node(checker, EXPR_NON_UNIFORM, call->type, call->position, 1, call->operands);
    marked->flags = (marked->flags & ~EXPR_IS_LITERAL) | EXPR_IS_NON_UNIFORM;
    return marked;
}

/* clang-format off */
#define DERIVATIVE(name, instruction) \
    CALL(name, T, (T), OVER_ALL(ANY_FLOAT), OP(instruction), .emit = emit_derivative, \
         .flags = BUILT_IN_NEEDS_DERIVATIVES | BUILT_IN_EACH_COLUMN)
#define EVALUATION(name, list, instruction) \
    CALL("EvaluateAttribute" name, T, list, OVER_ALL(FLOAT_LIKE), STD(instruction), .flags = BUILT_IN_EACH_COLUMN, \
         .emit = emit_evaluation, .stages = FRAGMENT_STAGE)
#define BARRIERS(name, storage, scope, in_stages) \
    CALL(name "MemoryBarrier", VOID, (NOTHING), OP(MemoryBarrier), .emit = emit_barrier, .stages = (in_stages), \
         .constant = BARRIER(storage, SpvScope##scope, 0)), \
    CALL(name "MemoryBarrierWithGroupSync", VOID, (NOTHING), OP(ControlBarrier), .emit = emit_barrier, \
         .stages = WORKGROUP_STAGES, .constant = BARRIER(storage, SpvScope##scope, SpvScopeWorkgroup))
#define INTERLOCKED(name, scalars, list, ...) \
    CALL("Interlocked" name, VOID, list, OVER_SCALARS(WORDS | LONG_WORDS | (scalars)), \
         .check = check_interlocked, .emit = emit_interlocked, __VA_ARGS__)
#define MEMORY (T | WRITTEN | FOR(MEMORY))
#define MODIFY(name, ...) INTERLOCKED(name, 0, (MEMORY, DATA, S | RESULT | OPTIONAL), __VA_ARGS__)

static const BuiltIn ROWS[] = {
    DERIVATIVE("ddx", DPdx),
    DERIVATIVE("ddy", DPdy),
    DERIVATIVE("fwidth", Fwidth),
    DERIVATIVE("ddx_fine", DPdxFine),
    DERIVATIVE("ddy_fine", DPdyFine),
    DERIVATIVE("ddx_coarse", DPdxCoarse),
    DERIVATIVE("ddy_coarse", DPdyCoarse),
    CALL("clip", VOID, (T), OVER_ALL(FLOAT_LIKE), .emit = emit_clip, .stages = FRAGMENT_STAGE),
    CALL("IsHelperLane", BOOL, (NOTHING), OP(IsHelperInvocationEXT), .stages = FRAGMENT_STAGE),
    EVALUATION("Centroid", (T), InterpolateAtCentroid),
    EVALUATION("AtSample", (T, UINT), InterpolateAtSample),
    EVALUATION("Snapped", (T, IVEC2), InterpolateAtOffset),

    BARRIERS("Group", SHARED_MEMORY, Workgroup, WORKGROUP_STAGES),
    BARRIERS("Device", BUFFER_MEMORY | IMAGE_MEMORY, Device, 0),
    BARRIERS("All", BUFFER_MEMORY | IMAGE_MEMORY | SHARED_MEMORY, Device, 0),
    MODIFY("Add", OP(AtomicIAdd)),
    MODIFY("Min", OPS(AtomicSMin, AtomicUMin, Nop)),
    MODIFY("Max", OPS(AtomicSMax, AtomicUMax, Nop)),
    MODIFY("And", OP(AtomicAnd)),
    MODIFY("Or", OP(AtomicOr)),
    MODIFY("Xor", OP(AtomicXor)),
    INTERLOCKED("Exchange", ONLY(FLOAT), (MEMORY, DATA, S | RESULT), OP(AtomicExchange)),
    INTERLOCKED("CompareStore", 0, (MEMORY, COMPARAND, DATA), OP(AtomicCompareExchange)),
    INTERLOCKED("CompareExchange", 0, (MEMORY, COMPARAND, DATA, S | RESULT), OP(AtomicCompareExchange)),

    CALL("InterlockedCompareStoreFloatBitwise", VOID, (ANY, ANY, ANY), .check = refuse_float_comparison),
    CALL("InterlockedCompareExchangeFloatBitwise", VOID, (ANY, ANY, ANY, ANY), .check = refuse_float_comparison),

    CALL("NonUniformResourceIndex", T, (T), OVER_ALL(NUMERIC | BOOLS), .check = check_non_uniform),
    CALL("CheckAccessFullyMapped", BOOL, (UINT), OP(ImageSparseTexelsResident)),
    CALL("printf", VOID, (ANY, ANY | REPEATED), .set = SET_DEBUG_PRINTF, CODE(DEBUG_PRINTF),
         .check = built_in_check_printf),
    CALL("DebugBreak", VOID, (NOTHING), .set = SET_DEBUG_BREAK, CODE(DEBUG_BREAK)),
    CALL("vk::ReadClock", ONE(UINT64), (UINT | CONSTANT), OP(ReadClockKHR)),
};
/* clang-format on */

const BuiltInTable HLSL_SYSTEM = TABLE("", ROWS);
