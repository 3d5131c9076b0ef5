/* stress.c: a user of sprig.h that holds the library to its promises about threads, stack, locale and leaks.
 *
 * stress REPEATS SHADER...
 * Compiles each shader in the C locale; then again on several threads with small stacks, in the environment's
 * locale; then one small shader REPEATS times. Prints the decimal point that was in force. */
#define _POSIX_C_SOURCE 200809L

#include <sprig.h>

#include <locale.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { THREAD_COUNT = 4, STACK_SIZE = 256 * 1024, LARGEST_SHADER = 1 << 22 };

typedef struct Shader {
    sprig_source source;
    char *expected; /* the assembly, or else the messages */
} Shader;

static Shader *shaders;
static int shader_count;

static void require(bool condition, const char *what, const char *path)
{
    if (!condition) {
        fprintf(stderr, "%s: %s\n", path, what);
        exit(1);
    }
}

static const char *compile(sprig_compiler *compiler, const Shader *shader)
{
    sprig_options options = { .output = SPRIG_OUTPUT_ASSEMBLY,
                              .environment = SPRIG_VULKAN_1_3,
                              .reflects = true,
                              .optimization = SPRIG_OPTIMIZE_SPEED,
                              .debug = SPRIG_DEBUG_VARIABLES,
                              .default_stage =
                                  strstr(shader->source.path, ".hlsl") ? SPRIG_STAGE_COMPUTE : 0 };
    const sprig_result *result = sprig_compile(compiler, &shader->source, &options);
    return result->data ? result->data : result->messages;
}

static void *compile_all(void *unused)
{
    sprig_compiler *compiler = sprig_compiler_new(NULL);
    for (int i = 0; i < shader_count; i++)
        require(!strcmp(compile(compiler, &shaders[i]), shaders[i].expected), "differs",
                shaders[i].source.path);
    sprig_compiler_free(compiler);
    return unused;
}

static void run_threads(void)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    pthread_t threads[THREAD_COUNT];
    for (int i = 0; i < THREAD_COUNT; i++)
        require(!pthread_create(&threads[i], &attributes, compile_all, NULL), "no thread", "stress");
    for (int i = 0; i < THREAD_COUNT; i++)
        pthread_join(threads[i], NULL);
}

static void *allocate(void *live, size_t size)
{
    ++*(long *)live;
    return malloc(size);
}

static void release(void *live, void *memory)
{
    --*(long *)live;
    free(memory);
}

/* Every third compilation fails. */
static void repeat(long count)
{
    static const char text[] = "#version 450\nlayout(location = 0) out vec4 c; void main() { c = vec4(1); }";
    long live = 0;
    long warm = 0;
    sprig_compiler *compiler = sprig_compiler_new(&(sprig_allocator){ allocate, release, &live });
    for (long i = 0; i < count; i++) {
        sprig_source source = { "a.frag", text, strlen(text) - (i % 3 == 1) };
        const sprig_result *result =
            sprig_compile(compiler, &source, &(sprig_options){ .optimization = SPRIG_OPTIMIZE_SPEED });
        require(result->status == (i % 3 == 1 ? SPRIG_FAILED : SPRIG_OK), result->messages, source.path);
        warm = i < 3 ? live : warm;
        require(live == warm, "memory grows", source.path);
    }
    sprig_compiler_free(compiler);
    require(live == 0, "memory remains", "stress");
}

static sprig_source read_shader(const char *path)
{
    FILE *file = fopen(path, "rb");
    require(file, "cannot be read", path);
    char *text = malloc(LARGEST_SHADER);
    size_t size = fread(text, 1, LARGEST_SHADER, file);
    fclose(file);
    return (sprig_source){ path, text, size };
}

int main(int argc, char **argv)
{
    require(argc > 2, "too few arguments", "stress");
    shader_count = argc - 2;
    shaders = calloc((size_t)shader_count, sizeof *shaders);
    sprig_compiler *compiler = sprig_compiler_new(NULL);
    for (int i = 0; i < shader_count; i++) {
        shaders[i].source = read_shader(argv[i + 2]);
        shaders[i].expected = strdup(compile(compiler, &shaders[i]));
    }
    sprig_compiler_free(compiler);

    setlocale(LC_ALL, "");
    run_threads();
    repeat(strtol(argv[1], NULL, 10));
    puts(localeconv()->decimal_point);
    return 0;
}
