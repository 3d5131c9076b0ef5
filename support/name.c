/* name.c: the table of interned identifiers. */
#include "support/name.h"

typedef struct Spelling {
    const char *text;
    size_t length;
} Spelling;

static bool is_spelt(const void *object, const void *wanted)
{
    const Name *name = object;
    const Spelling *spelling = wanted;
    return name->length == spelling->length && memcmp(name->text, spelling->text, spelling->length) == 0;
}

Name *name_intern(NameTable *table, const char *text, size_t length)
{
    uint64_t hash = hash_bytes(text, length);
    Name *name = map_find(&table->names, hash, is_spelt, &(Spelling){ text, length });
    if (!name) {
        name = arena_allocate(table->arena, sizeof *name + length + 1);
        name->length = (uint32_t)length;
        memcpy(name->text, text, length);
        map_add(table->arena, &table->names, hash, name);
    }
    return name;
}

Name *name_of(NameTable *table, const char *text)
{
    return name_intern(table, text, strlen(text));
}
