/* suggestion.h: finding the candidate that a misspelt word most likely stands for. */
#ifndef SUPPORT_SUGGESTION_H
#define SUPPORT_SUGGESTION_H

#include "support/basics.h"

/* Start one as `{ .word = word }`. */
typedef struct Suggestion {
    const char *word;
    const char *best; /* null while no candidate is close */
    uint32_t distance;
} Suggestion;

void suggestion_consider(Suggestion *suggestion, const char *candidate);

#endif
