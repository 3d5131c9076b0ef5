// flags: -fshader-stage=comp
// input: 0 0 0 0 0 0 10 20
// expect: 6 6 6 6 4 1 10 21
// Threads share a groupshared object through its methods. An element of a buffer is chosen once.
struct Cell { uint value; void add() { value++; } uint get() { return value; } };
[[vk::binding(0)]] RWStructuredBuffer<Cell> cells;

struct Pool {
    uint count;
    uint slots[4];
    void put(uint thread) { slots[thread] = thread; InterlockedAdd(count, 1); }
    uint sum() { GroupMemoryBarrierWithGroupSync(); return slots[0] + slots[1] + slots[2] + slots[3]; }
};
groupshared Pool pool;

[numthreads(4, 1, 1)]
void main(uint thread : SV_GroupIndex)
{
    pool.count = 0;
    GroupMemoryBarrierWithGroupSync();
    pool.put(thread);
    cells[thread].value = pool.sum();
    if (thread == 0) {
        uint next = 7;
        cells[4].value = pool.count;
        cells[next++].add();
        cells[5].value = next - 17 + cells[6].get();
    }
}
