/* compile.c: shaderc's compilers and results, over sprig.h. */
#include "api/shaderc/abi.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* Of shaderc_compilation_status. */
enum {
    STATUS_SUCCESS,
    STATUS_INVALID_STAGE,
    STATUS_COMPILATION_ERROR,
    STATUS_INTERNAL_ERROR,
    STATUS_NULL_RESULT,
    STATUS_INVALID_ASSEMBLY,
    STATUS_CONFIGURATION_ERROR = 8
};

enum { KIND_ASSEMBLY = 13, IDLE_COMPILERS = 16, BOUND_WORD = 3 };

/* Threads may share one of shaderc's compilers, but not one of sprig's: each call borrows one from here. */
typedef struct Compiler {
    _Atomic(sprig_compiler *) idle[IDLE_COMPILERS];
} Compiler;

typedef struct Result {
    int status;
    size_t error_count, warning_count, size;
    const char *messages;
    _Alignas(uint32_t) char bytes[]; /* the output and the messages, each with a NUL */
} Result;

SPRIG_API Compiler *shaderc_compiler_initialize(void)
{
    return calloc(1, sizeof(Compiler));
}

SPRIG_API void shaderc_compiler_release(Compiler *compiler)
{
    for (size_t i = 0; compiler && i < IDLE_COMPILERS; i++)
        sprig_compiler_free(compiler->idle[i]);
    free(compiler);
}

static sprig_compiler *borrow(Compiler *compiler)
{
    sprig_compiler *found = NULL;
    for (size_t i = 0; !found && i < IDLE_COMPILERS; i++)
        found = atomic_exchange(&compiler->idle[i], NULL);
    return found ? found : sprig_compiler_new(NULL);
}

static void give_back(Compiler *compiler, sprig_compiler *borrowed)
{
    for (size_t i = 0; borrowed && i < IDLE_COMPILERS; i++)
        borrowed = atomic_exchange(&compiler->idle[i], borrowed);
    sprig_compiler_free(borrowed);
}

/* ---- Includes ---- */

/* The answer to the last request, which lasts until the next. */
typedef struct Includes {
    const Options *options;
    IncludeResult *answer;
    char *string; /* its path or its reason, with a NUL */
} Includes;

static void release_answer(Includes *includes)
{
    if (includes->answer && includes->options->release)
        includes->options->release(includes->options->include_user, includes->answer);
    free(includes->string);
    *includes = (Includes){ includes->options };
}

static char *copy_text(const char *text, size_t length)
{
    char *copy = calloc(1, length + 1);
    return copy && length ? memcpy(copy, text, length) : copy;
}

static bool find_include(void *user, const char *name, bool is_angled, const char *from, size_t depth,
                         sprig_source *found)
{
    Includes *includes = user;
    release_answer(includes);
    const Options *options = includes->options;
    const IncludeResult *answer = includes->answer =
        options->resolve(options->include_user, name, is_angled, from, depth);
    if (!answer)
        return false;
    if (!answer->path_length) {
        found->data = includes->string = copy_text(answer->text, answer->text_length);
        return false;
    }
    includes->string = copy_text(answer->path, answer->path_length);
    if (includes->string)
        *found = (sprig_source){ includes->string, answer->text, answer->text_length };
    return includes->string;
}

/* ---- Results ---- */

static Result *copy_result(const sprig_result *from, int status)
{
    size_t messages_size = strlen(from->messages) + 1;
    Result *result = malloc(sizeof *result + from->size + 1 + messages_size);
    if (!result)
        return NULL;
    *result = (Result){ status, .size = from->size };
    memcpy(result->bytes, from->size ? from->data : "", from->size);
    result->bytes[from->size] = '\0';
    result->messages = memcpy(result->bytes + from->size + 1, from->messages, messages_size);
    for (size_t i = 0; i < from->diagnostic_count; i++) {
        result->error_count += from->diagnostics[i].severity == SPRIG_ERROR;
        result->warning_count += from->diagnostics[i].severity == SPRIG_WARNING;
    }
    return result;
}

static Result *refuse(const char *message, int status)
{
    sprig_diagnostic error = { SPRIG_ERROR };
    return copy_result(&(sprig_result){ .messages = message, &error, 1 }, status);
}

static int status_of(const sprig_result *result, const sprig_options *options)
{
    if (result->status != SPRIG_FAILED)
        return result->status == SPRIG_OK ? STATUS_SUCCESS : STATUS_INTERNAL_ERROR;
    if (options->language == SPRIG_LANGUAGE_ASSEMBLY)
        return STATUS_INVALID_ASSEMBLY;
    /* shaderc has a status of its own for this one error, which advises `#pragma shader_stage`. */
    bool lacks_stage =
        !options->stage && !options->default_stage && strstr(result->diagnostics->message, "shader_stage");
    return lacks_stage ? STATUS_INVALID_STAGE : STATUS_COMPILATION_ERROR;
}

SPRIG_API void shaderc_result_release(Result *result)
{
    free(result);
}

SPRIG_API int shaderc_result_get_compilation_status(const Result *result)
{
    return result ? result->status : STATUS_NULL_RESULT;
}

SPRIG_API const char *shaderc_result_get_bytes(const Result *result)
{
    return result->bytes;
}

SPRIG_API size_t shaderc_result_get_length(const Result *result)
{
    return result->size;
}

SPRIG_API const char *shaderc_result_get_error_message(const Result *result)
{
    return result->messages;
}

SPRIG_API size_t shaderc_result_get_num_errors(const Result *result)
{
    return result->error_count;
}

SPRIG_API size_t shaderc_result_get_num_warnings(const Result *result)
{
    return result->warning_count;
}

/* ---- Compiling ---- */

typedef struct Request {
    sprig_source source;
    int kind;
    const char *entry_point;
    sprig_output output;
} Request;

static sprig_options options_for(const Request *request, const Options *from, Includes *includes)
{
    sprig_options options = from->options;
    ShaderKind kind = shader_kind_of(request->kind);
    *(kind.is_default ? &options.default_stage : &options.stage) = kind.stage;
    if (request->kind == KIND_ASSEMBLY)
        options.language = SPRIG_LANGUAGE_ASSEMBLY;
    else if (!options.language)
        options.language = SPRIG_LANGUAGE_GLSL;
    if (!options.environment)
        options.environment = SPRIG_VULKAN_1_0;
    options.output = request->output;
    options.entry_point = request->entry_point;
    options.includer = from->resolve ? find_include : NULL;
    options.includer_user = includes;
    return options;
}

static Result *run(sprig_compiler *compiler, const Request *request, const Options *from)
{
    Includes includes = { from };
    sprig_options options = options_for(request, from, &includes);
    void *lists = gather_settings(from, &options);
    if (!lists)
        return NULL;
    bool makes_words = request->output == SPRIG_OUTPUT_SPIRV;
    const sprig_result *result = request->kind == KIND_ASSEMBLY && makes_words
                                     ? sprig_assemble(compiler, &request->source, &options)
                                     : sprig_compile(compiler, &request->source, &options);
    release_answer(&includes);
    free(lists);
    if (makes_words && result->data && from->id_bound &&
        ((const uint32_t *)result->data)[BOUND_WORD] > from->id_bound)
        return refuse("the module needs more ids than the options allow", STATUS_COMPILATION_ERROR);
    return copy_result(result, status_of(result, &options));
}

static Result *compile(Compiler *compiler, Request request, const Options *options)
{
    if (options && options->refusal)
        return refuse(options->refusal, STATUS_CONFIGURATION_ERROR);
    sprig_compiler *borrowed = borrow(compiler);
    Result *result = borrowed ? run(borrowed, &request, options ? options : &(Options){ 0 }) : NULL;
    give_back(compiler, borrowed);
    return result;
}

#define COMPILE_FUNCTION(name, output)                                                                       \
    SPRIG_API Result *name(Compiler *compiler, const char *text, size_t size, int kind, const char *path,    \
                           const char *entry_point, const Options *options)                                  \
    {                                                                                                        \
        return compile(compiler, (Request){ { path, text, size }, kind, entry_point, output }, options);     \
    }

COMPILE_FUNCTION(shaderc_compile_into_spv, SPRIG_OUTPUT_SPIRV)
COMPILE_FUNCTION(shaderc_compile_into_spv_assembly, SPRIG_OUTPUT_ASSEMBLY)
COMPILE_FUNCTION(shaderc_compile_into_preprocessed_text, SPRIG_OUTPUT_PREPROCESSED)

SPRIG_API Result *shaderc_assemble_into_spv(Compiler *compiler, const char *text, size_t size,
                                            const Options *options)
{
    return compile(compiler, (Request){ { NULL, text, size }, KIND_ASSEMBLY }, options);
}

SPRIG_API void shaderc_get_spv_version(unsigned *version, unsigned *revision)
{
    *version = SPRIG_SPIRV(1, 6);
    *revision = 1;
}
