/* waves.c: HLSL's functions that work across the lanes of a wave or a quad. */
#include "frontend/hlsl/intrinsics/intrinsics.h"

enum { ACROSS_X, ACROSS_Y, ACROSS_DIAGONAL, QUAD_SIZE = 4 };

/* The row's `constant` is the built-in variable that the function reads. */
static Expr *check_lane_property(Checker *checker, Expr *call)
{
    return hlsl_built_in_input(hlsl_of(checker), (SpvBuiltIn)overload_of(call)->row->constant, call->type,
                               call->position);
}

static IrInst *subgroup_scope(Lowering *lowering)
{
    return ir_constant_uint(lowering->module, SpvScopeSubgroup);
}

static IrInst *emit_lane_count(Lowering *lowering, Call *call)
{
    Type *type = vector_of(lowering, SCALAR_UINT, 4);
    IrInst *ballot = emit_binary(lowering, SpvOpGroupNonUniformBallot, lower_type(type),
                                 subgroup_scope(lowering), call_argument(call, 0));
    if (call->count > 1)
        ballot = emit_infix(lowering, type, ballot, TOKEN_AMPERSAND, call_argument(call, 1));
    return emit_row(
        lowering, call,
        IR_ARGUMENTS(IR_ID(subgroup_scope(lowering)), IR_WORD(call->row->constant), IR_ID(ballot)));
}

static IrInst *emit_in_quad(Lowering *lowering, SpvOp op, IrInst *value, uint32_t which)
{
    return emit_values(lowering, op, value->type,
                       IR_VALUES(subgroup_scope(lowering), value, ir_constant_uint(lowering->module, which)));
}

/* Two swaps bring all four values together, with no need for an extension. `constant` is the operator. */
static IrInst *emit_quad_vote(Lowering *lowering, Call *call)
{
    IrInst *value = call_argument(call, 0);
    for (uint32_t direction = ACROSS_X; direction <= ACROSS_Y; direction++)
        value = emit_infix(lowering, call->result, value, (TokenKind)call->row->constant,
                           emit_in_quad(lowering, SpvOpGroupNonUniformQuadSwap, value, direction));
    return value;
}

/* Before SPIR-V 1.5 the lane must be a constant, so each is read and one chosen. */
static IrInst *emit_quad_read(Lowering *lowering, Call *call)
{
    IrInst *value = call_argument(call, 0), *lane = call_argument(call, 1);
    if (ir_is_constant(lane) || lowering->module->target.spirv_version >= SPIRV_VERSION(1, 5))
        return emit_instruction(lowering, call);
    IrInst *chosen = emit_in_quad(lowering, SpvOpGroupNonUniformQuadBroadcast, value, 0);
    for (uint32_t i = 1; i < QUAD_SIZE; i++) {
        IrInst *is_lane = emit_infix(lowering, call->operands[1].type, lane, TOKEN_EQUAL,
                                     ir_constant_uint(lowering->module, i));
        chosen = emit_select(lowering, is_lane,
                             emit_in_quad(lowering, SpvOpGroupNonUniformQuadBroadcast, value, i), chosen);
    }
    return chosen;
}

enum { IN_WAVE = BUILT_IN_SUBGROUP | BUILT_IN_EACH_COLUMN };

/* clang-format off */
#define LANE_PROPERTY(name, built_in) \
    CALL(name, UINT, (NOTHING), .constant = SpvBuiltIn##built_in, .check = check_lane_property)
#define WAVE(name, result, list, instruction, ...) \
    CALL(name, result, list, OP(GroupNonUniform##instruction), .flags = IN_WAVE, __VA_ARGS__)
#define VOTE(name, result, list, instruction) WAVE(name, result, list, instruction, .forms = 0)
#define SCAN(name, list, operation, ...) \
    CALL(name, T, list, .flags = IN_WAVE | BUILT_IN_GROUP_OPERATION, .constant = SpvGroupOperation##operation, \
         __VA_ARGS__)
#define REDUCTION(name, ...) SCAN("WaveActive" name, (T), Reduce, __VA_ARGS__)
#define MULTI_PREFIX(name, ...) SCAN("WaveMultiPrefix" name, (T, UVEC4), PartitionedExclusiveScanNV, __VA_ARGS__)
#define SCANS(name, ...) \
    REDUCTION(name, __VA_ARGS__), SCAN("WavePrefix" name, (T), ExclusiveScan, __VA_ARGS__), \
    MULTI_PREFIX(name, __VA_ARGS__)
#define ARITHMETIC(name, with_sign, without_sign) \
    OVER_ALL(NUMERIC), \
    OPS(GroupNonUniform##with_sign##name, GroupNonUniform##without_sign##name, GroupNonUniformF##name)
#define BITWISE(name) \
    REDUCTION("Bit" #name, OVER_ALL(ANY_INTEGER), OP(GroupNonUniformBitwise##name)), \
    MULTI_PREFIX("Bit" #name, OVER_ALL(ANY_INTEGER), OP(GroupNonUniformBitwise##name))
#define COUNT_BITS(name, list, operation) \
    CALL("Wave" name "CountBits", UINT, list, OP(GroupNonUniformBallotBitCount), \
         .constant = SpvGroupOperation##operation, .emit = emit_lane_count)
#define QUAD_SWAP(name, direction) \
    CALL("QuadReadAcross" name, T, (T), OVER_ALL(NUMERIC | BOOLS), OP(GroupNonUniformQuadSwap), \
         .flags = IN_WAVE | BUILT_IN_APPENDS_CONSTANT, .constant = (direction))
#define QUAD_VOTE(name, op) WAVE(name, BOOL, (BOOL), QuadSwap, .constant = (op), .emit = emit_quad_vote)

static const BuiltIn ROWS[] = {
    LANE_PROPERTY("WaveGetLaneCount", SubgroupSize),
    LANE_PROPERTY("WaveGetLaneIndex", SubgroupLocalInvocationId),
    LANE_PROPERTY("GetGroupWaveCount", NumSubgroups),
    LANE_PROPERTY("GetGroupWaveIndex", SubgroupId),
    VOTE("WaveIsFirstLane", BOOL, (NOTHING), Elect),
    VOTE("WaveActiveAnyTrue", BOOL, (BOOL), Any),
    VOTE("WaveActiveAllTrue", BOOL, (BOOL), All),
    VOTE("WaveActiveAllEqualBool", BOOL, (BOOL), AllEqual),
    VOTE("WaveActiveBallot", UVEC4, (BOOL), Ballot),
    CALL("WaveActiveAllEqual", AS(BOOL), (T), OVER_ALL(NUMERIC | BOOLS), OP(GroupNonUniformAllEqual),
         .flags = BUILT_IN_SUBGROUP | BUILT_IN_EACH_COMPONENT),
    CALL("WaveMatch", UVEC4, (T), OVER(NUMERIC), OP(GroupNonUniformPartitionNV)),
    WAVE("WaveReadLaneAt", T, (T, UINT), Shuffle, OVER_ALL(NUMERIC | BOOLS)),
    WAVE("WaveReadLaneFirst", T, (T), BroadcastFirst, OVER_ALL(NUMERIC | BOOLS)),

    SCANS("Sum", ARITHMETIC(Add, I, I)),
    SCANS("Product", ARITHMETIC(Mul, I, I)),
    REDUCTION("Min", ARITHMETIC(Min, S, U)),
    REDUCTION("Max", ARITHMETIC(Max, S, U)),
    BITWISE(And),
    BITWISE(Or),
    BITWISE(Xor),
    COUNT_BITS("Active", (BOOL), Reduce),
    COUNT_BITS("Prefix", (BOOL), ExclusiveScan),
    COUNT_BITS("MultiPrefix", (BOOL, UVEC4), ExclusiveScan),

    QUAD_SWAP("X", ACROSS_X),
    QUAD_SWAP("Y", ACROSS_Y),
    QUAD_SWAP("Diagonal", ACROSS_DIAGONAL),
    WAVE("QuadReadLaneAt", T, (T, UINT), QuadBroadcast, OVER_ALL(NUMERIC | BOOLS), .emit = emit_quad_read),
    QUAD_VOTE("QuadAny", TOKEN_OR),
    QUAD_VOTE("QuadAll", TOKEN_AND),
};
/* clang-format on */

const BuiltInTable HLSL_WAVES = TABLE("", ROWS);
