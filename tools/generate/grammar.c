/* grammar.c: the program that turns SPIRV-Headers' grammar into spirv_names.h and grammar_tables.c. */
#include "tools/generate/grammar_model.h"

#include <stdlib.h>

void fail(const char *problem, const char *subject)
{
    fprintf(stderr, "generate_grammar: %s: %s\n", problem, subject);
    exit(EXIT_FAILURE);
}

FILE *open_in_folder(const char *folder, const char *name, const char *mode)
{
    char path[MAX_PATH_LENGTH];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return fopen(path, mode);
}

static void generate(Grammar *grammar, const char *folder, const char *name, void (*write)(Grammar *, FILE *))
{
    FILE *output = open_in_folder(folder, name, "w");
    if (!output)
        fail("cannot create", name);
    fprintf(output, "/* %s: generated from the SPIR-V grammar by tools/generate/grammar.c. */\n", name);
    write(grammar, output);
    if (ferror(output) || fclose(output) != 0)
        fail("cannot write", name);
}

int main(int argc, char **argv)
{
    static Grammar grammar;

    if (argc != 4)
        fail("usage", "generate_grammar GRAMMAR_FOLDER OPTIONAL_NAMES OUTPUT_FOLDER");
    read_grammar(&grammar, argv[1]);
    read_optional_names(&grammar, argv[2]);
    generate(&grammar, argv[3], "spirv_names.h", write_names);
    generate(&grammar, argv[3], "grammar_tables.c", write_tables);
    return EXIT_SUCCESS;
}
