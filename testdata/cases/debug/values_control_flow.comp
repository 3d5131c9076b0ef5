// flags:
// input: 5 2
// expect: 5 2 1 2 9 11 3 10 7
// Variables through loops and branches, among them some that are removed, flattened and unrolled.
#version 450
layout(local_size_x = 1) in;
layout(std430, binding = 0) buffer B { uint v[]; };

void main() {
    uint limit = v[0];
    uint sum = 0u;
    uint unread = 1u;
    v[2] = unread;
    for (uint i = 0u; i < limit; i++) {
        uint square = i * i;
        if (i == v[1])
            continue;
        if (square > 10u)
            sum += 1u;
        else
            sum += square;
        unread = 2u;
    }
    v[3] = 2u;
    bool is_large = sum > 3u;
    uint chosen = 4u;
    if (is_large)
        chosen = 9u;
    v[4] = chosen;
    if (limit > 1u)
        chosen = 100u;
    v[5] = sum;
    uint steps = 0u;
    for (uint j = 0u; j < 3u; j++)
        steps += j;
    v[6] = steps;
    for (uint k = 0u; k < limit; k++)
        steps += 2u;
    switch (limit) {
    case 4u:
        sum = 0u;
    case 5u:
        sum -= 1u;
        break;
    default:
        unread = 3u;
    }
    v[7] = sum;
    sum = 7u;
    v[8] = sum;
}
