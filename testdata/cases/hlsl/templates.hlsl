// flags: -fshader-stage=comp
// input: 1 2 3
// expect: 1 2 3 0 7
// Templates of functions, structs, aliases and variables, with their specializations.
#include "check.hlsli"

template <typename T> T larger(T a, T b) { return a > b ? a : b; }
template <typename T, int N> T total(vector<T, N> v) { T sum = 0; for (int i = 0; i < N; i++) sum += v[i]; return sum; }
template <typename T, uint N> uint count(T values[N]) { return N; }
template <typename T> int kind(T x) { return 0; }
template <> int kind<float>(float x) { return 1; }
int kind(bool x) { return 2; }

template <typename T, int N = 2> struct Stack {
    T items[N];
    int height;
    void push(T item) { items[height++] = item; }
    T top();
    template <typename U> U top_as() { return (U)top(); }
    int never_called() { return items.nonsense; }
};
template <typename U, int M> U Stack<U, M>::top() { return items[height - 1]; }
template <typename T> T peek(Stack<T> stack) { return stack.template top_as<T>(); }

template <typename T> struct Traits { static const int rank = 0; using Element = T; };
template <typename T, int N> struct Traits<vector<T, N>> { static const int rank = N; using Element = T; };
template <> struct Traits<float3> { static const int rank = -1; };
template <typename T> typename Traits<T>::Element first(T v) { return v.x; }

template <int N> struct Factorial { static const int value = N * Factorial<N - 1>::value; };
template <> struct Factorial<0> { static const int value = 1; };
template <typename T> using Pair = vector<T, 2>;
template <int N> static const int square = N * N;

template <bool B, typename T = void> struct EnableIf {};
template <typename T> struct EnableIf<true, T> { typedef T Type; };
template <typename T> typename EnableIf<sizeof(T) == 4, int>::Type width(T x) { return 32; }
template <typename T> typename EnableIf<(sizeof(T) > 4), int>::Type width(T x) { return 64; }

static_assert(Factorial<5>::value == 120, "arithmetic");

[numthreads(1, 1, 1)]
void main()
{
    CHECK(larger(ONE, TWO) == 2, larger(0.5f * ONE, 0) == 0.5, larger<int>(2.5, ONE) == 2);
    float values[3] = { 1, 2, 3 };
    CHECK(total(int3(ONE, TWO, THREE)) == 6, count(values) == 3);
    CHECK(kind(ONE) == 0, kind(1.0f) == 1, kind(true) == 2);
    Stack<float> stack = (Stack<float>)0;
    stack.push(1.5 * ONE);
    stack.push(2.5 * ONE);
    CHECK(stack.top() == 2.5, stack.top_as<int>() == 2, peek(stack) == 2.5);
    Stack<Stack<int, 1>, 3> nested;
    CHECK(sizeof(nested) == 28);
    CHECK(Traits<int>::rank == 0, Traits<uint4>::rank == 4, Traits<float3>::rank == -1, first(int2(TWO, 0)) == 2);
    Pair<int> pair = square<3>;
    auto copy = pair * ONE;
    CHECK(copy == 9, width(ONE) == 32, width(pair) == 64);
}
