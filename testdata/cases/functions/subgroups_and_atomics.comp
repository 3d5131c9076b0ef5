// flags: --target-env=vulkan1.1
// input: 1 0 0
// expect: 1 0 1
// Atomic functions and subgroup operations, among four invocations. Subgroups have at least four.
#version 460
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_quad : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_shuffle_relative : require
#extension GL_KHR_shader_subgroup_vote : require
#include "checks.h"
layout(local_size_x = 4) in;
layout(binding = 0) buffer Words { uint words[]; };
shared int least;
shared uvec2 totals;

void main() {
    uint lane = gl_SubgroupInvocationID;
    if (subgroupElect()) {
        least = 0;
        totals = uvec2(0, 7);
    }
    barrier();
    atomicMin(least, 1 - int(lane));
    atomicAdd(totals.x, lane, gl_ScopeWorkgroup, gl_StorageSemanticsShared, gl_SemanticsRelaxed);
    bool has_swapped = atomicCompSwap(totals[1], 7, 9) == 7;
    controlBarrier(gl_ScopeWorkgroup, gl_ScopeWorkgroup, gl_StorageSemanticsShared, gl_SemanticsAcquireRelease);
    CHECK(least == -2 && totals == uvec2(6, 9));

    uvec4 ballot = subgroupBallot(has_swapped);
    CHECK(subgroupBallotBitCount(ballot) == 1);
    CHECK(subgroupBallotExclusiveBitCount(subgroupBallot(true)) == lane);
    CHECK(subgroupAdd(vec2(lane, 1)) == vec2(6, 4));
    CHECK(subgroupMin(1 - int(lane)) == -2);
    CHECK(subgroupMin(1u - lane) == 0u);
    CHECK(subgroupInclusiveMul(2) == 2 << lane);
    CHECK(subgroupExclusiveAdd(3u) == 3 * lane);
    CHECK(subgroupXor(lane != 0u));
    CHECK(!subgroupAllEqual(lane));
    CHECK(subgroupBroadcast(lane * 5, 2) == 10);
    CHECK(subgroupShuffleXor(lane, 3) == 3 - lane);
    CHECK(subgroupShuffleUp(lane, 1) == lane - 1 || lane == 0);
    CHECK(subgroupQuadSwapVertical(lane) == (lane ^ 2));
    FINISH;
}
