/* workbench.c: going between the harness's modules and the IR. */
#include "tests/ir/workbench.h"

#include "postprocess/postprocess.h"
#include "spirv_builder/checker.h"

/* Reading and writing roll their scratch arena back, so it cannot be the test's. */
static Arena *scratch_arena(void)
{
    static Arena arena;
    arena.heap = test_arena()->heap;
    return &arena;
}

static Diagnostics *new_diagnostics(void)
{
    Diagnostics *diags = ARENA_NEW(test_arena(), Diagnostics);
    *diags = (Diagnostics){ .arena = test_arena(), .sources = sources_new(test_arena()) };
    return diags;
}

static const char *last_message(const Diagnostics *diags)
{
    return diags->list.count ? VEC_LAST(diags->list).message : "out of memory";
}

const SpirvListing *list_module(Module module)
{
    Diagnostics *diags = new_diagnostics();
    if (setjmp(test_arena()->heap->exit))
        ck_abort_msg("%s", last_message(diags));
    return spirv_list(module.words, module.count, test_arena(), diags);
}

IrModule *read_ir(Module module)
{
    Diagnostics *diags = new_diagnostics();
    if (setjmp(test_arena()->heap->exit))
        ck_abort_msg("%s", last_message(diags));
    return spirv_read(module.words, module.count, test_arena(), scratch_arena(), diags);
}

Module write_ir(IrModule *module)
{
    const char *fault = ir_check(module, scratch_arena());
    ck_assert_msg(!fault, "%s", fault);
    derive_features(module, scratch_arena());
    Diagnostics *diags = new_diagnostics();
    if (setjmp(test_arena()->heap->exit))
        ck_abort_msg("%s", last_message(diags));
    SpirvWords words = spirv_write(module, test_arena(), scratch_arena(), diags);
    return (Module){ words.items, words.count };
}

const char *writing_error(IrModule *module)
{
    Diagnostics *diags = new_diagnostics();
    if (setjmp(test_arena()->heap->exit))
        return last_message(diags);
    spirv_write(module, test_arena(), scratch_arena(), diags);
    return NULL;
}

IrBuilder new_compute_shader(void)
{
    IrModule *module =
        ir_module_new(test_arena(), (IrTarget){ IR_CLIENT_VULKAN, SPIRV_VERSION(1, 2), SPIRV_VERSION(1, 5) });
    IrFunction *function =
        ir_function_new(module, ir_type_function(module, ir_type_void(module), 0, NULL), 0);
    IrEntryPoint *entry = ir_add_entry_point(function, SpvExecutionModelGLCompute, "main");
    ir_add_execution_mode(entry, SpvExecutionModeLocalSize, IR_ARGUMENTS(IR_WORD(1), IR_WORD(1), IR_WORD(1)));
    return ir_builder_at_end(function->first);
}

void emit_return(IrBuilder *builder)
{
    ir_emit(builder, SpvOpReturn, NULL, 0, NULL);
}

Module optimize(Module module, const char *flags)
{
    Strings passes = { 0 };
    ck_assert(split_words(test_arena(), bytes_of(flags), &passes));
    sprig_source source = { "module.spv", module.words, module.count * sizeof(uint32_t) };
    sprig_options options = { .passes = passes.items, .pass_count = passes.count };
    module.result = sprig_compile(sprig_compiler_new(NULL), &source, &options);
    ck_assert_msg(module.result->data, "with '%s':\n%s", flags, module.result->messages);
    module.words = module.result->data;
    module.count = module.result->size / sizeof(uint32_t);
    return module;
}
