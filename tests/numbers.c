/* numbers.c: floats as text and as bits, against the C library and against themselves. */
#include "support/map.h"
#include "support/number.h"
#include "tests/harness/harness.h"

#include <math.h>
#include <stdlib.h>

static uint64_t parsed(const char *text, FloatFormat format)
{
    uint64_t bits = 0;
    if (!float_parse(text, strlen(text), format, &bits))
        ck_abort_msg("'%s' is not read", text);
    return bits;
}

static const char *printed(uint64_t bits, FloatFormat format)
{
    Text text = { .arena = test_arena() };
    float_print(&text, bits, format);
    return text_string(&text);
}

static void assert_round_trip(uint64_t bits, FloatFormat format)
{
    if (parsed(printed(bits, format), format) != bits ||
        float_encode(float_decode(bits, format), format) != bits)
        ck_abort_msg("%#llx of format %d does not come back", (unsigned long long)bits, format);
}

TEST(floats_come_back_from_text_and_from_doubles)
{
    for (uint64_t i = 0; i < 1 << 16; i++) {
        assert_round_trip(i, FLOAT_HALF);
        if (i % 8)
            continue;
        assert_round_trip(i / 256, FLOAT_E4M3);
        assert_round_trip(i / 256, FLOAT_E5M2);
        assert_round_trip(hash_mix(1, i) >> 48, FLOAT_BRAIN);
        assert_round_trip(hash_mix(1, i) >> 32, FLOAT_SINGLE);
        assert_round_trip(hash_mix(1, i), FLOAT_DOUBLE);
    }
}

TEST(floats_are_read_as_the_c_library_reads_them)
{
    for (uint64_t i = 0; i < 20000; i++) {
        uint64_t random = hash_mix(2, i);
        const char *text = FORMAT("%llu.%llue%d", (unsigned long long)(random >> random % 64),
                                  (unsigned long long)(random % 1000), (int)(random % 101) - 70);
        if (float_decode(parsed(text, FLOAT_SINGLE), FLOAT_SINGLE) != strtof(text, NULL) ||
            float_decode(parsed(text, FLOAT_DOUBLE), FLOAT_DOUBLE) != strtod(text, NULL) ||
            float_decode(float_from_integer(random, false, FLOAT_SINGLE), FLOAT_SINGLE) != (float)random)
            ck_abort_msg("%s is rounded wrongly", text);
    }
}

TEST(floats_are_rounded_once)
{
    ck_assert_uint_eq(parsed("1.000000059604644775390625", FLOAT_SINGLE), 0x3F800000);
    ck_assert_uint_eq(parsed("1.000000059604644775390625000000001", FLOAT_SINGLE), 0x3F800001);
    ck_assert_uint_eq(parsed("1.000000178813934326171874999999999", FLOAT_SINGLE), 0x3F800001);
    ck_assert_uint_eq(parsed("65519.999999999999999999", FLOAT_HALF), 0x7BFF);
    ck_assert_uint_eq(parsed("65520", FLOAT_HALF), 0x7C00);
    ck_assert_uint_eq(parsed("0x1.00000100000000000001p0", FLOAT_SINGLE), 0x3F800001);
    ck_assert_uint_eq(parsed("1e99999999999999999999", FLOAT_SINGLE), 0x7F800000);
    ck_assert_uint_eq(parsed("-1e-99999999999999999999", FLOAT_SINGLE), 0x80000000);
    ck_assert_uint_eq(parsed(FORMAT("0.%02000de2001", 5), FLOAT_HALF), parsed("50", FLOAT_HALF));
}

TEST(floats_are_printed_briefly)
{
    static const char *const texts[] = { "0",         "-0",       "0.1",         "100",
                                         "0.00001",   "1e-06",    "1e+09",       "1e-45",
                                         "3.1415927", "0x1p+128", "-0x1.8p+128", "3.4028235e+38" };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        ck_assert_str_eq(printed(parsed(texts[i], FLOAT_SINGLE), FLOAT_SINGLE), texts[i]);
}

TEST(other_text_is_no_float)
{
    static const char *const texts[] = {
        "", ".", "-", "1e", "1.2.3", "1f", "0x", "0x1p", "inf", " 1", "1,5"
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        ck_assert_msg(!float_parse(texts[i], strlen(texts[i]), FLOAT_SINGLE, &(uint64_t){ 0 }), "%s",
                      texts[i]);
}
