// flags:
// input: 7 3 2.5 -9
// expect: 7 3 2.5 -9
// Each result is computed from the buffer, and again as a constant expression.
#version 450
layout(local_size_x = 1) in;
layout(std430, binding = 0) buffer B { int a, b; float f; int negative; int results[]; };

int count = 0;
void put(int value) { results[count++] = value; }
void put(uint value) { put(int(value)); }
void put(float value) { put(floatBitsToInt(value)); }
void put(bool value) { put(int(value)); }

#define ARITHMETIC(a, b, f, negative) \
    ivec4(a / b + a % b * 10, negative >> 1, int(uint(negative) >> 28), (a << b ^ ~a) & 255 | 256), \
    ivec4(a * f, -f, a > b == (f < 3.0), a != b ^^ true)

const ivec4 FOLDED[] = ivec4[](ARITHMETIC(7, 3, 2.5, -9));

bool counted(bool value) { count += 100; return value; }

void main() {
// expect: 12 -5 15 448 17 -2 1 0 1
    ivec4 computed[] = { ARITHMETIC(a, b, f, negative) };
    for (int i = 0; i < 8; i++)
        put(computed[i / 4][i % 4]);
    put(computed == FOLDED);

    // Increments, compound assignment and the comma.
// expect: 7 9 9 36 4
    int x = a;
    put(x++);
    put(++x);
    put((x--, x + 1));
    x += 1; x <<= 2;
    put(x);
    put(x %= 8);

    // Only the operands that matter run.
// expect: 200
    int before = count;
    bool unused = counted(a < 0) && counted(true) || counted(a > 0) || counted(false);
    int spent = count - before;
    count = before;
    put(spent);

    // Swizzles as values and as targets, with a variable index too.
// expect: 3 20 1 10 99 3 3
    ivec4 v = ivec4(1, 2, b, 4);
    v.wy = ivec2(10, 20);
    v.xz = v.zx;
    put(v.x); put(v.y); put(v.z); put(v.w);
    v.wzy[b - 2] = 99;
    put(v.z);
    put(v.xxy.yx.x);
    put(b.xx.y);

    // Implicit conversions, and the overload that they pick.
// expect: 4294967294 3.5 1 7.0
    put(negative + 7u);
    put(a / 2.0);
    put(negative > 0u);
    put(a > b ? a : f);
}
