/* built_ins.c: what the search for a built-in function assumes of the tables. */
#include "frontend/intrinsics/built_in.h"
#include "tests/harness/harness.h"

static const BuiltInTable *const *const LANGUAGES[] = { GLSL_FUNCTIONS, HLSL_INTRINSICS };

/* A row is missed if it lacks its table's prefix, or is apart from the others of its name. */
TEST_EACH(every_row_is_found_by_its_name, COUNT_OF(LANGUAGES))
{
    NameTable names = { .arena = test_arena() };
    for (const BuiltInTable *const *table = LANGUAGES[index]; *table; table++) {
        for (const BuiltIn *row = (*table)->rows; row < (*table)->rows + (*table)->count; row++) {
            BuiltInTable found = built_in_find(LANGUAGES[index], name_of(&names, row->name));
            bool is_found = false;
            for (uint32_t i = 0; i < found.count; i++)
                is_found |= &found.rows[i] == row;
            ck_assert_msg(is_found, "a row of '%s' is never found", row->name);
        }
    }
}
