/* source.h: source files, and positions in them. */
#ifndef SUPPORT_SOURCE_H
#define SUPPORT_SOURCE_H

#include "support/name.h"
#include "support/vec.h"

/* Every byte of every file, and of every macro expansion, has a number of its own, so a position is one
 * word, and adding to it moves along its token. Zero is nowhere. Lines are counted only on request. */
typedef uint32_t SourcePosition;

typedef struct SourceFile {
    const char *path;
    const char *text; /* without a byte-order mark; a NUL follows the last byte */
    uint32_t length;
    uint32_t index;             /* dense, in the order of first inclusion; the main file has 0 */
    SourcePosition start;       /* of text[0] */
    SourcePosition included_at; /* zero for the main file */
} SourceFile;

/* All the files and expansions of one compilation. */
typedef struct Sources Sources;

typedef struct SourcePlace {
    const SourceFile *file; /* null for nowhere */
    const char *path;       /* as `#line` renamed it */
    uint32_t line, column;  /* from 1; the line as `#line` renumbered it */
} SourcePlace;

Sources *sources_new(Arena *arena);
uint32_t sources_file_count(const Sources *sources);
const SourceFile *sources_file(const Sources *sources, uint32_t index);
/* Where the author wrote it: for text that came out of a macro's body, the outermost call. */
SourcePlace source_place(Sources *sources, SourcePosition position);

#endif
