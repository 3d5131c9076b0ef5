// flags:
// input: 3 4 1
// expect: 3 4 1 7 9 12 4 8 6
// Vectors, structs and arrays that are split, rebuilt, partly dead, or left in memory.
#version 450
layout(local_size_x = 1) in;
layout(std430, binding = 0) buffer B { uint v[]; };

struct Span { uvec2 ends; uint marks[2]; };

void main() {
    uvec4 wide = uvec4(v[0], v[1], v[0] + v[1], 50u);
    v[3] = wide.z;
    wide.y = 9u;
    wide.zw = wide.xy + uvec2(1u, 3u);
    v[4] = wide.y;
    uvec4 doubled = wide * 2u;
    uvec3 turned = wide.wzx;
    v[5] = turned.x;

    Span span;
    span.ends = uvec2(wide.z, doubled.z);
    span.marks[0] = 20u;
    span.marks[1] = span.ends.x + 1u;
    Span copy = span;
    copy.marks[0] = 21u;
    v[6] = copy.ends.x;

    uint table[3];
    table[0] = 1u;
    table[0] = 2u;
    table[1] = 3u;
    table[2] = 4u;
    table[v[2]] = span.ends.y;
    v[7] = table[v[0] - 2u];
    mat2 turn = mat2(1.0, 2.0, float(v[0]), 4.0);
    turn[1].y = 2.0;
    int product = int(turn[1].x * turn[1].y);
    v[8] = uint(product);
}
