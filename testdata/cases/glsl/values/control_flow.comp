// flags:
// input: 5
// expect: 5 1110 110 1000 100 25 4 3 2 12 21 7 9
// Switches, loops, scopes and the copying of parameters.
#version 450
layout(local_size_x = 1) in;
layout(std430, binding = 0) buffer B { int five; int results[]; };

int count = 0;
int seed = five + 2;
void put(int value) { results[count++] = value; }

int fall_through(int selector) {
    int sum = 0;
    switch (selector) {
    case 0: sum += 1000;
    default: sum += 10;
    case 2:
    case 3: sum += 100; break;
    case 4: return 1000;
    }
    return sum;
}

void exchange(inout int a, inout int b) { int old = a; a = b; b = old; }
void set_both(out int first, out float second) { first = 1; second = 9.5; }

void main() {
    put(fall_through(five - 5));
    put(fall_through(five));
    put(fall_through(five - 1));
    put(fall_through(five - 3));

    int sum = 0;
    for (int i = 0, j = 9; i <= j; i++) {
        if (i % 2 == 0)
            continue;
        sum += i;
    }
    put(sum);
    int turns = 0;
    do {
        if (++turns < five - 1)
            continue;
        break;
    } while (true);
    put(turns);
    while (bool is_more = turns > 3)
        turns -= int(is_more);
    put(turns);

    // A name's scope starts after its initializer.
    int x = 1;
    { int x = x + 1; put(x); }

    ivec2 pair = ivec2(2, 1);
    exchange(pair.x, pair[five - 4]);
    put(pair.x * 10 + pair.y);
    int grow(int copy);
    put(grow(pair.y) * 5 + pair.y - 1);
    put(seed);
    double widened, wide;
    set_both(widened, wide);
    put(int(widened * wide));
}

int grow(int copy) { copy *= 2; return copy; }
