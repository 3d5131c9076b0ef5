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
    const char *text; /* without a byte-order mark, and with LF for each line end; a NUL follows it */
    uint32_t length;
    uint32_t index;            /* dense, in the order of first inclusion; the main file has 0 */
    VEC(uint32_t) line_starts; /* empty until a place in the file is asked for */
} SourceFile;

/* All the files and expansions of one compilation. */
typedef struct Sources Sources;

typedef struct SourcePlace {
    const SourceFile *file;     /* null for nowhere */
    const char *path;           /* as `#line` renamed it */
    uint32_t line, column;      /* from 1; the line as `#line` renumbered it */
    uint32_t physical_line;     /* from 1, in `file->text` */
    uint32_t string_number;     /* GLSL's second operand of `#line` */
    SourcePosition included_at; /* zero in the main file */
} SourcePlace;

/* One step from a token of a macro's body towards the text that the author wrote. */
typedef struct MacroOrigin {
    const char *macro;
    SourcePosition in_body, call;
} MacroOrigin;

/* The most bytes that one compilation reads, counting a file each time that it is included. */
enum { SOURCE_SIZE_LIMIT = 64 << 20 };

Sources *sources_new(Arena *arena);
uint32_t sources_file_count(const Sources *sources);
const SourceFile *sources_file(const Sources *sources, uint32_t index);
/* Where the author wrote it: for text that came out of a macro's body, the outermost call.
 * Takes constant time when it is near the position asked for last. */
SourcePlace source_place(Sources *sources, SourcePosition position);
/* False if the position is in a file. */
bool source_macro_origin(Sources *sources, SourcePosition position, MacroOrigin *origin);

/* For the preprocessor and the assembler. Paths and text are copied. */

/* `length` is at most SOURCE_SIZE_LIMIT. */
SourceFile *sources_add_file(Sources *sources, const char *path, const char *text, size_t length);
/* Text that only diagnostics show, such as a macro from the command line. It has no index. */
SourceFile *sources_add_unlisted(Sources *sources, const char *path, const char *text, size_t length);
/* Numbers the bytes of the file for one reading of it. The position of the first; zero past the limit. */
SourcePosition sources_enter_file(Sources *sources, SourceFile *file, SourcePosition included_at);
/* Numbers the `length` bytes of a macro's body for one call. Zero when the positions are used up. */
SourcePosition sources_add_expansion(Sources *sources, const Name *macro, SourcePosition body,
                                     uint32_t length, SourcePosition call);
/* Gives the line after the one that holds `position` this number, path and string number. */
void sources_mark_line(Sources *sources, SourcePosition position, uint32_t line, const char *path,
                       uint32_t string_number);

#endif
