/* writer.c: from the IR to SPIR-V's words.
 *
 * Ids are given out densely: first to the globals that the code needs, then to the code. What only debug
 * information needs comes after those, so the code has the same words with it and without it.
 */
#include "spirv_builder/write/writer.h"

#include "spirv_builder/types.h"
#include "spirv_builder/write/canonical_ids.h"

/* The generator word has tool id 0 in its high half. The version rises with each release that changes
 * generated code. */
enum { GENERATOR_VERSION = 1 };
enum { USUAL_WORDS_PER_ID = 7 }; /* enough for most code, which is then not copied as it grows */

void output_text(Output *output, const char *text, size_t length)
{
    SpirvWords *words = output->words;
    VEC_RESERVE(output->writer->scratch, *words, words->count + length / 4 + 1);
    uint32_t *word = words->items + words->count;
    const uint8_t *bytes = (const uint8_t *)text;
    words->count += (uint32_t)(length / 4 + 1);
    for (; length >= 4; length -= 4, bytes += 4)
        *word++ = bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
    for (*word = 0; length; length--)
        *word = *word << 8 | bytes[length - 1];
}

void output_end(Output *output)
{
    uint32_t length = output->words->count - output->start;
    if (length > SPIRV_MAX_INSTRUCTION_WORDS) {
        diag_fatal(output->writer->diags, 0,
                   "a constant, type, string or other instruction needs %u words, and SPIR-V allows %d",
                   length, SPIRV_MAX_INSTRUCTION_WORDS);
    }
    output->words->items[output->start] |= length << SpvWordCountShift;
}

static void output_operands(Output *output, const IrInst *inst)
{
    const Writer *writer = output->writer;
    SpirvWords *words = output->words;
    VEC_RESERVE(writer->scratch, *words, words->count + 2 * (size_t)inst->operand_count);
    uint32_t *word = words->items + words->count;
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        const IrInst *value = ir_operand(inst, i);
        *word++ = value ? writer_id(writer, value) : ir_word(inst, i);
        if (inst->op == SpvOpPhi)
            *word++ = writer_id(writer, &inst->block->predecessors.items[i]->label);
    }
    words->count = (uint32_t)(word - words->items);
}

/* In a function, only labels have a result without a type. */
static bool has_result(const IrInst *inst)
{
    return inst->type || !inst->block || inst->op == SpvOpLabel;
}

static void note_origin(Writer *writer, Section section, const IrInst *inst)
{
    if (writer->origins)
        VEC_PUSH(writer->scratch, writer->origins[section],
                 (SpirvOrigin){ writer->sections[section].count, inst });
}

static void write_inst(Writer *writer, Section section, const IrInst *inst)
{
    note_origin(writer, section, inst);
    Output output = output_begin(writer, section, (SpvOp)inst->op);
    if (inst->type)
        output_word(&output, writer_id(writer, inst->type));
    if (has_result(inst))
        output_word(&output, writer_id(writer, inst));
    output_operands(&output, inst);
    output_end(&output);
    if (has_result(inst) && (inst->extras || inst->flags & IR_DECORATION_FLAGS))
        write_annotations(writer, inst, writer_id(writer, inst));
}

static WrittenGlobal *written(Writer *writer, const IrInst *global)
{
    while (writer->globals.count <= global->index)
        VEC_PUSH(writer->scratch, writer->globals, (WrittenGlobal){ 0 });
    return &writer->globals.items[global->index];
}

static void declare_forward(Writer *writer, const IrInst *pointer)
{
    Output output = output_begin(writer, SECTION_GLOBALS, SpvOpTypeForwardPointer);
    output_word(&output, writer_id(writer, pointer));
    output_word(&output, ir_storage_class(pointer));
    output_end(&output);
    written(writer, pointer)->is_declared = true;
}

/* spirv-val looks for 8- and 16-bit types behind any pointer that is not declared forward, and would then
 * refuse to convert a reference to a buffer that only stores them. */
static bool is_buffer_reference(const IrInst *global)
{
    return global->op == SpvOpTypePointer &&
           ir_storage_class(global) == SpvStorageClassPhysicalStorageBuffer &&
           ir_find_decoration(ir_pointee(global), IR_WHOLE, SpvDecorationBlock);
}

static void write_global(Writer *writer, const IrInst *global)
{
    if (global->op == SpvOpString || global->op == SpvOpExtInstImport) {
        Output output = output_begin(writer, global->op == SpvOpString ? SECTION_SOURCES : SECTION_IMPORTS,
                                     (SpvOp)global->op);
        output_word(&output, writer_id(writer, global));
        output_text(&output, ir_name(global), strlen(ir_name(global)));
        output_end(&output);
        return;
    }
    if (is_buffer_reference(global) && !written(writer, global)->is_declared)
        declare_forward(writer, global);
    bool follows_code = false;
    IR_FOR_EACH_OPERAND (operand, global) {
        if (operand->op == SpvOpTypePointer && !written(writer, operand)->is_declared)
            declare_forward(writer, operand);
        follows_code |= global->op == SpvOpExtInst && written(writer, operand)->follows_code;
    }
    write_inst(writer, follows_code ? SECTION_AFTER_CODE : SECTION_GLOBALS, global);
    written(writer, global)->is_declared = true;
    written(writer, global)->follows_code = follows_code;
}

static void number_new_globals(Writer *writer)
{
    while (writer->numbered_count < writer->order.list.count)
        written(writer, writer->order.list.items[writer->numbered_count++])->id = writer->next_id++;
}

static void write_new_globals(Writer *writer)
{
    while (writer->written_count < writer->order.list.count)
        write_global(writer, writer->order.list.items[writer->written_count++]);
}

uint32_t writer_require(Writer *writer, IrInst *global)
{
    if (writer_has(writer, global))
        return writer_id(writer, global);
    global_order_add(&writer->order, global);
    number_new_globals(writer);
    write_new_globals(writer);
    return writer_id(writer, global);
}

/* Finds the globals that the function needs, and counts its ids on from `count`. Returns the new count. */
static uint32_t survey_function(Writer *writer, IrFunction *function, uint32_t count)
{
    uint32_t *ids = ARENA_ARRAY(writer->scratch, uint32_t, function->value_count);
    *written(writer, &function->inst) = (WrittenGlobal){ count++, .follows_code = true, .value_ids = ids };
    global_order_add_dependencies(&writer->order, &function->inst);
    VEC_FOR_EACH (IrInst *, parameter, function->parameters) {
        ids[(*parameter)->index] = count++;
        global_order_add_dependencies(&writer->order, *parameter);
    }
    if (ir_is_only_declared(function))
        return count;
    IR_FOR_EACH_BLOCK (block, function) {
        ids[block->label.index] = count++;
        IR_FOR_EACH_INST (inst, block) {
            if (inst->type)
                ids[inst->index] = count++;
            global_order_add_dependencies(&writer->order, inst);
        }
    }
    return count;
}

/* One walk over the code serves for both, so the code's ids are moved up once the globals have theirs. */
static void number_globals_and_code(Writer *writer)
{
    uint32_t count = 0;
    global_order_add_listed(&writer->order, writer->module);
    IR_FOR_EACH_FUNCTION (function, writer->module)
        count = survey_function(writer, function, count);
    number_new_globals(writer);
    IR_FOR_EACH_FUNCTION (function, writer->module) {
        WrittenGlobal *entry = written(writer, &function->inst);
        entry->id += writer->next_id;
        for (uint32_t i = 0; i < function->value_count; i++)
            entry->value_ids[i] += writer->next_id;
    }
    writer->next_id += count;
    VEC_RESERVE(writer->scratch, writer->sections[SECTION_CODE], (size_t)count * USUAL_WORDS_PER_ID);
}

static void write_merge(Writer *writer, const IrBlock *header)
{
    note_origin(writer, SECTION_CODE, header->last);
    Output output =
        output_begin(writer, SECTION_CODE, header->continue_target ? SpvOpLoopMerge : SpvOpSelectionMerge);
    output_word(&output, writer_id(writer, &header->merge->label));
    if (header->continue_target)
        output_word(&output, writer_id(writer, &header->continue_target->label));
    output_word(&output, header->control);
    for (uint32_t i = 0; i < header->control_argument_count; i++)
        output_word(&output, header->control_arguments[i]);
    output_end(&output);
}

static void write_block(Writer *writer, const IrBlock *block)
{
    write_inst(writer, SECTION_CODE, &block->label);
    writer->id_after_written = writer_id(writer, &block->label) + 1;
    bool is_ordinary = false;
    IR_FOR_EACH_INST (inst, block) {
        is_ordinary |= inst->previous == block->last_leading;
        if (writer->debug && is_ordinary)
            write_debug_before(writer, inst);
        if (inst == block->last && block->merge)
            write_merge(writer, block);
        write_inst(writer, SECTION_CODE, inst);
        writer->id_after_written += inst->type != NULL;
    }
}

static void write_function(Writer *writer, IrFunction *function)
{
    Section section = ir_is_only_declared(function) ? SECTION_DECLARATIONS : SECTION_CODE;
    writer->value_ids = written(writer, &function->inst)->value_ids;
    if (writer->debug && section == SECTION_CODE)
        write_debug_function(writer, function);
    write_inst(writer, section, &function->inst);
    VEC_FOR_EACH (IrInst *, parameter, function->parameters)
        write_inst(writer, section, *parameter);
    if (section == SECTION_CODE) {
        IR_FOR_EACH_BLOCK (block, function)
            write_block(writer, block);
    }
    Output output = output_begin(writer, section, SpvOpFunctionEnd);
    output_end(&output);
}

static SpirvWords join_sections(const Writer *writer, Arena *arena)
{
    size_t total = SPIRV_HEADER_SIZE;
    for (uint32_t i = 0; i < SECTION_COUNT; i++)
        total += writer->sections[i].count;
    SpirvWords words = { 0 };
    VEC_RESERVE(arena, words, total);
    const uint32_t header[SPIRV_HEADER_SIZE] = { SpvMagicNumber, writer->module->target.spirv_version,
                                                 GENERATOR_VERSION, writer->next_id, 0 };
    memcpy(words.items, header, sizeof header);
    words.count = SPIRV_HEADER_SIZE;
    for (const SpirvWords *section = writer->sections; section < writer->sections + SECTION_COUNT;
         section++) {
        if (section->count)
            memcpy(words.items + words.count, section->items, section->count * sizeof(uint32_t));
        words.count += section->count;
    }
    return words;
}

static SpirvOrigins join_origins(const Writer *writer, Arena *arena)
{
    SpirvOrigins origins = { 0 };
    uint32_t start = SPIRV_HEADER_SIZE;
    for (uint32_t i = 0; i < SECTION_COUNT; i++) {
        VEC_FOR_EACH (SpirvOrigin, origin, writer->origins[i])
            VEC_PUSH(arena, origins, (SpirvOrigin){ start + origin->offset, origin->inst });
        start += writer->sections[i].count;
    }
    return origins;
}

SpirvWords spirv_write(IrModule *module, Arena *output, Arena *scratch, Diagnostics *diags)
{
    SpirvWords words = spirv_write_with_origins(module, output, scratch, diags, NULL);
    if (module->wants_canonical_ids)
        spirv_canonicalize_ids(words, scratch, diags);
    return words;
}

SpirvWords spirv_write_with_origins(IrModule *module, Arena *output, Arena *scratch, Diagnostics *diags,
                                    SpirvOrigins *origins)
{
    Writer writer = {
        .module = module, .scratch = scratch, .diags = diags, .next_id = 1, .order.arena = scratch
    };
    if (origins)
        writer.origins = ARENA_ARRAY(scratch, SpirvOrigins, SECTION_COUNT);
    VEC_RESERVE(scratch, writer.globals, module->global_count);
    number_globals_and_code(&writer);

    write_new_globals(&writer);
    if (module->debug)
        write_debug_globals(&writer);
    IR_FOR_EACH_FUNCTION (function, module)
        write_function(&writer, function);
    write_preamble(&writer);

    if (writer.next_id > SPIRV_MAX_ID_BOUND)
        diag_fatal(diags, 0, "the module needs %u ids, and SPIR-V allows %d", writer.next_id,
                   SPIRV_MAX_ID_BOUND);
    if (origins)
        *origins = join_origins(&writer, output);
    return join_sections(&writer, output);
}
