/* reader.c: a malformed module gets a clear error, and no damage to one gets past the reader to crash a pass.
 */
#include "tests/harness/harness.h"

static const char MODULE[] = "OpCapability Shader\n"
                             "%%glsl = OpExtInstImport \"GLSL.std.450\"\n"
                             "OpMemoryModel Logical GLSL450\n"
                             "OpEntryPoint GLCompute %%main \"main\"\n"
                             "%%void = OpTypeVoid\n"
                             "%%bool = OpTypeBool\n"
                             "%%int = OpTypeInt 32 1\n"
                             "%%float = OpTypeFloat 32\n"
                             "%%vec2 = OpTypeVector %%float 2\n"
                             "%%pointer = OpTypePointer Function %%vec2\n"
                             "%%function = OpTypeFunction %%void\n"
                             "%%yes = OpConstantTrue %%bool\n"
                             "%%one = OpConstant %%int 1\n"
                             "%%half = OpConstant %%float 0.5\n"
                             "%%halves = OpConstantComposite %%vec2 %%half %%half\n"
                             "%s\n"
                             "%%main = OpFunction %%void None %%function\n"
                             "%%entry = OpLabel\n"
                             "%%variable = OpVariable %%pointer Function\n"
                             "%s\n"
                             "OpReturn\n"
                             "OpFunctionEnd\n";

#define IF "OpSelectionMerge %merge None OpBranchConditional %yes %then %merge %then = OpLabel "
#define LOOP                                                                                                 \
    "OpBranch %head %head = OpLabel OpLoopMerge %exit %step None OpBranchConditional %yes %body %exit "

static const struct {
    const char *declarations, *code, *error;
} MALFORMED[] = {
    { "", "%a = OpFNegate %float %nothing", "is never defined" },
    { "", "%a = OpFNegate %float %b %b = OpFNegate %float %half", "is used where it is not available" },
    { "", "%a = OpFAdd %float %half %one", "OpFAdd): an operand is of the wrong kind or type" },
    { "", "%a = OpIAdd %float %one %one", "cannot give a result of this type" },
    { "", "%a = OpFNegate %half %half", "its result type is not the type of a value" },
    { "", "%a = OpCompositeExtract %float %halves 2", "do not fit together" },
    { "", "%a = OpVectorShuffle %vec2 %halves %halves 0 4", "do not fit together" },
    { "", "%a = OpExtInst %vec2 %glsl Cross %halves %halves", "do not fit together" },
    { "", "%a = OpLoad %float %variable", "do not fit together" },
    { "", "OpStore %half %half", "wrong kind or type" },
    { "", "%a = OpFunctionCall %void %half", "do not fit together" },
    { "", "%a = OpTypeInt 8 0", "cannot be in a function" },
    { "", "OpReturnValue %half %next = OpLabel", "does not return the function's type" },
    { "", "%next = OpLabel", "has no terminator" },
    { "", "OpBranch %entry %next = OpLabel", "nothing may lead to the entry block" },
    { "", IF "OpBranch %merge %merge = OpLabel %a = OpPhi %int %one %then",
      "one operand for each predecessor" },
    { "", IF "%a = OpSNegate %int %one OpBranch %merge %merge = OpLabel %b = OpSNegate %int %a", "dominate" },
    { "", LOOP "%body = OpLabel OpBranch %head %step = OpLabel OpBranch %head %exit = OpLabel", "back" },
    { "", LOOP "%body = OpLabel OpBranch %step %step = OpLabel OpReturn %exit = OpLabel",
      "continue construct" },
    { "",
      "OpBranch %head %head = OpLabel OpLoopMerge %exit %step None OpBranchConditional %yes %left %right "
      "%left = OpLabel OpBranch %exit %right = OpLabel OpBranch %step %step = OpLabel OpBranch %head "
      "%exit = OpLabel",
      "a selection needs a merge block" },
    { "", /* the loop that gives %right a role is never reached */
      "OpBranch %head %head = OpLabel OpLoopMerge %exit %step None OpBranchConditional %yes %left %right "
      "%dead = OpLabel OpLoopMerge %end %right None OpBranch %dead %end = OpLabel OpUnreachable "
      "%left = OpLabel OpBranch %exit %right = OpLabel OpBranch %step %step = OpLabel OpBranch %head "
      "%exit = OpLabel",
      "goes two ways" },
    { "%a = OpTypeVector %vec2 2", "", "a type cannot be made of these operands" },
    { "%a = OpTypeArray %float %half", "", "a type cannot be made of these operands" },
    { "%a = OpConstantComposite %vec2 %half", "", "do not make a constant of its type" },
    { "%a = OpSpecConstantOp %int IAdd %one %half", "", "wrong kind or type" },
    { "OpMemberDecorate %vec2 0 Offset 0", "", "its target has no member 0" },
    { "OpCapability Kernel", "", "capability Kernel is not supported" },
    { "%a = OpExtInstImport \"Unheard.of\"", "", "the instruction set 'Unheard.of' is not supported" },
};

TEST_EACH(a_malformed_module_is_refused, COUNT_OF(MALFORMED))
{
    const char *text = FORMAT(MODULE, MALFORMED[index].declarations, MALFORMED[index].code);
    Module module = try_compile_text("a.spvasm", text, "-O");
    ck_assert_ptr_null(module.words);
    assert_contains(module.result->messages, MALFORMED[index].error);
    assert_lacks(module.result->messages, "internal");
}

TEST_EACH(types_nest_up_to_a_limit, 2)
{
    Text types = { .arena = test_arena() };
    int depth = 255 + index;
    text_add(&types, "%t0 = OpTypeInt 32 0\n");
    for (int i = 1; i <= depth; i++)
        text_format(&types, "%%t%d = OpTypeStruct %%t%d\n", i, i - 1);
    text_format(&types, "%%deep = OpTypePointer Function %%t%d", depth);

    const char *code = "%a = OpVariable %deep Function %b = OpVariable %deep Function OpCopyMemory %a %b";
    Module module = try_compile_text("a.spvasm", FORMAT(MODULE, text_string(&types), code), "-O");
    ck_assert_int_eq(module.words == NULL, index);
    ck_assert_int_eq(strstr(module.result->messages, "nested more than 255 deep") != NULL, index);
}

static Module sample_module(void)
{
    return compile_text("a.frag",
                        "#version 450\n"
                        "layout(location = 0) in vec4 a;\n"
                        "layout(location = 0) out vec4 color;\n"
                        "layout(binding = 0) uniform U { mat4 m; int n; };\n"
                        "float pick(float x) { if (x > 0.5) return sqrt(x); return x * 2.0; }\n"
                        "void main() {\n"
                        "    float parts[2] = float[](a.x, 1.0);\n"
                        "    for (int i = 0; i < n; i++)\n"
                        "        switch (i) { case 1: continue; default: parts[i & 1] += pick(a.y); }\n"
                        "    color = m * vec4(parts[0], parts[1], a.wz);\n"
                        "}\n",
                        "");
}

static const sprig_result *optimize_words(sprig_compiler *compiler, const uint32_t *words, size_t count)
{
    sprig_source source = { "a.spv", words, count * sizeof *words };
    return sprig_compile(compiler, &source, &(sprig_options){ .optimization = SPRIG_OPTIMIZE_SPEED });
}

TEST(either_byte_order_gives_the_same_module)
{
    Module module = sample_module();
    sprig_compiler *compiler = sprig_compiler_new(NULL);
    uint32_t *swapped = ARENA_ARRAY(test_arena(), uint32_t, module.count);
    for (size_t i = 0; i < module.count; i++)
        swapped[i] = __builtin_bswap32(module.words[i]);

    const sprig_result *result = optimize_words(compiler, module.words, module.count);
    Bytes expected = { arena_copy(test_arena(), result->data, result->size), result->size };
    result = optimize_words(compiler, swapped, module.count);
    ck_assert_int_eq(result->status, SPRIG_OK);
    ck_assert_uint_eq(result->size, expected.size);
    ck_assert_mem_eq(result->data, expected.data, expected.size);
    sprig_compiler_free(compiler);
}

TEST(every_truncated_module_is_refused)
{
    Module module = sample_module();
    sprig_compiler *compiler = sprig_compiler_new(NULL);
    for (size_t count = 0; count < module.count; count++) {
        if (optimize_words(compiler, module.words, count)->status != SPRIG_FAILED)
            ck_abort_msg("the first %zu words were accepted", count);
    }
    sprig_compiler_free(compiler);
}

TEST(no_change_of_one_word_misleads_a_pass)
{
    static const int CHANGES[] = { 1, -1, 3 };
    Module module = sample_module();
    sprig_compiler *compiler = sprig_compiler_new(NULL);
    uint32_t *words = arena_copy(test_arena(), module.words, module.count * sizeof *words);
    size_t accepted = 0;

    for (size_t at = 0; at < module.count; at++) {
        for (size_t i = 0; i < COUNT_OF(CHANGES); i++) {
            words[at] = module.words[at] + (uint32_t)CHANGES[i];
            const sprig_result *result = optimize_words(compiler, words, module.count);
            if (strstr(result->messages, "internal"))
                ck_abort_msg("word %zu changed by %d: %s", at, CHANGES[i], result->messages);
            accepted += result->status == SPRIG_OK;
        }
        words[at] = module.words[at];
    }
    ck_assert_uint_gt(accepted, 0);
    sprig_compiler_free(compiler);
}

TEST_EACH(unusual_modules_stay_valid, 2)
{
    static const char *const PATHS[] = { "testdata/reader/groups.spvasm",
                                         "testdata/reader/forward_pointer.spvasm" };
    assert_valid(compile_file(PATHS[index], "-O --target-env=vulkan1.3"), "");
}
