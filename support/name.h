/* name.h: interned identifiers. Equal spellings are one object, so names compare by address,
 * and what a name currently means is a field of it and not a lookup. */
#ifndef SUPPORT_NAME_H
#define SUPPORT_NAME_H

#include "support/map.h"

typedef struct Name {
    struct Macro *macro;   /* the preprocessor's */
    struct Symbol *symbol; /* the checker's: the innermost declaration */
    uint32_t length;
    uint16_t keyword;  /* the lexer's: zero until it has classified the name */
    uint8_t role;      /* the parser's: whether the name is a type here */
    bool was_resolved; /* the checker's: the built-in tables have been searched for it */
    char text[];       /* ends with a NUL */
} Name;

typedef struct NameTable {
    Arena *arena;
    Map names;
} NameTable;

Name *name_intern(NameTable *table, const char *text, size_t length);
Name *name_of(NameTable *table, const char *text);

static inline bool name_is(const Name *name, const char *text)
{
    return strcmp(name->text, text) == 0;
}

#endif
