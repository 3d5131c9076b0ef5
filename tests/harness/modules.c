/* modules.c: compiling, validating and running modules in tests. */
#include "tests/harness/harness.h"

Module try_compile_file(const char *path, const char *flags)
{
    Arena *arena = test_arena();
    Strings words = { 0 };
    ck_assert(split_words(arena, bytes_of(flags), &words));
    VEC_PUSH(arena, words, path);
    CommandLine line = command_line_new(arena, &glslc_dialect);
    Jobs jobs = { 0 };
    if (!command_line_parse(&line, words) || !command_line_make_jobs(&line, &jobs))
        ck_abort_msg("%s: %s", path, line.error);

    /* A worker for each module, so that all results stay. */
    Worker *worker = ARENA_NEW(arena, Worker);
    worker_init(worker);
    const sprig_result *result = job_compile(worker, jobs.items);
    const sprig_options *options = &jobs.items->options;
    return (Module){ result->data, result->size / sizeof(uint32_t), options->environment,
                     (options->language ? options->language : sprig_language_of_path(path)) ==
                         SPRIG_LANGUAGE_HLSL,
                     result };
}

Module try_compile_text(const char *name, const char *text, const char *flags)
{
    write_scratch(name, text);
    return try_compile_file(scratch_path(name), flags);
}

Module compile_file(const char *path, const char *flags)
{
    Module module = try_compile_file(path, flags);
    ck_assert_msg(module.words, "with '%s':\n%s", flags, module.result->messages);
    return module;
}

Module compile_text(const char *name, const char *text, const char *flags)
{
    write_scratch(name, text);
    return compile_file(scratch_path(name), flags);
}

const char *disassemble(Module module)
{
    sprig_source source = { "module", module.words, module.count * sizeof(uint32_t) };
    const sprig_result *result = sprig_disassemble(sprig_compiler_new(NULL), &source, NULL);
    ck_assert_msg(result->data, "%s", result->messages);
    return result->data;
}

/* The one that was asked for, or else the oldest that takes the module's version. */
static const char *environment_name(Module module)
{
    static const char *const names[] = { "",          "vulkan1.0", "vulkan1.1", "vulkan1.2",
                                         "vulkan1.3", "vulkan1.4", "opengl4.5" };
    static const sprig_environment by_version[] = { SPRIG_VULKAN_1_0, SPRIG_VULKAN_1_1, SPRIG_VULKAN_1_1,
                                                    SPRIG_VULKAN_1_1, SPRIG_VULKAN_1_2, SPRIG_VULKAN_1_2,
                                                    SPRIG_VULKAN_1_3 };
    uint32_t minor = MIN(module.words[1] >> 8 & 0xFF, COUNT_OF(by_version) - 1);
    return names[MAX(module.environment, by_version[minor])];
}

/* A validator from before Vulkan 1.4 lacks what SPIR-V has gained since, and misjudges debug pointer types.
 */
static bool is_beyond_validator(const char *complaint)
{
    static const char *const signs[] = { "Unrecognized target env",
                                         "Invalid capability operand",
                                         "Invalid opcode",
                                         "Invalid extended instruction number",
                                         "Invalid decoration operand",
                                         "Base Type must be a result id of DebugTypeBasic" };
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        if (strstr(complaint, signs[i]))
            return !strstr(run_shell("\"$SPIRV_VAL\" --help").output, "vulkan1.4");
    }
    return false;
}

const char *validate(Module module, const char *flags)
{
    Bytes bytes = { (const char *)module.words, module.count * sizeof(uint32_t) };
    ck_assert_int_eq(system_write_file(test_arena(), scratch_path(".module.spv"), bytes), 0);
    Outcome outcome = run_shell("\"$SPIRV_VAL\" --target-env %s %s %s .module.spv", environment_name(module),
                                module.is_hlsl ? "--relax-block-layout" : "", flags);
    if (outcome.status && is_beyond_validator(outcome.errors))
        skip_test("this spirv-val is too old for the module");
    return outcome.status ? outcome.errors : NULL;
}

void assert_valid(Module module, const char *flags)
{
    const char *complaint = validate(module, flags);
    ck_assert_msg(!complaint, "spirv-val: %s", complaint);
}

void run_compute(Module module, uint32_t *words, size_t count)
{
    DeviceBuffer buffer = { .words = words, .count = count };
    const char *error = device_dispatch(&(Dispatch){ module.words, module.count, &buffer, 1 });
    ck_assert_msg(!error, "%s", error);
}
