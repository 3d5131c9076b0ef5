// flags:
// input: 1 2 3 0 0 0 0 0 0 0 0
// expect: 1 2 3 16 27 2 12 60 7 9 4
// Copies of arrays that may become one variable, and those that must not.
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint v[]; };
struct Nested {
    uvec2 pair;
    uint list[2];
};

uint total = 5u;

void add_to(inout uint list[3], uint index, uint amount)
{
    list[index] += amount;
}

uint changed_copy(uint list[3], uint index)
{
    list[index] = 20u;
    return list[v[0]] + list[0];
}

void main()
{
    uint list[3] = uint[3](1u, 2u, 3u);
    for (uint i = 0u; i < v[2]; i++)
        add_to(list, v[0], i + 3u);
    v[3] = list[v[0]] + v[1];
    v[4] = changed_copy(list, v[0]) + list[v[0]] - 8u;

    // The original changes while its copy is still read, in a later iteration.
    uint original[2] = uint[2](v[0], v[1]), copy[2] = original, seen = 0u;
    for (uint i = 0u; i < v[1]; i++) {
        seen = copy[v[0]];
        original[v[0]] = 12u;
    }
    v[5] = seen;
    v[6] = original[v[0]];

    // A break skips the copy back.
    uint kept[2] = uint[2](50u, 50u);
    for (uint i = 0u;; i++) {
        uint draft[2] = kept;
        draft[v[0]] += 10u;
        if (i == v[0])
            break;
        kept = draft;
    }
    v[7] = kept[v[0]];

    Nested first = Nested(uvec2(v[0], v[1]), uint[2](3u, 4u)), second = first;
    if (v[0] == 1u)
        second.list[1] = 5u;
    second.pair[v[0]] = 9u;
    v[8] = first.pair.y + second.list[1];
    v[9] = second.pair.y;
    total -= v[0];
    v[10] = total;
}
