/* utf8.c: the well-formed byte sequences of the Unicode Standard. */
#include "support/utf8.h"

size_t utf8_sequence_length(const char *text)
{
    const uint8_t *bytes = (const uint8_t *)text;
    uint8_t lead = bytes[0];

    if (lead < 0xC2 || lead > 0xF4)
        return lead && lead < 0x80;
    /* Narrower ranges for the second byte rule out overlong forms, surrogates and what lies past U+10FFFF. */
    uint8_t low = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    uint8_t high = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    if (bytes[1] < low || bytes[1] > high)
        return 0;
    for (size_t i = 2; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
    }
    return length;
}

/* In whole words of eight bytes from 1 to 127, which is nearly all of any source. */
static size_t count_ascii(const char *text, size_t length)
{
    const uint64_t ones = 0x0101010101010101U;
    size_t count = 0;
    for (uint64_t word; length - count >= sizeof word; count += sizeof word) {
        memcpy(&word, text + count, sizeof word);
        if ((word | (word - ones)) & ones << 7)
            break;
    }
    return count;
}

char *utf8_repaired(Arena *arena, const char *text, size_t length)
{
    char *copy = arena_string(arena, text, length);

    for (size_t at = 0; at < length;) {
        at += count_ascii(copy + at, length - at);
        if (at == length)
            break;
        size_t size = utf8_sequence_length(copy + at);
        if (!size)
            copy[at] = '?';
        at += MAX(size, 1);
    }
    return copy;
}
