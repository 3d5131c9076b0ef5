/* compile.c: the one place where the stages are joined.
 *
 *     source -> front end --+
 *     module -> reader -----+-> prune -> derive features -> optimize -> derive features -> write
 */
#include "api/compilation.h"
#include "api/trace/trace.h"
#include "frontend/frontend.h"
#include "postprocess/combine_samplers.h"
#include "postprocess/optimizer/optimizer.h"
#include "postprocess/postprocess.h"
#include "spirv_builder/assembly.h"
#include "spirv_builder/checker.h"
#include "spirv_builder/debug.h"

#ifdef NDEBUG
enum { CHECKS_IR = false };
#else
enum { CHECKS_IR = true };
#endif

enum { LARGEST_INPUT = 1 << 28 }; /* bytes */

static bool is_source(const sprig_options *options)
{
    return options->language == SPRIG_LANGUAGE_GLSL || options->language == SPRIG_LANGUAGE_HLSL;
}

/* ---- In ---- */

SpirvWords words_of_input(sprig_compiler *compiler, const sprig_source *input, const char *what)
{
    if (input->size > LARGEST_INPUT)
        diag_fatal(&compiler->diags, 0, "the %s is larger than %d MiB", what, LARGEST_INPUT >> 20);
    if (input->size % sizeof(uint32_t))
        diag_fatal(&compiler->diags, 0, "not a %s: its size is no multiple of 4 bytes", what);
    uint32_t *words = arena_copy(&compiler->scratch, input->data, input->size);
    return (SpirvWords){ words, (uint32_t)(input->size / sizeof *words) };
}

static SpirvWords input_words(sprig_compiler *compiler)
{
    return words_of_input(compiler, &compiler->source, "SPIR-V module");
}

static SpirvWords assemble_input(sprig_compiler *compiler)
{
    const sprig_options *options = &compiler->options;
    const sprig_source *source = &compiler->source;
    uint32_t version = options->environment ? target_of(options).spirv_version : options->spirv_version;
    return spirv_assemble(source->path, source->data, source->size, version, &compiler->arena,
                          &compiler->scratch, &compiler->diags);
}

static IrModule *read_module(sprig_compiler *compiler)
{
    const sprig_options *options = &compiler->options;
    SpirvWords words =
        options->language == SPRIG_LANGUAGE_SPIRV ? input_words(compiler) : assemble_input(compiler);
    IrModule *module =
        spirv_read(words.items, words.count, &compiler->arena, &compiler->scratch, &compiler->diags);
    if (options->environment) {
        module->target.client = target_of(options).client;
        module->target.client_version = target_of(options).client_version;
    }
    return module;
}

static IrModule *compile_source(sprig_compiler *compiler)
{
    FrontendOptions *options = frontend_options_of(compiler);
    if (compiler->trace)
        trace_configure_frontend(compiler->trace, options);
    return frontend_compile(options, &compiler->arena, &compiler->scratch, &compiler->diags);
}

/* Null after an error. */
static IrModule *build_module(sprig_compiler *compiler)
{
    IrModule *module = is_source(&compiler->options) ? compile_source(compiler) : read_module(compiler);
    arena_reset(&compiler->scratch);
    return compiler->diags.error_count ? NULL : module;
}

/* ---- Post-process and optimize ---- */

static void check_ir(sprig_compiler *compiler, IrModule *module, const char *stage)
{
    const char *fault = CHECKS_IR ? ir_check(module, &compiler->scratch) : NULL;
    if (fault)
        diag_fatal(&compiler->diags, 0, "internal error after %s: %s", stage, fault);
}

static void prune(sprig_compiler *compiler, IrModule *module)
{
    IR_FOR_EACH_FUNCTION (function, module) {
        prune_function(function, &compiler->scratch);
        arena_reset(&compiler->scratch);
    }
    if (compiler->options.warns_unreachable_code && module->debug) {
        VEC_FOR_EACH (SourcePosition, position, module->debug->unreachable)
            diag_warning(&compiler->diags, *position, "this code is never reached");
    }
}

static bool needs_only_shader(const IrModule *module)
{
    return module->capabilities.count == 1 && module->capabilities.items[0] == SpvCapabilityShader &&
           !module->extensions.count;
}

/* True if the module's features may have changed. */
static bool optimize(sprig_compiler *compiler, IrModule *module)
{
    const sprig_options *options = &compiler->options;
    VEC(const char *) passes = { 0 };
    if (options->language == SPRIG_LANGUAGE_HLSL)
        VEC_PUSH(&compiler->arena, passes, "--legalize-hlsl");
    if (options->combines_image_samplers) {
        VEC_PUSH(&compiler->arena, passes, "--inline-entry-points-exhaustive");
        VEC_PUSH(&compiler->arena, passes, "--eliminate-dead-functions");
    }
    for (size_t i = 0; i < options->pass_count; i++)
        VEC_PUSH(&compiler->arena, passes, options->passes[i]);
    if (options->optimization)
        VEC_PUSH(&compiler->arena, passes, options->optimization == SPRIG_OPTIMIZE_SIZE ? "-Os" : "-O");
    if (!passes.count)
        return false;

    OptimizerOptions optimizer = { .passes = passes.items,
                                   .pass_count = passes.count,
                                   .preserves_bindings = options->preserves_bindings,
                                   .preserves_interface = options->preserves_interface,
                                   .preserves_spec_constants = options->preserves_spec_constants,
                                   .checks_ir = CHECKS_IR,
                                   .time_report = options->reports_time ? &compiler->report : NULL };
    if (compiler->trace)
        optimizer.observer = trace_observer(compiler->trace);
    optimize_module(module, &optimizer, &compiler->scratch, &compiler->diags);
    if (options->combines_image_samplers && !compiler->diags.error_count &&
        !combine_samplers(module, &compiler->scratch))
        diag_error(&compiler->diags, 0,
                   "textures and samplers that are copied or chosen between cannot be combined");
    /* -O alone never needs more than the module did, and most modules have nothing to lose. */
    return passes.count > 1 || !options->optimization || !needs_only_shader(module);
}

static bool is_allowed(const sprig_options *options, const char *extension)
{
    for (size_t i = 0; i < options->allowed_extension_count; i++) {
        const char *allowed = options->allowed_extensions[i];
        if (strcmp(allowed, "KHR") == 0 ? strncmp(extension, "SPV_KHR_", 8) == 0
                                        : strcmp(allowed, extension) == 0)
            return true;
    }
    return !options->allowed_extension_count;
}

static void finish_module(sprig_compiler *compiler, IrModule *module)
{
    const sprig_options *options = &compiler->options;
    if (compiler->trace)
        trace_stage(compiler->trace, STAGE_BUILD, module);
    prune(compiler, module);
    check_ir(compiler, module, "pruning");
    /* The passes must know the features that they may use. A module that was read has declared its own. */
    if (!module->listing)
        derive_features(module, &compiler->scratch);
    arena_reset(&compiler->scratch);
    if (compiler->trace)
        trace_stage(compiler->trace, STAGE_PRUNE, module);
    if ((optimize(compiler, module) || module->listing) && !compiler->diags.error_count)
        derive_features(module, &compiler->scratch);
    arena_reset(&compiler->scratch);

    VEC_FOR_EACH (const char *, extension, module->extensions) {
        if (!is_allowed(options, *extension))
            diag_error(&compiler->diags, 0, "the module needs %s, which is not among the allowed extensions",
                       *extension);
    }
    if (options->entry_point_name && module->entry_points.count == 1)
        module->entry_points.items[0]->name = arena_format(&compiler->arena, "%s", options->entry_point_name);
}

/* ---- Out ---- */

static void give_text(sprig_compiler *compiler, Text *text)
{
    compiler->result.data = text_string(text);
    compiler->result.size = text->bytes.count;
}

static void give_assembly(sprig_compiler *compiler, SpirvWords words)
{
    Text text = { .arena = &compiler->arena };
    spirv_disassemble(words.items, words.count, (AssemblyStyle)compiler->options.assembly_style, &text,
                      &compiler->scratch, &compiler->diags);
    give_text(compiler, &text);
}

static void give_words(sprig_compiler *compiler, SpirvWords words)
{
    compiler->result.data = words.items;
    compiler->result.size = words.count * sizeof *words.items;
}

/* ---- The calls ---- */

static void preprocess(sprig_compiler *compiler)
{
    if (!is_source(&compiler->options))
        diag_fatal(&compiler->diags, 0, "only GLSL and HLSL can be preprocessed");
    Text text = { .arena = &compiler->arena };
    frontend_preprocess(frontend_options_of(compiler), &compiler->scratch, &compiler->diags, &text);
    give_text(compiler, &text);
}

static void compile(sprig_compiler *compiler)
{
    compiler->trace = trace_new(compiler);
    IrModule *module = build_module(compiler);
    if (module)
        finish_module(compiler, module);
    if (compiler->diags.error_count)
        return;
    SpirvWords words = spirv_write(module, &compiler->arena, &compiler->scratch, &compiler->diags);
    if (compiler->trace)
        words = trace_finish(compiler->trace, words);
    if (compiler->options.output >= SPRIG_OUTPUT_TOKENS)
        give_text(compiler, trace_output(compiler->trace));
    else if (compiler->options.output == SPRIG_OUTPUT_ASSEMBLY)
        give_assembly(compiler, words);
    else
        give_words(compiler, words);
    if (compiler->options.reflects)
        compiler->result.reflection = reflect_module(module, &compiler->arena, &compiler->diags);
}

static void assemble(sprig_compiler *compiler)
{
    give_words(compiler, assemble_input(compiler));
}

static void disassemble(sprig_compiler *compiler)
{
    give_assembly(compiler, input_words(compiler));
}

const sprig_result *sprig_compile(sprig_compiler *compiler, const sprig_source *source,
                                  const sprig_options *options)
{
    bool only_preprocesses = options && options->output == SPRIG_OUTPUT_PREPROCESSED;
    return compiler_run(compiler, source, options, only_preprocesses ? preprocess : compile);
}

const sprig_result *sprig_assemble(sprig_compiler *compiler, const sprig_source *text,
                                   const sprig_options *options)
{
    return compiler_run(compiler, text, options, assemble);
}

const sprig_result *sprig_disassemble(sprig_compiler *compiler, const sprig_source *module,
                                      const sprig_options *options)
{
    return compiler_run(compiler, module, options, disassemble);
}

bool sprig_describe_pass(size_t index, sprig_pass *pass)
{
    const PassDescription *description = index < UINT32_MAX ? optimizer_describe_pass((uint32_t)index) : NULL;
    if (description)
        *pass = (sprig_pass){ description->flag, description->argument, description->summary };
    return description;
}
