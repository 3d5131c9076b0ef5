/* glslc.c: the command line of `sprig` itself, which is glslc's. */
#include "tools/sprig/dialects/common_options.h"

static const Choice languages[] = { { "glsl", SPRIG_LANGUAGE_GLSL }, { "hlsl", SPRIG_LANGUAGE_HLSL }, { 0 } };

static const Choice formats[] = {
    { "bin", FORMAT_PLAIN }, { "c", FORMAT_INITIALIZER }, { "num", FORMAT_NUMBERS }, { 0 }
};

static void add_limits(CommandLine *line, const Option *option, Strings words)
{
    if (words.count % 2)
        command_line_error(line, "the limit '%s' lacks a value", VEC_LAST(words));
    for (uint32_t i = 0; i + 1 < words.count; i += 2) {
        const char *digits = words.items[i + 1];
        bool is_negative = digits[0] == '-';
        int32_t value = (int32_t)command_line_number(line, option, digits + is_negative);
        if (!line->error)
            VEC_PUSH(line->arena, line->limits,
                     (sprig_limit){ words.items[i], is_negative ? -value : value });
    }
}

static void set_limits(CommandLine *line, const Option *option, const char *value)
{
    Strings words = { 0 };
    split_words(line->arena, bytes_of(value), &words);
    add_limits(line, option, words);
}

static void read_limits(CommandLine *line, const Option *option, const char *path)
{
    add_limits(line, option, command_line_read_words(line, path));
}

static void set_binding_base(CommandLine *line, const Option *option, const char *value)
{
    sprig_binding_shift shift = { take_optional_stage(line, option, &value),
                                  (sprig_resource_class)option->value, SPRIG_ANY_SET };
    shift.shift = command_line_number(line, option, value);
    VEC_PUSH(line->arena, line->shifts, shift);
}

/* -E wins over -S, in either order. */
static void stop_early(CommandLine *line, const Option *option, const char *value)
{
    line->options.output = MAX(line->options.output, (sprig_output)option->value);
}

static void set_quoted_target(CommandLine *line, const Option *option, const char *value)
{
    line->rule_target = quote_for_make(line->arena, value);
}

// clang-format off
static const Option output_rows[] = {
    { "-o <file>", "Write to this file; - is standard output", TEXT(output) },
    { "-c", "Write NAME.spv for each input, in the current folder", FLAG(compiles_separately) },
    { "-S", "Write assembly", stop_early, .value = SPRIG_OUTPUT_ASSEMBLY },
    { "-E", "Only preprocess", stop_early, .value = SPRIG_OUTPUT_PREPROCESSED },
    { "-mfmt=<format>", "bin, c (an initializer) or num (a list of numbers)", CHOICE(format, formats) },
    { "--embed=<name>", "Write a C header with the module in an array of this name", option_set_array_name },
    { "-M|-MM", "Only write a rule for make that names the included files", FLAG(prints_dependencies) },
    { "-MD", "Also write that rule, to OUTPUT.d", FLAG(writes_depfile) },
    { "-MF <file>", "Write the rule to this file", TEXT(depfile) },
    { "-MT <target>", "The rule's target, as it is to be written", TEXT(rule_target) },
    { "-MQ <target>", "The rule's target, to be quoted for make", set_quoted_target },
    { 0 },
};

static const Option source_rows[] = {
    { "-x <language>", "glsl or hlsl, for the inputs after it", CHOICE(options.language, languages) },
    { "-fshader-stage=<stage>", "vert, frag, comp and so on, for the inputs after it",
      CHOICE(options.stage, stage_choices) },
    { "-fentry-point=<name>", "The HLSL function to compile, for the inputs after it", TEXT(options.entry_point) },
    { "-D <name>[=<value>]", "Define a macro", option_define },
    { "-U <name>", "Undefine a macro", option_undefine },
    { "-I <folder>", "Look for included files there", LIST(include_folders) },
    { "-std=<version>", "Override #version: 450, 450core, 310es", option_set_glsl_version },
    { "-flimit=<settings>", "Set gl_Max... constants: 'MaxDrawBuffers 4 MaxClipDistances 6'", set_limits },
    { "-flimit-file <file>", "Read such settings from a file", read_limits },
    { "-fhlsl-16bit-types", "Give HLSL's half 16 bits, and allow float16_t and int16_t",
      FLAG(options.hlsl_16bit_types) },
    { "-w", "Show no warnings", FLAG(options.ignores_warnings) },
    { "-Werror", "Make warnings errors", FLAG(options.warnings_are_errors) },
    { "-Wunreachable-code", "Warn of code that no branch reaches", FLAG(options.warns_unreachable_code) },
    { 0 },
};

static const Option code_rows[] = {
    { "--target-env=<environment>", "vulkan1.0 (the default) to vulkan1.4, or opengl",
      CHOICE(options.environment, environment_choices) },
    { "--target-spv=<version>", "spv1.0 to spv1.6; by default the environment's highest",
      CHOICE(options.spirv_version, spirv_version_choices) },
    { "-O", "Optimize for speed", VALUE(options.optimization, SPRIG_OPTIMIZE_SPEED) },
    { "-Os", "Optimize for size", VALUE(options.optimization, SPRIG_OPTIMIZE_SIZE) },
    { "-O0", "Do not optimize (the default)", VALUE(options.optimization, SPRIG_OPTIMIZE_NONE) },
    { "-g", "Add names, source text and lines", option_raise_debug, .value = SPRIG_DEBUG_LINES },
    { "-gV", "Add scopes, types and variables for a debugger", option_raise_debug, .value = SPRIG_DEBUG_VARIABLES },
    { "-gVS", "Add those and the source text", option_raise_debug, .value = SPRIG_DEBUG_VARIABLES_AND_TEXT },
    { "--keep-names", "Keep names when optimizing, for reflection", FLAG(options.keeps_names) },
    { "-fpreserve-bindings", "Keep resources that nothing uses", FLAG(options.preserves_bindings) },
    { "-finvert-y", "Negate the y of the position that is written", FLAG(options.inverts_y) },
    { "-fnan-clamp", "Let min, max and clamp prefer the operand that is not NaN", FLAG(options.clamps_nan) },
    { "-fhlsl-offsets", "Pack the members of GLSL blocks as HLSL does", FLAG(options.glsl_uses_hlsl_offsets) },
    { "-fhlsl-functionality1|-fhlsl_functionality1", "Record HLSL semantics and counter buffers",
      FLAG(options.hlsl_functionality1) },
    { "--time-report", "Show the time that each pass took", FLAG(options.reports_time) },
    { 0 },
};

static const Option binding_rows[] = {
    { "-fauto-bind-uniforms", "Bind resources that have no binding", FLAG(options.binds_automatically) },
    { "-fauto-map-locations", "Place variables that have no location", FLAG(options.maps_locations_automatically) },
    { "-fauto-combined-image-sampler", "Make textures combined image samplers, and drop samplers",
      FLAG(options.combines_image_samplers) },
    { "-fhlsl-iomap", "Bind HLSL resources by their registers", FLAG(options.hlsl_iomap) },
    { "-fsampler-binding-base [<stage>] <base>", "Add to the bindings of samplers",
      set_binding_base, .value = SPRIG_RESOURCE_SAMPLER },
    { "-ftexture-binding-base [<stage>] <base>", "Add to the bindings of textures",
      set_binding_base, .value = SPRIG_RESOURCE_TEXTURE },
    { "-fimage-binding-base [<stage>] <base>", "Add to the bindings of storage images",
      set_binding_base, .value = SPRIG_RESOURCE_IMAGE },
    { "-fubo-binding-base|-fcbuffer-binding-base [<stage>] <base>", "Add to the bindings of uniform buffers",
      set_binding_base, .value = SPRIG_RESOURCE_UNIFORM_BUFFER },
    { "-fssbo-binding-base [<stage>] <base>", "Add to the bindings of storage buffers",
      set_binding_base, .value = SPRIG_RESOURCE_STORAGE_BUFFER },
    { "-fuav-binding-base [<stage>] <base>", "Add to the bindings of HLSL's u registers",
      set_binding_base, .value = SPRIG_RESOURCE_UAV },
    { "-fresource-set-binding [<stage>] <register> <set> <binding>...", "Place HLSL resources one by one",
      option_bind_registers },
    { 0 },
};
// clang-format on

static const OptionTable output_options = { "Output", output_rows };
const OptionTable glslc_source_options = { "Source", source_rows, .shapes_code = true };
const OptionTable glslc_code_options = { "Code", code_rows, .shapes_code = true };
const OptionTable glslc_binding_options = { "Bindings", binding_rows, .shapes_code = true };

/* "dir/a.frag" gives "a.frag.spv", but "dir/a.glsl" gives "a.spv": only a stage's extension stays. */
static const char *separate_output(Arena *arena, const char *input, const char *extension)
{
    const char *name = path_base(input);
    const char *dot = strrchr(name, '.');
    size_t length = dot && !sprig_stage_of_path(dot) ? (size_t)(dot - name) : strlen(name);
    Text path = { .arena = arena };
    text_append(&path, name, length);
    text_add(&path, extension);
    return text_string(&path);
}

static const char *default_output(CommandLine *line, const char *input)
{
    if (line->options.output >= SPRIG_OUTPUT_PREPROCESSED || line->options.stop_after)
        return "-";
    if (line->options.output == SPRIG_OUTPUT_ASSEMBLY)
        return separate_output(line->arena, input, ".spvasm");
    if (line->compiles_separately)
        return separate_output(line->arena, input, ".spv");
    if (line->inputs.count > 1)
        command_line_error(line, "several inputs cannot be linked; use -c to compile each by itself");
    return "a.spv";
}

static void make_job(CommandLine *line, const Input *input, Job *job)
{
    apply_positional_options(input, job);
    Format format = line->array_name ? FORMAT_WORD_ARRAY : line->format;
    if (format && (line->options.output || line->prints_dependencies))
        command_line_error(line, "-mfmt and --embed apply to binary output, not to that of -S, -E or -M");
    if ((line->depfile || line->rule_target) && !line->writes_depfile && !line->prints_dependencies)
        command_line_error(line, "-MF, -MT and -MQ need -M or -MD");

    if (line->prints_dependencies) {
        job->options.output = SPRIG_OUTPUT_PREPROCESSED;
        job->options.ignores_warnings = true;
        const char *path = line->depfile ? line->depfile : line->output;
        add_depfile(line, job, path ? path : "-", separate_output(line->arena, input->path, ".spv"));
        return;
    }
    if (sprig_language_of_path(input->path) == SPRIG_LANGUAGE_ASSEMBLY) {
        job->options.language = SPRIG_LANGUAGE_ASSEMBLY;
        if (!line->options.output && !line->options.optimization && !line->passes.count)
            job->action = sprig_assemble;
    }
    const char *output = line->output ? line->output : default_output(line, input->path);
    add_output(line, job, output, format);
    if (line->writes_depfile) {
        const char *product =
            path_is_stream(output) ? separate_output(line->arena, input->path, ".spv") : output;
        add_depfile(line, job, line->depfile ? line->depfile : arena_format(line->arena, "%s.d", product),
                    product);
    }
}

const Dialect glslc_dialect = {
    .usage =
        "sprig [option...] file...\n"
        "       sprig COMMAND [option...] file...\n\n"
        "Compiles GLSL and HLSL to SPIR-V, with the options of glslc. A file named - is standard input.\n"
        "Commands: opt, dis, as, reflect, golden, explain, printf, glslang, dxc. Each has its own --help.",
    .tables = (const OptionTable *const[]){ &output_options, &glslc_source_options, &glslc_code_options,
                                            &glslc_binding_options, &assembly_options, &trace_options,
                                            &general_options, NULL },
    .make_job = make_job,
    .joins_values = true,
    .takes_passes = true,
};
