// flags:
// flags: --target-env=vulkan1.2
// input: 2.0 1
// expect: 2.0 1
// Constructors, matrices, arrays and structs.
#version 450
layout(local_size_x = 1) in;
layout(std430, binding = 0) buffer B { float two; int one; float results[]; };

int count = 0;
void put(float value) { results[count++] = value; }
void put(vec2 value) { put(value.x); put(value.y); }

struct Pair { vec2 position; int weights[2]; };

Pair swapped(Pair pair) {
    pair.weights = int[](pair.weights[1], pair.weights[0]);
    return pair;
}

void main() {
    // Columns come first, and a product of a matrix and a vector depends on the side.
// expect: 7.0 10.0 5.0 11.0 7.0 10.0 2.0 3.0
    mat2 m = mat2(1, two, 3, 4);
    put(m * vec2(1, two));
    put(vec2(1, two) * m);
    put((m * m)[0]);
    put((m + 1.0)[one - 1]);

    // A smaller matrix is completed from the identity, and a scalar goes on the diagonal.
// expect: 4.0 0.0 0.0 1.0 0.0 2.0 6.0 8.0
    put(mat3(m)[1].yz);
    put(mat3(m)[2].yz);
    put(mat3x2(two)[1]);
    put((mat3x2(m) * vec3(0, two, 5)));

    // Components are taken in order across arguments, and converted.
// expect: 2.0 3.0 1.0 0.0 2.0 3.0
    put(vec4(m).yz);
    put(vec2(bvec2(two, one - 1)));
    put(vec2(ivec3(vec2(two + 0.9, 3.9), m[1])));

    // Values are copied, and compared whole.
// expect: 5.0 6.0 0.0 1.0
    Pair first = Pair(vec2(two), int[2](5, 6));
    Pair second = swapped(first);
    put(first.weights[0]);
    put(swapped(first).weights[one - 1]);
    put(float(first == second));
    put(float(first == swapped(second)));

    // Arrays of arrays, with sizes from their initializers, and constant tables.
// expect: 2.0 3.0 6.0 30.0 6.0
    float grid[][] = { { 1, 2, 3 }, { 4, 5, two * 3 } };
    const Pair TABLE[] = { { vec2(10, 20), { 1, 2 } }, { vec2(30, 40), { 3, 4 } } };
    put(grid.length());
    put(grid[0].length());
    put(grid[one][2]);
    put(TABLE[one].position.x);
    float sized[int(length(vec2(3, 4))) + TABLE[0].weights[0]];
    put(sized.length());
}
