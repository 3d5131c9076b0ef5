/* preamble.c: writing what precedes a module's types: its features, entry points, sources, names
 * and decorations. */
#include "spirv_builder/write/writer.h"

#include "spirv_builder/types.h"

static void write_words(Writer *writer, Section section, SpvOp op, uint32_t count, const uint32_t *words)
{
    Output output = output_begin(writer, section, op);
    for (uint32_t i = 0; i < count; i++)
        output_word(&output, words[i]);
    output_end(&output);
}

static void write_text(Writer *writer, Section section, SpvOp op, const char *text, size_t length)
{
    Output output = output_begin(writer, section, op);
    output_text(&output, text, length);
    output_end(&output);
}

static bool has_ids(uint32_t count, const IrArgument *arguments)
{
    for (uint32_t i = 0; i < count; i++) {
        if (arguments[i].value)
            return true;
    }
    return false;
}

static void output_arguments(Output *output, uint32_t count, const IrArgument *arguments)
{
    for (uint32_t i = 0; i < count; i++)
        output_word(output,
                    arguments[i].value ? writer_id(output->writer, arguments[i].value) : arguments[i].word);
}

static void write_name(Writer *writer, uint32_t id, int32_t member, const char *name)
{
    if (!name)
        return;
    Output output = output_begin(writer, SECTION_NAMES, member == IR_WHOLE ? SpvOpName : SpvOpMemberName);
    output_word(&output, id);
    if (member != IR_WHOLE)
        output_word(&output, (uint32_t)member);
    output_text(&output, name, strlen(name));
    output_end(&output);
}

static SpvOp decoration_op(const IrDecoration *decoration)
{
    bool is_whole = decoration->member == IR_WHOLE;
    if (has_ids(decoration->argument_count, decoration->arguments))
        return is_whole ? SpvOpDecorateId : SpvOpMemberDecorateIdEXT;
    if (decoration->is_text)
        return is_whole ? SpvOpDecorateString : SpvOpMemberDecorateString;
    return is_whole ? SpvOpDecorate : SpvOpMemberDecorate;
}

static void write_decoration(Writer *writer, uint32_t id, const IrDecoration *decoration)
{
    if (!ir_decoration_holds(decoration))
        return;
    Output output = output_begin(writer, SECTION_DECORATIONS, decoration_op(decoration));
    output_word(&output, id);
    if (decoration->member != IR_WHOLE)
        output_word(&output, (uint32_t)decoration->member);
    output_word(&output, decoration->kind);
    output_arguments(&output, decoration->argument_count, decoration->arguments);
    output_end(&output);
}

static void write_member(Writer *writer, uint32_t id, int32_t index, IrMember member)
{
    LIST_FOR_EACH (const IrDecoration, decoration, member.decorations)
        write_decoration(writer, id, decoration);
    write_name(writer, id, index, member.name);
}

void write_annotations(Writer *writer, const IrInst *inst, uint32_t id)
{
    static const struct {
        IrFlag flag;
        SpvDecoration kind;
    } flags[] = { { IR_RELAXED_PRECISION, SpvDecorationRelaxedPrecision },
                  { IR_NO_CONTRACTION, SpvDecorationNoContraction },
                  { IR_NON_UNIFORM, SpvDecorationNonUniform } };
    for (uint32_t i = 0; i < COUNT_OF(flags); i++) {
        if (inst->flags & flags[i].flag)
            write_words(writer, SECTION_DECORATIONS, SpvOpDecorate, 2, (uint32_t[]){ id, flags[i].kind });
    }
    const IrExtras *extras = inst->extras;
    if (!extras)
        return;
    write_member(writer, id, IR_WHOLE, (IrMember){ extras->name, extras->decorations });
    for (uint32_t i = 0; extras->members && i < inst->operand_count; i++)
        write_member(writer, id, (int32_t)i, extras->members[i]);
}

static void write_entry_point(Writer *writer, const IrEntryPoint *entry)
{
    Output output = output_begin(writer, SECTION_ENTRY_POINTS, SpvOpEntryPoint);
    output_word(&output, entry->model);
    output_word(&output, writer_id(writer, &entry->function->inst));
    output_text(&output, entry->name, strlen(entry->name));
    VEC_FOR_EACH (IrInst *, variable, entry->interface) {
        if (!ir_is_removed(*variable))
            output_word(&output, writer_id(writer, *variable));
    }
    output_end(&output);

    /* Modes belong to the function, which several entry points may share. */
    WrittenGlobal *function = &writer->globals.items[entry->function->inst.index];
    if (function->has_modes)
        return;
    function->has_modes = true;
    VEC_FOR_EACH (IrExecutionMode, mode, entry->modes) {
        SpvOp op = has_ids(mode->argument_count, mode->arguments) ? SpvOpExecutionModeId : SpvOpExecutionMode;
        output = output_begin(writer, SECTION_MODES, op);
        output_word(&output, writer_id(writer, &entry->function->inst));
        output_word(&output, mode->mode);
        output_arguments(&output, mode->argument_count, mode->arguments);
        output_end(&output);
    }
}

size_t spirv_text_piece_length(const char *text, size_t length)
{
    enum { MAX_PIECE = (SPIRV_MAX_INSTRUCTION_WORDS - 4) * 4 - 1, MAX_CONTINUATION_BYTES = 3 };
    if (length <= MAX_PIECE)
        return length;
    size_t piece = MAX_PIECE;
    while (piece > MAX_PIECE - MAX_CONTINUATION_BYTES && (text[piece] & 0xC0) == 0x80)
        piece--;
    return piece;
}

static void write_source(Writer *writer, const IrSource *source)
{
    uint32_t path = source->path ? writer_require(writer, ir_string(writer->module, source->path)) : 0;
    const char *text = path ? source->text : NULL;
    size_t length = text ? strlen(text) : 0, piece = spirv_text_piece_length(text, length);

    Output output = output_begin(writer, SECTION_SOURCES, SpvOpSource);
    output_word(&output, source->language);
    output_word(&output, source->version);
    if (path)
        output_word(&output, path);
    if (text)
        output_text(&output, text, piece);
    output_end(&output);
    for (size_t done = piece; done < length; done += piece) {
        piece = spirv_text_piece_length(text + done, length - done);
        write_text(writer, SECTION_SOURCES, SpvOpSourceContinued, text + done, piece);
    }
}

void write_preamble(Writer *writer)
{
    const IrModule *module = writer->module;
    VEC_FOR_EACH (SpvCapability, capability, module->capabilities)
        write_words(writer, SECTION_FEATURES, SpvOpCapability, 1, (uint32_t[]){ *capability });
    VEC_FOR_EACH (const char *, name, module->extensions)
        write_text(writer, SECTION_FEATURES, SpvOpExtension, *name, strlen(*name));
    write_words(writer, SECTION_ENTRY_POINTS, SpvOpMemoryModel, 2,
                (uint32_t[]){ module->addressing_model, module->memory_model });
    VEC_FOR_EACH (IrEntryPoint *, entry, module->entry_points)
        write_entry_point(writer, *entry);

    VEC_FOR_EACH (IrSource, source, module->sources)
        write_source(writer, source);
    VEC_FOR_EACH (const char *, name, module->source_extensions)
        write_text(writer, SECTION_SOURCES, SpvOpSourceExtension, *name, strlen(*name));
    if (module->target.spirv_version < SPIRV_VERSION(1, 1))
        return;
    VEC_FOR_EACH (const char *, process, module->processes)
        write_text(writer, SECTION_PROCESSES, SpvOpModuleProcessed, *process, strlen(*process));
}
