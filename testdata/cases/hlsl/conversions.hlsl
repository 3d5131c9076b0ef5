// flags: -fshader-stage=comp
// input: 1 2 3
// expect: 1 2 3 0 16
// Conversions, casts, literals and operators.
#include "check.hlsli"

struct Pair { float2 a; int b; };
struct Other { int3 v; };
struct Nested { Pair pairs[2]; bool flag; };

int pick(float x) { return 1; }
int pick(int x) { return 2; }
int pick(half x) { return 3; }
int pick(float3 x) { return 4; }
int pick(uint x) { return 5; }

static int calls;
int next() { return ++calls; }
int counted() { static int count = ONE * 10; return count++; }
void split(float x, out int whole, inout float2 sum, float scale = 2) { whole = x; sum += x * scale; }

[numthreads(1, 1, 1)]
void main()
{
    float4 v = float4(ONE, TWO, THREE, 4);
    CHECK((float2)v == float2(1, 2), (float)v == 1, (int3)TWO == 2);
    CHECK(int4(v.xy, (bool2)v.zw) == int4(1, 2, 1, 1), 1.xx + 2.0.xx == 3, v.x.xxx == 1);
    CHECK(-7 * ONE / TWO == -3, -7 * ONE % TWO == -1, -7.5 * ONE % TWO == -1.5);
    CHECK(ONE << 33 == 2, -8 * ONE >> ONE == -4, uint(-8 * ONE) >> 28 == 15, (int2(1, 2) << TWO) == int2(4, 8));
    CHECK(-ONE > 0u, -ONE < 0, (-ONE & 0x80000000) < 0, 0b101 == 5, 010 == 8, 'a' == 97);
    CHECK(true + (ONE > 0) == 2, ((ONE > 0) ^ true) == 0, !v.xy == false, ~ONE == -2);
    CHECK((v > 2 ? v : -v) == float4(-1, -2, 3, 4), select(v.xy > 1, 5, 6) == int2(6, 5));
    CHECK(pick(v.x) == 1, pick(1) == 2, pick((half)v.x * 2.0) == 3, pick(v.xyz) == 4, pick(1u) == 5);

    double tenth = 0.1 * (double)ONE;
    uint64_t large = 1 << 40;
    CHECK(tenth == 0.1l, tenth != 0.1f, (double)(1.0 / 3.0) == 1.0l / 3, (large * TWO) >> 39 == 4);

    Nested nested = { v.xyz, { 4, 5.5 }, 6.5, ONE };
    CHECK(nested.pairs[0].b == 3, nested.pairs[1].a == float2(4, 5.5), nested.pairs[1].b == 6, nested.flag);
    float flat[] = { nested.pairs[1], v.xy };
    CHECK(sizeof(flat) == 20, flat[TWO] == 6, flat[4] == 2, ((float2[2])flat)[ONE] == float2(6, 1));
    CHECK(((Other)nested.pairs[1]).v == int3(4, 5, 6), ((Nested)TWO).pairs[1].a == 2, !((Nested)0).flag);

    int3 ordered = { next(), int2(next(), next()) };
    CHECK(ordered == int3(1, 2, 3), (ONE || next()), calls == 3);
    CHECK(counted() == 10, counted() == 11);
    float whole;
    v.wy = 0;
    split(2.5 * ONE, whole, v.wy);
    CHECK(whole == 2, v == float4(1, 5, 3, 5));
    int narrow = THREE;
    narrow *= 1.5;
    if (int doubled = narrow * 2)
        narrow = doubled;
    for (int step = 0; step < THREE; step++) {}
    CHECK(narrow == 8, step == 3); // warning: used after its loop
}
