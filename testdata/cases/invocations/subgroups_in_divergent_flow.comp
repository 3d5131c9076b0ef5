// flags: --target-env=vulkan1.1
// input: 1
// expect: 1 64 64 64 64 64
// A subgroup operation counts the invocations that run it, so equal ones in different places are not one,
// and none may leave its branch or its loop. Each word counts the invocations that saw what they should.
#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
layout(local_size_x = 64) in;
layout(std430, binding = 0) buffer B { uint v[]; };

void expect(int word, uint found, uint expected) {
    atomicAdd(v[word], found == expected ? 1u : 0u);
}

uint count_unless(bool leaves, uint one) {
    if (leaves)
        return 0u;
    return subgroupAdd(one);
}

void main() {
    uint one = v[0], lane = gl_SubgroupInvocationID & 3u, quarter = gl_SubgroupSize / 4u;
    uint all = subgroupAdd(one);
    expect(1, all, 4u * quarter);

    uint part;
    if (lane == 0u)
        part = subgroupAdd(one);
    else
        part = subgroupAdd(one);
    expect(2, part, lane == 0u ? quarter : 3u * quarter);

    uint last = 0u;
    for (uint i = 0u; i <= lane; i++)
        last = subgroupAdd(one);
    expect(3, last, (4u - lane) * quarter);

    uint early = subgroupBallotBitCount(subgroupBallot(true));
    if (lane == 1u)
        expect(4, early + subgroupBallotBitCount(subgroupBallot(true)), 5u * quarter);
    else
        expect(4, early, all);

    expect(5, count_unless(lane < 2u, one) + subgroupAdd(one), all + (lane < 2u ? 0u : 2u * quarter));
}
