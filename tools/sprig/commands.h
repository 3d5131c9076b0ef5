/* commands.h: the commands that are not a plain list of jobs. Each takes the words after its name, and
 * returns the exit status. */
#ifndef TOOLS_SPRIG_COMMANDS_H
#define TOOLS_SPRIG_COMMANDS_H

#include "tools/sprig/command_line.h"

typedef int CommandFunction(Arena *arena, Strings words);

CommandFunction printf_command, golden_command, explain_command;

#endif
