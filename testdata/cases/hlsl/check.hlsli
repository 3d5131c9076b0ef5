// The input is 1, 2, 3, so that nothing folds. Word 3 becomes the line of a check that failed, and word 4
// counts the checks that ran.
[[vk::binding(0)]] RWStructuredBuffer<uint> words;

#define ONE int(words[0])
#define TWO int(words[1])
#define THREE int(words[2])
#define CHECK(...) note(each(__VA_ARGS__), __LINE__)

template <typename A, typename B = bool, typename C = bool, typename D = bool, typename E = bool,
          typename F = bool>
bool each(A a, B b = true, C c = true, D d = true, E e = true, F f = true)
{
    return all(a) && all(b) && all(c) && all(d) && all(e) && all(f);
}

void note(bool holds, uint at)
{
    if (!holds)
        words[3] = at;
    words[4]++;
}
