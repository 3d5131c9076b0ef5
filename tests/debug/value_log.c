/* value_log.c: adding a call to a logging function wherever debug information says something. */
#include "tests/debug/value_log.h"

#include "spirv_builder/debug/records.h"

/* Longer arrays are not logged. */
enum { MOST_ELEMENTS = 16 };

typedef struct Logger {
    IrModule *module;
    Scalars *scalars;
    bool is_reference;
    Instrumented result;
    IrInst *word_type;
    IrFunction *log;
    IrBuilder cursor;
    uint32_t line; /* that was logged last in this block */
} Logger;

static IrInst *new_log_buffer(IrModule *module, IrInst *word_type)
{
    IrInst *array = ir_new_global(module, SpvOpTypeRuntimeArray, NULL, IR_ARGUMENTS(IR_ID(word_type)));
    IrInst *block = ir_new_global(module, SpvOpTypeStruct, NULL, IR_ARGUMENTS(IR_ID(array)));
    IrInst *buffer =
        ir_new_global(module, SpvOpVariable, ir_type_pointer(module, SpvStorageClassStorageBuffer, block),
                      IR_ARGUMENTS(IR_WORD(SpvStorageClassStorageBuffer)));
    ir_decorate_word(module, array, IR_WHOLE, SpvDecorationArrayStride, sizeof(uint32_t));
    ir_decorate(module, block, IR_WHOLE, SpvDecorationBlock);
    ir_decorate_word(module, block, 0, SpvDecorationOffset, 0);
    ir_decorate_word(module, buffer, IR_WHOLE, SpvDecorationDescriptorSet, 0);
    ir_decorate_word(module, buffer, IR_WHOLE, SpvDecorationBinding, LOG_BINDING);
    return buffer;
}

/* void log(uint site, uint value) { words[++words[0]] = site; words[++words[0]] = value; } */
static IrFunction *new_log_function(IrModule *module, IrInst *word_type)
{
    IrInst *buffer = new_log_buffer(module, word_type), *zero = ir_constant_uint(module, 0);
    IrFunction *function = ir_function_new(
        module, ir_type_function(module, ir_type_void(module), IR_VALUES(word_type, word_type)), 0);
    IrBuilder builder = ir_builder_at_end(function->first);
    IrInst *counter = ir_access_chain(&builder, buffer, IR_VALUES(zero, zero)),
           *count = ir_load(&builder, counter);
    VEC_FOR_EACH (IrInst *, parameter, function->parameters) {
        count = ir_binary(&builder, SpvOpIAdd, word_type, count, ir_constant_uint(module, 1));
        ir_store(&builder, ir_access_chain(&builder, buffer, IR_VALUES(zero, count)), *parameter);
    }
    ir_store(&builder, counter, count);
    emit_return(&builder);
    return function;
}

static void log_site(Logger *logger, Site site, IrInst *word)
{
    IrInst *number = ir_constant_uint(logger->module, logger->result.sites.count);
    VEC_PUSH(test_arena(), logger->result.sites, site);
    ir_emit_values(&logger->cursor, SpvOpFunctionCall, ir_type_void(logger->module),
                   IR_VALUES(&logger->log->inst, number, word ? word : number));
}

static uint32_t scalar_named(Scalars *scalars, const char *name)
{
    for (uint32_t i = 0; i < scalars->count; i++) {
        if (strcmp(scalars->items[i], name) == 0)
            return i;
    }
    VEC_PUSH(test_arena(), *scalars, name);
    return scalars->count - 1;
}

static bool has_few_elements(const IrInst *type)
{
    return ir_element_count(type) && ir_element_count(type) <= MOST_ELEMENTS && !ir_is_opaque(type);
}

static void log_scalars(Logger *logger, SiteKind kind, const char *name, IrInst *value)
{
    IrModule *module = logger->module;
    if (has_few_elements(value->type)) {
        for (uint32_t i = 0; i < ir_element_count(value->type); i++) {
            IrInst *element = value->op == SpvOpConstantComposite ? ir_operand(value, i)
                                                                  : ir_extract(&logger->cursor, value, i);
            log_scalars(logger, kind, FORMAT("%s%u.", name, i), element);
        }
    } else if (value->op == SpvOpUndef) {
        log_site(logger, (Site){ SITE_UNKNOWN, .part = name }, NULL);
    } else if (value->type->op == SpvOpTypeBool) {
        IrInst *word =
            ir_emit_values(&logger->cursor, SpvOpSelect, logger->word_type,
                           IR_VALUES(value, ir_constant_uint(module, 1), ir_constant_uint(module, 0)));
        log_site(logger, (Site){ kind, scalar_named(logger->scalars, name) }, word);
    } else if (ir_scalar_width(value->type) == 32) {
        IrInst *word = value->type == logger->word_type
                           ? value
                           : ir_unary(&logger->cursor, SpvOpBitcast, logger->word_type, value);
        log_site(logger, (Site){ kind, scalar_named(logger->scalars, name) }, word);
    }
}

static const char *variable_name(const DebugNode *variable)
{
    const DebugOperand *operands = variable->operands;
    return FORMAT("%s:%u:%u", ir_name(operands[DEBUG_VARIABLE_NAME].global),
                  debug_number(operands[DEBUG_VARIABLE_LINE]), debug_number(operands[DEBUG_VARIABLE_COLUMN]));
}

static const char *part_name(const IrRecord *record)
{
    const char *name = FORMAT("%s.", variable_name(record->variable));
    for (uint32_t i = 0; i < record->part.count; i++)
        name = FORMAT("%s%u.", name, record->part.indexes[i]);
    return name;
}

static IrInst *poison_of(IrModule *module, IrInst *type)
{
    IrInst *elements[MOST_ELEMENTS];
    if (!has_few_elements(type))
        return ir_scalar_width(type) == 32 ? ir_constant(module, type, POISON) : ir_undef(module, type);
    for (uint32_t i = 0; i < ir_element_count(type); i++)
        elements[i] = poison_of(module, ir_element_type(type, i));
    return ir_constant_composite(module, type, ir_element_count(type), elements);
}

static void poison(Logger *logger, IrInst *variable)
{
    if (logger->is_reference && variable->op == SpvOpVariable && variable->operand_count == 1)
        ir_store(&logger->cursor, variable, poison_of(logger->module, ir_pointee(variable->type)));
}

static void log_memory(Logger *logger, SiteKind kind, const IrRecord *declaration)
{
    if (!ir_is_opaque(ir_pointee(declaration->value->type)))
        log_scalars(logger, kind, part_name(declaration), ir_load(&logger->cursor, declaration->value));
}

static void log_line(Logger *logger, IrLocation location)
{
    uint32_t line = debug_location_of(logger->module, location)->line;
    if (line != logger->line)
        log_site(logger, (Site){ SITE_LINE, .line = logger->line = line }, NULL);
}

static bool is_parameter(const DebugNode *variable)
{
    enum { ARGUMENT_NUMBER = DEBUG_VARIABLE_SCOPE + 2 };
    return variable->operand_count > ARGUMENT_NUMBER;
}

static void log_records(Logger *logger, IrRecord *ring)
{
    FOR_EACH_RECORD (record, ring) {
        log_line(logger, record->location);
        if (record->kind == RECORD_DECLARATION) {
            if (!is_parameter(record->variable))
                poison(logger, record->value);
            log_memory(logger, SITE_DECLARED, record);
        } else if (record->value->op == SpvOpUndef) {
            log_site(logger, (Site){ SITE_UNKNOWN, .part = part_name(record) }, NULL);
        } else {
            log_scalars(logger, SITE_VALUE, part_name(record),
                        record->leading_count == 1 ? ir_extract(&logger->cursor, record->value, 0)
                                                   : record->value);
        }
        if (record->next == ring || record->next->location != record->location)
            log_site(logger, (Site){ SITE_END_OF_RECORDS }, NULL);
    }
}

static void log_writes(Logger *logger, const IrInst *inst)
{
    if (inst->op != SpvOpStore && inst->op != SpvOpFunctionCall && inst->op != SpvOpExtInst)
        return;
    IR_FOR_EACH_OPERAND (operand, inst) {
        DebugPath path;
        bool is_exact;
        IR_WALK (IrRecord, record, records_of(debug_pointer_root(operand, &path, &is_exact)), next_of_value) {
            /* Nothing declares a global, so the first write does; and a call ends a loan. */
            bool declares = record->variable->op == DEBUG_GLOBAL_VARIABLE ||
                            (logger->is_reference && inst->op == SpvOpFunctionCall);
            if (record->kind == RECORD_DECLARATION)
                log_memory(logger, declares ? SITE_DECLARED : SITE_WRITTEN, record);
        }
    }
}

/* The callee logs its writes under its parameter's name, so nothing is known of the argument meanwhile. */
static void log_loans(Logger *logger, const IrInst *call)
{
    IR_FOR_EACH_OPERAND (operand, call) {
        IR_WALK (IrRecord, record, records_of(operand), next_of_value) {
            if (record->kind == RECORD_DECLARATION)
                log_site(logger, (Site){ SITE_UNKNOWN, .part = part_name(record) }, NULL);
        }
    }
}

static void list_variables_in(const Logger *logger, const DebugNode *scope, Text *names)
{
    for (; scope; scope = debug_parent_scope(scope)) {
        VEC_FOR_EACH (DebugNode *, node, logger->module->debug->nodes) {
            if ((*node)->op == DEBUG_LOCAL_VARIABLE && debug_parent_scope(*node) == scope)
                text_format(names, " %s ", variable_name(*node));
        }
    }
}

static void log_buffer_store(Logger *logger, const IrInst *store)
{
    const DebugLocation *location = debug_location_of(logger->module, store->location);
    Text names = { .arena = test_arena() };
    list_variables_in(logger, location->scope, &names);
    for (const DebugNode *call = location->inlined_at; call;
         call = call->operand_count > DEBUG_INLINED_OUTER ? call->operands[DEBUG_INLINED_OUTER].node : NULL)
        list_variables_in(logger, call->operands[DEBUG_INLINED_SCOPE].node, &names);
    log_site(logger, (Site){ SITE_BUFFER_STORE, .line = location->line, .part = text_string(&names) }, NULL);
}

static bool is_buffer_store(const IrInst *inst)
{
    SpvStorageClass storage =
        inst->op == SpvOpStore ? ir_storage_class(ir_operand(inst, 0)->type) : SpvStorageClassFunction;
    return storage == SpvStorageClassUniform || storage == SpvStorageClassStorageBuffer;
}

static void instrument_block(Logger *logger, IrBlock *block)
{
    const IrInst *previous = NULL;
    logger->line = UINT32_MAX;
    IR_WALK (IrInst, inst, ir_first_ordinary(block), next) {
        IrRecord *ring = records_take(block, inst);
        logger->cursor = ir_builder_before(inst);
        for (IrInst *variable = block->first; !previous && variable->op == SpvOpVariable;
             variable = variable->next)
            poison(logger, variable);
        /* The callee has logged lines of its own. */
        if (previous && previous->op == SpvOpFunctionCall) {
            logger->line = UINT32_MAX;
            log_line(logger, previous->location);
        }
        if (previous)
            log_writes(logger, previous);
        log_records(logger, ring);
        log_line(logger, inst->location);
        if (logger->is_reference && inst->op == SpvOpFunctionCall)
            log_loans(logger, inst);
        if (is_buffer_store(inst))
            log_buffer_store(logger, inst);
        previous = inst;
    }
}

Instrumented instrument(Module module, Scalars *scalars, bool is_reference)
{
    Logger logger = { read_ir(module), scalars, is_reference };
    logger.word_type = ir_type_int(logger.module, 32, false);
    logger.log = new_log_function(logger.module, logger.word_type);
    for (IrFunction *function = logger.module->first_function; function != logger.log;
         function = function->next) {
        IR_FOR_EACH_BLOCK (block, function)
            instrument_block(&logger, block);
    }
    debug_strip(logger.module, test_arena());
    logger.result.module = write_ir(logger.module);
    return logger.result;
}
