/* grammar_model.h: the SPIR-V grammar as its generator holds it, between reading and writing.
 * The generator runs once and exits, so it frees nothing. */
#ifndef TOOLS_GENERATE_GRAMMAR_MODEL_H
#define TOOLS_GENERATE_GRAMMAR_MODEL_H

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum { MAX_KINDS = 255, MAX_ENTRIES = 4096, MAX_PATH_LENGTH = 4096 };

/* An instruction, an enumerant or an extension, with its aliases folded in. */
typedef struct Entry {
    uint32_t value;
    const char *name;
    json_t *definition;
    json_t *spellings, *capabilities, *extensions; /* arrays of strings */
} Entry;

typedef struct Kind {
    const char *name;
    const char *category;   /* as the grammar spells it, or "ExtendedSet" */
    const char *scope;      /* the extended set that it belongs to, or null */
    json_t *parts;          /* of a pair */
    json_t *optional_names; /* from name to value */
    Entry *entries;
    size_t entry_count;
} Kind;

typedef struct Grammar {
    Kind kinds[MAX_KINDS];
    size_t kind_count;
} Grammar;

_Noreturn void fail(const char *problem, const char *subject);
FILE *open_in_folder(const char *folder, const char *name, const char *mode);

void read_grammar(Grammar *grammar, const char *folder);
void read_optional_names(Grammar *grammar, const char *path);
/* Looks in the scope, and then in the core grammar. Null if it is in neither. */
Kind *find_kind(Grammar *grammar, const char *name, const char *scope);
Entry *find_entry(const Kind *kind, const char *spelling);
const char *string_member(const json_t *object, const char *key);

void write_names(Grammar *grammar, FILE *output);
void write_tables(Grammar *grammar, FILE *output);

#endif
