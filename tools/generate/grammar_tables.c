/* grammar_tables.c: writes the tables that spirv_builder/grammar.h declares. */
#include "tools/generate/grammar_model.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_LIST_LENGTH = 0xFFFF, CURSOR_CAPACITY = 254 };

/* The pools that entries index, filled while the entries are written. */
typedef struct Tables {
    Grammar *grammar;
    FILE *output;
    uint16_t operands[MAX_LIST_LENGTH], needs[MAX_LIST_LENGTH]; /* an operand is kind << 8 | quantifier */
    size_t operand_count, need_count;
    json_t *string_offsets;
    size_t strings_size;
} Tables;

static const char *const CATEGORIES[][2] = {
    { "Id", "ID" },
    { "Literal", "LITERAL" },
    { "ValueEnum", "VALUE_ENUM" },
    { "BitEnum", "BIT_ENUM" },
    { "Composite", "COMPOSITE" },
    { "ExtendedSet", "EXTENDED_SET" },
    { NULL, "UNKNOWN" },
};

static const char *const CLASSES[][2] = {
    { "Type-Declaration", "TYPE" },
    { "Constant-Creation", "CONSTANT" },
    { "Arithmetic", "ARITHMETIC" },
    { "Bit", "BIT" },
    { "Relational_and_Logical", "RELATIONAL" },
    { "Conversion", "CONVERSION" },
    { "Composite", "COMPOSITE" },
    { "Derivative", "DERIVATIVE" },
    { "Image", "IMAGE" },
    { "Atomic", "ATOMIC" },
    { "Non-Uniform", "NON_UNIFORM" },
    { NULL, "OTHER" },
};

/* The last row is the default. */
static const char *translate(const char *const (*rows)[2], const char *key)
{
    while ((*rows)[0] && !(key && strcmp((*rows)[0], key) == 0))
        rows++;
    return (*rows)[1];
}

static const char *class_of(const Entry *entry)
{
    /* Older grammars call the types of extensions "Reserved". */
    if (strncmp(entry->name, "OpType", strlen("OpType")) == 0)
        return "TYPE";
    return translate(CLASSES, string_member(entry->definition, "class"));
}

static size_t string_offset(Tables *tables, const char *text)
{
    if (!json_object_get(tables->string_offsets, text)) {
        json_object_set_new(tables->string_offsets, text, json_integer((json_int_t)tables->strings_size));
        tables->strings_size += strlen(text) + 1;
    }
    return (size_t)json_integer_value(json_object_get(tables->string_offsets, text));
}

/* Most lists are alike, so each is stored once. */
static size_t share_list(uint16_t *pool, size_t *pool_count, const uint16_t *list, size_t count)
{
    for (size_t at = 0; at + count <= *pool_count; at++) {
        if (memcmp(pool + at, list, count * sizeof *list) == 0)
            return at;
    }
    if (*pool_count + count > MAX_LIST_LENGTH)
        fail("a table is full", "lists");
    memcpy(pool + *pool_count, list, count * sizeof *list);
    *pool_count += count;
    return *pool_count - count;
}

static const Kind *kind_named(Tables *tables, const char *name, const char *scope)
{
    const Kind *kind = find_kind(tables->grammar, name, scope);
    if (!kind)
        fail("unknown operand kind", name);
    return kind;
}

static size_t first_entry_index(const Tables *tables, const Kind *kind)
{
    size_t index = 0;
    for (const Kind *earlier = tables->grammar->kinds; earlier < kind; earlier++)
        index += earlier->entry_count;
    return index;
}

static const json_t *operands_of(const Entry *entry)
{
    const json_t *operands = json_object_get(entry->definition, "operands");
    return operands ? operands : json_object_get(entry->definition, "parameters");
}

/* How many operands the parameters of one operand can add to a cursor. */
static size_t parameter_bound(const Kind *kind)
{
    size_t sum = 0, most = 0;
    for (size_t i = 0; i < kind->entry_count; i++) {
        size_t count = json_array_size(operands_of(&kind->entries[i]));
        sum += count;
        most = count > most ? count : most;
    }
    return strcmp(kind->category, "BitEnum") == 0 ? sum : most;
}

/* As a GrammarQuantifier: once, optional, or any number of times. */
static int quantifier_of(const json_t *operand)
{
    const char *quantifier = string_member(operand, "quantifier");
    if (!quantifier)
        return 0;
    return *quantifier == '?' ? 1 : 2;
}

static void write_operand_fields(Tables *tables, const Kind *owner, const Entry *entry)
{
    const json_t *operands = operands_of(entry);
    uint16_t list[CURSOR_CAPACITY];
    size_t count = 0, bound = 0;
    bool has_type = false, has_result = false, has_enumerants = false;

    for (size_t i = 0; i < json_array_size(operands); i++) {
        const json_t *operand = json_array_get(operands, i);
        const Kind *kind = kind_named(tables, string_member(operand, "kind"), owner->scope);
        bound += 2 + parameter_bound(kind);
        if (bound > CURSOR_CAPACITY / 2)
            fail("too many operands for a GrammarCursor", entry->name);
        has_enumerants |= strstr(kind->category, "Enum") != NULL;
        if (strcmp(kind->name, "IdResultType") == 0)
            has_type = true;
        else if (strcmp(kind->name, "IdResult") == 0)
            has_result = true;
        else
            list[count++] = (uint16_t)((kind - tables->grammar->kinds) << 8 | quantifier_of(operand));
    }
    fprintf(tables->output,
            ".operands = %zu, .operand_count = %zu, .has_type = %d, .has_result = %d, .has_enumerants = %d, ",
            share_list(tables->operands, &tables->operand_count, list, count), count, has_type, has_result,
            has_enumerants);
}

/* Capabilities are listed by value, and extensions by the index of their entry. */
static void write_need_fields(Tables *tables, const Entry *entry)
{
    const Kind *capabilities = kind_named(tables, "Capability", NULL);
    const Kind *extensions = kind_named(tables, "Extension", NULL);
    uint16_t list[UINT8_MAX];
    size_t count = 0;

    if (json_array_size(entry->capabilities) + json_array_size(entry->extensions) > UINT8_MAX)
        fail("too many capabilities and extensions", entry->name);
    for (size_t i = 0; i < json_array_size(entry->capabilities); i++) {
        const Entry *found =
            find_entry(capabilities, json_string_value(json_array_get(entry->capabilities, i)));
        if (found && (!count || list[count - 1] != found->value))
            list[count++] = (uint16_t)found->value;
    }
    size_t capability_count = count;
    for (size_t i = 0; i < json_array_size(entry->extensions); i++) {
        const Entry *found = find_entry(extensions, json_string_value(json_array_get(entry->extensions, i)));
        list[count++] = (uint16_t)(first_entry_index(tables, extensions) + found->value);
    }
    fprintf(tables->output, ".needs = %zu, .capability_count = %zu, .extension_count = %zu, ",
            share_list(tables->needs, &tables->need_count, list, count), capability_count,
            count - capability_count);
}

static void write_entries(Tables *tables, const Kind *kind)
{
    for (const Entry *entry = kind->entries; entry < kind->entries + kind->entry_count; entry++) {
        const char *version = string_member(entry->definition, "version");
        fprintf(tables->output, "    /* %s */ { .value = %uU, .name = %zu, ", entry->name, entry->value,
                string_offset(tables, entry->name));
        write_operand_fields(tables, kind, entry);
        write_need_fields(tables, entry);
        fprintf(tables->output, ".core_minor_version = %s, .instruction_class = GRAMMAR_CLASS_%s },\n",
                !version            ? "0"
                : version[0] == '1' ? version + strlen("1.")
                                    : "GRAMMAR_NEVER_CORE",
                class_of(entry));
    }
}

typedef struct Spelling {
    const char *text;
    size_t entry;
} Spelling;

static int compare_spellings(const void *left, const void *right)
{
    return strcmp(((const Spelling *)left)->text, ((const Spelling *)right)->text);
}

static size_t spelling_count(const Kind *kind)
{
    size_t count = 0;
    for (size_t i = 0; i < kind->entry_count; i++)
        count += json_array_size(kind->entries[i].spellings);
    return count;
}

static void write_spellings(Tables *tables, const Kind *kind)
{
    Spelling *spellings = calloc(spelling_count(kind) + 1, sizeof *spellings);
    size_t count = 0, first = first_entry_index(tables, kind);

    if (!spellings)
        fail("out of memory", kind->name);
    for (size_t i = 0; i < kind->entry_count; i++) {
        const json_t *list = kind->entries[i].spellings;
        for (size_t j = 0; j < json_array_size(list); j++)
            spellings[count++] = (Spelling){ json_string_value(json_array_get(list, j)), first + i };
    }
    qsort(spellings, count, sizeof *spellings, compare_spellings);
    for (size_t i = 0; i < count; i++)
        fprintf(tables->output, "    { %zu, %zu },\n", string_offset(tables, spellings[i].text),
                spellings[i].entry);
    free(spellings);
}

static void write_kind(Tables *tables, const Kind *kind)
{
    size_t first_spelling = 0, parts[2] = { 0 };

    for (const Kind *earlier = tables->grammar->kinds; earlier < kind; earlier++)
        first_spelling += spelling_count(earlier);
    for (size_t i = 0; i < 2 && kind->parts; i++) {
        const char *name = json_string_value(json_array_get(kind->parts, i));
        parts[i] = (size_t)(kind_named(tables, name, kind->scope) - tables->grammar->kinds);
    }
    fprintf(tables->output, "    /* %s */ { %zu, %zu, %zu, %zu, %zu, GRAMMAR_%s, { %zu, %zu } },\n",
            kind->name, string_offset(tables, kind->name), first_entry_index(tables, kind), kind->entry_count,
            first_spelling, spelling_count(kind), translate(CATEGORIES, kind->category), parts[0], parts[1]);
}

static void write_table(Tables *tables, const char *declaration, void (*write_rows)(Tables *, const Kind *))
{
    fprintf(tables->output, "\nconst %s = {\n", declaration);
    for (size_t i = 0; i < tables->grammar->kind_count; i++)
        write_rows(tables, &tables->grammar->kinds[i]);
    fputs("};\n", tables->output);
}

static void write_opcode_index(Tables *tables, const Kind *kind)
{
    for (size_t i = 0; strcmp(kind->name, "Op") == 0 && i < kind->entry_count; i++)
        fprintf(tables->output, "    [%u] = %zu,\n", kind->entries[i].value,
                first_entry_index(tables, kind) + i + 1);
}

static void write_pools(Tables *tables)
{
    FILE *output = tables->output;
    const char *text;
    json_t *offset;

    fputs("\nconst GrammarOperand grammar_operand_lists[] = {\n", output);
    for (size_t i = 0; i < tables->operand_count; i++)
        fprintf(output, "    { %d, %d },\n", tables->operands[i] >> 8, tables->operands[i] & UINT8_MAX);
    fputs("};\n\nconst uint16_t grammar_need_lists[] = {\n", output);
    for (size_t i = 0; i < tables->need_count; i++)
        fprintf(output, "    %d,\n", tables->needs[i]);
    fputs("};\n\nconst char grammar_strings[] =", output);
    /* A JSON object keeps the order in which its keys were added. */
    json_object_foreach(tables->string_offsets, text, offset)
    {
        fprintf(output, "\n    \"%s\\0\"", text);
    }
    fputs(";\n", output);
}

void write_tables(Grammar *grammar, FILE *output)
{
    static Tables tables;

    tables.grammar = grammar;
    tables.output = output;
    tables.string_offsets = json_object();
    fputs("#include \"spirv_builder/grammar.h\"\n", output);
    write_table(&tables, "GrammarKind grammar_kinds[SpvKindCount]", write_kind);
    write_table(&tables, "GrammarEntry grammar_entries[]", write_entries);
    write_table(&tables, "GrammarSpelling grammar_spellings[]", write_spellings);
    write_table(&tables, "uint16_t grammar_opcode_entries[SpvOpLimit]", write_opcode_index);
    write_pools(&tables);
}
