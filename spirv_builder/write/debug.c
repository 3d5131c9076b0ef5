/* debug.c: writing debug information as instructions.
 *
 * Lines and scopes are written where they change. A value is named only if SPIR-V allows it there, and if
 * the module would need no further capability for it; otherwise the variable is shown as optimized out.
 */
#include "spirv_builder/write/writer.h"

#include "spirv_builder/debug/records.h"
#include "spirv_builder/dominators.h"
#include "support/bitset.h"

/* Types and constants that nest deeper are not written for the sake of debug information alone. */
enum { NESTING_LIMIT = 16 };

typedef enum { UNDECIDED, ALLOWED, REFUSED } Verdict;

typedef struct DebugWriter {
    Writer *writer;
    IrModule *module;
    DebugSet set;
    uint32_t void_id, set_id, none_id, expression_ids[2];
    uint32_t *node_ids;
    Bitset written_nodes;
    SpirvWords operands; /* a stack of the operands of unfinished instructions */
    uint8_t *verdicts;   /* by index, for the globals that were there at the start */
    uint32_t verdict_count;
    IrInst *number_type;

    const IrFunction *function;
    IrDominators dominators;
    DebugLocation current; /* what the instructions so far have said in this block */
    DebugNode *last_scope, *last_inlined_at;
} DebugWriter;

static bool is_scalar_allowed(const DebugWriter *debug, const IrInst *type)
{
    bool is_float = type->op == SpvOpTypeFloat;
    uint32_t width = ir_word(type, 0);
    SpvCapability capability = width == 64   ? (is_float ? SpvCapabilityFloat64 : SpvCapabilityInt64)
                               : width == 16 ? (is_float ? SpvCapabilityFloat16 : SpvCapabilityInt16)
                                             : SpvCapabilityInt8;
    if (is_float && type->operand_count > 1 && !writer_has(debug->writer, type))
        return false;
    return width == 32 || ir_has_capability(debug->module, capability);
}

static bool is_allowed(DebugWriter *debug, const IrInst *global, uint32_t depth);

static bool decide(DebugWriter *debug, const IrInst *global, uint32_t depth)
{
    SpvOp op = (SpvOp)global->op;
    if (op == SpvOpTypeInt || op == SpvOpTypeFloat)
        return is_scalar_allowed(debug, global);
    bool is_composite =
        op == SpvOpTypeVector || op == SpvOpTypeMatrix || op == SpvOpTypeArray || op == SpvOpTypeStruct;
    if (!is_composite && writer_has(debug->writer, global))
        return true;
    if (!is_composite && !global->type)
        return op == SpvOpTypeVoid || op == SpvOpTypeBool || op == SpvOpString;
    if (op == SpvOpConstantNull && global->type->op == SpvOpTypePointer)
        return false;
    IR_FOR_EACH_OPERAND (operand, global) {
        if (!is_allowed(debug, operand, depth + 1))
            return false;
    }
    return !global->type || is_allowed(debug, global->type, depth + 1);
}

/* Whether debug information may name this global, or a value of this type. */
static bool is_allowed(DebugWriter *debug, const IrInst *global, uint32_t depth)
{
    if (ir_is_removed(global) || depth > NESTING_LIMIT)
        return false;
    if (global->index >= debug->verdict_count)
        return decide(debug, global, depth);
    if (debug->verdicts[global->index] == UNDECIDED)
        debug->verdicts[global->index] = decide(debug, global, depth) ? ALLOWED : REFUSED;
    return debug->verdicts[global->index] == ALLOWED;
}

static void push(DebugWriter *debug, uint32_t word)
{
    VEC_PUSH(debug->writer->scratch, debug->operands, word);
}

/* Writes an instruction with the operands that were pushed since there were `start`. */
static void finish_as(DebugWriter *debug, Section section, SpvOp op, uint32_t id, uint32_t instruction,
                      uint32_t start)
{
    Output output = output_begin(debug->writer, section, op);
    output_word(&output, debug->void_id);
    output_word(&output, id);
    output_word(&output, debug->set_id);
    output_word(&output, instruction);
    for (uint32_t i = start; i < debug->operands.count; i++)
        output_word(&output, debug->operands.items[i]);
    output_end(&output);
    debug->operands.count = start;
}

static uint32_t finish(DebugWriter *debug, Section section, DebugOp op, uint32_t start)
{
    uint32_t id = debug->writer->next_id++;
    finish_as(debug, section, SpvOpExtInst, id, op, start);
    return id;
}

static uint32_t constant_id(DebugWriter *debug, uint32_t number)
{
    return writer_require(debug->writer, ir_constant(debug->module, debug->number_type, number));
}

/* A NonSemantic instruction can have no literals. */
static uint32_t number_operand(DebugWriter *debug, uint32_t number)
{
    return debug->set == DEBUG_SET_OPENCL ? number : constant_id(debug, number);
}

static uint32_t none_id(DebugWriter *debug)
{
    if (!debug->none_id)
        debug->none_id = finish(debug, SECTION_GLOBALS, DEBUG_INFO_NONE, debug->operands.count);
    return debug->none_id;
}

static uint32_t expression_id(DebugWriter *debug, bool dereferences)
{
    uint32_t start = debug->operands.count, *id = &debug->expression_ids[dereferences];
    if (!*id && dereferences) {
        push(debug, number_operand(debug, DEBUG_OPERATION_DEREFERENCE));
        push(debug, finish(debug, SECTION_GLOBALS, DEBUG_OPERATION, start));
    }
    if (!*id)
        *id = finish(debug, SECTION_GLOBALS, DEBUG_EXPRESSION, start);
    return *id;
}

static uint32_t global_operand(DebugWriter *debug, const DebugNode *node, IrInst *global)
{
    if (global->op == SpvOpFunction && !ir_is_removed(global))
        return writer_id(debug->writer, global);
    if (is_allowed(debug, global, 0) && !(node->is_out_of_date && global->op == SpvOpVariable))
        return writer_require(debug->writer, global);
    if (node->op == DEBUG_GLOBAL_VARIABLE || global->op == SpvOpFunction || !global->type)
        return none_id(debug);
    /* A size must be a number. That of a specialization constant that has gone is its default. */
    bool is_number = global->op == SpvOpSpecConstant || global->op == SpvOpConstant;
    return constant_id(debug, is_number ? ir_word(global, 0) : 0);
}

static uint32_t id_of_node(DebugWriter *debug, const DebugNode *node)
{
    if (!debug->node_ids[node->index])
        debug->node_ids[node->index] = debug->writer->next_id++;
    return debug->node_ids[node->index];
}

static void write_node(DebugWriter *debug, const DebugNode *node)
{
    uint32_t start = debug->operands.count;
    bool refers_forward = false;
    for (const DebugOperand *operand = node->operands; operand < node->operands + node->operand_count;
         operand++) {
        if (operand->node) {
            refers_forward |= !bitset_has(debug->written_nodes, operand->node->index);
            push(debug, id_of_node(debug, operand->node));
        } else {
            push(debug, operand->global ? global_operand(debug, node, operand->global)
                                        : number_operand(debug, operand->number));
        }
    }
    SpvOp op =
        refers_forward && debug->set == DEBUG_SET_SHADER ? SpvOpExtInstWithForwardRefsKHR : SpvOpExtInst;
    if (op != SpvOpExtInst)
        ir_add_extension(debug->module, "SPV_KHR_relaxed_extended_instruction");
    finish_as(debug, SECTION_GLOBALS, op, id_of_node(debug, node), node->op, start);
    bitset_add(debug->written_nodes, node->index);

    if (node->op == DEBUG_INFO_NONE)
        debug->none_id = id_of_node(debug, node);
    if (node->op == DEBUG_EXPRESSION && (!node->operand_count || debug_is_dereference(node)))
        debug->expression_ids[node->operand_count] = id_of_node(debug, node);
}

static void want(Bitset wanted, const DebugNode *node)
{
    if (node)
        bitset_add(wanted, node->index);
}

/* All but the optional nodes that nothing refers to. Those only ever refer backwards. */
static Bitset find_wanted_nodes(const DebugWriter *debug)
{
    const IrDebug *info = debug->module->debug;
    Bitset wanted = bitset_new(debug->writer->scratch, info->nodes.count);
    IR_FOR_EACH_FUNCTION (function, debug->module) {
        IR_FOR_EACH_BLOCK (block, function) {
            IR_FOR_EACH_INST (inst, block) {
                want(wanted, debug_location_of(debug->module, inst->location)->inlined_at);
                FOR_EACH_RECORD (record, records_before(inst))
                    want(wanted, record->frame);
                for (const IrRecord *record = records_of(inst); record; record = record->next_of_value)
                    want(wanted, record->frame);
            }
        }
    }
    for (uint32_t i = info->nodes.count; i-- > 0;) {
        const DebugNode *node = info->nodes.items[i];
        if (!node->is_optional)
            want(wanted, node);
        for (uint32_t j = 0; j < node->operand_count && bitset_has(wanted, i); j++)
            want(wanted, node->operands[j].node);
    }
    return wanted;
}

static void write_nodes(DebugWriter *debug)
{
    Writer *writer = debug->writer;
    const IrDebug *info = debug->module->debug;
    debug->set_id = writer_require(writer, ir_import(debug->module, info->set_name));
    debug->void_id = writer_require(writer, ir_type_void(debug->module));
    debug->number_type = ir_type_int(debug->module, 32, false);
    debug->node_ids = ARENA_ARRAY(writer->scratch, uint32_t, info->nodes.count);
    debug->written_nodes = bitset_new(writer->scratch, info->nodes.count);
    debug->verdict_count = debug->module->global_count;
    debug->verdicts = ARENA_ARRAY(writer->scratch, uint8_t, debug->verdict_count);
    if (debug->set == DEBUG_SET_SHADER && debug->module->target.spirv_version < SPIRV_VERSION(1, 6))
        ir_add_extension(debug->module, NON_SEMANTIC_EXTENSION);

    Bitset wanted = find_wanted_nodes(debug);
    for (uint32_t i = 0; i < info->nodes.count; i++) {
        if (bitset_has(wanted, i))
            write_node(debug, info->nodes.items[i]);
    }
}

void write_debug_globals(Writer *writer)
{
    DebugWriter *debug = writer->debug = ARENA_NEW(writer->scratch, DebugWriter);
    *debug = (DebugWriter){ .writer = writer, .module = writer->module, .set = writer->module->debug->set };
    if (debug->set)
        write_nodes(debug);
}

static void write_scope(DebugWriter *debug, DebugNode *scope, DebugNode *inlined_at)
{
    if (!debug->set || (scope == debug->current.scope && (!scope || inlined_at == debug->current.inlined_at)))
        return;
    debug->current.scope = scope;
    debug->current.inlined_at = inlined_at;
    if (scope)
        push(debug, id_of_node(debug, scope));
    if (scope && inlined_at)
        push(debug, id_of_node(debug, inlined_at));
    finish(debug, SECTION_CODE, scope ? DEBUG_SCOPE : DEBUG_NO_SCOPE, 0);
}

static void write_core_line(Writer *writer, const DebugLocation *location)
{
    uint32_t path = location->path ? writer_require(writer, location->path) : 0;
    Output output = output_begin(writer, SECTION_CODE, path ? SpvOpLine : SpvOpNoLine);
    if (path) {
        output_word(&output, path);
        output_word(&output, location->line);
        output_word(&output, location->column);
    }
    output_end(&output);
}

static void write_line(DebugWriter *debug, const DebugLocation *location)
{
    DebugLocation *current = &debug->current;
    bool is_same_place = location->line == current->line && location->column == current->column &&
                         location->last_line == current->last_line &&
                         location->last_column == current->last_column;
    if (location->path != current->path || (location->path && !is_same_place))
        write_core_line(debug->writer, location);
    if (location->source && (location->source != current->source || !is_same_place)) {
        push(debug, id_of_node(debug, location->source));
        push(debug, constant_id(debug, location->line));
        push(debug, constant_id(debug, location->last_line));
        push(debug, constant_id(debug, location->column));
        push(debug, constant_id(debug, location->last_column));
        finish(debug, SECTION_CODE, DEBUG_LINE, 0);
    } else if (!location->source && current->source) {
        finish(debug, SECTION_CODE, DEBUG_NO_LINE, 0);
    }
    DebugNode *scope = current->scope, *inlined_at = current->inlined_at;
    *current = *location;
    current->scope = scope;
    current->inlined_at = inlined_at;
}

/* Whether the value may be named just before `before`. */
static bool is_available(DebugWriter *debug, const IrInst *value, const IrInst *before)
{
    if (!value || ir_is_removed(value) || !value->block)
        return value && is_allowed(debug, value, 0);
    if (value->op == SpvOpSampledImage || value->block->function != debug->function ||
        !is_allowed(debug, value->type, 0))
        return false;
    if (value->block != before->block)
        return ir_dominates(&debug->dominators, value->block, before->block);
    return writer_id(debug->writer, value) < debug->writer->id_after_written;
}

static uint32_t value_id(DebugWriter *debug, const IrRecord *record, bool has_value)
{
    if (has_value)
        return record->value->block ? writer_id(debug->writer, record->value)
                                    : writer_require(debug->writer, record->value);
    IrInst *type = record->type;
    bool keeps_type =
        type && !ir_is_opaque(type) && type->op != SpvOpTypePointer && is_allowed(debug, type, 0);
    return writer_require(debug->writer, ir_undef(debug->module, keeps_type ? type : debug->number_type));
}

/* Whether another record of the ring says more about the same part, before any code runs. */
static bool is_superseded(const IrRecord *record, const IrRecord *ring)
{
    enum { LOOK_AHEAD = 32 };
    const IrRecord *later = record->next;
    for (uint32_t i = 0; i < LOOK_AHEAD && later != ring; i++, later = later->next) {
        if (later->kind == RECORD_VALUE && later->variable == record->variable &&
            later->frame == record->frame && debug_path_starts_with(&record->part, &later->part))
            return true;
    }
    return false;
}

static void write_record(DebugWriter *debug, const IrRecord *record, const IrInst *before)
{
    bool has_value = is_available(debug, record->value, before),
         is_address = record->kind == RECORD_DECLARATION;
    if (record->kind == RECORD_DROPPED ||
        (is_address && (!has_value || record->is_split || record->within.count)))
        return;
    const DebugLocation *location = debug_location_of(debug->module, record->location);
    bool is_in_scope = record_is_in_scope(record, record->location);
    write_scope(debug, is_in_scope ? location->scope : debug_parent_scope(record->variable), record->frame);
    write_line(debug, location);

    bool declares = is_address && !record->part.count &&
                    (record->value->op == SpvOpVariable || record->value->op == SpvOpFunctionParameter);
    push(debug, id_of_node(debug, record->variable));
    push(debug, value_id(debug, record, has_value));
    push(debug, record->expression ? id_of_node(debug, record->expression)
                                   : expression_id(debug, is_address && !declares));
    for (uint32_t i = 0; i < record->part.count; i++)
        push(debug, constant_id(debug, record->part.indexes[i]));
    finish(debug, SECTION_CODE, declares ? DEBUG_DECLARE : DEBUG_VALUE, 0);
}

void write_debug_function(Writer *writer, const IrFunction *function)
{
    DebugWriter *debug = writer->debug;
    debug->function = function;
    debug->last_scope = function->description;
    debug->last_inlined_at = NULL;
    debug->current = (DebugLocation){ 0 };
    if (debug->set)
        debug->dominators = ir_dominators(function, writer->scratch);
    const DebugLocation *location = debug_location_of(debug->module, function->inst.location);
    if (location->path)
        write_line(debug, location);
}

static void begin_block(DebugWriter *debug, const IrBlock *block)
{
    const IrFunction *function = block->function;
    if (block != function->first) {
        debug->current = (DebugLocation){ 0 };
    } else if (debug->set == DEBUG_SET_SHADER && function->description) {
        write_scope(debug, function->description, NULL);
        push(debug, id_of_node(debug, function->description));
        push(debug, writer_id(debug->writer, &function->inst));
        finish(debug, SECTION_CODE, DEBUG_FUNCTION_DEFINITION, 0);
    }
}

static void write_records(DebugWriter *debug, const IrInst *inst)
{
    if (inst != ir_first_ordinary(inst->block)) {
        FOR_EACH_RECORD (record, records_after_write(inst->previous, debug->writer->scratch))
            write_record(debug, record, inst);
    }
    FOR_EACH_RECORD (record, records_before(inst)) {
        if (record_has_value(record) || !is_superseded(record, records_before(inst)))
            write_record(debug, record, inst);
    }
}

void write_debug_before(Writer *writer, const IrInst *inst)
{
    DebugWriter *debug = writer->debug;
    const IrBlock *block = inst->block;
    bool is_stub = !block->predecessors.count && block != block->function->first;
    if (is_stub)
        return;
    if (inst == ir_first_ordinary(block))
        begin_block(debug, block);
    if (debug->set)
        write_records(debug, inst);

    /* What a pass made from nothing has no line, and stays in the scope of the code before it. */
    const DebugLocation *location = debug_location_of(debug->module, inst->location);
    if (inst->location) {
        debug->last_scope = location->scope;
        debug->last_inlined_at = location->inlined_at;
    }
    write_scope(debug, debug->last_scope, debug->last_inlined_at);
    write_line(debug, location);
}
