// The input is 1, 2, 3, so that nothing folds. Word 3 becomes the line of a check that failed, and word 4
// counts the checks that ran.
[[vk::binding(0)]] RWStructuredBuffer<uint> words;

#define ONE int(words[0])
#define TWO int(words[1])
#define THREE int(words[2])
#define CHECK(...) note(all(__VA_ARGS__), __LINE__)

void note(bool holds, uint at)
{
    if (!holds)
        words[3] = at;
    words[4]++;
}
