// flags:
// input: 3 20
// expect: 3 20 4 9 10 0 14 3 5 16
// Parameters, early returns and globals through inlining, with one variable passed to several calls.
#version 450
layout(local_size_x = 1) in;
layout(std430, binding = 0) buffer B { uint v[]; };

uint calls;

uint clamped(uint x, uint most) {
    calls++;
    if (x > most)
        return 0u;
    uint square = x * x;
    return square;
}

void bump(inout uint total, uint amount, uint slot) {
    uint before = total;
    total += amount;
    v[slot] = total;
    amount = before;
}

void split(uint whole, out uvec2 parts) {
    parts.x = whole / 4u;
    v[7] = parts.x;
    parts.y = whole % 4u + clamped(whole, 2u);
}

void main() {
    calls = 0u;
    uint total = v[0];
    bump(total, 1u, 2u);
    v[3] = clamped(v[0], 10u);
    bump(total, 6u, 4u);
    v[5] = clamped(v[1], total);
    for (uint i = 0u; i < v[0] - 1u; i++)
        bump(total, 2u, 6u);
    uvec2 halves;
    split(total, halves);
    v[8] = halves.x + halves.y;
    v[9] = calls + 13u;
}
