/* common_options.h: the tables, choices and handlers that several dialects share. */
#ifndef TOOLS_SPRIG_DIALECTS_COMMON_OPTIONS_H
#define TOOLS_SPRIG_DIALECTS_COMMON_OPTIONS_H

#include "tools/sprig/command_line.h"

/* --help, --version, -j, --job-file and colour. */
extern const OptionTable general_options;
extern const OptionTable assembly_options, trace_options;
/* What glslc's options say about source, and about the module to be made of it. */
extern const OptionTable glslc_source_options, glslc_code_options, glslc_binding_options;

extern const Choice stage_choices[], environment_choices[], spirv_version_choices[];

OptionHandler option_define, option_undefine, option_set_glsl_version, option_set_array_name;
/* To the row's value, or to one of its choices. -gV with -g is -gV, in either order. */
OptionHandler option_raise_debug;
/* An environment, a version of SPIR-V or both, as SPIRV-Tools and DXC spell them. */
OptionHandler option_set_environment;
/* An optional stage, then triples of a register, a set and a binding. */
OptionHandler option_bind_registers;

/* Takes the next word if `*word` names a stage. */
sprig_stage take_optional_stage(CommandLine *line, const Option *option, const char **word);

void add_output(CommandLine *line, Job *job, const char *path, Format format);
/* Adds a rule for make, whose target is `product` unless the line names one. */
void add_depfile(CommandLine *line, Job *job, const char *path, const char *product);
/* Gives a job the language, stage and entry point that were in force at its input. */
void apply_positional_options(const Input *input, Job *job);

#endif
