// For shaders that check themselves. words[0] is 1, which the compiler cannot know unless FOLDED is defined.
// words[1] gets the line of the last check that failed, and words[2] is set when all have run.
#ifdef FOLDED
#define ONE 1u
#else
#define ONE words[0]
#endif
#define F(x) (float(ONE) * (x))
#define I(x) (int(ONE) * (x))
#define U(x) (ONE * (x))
#define CHECK(condition)                                                                                     \
    if (!(condition))                                                                                        \
    words[1] = __LINE__
#define NEAR(a, b) CHECK(distance(a, b) < 0.002)
#define FINISH words[2] = 1u
