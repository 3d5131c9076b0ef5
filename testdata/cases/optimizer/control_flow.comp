// flags:
// input: 3 5 0 7 2 9 0 0 0 0 0 0 0 0 0 0
// expect: 3 5 0 7 2 9 5 0 21 12 30 34 5 26 113 6
// Early returns at every depth, loops that never repeat, and loops that are unrolled.
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint v[]; };
uint find_pair(uint sum)
{
    for (uint i = 0u; i < v[1]; i++) {
        for (uint j = i + 1u; j <= v[1]; j++) {
            switch (v[i] + v[j] - sum) {
            case 0u:
                return i * 100u + j;
            case 1u:
                continue;
            }
        }
    }
    return 0u;
}

uint classify(uint x)
{
    switch (x) {
    case 3u:
        if (v[2] == 0u)
            return 1u;
        break;
    case 5u:
        return 20u;
    }
    return 9u;
}

// What the loop computes is used after it, on the path that did not return.
uint first_above(uint limit)
{
    uint i = 0u, seen;
    do {
        seen = v[i++];
        if (seen == 0u)
            return 99u;
    } while (seen <= limit);
    return seen;
}

uint staged(uint x)
{
    uint result = 10u;
    do {
        if (x == 1u)
            break;
        result += 2u;
        if (x == 3u)
            break;
        result += 18u;
        if (x == 5u)
            break;
        result += 4u;
    } while (false);
    return result;
}

void main()
{
    v[6] = find_pair(12u) + v[2];
    v[7] = find_pair(1000u);
    v[8] = classify(v[0]) + classify(v[1]);
    v[9] = staged(v[0]);
    v[10] = staged(v[1]);
    v[11] = staged(v[3]);
    v[12] = first_above(4u);

    uint sums[3] = uint[3](0u, 0u, 0u);
    for (uint i = 0u; i < 3u; i++)
        sums[i] = v[i] + v[i + 3u];
    v[13] = sums[0] + sums[1] + sums[2];

    // The phis swap, so each copy of the body must read the values of the one before.
    uint a = v[0], b = v[1], turns = 0u;
    do {
        uint old = a;
        a = b;
        b = old + 10u;
    } while (++turns < 2u);
    v[14] = a + 100u * uint(b == 15u);

    uint tests = 0u;
    for (uint i = 0u; tests++ < 5u; i++) {
    }
    v[15] = tests;
}
