/* assembly.c: the assembler and the disassembler, and the stability of golden text. */
#include "tests/harness/harness.h"

/* One of each form of operand. */
static const char OPERANDS[] = "OpCapability Shader\n"
                               "%1 = OpExtInstImport \"GLSL.std.450\"\n"
                               "%2 = OpString \"quote \\\" backslash \\\\ semicolon ;\"\n"
                               "%3 = OpTypeInt 64 1\n"
                               "%4 = OpTypeInt 16 1\n"
                               "%5 = OpTypeFloat 16\n"
                               "%6 = OpTypeFloat 64\n"
                               "%7 = OpConstant %3 -9223372036854775808\n"
                               "%8 = OpConstant %4 -2\n"
                               "%9 = OpConstant %5 0x1p+16\n"
                               "%10 = OpConstant %6 0.1\n"
                               "%11 = OpSpecConstantOp %4 CompositeExtract %8 1 2\n"
                               "%12 = OpExtInst %6 %1 FMix %10 %10 %10\n"
                               "%13 = OpLoad %6 %12 Volatile|Aligned 8\n"
                               "OpSwitch %7 %14 -5000000000 %14 7 %14\n"
                               "%14 = OpLabel\n";

TEST(assembly_has_the_words_that_spirv_as_gives)
{
    write_scratch("a.spvasm", OPERANDS);
    must_run("sprig as a.spvasm -o ours.spv && spirv-as --preserve-numeric-ids a.spvasm -o theirs.spv");
    must_run("cmp -i 12 ours.spv theirs.spv");
}

TEST(disassembly_gives_the_text_back)
{
    write_scratch("a.spvasm", OPERANDS);
    ck_assert_str_eq(must_run("sprig as a.spvasm -o - | sprig dis --raw-id | sed '/^;/d; s/^ *//'"),
                     OPERANDS);
}

TEST(a_version_comment_sets_the_version)
{
    ck_assert_uint_eq(compile_text("a.spvasm", "; Version: 1.3\nOpNop", "").words[1], SPRIG_SPIRV(1, 3));
    ck_assert_uint_eq(compile_text("a.spvasm", "OpNop ; Version: 1.3", "").words[1], SPRIG_SPIRV(1, 6));
}

static const char *const MISTAKES[][2] = {
    { "OpNop\nOpCapabilty Shader", "a.spvasm:2:1: error: expected an opcode such as 'OpCapability'" },
    { "OpCapability Shadr", "1:14: error: expected a name of Capability such as 'Shader'" },
    { "OpMemoryModel Logical", "another operand of OpMemoryModel before the end of the file" },
    { "OpNop 1", "expected the end of OpNop" },
    { "OpTypeVoid", "expected a result" },
    { "%a = OpNop", "expected no result" },
    { "%a = OpTypeVoid\n%a = OpTypeBool", "2:1: error: expected an id that is not defined yet" },
    { "%a = OpString \"open", "expected a string that ends" },
    { "%t = OpTypeInt 8 1\n%a = OpConstant %t 128", "expected a signed integer of 8 bits" },
    { "%t = OpTypeInt 32 0\n%a = OpConstant %t -1", "expected an unsigned integer of 32 bits" },
    { "%a = OpConstant %t 1", "an integer or float type, declared before" },
};

TEST_EACH(a_mistake_in_assembly_is_named, COUNT_OF(MISTAKES))
{
    Module module = try_compile_text("a.spvasm", MISTAKES[index][0], "");
    ck_assert_ptr_null(module.words);
    assert_contains(module.result->messages, MISTAKES[index][1]);
}

static const char SHADER[] = "#version 450\n"
                             "layout(location = 0) in vec4 a;\n"
                             "layout(location = 0) out vec4 color;\n"
                             "float twice(float x) { return x * 2.0; }\n"
                             "float square(float x) { return x * x; }\n"
                             "void main() {\n"
                             "    vec4 sum = a;\n"
                             "    %s\n"
                             "    sum += a * twice(a.y) + 7.0;\n"
                             "    for (int i = 0; i < 4; i++)\n"
                             "        if (sum.x > a.z) sum.x -= square(sum.y);\n"
                             "    color = sum;\n"
                             "}\n";

/* Each uses, earlier than before, what later statements use too. */
static const char *const STATEMENTS[] = {
    "sum += a * 7.0;",
    "sum.z = square(a.w);",
    "if (a.x > 4.0) sum = -sum;",
    "for (int j = 0; j < 9; j++) sum *= a;",
    "switch (int(a.x)) { case 4: sum.y = 2.0; }",
    "uvec2 bits = floatBitsToUint(a.xy); sum.x = float(bits.x);",
};

TEST_EACH(a_new_statement_only_adds_lines_to_stable_text, COUNT_OF(STATEMENTS))
{
    write_scratch("old.frag", FORMAT(SHADER, ""));
    write_scratch("new.frag", FORMAT(SHADER, STATEMENTS[index]));
    must_run("sprig -S --stable-ids old.frag -o old && sprig -S --stable-ids new.frag -o new");
    const char *diff = run_shell("diff old new").output;
    assert_contains(diff, "\n> ");
    assert_lacks(diff, "\n< ");
}

TEST_EACH(stable_text_assembles_to_a_valid_module, 3)
{
    static const char *const FLAGS[] = { "-O0", "-O", "-O -gVS" };
    write_scratch("a.frag", FORMAT(SHADER, STATEMENTS[4]));
    const char *text = must_run("sprig -S --stable-ids %s a.frag -o - | tee a.spvasm", FLAGS[index]);
    assert_lacks(text, "Bound");
    assert_lacks(text, "Version:");
    must_run("spirv-as --target-env vulkan1.0 a.spvasm -o theirs.spv");
    assert_valid(compile_text("a.spvasm", text, "--target-env=vulkan1.0"), "");
}

TEST(stable_text_does_not_depend_on_the_numbers_of_ids)
{
    write_scratch("a.frag", FORMAT(SHADER, STATEMENTS[3]));
    must_run("sprig -O a.frag -o a.spv && sprig dis --stable-ids a.spv -o first");
    must_run("sprig as first -o b.spv && sprig dis --stable-ids b.spv -o second");
    must_run("! cmp -s -i 20 a.spv b.spv && cmp first second");
}
