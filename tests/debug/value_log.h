/* value_log.h: making a compute shader log what its debug information says about its variables. */
#ifndef TESTS_DEBUG_VALUE_LOG_H
#define TESTS_DEBUG_VALUE_LOG_H

#include "tests/ir/workbench.h"

/* The log is a count of words, then pairs of a site's number and a value. */
enum { LOG_BINDING = 1 };
/* What the reference's variables hold before they are assigned. */
enum { POISON = 0x7EADBEEF };

/* Each 32-bit or bool scalar of each variable, named as "pair:12:5.1.": name, line, column and indexes. */
typedef VEC(const char *) Scalars;

typedef enum {
    SITE_LINE,
    SITE_DECLARED, /* a scalar lives in memory from here on */
    SITE_WRITTEN,  /* the memory that was once declared for it may have changed */
    SITE_VALUE,
    SITE_UNKNOWN, /* all scalars whose names start with `part` are optimized out */
    SITE_END_OF_RECORDS,
    SITE_BUFFER_STORE, /* `part` lists the variables in scope, between spaces */
} SiteKind;

typedef struct Site {
    SiteKind kind;
    uint32_t scalar, line;
    const char *part;
} Site;

typedef struct Instrumented {
    Module module;
    VEC(Site) sites;
} Instrumented;

/* Adds the scalars that it meets to those known. */
Instrumented instrument(Module module, Scalars *scalars, bool is_reference);

#endif
