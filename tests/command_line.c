/* command_line.c: the `sprig` program with glslc's flags, and its commands for modules. */
#include "tests/harness/harness.h"

static void copy_demo(void)
{
    must_run("cp \"$ROOT\"/testdata/demo/* .");
}

static const struct {
    const char *arguments, *message;
} refusals[] = {
    { "", "no input files" },
    { "-v", "unknown option '-v'" },
    { "-fauto-bind-uniform tint.frag", "did you mean '-fauto-bind-uniforms'?" },
    { "--hepl", "did you mean '--help'?" },
    { "--target-env vulkan1.1 tint.frag", "is written '--target-env=<environment>'" },
    { "--target-env=vulkan9 tint.frag", "invalid value 'vulkan9' for '--target-env'" },
    { "-fshader-stage=pixel tint.frag", "it takes vert, vertex," },
    { "-std=45 tint.frag", "invalid value '45'" },
    { "tint.frag -o", "'-o' lacks a value" },
    { "-j -3 tint.frag", "needs a number" },
    { "-D=1 tint.frag", "lacks the name of a macro" },
    { "tint.frag blur.comp", "use -c" },
    { "-c tint.frag blur.comp -o a.spv", "cannot share one output" },
    { "-S -mfmt=c tint.frag", "apply to binary output" },
    { "-MF a.d tint.frag", "need -M or -MD" },
    { "-MD tint.frag -o 'a;b'", "a rule for make cannot name 'a;b'" },
    { "--embed='a; b' tint.frag", "needs a C identifier" },
    { "-flimit=MaxDrawBuffers tint.frag", "lacks a value" },
    { "-flimit='MaxDrawBufers 4' tint.frag", "MaxDrawBufers" },
    { "absent.frag", "cannot read 'absent.frag': No such file" },
    { "-fshader-stage=frag .", "cannot read '.': Is a directory" },
    { "@absent", "cannot read 'absent'" },
    { "opt tint.frag -o a.spv", "SPIR-V" },
    { "opt --ccpp a.spv", "did you mean '--ccp'?" },
    { "glslang tint.frag", "add -V" },
    { "glslang -V -G tint.frag", "both Vulkan and OpenGL" },
    { "dxc -T ps_6_0 lighting.frag.hlsl", "add -spirv" },
    { "dxc -spirv -T ps lighting.frag.hlsl", "invalid profile 'ps'" },
};

TEST(wrong_command_lines_are_refused_and_write_nothing)
{
    copy_demo();
    const char *files = must_run("ls");
    for (size_t i = 0; i < COUNT_OF(refusals); i++) {
        Outcome outcome = run_shell("sprig %s", refusals[i].arguments);
        assert_contains(outcome.errors, refusals[i].message);
        ck_assert_int_eq(outcome.status, 1);
    }
    ck_assert_str_eq(must_run("ls"), files);
}

TEST(each_command_has_help)
{
    ck_assert_str_eq(must_run("sprig --version"), "sprig " SPRIG_VERSION "\n");
    const char *list = strstr(must_run("sprig --help"), "Commands: ") + strlen("Commands:");
    while (*list != '.') {
        list += strspn(list, ", ");
        const char *command = arena_string(test_arena(), list, strcspn(list, ",."));
        assert_contains(must_run("sprig %s --help", command), FORMAT("Usage: sprig %s ", command));
        list += strlen(command);
    }
}

TEST(outputs_are_named_as_glslc_names_them)
{
    must_run(
        "mkdir in out && cp \"$ROOT\"/testdata/demo/tint.frag in && cp in/tint.frag in/plain.glsl && cd out "
        "&&"
        "sprig ../in/tint.frag && sprig -c ../in/tint.frag -fshader-stage=frag ../in/plain.glsl &&"
        "sprig -S ../in/tint.frag && sprig -c tint.frag.spvasm -o again.spv && \"$SPIRV_VAL\" again.spv");
    ck_assert_str_eq(must_run("LC_ALL=C ls -A out"),
                     "a.spv\nagain.spv\nplain.spv\ntint.frag.spv\ntint.frag.spvasm\n");
    must_run(
        "sprig -fshader-stage=frag - -o - <in/tint.frag | cmp - out/a.spv && sprig in/tint.frag -o/dev/null");
}

TEST(stage_and_language_apply_to_the_inputs_after_them)
{
    write_scratch("a.vert", "#version 450\nvoid main() {}\n");
    write_scratch("b.txt", "[numthreads(1, 1, 1)] void run() {}\n");
    const char *text = must_run(
        "sprig -S a.vert -x hlsl -fshader-stage=comp -fentry-point=run b.txt && cat a.vert.spvasm b.spvasm");
    assert_contains(text, "OpEntryPoint Vertex");
    assert_contains(text, "OpEntryPoint GLCompute %run \"run\"");
}

TEST(the_target_decides_the_version)
{
    static const struct {
        const char *flags;
        uint32_t minor;
    } targets[] = { { "", 0 },
                    { "--target-env=vulkan1.1", 3 },
                    { "--target-env=vulkan1.2", 5 },
                    { "--target-env=vulkan1.4", 6 },
                    { "--target-spv=spv1.4 --target-env=vulkan1.2", 4 },
                    { "--target-env=opengl", 0 } };
    for (size_t i = 0; i < COUNT_OF(targets); i++)
        ck_assert_uint_eq(compile_file("testdata/demo/tint.frag", targets[i].flags).words[1],
                          SPRIG_SPIRV(1, targets[i].minor));
}

TEST(names_go_when_optimizing_unless_they_are_kept)
{
    const char *path = "testdata/demo/tint.frag";
    assert_contains(disassemble(compile_file(path, "")), "OpName %colour");
    assert_lacks(disassemble(compile_file(path, "-O")), "OpName");
    assert_contains(disassemble(compile_file(path, "-O --keep-names")), "OpName %colour");
    assert_contains(disassemble(compile_file(path, "-O -g")), "OpLine");
    const char *debug = disassemble(compile_file(path, "-gV -DA=1 -g -j 2 -o out.spv"));
    assert_contains(debug, "DebugLine");
    assert_contains(debug, "\"-gV -DA=1 -g\"");
}

TEST(macros_apply_in_order)
{
    write_scratch("a.vert", "#version 450\n[A] [B] [C] [F(2)]\n");
    const char *text = must_run("sprig -E -DA -D B=x=y -DC=1 -UC '-DF(n)=n+n' a.vert | tr -d ' '");
    assert_contains(text, "[][x=y][C][2+2]");
}

TEST(lists_of_numbers_and_headers_hold_the_module)
{
    copy_demo();
    write_scratch(
        "a.c",
        "#include \"embedded.h\"\n#include <stdio.h>\n"
        "const uint32_t initialized[] =\n#include \"c.inc\"\n;\n"
        "const uint32_t listed[] = {\n#include \"num.inc\"\n};\n"
        "int main(void) { fwrite(embedded, sizeof embedded, 1, stdout);"
        "fwrite(initialized, sizeof initialized, 1, stdout); fwrite(listed, sizeof listed, 1, stdout); }");
    must_run("sprig blur.comp && sprig -mfmt=c blur.comp -o c.inc && sprig -mfmt=num blur.comp -o num.inc &&"
             "sprig --embed=embedded blur.comp -o embedded.h && cc a.c && ./a.out >all && cat a.spv a.spv "
             "a.spv | cmp - all");
}

TEST(rules_for_make_name_every_file_read)
{
    copy_demo();
    ck_assert_str_eq(must_run("sprig -M lighting.frag"), "lighting.frag.spv: lighting.frag brdf.h\n");
    ck_assert_str_eq(must_run("sprig -c -MD lighting.frag && cat lighting.frag.spv.d"),
                     "lighting.frag.spv: lighting.frag brdf.h\n");
    ck_assert_str_eq(must_run("sprig -MD -MF - -MT '$(OUT)' tint.frag"), "$(OUT): tint.frag\n");
}

TEST(make_reads_awkward_paths_in_rules)
{
    write_scratch("Makefile", "-include rule.d\n%.spv:\n\t@echo stale\n");
    write_scratch("a.vert", "#version 450\n#include <h.h>\nvoid main() {}\n");
    const char *folder = "'a b#c$d:e'";
    must_run("mkdir %s && touch %s/h.h && sprig -I %s -MD -MF rule.d a.vert -o 'o u t.spv'", folder, folder,
             folder);
    const char *make = "env -u MAKEFLAGS make -s 'o u t.spv'";
    ck_assert_str_eq(must_run("%s", make), "");
    ck_assert_str_eq(must_run("touch -d tomorrow %s/h.h && %s", folder, make), "stale\n");
}

TEST(includes_are_found_beside_the_file_and_then_in_order)
{
    must_run(
        "mkdir -p src/sub one two 'süß' && echo beside >src/a.h && echo one >one/a.h && echo two >two/a.h &&"
        "echo '#include \"../a.h\"' >src/sub/b.h && echo sweet >'süß/c.h' && mkdir one/c.h &&"
        "printf '#pragma once\\nonce\\n' >src/once.h");
    write_scratch("src/é.vert",
                  "#version 450\n#include \"a.h\"\n#include <a.h>\n#include \"sub\\b.h\"\n#include \"c.h\"\n"
                  "#include \"once.h\"\n#include \"sub/../once.h\"\n");
    ck_assert_str_eq(must_run("sprig -E -Ione -I two/ -Isüß src/é.vert | grep -v '^#' | xargs"),
                     "beside one beside sweet once\n");
}

TEST(samplers_are_combined_with_textures)
{
    const char *text =
        "#version 450\n#extension GL_EXT_samplerless_texture_functions : require\n"
        "layout(binding = 0) uniform sampler linear;\n"
        "layout(binding = 1) uniform texture2D maps[2];\n"
        "layout(binding = 2) uniform samplerShadow compare;\n"
        "layout(location = 0) out vec4 colour;\n"
        "vec4 look(texture2D map, sampler how) { return texture(sampler2D(map, how), vec2(0)); }\n"
        "void main() { colour = look(maps[1], linear) + texelFetch(maps[0], ivec2(0), 0) +\n"
        "    texture(sampler2DShadow(maps[0], compare), vec3(0)); }\n";
    static const char *const levels[] = { "-O0", "-O", "-O -gVS" };
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        Module module = compile_text("a.frag", text, FORMAT("-fauto-combined-image-sampler %s", levels[i]));
        assert_valid(module, "");
        ck_assert_uint_eq(count_occurrences(disassemble(module), " Binding "), 1);
        assert_contains(disassemble(module), "Binding 1");
        assert_lacks(disassemble(module), "OpSampledImage");
    }
}

TEST(unused_bindings_stay_on_request)
{
    const char *text = "#version 450\nlayout(binding = 5) uniform sampler2D unused;\nvoid main() {}\n";
    assert_lacks(disassemble(compile_text("a.frag", text, "-O")), "Binding 5");
    assert_contains(disassemble(compile_text("a.frag", text, "-O -fpreserve-bindings")), "Binding 5");
}

TEST(modules_go_through_opt_dis_and_as)
{
    copy_demo();
    write_scratch("passes", "# a comment\n--inline-entry-points-exhaustive\n--eliminate-dead-functions\n");
    must_run("sprig lighting.frag && sprig dis --raw-id <a.spv | sprig as && tail -c +21 a.spv >body && tail "
             "-c +21 out.spv | cmp - body");
    ck_assert_uint_eq(count_occurrences(must_run("sprig opt -Oconfig=passes a.spv -S"), "OpFunctionEnd"), 1);
    assert_contains(must_run("sprig opt --set-spec-const-default-value 0:true a.spv -S"),
                    "OpSpecConstantTrue");
    assert_contains(run_shell("sprig opt -O --time-report --target-env=vulkan1.0 a.spv -o a.spv").errors,
                    "ssa-rewrite");
    must_run("\"$SPIRV_VAL\" a.spv");
    ck_assert_uint_lt(read_scratch("a.spv").size, read_scratch("out.spv").size);
}
