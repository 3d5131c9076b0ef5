/* command_line.c: match words against tables of options. */
#include "tools/sprig/command_line.h"
#include "support/suggestion.h"

#include <stdlib.h>

enum { MOST_INSERTED_FILES = 256, LONGEST_JOINED_NAME = 3 };

CommandLine command_line_new(Arena *arena, const Dialect *dialect)
{
    return (CommandLine){ .arena = arena, .dialect = dialect, .thread_count = 1 };
}

void command_line_error(CommandLine *line, const char *format, ...)
{
    if (line->error)
        return;
    Text text = { .arena = line->arena };
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&text, format, arguments);
    va_end(arguments);
    line->error = text_string(&text);
}

const char *option_name(Arena *arena, const Option *option)
{
    return arena_string(arena, option->spelling, strcspn(option->spelling, "|= <"));
}

/* ---- Words ---- */

static void insert_words(CommandLine *line, Strings words)
{
    while (words.count)
        VEC_PUSH(line->arena, line->words, VEC_POP(words));
}

const char *command_line_peek(const CommandLine *line)
{
    return line->words.count ? VEC_LAST(line->words) : "";
}

const char *command_line_take(CommandLine *line, const Option *option)
{
    if (!line->words.count) {
        command_line_error(line, "'%s' lacks a value", option_name(line->arena, option));
        return "";
    }
    VEC_PUSH(line->arena, line->recorded_words, VEC_LAST(line->words));
    return VEC_POP(line->words);
}

Bytes command_line_read_file(CommandLine *line, const char *path)
{
    Bytes bytes;
    int error = system_read_file(line->arena, path, &bytes);
    if (error)
        command_line_error(line, "cannot read '%s': %s", path, strerror(error));
    return error ? bytes_of("") : bytes;
}

Strings command_line_read_words(CommandLine *line, const char *path)
{
    Strings words = { 0 };
    if (!split_words(line->arena, command_line_read_file(line, path), &words))
        command_line_error(line, "a quote is left open in '%s'", path);
    return words;
}

void command_line_insert_file(CommandLine *line, const char *path)
{
    if (++line->inserted_file_count > MOST_INSERTED_FILES)
        command_line_error(line, "too many files of options: does '%s' name itself?", path);
    else
        insert_words(line, command_line_read_words(line, path));
}

/* ---- Values ---- */

bool is_number(const char *word)
{
    return *word && !word[strspn(word, "0123456789")];
}

uint32_t command_line_number(CommandLine *line, const Option *option, const char *text)
{
    char *end;
    unsigned long long number = strtoull(text, &end, 10);
    if (text[0] < '0' || text[0] > '9' || *end || number > INT32_MAX)
        command_line_error(line, "'%s' needs a number up to %d, not '%s'", option_name(line->arena, option),
                           INT32_MAX, text);
    return (uint32_t)number;
}

const Choice *find_choice(const Choice *choices, const char *name)
{
    for (; choices->name; choices++) {
        if (strcmp(choices->name, name) == 0)
            return choices;
    }
    return NULL;
}

int command_line_choice(CommandLine *line, const Option *option, const Choice *choices, const char *text)
{
    const Choice *found = find_choice(choices, text);
    if (found)
        return found->value;
    Text names = { .arena = line->arena };
    for (const Choice *choice = choices; choice->name; choice++)
        text_format(&names, "%s%s", choice == choices ? "" : ", ", choice->name);
    command_line_error(line, "invalid value '%s' for '%s'; it takes %s", text,
                       option_name(line->arena, option), text_string(&names));
    return choices->value;
}

/* ---- Handlers that set a field ---- */

static void *field_of(CommandLine *line, const Option *option)
{
    return (char *)line + option->field;
}

void option_set_flag(CommandLine *line, const Option *option, const char *value)
{
    *(bool *)field_of(line, option) = true;
}

void option_set_value(CommandLine *line, const Option *option, const char *value)
{
    memcpy(field_of(line, option), &option->value, sizeof option->value);
}

void option_set_text(CommandLine *line, const Option *option, const char *value)
{
    *(const char **)field_of(line, option) = value;
}

void option_set_number(CommandLine *line, const Option *option, const char *value)
{
    *(uint32_t *)field_of(line, option) = command_line_number(line, option, value);
}

void option_set_choice(CommandLine *line, const Option *option, const char *value)
{
    int chosen = command_line_choice(line, option, option->choices, value);
    memcpy(field_of(line, option), &chosen, sizeof chosen);
}

void option_add_text(CommandLine *line, const Option *option, const char *value)
{
    Strings *list = field_of(line, option);
    VEC_PUSH(line->arena, *list, value);
}

void option_ignore(CommandLine *line, const Option *option, const char *value)
{
}

/* ---- Matching ---- */

typedef struct Match {
    const OptionTable *table;
    const Option *option;
    size_t length;     /* of the name that matched */
    const char *value; /* null if the next word is the value */
} Match;

/* How the rest of a word, after an option's name, gives a value of the form that the spelling ends with. */
static bool match_value(const Dialect *dialect, char form, const char *rest, Match *match)
{
    match->value = rest;
    if (form == '\0')
        return !*rest;
    if (form == '<')
        return *rest;
    /* A number cannot be taken for the rest of a longer name, so "-j8" works in every dialect. */
    bool joins = dialect->joins_values || (match->option->handle == option_set_number && is_number(rest));
    if (*rest && form == ' ' && joins && match->length <= LONGEST_JOINED_NAME)
        return true;
    match->value = *rest ? rest + 1 : NULL;
    return *rest ? *rest == '=' : form == ' ';
}

/* The longest name wins, so that "-MD" is not "-M" with a value. */
static void consider_option(const Dialect *dialect, const char *word, Match candidate, Match *best)
{
    for (const char *name = candidate.option->spelling;; name += candidate.length + 1) {
        candidate.length = strcspn(name, "|= <");
        if (candidate.length > best->length && strncmp(word, name, candidate.length) == 0 &&
            match_value(dialect, name[strcspn(name, "= <")], word + candidate.length, &candidate))
            *best = candidate;
        if (name[candidate.length] != '|')
            return;
    }
}

static Match find_option(const Dialect *dialect, const char *word)
{
    Match best = { 0 };
    for (const OptionTable *const *table = dialect->tables; *table; table++) {
        for (const Option *option = (*table)->rows; option->spelling; option++) {
            if (option->spelling[1] == word[1] || strchr(option->spelling, '|'))
                consider_option(dialect, word, (Match){ *table, option }, &best);
        }
    }
    return best;
}

/* True if one of the option's names is the word itself. */
static bool suggest_names(Arena *arena, const Option *option, Suggestion *suggestion)
{
    for (const char *name = option->spelling;; name += strcspn(name, "|") + 1) {
        size_t length = strcspn(name, "|= <");
        const char *candidate = arena_string(arena, name, length);
        if (strcmp(candidate, suggestion->word) == 0)
            return true;
        suggestion_consider(suggestion, candidate);
        if (name[length] != '|')
            return false;
    }
}

static void refuse_option(CommandLine *line, const char *word)
{
    Suggestion suggestion = { .word = arena_string(line->arena, word, strcspn(word, "=")) };
    for (const OptionTable *const *table = line->dialect->tables; *table; table++) {
        for (const Option *option = (*table)->rows; option->spelling; option++) {
            if (suggest_names(line->arena, option, &suggestion))
                command_line_error(line, "'%s' is written '%s'", suggestion.word, option->spelling);
        }
    }
    sprig_pass pass;
    for (size_t i = 0; line->dialect->takes_passes && sprig_describe_pass(i, &pass); i++)
        suggestion_consider(&suggestion, pass.option);
    if (suggestion.best && strlen(word) > 2)
        command_line_error(line, "unknown option '%s'; did you mean '%s'?", word, suggestion.best);
    else
        command_line_error(line, "unknown option '%s'", word);
}

static void apply_option(CommandLine *line, const char *word)
{
    uint32_t recorded_count = line->recorded_words.count;
    VEC_PUSH(line->arena, line->recorded_words, word);
    Match match = find_option(line->dialect, word);
    if (match.option) {
        const char *value = match.value ? match.value : command_line_take(line, match.option);
        if (!line->error)
            match.option->handle(line, match.option, value);
        if (!match.table->shapes_code)
            line->recorded_words.count = recorded_count;
    } else if (line->dialect->takes_passes && sprig_is_pass(word)) {
        VEC_PUSH(line->arena, line->passes, word);
    } else {
        refuse_option(line, word);
    }
}

void command_line_add_input(CommandLine *line, const char *path)
{
    const sprig_options *options = &line->options;
    VEC_PUSH(line->arena, line->inputs,
             (Input){ path, options->language, options->stage, options->entry_point });
}

bool command_line_parse(CommandLine *line, Strings words)
{
    insert_words(line, words);
    while (line->words.count && !line->error) {
        const char *word = VEC_POP(line->words);
        if (word[0] == '-' && word[1])
            apply_option(line, word);
        else if (word[0] == '@')
            command_line_insert_file(line, word + 1);
        else
            command_line_add_input(line, word);
    }
    return !line->error;
}
