// flags: -fshader-stage=comp
// input: 1 2 3 0 0
// expect: 1 2 3 0 4
// Where the type of an integer operation is not the one that C would give it.
#include "check.hlsli"

struct Bits { int low : 4; uint pad : 3; uint high : 4; };

[numthreads(1, 1, 1)]
void main()
{
    uint one = words[0];
    CHECK((~0 >> one) == 0x7FFFFFFF, (~0 >> ONE) == -1, float(1 << (one * 31)) > 0, float(1 << (ONE * 31)) < 0);
    CHECK(int64_t(-ONE) > one, int64_t(-ONE) < ONE, -ONE > min16uint(one), int64_t(-TWO) / TWO == -1);

    Bits bits = (Bits)0;
    CHECK((bits.low = ONE * 24) == -8, (bits.high = one * 31) == 15);
    CHECK(++bits.high == 0, bits.high-- == 0, (bits.high += 3) == 2, bits.pad == 0);
}
