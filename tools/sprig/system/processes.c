/* processes.c: this process's signals and terminal, and running other programs. */
#define _GNU_SOURCE

#include "tools/sprig/system/posix.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

void system_start(void)
{
    reserve_region();
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
}

static int run_between_files(const char *const *words, int input, int output, int *status)
{
    posix_spawn_file_actions_t actions;
    pid_t child;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    lseek(input, 0, SEEK_SET);
    int error = posix_spawnp(&child, words[0], &actions, NULL, (char *const *)words, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error || waitpid(child, status, 0) < 0)
        return error ? error : errno;
    *status = WIFEXITED(*status) ? WEXITSTATUS(*status) : -1;
    lseek(output, 0, SEEK_SET);
    return 0;
}

/* Through temporary files, which unlike pipes never fill up while the other side waits. */
int system_run_program(Arena *arena, const char *const *words, Bytes input, Bytes *output, int *status)
{
    FILE *input_file = tmpfile(), *output_file = tmpfile();
    uint64_t identity;
    int error = input_file && output_file ? write_all(fileno(input_file), input) : errno;
    if (!error)
        error = run_between_files(words, fileno(input_file), fileno(output_file), status);
    if (!error)
        error = read_all(arena, fileno(output_file), output, &identity);
    if (input_file)
        (void)fclose(input_file);
    if (output_file)
        (void)fclose(output_file);
    return error;
}

bool system_is_terminal(Stream stream)
{
    const char *terminal = getenv("TERM");
    return terminal && strcmp(terminal, "dumb") != 0 && isatty((int)stream);
}

bool system_wants_colour(Stream stream)
{
    const char *refusal = getenv("NO_COLOR");
    return !(refusal && *refusal) && system_is_terminal(stream);
}
