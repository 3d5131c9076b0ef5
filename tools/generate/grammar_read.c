/* grammar_read.c: loads the grammar's JSON files, and evens out how old and new ones list aliases. */
#include "tools/generate/grammar_model.h"

#include <stdlib.h>
#include <string.h>

/* A set whose file is missing is left out; of two files for one set, the first that exists is taken. */
static const struct {
    const char *import_name, *file;
} EXTENDED_SETS[] = {
    { "GLSL.std.450", "glsl.std.450" },
    { "NonSemantic.DebugPrintf", "nonsemantic.debugprintf" },
    { "NonSemantic.DebugBreak", "nonsemantic.debugbreak" },
    { "NonSemantic.Shader.DebugInfo.", "nonsemantic.shader.debuginfo" },
    { "NonSemantic.Shader.DebugInfo.", "nonsemantic.shader.debuginfo.100" },
    { "OpenCL.DebugInfo.100", "opencl.debuginfo.100" },
    { "SPV_AMD_gcn_shader", "spv-amd-gcn-shader" },
    { "SPV_AMD_shader_ballot", "spv-amd-shader-ballot" },
    { "SPV_AMD_shader_explicit_vertex_parameter", "spv-amd-shader-explicit-vertex-parameter" },
    { "SPV_AMD_shader_trinary_minmax", "spv-amd-shader-trinary-minmax" },
};

const char *string_member(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

Kind *find_kind(Grammar *grammar, const char *name, const char *scope)
{
    for (size_t i = grammar->kind_count; i-- > 0;) {
        Kind *kind = &grammar->kinds[i];
        if (strcmp(kind->name, name) == 0 && (!kind->scope || kind->scope == scope))
            return kind;
    }
    return NULL;
}

static bool list_has(const json_t *list, const char *text)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (strcmp(json_string_value(json_array_get(list, i)), text) == 0)
            return true;
    }
    return false;
}

static void list_merge(json_t *list, const json_t *more)
{
    for (size_t i = 0; i < json_array_size(more); i++) {
        if (!list_has(list, json_string_value(json_array_get(more, i))))
            json_array_append(list, json_array_get(more, i));
    }
}

Entry *find_entry(const Kind *kind, const char *spelling)
{
    for (size_t i = 0; i < kind->entry_count; i++) {
        if (list_has(kind->entries[i].spellings, spelling))
            return &kind->entries[i];
    }
    return NULL;
}

static Kind *add_kind(Grammar *grammar, const char *name, const char *category, const char *scope)
{
    if (grammar->kind_count == MAX_KINDS)
        fail("too many kinds", name);
    Kind *kind = &grammar->kinds[grammar->kind_count++];
    *kind = (Kind){ .name = name, .category = category, .scope = scope, .optional_names = json_object() };
    kind->entries = calloc(MAX_ENTRIES, sizeof(Entry));
    if (!kind->entries)
        fail("out of memory", name);
    return kind;
}

/* Lower is better: a core name, then KHR, EXT and vendors' names. */
static int name_rank(const char *name)
{
    size_t length = strlen(name), stem = length;
    while (stem > 0 && name[stem - 1] >= 'A' && name[stem - 1] <= 'Z')
        stem--;
    if (length - stem < 2)
        return 0;
    const char *suffix = name + length - 3;
    return length < 3 ? 3 : strcmp(suffix, "KHR") == 0 ? 1 : strcmp(suffix, "EXT") == 0 ? 2 : 3;
}

/* Keeps the entries sorted by value. */
static Entry *entry_for_value(Kind *kind, uint32_t value)
{
    size_t at = kind->entry_count;
    while (at > 0 && kind->entries[at - 1].value >= value)
        at--;
    Entry *entry = &kind->entries[at];
    if (at < kind->entry_count && entry->value == value)
        return entry;
    if (kind->entry_count == MAX_ENTRIES)
        fail("too many entries", kind->name);
    memmove(entry + 1, entry, (kind->entry_count++ - at) * sizeof *entry);
    *entry = (Entry){ value, NULL, NULL, json_array(), json_array(), json_array() };
    return entry;
}

static void add_entry(Kind *kind, const char *name, uint32_t value, json_t *definition)
{
    Entry *entry = entry_for_value(kind, value);
    if (!entry->name || name_rank(name) < name_rank(entry->name)) {
        entry->name = name;
        entry->definition = definition;
    }
    list_merge(entry->spellings, json_pack("[s]", name));
    list_merge(entry->spellings, json_object_get(definition, "aliases"));
    list_merge(entry->capabilities, json_object_get(definition, "capabilities"));
    list_merge(entry->extensions, json_object_get(definition, "extensions"));
}

static void add_entries(Grammar *grammar, Kind *kind, const json_t *list, const char *name_key,
                        const char *value_key)
{
    Kind *extensions = find_kind(grammar, "Extension", NULL);

    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *definition = json_array_get(list, i);
        const char *digits = string_member(definition, value_key);
        json_int_t value =
            digits ? strtoll(digits, NULL, 0) : json_integer_value(json_object_get(definition, value_key));
        add_entry(kind, string_member(definition, name_key), (uint32_t)value, definition);

        const json_t *named = json_object_get(definition, "extensions");
        for (size_t j = 0; j < json_array_size(named); j++) {
            const char *name = json_string_value(json_array_get(named, j));
            if (!find_entry(extensions, name))
                add_entry(extensions, name, (uint32_t)extensions->entry_count, NULL);
        }
    }
}

static void add_file(Grammar *grammar, Kind *instructions, FILE *file)
{
    json_error_t error;
    json_t *root = json_loadf(file, 0, &error);
    if (!root)
        fail(instructions->name, error.text);
    fclose(file);

    add_entries(grammar, instructions, json_object_get(root, "instructions"), "opname", "opcode");
    const json_t *kinds = json_object_get(root, "operand_kinds");
    for (size_t i = 0; i < json_array_size(kinds); i++) {
        const json_t *definition = json_array_get(kinds, i);
        Kind *kind = add_kind(grammar, string_member(definition, "kind"),
                              string_member(definition, "category"), instructions->scope);
        kind->parts = json_object_get(definition, "bases");
        add_entries(grammar, kind, json_object_get(definition, "enumerants"), "enumerant", "value");
    }
}

void read_grammar(Grammar *grammar, const char *folder)
{
    add_kind(grammar, "None", "Literal", NULL);
    Kind *opcodes = add_kind(grammar, "Op", "ValueEnum", NULL);
    add_kind(grammar, "Extension", "ValueEnum", NULL);

    FILE *core = open_in_folder(folder, "spirv.core.grammar.json", "r");
    if (!core)
        fail("no spirv.core.grammar.json (install SPIRV-Headers, or set SPIRV_HEADERS)", folder);
    add_file(grammar, opcodes, core);
    if (!find_kind(grammar, "LiteralFloat", NULL))
        add_kind(grammar, "LiteralFloat", "Literal", NULL);

    const char *previous = "";
    for (size_t i = 0; i < sizeof EXTENDED_SETS / sizeof *EXTENDED_SETS; i++) {
        const char *name = EXTENDED_SETS[i].import_name;
        char file_name[MAX_PATH_LENGTH];
        snprintf(file_name, sizeof file_name, "extinst.%s.grammar.json", EXTENDED_SETS[i].file);
        FILE *file = strcmp(name, previous) != 0 ? open_in_folder(folder, file_name, "r") : NULL;
        if (file) {
            add_file(grammar, add_kind(grammar, name, "ExtendedSet", name), file);
            previous = name;
        }
    }
}

void read_optional_names(Grammar *grammar, const char *path)
{
    FILE *file = fopen(path, "r");
    if (!file)
        fail("cannot read", path);

    char line[256], kind_name[sizeof line], name[sizeof line], value[sizeof line];
    while (fgets(line, sizeof line, file)) {
        int fields = sscanf(line, "%255s %255s %255s", kind_name, name, value);
        if (fields < 1 || kind_name[0] == '#')
            continue;
        if (fields != 3)
            fail("expected a kind, a name and a value", line);
        Kind *kind = find_kind(grammar, kind_name, NULL);
        if (!kind)
            kind = add_kind(grammar, json_string_value(json_string(kind_name)),
                            strstr(name, "Mask") ? "BitEnum" : "ValueEnum", NULL);
        json_object_set_new(kind->optional_names, name, json_integer(strtoll(value, NULL, 0)));
    }
    fclose(file);
}
