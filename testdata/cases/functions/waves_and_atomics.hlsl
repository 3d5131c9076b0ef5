// flags: -fshader-stage=comp --target-env=vulkan1.1
// input: 1 0 0
// expect: 1 0 1
// Interlocked and wave operations among four lanes. Waves have at least four.
#include "checks.h"
[[vk::binding(0)]] RWStructuredBuffer<uint> words;
groupshared int least;
groupshared uint2 totals;

[numthreads(4, 1, 1)]
void main() {
    uint lane = WaveGetLaneIndex();
    if (WaveIsFirstLane()) {
        least = 0;
        totals = uint2(0, 7);
    }
    GroupMemoryBarrierWithGroupSync();
    float before;
    InterlockedMin(least, 1 - (int)lane);
    InterlockedAdd(totals.x, lane);
    InterlockedCompareExchange(totals[1], 7, 9, before);
    GroupMemoryBarrierWithGroupSync();
    CHECK(least == -2 && all(totals == uint2(6, 9)));

    CHECK(WaveActiveCountBits(before == 7) == 1);
    CHECK(WavePrefixCountBits(true) == lane);
    CHECK(all(WaveActiveSum(float2x2(lane, 1, 2, 3)) == float2x2(6, 4, 8, 12)));
    CHECK(WavePrefixProduct(2u) == 1u << lane);
    CHECK(WaveActiveMin(1 - (int)lane) == -2);
    CHECK(WaveActiveBitOr(1u << lane) == 15);
    CHECK(all(WaveActiveAllEqual(uint2(lane, 1)) == bool2(false, true)));
    CHECK(WaveReadLaneAt(lane * 5, 3 - lane) == 15 - lane * 5);
    CHECK(QuadReadAcrossY(lane) == (lane ^ 2));
    CHECK(QuadReadLaneAt(lane * 5, U(2u)) == 10);
    CHECK(QuadAny(lane == 3));
    CHECK(!QuadAll(lane != 2));
    FINISH;
}
