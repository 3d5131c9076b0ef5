/* debug_printf.c: make DebugPrintf work without a validation layer.
 *
 * Does:    Replaces each DebugPrintf by a call that appends a record to a storage buffer; see debug_printf.h.
 *          There is one function for each size of record, so the shader's own control flow stays as it is.
 * Assumes: The module was read, since a record names things by their place in the original.
 * Keeps:   All other code.
 */
#include "postprocess/optimizer/debug_printf.h"

#include "postprocess/optimizer/pass.h"

#include <stdlib.h>

#define SET_NAME "NonSemantic.DebugPrintf"

enum { SETTING_SET, SETTING_BINDING, SETTING_SHADER, SETTING_COUNT };

typedef struct Instrumenter {
    Pass *pass;
    IrModule *module;
    uint32_t settings[SETTING_COUNT];
    IrInst *word_type, *buffer;
    Map originals; /* SpirvInstructions of DebugPrintf, by what they became and by their format strings */
    Map appenders; /* by the size of the record */
    IrInstVec record;
} Instrumenter;

static bool parse_settings(const char *text, uint32_t settings[SETTING_COUNT])
{
    for (uint32_t i = 0; i < SETTING_COUNT; i++) {
        char *end = NULL;
        unsigned long long number = strtoull(text, &end, 10);
        if (*text < '0' || *text > '9' || number > UINT32_MAX || *end != (i + 1 < SETTING_COUNT ? ':' : '\0'))
            return false;
        settings[i] = (uint32_t)number;
        text = end + 1;
    }
    return true;
}

bool is_printf_instruction(const SpirvListing *listing, const SpirvInstruction *instruction, Arena *scratch)
{
    if (instruction->op != SpvOpExtInst || instruction->operand_count <= PRINTF_OPERAND_FORMAT)
        return false;
    const SpirvInstruction *set = listing->definitions[instruction->operands[0]];
    if (!set || set->op != SpvOpExtInstImport || strcmp(spirv_string(scratch, set->operands), SET_NAME) != 0)
        return false;
    const SpirvInstruction *format = listing->definitions[instruction->operands[PRINTF_OPERAND_FORMAT]];
    return format && format->op == SpvOpString;
}

static bool is_printf(const IrInst *inst)
{
    return inst->op == SpvOpExtInst && inst->operand_count > PRINTF_OPERAND_FORMAT &&
           strcmp(ir_name(ir_operand(inst, 0)), SET_NAME) == 0;
}

static void find_originals(Instrumenter *instrumenter)
{
    const SpirvListing *listing = instrumenter->module->listing;
    for (uint32_t i = 0; i < listing->count; i++) {
        SpirvInstruction *original = &listing->instructions[i];
        if (!is_printf_instruction(listing, original, instrumenter->pass->scratch))
            continue;
        const SpirvInstruction *format = listing->definitions[original->operands[PRINTF_OPERAND_FORMAT]];
        map_put(instrumenter->pass->scratch, &instrumenter->originals, map_key(original->inst), original);
        map_put(instrumenter->pass->scratch, &instrumenter->originals, map_key(format->inst), original);
    }
}

static bool has_word(const IrInst *global, SpvDecoration kind, uint32_t word)
{
    const IrDecoration *decoration = ir_find_decoration(global, IR_WHOLE, kind);
    return decoration && decoration->arguments[0].word == word;
}

static IrInst *make_buffer(Instrumenter *instrumenter)
{
    IrModule *module = instrumenter->module;
    uint32_t set = instrumenter->settings[SETTING_SET];
    uint32_t binding = instrumenter->settings[SETTING_BINDING];
    IR_FOR_EACH_GLOBAL (global, module) {
        if (has_word(global, SpvDecorationDescriptorSet, set) &&
            has_word(global, SpvDecorationBinding, binding))
            diag_error(instrumenter->pass->diags, 0, "the module already uses set %u, binding %u", set,
                       binding);
    }
    IrArgument word = IR_ID(instrumenter->word_type);
    IrInst *data = ir_new_global(module, SpvOpTypeRuntimeArray, NULL, 1, &word);
    ir_decorate_word(module, data, IR_WHOLE, SpvDecorationArrayStride, sizeof(uint32_t));
    IrInst *block = ir_new_global(module, SpvOpTypeStruct, NULL, IR_ARGUMENTS(word, word, IR_ID(data)));
    ir_decorate(module, block, IR_WHOLE, SpvDecorationBlock);
    for (int32_t member = 0; member <= PRINTF_BUFFER_DATA; member++)
        ir_decorate_word(module, block, member, SpvDecorationOffset, (uint32_t)member * sizeof(uint32_t));
    IrInst *buffer =
        ir_new_global(module, SpvOpVariable, ir_type_pointer(module, SpvStorageClassStorageBuffer, block),
                      IR_ARGUMENTS(IR_WORD(SpvStorageClassStorageBuffer)));
    ir_decorate_word(module, buffer, IR_WHOLE, SpvDecorationDescriptorSet, set);
    ir_decorate_word(module, buffer, IR_WHOLE, SpvDecorationBinding, binding);
    return buffer;
}

/* Gives where the record starts, and leaves the cursor in a block that runs only if it fits. */
static IrInst *reserve(const Instrumenter *instrumenter, IrBuilder *builder, IrInst *size, IrBlock *end)
{
    IrModule *module = instrumenter->module;
    IrInst *word = instrumenter->word_type;
    SpvScope scope = module->memory_model == SpvMemoryModelVulkan ? SpvScopeQueueFamily : SpvScopeDevice;
    IrInst *written = ir_access_chain(builder, instrumenter->buffer,
                                      IR_VALUES(ir_constant_uint(module, PRINTF_BUFFER_WRITTEN)));
    IrInst *start = ir_emit_values(
        builder, SpvOpAtomicIAdd, word,
        IR_VALUES(written, ir_constant_uint(module, scope), ir_constant_uint(module, 0), size));
    IrInst *capacity = ir_emit(builder, SpvOpArrayLength, word,
                               IR_ARGUMENTS(IR_ID(instrumenter->buffer), IR_WORD(PRINTF_BUFFER_DATA)));
    IrInst *fits = ir_binary(builder, SpvOpULessThanEqual, ir_type_bool(module),
                             ir_binary(builder, SpvOpIAdd, word, start, size), capacity);
    IrBlock *body = ir_block_new(end->function, builder->block);
    ir_set_structure(builder->block, end, NULL);
    ir_branch_if(builder, fits, body, end);
    *builder = ir_builder_at_end(body);
    return start;
}

/* void append(uint record[size]) */
static IrFunction *make_appender(Instrumenter *instrumenter, IrInst *record_type)
{
    IrModule *module = instrumenter->module;
    if (!instrumenter->buffer)
        instrumenter->buffer = make_buffer(instrumenter);
    IrFunction *function =
        ir_function_new(module, ir_type_function(module, ir_type_void(module), 1, &record_type), 0);
    IrBlock *end = ir_block_new(function, NULL);
    IrBuilder builder = ir_builder_at_end(function->first);
    IrInst *start = reserve(instrumenter, &builder, ir_operand(record_type, 1), end);
    for (uint32_t i = 0; i < ir_element_count(record_type); i++) {
        IrInst *index =
            i ? ir_binary(&builder, SpvOpIAdd, start->type, start, ir_constant_uint(module, i)) : start;
        IrInst *place = ir_access_chain(&builder, instrumenter->buffer,
                                        IR_VALUES(ir_constant_uint(module, PRINTF_BUFFER_DATA), index));
        ir_store(&builder, place, ir_extract(&builder, function->parameters.items[0], i));
    }
    ir_branch(&builder, end);
    builder = ir_builder_at_end(end);
    ir_emit(&builder, SpvOpReturn, NULL, 0, NULL);
    return function;
}

static void add_word(Instrumenter *instrumenter, IrInst *word)
{
    VEC_PUSH(instrumenter->pass->scratch, instrumenter->record, word);
}

static void add_scalar(Instrumenter *instrumenter, IrBuilder *builder, IrInst *scalar)
{
    IrModule *module = instrumenter->module;
    IrInst *word = instrumenter->word_type;
    if (scalar->type->op == SpvOpTypeBool) {
        add_word(instrumenter,
                 ir_emit_values(builder, SpvOpSelect, word,
                                IR_VALUES(scalar, ir_constant_uint(module, 1), ir_constant_uint(module, 0))));
    } else if (ir_scalar_width(scalar->type) == 32) {
        add_word(instrumenter, scalar->type == word ? scalar : ir_unary(builder, SpvOpBitcast, word, scalar));
    } else {
        IrInst *halves = ir_unary(builder, SpvOpBitcast, ir_type_vector(module, word, 2), scalar);
        add_word(instrumenter, ir_extract(builder, halves, 0));
        add_word(instrumenter, ir_extract(builder, halves, 1));
    }
}

/* A whole vector at once: conversion is all that a module may be allowed to do with a narrow type. */
static IrInst *widen(IrBuilder *builder, IrInst *value)
{
    IrInst *scalar = ir_scalar_type(value->type);
    if (ir_scalar_width(scalar) != 8 && ir_scalar_width(scalar) != 16)
        return value;
    bool is_float = scalar->op == SpvOpTypeFloat;
    IrInst *wide =
        is_float ? ir_type_float(builder->module, FLOAT_SINGLE) : ir_type_int(builder->module, 32, false);
    SpvOp op = is_float ? SpvOpFConvert : ir_word(scalar, 1) ? SpvOpSConvert : SpvOpUConvert;
    return ir_unary(builder, op, ir_type_vector(builder->module, wide, ir_component_count(value->type)),
                    value);
}

static bool is_printable(IrInst *type)
{
    if (!type || type->op == SpvOpTypeMatrix)
        return false;
    return ir_scalar_width(type) || (type->op == SpvOpTypePointer && !ir_is_opaque(type));
}

static void add_value(Instrumenter *instrumenter, IrBuilder *builder, IrInst *value)
{
    if (!value || !is_printable(value->type)) {
        diag_error(instrumenter->pass->diags, 0,
                   "DebugPrintf can print only scalars, vectors and buffer addresses");
        return;
    }
    value = widen(builder, value);
    for (uint32_t i = 0; i < ir_component_count(value->type); i++)
        add_scalar(instrumenter, builder,
                   value->type->op == SpvOpTypeVector ? ir_extract(builder, value, i) : value);
}

static void replace_printf(Instrumenter *instrumenter, IrInst *inst)
{
    IrModule *module = instrumenter->module;
    const SpirvInstruction *original = map_get(&instrumenter->originals, map_key(inst));
    if (!original) /* an earlier pass has copied it */
        original = map_get(&instrumenter->originals, map_key(ir_operand(inst, PRINTF_OPERAND_FORMAT)));
    if (!original)
        diag_fatal(instrumenter->pass->diags, 0, "the format of a DebugPrintf must be a string");

    IrBuilder builder = ir_builder_before(inst);
    instrumenter->record.count = 0;
    add_word(instrumenter, NULL);
    add_word(instrumenter, ir_constant_uint(module, instrumenter->settings[SETTING_SHADER]));
    add_word(instrumenter, ir_constant_uint(module, (uint32_t)(original - module->listing->instructions)));
    add_word(instrumenter, ir_constant_uint(module, original->operands[PRINTF_OPERAND_FORMAT]));
    for (uint32_t i = PRINTF_OPERAND_VALUES; i < inst->operand_count; i++)
        add_value(instrumenter, &builder, ir_operand(inst, i));
    IrInstVec record = instrumenter->record;
    record.items[PRINTF_RECORD_SIZE] = ir_constant_uint(module, record.count);

    IrInst *type = ir_type_array(module, instrumenter->word_type, record.items[PRINTF_RECORD_SIZE]);
    IrFunction *appender = map_get(&instrumenter->appenders, record.count);
    if (!appender) {
        appender = make_appender(instrumenter, type);
        map_put(instrumenter->pass->scratch, &instrumenter->appenders, record.count, appender);
    }
    IrInst *words = ir_emit_values(&builder, SpvOpCompositeConstruct, type, record.count, record.items);
    ir_replace(inst, ir_binary(&builder, SpvOpFunctionCall, ir_type_void(module), &appender->inst, words));
}

PassResult debug_printf_run(Pass *pass)
{
    Instrumenter instrumenter = { pass, pass->module, { 7, 3, 23 }, ir_type_int(pass->module, 32, false) };
    if (pass->argument && !parse_settings(pass->argument, instrumenter.settings))
        diag_fatal(pass->diags, 0, "--%s takes SET:BINDING:SHADER_ID, not '%s'", pass->name, pass->argument);
    if (!pass->module->listing)
        diag_fatal(pass->diags, 0, "--%s needs a module, for `sprig printf` to read too: compile first",
                   pass->name);
    find_originals(&instrumenter);
    IR_FOR_EACH_FUNCTION (function, pass->module) {
        IR_FOR_EACH_BLOCK (block, function) {
            IR_FOR_EACH_INST (inst, block) {
                if (is_printf(inst))
                    replace_printf(&instrumenter, inst);
            }
        }
    }
    return instrumenter.buffer ? PASS_CHANGED_FLOW : PASS_UNCHANGED;
}
