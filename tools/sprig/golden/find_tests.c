/* find_tests.c: walks folders, and makes tests of the directives in shaders and the lines of manifests. */
#include "tools/sprig/golden/golden.h"

#include <errno.h>
#include <stdlib.h>

#define MANIFEST_NAME "golden.manifest"
#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"

typedef struct Finder {
    Arena *arena;
    Tests *tests;
    Strings golden_files;
    Map claimed; /* the paths of the golden files that tests expect */
} Finder;

/* A comment line of the form `// WORD: VALUE` or `// WORD NAME: VALUE`. */
typedef struct Directive {
    const char *word, *name, *value; /* the name may be empty */
    const char *place;
    bool is_used;
} Directive;

typedef VEC(Directive) Directives;

static const char *const CHECK_WORDS[] = {
    [CHECK_LATER] = "CHECK", [CHECK_NEXT] = "CHECK-NEXT", [CHECK_NOT] = "CHECK-NOT"
};

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static bool ends_with(const char *text, const char *end)
{
    return strlen(text) >= strlen(end) && strcmp(text + strlen(text) - strlen(end), end) == 0;
}

static void add_fault(Finder *finder, const char *name, const char *summary)
{
    VEC_PUSH(finder->arena, *finder->tests,
             (Test){ .name = name, .verdict = VERDICT_FAILED, .summary = summary });
}

static bool is_same_path(const void *claimed, const void *path)
{
    return strcmp(claimed, path) == 0;
}

static bool is_claimed(const Finder *finder, const char *path)
{
    return map_find(&finder->claimed, hash_bytes(path, strlen(path)), is_same_path, path);
}

/* Returns what is wrong with the options, or null. */
static const char *make_job(Arena *arena, Test *test, const char *input, Strings words)
{
    bool is_opt = words.count && strcmp(words.items[0], "opt") == 0;
    CommandLine line = command_line_new(arena, is_opt ? &opt_dialect : &glslc_dialect);
    Jobs jobs = { 0 };

    line.options.output = SPRIG_OUTPUT_ASSEMBLY;
    line.options.assembly_style = SPRIG_ASSEMBLY_STABLE;
    command_line_parse(&line, is_opt ? (Strings){ words.items + 1, words.count - 1 } : words);
    if (line.inputs.count || line.output || line.job_file || line.request != REQUEST_WORK)
        command_line_error(&line, "a test's options cannot name inputs or outputs, or ask for help");
    command_line_add_input(&line, input);
    if (line.error || !command_line_make_jobs(&line, &jobs))
        return line.error;

    test->job = jobs.items[0];
    VEC_FOR_EACH (const char *, folder, test->job.include_folders)
        *folder = path_join(arena, test->folder, *folder);
    return NULL;
}

static void add_test(Finder *finder, Test test, const char *input, Strings options)
{
    const char *fault = make_job(finder->arena, &test, input, options);

    if (test.golden && is_claimed(finder, test.golden))
        fault = arena_format(finder->arena, "another test has the golden file '%s'; give each set a name",
                             test.golden);
    else if (test.golden)
        map_add(finder->arena, &finder->claimed, hash_bytes(test.golden, strlen(test.golden)),
                arena_string(finder->arena, test.golden, strlen(test.golden)));
    if (fault)
        add_fault(finder, test.name, fault);
    else
        VEC_PUSH(finder->arena, *finder->tests, test);
}

static bool is_known_format(Finder *finder, const char *place, const char *format)
{
    bool is_known = strcmp(format, GOLDEN_FORMAT) == 0;
    if (!is_known)
        add_fault(finder, place,
                  arena_format(finder->arena, "this sprig reads format " GOLDEN_FORMAT ", not '%s'", format));
    return is_known;
}

/* ---- Shaders ---- */

static const char *take_span(Arena *arena, const char **rest, const char *characters)
{
    const char *start = *rest + strspn(*rest, " \t");
    size_t length = strspn(start, characters);
    *rest = start + length;
    return arena_string(arena, start, length);
}

static Directives find_directives(Arena *arena, const char *path, const char *text)
{
    Directives directives = { 0 };
    const char *line;

    for (uint32_t number = 1; (line = take_line(arena, &text)); number++) {
        const char *marker = take_span(arena, &line, "/;");
        Directive directive = { .word = take_span(arena, &line, NAME_CHARACTERS) };
        directive.name = take_span(arena, &line, NAME_CHARACTERS);
        if (!*marker || *line != ':' ||
            !(starts_with(directive.word, "golden") || starts_with(directive.word, "CHECK")))
            continue;
        directive.value = line + 1 + strspn(line + 1, " \t");
        directive.place = arena_format(arena, "%s:%u", path, number);
        VEC_PUSH(arena, directives, directive);
    }
    return directives;
}

/* A check without a name belongs to every set. */
static Checks gather_checks(Arena *arena, Directives directives, const char *set_name)
{
    Checks checks = { 0 };

    VEC_FOR_EACH (Directive, directive, directives) {
        for (CheckKind kind = CHECK_LATER; kind <= CHECK_NOT; kind++) {
            if (strcmp(directive->word, CHECK_WORDS[kind]) != 0 ||
                (*directive->name && strcmp(directive->name, set_name) != 0))
                continue;
            VEC_PUSH(arena, checks, (Check){ kind, directive->value, directive->place });
            directive->is_used = true;
        }
    }
    return checks;
}

static void add_set(Finder *finder, const char *path, Directives directives, const Directive *set)
{
    Arena *arena = finder->arena;
    Test test = { .folder = path_folder(arena, path) };
    Strings options = { 0 };

    test.name = *set->name ? arena_format(arena, "%s.%s", path, set->name) : path;
    if (strcmp(set->word, "golden") == 0)
        test.golden = arena_format(arena, "%s.golden", test.name);
    else
        test.checks = gather_checks(arena, directives, set->name);

    if (!test.golden && !test.checks.count)
        add_fault(finder, set->place, "there is no CHECK line for this set");
    else if (!split_words(arena, bytes_of(set->value), &options))
        add_fault(finder, set->place, "a quote is left open");
    else
        add_test(finder, test, path, options);
}

static void add_shader(Finder *finder, const char *path, const char *text)
{
    if (!strstr(text, "golden"))
        return;
    Directives directives = find_directives(finder->arena, path, text);
    bool is_test = false;

    VEC_FOR_EACH (Directive, directive, directives) {
        bool is_set = strcmp(directive->word, "golden") == 0 || strcmp(directive->word, "golden-check") == 0;
        bool is_format = strcmp(directive->word, "golden-format") == 0;
        is_test |= starts_with(directive->word, "golden");
        directive->is_used |= is_set || is_format;
        if (is_format && !is_known_format(finder, directive->place, directive->value))
            return;
        if (is_set)
            add_set(finder, path, directives, directive);
    }
    VEC_FOR_EACH (Directive, directive, directives) {
        if (is_test && !directive->is_used)
            add_fault(finder, directive->place,
                      arena_format(finder->arena, "'%s' is misspelt, or belongs to no golden-check line",
                                   directive->word));
    }
}

/* ---- Manifests ---- */

static void add_manifest(Finder *finder, const char *path, const char *text)
{
    Arena *arena = finder->arena;
    const char *folder = path_folder(arena, path), *line;

    for (uint32_t number = 1; (line = take_line(arena, &text)); number++) {
        const char *place = arena_format(arena, "%s:%u", path, number);
        Strings words = { 0 };
        if (!split_words(arena, bytes_of(line), &words)) {
            add_fault(finder, place, "a quote is left open");
        } else if (words.count == 2 && strcmp(words.items[0], "format") == 0) {
            if (!is_known_format(finder, place, words.items[1]))
                return;
        } else if (words.count >= 2 && !strchr(words.items[0], '/')) {
            Test test = { .name = path_join(arena, folder, words.items[0]), .folder = folder };
            test.golden = arena_format(arena, "%s.golden", test.name);
            add_test(finder, test, path_join(arena, folder, words.items[1]),
                     (Strings){ words.items + 2, words.count - 2 });
        } else if (words.count) {
            add_fault(finder, place, "expected a name without a slash, a shader, and then options");
        }
    }
}

/* ---- Folders ---- */

static bool is_shader(const char *path)
{
    return sprig_stage_of_path(path) || ends_with(path, ".glsl") || ends_with(path, ".hlsl") ||
           ends_with(path, ".spvasm");
}

static void visit_file(Finder *finder, const char *path)
{
    bool is_manifest = strcmp(path_base(path), MANIFEST_NAME) == 0;
    Bytes bytes;

    if (ends_with(path, ".golden")) {
        VEC_PUSH(finder->arena, finder->golden_files, path);
        return;
    }
    if (!is_manifest && !is_shader(path))
        return;
    int error = system_read_file(finder->arena, path, &bytes);
    if (error)
        add_fault(finder, path, strerror(error));
    else if (is_manifest)
        add_manifest(finder, path, without_byte_order_mark(bytes).data);
    else
        add_shader(finder, path, without_byte_order_mark(bytes).data);
}

static int compare_entries(const void *left, const void *right)
{
    return strcmp(((const FolderEntry *)left)->name, ((const FolderEntry *)right)->name);
}

static void visit_folder(Finder *finder, const char *path)
{
    FolderEntries entries = { 0 };
    int error = system_list_folder(finder->arena, path, &entries);

    if (error == ENOTDIR)
        visit_file(finder, path);
    else if (error)
        add_fault(finder, path, strerror(error));
    if (entries.count)
        qsort(entries.items, entries.count, sizeof *entries.items, compare_entries);
    VEC_FOR_EACH (FolderEntry, entry, entries) {
        if (*entry->name == '.')
            continue;
        if (entry->is_folder)
            visit_folder(finder, path_join(finder->arena, path, entry->name));
        else
            visit_file(finder, path_join(finder->arena, path, entry->name));
    }
}

void find_tests(Arena *arena, Strings paths, Tests *tests)
{
    Finder finder = { arena, tests };

    VEC_FOR_EACH (const char *, path, paths)
        visit_folder(&finder, *path);
    VEC_FOR_EACH (const char *, path, finder.golden_files) {
        if (!is_claimed(&finder, *path))
            add_fault(&finder, *path, "no test has this golden file; delete it, or restore its test");
    }
}
