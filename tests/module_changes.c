/* module_changes.c: the passes that -O never runs: printf, specialization and canonical ids. */
#include "tests/harness/harness.h"

static const char PRINTING[] = "#version 450\n"
                               "#extension GL_EXT_debug_printf : require\n"
                               "#extension GL_EXT_shader_explicit_arithmetic_types : require\n"
                               "layout(local_size_x = 1) in;\n"
                               "layout(binding = 0) buffer B { int v[]; };\n"
                               "void main() {\n"
                               "    int n = v[0];\n"
                               "    debugPrintfEXT(\"100%% plain\\n\");\n"
                               "    for (int i = 0; i < 2; i++)\n"
                               "        debugPrintfEXT(\"%d: %5.2f %u\", i - n, float(n) / 2.0, i == 1);\n"
                               "    debugPrintfEXT(\"%1.1v3f %v2i\", vec3(n, 2, -1), i16vec2(-n, n));\n"
                               "    debugPrintfEXT(\"%lx %ul %g %g %x\", uint64_t(n) << 40, uint64_t(n), "
                               "double(n) / 4.0, float16_t(n), int8_t(-n));\n"
                               "}\n";

static Module module_in(const char *name)
{
    Bytes bytes = read_scratch(name);
    return (Module){ (const uint32_t *)bytes.data, bytes.size / sizeof(uint32_t), SPRIG_VULKAN_1_0 };
}

/* Leaves the words in buffer.bin too. */
static const uint32_t *run_printing(const char *passes, uint32_t set, uint32_t binding, size_t count)
{
    write_scratch("a.comp", PRINTING);
    must_run("sprig a.comp -o original.spv && sprig opt %s original.spv -o a.spv", passes);
    Module module = module_in("a.spv");
    assert_valid(module, "");
    assert_lacks(disassemble(module), "DebugPrintf");
    uint32_t *words = ARENA_ARRAY(test_arena(), uint32_t, count);
    DeviceBuffer buffers[] = { { (uint32_t[]){ 3 }, 1 }, { words, count, set, binding } };
    ck_assert_pstr_eq(device_dispatch(&(Dispatch){ module.words, module.count, buffers, 2 }), NULL);
    ck_assert_int_eq(system_write_file(test_arena(), scratch_path("buffer.bin"),
                                       (Bytes){ (char *)words, count * sizeof *words }),
                     0);
    return words;
}

TEST_EACH(printf_messages_come_back, 3)
{
    static const char *const PASSES[] = { "--inst-debug-printf", "--inst-debug-printf -O",
                                          "-O --inst-debug-printf" };
    const uint32_t *words = run_printing(PASSES[index], 7, 3, 64);
    ck_assert_uint_eq(words[1], 4 + 7 + 7 + 9 + 12);
    ck_assert_uint_eq(words[2], 4);
    ck_assert_uint_eq(words[3], 23);
    ck_assert_str_eq(must_run("sprig printf original.spv buffer.bin"),
                     "100% plain\n-3:  1.50 0\n-2:  1.50 1\n3.0, 2.0, -1.0 -3, 3\n30000000000 3 0.75 3 fd\n");
}

TEST(printf_drops_the_records_that_do_not_fit)
{
    const uint32_t *words = run_printing("--inst-debug-printf=1:2:9", 1, 2, 2 + 4 + 7 + 6);
    ck_assert_uint_eq(words[1], 39);
    ck_assert_uint_eq(words[3], 9);
    for (uint32_t i = 2 + 4 + 7; i < 2 + 4 + 7 + 6; i++)
        ck_assert_uint_eq(words[i], 0);
    Outcome outcome = run_shell("sprig printf original.spv buffer.bin");
    ck_assert_int_eq(outcome.status, 0);
    ck_assert_str_eq(outcome.output, "100% plain\n-3:  1.50 0\n");
    assert_contains(outcome.errors, "the buffer was full: all messages would need 164 bytes");

    assert_contains(run_shell("sprig printf a.spv buffer.bin").errors, "does not come from this module");
    assert_contains(run_shell("sprig printf original.spv none.bin").errors, "cannot read 'none.bin'");
    assert_contains(run_shell("sprig opt --inst-debug-printf=0:0:1 original.spv -o b.spv").errors,
                    "already uses set 0, binding 0");
    assert_contains(run_shell("sprig opt --inst-debug-printf=1:2 original.spv -o b.spv").errors,
                    "takes SET:BINDING:SHADER_ID");
}

static const char SPECIALIZED[] = "#version 450\n"
                                  "layout(local_size_x_id = 0) in;\n"
                                  "layout(constant_id = 1) const int COUNT = 2;\n"
                                  "layout(constant_id = 2) const bool DOUBLES = false;\n"
                                  "layout(constant_id = 3) const float SCALE = 1.0;\n"
                                  "const ivec2 PAIR = ivec2(COUNT, COUNT * 3) + 1;\n"
                                  "layout(binding = 0) buffer B { int v[]; };\n"
                                  "void main() {\n"
                                  "    int local[COUNT + 10];\n"
                                  "    atomicAdd(v[0], 1);\n"
                                  "    v[1] = local.length() * (DOUBLES ? 2 : 1);\n"
                                  "    v[2] = int(float(PAIR.y) * SCALE);\n"
                                  "}\n";

TEST_EACH(spec_constants_are_set_and_frozen, 4)
{
    static const char *const PASSES[] = { "", "--freeze-spec-const", "--freeze-spec-const -O",
                                          "--freeze-spec-const -O" };
    write_scratch("a.comp", SPECIALIZED);
    must_run("sprig %s a.comp -o a.spv", index == 3 ? "--target-env=vulkan1.3 -gVS" : "");
    must_run("sprig opt --set-spec-const-default-value ' 0:0x5 1:-3  2:true 3:2.5 9:1' %s a.spv -o a.spv",
             PASSES[index]);
    Module module = module_in("a.spv");
    module.environment = SPRIG_VULKAN_1_3;
    assert_valid(module, "");
    ck_assert_uint_eq(count_occurrences(disassemble(module), "OpSpecConstant") == 0, index > 0);
    uint32_t words[3] = { 0 };
    run_compute(module, words, 3);
    ck_assert_uint_eq(words[0], 5);
    ck_assert_uint_eq(words[1], 14);
    ck_assert_int_eq((int32_t)words[2], -20);
}

TEST(spec_constant_values_must_fit)
{
    static const char *const SETTINGS[] = { "1:2147483648", "0:-1", "2:2", "3:x", "1:1.5", "1", "x:1", "" };
    write_scratch("a.comp", SPECIALIZED);
    must_run("sprig a.comp -o a.spv");
    for (size_t i = 0; i < COUNT_OF(SETTINGS); i++) {
        Outcome outcome =
            run_shell("sprig opt --set-spec-const-default-value '%s' a.spv -o b.spv", SETTINGS[i]);
        ck_assert_int_eq(outcome.status, 1);
        assert_contains(outcome.errors, i < 5 ? "is not a value of the type" : "ID:VALUE");
    }
}

static int lines_changed(const char *passes)
{
    must_run("for n in a b; do sprig opt %s $n.spv -o $n.out.spv && sprig dis --raw-id $n.out.spv | tr -s ' "
             "' >$n.txt; done",
             passes);
    assert_valid(module_in("b.out.spv"), "");
    return (int)count_occurrences(must_run("diff a.txt b.txt | grep '^<'; true"), "\n");
}

TEST(canonical_ids_confine_a_change)
{
    must_run("cp \"$ROOT\"/testdata/demo/* . && sprig lighting.frag -o a.spv && "
             "sed 's/^void main/layout(location = 7) out ivec3 extra;\\n&/' lighting.frag >b.frag && sprig "
             "b.frag -o b.spv");
    ck_assert_int_gt(lines_changed(""), 100);
    ck_assert_int_lt(lines_changed("--canonicalize-ids"), 5);
}
