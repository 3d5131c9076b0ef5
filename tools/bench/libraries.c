/* libraries.c: warm compilations in this process, through sprig.h and through both shaderc libraries. */
#include "tools/bench/bench.h"

#include <dlfcn.h>
#include <shaderc/shaderc.h>

enum { COMPILATIONS_PER_THREAD = 300 };

typedef struct Shader {
    const char *path;
    shaderc_shader_kind kind;
} Shader;

/* One shader, ready to be compiled again and again by one library. */
typedef struct Subject {
    const Shader *shader;
    Bytes text, header;
    sprig_compiler *compiler;
    void *library;
    shaderc_compiler_t shaderc;
    shaderc_compile_options_t options;
    shaderc_include_result included;
} Subject;

/* Both libraries have the same names. The peer is linked, and libsprig-shaderc is called through its handle.
 */
#define CALL(subject, name)                                                                                  \
    ((subject)->library ? (__typeof__(&shaderc_##name))dlsym((subject)->library, "shaderc_" #name)           \
                        : shaderc_##name)

static bool include_header(void *user, const char *name, bool is_angled, const char *from, size_t depth,
                           sprig_source *found)
{
    const Subject *subject = user;
    *found = (sprig_source){ name, subject->header.data, subject->header.size };
    return true;
}

static double compile_with_sprig(void *user)
{
    Subject *subject = user;
    sprig_source source = { subject->shader->path, subject->text.data, subject->text.size };
    sprig_options options = { .optimization = SPRIG_OPTIMIZE_SPEED,
                              .includer = include_header,
                              .includer_user = subject };
    double start = wall_seconds();
    const sprig_result *result = sprig_compile(subject->compiler, &source, &options);
    if (result->status != SPRIG_OK)
        fail(source.path, result->messages);
    return wall_seconds() - start;
}

static shaderc_include_result *resolve_header(void *user, const char *name, int type, const char *from,
                                              size_t depth)
{
    Subject *subject = user;
    subject->included =
        (shaderc_include_result){ "brdf.h", strlen("brdf.h"), subject->header.data, subject->header.size };
    return &subject->included;
}

static void release_header(void *user, shaderc_include_result *result)
{
}

static double compile_with_shaderc(void *user)
{
    Subject *subject = user;
    double start = wall_seconds();
    shaderc_compilation_result_t result = CALL(subject, compile_into_spv)(
        subject->shaderc, subject->text.data, subject->text.size, subject->shader->kind,
        subject->shader->path, "main", subject->options);
    double time = wall_seconds() - start;
    if (CALL(subject, result_get_compilation_status)(result) != shaderc_compilation_status_success)
        fail(subject->shader->path, CALL(subject, result_get_error_message)(result));
    CALL(subject, result_release)(result);
    return time;
}

static double time_shaderc(Subject subject, void *library)
{
    subject.library = library;
    subject.shaderc = CALL(&subject, compiler_initialize)();
    subject.options = CALL(&subject, compile_options_initialize)();
    CALL(&subject, compile_options_set_optimization_level)
    (subject.options, shaderc_optimization_level_performance);
    CALL(&subject, compile_options_set_include_callbacks)
    (subject.options, resolve_header, release_header, &subject);
    if (sprig_language_of_path(subject.shader->path) == SPRIG_LANGUAGE_HLSL)
        CALL(&subject, compile_options_set_source_language)(subject.options, shaderc_source_language_hlsl);
    double time = median_of(compile_with_shaderc, &subject);
    CALL(&subject, compile_options_release)(subject.options);
    CALL(&subject, compiler_release)(subject.shaderc);
    return time;
}

typedef struct Crowd {
    Subject subject;
    uint32_t thread_count;
} Crowd;

static void compile_many(void *shared, Lock *lock)
{
    Subject subject = ((Crowd *)shared)->subject;
    subject.compiler = sprig_compiler_new(NULL);
    for (int i = 0; i < COMPILATIONS_PER_THREAD; i++)
        compile_with_sprig(&subject);
    sprig_compiler_free(subject.compiler);
}

/* Wall-clock time for each compilation. */
static double run_crowd(void *user)
{
    Crowd *crowd = user;
    double start = wall_seconds();
    system_run_threads(crowd->thread_count, compile_many, crowd);
    return (wall_seconds() - start) / (crowd->thread_count * COMPILATIONS_PER_THREAD);
}

static Subject load_subject(Bench *bench, const Shader *shader)
{
    Subject subject = { shader, .compiler = sprig_compiler_new(NULL) };
    if (system_read_file(bench->arena, shader->path, &subject.text) ||
        system_read_file(bench->arena, "brdf.h", &subject.header))
        fail(shader->path, "cannot be read");
    return subject;
}

static void *open_library(const char *path)
{
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!library)
        fail(path, dlerror());
    return library;
}

void time_libraries(Bench *bench)
{
    static const Shader shaders[] = {
        { "lighting.frag", shaderc_fragment_shader },      { "tint.frag", shaderc_fragment_shader },
        { "skinning.vert", shaderc_vertex_shader },        { "blur.comp", shaderc_compute_shader },
        { "lighting.frag.hlsl", shaderc_fragment_shader }, { "large.frag", shaderc_fragment_shader },
    };
    void *ours = open_library(arena_format(bench->arena, "%s/libsprig-shaderc.so", bench->build));
    for (const Shader *shader = shaders; shader < shaders + COUNT_OF(shaders); shader++) {
        const char *name = arena_format(bench->arena, "library, %s", shader->path);
        if (!strstr(name, bench->filter))
            continue;
        Subject subject = load_subject(bench, shader);
        double their_time = time_shaderc(subject, NULL);
        print_row(name, median_of(compile_with_sprig, &subject), "libshaderc", their_time, "");
        print_row("... through shaderc.h", time_shaderc(subject, ours), "libshaderc", their_time, "");
    }
    if (strstr("library, two threads", bench->filter)) {
        Subject subject = load_subject(bench, shaders);
        double alone = median_of(run_crowd, &(Crowd){ subject, 1 });
        print_row("library, two threads", median_of(run_crowd, &(Crowd){ subject, 2 }), "one thread", alone,
                  "");
    }
}
