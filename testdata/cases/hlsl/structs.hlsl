// flags: -fshader-stage=comp
// input: 1 2 3
// expect: 1 2 3 0 8
// Methods, bases, bit fields, enums, namespaces and operators.
#include "check.hlsli"

namespace shapes {
static const int corners = 4;
enum Kind { ROUND, SQUARE = corners, OTHER };
enum class Mask : uint { LOW = 1, HIGH = LOW << 4 };

struct Shape {
    int size;
    static int made;
    int twice() { return grown(size); }
    int grown(int by) { return size + by; }
    void grow() { size = twice(); made++; }
    static int zero() { return 0; }
    int later();
};
int Shape::made = 5;
int Shape::later() { return this.size * corners; }
}

struct Box : shapes::Shape {
    int depth;
    int twice() { return Shape::twice() * depth; }
    int operator[](int i) { return i ? depth : size; }
    int operator()(int a, int b) { return a * size + b; }
    Box operator+(Box other) { Box sum = { size + other.size, depth + other.depth }; return sum; }
    bool operator<(int limit) { return size < limit; }
};

void shrink(inout shapes::Shape shape) { shape.size--; }

struct Bits {
    uint low : 4;
    uint high : 28;
    int negative : 3;
    int rest : 5;
    float after;
};

typedef struct { float Box; } Alias;
groupshared Box shared_box;

[numthreads(1, 1, 1)]
void main()
{
    using namespace shapes;
    CHECK(OTHER == 5, Kind::SQUARE == shapes::corners, (uint)Mask::HIGH == 16, Shape::zero() == 0);
    Box box = { THREE, TWO };
    box.grow();
    CHECK(box.size == 6, Shape::made == 6, box.twice() == 24, box.Shape::twice() == 12, box.later() == 24);
    shrink(box);
    CHECK(((Shape)box).size == 5, (box + box)[ONE] == 4, box(2, 1) == 11, box < 6);
    const Box fixed = box;
    shared_box = fixed;
    shared_box.grow();
    CHECK(fixed.twice() == 20, shared_box.size == 10);

    Bits bits = { 17 * ONE, TWO, -TWO, 9, 1.5 };
    CHECK(sizeof(Bits) == 12, bits.low == 1, bits.high == 2, bits.negative == -2, bits.after == 1.5);
    bits.low += 14;
    bits.negative = 5;
    bits.high++;
    CHECK(bits.low == 15, bits.high == 3, bits.negative == -3, bits.rest == 9, ((Bits)ONE).rest == 1);
    Alias alias = { 2 };
    {
        int Alias = 7;
        CHECK((Alias) - ONE == 6, alias.Box == 2);
    }
    CHECK((int) - ONE == -1);
}
