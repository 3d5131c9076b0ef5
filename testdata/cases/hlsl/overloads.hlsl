// flags: -fshader-stage=comp
// input: 1 2 3 0 0
// expect: 1 2 3 0 8
#include "check.hlsli"

enum Colour { RED, GREEN, BLUE = GREEN << 1 };
enum class Shape : uint { ROUND, SQUARE };
int kind(Colour c) { return 1; }
int kind(Shape s) { return 2; }
int kind(int i) { return 3; }
int loose(Colour c) { return 1; }
int loose(float f) { return 2; }
template <typename T> struct Tag { static const int value = 0; };
template <> struct Tag<Colour> { static const int value = 1; };
struct Packed { Shape shape : 2; uint rest : 30; };

template <typename T> int rank(T x) { return 0; }
template <typename T, int N> int rank(vector<T, N> x) { return 1; }
template <typename T> int rank(vector<T, 3> x) { return 2; }
template <typename T, int N> int rank(T x[N]) { return 3; }

int pick(float x) { return 1; }
namespace first { int pick(int x) { return 2; } }
namespace second { int pick(uint x) { return 3; } }
namespace third { struct Thing { int n; }; int weigh(Thing t) { return t.n; } }
using namespace first;
using second::pick;

namespace { third::Thing operator*(int a, third::Thing b) { b.n *= a; return b; } }
int both(enum Colour c)[2] { int parts[2] = { c, 7 }; return parts; }

groupshared int shared_number;
int set_and_read(groupshared int number) { number = 5; return shared_number; }

[numthreads(1, 1, 1)]
void main()
{
    Colour colour = (Colour)TWO;
    CHECK(kind(colour) == 1, kind(Shape::SQUARE) == 2, kind(ONE) == 3, kind(colour | RED) == 3, colour == BLUE);
    CHECK(kind(ONE ? RED : GREEN) == 1, loose(ONE) == 2, loose(GREEN) == 1, kind(-colour) == 3);
    CHECK(Tag<Colour>::value == 1, Tag<int>::value == 0, float2(colour, GREEN) * colour == float2(4, 2));
    Packed packed = { Shape::SQUARE, TWO };
    switch (packed.shape) {
    case Shape::SQUARE: CHECK(sizeof(Packed) == 4, kind(packed.shape) == 2, max(colour, RED) == 2);
    }
    int numbers[2] = { 1, 2 };
    CHECK(rank(1.0) == 0, rank(int2(1, 2)) == 1, rank(float3(1, 2, 3)) == 2, rank(numbers) == 3);
    CHECK(pick(1.5) == 1, pick(ONE) == 2, pick(words[0]) == 3);
    third::Thing thing = { THREE };
    CHECK(weigh(thing) == 3, weigh(TWO * thing) == 6, both(BLUE)[ONE] == 7);
    shared_number = ONE;
    CHECK(set_and_read(shared_number) == 5);
}
