/* glslang.c: the command line of `sprig glslang`, which is glslangValidator's. */
#include "tools/sprig/dialects/common_options.h"

static void set_client(CommandLine *line, const Option *option, const char *value)
{
    static const Choice clients[] = { { "vulkan100", SPRIG_VULKAN_1_0 },
                                      { "opengl100", SPRIG_OPENGL_4_5 },
                                      { 0 } };
    int client = option->value ? option->value : command_line_choice(line, option, clients, value);
    bool is_opengl = line->options.environment == SPRIG_OPENGL_4_5;
    if (!line->options.environment)
        line->options.environment = (sprig_environment)client;
    else if (is_opengl != (client == SPRIG_OPENGL_4_5))
        command_line_error(line, "the target cannot be both Vulkan and OpenGL");
    line->targets_spirv = true;
}

static void set_target(CommandLine *line, const Option *option, const char *value)
{
    if (strncmp(value, "spirv", 5) == 0) {
        const char *version = arena_format(line->arena, "spv%s", value + 5);
        line->options.spirv_version =
            (uint32_t)command_line_choice(line, option, spirv_version_choices, version);
    } else {
        line->options.environment =
            (sprig_environment)command_line_choice(line, option, environment_choices, value);
    }
    line->targets_spirv = true;
}

static void read_standard_input(CommandLine *line, const Option *option, const char *value)
{
    command_line_add_input(line, "-");
}

/* One shift for all sets, or pairs of a shift and a set. */
static void add_shifts(CommandLine *line, const Option *option, const char *value)
{
    sprig_binding_shift shift = { take_optional_stage(line, option, &value),
                                  (sprig_resource_class)option->value };
    for (;; value = command_line_take(line, option)) {
        shift.shift = command_line_number(line, option, value);
        shift.set = SPRIG_ANY_SET;
        if (is_number(command_line_peek(line)))
            shift.set = command_line_number(line, option, command_line_take(line, option));
        VEC_PUSH(line->arena, line->shifts, shift);
        if (!is_number(command_line_peek(line)))
            return;
    }
}

// clang-format off
static const Option output_rows[] = {
    { "-o <file>", "Write to this file, in place of STAGE.spv", TEXT(output) },
    { "-x", "Write a list of numbers", VALUE(format, FORMAT_NUMBERS) },
    { "--vn|--variable-name <name>", "Write a C header with an array of this name", option_set_array_name },
    { "--depfile <file>", "Also write a rule for make that names the included files", TEXT(depfile) },
    { "-E", "Only preprocess, to standard output", VALUE(options.output, SPRIG_OUTPUT_PREPROCESSED) },
    { "--stdin", "Read standard input; needs -S", read_standard_input },
    { "--quiet", "Do not print the input's name", FLAG(is_quiet) },
    { "-l|-t|--error-column|--enhanced-msgs", "Accepted, and without effect", option_ignore },
    { "-v", "Show the version", VALUE(request, REQUEST_VERSION) },
    { 0 },
};

static const Option source_rows[] = {
    { "-S <stage>", "vert, frag, comp and so on", CHOICE(options.stage, stage_choices) },
    { "-D", "The input is HLSL", VALUE(options.language, SPRIG_LANGUAGE_HLSL) },
    { "-e|--entry-point <name>", "The entry point's name", TEXT(options.entry_point_name) },
    { "--source-entrypoint|--sep <name>", "Its name in the source, where that differs", TEXT(options.entry_point) },
    { "-D<name>[=<value>]", "Define a macro", option_define },
    { "--define-macro|--D <name>[=<value>]", "Define a macro", option_define },
    { "-U<name>", "Undefine a macro", option_undefine },
    { "--undef-macro|--U <name>", "Undefine a macro", option_undefine },
    { "-I<folder>", "Look for included files there", LIST(include_folders) },
    { "--glsl-version <version>", "Override #version: 450, 310es", option_set_glsl_version },
    { "--hlsl-enable-16bit-types", "Give HLSL real 16-bit types", FLAG(options.hlsl_16bit_types) },
    { "-w|--suppress-warnings", "Show no warnings", FLAG(options.ignores_warnings) },
    { 0 },
};

static const Option code_rows[] = {
    { "-V|-V100", "Compile for Vulkan", set_client, .value = SPRIG_VULKAN_1_0 },
    { "-G|-G100", "Compile for OpenGL", set_client, .value = SPRIG_OPENGL_4_5 },
    { "--client <client>", "vulkan100 or opengl100", set_client },
    { "--target-env <target>", "vulkan1.0 to vulkan1.4, opengl, or spirv1.0 to spirv1.6", set_target },
    { "-O", "Optimize for speed", VALUE(options.optimization, SPRIG_OPTIMIZE_SPEED) },
    { "-Os", "Optimize for size", VALUE(options.optimization, SPRIG_OPTIMIZE_SIZE) },
    { "-Od", "Do not optimize (the default)", VALUE(options.optimization, SPRIG_OPTIMIZE_NONE) },
    { "-g", "Add source text and lines", option_raise_debug, .value = SPRIG_DEBUG_LINES },
    { "-gV", "Add scopes, types and variables for a debugger", option_raise_debug, .value = SPRIG_DEBUG_VARIABLES },
    { "-gVS", "Add those and the source text", option_raise_debug, .value = SPRIG_DEBUG_VARIABLES_AND_TEXT },
    { "-g0", "Leave out names and debug information", FLAG(strips_names) },
    { "--invert-y|--iy", "Negate the y of the position that is written", FLAG(options.inverts_y) },
    { "--nan-clamp", "Let min, max and clamp prefer the operand that is not NaN", FLAG(options.clamps_nan) },
    { "--hlsl-offsets", "Pack the members of GLSL blocks as HLSL does", FLAG(options.glsl_uses_hlsl_offsets) },
    { "-fhlsl_functionality1", "Record HLSL semantics and counter buffers", FLAG(options.hlsl_functionality1) },
    { 0 },
};

#define SHIFT(names, what, class) \
    { names " [<stage>] <shift> [<set>]...", "Add to the bindings of " what, add_shifts, .value = (class) }

static const Option binding_rows[] = {
    { "--auto-map-bindings|--auto-map-binding|--amb", "Bind resources that have no binding",
      FLAG(options.binds_automatically) },
    { "--auto-map-locations|--aml", "Place variables that have no location",
      FLAG(options.maps_locations_automatically) },
    { "--auto-sampled-textures", "Make textures combined image samplers, and drop samplers",
      FLAG(options.combines_image_samplers) },
    { "--hlsl-iomap|--hlsl-iomapper|--hlsl-iomapping", "Bind HLSL resources by their registers",
      FLAG(options.hlsl_iomap) },
    SHIFT("--shift-sampler-binding|--shift-sampler-bindings|--ssb", "samplers", SPRIG_RESOURCE_SAMPLER),
    SHIFT("--shift-texture-binding|--shift-texture-bindings|--stb", "textures", SPRIG_RESOURCE_TEXTURE),
    SHIFT("--shift-image-binding|--shift-image-bindings|--sib", "storage images", SPRIG_RESOURCE_IMAGE),
    SHIFT("--shift-ubo-binding|--shift-UBO-binding|--shift-ubo-bindings|--sub", "uniform buffers",
          SPRIG_RESOURCE_UNIFORM_BUFFER),
    SHIFT("--shift-cbuffer-binding|--shift-cbuffer-bindings|--scb", "uniform buffers",
          SPRIG_RESOURCE_UNIFORM_BUFFER),
    SHIFT("--shift-ssbo-binding|--shift-ssbo-bindings|--sbb", "storage buffers", SPRIG_RESOURCE_STORAGE_BUFFER),
    SHIFT("--shift-uav-binding|--shift-uav-bindings|--suavb", "HLSL's u registers", SPRIG_RESOURCE_UAV),
    { "--resource-set-binding|--resource-set-bindings|--rsb [<stage>] <register> <set> <binding>...",
      "Place HLSL resources one by one", option_bind_registers },
    { 0 },
};
// clang-format on

static const OptionTable output_options = { "Output", output_rows };
static const OptionTable source_options = { "Source", source_rows, .shapes_code = true };
static const OptionTable code_options = { "Code", code_rows, .shapes_code = true };
static const OptionTable binding_options = { "Bindings", binding_rows, .shapes_code = true };

static const char *default_output(CommandLine *line, const Job *job)
{
    sprig_stage stage = job->options.stage ? job->options.stage : sprig_stage_of_path(job->input);
    if (stage)
        return arena_format(line->arena, "%s.spv", sprig_stage_name(stage));
    command_line_error(line, "the name '%s' tells no stage; use -S", job->input);
    return "";
}

static void make_job(CommandLine *line, const Input *input, Job *job)
{
    static const char *const strip[] = { "--strip-debug" };
    sprig_options *options = &job->options;
    if (!options->entry_point)
        options->entry_point = options->entry_point_name;
    options->keeps_names = !line->strips_names;
    if (line->strips_names) {
        options->debug = SPRIG_DEBUG_NONE;
        options->passes = strip;
        options->pass_count = COUNT_OF(strip);
    }
    if (options->output == SPRIG_OUTPUT_PREPROCESSED) {
        add_output(line, job, "-", FORMAT_PLAIN);
        return;
    }
    if (!line->targets_spirv)
        command_line_error(line, "sprig only compiles to SPIR-V; add -V for Vulkan or -G for OpenGL");
    const char *output = line->output ? line->output : default_output(line, job);
    job->announces_input = !line->is_quiet && !path_is_stream(output);
    add_output(line, job, output, line->array_name ? FORMAT_WORD_ARRAY : line->format);
    if (line->depfile)
        add_depfile(line, job, line->depfile, output);
}

const Dialect glslang_dialect = {
    .usage = "sprig glslang -V [option...] file...\n\nCompiles with the options of glslangValidator.",
    .tables = (const OptionTable *const[]){ &output_options, &source_options, &code_options, &binding_options,
                                            &general_options, NULL },
    .make_job = make_job,
};
