/* emit.c: the debug information that the front ends write, and reading and stripping it. */
#include "tests/debug/inspect.h"

static const char SHADER[] =
    "#version 450\n"
    "#include \"twice.h\"\n"
    "struct Light { vec3 colour; mat2 turn; };\n"
    "layout(binding = 0, std140) uniform Scene { float time; Light lights[2][3]; } scene;\n"
    "layout(binding = 1) uniform sampler2D picture;\n"
    "layout(location = 0) out vec4 result;\n"
    "void main() {\n"
    "    const int STEPS = 4;\n"
    "    for (int i = 0; i < STEPS; i++) {\n"
    "        float shade = twice(scene.time) + 1.0;\n"
    "        result = texture(picture, vec2(shade));\n"
    "    }\n"
    "}\n";

static Module compile(const char *flags)
{
    write_scratch("twice.h", "float twice(float x) {\n    return x * 2.0; // doubled\n}\n");
    Module module = compile_text("a.frag", SHADER, flags);
    assert_valid(module, "");
    assert_debug_rules(module);
    return module;
}

TEST(g_gives_names_text_and_lines)
{
    Module module = compile("-O -g");
    assert_summary(module, "OpFMul @2\n", "OpFAdd @10\n");
    const char *text = disassemble(module);
    assert_contains(text, "OpName %picture");
    assert_contains(text, "// doubled");
    assert_lacks(text, "DebugInfo");
    ck_assert_uint_eq(count_occurrences(text, "OpSource GLSL 450"), 2);
}

TEST(optimizing_without_g_leaves_no_names)
{
    assert_contains(disassemble(compile("")), "OpName");
    assert_lacks(disassemble(compile("-O")), "OpName");
    assert_lacks(disassemble(compile("-O")), "OpSource");
}

TEST(gv_describes_variables_and_scopes)
{
    assert_summary(compile("-gV"), "global scene -> OpVariable\n", "local STEPS in main\n",
                   "local i in main/\n", "local shade in main//\n", "local x in twice\n",
                   "function main -> OpFunction\n", "DebugValue STEPS = 4\n", "DebugDeclare i = OpVariable\n",
                   "OpFunctionCall @10 in main//\n", "function twice -> OpFunction\n",
                   "DebugValue x = OpFunctionParameter\n", "OpFMul @2 in twice\n");
}

TEST(gv_gives_columns_and_offsets)
{
    const char *text = disassemble(compile("-gV"));
    /* The `+`; then the offsets and sizes in bits of `turn` and `lights`. */
    assert_contains(text, "%uint_10 %uint_10 %uint_41 %uint_41\n");
    assert_contains(text, "%uint_3 %uint_34 %uint_128 %uint_256 ");
    assert_contains(text, "%uint_128 %uint_2304 ");
    assert_contains(text, "DebugTypeMatrix");
    assert_contains(text, "OpString \"@sampler2D\"");
}

TEST(only_gvs_embeds_each_file)
{
    const char *without = disassemble(compile("-gV")), *with = disassemble(compile("-gVS"));
    ck_assert(count_occurrences(without, "DebugSource ") == 2 &&
              count_occurrences(with, "DebugSource ") == 2);
    assert_lacks(without, "// doubled");
    assert_contains(with, "// doubled");
}

TEST_EACH(gv_with_g_is_gv, 2)
{
    Module module = compile(index ? "-g -gV" : "-gV -g");
    ck_assert_str_eq(debug_summary(module), debug_summary(compile("-gV")));
    assert_lacks(disassemble(module), "OpLine");
}

TEST(the_entry_point_has_the_command_line)
{
    write_scratch("a.comp", "#version 450\nvoid main() {}\n");
    const char *text = must_run("sprig -gV -DMARK=1 -S a.comp -o -");
    assert_contains(text, "DebugEntryPoint");
    assert_contains(text, "-DMARK=1");
}

/* Three bytes to a character, so that some cut would fall inside one. */
TEST_EACH(long_text_is_continued_between_characters, 2)
{
    Text source = { .arena = test_arena() };
    text_add(&source, "#version 450\nvoid main() {}\n//");
    for (uint32_t i = 0; i < 200000; i++)
        text_add(&source, "\xE2\x82\xAC");
    Module module = compile_text("a.comp", text_string(&source), index ? "-gVS" : "-g");
    assert_valid(module, "");
    const char *text = disassemble(optimize(module, "-O"));
    ck_assert_uint_eq(count_occurrences(text, index ? " DebugSourceContinued" : " OpSourceContinued"), 2);
    uint32_t whole_characters = 0;
    for (const char *at = text; *at; at++)
        whole_characters += strncmp(at, "\xE2\x82\xAC", 3) == 0;
    ck_assert_uint_eq(whole_characters, 200000);
}

TEST(stray_bytes_become_question_marks)
{
    Module module = compile_text("a.comp", "#version 450\n// caf\xE9 caf\xC3\xA9\nvoid main() {}\n", "-gVS");
    assert_contains(disassemble(module), "// caf? caf\xC3\xA9\n");
}

TEST(line_directives_apply_unless_the_text_is_embedded)
{
    static const char source[] =
        "#version 450\nlayout(binding = 0) buffer B { uint v; };\n#line 100\nvoid main() { v = 1u; }\n";
    assert_summary(compile_text("a.comp", source, "-gV"), "OpStore @100 ");
    assert_summary(compile_text("a.comp", source, "-gVS"), "OpStore @4 ");
}

TEST(pruned_stubs_have_no_debug_information)
{
    Module module =
        compile_text("a.comp", "#version 450\nvoid main() { for (int i = 0;; i++) return; }\n", "-gV");
    assert_valid(module, "");
    assert_summary(module, "OpReturn @2", "OpLabel\nOpBranch\nOpLabel\nOpUnreachable\n");
}

TEST(storage_only_values_are_not_named)
{
    Module module = compile_text("a.comp",
                                 "#version 450\n"
                                 "#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require\n"
                                 "layout(binding = 0) buffer B { float16_t h[]; };\n"
                                 "void main() { float16_t copy = h[0]; h[1] = copy; }\n",
                                 "-O -gV --target-env=vulkan1.1");
    assert_valid(module, "");
    assert_lacks(disassemble(module), "OpCapability Float16");
    assert_summary(module, "DebugValue copy = OpUndef:32\n");
}

TEST(a_type_that_points_to_itself_needs_no_forward_reference)
{
    Module module = compile_text("a.comp",
                                 "#version 450\n"
                                 "#extension GL_EXT_buffer_reference : require\n"
                                 "layout(buffer_reference) buffer Node;\n"
                                 "layout(buffer_reference) buffer Node { Node next; uint value; };\n"
                                 "layout(binding = 0) buffer B { Node head; };\n"
                                 "void main() { Node second = head.next; second.value = 1u; }\n",
                                 "-O -gV --target-env=vulkan1.2");
    assert_valid(module, "");
    assert_summary(module, "DebugValue second = OpLoad\n");
    assert_contains(disassemble(module), "OpString \"value\"");
    assert_lacks(disassemble(module), "ForwardRefs");
}

TEST_EACH(reading_and_writing_keeps_everything, 3)
{
    Module module = compile(index ? "-O -gVS" : "-O -g");
    module = index == 2 ? with_opencl_set(module) : module;
    Module again = optimize(module, "");
    assert_valid(again, "");
    ck_assert_str_eq(debug_summary(again), debug_summary(module));
    ck_assert_uint_eq(optimize(again, "").count, again.count);
}

static const char LINES[] = "OpCapability Shader\n"
                            "OpMemoryModel Logical GLSL450\n"
                            "OpEntryPoint GLCompute %main \"main\"\n"
                            "OpExecutionMode %main LocalSize 1 1 1\n"
                            "%file = OpString \"a.comp\"\n"
                            "%void = OpTypeVoid\n"
                            "%bool = OpTypeBool\n"
                            "%true = OpConstantTrue %bool\n"
                            "%signature = OpTypeFunction %void\n"
                            "%main = OpFunction %void None %signature\n"
                            "%entry = OpLabel\n"
                            "OpNoLine\n"
                            "OpLine %file 1 1\n"
                            "OpLine %file 2 1\n"
                            "%a = OpLogicalNot %bool %true\n"
                            "OpLine %file 2 1\n"
                            "%b = OpLogicalOr %bool %a %a\n"
                            "OpNoLine\n"
                            "OpNoLine\n"
                            "OpReturn\n"
                            "OpFunctionEnd\n";

TEST(redundant_lines_are_not_written)
{
    Module module = optimize(compile_text("a.spvasm", LINES, ""), "");
    assert_debug_rules(module);
    assert_summary(module, "OpLogicalNot @2\nOpLogicalOr @2\nOpReturn\n");
    ck_assert(count_occurrences(disassemble(module), "OpLine") == 1 &&
              count_occurrences(disassemble(module), "OpNoLine") == 1);
}

static Module reassembled(Module module, const char *old, const char *replacement)
{
    const char *text = disassemble(module), *at = strstr(text, old);
    ck_assert_ptr_nonnull(at);
    return compile_text("changed.spvasm",
                        FORMAT("%.*s%s%s", (int)(at - text), text, replacement, at + strlen(old)), "");
}

TEST(a_later_version_is_written_back)
{
    Module module = optimize(reassembled(compile("-gV"), "DebugInfo.100", "DebugInfo.102"), "-O");
    assert_contains(disassemble(module), "\"NonSemantic.Shader.DebugInfo.102\"");
    assert_summary(module, "DebugValue shade = OpFAdd\n");
}

TEST(malformed_debug_information_is_refused)
{
    Module module = reassembled(compile("-gV"), "%uint_10 %uint_10 %uint_41", "%uint_10 %void %uint_41");
    sprig_source source = { "a.spv", module.words, module.count * sizeof(uint32_t) };
    const sprig_result *result = sprig_compile(sprig_compiler_new(NULL), &source, NULL);
    ck_assert_int_eq(result->status, SPRIG_FAILED);
    assert_contains(result->messages, "a line or column must be a constant");
}

TEST_EACH(strip_debug_leaves_what_a_plain_build_has, 3)
{
    Module module = compile(index ? "-O -gVS" : "-O -g"), plain = compile("-O");
    module = optimize(index == 2 ? with_opencl_set(module) : module, "--strip-debug");
    ck_assert_str_eq(disassemble(module), disassemble(optimize(plain, "")));
}

TEST(strip_nonsemantic_keeps_names)
{
    Module module = compile_text("a.comp",
                                 "#version 450\n"
                                 "#extension GL_EXT_debug_printf : require\n"
                                 "void main() { uint shown = 1u; debugPrintfEXT(\"%u\", shown); }\n",
                                 "-gVS");
    module = optimize(module, "--strip-nonsemantic");
    assert_valid(module, "");
    const char *text = disassemble(module);
    assert_contains(text, "OpName %shown");
    assert_lacks(text, "NonSemantic");
    assert_lacks(text, "non_semantic");
    assert_lacks(text, "OpString");
}
