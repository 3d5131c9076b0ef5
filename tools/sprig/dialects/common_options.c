/* common_options.c: see common_options.h. */
#include "tools/sprig/dialects/common_options.h"

#include <stdlib.h>

// clang-format off
const Choice stage_choices[] = {
    { "vert", SPRIG_STAGE_VERTEX },          { "vertex", SPRIG_STAGE_VERTEX },
    { "tesc", SPRIG_STAGE_TESS_CONTROL },    { "tesscontrol", SPRIG_STAGE_TESS_CONTROL },
    { "tese", SPRIG_STAGE_TESS_EVALUATION }, { "tesseval", SPRIG_STAGE_TESS_EVALUATION },
    { "geom", SPRIG_STAGE_GEOMETRY },        { "geometry", SPRIG_STAGE_GEOMETRY },
    { "frag", SPRIG_STAGE_FRAGMENT },        { "fragment", SPRIG_STAGE_FRAGMENT },
    { "comp", SPRIG_STAGE_COMPUTE },         { "compute", SPRIG_STAGE_COMPUTE },
    { "task", SPRIG_STAGE_TASK },            { "mesh", SPRIG_STAGE_MESH },
    { "rgen", SPRIG_STAGE_RAY_GENERATION },  { "rint", SPRIG_STAGE_INTERSECTION },
    { "rahit", SPRIG_STAGE_ANY_HIT },        { "rchit", SPRIG_STAGE_CLOSEST_HIT },
    { "rmiss", SPRIG_STAGE_MISS },           { "rcall", SPRIG_STAGE_CALLABLE },
    { 0 },
};

const Choice environment_choices[] = {
    { "vulkan", SPRIG_VULKAN_1_0 },    { "vulkan1.0", SPRIG_VULKAN_1_0 }, { "vulkan1.1", SPRIG_VULKAN_1_1 },
    { "vulkan1.2", SPRIG_VULKAN_1_2 }, { "vulkan1.3", SPRIG_VULKAN_1_3 }, { "vulkan1.4", SPRIG_VULKAN_1_4 },
    { "opengl", SPRIG_OPENGL_4_5 },    { "opengl4.5", SPRIG_OPENGL_4_5 },
    { 0 },
};

const Choice spirv_version_choices[] = {
    { "spv1.0", SPRIG_SPIRV(1, 0) }, { "spv1.1", SPRIG_SPIRV(1, 1) }, { "spv1.2", SPRIG_SPIRV(1, 2) },
    { "spv1.3", SPRIG_SPIRV(1, 3) }, { "spv1.4", SPRIG_SPIRV(1, 4) }, { "spv1.5", SPRIG_SPIRV(1, 5) },
    { "spv1.6", SPRIG_SPIRV(1, 6) },
    { 0 },
};
// clang-format on

static void set_colour(CommandLine *line, const Option *option, const char *value)
{
    line->options.colours_messages = option->value;
}

static const Option general_rows[] = {
    { "-j <count>", "Use this many threads; 0 is one for each processor", NUMBER(thread_count) },
    { "--job-file <file>", "Run a job for each line of arguments in the file", TEXT(job_file) },
    { "-fcolor-diagnostics", "Colour messages, as on a terminal", set_colour, .value = true },
    { "-fno-color-diagnostics", "Never colour messages", set_colour, .value = false },
    HELP_OPTION,
    { "--version", "Show the version", VALUE(request, REQUEST_VERSION) },
    { 0 },
};

const OptionTable general_options = { "General", general_rows };

void option_define(CommandLine *line, const Option *option, const char *value)
{
    size_t length = strcspn(value, "=");
    /* For glslc and glslang, a macro without a value is empty; for DXC it is 1. */
    const char *implied = option->value ? "1" : "";
    sprig_macro macro = { arena_string(line->arena, value, length),
                          value[length] ? value + length + 1 : implied };
    if (!length)
        command_line_error(line, "'%s' lacks the name of a macro", option_name(line->arena, option));
    VEC_PUSH(line->arena, line->macros, macro);
}

void option_undefine(CommandLine *line, const Option *option, const char *value)
{
    VEC_PUSH(line->arena, line->macros, (sprig_macro){ value, NULL });
}

void option_set_glsl_version(CommandLine *line, const Option *option, const char *value)
{
    static const Choice profiles[] = {
        { "", false }, { "core", false }, { "compatibility", false }, { "es", true }, { 0 }
    };
    const Choice *profile = strspn(value, "0123456789") == 3 ? find_choice(profiles, value + 3) : NULL;
    if (!profile || value[0] == '0') {
        command_line_error(line, "invalid value '%s' for '%s'; it takes the likes of 450, 450core and 310es",
                           value, option_name(line->arena, option));
        return;
    }
    line->options.glsl_version = (uint32_t)strtoul(value, NULL, 10);
    line->options.glsl_es = profile->value;
}

void option_set_array_name(CommandLine *line, const Option *option, const char *value)
{
    size_t length = strspn(value, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789");
    if (!length || value[length] || (value[0] >= '0' && value[0] <= '9'))
        command_line_error(line, "'%s' needs a C identifier, not '%s'", option_name(line->arena, option),
                           value);
    line->array_name = value;
}

void option_raise_debug(CommandLine *line, const Option *option, const char *value)
{
    int level = option->choices ? command_line_choice(line, option, option->choices, value) : option->value;
    line->options.debug = MAX(line->options.debug, (sprig_debug)level);
}

void option_set_environment(CommandLine *line, const Option *option, const char *value)
{
    sprig_options *options = &line->options;
    const Choice *version = find_choice(spirv_version_choices, value);
    if (version) {
        options->spirv_version = (uint32_t)version->value;
    } else if (strcmp(value, "vulkan1.1spv1.4") == 0 || strcmp(value, "vulkan1.1spirv1.4") == 0) {
        options->environment = SPRIG_VULKAN_1_1;
        options->spirv_version = SPRIG_SPIRV(1, 4);
    } else {
        options->environment =
            (sprig_environment)command_line_choice(line, option, environment_choices, value);
    }
}

sprig_stage take_optional_stage(CommandLine *line, const Option *option, const char **word)
{
    const Choice *stage = find_choice(stage_choices, *word);
    if (!stage)
        return SPRIG_STAGE_AUTOMATIC;
    *word = command_line_take(line, option);
    return (sprig_stage)stage->value;
}

void option_bind_registers(CommandLine *line, const Option *option, const char *value)
{
    sprig_stage stage = take_optional_stage(line, option, &value);
    for (;;) {
        sprig_register_binding binding = { stage, value };
        binding.set = command_line_number(line, option, command_line_take(line, option));
        binding.binding = command_line_number(line, option, command_line_take(line, option));
        VEC_PUSH(line->arena, line->registers, binding);
        /* Another triple has a number as its second word; an input or an option does not. */
        const Strings *words = &line->words;
        if (words->count < 3 || VEC_LAST(*words)[0] == '-' || !is_number(words->items[words->count - 2]))
            return;
        value = command_line_take(line, option);
    }
}

void add_output(CommandLine *line, Job *job, const char *path, Format format)
{
    VEC_PUSH(line->arena, job->outputs, (Output){ path, format });
}

void add_depfile(CommandLine *line, Job *job, const char *path, const char *product)
{
    job->rule_target = line->rule_target ? line->rule_target : quote_for_make(line->arena, product);
    add_output(line, job, path, FORMAT_DEPENDENCIES);
}

void apply_positional_options(const Input *input, Job *job)
{
    job->options.language = input->language;
    job->options.stage = input->stage;
    job->options.entry_point = input->entry_point;
}
