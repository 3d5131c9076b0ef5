/* command_line.h: command lines, parsed from tables of options into jobs.
 *
 * A dialect is a tool's command line: its tables, and a function that makes a job of each input.
 * The same tables give the help text, and through that the manual page and shell completion.
 */
#ifndef TOOLS_SPRIG_COMMAND_LINE_H
#define TOOLS_SPRIG_COMMAND_LINE_H

#include "tools/sprig/job.h"

typedef struct CommandLine CommandLine;
typedef struct Option Option;

/* A list of these ends with a null name. */
typedef struct Choice {
    const char *name;
    int value;
} Choice;

typedef void OptionHandler(CommandLine *line, const Option *option, const char *value);

struct Option {
    /* As help shows it, which also tells how it is parsed: "-c" is alone; "-std=<version>" and "-D<name>"
     * have their value attached; "-o <file>" has it next, or after a '='. "-h|--help" has two names. */
    const char *spelling;
    const char *help;
    OptionHandler *handle;
    size_t field; /* the offset of what the handler sets */
    int value;
    const Choice *choices;
};

OptionHandler option_set_flag, option_set_value, option_set_text, option_set_number, option_set_choice,
    option_add_text, option_ignore;

/* The rest of a row. A command with settings of its own keeps them in a struct that begins with its
 * CommandLine, and writes `option_set_flag, offsetof(Settings, field)`. */
#define FLAG(member) option_set_flag, offsetof(CommandLine, member)
#define VALUE(member, value) option_set_value, offsetof(CommandLine, member), value
#define TEXT(member) option_set_text, offsetof(CommandLine, member)
#define NUMBER(member) option_set_number, offsetof(CommandLine, member)
#define CHOICE(member, choices) option_set_choice, offsetof(CommandLine, member), 0, choices
#define LIST(member) option_add_text, offsetof(CommandLine, member)

/* A whole row, which every command has. */
// clang-format off
#define HELP_OPTION { "-h|--help", "Show this text", VALUE(request, REQUEST_HELP) }
// clang-format on

typedef struct OptionTable {
    const char *title;
    const Option *rows; /* ends with a null spelling */
    bool shapes_code;   /* debug information records these options */
} OptionTable;

/* The options that apply to the inputs after them, as they stood at one input. */
typedef struct Input {
    const char *path;
    sprig_language language;
    sprig_stage stage;
    const char *entry_point;
} Input;

typedef struct Dialect {
    const char *usage;
    const OptionTable *const *tables; /* ends with null */
    /* Completes a job that has the line's options and one input. */
    void (*make_job)(CommandLine *line, const Input *input, Job *job);
    bool joins_values;         /* "-ofile" is "-o file" */
    bool takes_passes;         /* the optimizer's passes are options */
    bool reads_standard_input; /* if no input is named */
} Dialect;

typedef enum { REQUEST_WORK, REQUEST_HELP, REQUEST_VERSION } Request;

struct CommandLine {
    Arena *arena;
    const Dialect *dialect;
    Strings words; /* those that remain, the next one last */
    uint32_t inserted_file_count;
    const char *error; /* the first */
    Request request;

    sprig_options options; /* its lists are gathered below */
    VEC(sprig_macro) macros;
    VEC(sprig_binding_shift) shifts;
    VEC(sprig_register_binding) registers;
    VEC(sprig_register_shift) register_shifts;
    VEC(sprig_limit) limits;
    Strings passes, allowed_extensions, include_folders, recorded_words;

    VEC(Input) inputs;
    const char *output, *header, *listing, *array_name;
    Format format;
    const char *depfile, *rule_target;
    bool writes_depfile, prints_dependencies;
    bool compiles_separately, targets_spirv, is_quiet, strips_names, skips_optimizer;
    const char *job_file;
    uint32_t thread_count;
};

extern const Dialect glslc_dialect, glslang_dialect, dxc_dialect;
extern const Dialect opt_dialect, dis_dialect, as_dialect, reflect_dialect;

/* A line with nothing parsed yet. */
CommandLine command_line_new(Arena *arena, const Dialect *dialect);
/* Applies more words. False if the line has an error. */
bool command_line_parse(CommandLine *line, Strings words);
/* Adds a job for each input of a parsed line. False, and none, if the line has an error. */
bool command_line_make_jobs(CommandLine *line, Jobs *jobs);
/* Prints the error, the help or the version where a parsed line calls for one, and gives the exit status. */
bool command_line_answer(CommandLine *line, int *status);
/* The whole of a command whose dialect makes jobs. Returns the exit status. */
int command_line_run(Arena *arena, const Dialect *dialect, Strings words);

/* For handlers. After an error, they may go on with what they have: nothing more is parsed. */
void command_line_error(CommandLine *line, const char *format, ...) PRINTF_LIKE(2, 3);
void command_line_add_input(CommandLine *line, const char *path);
const char *command_line_peek(const CommandLine *line); /* "" at the end */
const char *command_line_take(CommandLine *line, const Option *option);
Bytes command_line_read_file(CommandLine *line, const char *path); /* empty after an error */
Strings command_line_read_words(CommandLine *line, const char *path);
void command_line_insert_file(CommandLine *line, const char *path);
uint32_t command_line_number(CommandLine *line, const Option *option, const char *text);
int command_line_choice(CommandLine *line, const Option *option, const Choice *choices, const char *text);
const Choice *find_choice(const Choice *choices, const char *name);
bool is_number(const char *word);

/* The first name of an option, for messages. */
const char *option_name(Arena *arena, const Option *option);
void add_help(Text *text, const Dialect *dialect);

#endif
