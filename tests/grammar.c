/* grammar.c: the generated tables, and the walk over operands. */
#include "spirv_builder/grammar.h"
#include "tests/harness/harness.h"

TEST(every_entry_is_found_by_its_value_and_its_name)
{
    for (SpvKind kind = SpvKindNone; kind < SpvKindCount; kind++) {
        const GrammarEntry *entry = grammar_entries + grammar_kinds[kind].first_entry;
        for (const GrammarEntry *end = entry + grammar_kinds[kind].entry_count; entry < end; entry++) {
            if (grammar_find(kind, entry->value) != entry ||
                grammar_find_name(kind, grammar_name(entry), strlen(grammar_name(entry))) != entry ||
                (kind == SpvKindOp && grammar_instruction(entry->value) != entry))
                ck_abort_msg("%s %s is not found", grammar_kind_name(kind), grammar_name(entry));
        }
    }
    ck_assert_ptr_null(grammar_instruction(9));
    ck_assert_ptr_null(grammar_instruction(0xFFFF));
    ck_assert_ptr_null(grammar_find_name(SpvKindOp, "OpLoa", 5));
}

TEST(an_alias_has_the_most_standard_name)
{
    const char *alias = "OpReportIntersectionNV";
    ck_assert_str_eq(grammar_name(grammar_find_name(SpvKindOp, alias, strlen(alias))),
                     "OpReportIntersectionKHR");
}

TEST(capabilities_imply_others_by_any_number_of_steps)
{
    ck_assert(grammar_implies(SpvCapabilityGeometryStreams, SpvCapabilityMatrix));
    ck_assert(!grammar_implies(SpvCapabilityShader, SpvCapabilityGeometry));
}

TEST(extensions_and_sets_are_found_by_name)
{
    ck_assert(grammar_has_extension("SPV_KHR_ray_query"));
    ck_assert(!grammar_has_extension("SPV_KHR_ray"));
    ck_assert_int_ne(grammar_extended_set("NonSemantic.Shader.DebugInfo.102"), SpvKindNone);
    ck_assert_int_eq(grammar_extended_set("GLSL.std.4500"), SpvKindNone);
}

TEST(the_parameters_of_a_mask_come_in_the_order_of_its_bits)
{
    GrammarCursor cursor;
    grammar_start(&cursor, grammar_instruction(SpvOpLoad));
    ck_assert(!grammar_may_end(&cursor));
    ck_assert_int_eq(grammar_next(&cursor), SpvKindIdRef);
    ck_assert(grammar_may_end(&cursor));
    ck_assert_int_eq(grammar_next(&cursor), SpvKindMemoryAccess);
    ck_assert(grammar_take_enumerant(&cursor, SpvKindMemoryAccess,
                                     SpvMemoryAccessAlignedMask | SpvMemoryAccessMakePointerVisibleMask));
    ck_assert_int_eq(grammar_next(&cursor), SpvKindLiteralInteger);
    ck_assert_int_eq(grammar_next(&cursor), SpvKindIdScope);
    ck_assert_int_eq(grammar_next(&cursor), SpvKindNone);
}
