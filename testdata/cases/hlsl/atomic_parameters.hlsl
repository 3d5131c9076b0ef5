// flags: -fshader-stage=comp
// input: 0 0 0 0 0 0 0 0 0 0 0 0
// expect: 4 8 3 1 10 11 12 13 4 12 0 0
// An atomic operation reaches shared memory through parameters and methods, and a method writes only what it says.
struct Tally {
    uint count, twice, most;
    bool is_seen;
    uint slots[4];
    void put(uint thread) { slots[thread] = thread + 10; is_seen = true; InterlockedAdd(count, 1); }
};
struct Cells { Tally tally; uint4 others; };
[[vk::binding(0)]] RWStructuredBuffer<Cells> cells;
groupshared uint totals[2];

void add(inout uint total, uint amount);
void add_twice(inout Tally tally) { add(tally.twice, 2); }
void add(inout uint total, uint amount) { InterlockedAdd(total, amount); }
template <typename T> void raise(inout T most, T value) { InterlockedMax(most, value); }

[numthreads(4, 1, 1)]
void main(uint thread : SV_GroupIndex)
{
    totals[thread & 1] = 0;
    GroupMemoryBarrierWithGroupSync();
    cells[0].tally.put(thread);
    add_twice(cells[0].tally);
    raise(cells[0].tally.most, thread);
    add(totals[1], 3);
    add(cells[0].others.x, 1);
    GroupMemoryBarrierWithGroupSync();
    cells[0].others.y = totals[1];
}
