/* subgroups.c: GLSL's functions that work across the invocations of a subgroup. */
#include "frontend/glsl/functions/functions.h"

static Extension extension_for(const Type *type)
{
    if (type->scalar == SCALAR_HALF)
        return EXT_shader_subgroup_extended_types_float16;
    if (!type_is_integer(type) || type_width(type) == 32)
        return NO_EXTENSION;
    if (type_width(type) == 8)
        return EXT_shader_subgroup_extended_types_int8;
    return type_width(type) == 16 ? EXT_shader_subgroup_extended_types_int16
                                  : EXT_shader_subgroup_extended_types_int64;
}

static Expr *check_value(Checker *checker, Expr *call)
{
    const Type *type = call->operands[0]->type;
    Extension extension = extension_for(type);
    if (extension == NO_EXTENSION || glsl_has(glsl_of(checker), extension))
        return call;
    const char *what = arena_format(checker->arena, "%s(%s)", called_name(call), type_name(type));
    glsl_require_extension(glsl_of(checker), extension, what, call->position);
    return make_error(checker, call->position);
}

static Expr *check_broadcast(Checker *checker, Expr *call)
{
    const Expr *id = call->operands[1];
    if (id->kind != EXPR_CONSTANT && checker->module->target.spirv_version < SPIRV_VERSION(1, 5))
        return fail_at(checker, id->position,
                       "before SPIR-V 1.5, the id of '%s' must be a constant expression", called_name(call));
    return check_value(checker, call);
}

static Expr *check_cluster(Checker *checker, Expr *call)
{
    const Expr *size = call->operands[call->count - 1];
    uint64_t value = expr_is_known(size) ? ir_constant_bits(size->value) : 1;
    if (!value || value & (value - 1))
        return fail_at(checker, size->position, "the cluster size of '%s' must be a power of two",
                       called_name(call));
    return check_value(checker, call);
}

static IrInst *emit_ballot_of_64(Lowering *lowering, Call *call)
{
    IrInst *type = lower_type(type_vector(&lowering->unit->types, SCALAR_UINT, 4));
    IrInst *ballot = emit_unary(lowering, SpvOpSubgroupBallotKHR, type, call_argument(call, 0));
    return emit_unary(lowering, SpvOpBitcast, lower_type(call->result),
                      emit_swizzle(lowering, ballot, (Swizzle){ 2, { 0, 1 } }));
}

/* These instructions are a kernel's, and only the extension lets a shader have them. */
static IrInst *emit_amd_group(Lowering *lowering, Call *call)
{
    ir_add_extension(lowering->module, "SPV_AMD_shader_ballot");
    return emit_instruction(lowering, call);
}

/* clang-format off */
#define KHR(feature) WITH(KHR_shader_subgroup_##feature)
#define SUBGROUP(name, result, list, instruction, ...) \
    CALL("subgroup" name, result, list, OP(GroupNonUniform##instruction), .flags = BUILT_IN_SUBGROUP, __VA_ARGS__)
#define MOVE(name, list, instruction, checked, ...) \
    SUBGROUP(name, T, list, instruction, OVER(NUMBERS | BOOLS), .check = checked, __VA_ARGS__)
#define GROUP_OPERATION(operation) \
    .flags = BUILT_IN_SUBGROUP | BUILT_IN_GROUP_OPERATION, .constant = SpvGroupOperation##operation
#define SCAN(name, list, operation, checked, ...) \
    CALL("subgroup" name, T, list, GROUP_OPERATION(operation), .check = checked, __VA_ARGS__)
#define PARTITIONED(name, operation, ...) \
    SCAN("Partitioned" name "NV", (T, UVEC4), Partitioned##operation##NV, check_value, \
         WITH(NV_shader_subgroup_partitioned), __VA_ARGS__)
/* All seven functions that combine values with one operator. */
#define SCANS(name, ...) \
    SCAN(name, (T), Reduce, check_value, KHR(arithmetic), __VA_ARGS__), \
    SCAN("Inclusive" name, (T), InclusiveScan, check_value, KHR(arithmetic), __VA_ARGS__), \
    SCAN("Exclusive" name, (T), ExclusiveScan, check_value, KHR(arithmetic), __VA_ARGS__), \
    SCAN("Clustered" name, (T, UINT | CONSTANT), ClusteredReduce, check_cluster, KHR(clustered), __VA_ARGS__), \
    PARTITIONED(name, Reduce, __VA_ARGS__), \
    PARTITIONED("Inclusive" name, InclusiveScan, __VA_ARGS__), \
    PARTITIONED("Exclusive" name, ExclusiveScan, __VA_ARGS__)
#define ARITHMETIC_SCANS(name, with_sign, without_sign) \
    SCANS(#name, OVER(NUMBERS), \
          OPS(GroupNonUniform##with_sign##name, GroupNonUniform##without_sign##name, GroupNonUniformF##name))
#define BITWISE_SCANS(name) \
    SCANS(#name, OVER(INTEGERS | BOOLS), CODES(SpvOpGroupNonUniformLogical##name, \
          SpvOpGroupNonUniformBitwise##name, SpvOpGroupNonUniformBitwise##name, 0))
#define BIT_COUNT(name, operation) \
    CALL("subgroupBallot" name "BitCount", UINT, (UVEC4), OP(GroupNonUniformBallotBitCount), \
         GROUP_OPERATION(operation), KHR(ballot))
#define QUAD_SWAP(name, direction) \
    CALL("subgroupQuadSwap" name, T, (T), OVER(NUMBERS | BOOLS), OP(GroupNonUniformQuadSwap), \
         .flags = BUILT_IN_SUBGROUP | BUILT_IN_APPENDS_CONSTANT, .constant = (direction), .check = check_value, \
         KHR(quad))
#define SUBGROUP_BARRIER(name, instruction, storage, in_stages) \
    CALL("subgroup" name, VOID, (NOTHING), OP(instruction), .emit = emit_barrier, .stages = (in_stages), \
         .constant = BARRIER(storage, SpvScopeSubgroup, SpvScopeSubgroup), KHR(basic))

static const BuiltIn SUBGROUPS[] = {
    SUBGROUP("Elect", BOOL, (NOTHING), Elect, KHR(basic)),
    SUBGROUP_BARRIER("Barrier", ControlBarrier, ALL_MEMORY, 0),
    SUBGROUP_BARRIER("MemoryBarrier", MemoryBarrier, ALL_MEMORY, 0),
    SUBGROUP_BARRIER("MemoryBarrierBuffer", MemoryBarrier, BUFFER_MEMORY, 0),
    SUBGROUP_BARRIER("MemoryBarrierImage", MemoryBarrier, IMAGE_MEMORY, 0),
    SUBGROUP_BARRIER("MemoryBarrierShared", MemoryBarrier, SHARED_MEMORY, WORKGROUP_STAGES),

    SUBGROUP("All", BOOL, (BOOL), All, KHR(vote)),
    SUBGROUP("Any", BOOL, (BOOL), Any, KHR(vote)),
    SUBGROUP("AllEqual", BOOL, (T), AllEqual, OVER(NUMBERS | BOOLS), .check = check_value, KHR(vote)),

    MOVE("Broadcast", (T, UINT), Broadcast, check_broadcast, KHR(ballot)),
    MOVE("BroadcastFirst", (T), BroadcastFirst, check_value, KHR(ballot)),
    SUBGROUP("Ballot", UVEC4, (BOOL), Ballot, KHR(ballot)),
    SUBGROUP("InverseBallot", BOOL, (UVEC4), InverseBallot, KHR(ballot)),
    SUBGROUP("BallotBitExtract", BOOL, (UVEC4, UINT), BallotBitExtract, KHR(ballot)),
    SUBGROUP("BallotFindLSB", UINT, (UVEC4), BallotFindLSB, KHR(ballot)),
    SUBGROUP("BallotFindMSB", UINT, (UVEC4), BallotFindMSB, KHR(ballot)),
    BIT_COUNT("", Reduce),
    BIT_COUNT("Inclusive", InclusiveScan),
    BIT_COUNT("Exclusive", ExclusiveScan),

    MOVE("Shuffle", (T, UINT), Shuffle, check_value, KHR(shuffle)),
    MOVE("ShuffleXor", (T, UINT), ShuffleXor, check_value, KHR(shuffle)),
    MOVE("ShuffleUp", (T, UINT), ShuffleUp, check_value, KHR(shuffle_relative)),
    MOVE("ShuffleDown", (T, UINT), ShuffleDown, check_value, KHR(shuffle_relative)),
    MOVE("Rotate", (T, UINT), RotateKHR, check_value, KHR(rotate)),
    MOVE("ClusteredRotate", (T, UINT, UINT | CONSTANT), RotateKHR, check_cluster, KHR(rotate)),

    ARITHMETIC_SCANS(Add, I, I),
    ARITHMETIC_SCANS(Mul, I, I),
    ARITHMETIC_SCANS(Min, S, U),
    ARITHMETIC_SCANS(Max, S, U),
    BITWISE_SCANS(And),
    BITWISE_SCANS(Or),
    BITWISE_SCANS(Xor),
    CALL("subgroupPartitionNV", UVEC4, (T), OVER(NUMBERS | BOOLS), OP(GroupNonUniformPartitionNV),
         .check = check_value, WITH(NV_shader_subgroup_partitioned)),

    MOVE("QuadBroadcast", (T, UINT), QuadBroadcast, check_broadcast, KHR(quad)),
    QUAD_SWAP("Horizontal", 0),
    QUAD_SWAP("Vertical", 1),
    QUAD_SWAP("Diagonal", 2),
    CALL("subgroupQuadAll", BOOL, (BOOL), OP(GroupNonUniformQuadAllKHR), WITH(EXT_shader_quad_control)),
    CALL("subgroupQuadAny", BOOL, (BOOL), OP(GroupNonUniformQuadAnyKHR), WITH(EXT_shader_quad_control)),
};

#define VOTE(name, instruction) \
    CALL(name, BOOL, (BOOL), OP(instruction), SINCE(460, 0)), \
    CALL(name "ARB", BOOL, (BOOL), OP(instruction), WITH(ARB_shader_group_vote))
#define READ(name, list, instruction) \
    CALL(name, T, list, OVER(ONLY(FLOAT) | WORDS), OP(instruction), .flags = BUILT_IN_EACH_COMPONENT, \
         WITH(ARB_shader_ballot))
#define AMD_SCAN(name, operation, ...) \
    CALL(name "AMD", T, (T), OVER(NUMBERS), GROUP_OPERATION(operation), .emit = emit_amd_group, \
         WITH(AMD_shader_ballot), __VA_ARGS__)
#define AMD_SCANS_IN(name, flow, ...) \
    AMD_SCAN(name "Invocations" flow, Reduce, __VA_ARGS__), \
    AMD_SCAN(name "InvocationsInclusiveScan" flow, InclusiveScan, __VA_ARGS__), \
    AMD_SCAN(name "InvocationsExclusiveScan" flow, ExclusiveScan, __VA_ARGS__)
#define AMD_SCANS(name, with_sign, without_sign, real) \
    AMD_SCANS_IN(name, "", OPS(with_sign, without_sign, real)), \
    AMD_SCANS_IN(name, "NonUniform", OPS(with_sign##NonUniformAMD, without_sign##NonUniformAMD, real##NonUniformAMD))
#define AMD_BALLOT(name, result, list, number, ...) \
    CALL(name, result, list, .set = SET_AMD_BALLOT, CODE(number), WITH(AMD_shader_ballot), __VA_ARGS__)

static const BuiltIn INVOCATION_GROUPS[] = {
    VOTE("anyInvocation", SubgroupAnyKHR),
    VOTE("allInvocations", SubgroupAllKHR),
    VOTE("allInvocationsEqual", SubgroupAllEqualKHR),
    CALL("ballotARB", ONE(UINT64), (BOOL), .emit = emit_ballot_of_64, WITH(ARB_shader_ballot)),
    READ("readInvocationARB", (T, UINT), SubgroupReadInvocationKHR),
    READ("readFirstInvocationARB", (T), SubgroupFirstInvocationKHR),
    AMD_SCANS("add", GroupIAdd, GroupIAdd, GroupFAdd),
    AMD_SCANS("min", GroupSMin, GroupUMin, GroupFMin),
    AMD_SCANS("max", GroupSMax, GroupUMax, GroupFMax),
    AMD_BALLOT("swizzleInvocationsAMD", T, (T, UVEC4 | CONSTANT), 1, OVER(ONLY(FLOAT) | WORDS)),
    AMD_BALLOT("swizzleInvocationsMaskedAMD", T, (T, UVEC3 | CONSTANT), 2, OVER(ONLY(FLOAT) | WORDS)),
    AMD_BALLOT("writeInvocationAMD", T, (T, T, UINT), 3, OVER(ONLY(FLOAT) | WORDS)),
    AMD_BALLOT("mbcntAMD", UINT, (ONE(UINT64)), 4, .forms = 0),
};
/* clang-format on */

const BuiltInTable GLSL_SUBGROUPS = TABLE("subgroup", SUBGROUPS);
const BuiltInTable GLSL_INVOCATION_GROUPS = TABLE("", INVOCATION_GROUPS);
