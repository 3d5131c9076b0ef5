/* glsl.c: GLSL's tables, and the manual's list of extensions. */
#include "frontend/glsl/syntax.h"
#include "tests/harness/harness.h"

static const char *const EXTENSIONS[] = {
#define EXTENSION(name, spirv_extension) #name,
#include "frontend/glsl/extensions.def"
#undef EXTENSION
};

TEST(extensions_are_sorted_for_their_binary_search)
{
    for (size_t i = 1; i < COUNT_OF(EXTENSIONS); i++)
        ck_assert_str_lt(EXTENSIONS[i - 1], EXTENSIONS[i]);
}

/* A keyword out of order would be missed by the search, and be taken for a name. */
TEST(each_qualifier_is_found_by_its_spelling)
{
    NameTable names = { .arena = test_arena() };
    for (Qualifier qualifier = QUALIFIER_BY_REFERENCE; qualifier < QUALIFIER_COUNT; qualifier++) {
        const Keyword *keyword = glsl_keyword(name_of(&names, glsl_keyword_for(KEYWORD_FLAG, qualifier)));
        ck_assert_ptr_nonnull(keyword);
        ck_assert_int_eq(keyword->value, qualifier);
    }
}

/* A row for each vendor. On a failure, the message has the table to paste. */
TEST(manual_lists_the_extensions)
{
    Text table = { .arena = test_arena() };
    for (size_t i = 0; i < COUNT_OF(EXTENSIONS); i++) {
        int vendor = (int)strcspn(EXTENSIONS[i], "_") + 1;
        if (i && strncmp(EXTENSIONS[i], EXTENSIONS[i - 1], (size_t)vendor) == 0)
            text_add(&table, ", ");
        else
            text_format(&table, "%s| `GL_%.*s` | ", i ? " |\n" : "|---|---|\n", vendor, EXTENSIONS[i]);
        text_add(&table, EXTENSIONS[i] + vendor);
    }
    text_add(&table, " |\n\n");
    if (!strstr(must_run("cat \"$ROOT/docs/glsl.md\""), text_string(&table)))
        ck_abort_msg("docs/glsl.md lacks this table:\n%s", text_string(&table));
}

TEST(finds_members_of_a_large_block)
{
    Text source = { .arena = test_arena() };
    text_add(&source, "#version 450\nlayout(binding = 0) buffer B {");
    for (int i = 0; i < 300; i++)
        text_format(&source, " int m%d;", i);
    text_add(&source, " } b;\nvoid main() { b.m299 = b.m17; }\n");
    const char *assembly = disassemble(compile_text("a.comp", text_string(&source), ""));
    assert_contains(assembly, "%b %int_299");
    assert_contains(assembly, "%b %int_17");
}
