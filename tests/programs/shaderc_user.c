/* shaderc_user.c: a program written against shaderc.h alone. It prints what it sees, and must print the same
 * whether it is linked to libshaderc or to libsprig-shaderc. */
#include <shaderc/shaderc.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { OP_ENTRY_POINT = 15, OP_CONSTANT = 43, OP_DECORATE = 71, BINDING = 33, HEADER_WORDS = 5 };

static shaderc_compiler_t compiler;
static int open_includes;

static shaderc_include_result *resolve(void *user, const char *name, int type, const char *from, size_t depth)
{
    printf("  include %s, type %d, from %s, depth %zu\n", name, type, from, depth);
    bool is_known = strcmp(name, "answer.h") == 0;
    const char *text = is_known ? user : "no such header";
    shaderc_include_result *result = malloc(sizeof *result);
    *result = (shaderc_include_result){ "lib/answer.h and more", is_known ? strlen("lib/answer.h") : 0, text,
                                        strlen(text) };
    open_includes++;
    return result;
}

static void release(void *user, shaderc_include_result *result)
{
    open_includes--;
    free(result);
}

static void describe_module(const uint32_t *words, size_t count)
{
    printf("  magic %x, version %x\n", words[0], words[1]);
    for (size_t at = HEADER_WORDS; at < count; at += words[at] >> 16) {
        uint32_t op = words[at] & 0xFFFF;
        if (op == OP_ENTRY_POINT)
            printf("  model %u, entry %s\n", words[at + 1], (const char *)&words[at + 3]);
        else if (op == OP_DECORATE && words[at + 2] == BINDING)
            printf("  binding %u\n", words[at + 3]);
        else if (op == OP_CONSTANT && words[at + 3] >= 1000 && words[at + 3] < 10000)
            printf("  constant %u\n", words[at + 3]);
    }
}

/* With a `part`, the result is text or messages that should contain it. */
static void report(const char *title, shaderc_compilation_result_t result, const char *part)
{
    shaderc_compilation_status status = shaderc_result_get_compilation_status(result);
    printf("%s: status %d, errors %d, open includes %d\n", title, status,
           shaderc_result_get_num_errors(result) > 0, open_includes);
    const char *bytes = shaderc_result_get_bytes(result);
    if (part)
        printf("  has '%s': %d\n", part,
               strstr(status ? shaderc_result_get_error_message(result) : bytes, part) != NULL);
    else if (!status)
        describe_module((const void *)bytes, shaderc_result_get_length(result) / sizeof(uint32_t));
    shaderc_result_release(result);
}

static shaderc_compilation_result_t compile(const char *text, shaderc_shader_kind kind, const char *entry,
                                            shaderc_compile_options_t options)
{
    return shaderc_compile_into_spv(compiler, text, strlen(text), kind, "input", entry, options);
}

static void use_options(void)
{
    static const char text[] = "#version 450\n#include \"answer.h\"\nbuffer B { int v; };\n"
                               "void main() { v = ANSWER + EXTRA + gl_MaxDrawBuffers; }";
    shaderc_compile_options_t first = shaderc_compile_options_initialize();
    shaderc_compile_options_add_macro_definition(first, "EXTRA!", 5, "200!", 3);
    shaderc_compile_options_set_include_callbacks(first, resolve, release, "#define ANSWER 4000\n");
    shaderc_compile_options_set_limit(first, shaderc_limit_max_draw_buffers, 42);
    shaderc_compile_options_set_auto_bind_uniforms(first, true);
    shaderc_compile_options_set_binding_base(first, shaderc_uniform_kind_storage_buffer, 7);
    shaderc_compile_options_set_binding_base_for_stage(first, shaderc_vertex_shader,
                                                       shaderc_uniform_kind_storage_buffer, 9);
    shaderc_compile_options_t options = shaderc_compile_options_clone(first);
    shaderc_compile_options_release(first);
    shaderc_compile_options_set_optimization_level(options, shaderc_optimization_level_performance);
    shaderc_compile_options_set_target_env(options, shaderc_target_env_vulkan,
                                           shaderc_env_version_vulkan_1_2);

    report("options", compile(text, shaderc_compute_shader, "main", options), NULL);
    report("by stage", compile(text, shaderc_vertex_shader, "main", options), NULL);
    report("missing", compile("#version 450\n#include <other.h>\n", shaderc_vertex_shader, "main", options),
           "no such header");
    report("assembly",
           shaderc_compile_into_spv_assembly(compiler, text, strlen(text), shaderc_compute_shader, "input",
                                             "main", options),
           "OpEntryPoint GLCompute");
    report("preprocessed",
           shaderc_compile_into_preprocessed_text(compiler, text, strlen(text), shaderc_compute_shader,
                                                  "input", "main", options),
           "4000 + 200");

    shaderc_compile_options_set_source_language(options, shaderc_source_language_hlsl);
    shaderc_compile_options_set_hlsl_register_set_and_binding(options, "u1", "2", "3");
    report("hlsl",
           compile("RWBuffer<int> v : register(u1); [numthreads(1, 1, 1)] void run() { v[0] = 1234; }",
                   shaderc_compute_shader, "run", options),
           NULL);
    shaderc_compile_options_release(options);
}

int main(void)
{
    static const char empty[] = "#version 450\nvoid main() {}";
    static const char staged[] = "#version 450\n#pragma shader_stage(fragment)\nvoid main() {}";
    static const char assembly[] = "OpCapability Shader\n%int = OpTypeInt 32 1\n%c = OpConstant %int 5678\n";
    compiler = shaderc_compiler_initialize();
    report("plain", compile(empty, shaderc_vertex_shader, "main", NULL), NULL);
    report("default", compile(empty, shaderc_glsl_default_compute_shader, "main", NULL), NULL);
    report("overridden", compile(staged, shaderc_glsl_default_compute_shader, "main", NULL), NULL);
    report("inferred", compile(staged, shaderc_glsl_infer_from_source, "main", NULL), NULL);
    shaderc_compilation_result_t unstaged = compile(empty, shaderc_glsl_infer_from_source, "main", NULL);
    printf("no stage: status %d\n", shaderc_result_get_compilation_status(unstaged));
    shaderc_result_release(unstaged);
    report("wrong", compile("#version 450\nvoid main() { x; }", shaderc_vertex_shader, "main", NULL),
           "input:2:");
    report("assembled", shaderc_assemble_into_spv(compiler, assembly, strlen(assembly), NULL), NULL);
    use_options();

    int version = 0;
    shaderc_profile profile = shaderc_profile_none;
    bool is_parsed = shaderc_parse_version_profile("310es", &version, &profile);
    printf("%d %d %d\n", is_parsed, version, profile);
    printf("%d\n", shaderc_parse_version_profile("451", &version, &profile));
    shaderc_compiler_release(compiler);
    return 0;
}
