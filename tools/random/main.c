/* main.c: generate random programs, compile them in every way, and run them. See docs/testing.md. */
#define _DEFAULT_SOURCE
#include "tools/random/trial.h"

#include <getopt.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* Programs are numbered, and those of one shader share a language and a random order of passes. */
enum { PROGRAMS_PER_SHADER = 16, SHADERS_PER_PROCESS = 50 };

static const char USAGE[] = "Usage: random-programs [option...]\n"
                            "  -s NUMBER    the first program (0)\n"
                            "  -n COUNT     how many programs (200)\n"
                            "  -x LANGUAGE  only those in glsl, or in hlsl\n"
                            "  -f COUNT     stop after this many failures (10)\n"
                            "  -k           keep failing programs as they are; do not shrink them\n"
                            "  -p           only print the programs\n"
                            "  -o FOLDER    for work files and failing programs (build/random)\n"
                            "  -c PATH      sprig (build/sprig)\n"
                            "  -v PATH      spirv-val\n"
                            "  -g PATH      glslc, whose modules then go through sprig opt too\n";

typedef struct Settings {
    Tools tools;
    uint64_t first, count, most_failures;
    const char *language;
    bool shrinks, only_prints;
    VEC(const char *) passes;
} Settings;

/* Shared with the processes that do the work, in case the driver takes one down. */
typedef struct Progress {
    uint64_t next, passed, failed, failed_without_sprig;
} Progress;

typedef VEC(Recipe) Recipes;

static Language language_of(uint64_t shader)
{
    return shader % 2 ? HLSL : GLSL;
}

/* Those that `sprig opt --help` lists, except the ones that change what a module does. */
static void find_passes(Arena *arena, Settings *settings)
{
    bool succeeded;
    const char *help =
        run_command(arena, arena_format(arena, "'%s' opt --help", settings->tools.sprig), &succeeded);
    for (const char *next = strstr(help, "\nPasses"); next && (next = strstr(next + 1, "\n  --"));) {
        const char *pass = arena_string(arena, next + 3, strcspn(next + 3, " =[\n"));
        if (!strstr(pass, "-spec-const") && !strstr(pass, "printf"))
            VEC_PUSH(arena, settings->passes, pass);
    }
    if (!settings->passes.count) {
        fprintf(stderr, "%s lists no passes:\n%s", settings->tools.sprig, help);
        exit(2);
    }
}

static Recipe recipe_of(Arena *arena, Route route, const char *option)
{
    Recipe recipe = { route };
    VEC_PUSH(arena, recipe.options, option);
    return recipe;
}

/* Most passes have little to do until variables are values, so that often comes early. */
static Recipe random_recipe(Arena *arena, const Settings *settings, uint64_t random)
{
    Recipe recipe = recipe_of(arena, BY_SPRIG, random_next(&random) % 4 ? "" : "-gV");
    for (uint64_t i = 0, count = 6 + random_next(&random) % 20; i < count; i++) {
        uint64_t roll = random_next(&random);
        const char *pass = settings->passes.items[roll % settings->passes.count];
        VEC_PUSH(arena, recipe.options, i < 4 && roll >> 62 == 0 ? "--ssa-rewrite" : pass);
    }
    return recipe;
}

static void report(Arena *arena, const Settings *settings, const Recipe *recipe, Program *const *programs,
                   uint32_t count, Result result)
{
    static const char *const VERDICTS[] = {
        [REFUSED] = "is not compiled", [INVALID] = "is invalid", [WRONG] = "is wrong"
    };
    Language language = programs[0]->language;
    const char *path = arena_format(arena, "%s/%" PRIu64 ".%s", settings->tools.folder, programs[0]->seed,
                                    language == GLSL ? "comp" : "hlsl");
    const char *command = recipe_command(arena, &settings->tools, recipe, language, path, "a.spv");
    Text text = { .arena = arena };
    print_shader(&text, programs, count);
    if (result.verdict == WRONG && count == 1)
        describe_data(&text, programs[0]);
    text_format(&text, "// %s\n", command);
    write_text(path, text_string(&text));
    printf("%s %s: %.*s\n    %s\n", path, VERDICTS[result.verdict], (int)strcspn(result.message, "\n"),
           result.message, command);
    fflush(stdout);
}

static bool fails_without_sprig(Arena *arena, const Tools *tools, const Recipe *recipe, Program **programs,
                                uint32_t count)
{
    Recipe alone = { BY_GLSLC_ALONE, recipe->environment };
    return recipe->route != BY_SPRIG && run_trial(arena, tools, &alone, programs, count, 0).verdict;
}

/* Gives a bit for each program that fails by itself, or for the first if only the whole shader does. */
static uint32_t investigate(Arena *arena, const Settings *settings, const Recipe *recipe, Program **programs,
                            uint32_t count, Result whole, Progress *progress)
{
    const Tools *tools = &settings->tools;
    uint32_t failing = 0;
    bool is_explained = false;
    for (uint32_t i = 0; i < count && progress->failed < settings->most_failures; i++) {
        Result result = whole.wrong_slots >> i & 1 ? run_trial(arena, tools, recipe, &programs[i], 1, 0)
                                                   : (Result){ PASSED };
        is_explained |= result.verdict;
        if (result.verdict && fails_without_sprig(arena, tools, recipe, &programs[i], 1)) {
            progress->failed_without_sprig++;
        } else if (result.verdict) {
            Recipe own = *recipe;
            own.options.items = arena_copy(arena, own.options.items, own.options.count * sizeof(char *));
            Program *copy = generate_program(arena, programs[i]->seed, programs[i]->language);
            report(arena, settings, &own, &copy, 1,
                   settings->shrinks ? shrink(arena, tools, &own, copy, result) : result);
            failing |= 1U << i;
            progress->failed++;
        }
    }
    if (is_explained || progress->failed >= settings->most_failures)
        return failing;
    if (fails_without_sprig(arena, tools, recipe, programs, count)) {
        progress->failed_without_sprig += count;
        return 0;
    }
    report(arena, settings, recipe, programs, count, whole);
    progress->failed++;
    return 1;
}

/* Every way in which a shader is compiled. */
static Recipes recipes_for(Arena *arena, const Settings *settings, uint64_t shader)
{
    static const char *const LEVELS[] = { "-O0", "-O", "-Os", "-O -gVS" };
    static const char *const ENVIRONMENTS[] = { "vulkan1.0", "vulkan1.1", "vulkan1.3" };
    Recipes recipes = { 0 };
    for (size_t i = 0; i < COUNT_OF(LEVELS); i++)
        VEC_PUSH(arena, recipes, recipe_of(arena, BY_SPRIG, LEVELS[i]));
    VEC_PUSH(arena, recipes, random_recipe(arena, settings, shader));
    VEC_FOR_EACH (Recipe, recipe, recipes)
        recipe->environment = ENVIRONMENTS[shader % COUNT_OF(ENVIRONMENTS)];
    if (settings->tools.glslc && language_of(shader) == GLSL) {
        VEC_PUSH(arena, recipes, recipe_of(arena, BY_GLSLC_AND_SPRIG, "-O"));
        /* From SPIR-V 1.4 on, glslc copies structs that hold bools wrongly. */
        VEC_LAST(recipes).environment = "vulkan1.1";
    }
    return recipes;
}

/* `failing` has a bit for each program to remove. Returns how many remain. */
static uint32_t remove_failing(Program **programs, uint32_t count, uint32_t failing)
{
    uint32_t kept = 0;
    for (uint32_t slot = 0; slot < count; slot++) {
        if (!(failing >> slot & 1))
            programs[kept++] = programs[slot];
    }
    return kept;
}

static void test_programs(Arena *arena, const Settings *settings, Program **programs, uint32_t count,
                          Progress *progress)
{
    Recipes recipes = recipes_for(arena, settings, programs[0]->seed / PROGRAMS_PER_SHADER);
    uint64_t passed = 0;
    VEC_FOR_EACH (const Recipe, recipe, recipes) {
        Result result = run_trial(arena, &settings->tools, recipe, programs, count, passed);
        passed = result.verdict ? 0 : result.module_hash;
        if (result.verdict)
            count = remove_failing(programs, count,
                                   investigate(arena, settings, recipe, programs, count, result, progress));
        if (!count || progress->failed >= settings->most_failures)
            return;
    }
    progress->passed += count;
}

static bool has_work(const Settings *settings, const Progress *progress)
{
    return progress->next < settings->first + settings->count && progress->failed < settings->most_failures;
}

static void test_next_shader(Arena *arena, const Settings *settings, Progress *progress)
{
    uint64_t first = progress->next;
    uint64_t shader = first / PROGRAMS_PER_SHADER;
    progress->next = MIN((shader + 1) * PROGRAMS_PER_SHADER, settings->first + settings->count);
    if (settings->language && strcmp(settings->language, language_of(shader) == GLSL ? "glsl" : "hlsl") != 0)
        return;
    Program *programs[PROGRAMS_PER_SHADER];
    uint32_t count = (uint32_t)(progress->next - first);
    for (uint32_t i = 0; i < count; i++)
        programs[i] = generate_program(arena, first + i, language_of(shader));
    if (settings->only_prints) {
        Text text = { .arena = arena };
        print_shader(&text, programs, count);
        fputs(text_string(&text), stdout);
    } else {
        test_programs(arena, settings, programs, count, progress);
    }
}

static void work_in_new_process(Arena *arena, const Settings *settings, Progress *progress)
{
    fflush(stdout);
    pid_t worker = fork();
    if (!worker) {
        ArenaMark mark = arena_mark(arena);
        for (uint32_t i = 0; i < SHADERS_PER_PROCESS && has_work(settings, progress); i++) {
            test_next_shader(arena, settings, progress);
            arena_roll_back(arena, mark);
        }
        fflush(stdout);
        _exit(0);
    }
    int status = 0;
    if (worker < 0 || waitpid(worker, &status, 0) < 0 || (WIFEXITED(status) && WEXITSTATUS(status)))
        exit(2);
    if (WIFSIGNALED(status)) {
        const char *kept =
            arena_format(arena, "%s/before%" PRIu64 ".spv", settings->tools.folder, progress->next);
        rename(arena_format(arena, "%s/shader.spv", settings->tools.folder), kept);
        printf("%s is valid, but the driver %s on it\n", kept,
               WTERMSIG(status) == SIGVTALRM ? "never ends" : "crashes");
        progress->failed++;
    }
}

static _Noreturn void show_usage(void)
{
    fputs(USAGE, stderr);
    exit(2);
}

static uint64_t parse_number(const char *text)
{
    char *end;
    uint64_t number = strtoull(text, &end, 10);
    if (*end)
        show_usage();
    return number;
}

static Settings parse_settings(int argc, char **argv)
{
    Settings settings = {
        .tools = { .sprig = "build/sprig", .validator = "spirv-val", .folder = "build/random" },
        .count = 200,
        .most_failures = 10,
        .shrinks = true
    };
    for (int letter; (letter = getopt(argc, argv, "s:n:f:x:o:c:v:g:kp")) != -1;) {
        /* clang-format off */
        switch (letter) {
        case 's': settings.first = parse_number(optarg);         break;
        case 'n': settings.count = parse_number(optarg);         break;
        case 'f': settings.most_failures = parse_number(optarg); break;
        case 'x': settings.language = optarg;                    break;
        case 'o': settings.tools.folder = optarg;                break;
        case 'c': settings.tools.sprig = optarg;                 break;
        case 'v': settings.tools.validator = optarg;             break;
        case 'g': settings.tools.glslc = optarg;                 break;
        case 'k': settings.shrinks = false;                      break;
        case 'p': settings.only_prints = true;                   break;
        default:  show_usage();
        }
        /* clang-format on */
    }
    return settings;
}

int main(int argc, char **argv)
{
    Settings settings = parse_settings(argc, argv);
    static Heap heap;
    Arena arena = { .heap = &heap };
    Progress *progress =
        mmap(NULL, sizeof *progress, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (progress == MAP_FAILED || setjmp(heap.exit))
        return 2;
    /* Nearly all the time goes to the driver's compiler. */
    setenv("GALLIVM_PERF", "nopt", false);
    setenv("LP_NATIVE_VECTOR_WIDTH", "128", false);
    setenv("MESA_SHADER_CACHE_DISABLE", "true", false);
    if (!settings.only_prints) {
        mkdir(settings.tools.folder, 0777);
        find_passes(&arena, &settings);
    }
    for (progress->next = settings.first; has_work(&settings, progress);)
        work_in_new_process(&arena, &settings, progress);
    if (settings.only_prints)
        return 0;
    printf("%" PRIu64 " programs passed, %" PRIu64 " failed\n", progress->passed, progress->failed);
    if (progress->failed_without_sprig)
        printf("%" PRIu64 " were not tried through glslc, whose own module fails\n",
               progress->failed_without_sprig);
    return progress->failed || !progress->passed;
}
