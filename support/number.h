/* number.h: integers of any width, and floats as text and as bits, the same in every locale. */
#ifndef SUPPORT_NUMBER_H
#define SUPPORT_NUMBER_H

#include "support/text.h"

typedef enum { FLOAT_HALF, FLOAT_SINGLE, FLOAT_DOUBLE, FLOAT_BRAIN, FLOAT_E4M3, FLOAT_E5M2 } FloatFormat;

/* The bits of the nearest value in the format, ties to even. */
uint64_t float_encode(double value, FloatFormat format);
uint64_t float_from_integer(uint64_t magnitude, bool is_negative, FloatFormat format);
double float_decode(uint64_t bits, FloatFormat format);

/* Reads a whole decimal or hexadecimal float, with an optional sign and no suffix, and rounds it once
 * to the format. False if the text is anything else. */
bool float_parse(const char *text, size_t length, FloatFormat format, uint64_t *bits);
/* The shortest text that `float_parse` turns back into these bits. Infinities and NaNs are written as
 * in SPIR-V assembly, with the exponent past the greatest: 0x1p+128, 0x1.8p+128. */
void float_print(Text *text, uint64_t bits, FloatFormat format);

/* A mask of that many. */
static inline uint64_t low_bits(uint32_t count)
{
    return count >= 64 ? UINT64_MAX : ((uint64_t)1 << count) - 1;
}

static inline int64_t extend_sign(uint64_t bits, uint32_t width)
{
    uint64_t sign = low_bits(width) ^ low_bits(width) >> 1;
    return (int64_t)(((bits & low_bits(width)) ^ sign) - sign);
}

#endif
