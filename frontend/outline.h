/* outline.h: tokens and syntax trees as rows for people to read, for `--dump` and `sprig explain`. */
#ifndef FRONTEND_OUTLINE_H
#define FRONTEND_OUTLINE_H

#include "frontend/token.h"

typedef struct OutlineRow {
    const char *kind, *text; /* the text may be empty */
    uint32_t depth;
    SourcePosition position;
} OutlineRow;

typedef struct Outline {
    Arena *arena; /* outlives the syntax */
    VEC(OutlineRow) rows;
} Outline;

struct Declaration;

/* A token as the parser gets it from the preprocessor. */
void outline_token(Outline *outline, Token token);
/* One declaration at the top level, but not those after it, with all that is in it. */
void outline_declaration(Outline *outline, const struct Declaration *declaration);

#endif
