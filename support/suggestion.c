/* suggestion.c: the nearest candidate by edit distance. */
#include "support/suggestion.h"

enum { LONGEST_SUGGESTION = 64 };

/* How many insertions, deletions, replacements and swaps of neighbours it takes. Three rows are kept. */
static uint32_t edit_distance(const char *from, const char *to, uint32_t to_length)
{
    uint32_t rows[3][LONGEST_SUGGESTION + 1] = { 0 };
    uint32_t i = 0;
    for (uint32_t j = 0; j <= to_length; j++)
        rows[0][j] = j;
    while (from[i++]) {
        uint32_t *row = rows[i % 3];
        const uint32_t *above = rows[(i + 2) % 3];
        row[0] = i;
        for (uint32_t j = 1; j <= to_length; j++) {
            row[j] = MIN(above[j - 1] + (from[i - 1] != to[j - 1]), MIN(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1])
                row[j] = MIN(row[j], rows[(i + 1) % 3][j - 2] + 1);
        }
    }
    return rows[(i - 1) % 3][to_length];
}

void suggestion_consider(Suggestion *suggestion, const char *candidate)
{
    size_t length = strlen(suggestion->word);
    if (length > LONGEST_SUGGESTION)
        return;
    uint32_t distance = edit_distance(candidate, suggestion->word, (uint32_t)length);
    bool is_close = distance > 0 && distance <= (length + 1) / 3;
    if (is_close && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}
