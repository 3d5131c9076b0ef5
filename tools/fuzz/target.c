/* target.c: the libFuzzer targets. FUZZ_TARGET names one; tools/fuzz/run.sh does the rest.
 *
 * The first byte of an input chooses the stage and the options, and the rest is the file. Besides what the
 * sanitizers find, an internal error is a failure: the IR checker runs after every pass.
 */
#include "api/sprig.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);

typedef enum { PREPROCESSOR, GLSL, HLSL, READER, ASSEMBLER, TARGET_COUNT } Target;

enum {
    STAGE_BITS = 0xF,
    OPTIMIZES = 0x10,
    HAS_DEBUG_INFORMATION = 0x20,
    IS_RECENT = 0x40,
    HAS_NARROW_TYPES = 0x80
};

static Target target;
static const char *module_folder; /* if set, gets each module that is made, for spirv-val */

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    static const char *const NAMES[TARGET_COUNT] = { "preprocessor", "glsl", "hlsl", "reader", "assembler" };
    const char *name = getenv("FUZZ_TARGET");
    while (target < TARGET_COUNT && (!name || strcmp(name, NAMES[target]) != 0))
        target++;
    if (target == TARGET_COUNT) {
        fputs("set FUZZ_TARGET to preprocessor, glsl, hlsl, reader or assembler\n", stderr);
        exit(2);
    }
    module_folder = getenv("FUZZ_MODULES");
    return 0;
}

/* A name that starts with 's' is the file itself. */
static bool include(void *user, const char *name, bool is_angled, const char *from, size_t depth,
                    sprig_source *found)
{
    static const char HEADER[] = "#pragma once\n#define TWICE(x) ((x) + (x))\nstatic const int n = 2;";
    *found =
        *name == 's' ? *(const sprig_source *)user : (sprig_source){ "header.h", HEADER, sizeof HEADER - 1 };
    return true;
}

static void check(const sprig_result *result)
{
    for (size_t i = 0; i < result->diagnostic_count; i++) {
        if (strncmp(result->diagnostics[i].message, "internal error", strlen("internal error")) == 0) {
            fputs(result->messages, stderr);
            abort();
        }
    }
}

static void keep_module(const sprig_result *result, const sprig_options *options, const uint8_t *input,
                        size_t size)
{
    static unsigned count;
    const char *environment = options->environment == SPRIG_VULKAN_1_3 ? "vulkan1.3" : "vulkan1.0";
    const sprig_source files[] = { { "spv", result->data, result->size }, { "input", input, size } };
    for (size_t i = 0; i < 2; i++) {
        char path[4096];
        snprintf(path, sizeof path, "%s/%u.%s.%s", module_folder, count, environment, files[i].path);
        FILE *file = fopen(path, "wb");
        if (!file || fwrite(files[i].data, 1, files[i].size, file) != files[i].size || fclose(file))
            abort();
    }
    count++;
}

static sprig_options options_for(uint8_t choice, sprig_source *source)
{
    static const sprig_language LANGUAGES[TARGET_COUNT] = { SPRIG_LANGUAGE_GLSL, SPRIG_LANGUAGE_GLSL,
                                                            SPRIG_LANGUAGE_HLSL, SPRIG_LANGUAGE_SPIRV,
                                                            SPRIG_LANGUAGE_ASSEMBLY };
    sprig_options options = { .language = LANGUAGES[target],
                              .optimization = choice & OPTIMIZES ? SPRIG_OPTIMIZE_SPEED : SPRIG_OPTIMIZE_NONE,
                              .reflects = target != PREPROCESSOR };
    if (target >= READER)
        return options;
    if (target == PREPROCESSOR) {
        options.output = SPRIG_OUTPUT_PREPROCESSED;
        options.language = choice & IS_RECENT ? SPRIG_LANGUAGE_HLSL : SPRIG_LANGUAGE_GLSL;
    }
    options.stage = (sprig_stage)((choice & STAGE_BITS) % SPRIG_STAGE_CALLABLE + 1);
    options.environment = choice & IS_RECENT ? SPRIG_VULKAN_1_3 : SPRIG_VULKAN_1_0;
    options.debug = choice & HAS_DEBUG_INFORMATION ? SPRIG_DEBUG_VARIABLES_AND_TEXT : SPRIG_DEBUG_NONE;
    options.hlsl_16bit_types = choice & HAS_NARROW_TYPES;
    options.includer = include;
    options.includer_user = source;
    return options;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    sprig_compiler *compiler = size ? sprig_compiler_new(NULL) : NULL;
    if (!compiler)
        return 0;
    sprig_source source = { "source", data + 1, size - 1 };
    sprig_options options = options_for(data[0], &source);
    const sprig_result *result = sprig_compile(compiler, &source, &options);
    check(result);
    if (module_folder && result->status == SPRIG_OK && (target == GLSL || target == HLSL))
        keep_module(result, &options, data, size);
    if (target == READER)
        sprig_disassemble(compiler, &source,
                          &(sprig_options){ .assembly_style = data[0] % (SPRIG_ASSEMBLY_STABLE + 1) });
    sprig_compiler_free(compiler);
    return 0;
}

typedef struct Span {
    size_t start, end;
} Span;

static bool is_in_word(uint8_t byte)
{
    return isalnum(byte) || byte == '_' || byte == '%';
}

/* The line or word around a random byte, or four bytes of a module. Never the first byte. */
static Span random_span(const uint8_t *data, size_t size, bool is_line)
{
    size_t at = 1 + (size_t)rand() % (size - 1);
    if (target == READER)
        return at + 4 <= size ? (Span){ at - (at - 1) % 4, at - (at - 1) % 4 + 4 } : (Span){ at, at };
    while (!is_line && at + 1 < size && !is_in_word(data[at]))
        at++;
    Span span = { at, at };
    while (span.start > 1 && (is_line ? data[span.start - 1] != '\n' : is_in_word(data[span.start - 1])))
        span.start--;
    while (span.end < size && (is_line ? data[span.end] != '\n' : is_in_word(data[span.end])))
        span.end++;
    return span;
}

/* Changing bytes seldom gets past the parser. Putting one word or line in the place of another often does. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed)
{
    uint8_t copy[256];
    if (seed % 4 == 0 || size < 2)
        return LLVMFuzzerMutate(data, size, most);
    srand(seed);
    Span from = random_span(data, size, seed % 4 == 1);
    Span to = random_span(data, size, seed % 4 == 1);
    size_t length = from.end - from.start;
    size_t new_size = size - (to.end - to.start) + length;
    if (length > sizeof copy || new_size > most)
        return size;
    memcpy(copy, data + from.start, length);
    memmove(data + to.start + length, data + to.end, size - to.end);
    memcpy(data + to.start, copy, length);
    return new_size;
}
