/* modules.c: the command lines of `sprig opt`, `dis`, `as` and `reflect`. */
#include "tools/sprig/dialects/common_options.h"

static void add_recipe(CommandLine *line, const Option *option, const char *value)
{
    VEC_PUSH(line->arena, line->passes, option->spelling);
}

static void add_pass_with_value(CommandLine *line, const Option *option, const char *value)
{
    VEC_PUSH(line->arena, line->passes,
             arena_format(line->arena, "%s=%s", option_name(line->arena, option), value));
}

static void insert_file(CommandLine *line, const Option *option, const char *path)
{
    command_line_insert_file(line, path);
}

// clang-format off
static const Option file_rows[] = {
    { "-o <file>", "Write to this file; - is standard output", TEXT(output) },
    { 0 },
};

static const Option target_rows[] = {
    { "--target-env <environment>", "vulkan1.0 to vulkan1.4, opengl4.5, or spv1.0 to spv1.6",
      option_set_environment },
    { 0 },
};

static const Option dis_rows[] = {
    { "--raw-id", "Write every id as its number", VALUE(options.assembly_style, SPRIG_ASSEMBLY_RAW) },
    { "--stable-ids", "Name ids as golden files do", VALUE(options.assembly_style, SPRIG_ASSEMBLY_STABLE) },
    { 0 },
};

static const Option opt_rows[] = {
    { "-S", "Write assembly", VALUE(options.output, SPRIG_OUTPUT_ASSEMBLY) },
    { "-O", "Optimize for speed", add_recipe },
    { "-Os", "Optimize for size", add_recipe },
    { "-Oconfig=<file>", "Take more options from a file", insert_file },
    { "--set-spec-const-default-value <settings>", "Give specialization constants new defaults: '0:4 1:true'",
      add_pass_with_value },
    { "--preserve-bindings", "Keep resources that nothing uses", FLAG(options.preserves_bindings) },
    { "--preserve-interface", "Keep inputs that nothing uses", FLAG(options.preserves_interface) },
    { "--preserve-spec-constants", "Keep specialization constants that nothing uses",
      FLAG(options.preserves_spec_constants) },
    { "--time-report", "Show the time that each pass took", FLAG(options.reports_time) },
    { "--skip-validation|--scalar-block-layout|--relax-block-layout|--skip-block-layout",
      "Accepted: these concern the validator, which sprig does not run", option_ignore },
    { 0 },
};
// clang-format on

static const OptionTable file_options = { "Output", file_rows };
static const OptionTable target_options = { "Target", target_rows };
const OptionTable assembly_options = { "Assembly", dis_rows };
static const OptionTable opt_options = { "Optimizer", opt_rows };

static void make_opt_job(CommandLine *line, const Input *input, Job *job)
{
    if (sprig_language_of_path(input->path) != SPRIG_LANGUAGE_ASSEMBLY)
        job->options.language = SPRIG_LANGUAGE_SPIRV;
    if (!line->output && !line->options.output)
        command_line_error(line, "name the output with -o, or ask for assembly with -S");
    add_output(line, job, line->output ? line->output : "-", FORMAT_PLAIN);
}

static void make_dis_job(CommandLine *line, const Input *input, Job *job)
{
    job->action = sprig_disassemble;
    add_output(line, job, line->output ? line->output : "-", FORMAT_PLAIN);
}

static void make_as_job(CommandLine *line, const Input *input, Job *job)
{
    job->action = sprig_assemble;
    if (line->inputs.count > 1)
        command_line_error(line, "several inputs cannot share one output file");
    add_output(line, job, line->output ? line->output : "out.spv", FORMAT_PLAIN);
}

static void make_reflect_job(CommandLine *line, const Input *input, Job *job)
{
    apply_positional_options(input, job);
    job->options.reflects = job->options.keeps_names = true;
    add_output(line, job, line->output ? line->output : "-", FORMAT_REFLECTION);
}

const Dialect opt_dialect = {
    .usage = "sprig opt [option...] [module] -o file\n\n"
             "Optimizes a module, or a .spvasm file, with the options of spirv-opt.",
    .tables = (const OptionTable *const[]){ &file_options, &target_options, &opt_options, &assembly_options,
                                            &trace_options, &general_options, NULL },
    .make_job = make_opt_job,
    .takes_passes = true,
    .reads_standard_input = true,
};

const Dialect dis_dialect = {
    .usage = "sprig dis [option...] [module]\n\nPrints a module in the standard assembly syntax.",
    .tables = (const OptionTable *const[]){ &file_options, &assembly_options, &general_options, NULL },
    .make_job = make_dis_job,
    .reads_standard_input = true,
};

const Dialect as_dialect = {
    .usage = "sprig as [option...] [file]\n\nAssembles a module, to out.spv unless another file is named.",
    .tables = (const OptionTable *const[]){ &file_options, &target_options, &general_options, NULL },
    .make_job = make_as_job,
    .reads_standard_input = true,
};

const Dialect reflect_dialect = {
    .usage =
        "sprig reflect [option...] file\n\n"
        "Prints the entry points, bindings, block layouts, push constants, locations and specialization\n"
        "constants of a shader or a module as JSON.",
    .tables = (const OptionTable *const[]){ &file_options, &glslc_source_options, &glslc_code_options,
                                            &glslc_binding_options, &general_options, NULL },
    .make_job = make_reflect_job,
    .joins_values = true,
};
