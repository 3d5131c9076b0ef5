/* trace.c: follows the stages, and prints what the terminal options ask for. */
#include "api/trace/trace.h"

/* Deeper rows of a tree are not indented further, so that the text stays linear. */
enum { DEEPEST_INDENT = 40 };

static bool is_stage(const char *option, const char *stage)
{
    return option && strcmp(option, stage) == 0;
}

static void check_stage_name(sprig_compiler *compiler, const char *name)
{
    Suggestion suggestion = { .word = name };
    const PassDescription *pass;

    if (!name || is_stage(name, STAGE_BUILD) || is_stage(name, STAGE_PRUNE))
        return;
    for (uint32_t i = 0; (pass = optimizer_describe_pass(i)); i++) {
        const char *stage = pass->flag + strspn(pass->flag, "-");
        if (is_stage(name, stage))
            return;
        suggestion_consider(&suggestion, stage);
    }
    diag_fatal(&compiler->diags, 0, "'%s' is not " STAGE_BUILD ", " STAGE_PRUNE " or a pass%s", name,
               suggestion.best ? arena_format(&compiler->arena, "; did you mean '%s'?", suggestion.best)
                               : "");
}

Trace *trace_new(sprig_compiler *compiler)
{
    const sprig_options *options = &compiler->options;
    Arena *arena = &compiler->arena;

    if (!options->print_after && !options->stop_after && !options->prints_remarks &&
        options->output < SPRIG_OUTPUT_TOKENS)
        return NULL;
    check_stage_name(compiler, is_stage(options->print_after, "all") ? NULL : options->print_after);
    check_stage_name(compiler, options->stop_after);
    if (options->stop_after && options->output != SPRIG_OUTPUT_ASSEMBLY &&
        options->output != SPRIG_OUTPUT_FLOW_GRAPHS)
        diag_fatal(&compiler->diags, 0, "a compilation that stops early gives only assembly or flow graphs");

    Trace *trace = ARENA_NEW(arena, Trace);
    *trace = (Trace){ compiler,    arena, .tokens.arena = arena, .tree.arena = arena, .output.arena = arena,
                      .next_id = 1 };
    if (options->output == SPRIG_OUTPUT_EXPLANATION)
        trace->explanation = explanation_new(trace);
    return trace;
}

void trace_configure_frontend(Trace *trace, FrontendOptions *options)
{
    sprig_output output = trace->compiler->options.output;

    options->keeps_positions = true;
    options->tokens = trace->explanation || output == SPRIG_OUTPUT_TOKENS ? &trace->tokens : NULL;
    options->tree = trace->explanation || output == SPRIG_OUTPUT_TREE ? &trace->tree : NULL;
    /* Debug information says where each variable is, and never changes the code. */
    if (trace->explanation) {
        options->debug = DEBUG_VARIABLES;
        options->keeps_names = true;
    }
}

/* ---- After each stage ---- */

static void print_snapshot(Trace *trace, const Snapshot *snapshot)
{
    Text *report = &trace->compiler->report;
    const IrInst *only = snapshot->function ? &snapshot->function->inst : NULL;
    bool is_selected = !only;

    text_format(report, "; after %s%s%s\n", snapshot->stage, only ? " in %" : "",
                only ? traced(trace, only)->name : "");
    for (uint32_t i = 0; i < snapshot->listing->count; i++) {
        const SpirvInstruction *instruction = &snapshot->listing->instructions[i];
        if (only && instruction->op == SpvOpFunction)
            is_selected = instruction->inst == only;
        if (!is_selected || !is_shown(snapshot, instruction))
            continue;
        text_add(report, instruction->inst && instruction->inst->block && instruction->op != SpvOpLabel
                             ? "    "
                             : "");
        print_instruction(report, &snapshot->names, instruction);
        text_add_char(report, '\n');
    }
    text_add_char(report, '\n');
}

static void remember_texts(Trace *trace, const Snapshot *snapshot)
{
    Text text = { .arena = &trace->compiler->scratch };

    for (uint32_t i = 0; i < snapshot->listing->count; i++) {
        const SpirvInstruction *instruction = &snapshot->listing->instructions[i];
        if (!instruction->inst || instruction->op == SpvOpSelectionMerge || instruction->op == SpvOpLoopMerge)
            continue;
        Traced *known = traced(trace, instruction->inst);
        text.bytes.count = 0;
        print_instruction(&text, &snapshot->names, instruction);
        if (!known->text || strcmp(known->text, text_string(&text)) != 0)
            known->text = arena_string(trace->arena, text.bytes.items, text.bytes.count);
    }
}

static void keep_as_output(Trace *trace, const Snapshot *snapshot)
{
    trace->stop_words = snapshot->words;
    trace->stop_words.items =
        arena_copy(trace->arena, snapshot->words.items, snapshot->words.count * sizeof(uint32_t));
    if (trace->compiler->options.output != SPRIG_OUTPUT_FLOW_GRAPHS)
        return;
    trace->output.bytes.count = 0;
    IR_FOR_EACH_FUNCTION (function, trace->module)
        print_flow_graph(&trace->output, trace, function);
}

static void after_pass(void *user, const char *stage, IrModule *module, IrFunction *function, bool changed)
{
    Trace *trace = user;
    const sprig_options *options = &trace->compiler->options;
    bool stops = is_stage(options->stop_after, stage);

    /* A pass may run on one function after another; the stop comes when something else runs. */
    trace->is_past_stop |= trace->stop_words.count && !stops;
    bool prints = is_stage(options->print_after, stage) || (changed && is_stage(options->print_after, "all"));
    if (trace->is_past_stop ||
        !(stops || prints || (changed && (trace->explanation || options->prints_remarks))))
        return;

    ArenaMark mark = arena_mark(&trace->compiler->scratch);
    Snapshot snapshot = take_snapshot(trace, stage, function);
    trace->has_printed |= prints;
    if (prints)
        print_snapshot(trace, &snapshot);
    if (stops)
        keep_as_output(trace, &snapshot);
    if (options->prints_remarks)
        remember_texts(trace, &snapshot);
    if (trace->explanation && changed)
        explain_snapshot(trace, &snapshot);
    arena_roll_back(&trace->compiler->scratch, mark);
}

void trace_stage(Trace *trace, const char *stage, IrModule *module)
{
    bool is_first = !trace->module;

    trace->module = module;
    if (is_first && module->listing)
        attach_module_source(trace);
    after_pass(trace, stage, module, NULL, true);
}

static void print_remark(Trace *trace, const Remark *remark)
{
    Text *report = &trace->compiler->report;
    SourcePlace place = place_of(trace, remark->inst);
    const Traced *known = traced(trace, remark->inst);

    if (place.file)
        text_format(report, "%s:%u:%u", place.path, place.line, place.column);
    else
        text_add(report, trace->compiler->source.path);
    text_format(report, ": remark: %s: %s%s: %s\n", remark->pass, remark->kind == REMARK_KEPT ? "kept, " : "",
                remark->rule,
                known->text ? known->text : grammar_name(grammar_instruction(remark->inst->op)));
}

static void note_remark(void *user, const Remark *remark)
{
    Trace *trace = user;
    const sprig_options *options = &trace->compiler->options;
    /* Dead-code elimination has a reason for every instruction that it keeps: too many for a terminal. */
    bool is_routine = remark->kind == REMARK_KEPT && strcmp(remark->pass, "eliminate-dead-code") == 0;
    bool is_past_stop =
        trace->is_past_stop || (trace->stop_words.count && !is_stage(options->stop_after, remark->pass));

    if (trace->explanation)
        explain_remark(trace, remark);
    if (options->prints_remarks && !is_routine && !is_past_stop)
        print_remark(trace, remark);
}

OptimizerObserver trace_observer(Trace *trace)
{
    return (OptimizerObserver){ after_pass, note_remark, trace };
}

/* ---- At the end ---- */

SpirvWords trace_finish(Trace *trace, SpirvWords final)
{
    const sprig_options *options = &trace->compiler->options;
    const char *advice = "never ran; --print-after=all shows the stages that changed something";

    if (options->print_after && !trace->has_printed)
        diag_warning(&trace->compiler->diags, 0, "'%s' %s", options->print_after, advice);
    if (options->stop_after && !trace->stop_words.count)
        diag_fatal(&trace->compiler->diags, 0, "'%s' %s", options->stop_after, advice);
    if (!options->stop_after && options->output == SPRIG_OUTPUT_FLOW_GRAPHS) {
        Snapshot snapshot = take_snapshot(trace, "", NULL);
        keep_as_output(trace, &snapshot);
    }
    return options->stop_after ? trace->stop_words : final;
}

static void print_outline(Trace *trace, const Outline *outline, Text *text)
{
    const SourceFile *file = NULL;

    if (trace->module->listing)
        diag_fatal(&trace->compiler->diags, 0, "only GLSL and HLSL have tokens and a syntax tree");
    VEC_FOR_EACH (OutlineRow, row, outline->rows) {
        SourcePlace place = source_place(trace->compiler->diags.sources, row->position);
        if (place.file && place.file != file)
            text_format(text, "%s:\n", (file = place.file)->path);
        text_format(text, "%4u:%-4u%*s%s%s%s\n", place.line, place.column,
                    2 * (int)MIN(row->depth, DEEPEST_INDENT), "", row->kind, *row->text ? " " : "",
                    row->text);
    }
}

Text *trace_output(Trace *trace)
{
    sprig_output output = trace->compiler->options.output;

    if (output == SPRIG_OUTPUT_EXPLANATION)
        print_explanation(trace, &trace->output);
    else if (output != SPRIG_OUTPUT_FLOW_GRAPHS)
        print_outline(trace, output == SPRIG_OUTPUT_TOKENS ? &trace->tokens : &trace->tree, &trace->output);
    return &trace->output;
}
