/* dxc.c: the command line of `sprig dxc`, which is that of DXC's SPIR-V back end. */
#include "tools/sprig/dialects/common_options.h"

// clang-format off
static const Choice profiles[] = {
    { "vs", SPRIG_STAGE_VERTEX },   { "hs", SPRIG_STAGE_TESS_CONTROL }, { "ds", SPRIG_STAGE_TESS_EVALUATION },
    { "gs", SPRIG_STAGE_GEOMETRY }, { "ps", SPRIG_STAGE_FRAGMENT },     { "cs", SPRIG_STAGE_COMPUTE },
    { "as", SPRIG_STAGE_TASK },     { "ms", SPRIG_STAGE_MESH },         { "lib", SPRIG_STAGE_AUTOMATIC },
    { 0 },
};

static const Choice debug_kinds[] = {
    { "file", SPRIG_DEBUG_LINES }, { "source", SPRIG_DEBUG_LINES }, { "line", SPRIG_DEBUG_LINES },
    { "tool", SPRIG_DEBUG_LINES }, { "vulkan", SPRIG_DEBUG_VARIABLES },
    { "vulkan-with-source", SPRIG_DEBUG_VARIABLES_AND_TEXT },
    { 0 },
};

static const Choice versions[] = { { "2016", 2016 }, { "2017", 2017 }, { "2018", 2018 }, { "2021", 2021 }, { 0 } };
// clang-format on

static void set_profile(CommandLine *line, const Option *option, const char *value)
{
    size_t length = strcspn(value, "_");
    const Choice *profile = find_choice(profiles, arena_string(line->arena, value, length));
    const char *model = value + length;
    if (profile && strlen(model) >= 4 && strchr("456", model[1]) && model[2] == '_' && is_number(model + 3))
        line->options.stage = (sprig_stage)profile->value;
    else
        command_line_error(line, "invalid profile '%s'; -T takes the likes of ps_6_0, cs_6_6 and lib_6_3",
                           value);
}

static void set_row_major(CommandLine *line, const Option *option, const char *value)
{
    line->options.hlsl_row_major = option->value;
}

static void set_optimizing(CommandLine *line, const Option *option, const char *value)
{
    line->skips_optimizer = !option->value;
}

static void add_shift(CommandLine *line, const Option *option, const char *value)
{
    sprig_register_shift shift = { .letter = (char)option->value };
    shift.shift = command_line_number(line, option, value);
    const char *space = command_line_take(line, option);
    shift.space = strcmp(space, "all") ? command_line_number(line, option, space) : SPRIG_ANY_SET;
    VEC_PUSH(line->arena, line->register_shifts, shift);
}

// clang-format off
static const Option output_rows[] = {
    { "-Fo <file>", "Write the module", TEXT(output) },
    { "-Fh <file>", "Write a C header", TEXT(header) },
    { "-Vn <name>", "The name of its array, in place of g_ENTRY", option_set_array_name },
    { "-Fc <file>", "Write assembly, which is printed if no file is named", TEXT(listing) },
    { "-MD", "Also write a rule for make, to OUTPUT.d", FLAG(writes_depfile) },
    { "-MF <file>", "Write that rule to this file", TEXT(depfile) },
    { "-nologo|-Ges|-Vd|-Qembed_debug", "Accepted, and without effect", option_ignore },
    { "-help", "Show this text", VALUE(request, REQUEST_HELP) },
    { 0 },
};

static const Option source_rows[] = {
    { "-T <profile>", "The stage: ps_6_0, vs_6_0, cs_6_6, lib_6_3 and so on", set_profile },
    { "-E <name>", "The function to compile", TEXT(options.entry_point) },
    { "-D <name>[=<value>]", "Define a macro", option_define, .value = 1 },
    { "-I <folder>", "Look for included files there", LIST(include_folders) },
    { "-HV <year>", "The version of HLSL: 2016, 2017, 2018 or 2021", CHOICE(options.hlsl_version, versions) },
    { "-enable-16bit-types", "Give HLSL real 16-bit types", FLAG(options.hlsl_16bit_types) },
    { "-Zpr", "Matrices are row-major", set_row_major, .value = true },
    { "-Zpc", "Matrices are column-major (the default)", set_row_major, .value = false },
    { "-no-warnings", "Show no warnings", FLAG(options.ignores_warnings) },
    { "-WX", "Make warnings errors", FLAG(options.warnings_are_errors) },
    { 0 },
};

static const Option code_rows[] = {
    { "-spirv", "Compile to SPIR-V; required", FLAG(targets_spirv) },
    { "-fspv-target-env=<environment>", "vulkan1.0 (the default) to vulkan1.4, or vulkan1.1spirv1.4",
      option_set_environment },
    { "-O1|-O2|-O3", "Optimize (the default)", set_optimizing, .value = true },
    { "-O0|-Od", "Only legalize", set_optimizing, .value = false },
    { "-Zi", "Add source text and lines", option_raise_debug, .value = SPRIG_DEBUG_LINES },
    { "-fspv-debug=<kind>", "line, vulkan or vulkan-with-source", option_raise_debug, .choices = debug_kinds },
    { "-fspv-extension=<name>", "Allow only the extensions named so; KHR is all of SPV_KHR_",
      LIST(allowed_extensions) },
    { "-fspv-entrypoint-name=<name>", "The entry point's name in the module", TEXT(options.entry_point_name) },
    { "-fspv-reflect", "Record semantics and counter buffers", FLAG(options.hlsl_functionality1) },
    { "-fspv-preserve-bindings", "Keep resources that nothing uses", FLAG(options.preserves_bindings) },
    { "-fspv-preserve-interface", "Keep inputs that nothing uses", FLAG(options.preserves_interface) },
    { "-fvk-use-dx-layout", "Lay out buffers as Direct3D does",
      VALUE(options.hlsl_layout, SPRIG_HLSL_LAYOUT_DIRECTX) },
    { "-fvk-use-gl-layout", "Lay them out by std140 and std430",
      VALUE(options.hlsl_layout, SPRIG_HLSL_LAYOUT_OPENGL) },
    { "-fvk-use-scalar-layout", "Align each member to its scalars",
      VALUE(options.hlsl_layout, SPRIG_HLSL_LAYOUT_SCALAR) },
    { "-fvk-invert-y", "Negate the y of the position that is written", FLAG(options.inverts_y) },
    { "-fvk-b-shift <shift> <space>", "Add to the bindings of b registers in a space, or in all",
      add_shift, .value = 'b' },
    { "-fvk-s-shift <shift> <space>", "The same for s registers", add_shift, .value = 's' },
    { "-fvk-t-shift <shift> <space>", "The same for t registers", add_shift, .value = 't' },
    { "-fvk-u-shift <shift> <space>", "The same for u registers", add_shift, .value = 'u' },
    { 0 },
};
// clang-format on

static const OptionTable output_options = { "Output", output_rows };
static const OptionTable source_options = { "Source", source_rows, .shapes_code = true };
static const OptionTable code_options = { "Code", code_rows, .shapes_code = true };

static void make_job(CommandLine *line, const Input *input, Job *job)
{
    sprig_options *options = &job->options;
    options->language = SPRIG_LANGUAGE_HLSL;
    options->optimization = line->skips_optimizer ? SPRIG_OPTIMIZE_NONE : SPRIG_OPTIMIZE_SPEED;
    options->keeps_names = true;
    if (!line->targets_spirv)
        command_line_error(line, "sprig only compiles to SPIR-V; add -spirv");
    if (!job->array_name)
        job->array_name =
            arena_format(line->arena, "g_%s", options->entry_point ? options->entry_point : "main");

    if (line->output)
        add_output(line, job, line->output, FORMAT_PLAIN);
    if (line->header)
        add_output(line, job, line->header, FORMAT_BYTE_ARRAY);
    const char *product = job->outputs.count ? job->outputs.items[0].path : line->listing;
    if ((line->depfile || line->writes_depfile) && !product)
        command_line_error(line, "-MD and -MF need an output file");
    else if (line->depfile || line->writes_depfile)
        add_depfile(line, job, line->depfile ? line->depfile : arena_format(line->arena, "%s.d", product),
                    product);
    if (line->listing || !product)
        add_output(line, job, line->listing ? line->listing : "-", FORMAT_ASSEMBLY);
}

const Dialect dxc_dialect = {
    .usage = "sprig dxc -spirv -T profile [option...] file\n\nCompiles HLSL with the options of DXC.",
    .tables = (const OptionTable *const[]){ &output_options, &source_options, &code_options, &general_options,
                                            NULL },
    .make_job = make_job,
    .joins_values = true,
};
