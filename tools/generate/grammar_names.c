/* grammar_names.c: writes spirv_names.h, with a C enumeration for each kind. */
#include "tools/generate/grammar_model.h"

#include <string.h>

/* What follows "Spv" and the kind in a C name. */
static void format_member(char *member, size_t size, const Kind *kind, const char *spelling)
{
    if (strcmp(kind->name, "Op") == 0)
        snprintf(member, size, "%s", spelling + strlen("Op"));
    else if (strcmp(kind->category, "BitEnum") != 0)
        snprintf(member, size, "%s", spelling);
    else if (strcmp(spelling, "None") == 0)
        snprintf(member, size, "MaskNone");
    else
        snprintf(member, size, "%sMask", spelling);
}

/* The grammar's names, then the optional ones, which must agree with them. */
static json_t *gather_members(const Kind *kind)
{
    json_t *members = json_object();

    if (strcmp(kind->category, "BitEnum") == 0)
        json_object_set_new(members, "MaskNone", json_integer(0));
    for (const Entry *entry = kind->entries; entry < kind->entries + kind->entry_count; entry++) {
        for (size_t i = 0; i < json_array_size(entry->spellings); i++) {
            char member[256];
            format_member(member, sizeof member, kind,
                          json_string_value(json_array_get(entry->spellings, i)));
            const json_t *listed = json_object_get(kind->optional_names, member);
            if (listed && json_integer_value(listed) != entry->value)
                fail("an optional name has another value in the grammar", member);
            json_object_set_new(members, member, json_integer(entry->value));
        }
    }
    json_object_update_missing(members, kind->optional_names);
    return members;
}

static void write_enumeration(const Kind *kind, FILE *output)
{
    json_t *members = gather_members(kind), *value;
    const char *member;

    fputs("\ntypedef enum {\n", output);
    json_object_foreach(members, member, value)
    {
        fprintf(output, "    Spv%s%s = %d,\n", kind->name, member, (int)json_integer_value(value));
    }
    fprintf(output, "    Spv%sMax = 0x7FFFFFFF\n", kind->name);
    fprintf(output, "} Spv%s%s;\n", kind->name, strcmp(kind->category, "BitEnum") == 0 ? "Mask" : "");
}

void write_names(Grammar *grammar, FILE *output)
{
    const Kind *end = grammar->kinds + grammar->kind_count, *opcodes = find_kind(grammar, "Op", NULL);

    fputs("#ifndef SPIRV_NAMES_H\n#define SPIRV_NAMES_H\n\ntypedef enum {\n", output);
    for (const Kind *kind = grammar->kinds; kind < end; kind++) {
        if (!kind->scope)
            fprintf(output, "    SpvKind%s = %d,\n", kind->name, (int)(kind - grammar->kinds));
    }
    fprintf(output, "    SpvKindCount = %zu\n} SpvKind;\n\n", grammar->kind_count);
    fprintf(output, "enum { SpvOpLimit = %u };\n", opcodes->entries[opcodes->entry_count - 1].value + 1);

    for (const Kind *kind = grammar->kinds; kind < end; kind++) {
        if (!kind->scope && strstr(kind->category, "Enum") && strcmp(kind->name, "Extension") != 0)
            write_enumeration(kind, output);
    }
    fputs("\n#endif\n", output);
}
