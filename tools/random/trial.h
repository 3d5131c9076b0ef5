/* trial.h: compiling programs in some way, running them on lavapipe, and comparing with what they must give.
 */
#ifndef TOOLS_RANDOM_TRIAL_H
#define TOOLS_RANDOM_TRIAL_H

#include "tools/random/program.h"

typedef struct Tools {
    const char *sprig, *validator;
    const char *glslc;  /* may be null */
    const char *folder; /* for the files of a trial */
} Tools;

typedef enum { BY_SPRIG, BY_GLSLC_AND_SPRIG, BY_GLSLC_ALONE } Route;

typedef struct Recipe {
    Route route;
    const char *environment;
    VEC(const char *) options; /* for sprig */
} Recipe;

typedef enum { PASSED, REFUSED, INVALID, WRONG } Verdict;

typedef struct Result {
    Verdict verdict;
    const char *message;
    uint32_t wrong_slots; /* a bit for each */
    uint64_t module_hash;
} Result;

/* A module with the hash `passed` is known to pass, and is not run again. */
Result run_trial(Arena *arena, const Tools *tools, const Recipe *recipe, Program *const *programs,
                 uint32_t count, uint64_t passed);
/* The shell command that turns `source` into `module`. */
const char *recipe_command(Arena *arena, const Tools *tools, const Recipe *recipe, Language language,
                           const char *source, const char *module);
/* Its standard output and error. */
const char *run_command(Arena *arena, const char *command, bool *succeeded);
/* Ends the process if it cannot. */
void write_text(const char *path, const char *text);
/* What the host gives the program, and what it expects back, as comments. */
void describe_data(Text *text, const Program *program);

/* Makes the program and the recipe as small as will still fail in the same way. */
Result shrink(Arena *arena, const Tools *tools, Recipe *recipe, Program *program, Result failure);

#endif
