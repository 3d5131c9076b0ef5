/* number.c: floats as text and as bits.
 *
 * The C library's conversions depend on the locale only for the decimal point. So strtod is handed digits
 * and an exponent with no point, and of what printf writes only the digits and the exponent are read.
 */
#include "support/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct FloatLayout {
    int exponent_bits, fraction_bits;
    bool has_infinity; /* without one, the top exponent holds ordinary values and a single NaN */
} FloatLayout;

static const FloatLayout LAYOUTS[] = {
    [FLOAT_HALF] = { 5, 10, true }, [FLOAT_SINGLE] = { 8, 23, true }, [FLOAT_DOUBLE] = { 11, 52, true },
    [FLOAT_BRAIN] = { 8, 7, true }, [FLOAT_E4M3] = { 4, 3, false },   [FLOAT_E5M2] = { 5, 2, true },
};

enum {
    DOUBLE_FRACTION_BITS = 52,
    DOUBLE_DIGITS = 17,      /* enough to tell any two doubles apart */
    MOST_DIGITS = 800,       /* more than the exact midpoint of any two doubles has */
    NARROW_TIE_DIGITS = 120, /* likewise for the narrower formats */
    HUGE_EXPONENT = 1 << 30,
};

/* significand * 2^exponent */
typedef struct Binary {
    uint64_t significand;
    int64_t exponent;
} Binary;

/* digits * 10^exponent, with no zero at either end of the digits */
typedef struct Decimal {
    int count;
    int64_t exponent;
    char digits[MOST_DIGITS + 1];
} Decimal;

static uint64_t bit(int position)
{
    return (uint64_t)1 << position;
}

static int bias_of(FloatLayout layout)
{
    return (int)bit(layout.exponent_bits - 1) - 1;
}

static uint64_t sign_of(FloatLayout layout)
{
    return bit(layout.exponent_bits + layout.fraction_bits);
}

/* The least bits that are no finite value: what a value that is too large becomes. */
static uint64_t overflow_of(FloatLayout layout)
{
    return sign_of(layout) - (layout.has_infinity ? bit(layout.fraction_bits) : 1);
}

static uint64_t bits_of(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static double double_of(uint64_t bits)
{
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* Moves the leading one, which there must be, to bit 63. */
static Binary normalize(Binary number)
{
    for (int step = 32; step; step /= 2) {
        if (!(number.significand >> (64 - step))) {
            number.significand <<= step;
            number.exponent -= step;
        }
    }
    return number;
}

static Binary unpack(uint64_t magnitude, FloatLayout layout)
{
    int64_t field = (int64_t)(magnitude >> layout.fraction_bits);
    uint64_t fraction = magnitude & (bit(layout.fraction_bits) - 1);
    return (Binary){ field ? fraction | bit(layout.fraction_bits) : fraction,
                     MAX(field, 1) - bias_of(layout) - layout.fraction_bits };
}

/* Rounds to nearest, ties to even. The result is `overflow_of` or more if the value does not fit. */
static uint64_t pack(Binary number, FloatLayout layout)
{
    if (!number.significand)
        return 0;
    number = normalize(number);
    int64_t field = number.exponent + 63 + bias_of(layout);
    if (field >= (int64_t)bit(layout.exponent_bits))
        return sign_of(layout);
    int64_t dropped = 63 - layout.fraction_bits + MAX(1 - field, 0);
    if (dropped > 64)
        return 0;
    uint64_t kept = number.significand >> (dropped - 1) >> 1;
    uint64_t rest = number.significand << (64 - dropped);
    kept += rest > bit(63) || (rest == bit(63) && (kept & 1));
    /* The leading one, and any carry out of the fraction, add to the exponent field. */
    return ((uint64_t)MAX(field - 1, 0) << layout.fraction_bits) + kept;
}

uint64_t float_encode(double value, FloatFormat format)
{
    FloatLayout layout = LAYOUTS[format];
    uint64_t sign = signbit(value) ? sign_of(layout) : 0;
    uint64_t magnitude = bits_of(fabs(value));
    if (isnan(value)) {
        uint64_t payload =
            magnitude >> (DOUBLE_FRACTION_BITS - layout.fraction_bits) & (bit(layout.fraction_bits) - 1);
        return sign | overflow_of(layout) | (payload ? payload : bit(layout.fraction_bits - 1));
    }
    uint64_t rounded = pack(unpack(magnitude, LAYOUTS[FLOAT_DOUBLE]), layout);
    return sign | MIN(rounded, overflow_of(layout));
}

uint64_t float_from_integer(uint64_t magnitude, bool is_negative, FloatFormat format)
{
    FloatLayout layout = LAYOUTS[format];
    uint64_t rounded = pack((Binary){ magnitude, 0 }, layout);
    return (is_negative ? sign_of(layout) : 0) | MIN(rounded, overflow_of(layout));
}

double float_decode(uint64_t bits, FloatFormat format)
{
    FloatLayout layout = LAYOUTS[format];
    FloatLayout wide = LAYOUTS[FLOAT_DOUBLE];
    uint64_t sign = bits & sign_of(layout) ? sign_of(wide) : 0;
    uint64_t magnitude = bits & (sign_of(layout) - 1);
    if (magnitude < overflow_of(layout))
        return double_of(sign | pack(unpack(magnitude, layout), wide));
    uint64_t payload = magnitude & (bit(layout.fraction_bits) - 1);
    return double_of(sign | overflow_of(wide) | payload << (DOUBLE_FRACTION_BITS - layout.fraction_bits));
}

/* Reading. */

typedef struct Cursor {
    const char *next, *end;
} Cursor;

static bool accept(Cursor *cursor, char one, char other)
{
    if (cursor->next == cursor->end || (*cursor->next != one && *cursor->next != other))
        return false;
    cursor->next++;
    return true;
}

/* True for a minus. */
static bool read_sign(Cursor *cursor)
{
    return accept(cursor, '+', '-') && cursor->next[-1] == '-';
}

/* Negative where there is no digit. */
static int read_digit(Cursor *cursor, int base)
{
    if (cursor->next == cursor->end)
        return -1;
    int byte = (unsigned char)*cursor->next;
    int letter = (byte | ' ') - 'a';
    int digit = letter >= 0 ? letter + 10 : byte <= '9' ? byte - '0' : -1;
    if (digit < 0 || digit >= base)
        return -1;
    cursor->next++;
    return digit;
}

/* The next digit of a number with at most one point in it. */
static int read_significant_digit(Cursor *cursor, int base, bool *is_after_point)
{
    if (!*is_after_point)
        *is_after_point = accept(cursor, '.', '.');
    return read_digit(cursor, base);
}

/* Adds the exponent, if there is one. False unless the text ends there. */
static bool read_exponent(Cursor *cursor, char lower, char upper, int64_t *exponent)
{
    if (accept(cursor, lower, upper)) {
        bool is_negative = read_sign(cursor);
        const char *start = cursor->next;
        int64_t value = 0;
        for (int digit; (digit = read_digit(cursor, 10)) >= 0;)
            value = MIN(value * 10 + digit, HUGE_EXPONENT);
        if (cursor->next == start)
            return false;
        *exponent += is_negative ? -value : value;
    }
    return cursor->next == cursor->end;
}

static bool read_hexadecimal(Cursor *cursor, FloatLayout layout, uint64_t *magnitude)
{
    Binary number = { 0, 0 };
    bool has_digit = false;
    bool is_after_point = false;
    for (int digit; (digit = read_significant_digit(cursor, 16, &is_after_point)) >= 0; has_digit = true) {
        if (number.significand >> 60) {
            number.significand |= digit != 0; /* far below the last place, it can only break a tie */
            number.exponent += is_after_point ? 0 : 4;
        } else {
            number.significand = number.significand << 4 | (uint64_t)digit;
            number.exponent -= is_after_point ? 4 : 0;
        }
    }
    if (!has_digit || !read_exponent(cursor, 'p', 'P', &number.exponent))
        return false;
    /* As in SPIR-V assembly, the exponent past the greatest spells infinity and the NaNs. */
    uint64_t rounded = pack(number, layout);
    *magnitude = rounded < sign_of(layout) ? rounded : overflow_of(layout);
    return true;
}

static void trim_zeros(Decimal *number)
{
    for (; number->count && number->digits[number->count - 1] == '0'; number->count--)
        number->exponent++;
}

static bool read_decimal(Cursor *cursor, Decimal *number)
{
    number->count = 0;
    number->exponent = 0;
    bool has_digit = false;
    bool is_after_point = false;
    for (int digit; (digit = read_significant_digit(cursor, 10, &is_after_point)) >= 0; has_digit = true) {
        number->exponent -= is_after_point;
        if (number->count == MOST_DIGITS) {
            number->exponent++;
            if (digit)
                number->digits[MOST_DIGITS - 1] = '1'; /* it can only break a tie */
        } else if (digit || number->count) {
            number->digits[number->count++] = (char)('0' + digit);
        }
    }
    trim_zeros(number);
    return has_digit && read_exponent(cursor, 'e', 'E', &number->exponent);
}

static double nearest_double(const Decimal *number)
{
    static const double EXACT_POWERS[] = { 1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                           1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                           1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22 };
    /* One operation on two exact doubles rounds correctly (Clinger, 1990). Nearly every literal ends here. */
    if (number->count <= 15 && llabs(number->exponent) < (long long)COUNT_OF(EXACT_POWERS)) {
        double whole = 0;
        for (int i = 0; i < number->count; i++)
            whole = whole * 10 + (number->digits[i] - '0');
        double power = EXACT_POWERS[llabs(number->exponent)];
        return number->exponent < 0 ? whole / power : whole * power;
    }
    char text[MOST_DIGITS + 32];
    (void)snprintf(text, sizeof text, "0%.*se%lld", number->count, number->digits,
                   (long long)number->exponent);
    return strtod(text, NULL);
}

/* The first `count` digits, rounded, of a finite value above zero. */
static void decimal_of(double value, int count, Decimal *number)
{
    char text[NARROW_TIE_DIGITS + 32];
    (void)snprintf(text, sizeof text, "%.*e", count - 1, value);
    const char *marker = strrchr(text, 'e');
    number->digits[0] = text[0];
    memcpy(number->digits + 1, marker - (count - 1), (size_t)count - 1);
    number->count = count;
    number->exponent = strtol(marker + 1, NULL, 10) - (count - 1);
    trim_zeros(number);
}

static int compare_decimals(const Decimal *left, const Decimal *right)
{
    int64_t longer = left->count + left->exponent - (right->count + right->exponent);
    if (longer)
        return longer < 0 ? -1 : 1;
    int order = memcmp(left->digits, right->digits, (size_t)MIN(left->count, right->count));
    return order ? order : left->count - right->count;
}

/* Rounding to a double first does harm only if that lands on a tie. Then the digits themselves decide. */
static uint64_t round_decimal(const Decimal *number, FloatFormat format)
{
    double value = nearest_double(number);
    if (format == FLOAT_DOUBLE || value == 0 || isinf(value))
        return float_encode(value, format);
    uint64_t below = float_encode(double_of(bits_of(value) - 1), format);
    uint64_t above = float_encode(double_of(bits_of(value) + 1), format);
    if (below == above)
        return below;
    Binary lower = unpack(below, LAYOUTS[format]);
    double tie = ldexp((double)lower.significand + 0.5, (int)lower.exponent);
    Decimal exact;
    decimal_of(tie, NARROW_TIE_DIGITS, &exact);
    int order = compare_decimals(number, &exact);
    if (!order)
        return float_encode(tie, format);
    return order < 0 ? below : above;
}

bool float_parse(const char *text, size_t length, FloatFormat format, uint64_t *bits)
{
    Cursor cursor = { text, text + length };
    uint64_t sign = read_sign(&cursor) ? sign_of(LAYOUTS[format]) : 0;
    Cursor after_prefix = cursor;
    uint64_t magnitude;
    if (accept(&after_prefix, '0', '0') && accept(&after_prefix, 'x', 'X')) {
        if (!read_hexadecimal(&after_prefix, LAYOUTS[format], &magnitude))
            return false;
    } else {
        Decimal number;
        if (!read_decimal(&cursor, &number))
            return false;
        magnitude = round_decimal(&number, format);
    }
    *bits = sign | magnitude;
    return true;
}

/* Printing. */

/* Keeps `count` digits, and adds one to the last if `rounds_up`. */
static void shorten(const Decimal *number, int count, bool rounds_up, Decimal *shorter)
{
    memcpy(shorter->digits, number->digits, (size_t)count);
    while (rounds_up && count && shorter->digits[count - 1] == '9')
        count--;
    shorter->exponent = number->exponent + number->count - count;
    if (!count)
        shorter->digits[count++] = '0';
    shorter->digits[count - 1] = (char)(shorter->digits[count - 1] + rounds_up);
    shorter->count = count;
    trim_zeros(shorter);
}

static void shortest_decimal(uint64_t magnitude, FloatFormat format, Decimal *shortest)
{
    Decimal full;
    decimal_of(float_decode(magnitude, format), DOUBLE_DIGITS, &full);
    for (int count = 1; count < full.count; count++) {
        bool is_nearer_above = full.digits[count] >= '5';
        for (int attempt = 0; attempt < 2; attempt++) {
            shorten(&full, count, is_nearer_above != attempt, shortest);
            if (round_decimal(shortest, format) == magnitude)
                return;
        }
    }
    shorten(&full, full.count, false, shortest);
}

static void print_decimal(Text *text, const Decimal *number)
{
    int point = number->count + (int)number->exponent;
    bool is_scientific = point > 9 || point < -4;
    int whole_digits = is_scientific ? 1 : point;
    for (int i = MIN(whole_digits - 1, 0); i < MAX(number->count, whole_digits); i++) {
        if (i == whole_digits)
            text_add_char(text, '.');
        text_add_char(text, (char)(i >= 0 && i < number->count ? number->digits[i] : '0'));
    }
    if (is_scientific)
        text_format(text, "e%+03d", point - 1);
}

static void print_not_finite(Text *text, uint64_t magnitude, FloatLayout layout)
{
    uint64_t fraction = magnitude << (64 - layout.fraction_bits);
    text_add(text, fraction ? "0x1." : "0x1");
    for (; fraction; fraction <<= 4)
        text_add_char(text, "0123456789abcdef"[fraction >> 60]);
    text_format(text, "p+%d", bias_of(layout) + 1);
}

void float_print(Text *text, uint64_t bits, FloatFormat format)
{
    FloatLayout layout = LAYOUTS[format];
    uint64_t magnitude = bits & (sign_of(layout) - 1);
    if (bits & sign_of(layout))
        text_add_char(text, '-');
    if (!magnitude) {
        text_add_char(text, '0');
    } else if (magnitude >= overflow_of(layout)) {
        print_not_finite(text, magnitude, layout);
    } else {
        Decimal number;
        shortest_decimal(magnitude, format, &number);
        print_decimal(text, &number);
    }
}
