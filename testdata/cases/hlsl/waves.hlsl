// flags: -fshader-stage=comp --target-env=vulkan1.1
// input: 1 2 3 4
// expect: 1 2 3 4 10 10 10 10 0 1 3 6 2 1 4 3 2 2 2 2 4
// Four threads are one wave on any device.
[[vk::binding(0)]] RWStructuredBuffer<uint> words;
groupshared uint highest;

[numthreads(4, 1, 1)]
void main(uint thread : SV_GroupIndex)
{
    uint own = words[thread];
    highest = 0;
    GroupMemoryBarrierWithGroupSync();
    words[4 + thread] = WaveActiveSum(own);
    words[8 + thread] = WavePrefixSum(own);
    words[12 + thread] = QuadReadAcrossX(own);
    words[16 + thread] = WaveActiveCountBits(own > 2);
    InterlockedMax(highest, own);
    GroupMemoryBarrierWithGroupSync();
    if (WaveIsFirstLane())
        words[20] = highest;
}
