/* files.c: text, files and programs for tests. */
#define _DEFAULT_SOURCE

#include "tests/harness/harness.h"

#include <dirent.h>
#include <stdlib.h>
#include <sys/wait.h>

enum { LONGEST_EXCERPT = 8000 };

void assert_part_at(const char *file, int line, const char *text, const char *part, bool is_wanted)
{
    _mark_point(file, line);
    if ((strstr(text, part) != NULL) != is_wanted)
        _ck_assert_failed(file, line, "", "'%s' is %s:\n%.*s", part, is_wanted ? "missing from" : "in",
                          LONGEST_EXCERPT, text);
}

uint32_t count_occurrences(const char *text, const char *part)
{
    uint32_t count = 0;
    for (; (text = strstr(text, part)); text += strlen(part))
        count++;
    return count;
}

const char *scratch_path(const char *name)
{
    static const char *folder;
    if (!folder)
        folder = mkdtemp(FORMAT("%s/XXXXXX", getenv("SCRATCH")));
    ck_assert_ptr_nonnull(folder);
    return FORMAT("%s/%s", folder, name);
}

void write_scratch(const char *name, const char *text)
{
    ck_assert_int_eq(system_write_file(test_arena(), scratch_path(name), bytes_of(text)), 0);
}

Bytes read_whole_file(const char *path)
{
    Bytes bytes;
    int error = system_read_file(test_arena(), path, &bytes);
    if (error)
        ck_abort_msg("cannot read %s: %s", path, strerror(error));
    return bytes;
}

Bytes read_scratch(const char *name)
{
    return read_whole_file(scratch_path(name));
}

static void add_files(Strings *files, const char *path)
{
    struct dirent **entries;
    int count = scandir(path, &entries, NULL, alphasort);
    if (count < 0)
        VEC_PUSH(test_arena(), *files, path);
    for (int i = 0; i < count; i++) {
        if (entries[i]->d_name[0] != '.')
            add_files(files, FORMAT("%s/%s", path, entries[i]->d_name));
    }
}

Strings list_files(const char *folder)
{
    Strings files = { 0 };
    add_files(&files, folder);
    return files;
}

static Outcome run_command(const char *command)
{
    const char *folder = scratch_path("");
    int status = system(FORMAT("cd '%s' && { %s\n} </dev/null >.output 2>.errors", folder, command));
    return (Outcome){ WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_scratch(".output").data,
                      read_scratch(".errors").data };
}

Outcome run_shell(const char *format, ...)
{
    Text command = { .arena = test_arena() };
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&command, format, arguments);
    va_end(arguments);
    return run_command(text_string(&command));
}

const char *must_run(const char *format, ...)
{
    Text command = { .arena = test_arena() };
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&command, format, arguments);
    va_end(arguments);
    Outcome outcome = run_command(text_string(&command));
    ck_assert_msg(outcome.status == 0, "status %d from: %s\n%.*s%.*s", outcome.status, text_string(&command),
                  LONGEST_EXCERPT, outcome.output, LONGEST_EXCERPT, outcome.errors);
    return outcome.output;
}
