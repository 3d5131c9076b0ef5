/* diagnostics.h: errors and warnings, gathered as data. The library never prints. */
#ifndef SUPPORT_DIAGNOSTICS_H
#define SUPPORT_DIAGNOSTICS_H

#include "support/source.h"
#include "support/suggestion.h"
#include "support/text.h"

typedef enum { SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_ERROR } Severity;

typedef struct Diagnostic {
    Severity severity;
    SourcePosition position;
    const char *message;
} Diagnostic;

typedef struct Diagnostics {
    Arena *arena;
    Sources *sources; /* may be null while every position is zero */
    VEC(Diagnostic) list;
    uint32_t error_count;
    bool ignores_warnings, warnings_are_errors;
    bool drops_notes; /* the last error or warning was dropped */
} Diagnostics;

enum { DIAGNOSTICS_ERROR_LIMIT = 100 };

/* Work goes on after an error, until there are so many that the next one is fatal. */
SELDOM_CALLED void diag_error(Diagnostics *diags, SourcePosition position, const char *format, ...)
    PRINTF_LIKE(3, 4);
SELDOM_CALLED void diag_warning(Diagnostics *diags, SourcePosition position, const char *format, ...)
    PRINTF_LIKE(3, 4);
/* Adds to the last error or warning, and is dropped if that was. */
SELDOM_CALLED void diag_note(Diagnostics *diags, SourcePosition position, const char *format, ...)
    PRINTF_LIKE(3, 4);
/* An error after which nothing can go on: leaves through `heap_exit`. */
_Noreturn void diag_fatal(Diagnostics *diags, SourcePosition position, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Appends each diagnostic as `file:line:column: error: message`, with its source line, a caret, and the
 * macros and includes that led there. `subject` stands in for the file where there is no position. */
void diagnostics_render(const Diagnostics *diags, const char *subject, bool uses_colour, Text *output);

#endif
